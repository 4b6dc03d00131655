// To separate a state from the samples is to find a few literals that are all true at some assignment in that
// state, and never all true in a sample. For each sample row, take the literals that are false there and not in
// the state: the lemma must have one from every such set. So it is a cheapest hitting set, which a depth-first
// search finds by branching on the smallest set that is not hit yet. The search sees only the rows in the table.
// What hits them all is verified on every sample, and if it fails there, that row joins the table.

package lemma

import (
	"slices"

	"kinduct/internal/base/bitset"
	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
)

// scratch is memory that all searches share, by depth.
type scratch struct {
	opens      [tuning.MostLemmaLiterals + 1][]int32
	choices    [tuning.MostLemmaLiterals + 1]bitset.Set
	candidates bitset.Set
}

// search is for one assignment in the state to be separated.
type search struct {
	*Miner
	*table
	target bitset.Set // the literals that are false in the state
	// hopeless says that a sample agrees with the state on every atom.
	hopeless bool
	compared int // the rows that were tested for that

	cube   []int
	banned bitset.Set // false in the state, or tried in an earlier branch
	found  *clause
}

// run looks for a lemma whose literals cost no more than the budget.
func (s *search) run(budget int) *clause {
	s.cube, s.banned, s.found = s.cube[:0], append(s.banned[:0], s.target[:s.plainWords]...), nil
	s.extend(s.opens[tuning.MostLemmaLiterals][:0], 0, budget)
	return s.found
}

func (s *search) update() {
	for ; s.compared < len(s.rows) && !s.hopeless; s.compared++ {
		s.hopeless = true
		for i, word := range s.rows[s.compared] {
			if word&^s.target[i] != 0 {
				s.hopeless = false
				break
			}
		}
	}
}

func (s *search) isOver() bool { return s.found != nil || s.hopeless || s.work > s.maxWork }

// extend grows the cube. Of the first known rows, it has yet to hit the open ones.
func (s *search) extend(open []int32, known, budget int) {
	var choices bitset.Set
	for complete := true; complete; {
		if s.update(); s.isOver() {
			return
		}
		for ; known < len(s.rows); known++ {
			if !slices.ContainsFunc(s.cube, s.rows[known].Has) {
				open = append(open, int32(known))
			}
		}
		s.work += 1 + len(open)/32
		var last int
		if choices, last, complete = s.choose(open, budget); complete && !s.try(last) {
			return
		}
	}
	depth := len(s.cube)
	for l := range choices.All() {
		rest := s.opens[depth][:0]
		for _, row := range open {
			if !s.rows[row].Has(l) {
				rest = append(rest, row)
			}
		}
		s.opens[depth] = rest
		s.cube = append(s.cube, l)
		s.extend(rest, known, budget-s.table.literal(l).price())
		s.cube = s.cube[:len(s.cube)-1]
		if s.isOver() {
			break
		}
		s.banned.Add(l)
	}
	for i, word := range choices {
		s.banned[i] &^= word
	}
}

// choose gives plain literals of which any solution below here has one. If the cube is a candidate already,
// it says so, and gives the numerous literal that completes it, or -1.
func (s *search) choose(open []int32, budget int) (choices bitset.Set, last int, complete bool) {
	if len(open) == 0 {
		return nil, -1, true
	}
	reserve := 0
	if s.words > s.plainWords {
		reserve = s.leastNumerous
	}
	allowed := append(s.choices[len(s.cube)][:0], s.within(budget - reserve)[:s.plainWords]...)
	s.choices[len(s.cube)] = allowed
	room := min(tuning.LemmaLiterals+s.effort, tuning.MostLemmaLiterals) - len(s.cube)
	if reserve > 0 && room <= 1 {
		clear(allowed)
	}
	for i := range allowed {
		allowed[i] &^= s.banned[i]
	}
	switch {
	case reserve > 0:
		return s.finish(open, budget, allowed)
	case room == 0:
		clear(allowed)
	case budget < 2*tuning.PlainCost || room == 1:
		for _, row := range open {
			if !allowed.Intersect(allowed, s.rows[row]) {
				break
			}
		}
	default:
		allowed.Intersect(allowed, s.rows[s.smallest(open, allowed)])
	}
	return allowed, -1, false
}

// finish looks for one numerous literal that hits all the open rows. If there is none, a plain literal must
// hit one of the rows that ruled them out.
func (s *search) finish(open []int32, budget int, allowed bitset.Set) (choices bitset.Set, last int, complete bool) {
	s.candidates = append(s.candidates[:0], s.within(budget)[s.plainWords:]...)
	candidates := s.candidates
	for i := range candidates {
		candidates[i] &^= s.target[s.plainWords+i]
	}
	choices = make(bitset.Set, s.plainWords)
	first := s.smallest(open, allowed)
	for i := -1; i < len(open); i++ {
		row := first
		if i >= 0 {
			row = open[i]
		}
		set, removed, left := s.rows[row], uint64(0), uint64(0)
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
			return choices, -1, false
		}
	}
	return nil, 64*s.plainWords + candidates.First(), true
}

func (s *search) smallest(open []int32, allowed bitset.Set) int32 {
	best, fewest := open[0], 1<<30
	for _, row := range open {
		if n := allowed.Common(s.rows[row]); n < fewest {
			best, fewest = row, n
		}
	}
	return best
}

// try verifies the cube, with a last literal unless that is -1. It says that the search must look
// again, as it must when a sample refutes the cube.
func (s *search) try(last int) (again bool) {
	cube := slices.Clone(s.cube)
	if last >= 0 {
		cube = append(cube, last)
	}
	if s.witnessAmong(s.avoided, s.vars, s.literals(cube)) != nil {
		if last >= 0 {
			s.target.Add(last)
		}
		return last >= 0
	}
	if s.refute(cube, len(s.worlds)) {
		return true
	}
	if last >= 0 && s.isSham(cube) {
		s.target.Add(last)
		return true
	}
	// A lemma that does not use one of its variables has been met before, without it.
	for _, v := range s.vars {
		if !slices.ContainsFunc(s.literals(cube), func(l literal) bool { return slices.Contains(l.vars, v) }) && v.constant || v.isIndex && !s.names(cube, v) {
			return false
		}
	}
	if c := s.strengthen(cube); s.offered[c.text] == nil {
		s.found = c
	}
	return false
}

// names says that a cube uses all the indexes of a variable. One that it did not would only say that there is an entry.
func (s *search) names(cube []int, v *variable) bool {
	var free []*core.Local
	for _, l := range s.literals(cube) {
		free = append(free, core.FreeLocals(l.expr())...)
	}
	return slices.Contains(free, v.locals[len(v.locals)-1]) && (!v.isPair || slices.Contains(free, v.locals[len(v.locals)-2]))
}

// isSham says that a cube ends in a quorum where any two members would do. That is a fact about two members in
// disguise, and weaker at every size but the smallest.
func (s *search) isSham(cube []int) bool {
	literals := s.literals(cube)
	last := &literals[len(cube)-1]
	if last.relation != quorate || last.negated || !s.needsThree(last.vote.quorum) {
		return false
	}
	pair := *last.vote
	pair.quorum = &quorum{scope: pair.scope, least: 2}
	last.atom = &atom{relation: quorate, vote: &pair, vars: last.vars}
	return s.witness(s.vars, literals) == nil
}

// refute looks among so many samples for one on which a cube is true, and adds it to the table.
func (s *search) refute(cube []int, samples int) bool {
	w := s.witnessAmong(s.worlds[:min(samples, len(s.worlds))], s.vars, s.literals(cube))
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
func (s *search) holds(cube []int) bool { return s.holdsAmong(cube, len(s.worlds)) }

// holdsAmong is holds for so many samples, those that have refuted the most.
func (s *search) holdsAmong(cube []int, samples int) bool {
	return !slices.ContainsFunc(s.rows, func(row bitset.Set) bool { return !slices.ContainsFunc(cube, row.Has) }) && !s.refute(cube, samples)
}
