// To separate a state from the samples is to find a few literals that are all true at some assignment in that
// state, and never all true in a sample. For each sample row, take the literals that are false there and not in
// the state: the lemma must have one from every such set. So it is a cheapest hitting set, which a depth-first
// search finds by branching on the smallest set that is not hit yet. The search sees only the rows in the table.
// What hits them all is verified on every sample, and if it fails there, that row joins the table.

package lemma

import (
	"math/bits"
	"slices"
)

// maxLiterals is the most literals in a lemma, at the least effort.
const maxLiterals = 4

// search is for one assignment in the state to be separated.
type search struct {
	*Miner
	*table
	target bitset   // the literals that are false in the state
	sets   []bitset // for each row of the table
	// hopeless says that a sample agrees with the state on every atom.
	hopeless bool

	cube   []int
	banned bitset // tried in an earlier branch
	found  *clause
}

// run looks for a lemma whose literals cost no more than the budget.
func (s *search) run(budget int) *clause {
	s.cube, s.banned, s.found = s.cube[:0], make(bitset, s.words), nil
	s.extend(nil, 0, budget)
	return s.found
}

func (s *search) update() {
	for _, row := range s.rows[len(s.sets):] {
		set, empty := make(bitset, len(row)), true
		for i := range row {
			set[i] = row[i] &^ s.target[i]
			empty = empty && set[i] == 0
		}
		s.sets, s.hopeless = append(s.sets, set), s.hopeless || empty
	}
}

func (s *search) isOver() bool { return s.found != nil || s.hopeless || s.work > s.maxWork }

// extend grows the cube. Of the first known rows, it has yet to hit the open ones.
func (s *search) extend(open []int32, known, budget int) {
	var choices bitset
	for choices == nil {
		if s.update(); s.isOver() {
			return
		}
		for ; known < len(s.sets); known++ {
			if !slices.ContainsFunc(s.cube, s.sets[known].has) {
				open = append(open, int32(known))
			}
		}
		s.work += 1 + len(open)/32
		var last int
		if choices, last = s.choose(open, budget); choices == nil && !s.try(last) {
			return
		}
	}
	var tried []int
	for l := range choices.all() {
		rest := make([]int32, 0, len(open))
		for _, row := range open {
			if !s.sets[row].has(l) {
				rest = append(rest, row)
			}
		}
		s.cube = append(s.cube, l)
		s.extend(rest, known, budget-s.table.literal(l).price())
		s.cube = s.cube[:len(s.cube)-1]
		if s.isOver() {
			break
		}
		s.banned.set(l)
		tried = append(tried, l)
	}
	for _, l := range tried {
		s.banned.clear(l)
	}
}

// choose gives plain literals of which any solution below here has one. If the cube is a candidate already,
// it gives nil, and the numerous literal that completes it, or -1.
func (s *search) choose(open []int32, budget int) (choices bitset, last int) {
	if len(open) == 0 {
		return nil, -1
	}
	reserve := 0
	if s.words > s.plainWords {
		reserve = s.leastNumerous
	}
	allowed := slices.Clone(s.within(budget - reserve)[:s.plainWords])
	room := maxLiterals + s.effort - len(s.cube)
	if reserve > 0 && room <= 1 {
		clear(allowed)
	}
	for i := range allowed {
		allowed[i] &^= s.banned[i]
	}
	switch {
	case reserve > 0:
		return s.complete(open, budget, allowed)
	case room == 0:
		clear(allowed)
	case budget < 2*plainCost || room == 1:
		for _, row := range open {
			if !intersect(allowed, s.sets[row]) {
				break
			}
		}
	default:
		intersect(allowed, s.sets[s.smallest(open, allowed)])
	}
	return allowed, -1
}

// complete looks for one numerous literal that hits all the open rows. If there is none, a plain literal must
// hit one of the rows that ruled them out.
func (s *search) complete(open []int32, budget int, allowed bitset) (choices bitset, last int) {
	candidates := slices.Clone(s.within(budget)[s.plainWords:])
	choices = make(bitset, s.plainWords)
	first := s.smallest(open, allowed)
	for i := -1; i < len(open); i++ {
		row := first
		if i >= 0 {
			row = open[i]
		}
		set, removed, left := s.sets[row], uint64(0), uint64(0)
		for j, word := range set[s.plainWords:] {
			removed |= candidates[j] &^ word
			candidates[j] &= word
			left |= candidates[j]
		}
		s.work += len(candidates) / 64
		if removed != 0 {
			for j := range choices {
				choices[j] |= set[j] & allowed[j]
			}
		}
		if left == 0 {
			return choices, -1
		}
	}
	for l := range candidates.all() {
		last = l
		break
	}
	return nil, 64*s.plainWords + last
}

func (s *search) smallest(open []int32, allowed bitset) int32 {
	best, fewest := open[0], 1<<30
	for _, row := range open {
		n := 0
		for i, word := range allowed {
			n += bits.OnesCount64(word & s.sets[row][i])
		}
		if n < fewest {
			best, fewest = row, n
		}
	}
	return best
}

// intersect narrows a set, and says that something is left.
func intersect(set, with bitset) bool {
	left := uint64(0)
	for i := range set {
		set[i] &= with[i]
		left |= set[i]
	}
	return left != 0
}

// try verifies the cube, with a last literal unless that is -1. It says that a sample refuted it.
func (s *search) try(last int) (refuted bool) {
	cube := slices.Clone(s.cube)
	if last >= 0 {
		cube = append(cube, last)
	}
	if s.refute(cube) {
		return true
	}
	// A lemma that does not use one of its variables has been met before, without it.
	for _, v := range s.vars {
		if v.constant && !slices.ContainsFunc(s.literals(cube), func(l literal) bool { return slices.Contains(l.vars, v) }) {
			return false
		}
	}
	if c := s.strengthen(cube); !s.offered[c.text] {
		s.found = c
	}
	return false
}

// refute looks for a sample on which a cube is true, and adds it to the table.
func (s *search) refute(cube []int) bool {
	w := s.witness(s.vars, s.literals(cube))
	if w != nil {
		s.rows = append(s.rows, s.row(w))
		s.work += len(s.atoms) / 16
	}
	return w != nil
}

func (s *search) literals(cube []int) []literal {
	literals := make([]literal, len(cube))
	for i, l := range cube {
		literals[i] = s.table.literal(l)
	}
	return literals
}

// holds says that a cube is false on every sample.
func (s *search) holds(cube []int) bool {
	return !slices.ContainsFunc(s.rows, func(row bitset) bool { return !slices.ContainsFunc(cube, row.has) }) && !s.refute(cube)
}
