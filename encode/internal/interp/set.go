package interp

// Sets as values. Those that are exponential in their parts are listed only up to a limit.

import (
	"kinduct/encode/internal/sym"
	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/core"
)

func (in *Interp) set(e *core.Expr, en *env) *sym.Item { return in.AsSet(in.eval(e, en)) }

// generate evaluates a set, and lists it only up to the limit.
func (in *Interp) generate(e *core.Expr, en *env, limit int) *sym.Item {
	if limit == tuning.ListedInFormulas || !in.isGenerated(e, en) {
		return in.set(e, en)
	}
	e, en = in.resolve(e, en)
	return in.construct(e, en, limit)
}

// isGenerated says that e is, or is cut from, a set that can be left unlisted.
func (in *Interp) isGenerated(e *core.Expr, en *env) bool {
	switch e, en = in.resolve(e, en); e.Op {
	case core.PowerSet, core.FuncSet, core.RecordSet, core.Product, core.Range:
		return true
	case core.Filter, core.Diff, core.Intersect:
		return in.isGenerated(e.Args[0], en)
	case core.Union:
		return in.isGenerated(e.Args[0], en) || in.isGenerated(e.Args[1], en)
	}
	return false
}

// construct evaluates an operator that makes a set. It is nil for any other.
func (in *Interp) construct(e *core.Expr, en *env, limit int) *sym.Item {
	switch e.Op {
	case core.SetLit:
		var entries []sym.Entry
		for _, member := range in.evalAll(e.Args, en) {
			entries = append(entries, sym.Entry{Guard: in.True, Key: member})
		}
		return in.SetOf(entries)
	case core.Union:
		left, right := in.generate(e.Args[0], en, limit), in.generate(e.Args[1], en, limit)
		return in.Union(left, right)
	case core.Intersect, core.Diff:
		left, right := e.Args[0], e.Args[1]
		if e.Op == core.Intersect && in.isInfinite(left, en) {
			left, right = right, left
		}
		set, test := in.generate(left, en, limit), in.setTest(right, en)
		return in.Filter(set, func(x *sym.Value) *smt.Term { return in.Eq(test(x), in.Builder.Bool(e.Op == core.Intersect)) })
	case core.Filter:
		return in.Filter(in.generate(e.Args[0], en, limit), in.predicate(e, en))
	case core.Map:
		return in.SetOf(in.image(e, en, 0))
	case core.BigUnion:
		return in.SetOf(in.Gather(in.set(e.Args[0], en), func(part *sym.Value) []sym.Entry { return in.AsSet(part).Entries }))
	case core.PowerSet:
		return in.PowerSet(in.set(e.Args[0], en), limit)
	case core.FuncSet:
		return in.FunctionSet(in.set(e.Args[0], en), in.generate(e.Args[1], en, limit), limit)
	case core.Product, core.RecordSet:
		factors := make([]*sym.Item, len(e.Args))
		for i, factor := range e.Args {
			factors[i] = in.generate(factor, en, limit)
		}
		return in.Product(in.factorKeys(e), factors, limit)
	case core.Range:
		return in.Range(in.eval(e.Args[0], en), in.eval(e.Args[1], en), max(limit, tuning.MostConstants))
	case core.NatSet, core.IntSet, core.StringSet, core.SeqSet:
		in.Refuse("%s is infinite, so it can only be tested for membership", e)
	case core.Universe:
		in.Refuse(`a quantifier or CHOOSE needs a set to range over, as in \E x \in S`)
	}
	return nil
}

func (in *Interp) factorKeys(e *core.Expr) []*sym.Value {
	if e.Op == core.Product {
		return in.Indexes(len(e.Args))
	}
	return in.liftAll(e.Fields)
}

// image gives the entries of a Map whose first names are bound.
func (in *Interp) image(e *core.Expr, en *env, bound int) []sym.Entry {
	if bound == len(e.Bound) {
		return []sym.Entry{{Guard: in.True, Key: in.eval(e.Args[bound], en)}}
	}
	return in.Gather(in.set(e.Args[bound], en), func(x *sym.Value) []sym.Entry {
		return in.image(e, in.bind(en, e.Bound[bound], x), bound+1)
	})
}
