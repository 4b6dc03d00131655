package interp

// A quantifier, or a choice in an action, may range over an infinite set. Its entries never become a value, since
// counting, summing and choosing take every set to be finite.

import (
	"slices"

	"kinduct/encode/internal/sym"
	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// rangeOver gives entries for the members of a set, which may be infinitely many.
func (in *Interp) rangeOver(set *core.Expr, outer *env) *sym.Item {
	if !in.isInfinite(set, outer) {
		return in.set(set, outer)
	}
	switch e, en := in.resolve(set, outer); e.Op {
	case core.NatSet, core.IntSet:
		if first, last := eval.WithinHorizon(e.Op, in.Horizon); in.Horizon > 0 {
			return in.set(core.New(core.Range, core.Literal(first), core.Literal(last)), en)
		}
		n := in.Var(smt.Int)
		guard := in.Or(in.Builder.Bool(e.Op == core.IntSet), in.Le(in.Num(0), n))
		return &sym.Item{Form: sym.Set, Entries: []sym.Entry{{Vars: []*smt.Term{n}, Guard: guard, Key: in.Leaf(n)}}}
	case core.Union:
		return in.Unchecked(slices.Concat(in.rangeOver(e.Args[0], en).Entries, in.rangeOver(e.Args[1], en).Entries))
	case core.Filter:
		return in.Filter(in.rangeOver(e.Args[0], en), in.predicate(e, en))
	case core.Diff, core.Intersect:
		members, test := in.rangeOver(e.Args[0], en), in.setTest(e.Args[1], en)
		return in.Filter(members, func(x *sym.Value) *smt.Term { return in.Eq(test(x), in.Builder.Bool(e.Op == core.Intersect)) })
	case core.Product, core.RecordSet:
		factors := make([]*sym.Item, len(e.Args))
		for i, factor := range e.Args {
			factors[i] = in.rangeOver(factor, en)
		}
		return in.Product(in.factorKeys(e), factors, tuning.ListedInActions)
	case core.FuncSet:
		// Each function has a finite domain, and so is a value like any other.
		return in.FunctionSet(in.set(e.Args[0], en), in.rangeOver(e.Args[1], en), 0)
	}
	return in.set(set, outer)
}
