package theory

// A sum over a range of integers is the difference of two values of a running total, which grows by one summand at each
// step. Sums of one summand over several ranges are related by that alone, with no witnesses.

import (
	"cmp"
	"slices"

	"kinduct/internal/formula/smt"
)

// running gives the symbol for the running total of t's summand and the fact that ties t to it, or nil if t is not over a range.
func (th *Theory) running(t total) (*smt.Symbol, *smt.Term) {
	b, x, nothing := th.b, t.members[0], th.b.Num(0)
	if len(t.members) > 1 || x.Sort != smt.Int || t.summand.Op != smt.OpIte || !slices.Contains(t.summand.Args, nothing) {
		return nil, nil
	}
	holds, term := t.summand.Args[0], t.summand.Args[1]
	if term == nothing {
		holds, term = b.Not(holds), t.summand.Args[2]
	}
	lo, hi, rest := th.span(x, holds)
	if lo == nil || hi == nil {
		return nil, nil
	}
	term = b.Ite(rest, term, nothing)
	y := b.Var(smt.Int)
	f, args := th.familyOf([]*smt.Term{y}, th.at(term, x, y))
	if f.running == nil {
		f.running = b.NewSymbol("running", smt.Int, append(smt.SortsOf(args), smt.Int)...)
	}
	upTo := func(n *smt.Term) *smt.Term { return b.App(f.running, append(slices.Clip(args), n)...) }
	before := func(n *smt.Term) *smt.Term { return upTo(b.Sub(n, b.Num(1))) }
	step := func(n *smt.Term) *smt.Term { return b.Eq(upTo(n), b.Add(before(n), th.at(term, x, n))) }
	return f.running, th.everywhere(t, b.And(b.Eq(t.sum, b.Ite(b.Le(lo, hi), b.Sub(upTo(hi), before(lo)), nothing)), step(lo), step(hi)))
}

// span restates holds as lo <= x <= hi and the rest. A bound that it lacks is nil.
func (th *Theory) span(x, holds *smt.Term) (lo, hi, rest *smt.Term) {
	b := th.b
	rest = b.True
	for _, conjunct := range b.Conjuncts(holds) {
		switch least, most := th.boundIn(conjunct, x); {
		case least != nil:
			lo = cmp.Or(lo, least)
			lo = b.Ite(b.Simplify(b.Le(least, lo)), lo, least)
		case most != nil:
			hi = cmp.Or(hi, most)
			hi = b.Ite(b.Simplify(b.Le(most, hi)), most, hi)
		default:
			rest = b.And(rest, conjunct)
		}
	}
	return lo, hi, rest
}
