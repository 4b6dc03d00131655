package eval

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// list compiles a list of expressions. The result is valid until the list is next evaluated.
func (c env) list(es []*core.Expr) func() []value.Value {
	operands, vals := c.values(es), make([]value.Value, len(es))
	return func() []value.Value {
		for i, o := range operands {
			vals[i] = o.get()
		}
		return vals
	}
}

// strict compiles an operator that evaluates all its operands, from the left.
func (c env) strict(e *core.Expr) func() value.Value {
	ev := c.ev
	switch e.Op {
	case core.Add, core.Sub, core.Mul, core.Div, core.Mod:
		if slices.ContainsFunc(e.Args, c.isCalculation) {
			calculate := c.calculation(e)
			return func() value.Value { return calculate().value() }
		}
		a, b := c.value(e.Args[0]), c.value(e.Args[1])
		return func() value.Value { return arithmetic(e, a.get(), b.get()) }
	case core.Union, core.Diff:
		if changesOneMember(e) {
			return c.changeOneMember(e, nil).compute
		}
	case core.Range:
		return c.interval(e)
	case core.Native, core.Random, core.Effect:
		return c.native(e)
	}
	args := c.list(e.Args)
	return func() value.Value {
		v := ev.operate(e, args())
		ev.charge(length(v))
		return v
	}
}

// length is the number of parts of a listed set or function, and otherwise 0.
func length(v value.Value) int {
	switch v := v.(type) {
	case *value.Set:
		return v.Len()
	case *value.Func:
		return v.Len()
	}
	return 0
}

// interval keeps the last set that it built, since the bounds seldom change.
func (c env) interval(e *core.Expr) func() value.Value {
	a, b := c.value(e.Args[0]), c.value(e.Args[1])
	lastLo, lastHi, last := value.FromInt(1), value.FromInt(0), value.Value(value.EmptySet)
	return func() value.Value {
		if lo, hi := a.get(), b.get(); !value.Equal(lo, lastLo) || !value.Equal(hi, lastHi) {
			last = makeRange(e, lo, hi)
			lastLo, lastHi = lo, hi
		}
		return last
	}
}

// operate applies the operator of e to values. It may reorder args, and does not keep the slice.
func (ev *Evaluator) operate(e *core.Expr, args []value.Value) value.Value {
	switch e.Op {
	case core.Not:
		return value.Bool(!toBool(e, args[0]))
	case core.And:
		return value.Bool(!slices.ContainsFunc(args, func(v value.Value) bool { return !toBool(e, v) }))
	case core.Or:
		return value.Bool(slices.ContainsFunc(args, func(v value.Value) bool { return toBool(e, v) }))
	case core.Implies:
		return value.Bool(!toBool(e, args[0]) || toBool(e, args[1]))
	case core.Iff:
		return value.Bool(toBool(e, args[0]) == toBool(e, args[1]))
	case core.Eq:
		return value.Bool(ev.equal(e, args[0], args[1]))
	case core.Less, core.LessEq, core.Greater, core.GreaterEq:
		return value.Bool(orderings[e.Op][1+compareInts(e, args[0], args[1])])
	case core.Neg:
		return arithmetic(e, value.Int(0), args[0])
	case core.Add, core.Sub, core.Mul, core.Div, core.Mod, core.Pow, core.BitAnd, core.BitOr, core.BitXor:
		return arithmetic(e, args[0], args[1])
	case core.Apply:
		return ev.apply(e, args[0], args[1])
	case core.Domain:
		if f, ok := args[0].(*lazyFunc); ok {
			return f.domain
		}
		return ev.toFunc(e, args[0]).Domain()
	case core.Tuple:
		return value.NewTuple(args...)
	case core.MapsTo:
		return value.FuncOn(ev.makeSet(e, args[:1]), args[1:])
	case core.Merge:
		merged := ev.toFunc(e, args[0]).Merge(ev.toFunc(e, args[1]))
		ev.checked(e, merged.Domain())
		return merged
	case core.Len, core.Append, core.Concat, core.Head, core.Tail, core.SubSeq:
		return ev.operateOnSeq(e, args)
	case core.Print:
		if shown := ev.listSmall(e, args[0]); ev.Print != nil {
			ev.Print(shown)
		}
		return args[1]
	case core.ToString:
		return ev.names.Str(ev.listSmall(e, args[0]).String())
	}
	return ev.operateOnSets(e, args)
}

// plain returns v with all the sets and functions in it listed.
func (ev *Evaluator) plain(at *core.Expr, v value.Value) value.Value {
	if value.IsPlain(v) {
		return v
	}
	if v.Kind() == value.KindSet {
		return ev.toSet(at, v)
	}
	return mapValues(ev.toFunc(at, v), func(part value.Value) value.Value { return ev.plain(at, part) })
}

// listSmall is plain for the parts of v that are small.
func (ev *Evaluator) listSmall(at *core.Expr, v value.Value) value.Value {
	switch v := v.(type) {
	case lazySet:
		if v.bound() <= tuning.SmallSet {
			return ev.toSet(at, v)
		}
	case *value.Func:
		if !value.IsPlain(v) {
			return mapValues(v, func(part value.Value) value.Value { return ev.listSmall(at, part) })
		}
	case *lazyFunc:
		if sizeBound(at, v.domain) <= tuning.SmallSet {
			return ev.listSmall(at, ev.toFunc(at, v))
		}
	}
	return v
}

func mapValues(f *value.Func, to func(value.Value) value.Value) *value.Func {
	vals := make([]value.Value, f.Len())
	for i, v := range f.Vals() {
		vals[i] = to(v)
	}
	return value.FuncOn(f.Domain(), vals)
}
