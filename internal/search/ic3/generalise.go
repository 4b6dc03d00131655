package ic3

// A blocked cube is cut down to a few literals, so that its lemma excludes many states. The literals that are
// kept must leave out every sample, or the lemma is false. The smallest such set is tried first. If the
// solver finds a step into it, the state after that step must be left out as well, and the next smallest is
// tried. If that does not end soon, literals are dropped from the unsat core one at a time.

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"kinduct/internal/base/bitset"
	"kinduct/internal/base/tuning"
)

// generalise returns a small cube that holds all of c and is blocked at the level. needed is a part of c that is.
func (r *round) generalise(c, needed cube, level int) cube {
	small := r.guess(r.newGuesser(c), level)
	if small == nil {
		small = r.dropLiterals(r.repair(needed, c), level)
	}
	for i := range small {
		r.weaken(small, i, level)
	}
	return small
}

// relations lists what a cube's bounds say of the differences and sums of its integers.
func (r *round) relations(c cube) (implied cube) {
	bounds := slices.DeleteFunc(slices.Clone(c), func(l *literal) bool { return l.bound == nil })
	for i, first := range bounds {
		for _, second := range bounds[:i] {
			x, y, sum := first.bound.x, second.bound.x, first.bound.least+second.bound.least
			if x.negative {
				x, y = y, x
			}
			leasts := []int64{min(sum, 0), min(sum, 1), sum}
			if x.negative == y.negative {
				leasts = leasts[2:]
			}
			if x.place == y.place || len(implied) >= tuning.GuessRelations || x.negative == y.negative && len(bounds) > tuning.SummedBounds {
				continue
			}
			for _, least := range slices.Compact(leasts) {
				if l := r.boundLiteral(bound{x, y, least}); l.now != r.b.True {
					implied = append(implied, l)
				}
			}
		}
	}
	return implied
}

// guesser looks for few literals that leave out the samples and the states that the solver has shown.
type guesser struct {
	pool         cube
	samples      []bitset.Set // of each literal
	shown        []uint64     // of each literal, the shown states in which it holds
	size, effort int
	left         []bitset.Set // the samples that the first so many chosen literals leave in
	chosen       cube
	barred       []bool
}

func (r *round) newGuesser(c cube) *guesser {
	pool := append(r.relations(c), c...)
	// Literals that often hold, but never together, make the lemma that says the most, so they come first.
	counts := make(map[*literal]int, len(pool))
	for _, l := range pool {
		counts[l] = r.samplesOf(l).Len()
	}
	slices.SortStableFunc(pool, func(a, b *literal) int { return cmp.Compare(counts[b], counts[a]) })
	g := &guesser{pool: pool, size: 1, shown: make([]uint64, len(pool)), barred: make([]bool, len(pool))}
	for _, l := range pool {
		g.samples = append(g.samples, r.samplesOf(l))
	}
	// The mirror image of a sample may lie in the cube itself.
	g.left = append(g.left, r.table.all.Minus(r.rowsIn(r.table.all, c)))
	for range tuning.GuessLiterals {
		g.left = append(g.left, make(bitset.Set, len(r.table.all)))
	}
	return g
}

// smallest returns the fewest literals that leave out the samples and the first so many shown states, or nil.
func (g *guesser) smallest(shown int) cube {
	for g.effort, g.chosen = 0, nil; !g.choose(g.size, 1<<shown-1); g.size++ {
		if g.size == tuning.GuessLiterals || g.effort > tuning.GuessEffort {
			return nil
		}
	}
	return g.chosen
}

// greedy takes, each time, the literal that leaves out the most of the samples that are left.
func (g *guesser) greedy() (chosen cube) {
	left := slices.Clone(g.left[0])
	for left.First() >= 0 {
		best, least := 0, math.MaxInt
		for i, holds := range g.samples {
			if n := left.Common(holds); n < least {
				best, least = i, n
			}
		}
		left.Intersect(left, g.samples[best])
		chosen = append(chosen, g.pool[best])
	}
	return chosen
}

func (r *round) guess(g *guesser, level int) cube {
	after, initially := r.after(g.pool), r.initially(g.pool)
	for guesses := range tuning.CubeGuesses {
		if g.smallest(guesses) == nil {
			return nil
		}
		where := initially
		if !r.startsIn(g.chosen) {
			if _, ok := r.blocked(g.chosen, level); ok {
				return g.chosen
			}
			where = after
		}
		for i, holds := range r.bools(where) {
			if holds {
				g.shown[i] |= 1 << guesses
			}
		}
	}
	return nil
}

// choose adds literals, up to a size, until no state is left in. One of those that fail in the first state
// that is left must be among them, so it tries each of these.
func (g *guesser) choose(size int, shown uint64) bool {
	depth := len(g.chosen)
	sample := g.left[depth].First()
	if shown == 0 && sample < 0 {
		return true
	}
	if depth == size || g.effort > tuning.GuessEffort {
		return false
	}
	var tried []int
	defer func() {
		for _, i := range tried {
			g.barred[i] = false
		}
	}()
	for i, l := range g.pool {
		if g.barred[i] || shown != 0 && g.shown[i]>>(bits.Len64(shown)-1)&1 != 0 || shown == 0 && g.samples[i].Has(sample) {
			continue
		}
		g.effort++
		if depth+1 == size && (shown&g.shown[i] != 0 || g.left[depth].Meets(g.samples[i])) {
			continue
		}
		g.left[depth+1].Intersect(g.left[depth], g.samples[i])
		if g.chosen = append(g.chosen, l); g.choose(size, shown&g.shown[i]) {
			return true
		}
		g.chosen, g.barred[i], tried = g.chosen[:depth], true, append(tried, i)
	}
	return false
}

// repair adds literals of the whole cube to a part, until that holds no sample and no initial state.
func (r *round) repair(part, whole cube) cube {
	for {
		var holds func(i int) bool
		if at := r.samplesIn(part).First(); at >= 0 {
			holds = func(i int) bool { return r.samplesOf(whole[i]).Has(at) }
		} else if terms := r.initially(whole); r.startsIn(part) {
			truths := r.bools(terms)
			holds = func(i int) bool { return truths[i] }
		} else {
			return part
		}
		i := 0
		for holds(i) {
			i++
		}
		part = append(part, whole[i])
	}
}

func (r *round) canBlock(c cube, level int) (needed cube, ok bool) {
	if r.samplesIn(c).First() >= 0 || r.startsIn(c) {
		return nil, false
	}
	return r.blocked(c, level)
}

func (r *round) dropLiterals(c cube, level int) cube {
	for _, l := range slices.Clone(c) {
		if i := slices.Index(c, l); i >= 0 {
			rest := c.without(i)
			if needed, ok := r.canBlock(rest, level); ok {
				c = r.repair(needed, rest)
			}
		}
	}
	return c
}

// weakest moves a bound of a cube out to just past the samples that the rest of the cube holds.
func (r *round) weakest(c cube, i int) bound {
	b := *c[i].bound
	x, y := b.x.at(r.table), b.y.at(r.table)
	rest, most := r.rowsIn(r.table.all, c.without(i)), int64(absent/2)
	for row := range r.table.rows {
		if rest.Has(row) {
			most = max(most, x(row)+y(row))
		}
	}
	if most > absent/2 {
		b.least = min(b.least, most+1)
	}
	return b
}

// weaken moves a bound out as far as the cube stays blocked, by halving.
func (r *round) weaken(c cube, i, level int) {
	if c[i].bound == nil {
		return
	}
	try := r.weakest(c, i)
	for low, n := try.least, 0; try.least < c[i].bound.least && n < tuning.BoundWeakenings; n++ {
		was := c[i]
		c[i] = r.boundLiteral(try)
		if _, ok := r.canBlock(c, level); !ok {
			c[i], low = was, try.least+1
		}
		try.least = low + (c[i].bound.least-low)/2
	}
}
