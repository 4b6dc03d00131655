package theory

// A sum over a finite set is an uninterpreted function, one for each form of summand, as a count is. What holds of
// every finite sum is first used to rewrite it exactly: it is linear, a change at one member changes it by the
// difference, and its index may be shifted. So a sum after a step is mostly the sum before it and a few terms.

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
)

// Sum adds up the term over the values of the variables that satisfy holds, which must be finitely many.
func (th *Theory) Sum(vars []*smt.Term, holds, term *smt.Term) *smt.Term {
	return th.sum(vars, holds, term, tuning.SplitsPerCount)
}

func (th *Theory) sum(vars []*smt.Term, holds, term *smt.Term, splits int) *smt.Term {
	b := th.b
	nothing := b.Num(0)
	varies := func(t *smt.Term) bool { return slices.ContainsFunc(vars, t.Mentions) }
	whole := b.Ite(holds, term, nothing)
	switch {
	case len(vars) == 0 || whole == nothing:
		return whole
	case !varies(term):
		return th.Times(term, th.count(vars, holds, splits))
	}
	with := func(part, by *smt.Term, splits int) *smt.Term {
		return th.sum(vars, th.replace(holds, part, by), th.replace(term, part, by), splits)
	}
	if part, member := th.findPoint(vars, whole); part != nil {
		at := b.Substitution(vars, member)
		return b.Add(with(part, b.False, splits), b.Sub(at.Apply(whole), at.Apply(th.replace(whole, part, b.False))))
	}
	if condition := th.findCondition(vars, whole); condition != nil && splits > 0 {
		return b.Ite(condition, with(condition, b.True, splits-1), with(condition, b.False, splits-1))
	}
	switch term.Op {
	case smt.OpSum:
		parts := []*smt.Term{th.sum(vars, holds, b.Big(term.Num), splits)}
		for i, part := range term.Args {
			parts = append(parts, b.Mul(b.Big(term.Coefs[i]), th.sum(vars, holds, part, splits)))
		}
		th.noteWhole(vars, whole, b.Add(parts...))
		return b.Add(parts...)
	case smt.OpMul:
		if i := slices.IndexFunc(term.Args, func(t *smt.Term) bool { return !varies(t) }); i >= 0 {
			return b.Mul(term.Args[i], th.sum(vars, holds, term.Args[1-i], splits))
		}
	case smt.OpIte:
		// A bound on the index is where two sequences are joined, each of which needs a shift of its own.
		test := term.Args[0]
		if slices.Contains(term.Args, nothing) || test.Op == smt.OpLe && b.Edge(test, vars[0]) != nil {
			return b.Add(th.sum(vars, b.And(holds, test), term.Args[1], splits), th.sum(vars, b.And(holds, b.Not(test)), term.Args[2], splits))
		}
	}
	vars, whole = th.unshifted(vars, whole)
	f, args := th.familyOf(vars, whole)
	if f.symbol == nil {
		f.symbol = b.NewSymbol("sum", smt.Int, smt.SortsOf(args)...)
		th.sums[f.symbol], f.symbol.Counts = f, true
	}
	return b.App(f.symbol, args...)
}

// noteWhole remembers a sum that was taken apart. The sign of its summand may follow from what is known, as that of
// limit - used[x] does, where the parts say nothing.
func (th *Theory) noteWhole(vars []*smt.Term, summand, sum *smt.Term) {
	first := th.firstSum(sum)
	if first == nil || len(sum.Free) > 0 || slices.ContainsFunc(summand.Free, func(v *smt.Term) bool { return !slices.Contains(vars, v) }) ||
		slices.ContainsFunc(th.wholes[first], func(t total) bool { return t.sum == sum }) {
		return
	}
	th.wholes[first] = append(th.wholes[first], total{members: vars, sum: sum, summand: summand})
}

// Times multiplies out, so that what is left of a product after a step cancels against the product before it.
func (th *Theory) Times(x, y *smt.Term) *smt.Term { return th.times(x, y, tuning.ProductDepth) }

func (th *Theory) times(x, y *smt.Term, depth int) *smt.Term {
	b := th.b
	if x.Op == smt.OpNum || y.Op == smt.OpNum || depth == 0 {
		return b.Mul(x, y)
	} else if y.Op != smt.OpIte && y.Op != smt.OpSum {
		x, y = y, x
	}
	switch y.Op {
	case smt.OpIte:
		return b.Ite(y.Args[0], th.times(x, y.Args[1], depth-1), th.times(x, y.Args[2], depth-1))
	case smt.OpSum:
		product := b.Mul(b.Big(y.Num), x)
		for i, part := range y.Args {
			product = b.Add(product, b.Mul(b.Big(y.Coefs[i]), th.times(x, part, depth-1)))
		}
		return product
	}
	return b.Mul(x, y)
}

// HasSum says that a term has a sum in it.
func (th *Theory) HasSum(t *smt.Term) bool {
	return len(th.sums) > 0 && smt.Find(t, func(part *smt.Term) bool { return th.sums[part.Symbol] != nil }) != nil
}

// unshifted restates t over an integer that is itself the argument of a function. A count or a sum stays the same.
func (th *Theory) unshifted(vars []*smt.Term, t *smt.Term) ([]*smt.Term, *smt.Term) {
	if y := th.b.Var(smt.Int); len(vars) == 1 {
		if old := th.b.Unshift(t, vars[0], y); old != nil {
			return []*smt.Term{y}, th.at(t, vars[0], old)
		}
	}
	return vars, t
}
