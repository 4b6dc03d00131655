package ic3

// A blocked cube is cut down to a few literals, so that its lemma excludes many states. The literals that are
// kept must leave out every sample, or the lemma is false. The smallest such set is tried first. If the
// solver finds a step into it, the state after that step must be left out as well, and the next smallest is
// tried. If that does not end soon, literals are dropped from the unsat core one at a time.

import (
	"cmp"
	"math/bits"
	"slices"

	"kinduct/internal/core"
	"kinduct/internal/value"
)

const (
	maxGuesses     = 16
	maxGuessSize   = 5
	maxGuessEffort = 20_000 // sets looked at
	maxOrderings   = 60
	maxWeakenings  = 4
)

// generalise returns a small cube that holds all of c and is blocked at the level. needed is a part of c that is.
func (r *round) generalise(c, needed cube, level int) cube {
	pool := append(r.orderings(c), c...)
	slices.SortStableFunc(pool, func(a, b *literal) int { return cmp.Compare(rank(a), rank(b)) })
	small := r.guess(pool, level)
	if small == nil {
		small = r.dropLiterals(r.repair(needed, c), level)
	}
	for i := range small {
		r.weaken(small, i, level)
	}
	return small
}

// rank is low for a literal that tends to make a lemma which is true for a reason.
func rank(l *literal) int {
	switch {
	case l.bound != nil && l.bound.above != nil && l.bound.below != nil:
		return 0
	case l.expr.Op == core.Not && l.expr.Args[0].Op == core.Eq:
		return 1
	}
	return 2
}

// orderings lists the comparisons between integers that follow from a cube's bounds.
func (r *round) orderings(c cube) (implied cube) {
	for _, low := range c {
		for _, high := range c {
			if low.bound == nil || high.bound == nil || low.bound.above == nil || high.bound.below == nil ||
				low.bound.above == high.bound.below || len(implied) >= maxOrderings {
				continue
			}
			gap := low.bound.gap + high.bound.gap
			for _, g := range slices.Compact([]int64{min(gap, 0), min(gap, 1), gap}) {
				if l := r.boundLiteral(bound{low.bound.above, high.bound.below, g}); l.now != r.b.True {
					implied = append(implied, l)
				}
			}
		}
	}
	return implied
}

// guesser looks for few literals that leave out the samples and the states that the solver has shown.
type guesser struct {
	pool    cube
	samples []bitset // of each literal
	shown   []uint64 // of each literal, the shown states in which it holds
	effort  int
	left    []bitset // the samples that the first so many chosen literals leave in
	chosen  cube
	barred  []bool
}

func (r *round) guess(pool cube, level int) cube {
	g := &guesser{pool: pool, shown: make([]uint64, len(pool)), barred: make([]bool, len(pool))}
	for _, l := range pool {
		g.samples = append(g.samples, r.samplesOf(l))
	}
	for range maxGuessSize + 1 {
		g.left = append(g.left, slices.Clone(r.all))
	}
	after, initially := r.after(pool), r.initially(pool)
	size := 1
	for guesses := range maxGuesses {
		for g.effort, g.chosen = 0, nil; !g.choose(size, 1<<guesses-1); size++ {
			if size == maxGuessSize || g.effort > maxGuessEffort {
				return nil
			}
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
	sample := g.left[depth].first()
	if shown == 0 && sample < 0 {
		return true
	}
	if depth == size || g.effort > maxGuessEffort {
		return false
	}
	var tried []int
	defer func() {
		for _, i := range tried {
			g.barred[i] = false
		}
	}()
	for i, l := range g.pool {
		if g.barred[i] || shown != 0 && g.shown[i]>>(bits.Len64(shown)-1)&1 != 0 || shown == 0 && g.samples[i].has(sample) {
			continue
		}
		g.effort++
		g.left[depth+1].intersect(g.left[depth], g.samples[i])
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
		if at := r.samplesIn(part).first(); at >= 0 {
			holds = func(i int) bool { return r.samplesOf(whole[i]).has(at) }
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
	if r.samplesIn(c).first() >= 0 || r.startsIn(c) {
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

// weaken moves a bound out, at best to just past the samples that the rest of the cube holds.
func (r *round) weaken(c cube, i, level int) {
	if c[i].bound == nil {
		return
	}
	b := *c[i].bound
	side := func(p *place) *core.Expr {
		if p == nil {
			return core.Literal(value.Int(0))
		}
		return p.expr
	}
	difference := r.ev.Compile(core.New(core.Sub, side(b.above), side(b.below)))
	rest, least, found := r.samplesIn(c.without(i)), b.gap, false
	for at, state := range r.samples.states {
		if !rest.has(at) {
			continue
		}
		v, _ := difference.Eval(state, nil) // where it has no value, no bound holds
		if n, ok := v.(value.Int); ok && int64(n) < b.gap && (!found || int64(n) >= least) {
			least, found = int64(n)+1, true
		}
	}
	for try, n := least, 0; try < c[i].bound.gap && n < maxWeakenings; n++ {
		was := c[i]
		c[i] = r.boundLiteral(bound{b.above, b.below, try})
		if _, ok := r.canBlock(c, level); !ok {
			c[i], least = was, try+1
		}
		try = least + (c[i].bound.gap-least)/2
	}
}
