package interp

// Membership in a set that is never listed for the purpose: it may be huge or infinite.

import (
	"slices"

	"kinduct/encode/internal/sym"
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// test says whether a value is in some set.
type test = func(*sym.Value) *smt.Term

// isBuiltOn says that e is one of the operators, or is made from one in a way that keeps it unlisted.
func (in *Interp) isBuiltOn(e *core.Expr, en *env, ops ...core.Op) bool {
	e, en = in.resolve(e, en)
	some := func(args []*core.Expr) bool {
		return slices.ContainsFunc(args, func(arg *core.Expr) bool { return in.isBuiltOn(arg, en, ops...) })
	}
	switch {
	case slices.Contains(ops, e.Op):
		return true
	case e.Op == core.Filter || e.Op == core.Diff:
		return some(e.Args[:1])
	case e.Op == core.Intersect:
		return some(e.Args[:1]) && some(e.Args[1:])
	case e.Op == core.If:
		return some(e.Args[1:])
	case e.Op == core.BigUnion:
		switch parts, inner := in.resolve(e.Args[0], en); parts.Op {
		case core.SetLit:
			en = inner
			return some(parts.Args)
		case core.Map:
			return len(parts.Bound) == 1 && in.isBuiltOn(parts.Args[1], in.bind(inner, parts.Bound[0], sym.None), ops...)
		}
	}
	return slices.Contains([]core.Op{core.Union, core.PowerSet, core.FuncSet, core.RecordSet, core.Product}, e.Op) && some(e.Args)
}

func (in *Interp) isInfinite(e *core.Expr, en *env) bool {
	return in.isBuiltOn(e, en, core.NatSet, core.IntSet, core.StringSet, core.SeqSet)
}

func (in *Interp) isLazy(e *core.Expr, en *env) bool {
	return in.isBuiltOn(e, en, core.NatSet, core.IntSet, core.StringSet, core.SeqSet,
		core.PowerSet, core.FuncSet, core.RecordSet, core.Product)
}

// setTest evaluates the parts of a set, and returns the test for membership in it.
func (in *Interp) setTest(set *core.Expr, outer *env) test {
	e, en := in.resolve(set, outer)
	if e.Op == core.Range {
		return in.rangeTest(in.Only(in.eval(e.Args[0], en), value.KindInt), in.Only(in.eval(e.Args[1], en), value.KindInt))
	} else if !in.isLazy(e, en) {
		listed, sources := in.set(set, outer), in.sources(e, en)
		return func(x *sym.Value) *smt.Term {
			for _, source := range sources {
				in.In(x, source) // for its failure
			}
			return in.In(x, listed)
		}
	}
	switch e.Op {
	case core.IntSet:
		return in.ofKind(value.KindInt, func(*sym.Value) *smt.Term { return in.True })
	case core.StringSet:
		return in.ofKind(value.KindString, func(*sym.Value) *smt.Term { return in.True })
	case core.NatSet:
		return in.ofKind(value.KindInt, func(n *sym.Value) *smt.Term { return in.Not(in.Less(n, in.Int(0))) })
	case core.PowerSet:
		base := in.setTest(e.Args[0], en)
		return in.ofKind(value.KindSet, func(s *sym.Value) *smt.Term { return in.All(in.AsSet(s), base) })
	case core.SeqSet, core.FuncSet, core.Product, core.RecordSet:
		return in.ofKind(value.KindFunc, in.functionTest(e, en))
	case core.Union:
		return in.anyOf(e.Args, en)
	case core.BigUnion:
		return in.bigUnionTest(in.resolve(e.Args[0], en))
	case core.If:
		return in.conditionalTest(e, en)
	}
	base := in.setTest(e.Args[0], en)
	keeps := in.predicate(e, en)
	if e.Op != core.Filter {
		other := in.setTest(e.Args[1], en)
		keeps = func(x *sym.Value) *smt.Term { return in.Eq(other(x), in.Builder.Bool(e.Op == core.Intersect)) }
	}
	return func(x *sym.Value) *smt.Term {
		return in.both(func() *smt.Term { return base(x) }, func() *smt.Term { return keeps(x) })
	}
}

// sources gives the sets from which differences and intersections cut e, or a part of it. The evaluator looks for
// a value in those, so it fails on a member that cannot be compared with the value even if that is cut out.
func (in *Interp) sources(e *core.Expr, en *env) []*sym.Item {
	switch e, en = in.resolve(e, en); e.Op {
	case core.Diff, core.Intersect:
		return append(in.sources(e.Args[0], en), in.set(e.Args[0], en))
	case core.Union:
		return append(in.sources(e.Args[0], en), in.sources(e.Args[1], en)...)
	}
	return nil
}

// ofKind makes a test that an untyped model value does not pass, and on which any other kind of value fails.
func (in *Interp) ofKind(kind value.Kind, passes test) test {
	return func(x *sym.Value) *smt.Term {
		in.Fail(in.Alien(x, value.Class{Kind: kind}))
		return in.both(func() *smt.Term { return in.HasKind(x, kind) }, func() *smt.Term { return passes(in.Narrow(x, kind)) })
	}
}

func (in *Interp) rangeTest(lo, hi *sym.Value) test {
	between := in.ofKind(value.KindInt, func(n *sym.Value) *smt.Term { return in.Between(lo, n, hi) })
	return func(x *sym.Value) *smt.Term {
		if in.HasKind(x, value.KindInt) == in.True {
			return between(x)
		}
		return in.both(func() *smt.Term { return in.Not(in.Less(hi, lo)) }, func() *smt.Term { return between(x) })
	}
}

func (in *Interp) functionTest(e *core.Expr, en *env) test {
	var passes func(f *sym.Item) *smt.Term
	switch e.Op {
	case core.SeqSet:
		element := in.setTest(e.Args[0], en)
		passes = func(f *sym.Item) *smt.Term {
			isSequence, _ := in.AsSequence(in.Of(f))
			in.Fail(in.Not(isSequence))
			return in.both(func() *smt.Term { return isSequence }, func() *smt.Term { return in.allValues(f, element) })
		}
	case core.FuncSet:
		domain, codomain := in.set(e.Args[0], en), in.setTest(e.Args[1], en)
		passes = func(f *sym.Item) *smt.Term {
			return in.both(func() *smt.Term { return in.Equal(in.Of(domain), in.Of(in.Domain(f))) }, func() *smt.Term { return in.allValues(f, codomain) })
		}
	default:
		// A row from keys to their places has the keys in the order in which values are tested.
		places := in.Row(in.factorKeys(e), in.Indexes(len(e.Args))).Alts[0].Item
		factors := in.setTests(e.Args, en)
		keyKind := places.Entries[0].Key.Known.Kind()
		passes = func(f *sym.Item) *smt.Term {
			in.Fail(in.Not(in.All(in.Domain(f), func(key *sym.Value) *smt.Term { return in.HasKind(key, keyKind) })))
			return in.conjunction(len(factors)+1, func(i int) *smt.Term {
				if i == 0 {
					return in.SameDomain(f, places)
				}
				place := places.Entries[i-1]
				_, v := in.Lookup(f, place.Key)
				return factors[place.Val.Known.(value.Int)-1](v)
			})
		}
	}
	return func(x *sym.Value) *smt.Term { return in.Test(x, passes) }
}

func (in *Interp) allValues(f *sym.Item, passes test) *smt.Term {
	values := &sym.Item{Form: sym.Set, Entries: slices.Clone(f.Entries), Listed: f.Listed}
	if in.Unordered(f) {
		values.Listed = 0 // so that no value is taken to come first
	}
	for i, e := range values.Entries {
		values.Entries[i] = sym.Entry{Vars: e.Vars, Guard: e.Guard, Key: e.Val}
	}
	return in.All(values, passes)
}

func (in *Interp) setTests(sets []*core.Expr, en *env) []test {
	tests := make([]test, len(sets))
	for i, set := range sets {
		tests[i] = in.setTest(set, en)
	}
	return tests
}

func (in *Interp) anyOf(sets []*core.Expr, en *env) test {
	tests := in.setTests(sets, en)
	return func(x *sym.Value) *smt.Term {
		return in.Not(in.conjunction(len(tests), func(i int) *smt.Term { return in.Not(tests[i](x)) }))
	}
}

func (in *Interp) bigUnionTest(parts *core.Expr, en *env) test {
	if parts.Op == core.SetLit {
		return in.anyOf(parts.Args, en)
	}
	indexes := in.set(parts.Args[0], en)
	part := func(index *sym.Value) test { return in.setTest(parts.Args[1], in.bind(en, parts.Bound[0], index)) }
	in.Filter(indexes, func(index *sym.Value) *smt.Term {
		part(index)
		return in.False
	})
	return func(x *sym.Value) *smt.Term {
		return in.Some(indexes, func(index *sym.Value) *smt.Term { return part(index)(x) })
	}
}

func (in *Interp) conditionalTest(e *core.Expr, en *env) test {
	arms := in.arms(e, en)
	tests := make([]test, len(arms))
	for i, a := range arms {
		in.Under(nil, a.guard, func() { tests[i] = in.setTest(a.expr, en) })
	}
	return func(x *sym.Value) *smt.Term {
		holds := in.False
		for i, a := range arms {
			in.Under(nil, a.guard, func() { holds = in.Or(holds, in.And(a.guard, tests[i](x))) })
		}
		return holds
	}
}
