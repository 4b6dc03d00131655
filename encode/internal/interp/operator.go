package interp

// The operators that only need the values of their arguments.

import (
	"kinduct/encode/internal/sym"
	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// strict applies an operator that only needs the values of its arguments.
func (in *Interp) strict(e *core.Expr, args []*sym.Value) *sym.Value {
	switch e.Op {
	case core.Eq:
		return in.Bool(in.Equal(args[0], args[1]))
	case core.Cardinality:
		return in.Cardinality(in.AsSet(args[0]))
	case core.Domain:
		return in.EachFunction(args[0], func(f *sym.Item) *sym.Value { return in.Of(in.Domain(f)) })
	case core.Record:
		return in.Row(in.liftAll(e.Fields), args)
	case core.Tuple:
		return in.Tuple(args...)
	case core.MapsTo:
		return in.Row(args[:1], args[1:])
	case core.Merge:
		return in.Overlay(args[0], args[1])
	case core.Len, core.Append, core.Concat, core.Head, core.Tail, core.SubSeq:
		if in.HasKind(args[0], value.KindString) == in.False {
			return in.sequence(e.Op, args)
		}
	}
	if v := in.arithmetic(e.Op, args); v != nil {
		return v
	}
	return in.tabulateOperator(e, args)
}

func (in *Interp) liftAll(concrete []value.Value) []*sym.Value {
	vals := make([]*sym.Value, len(concrete))
	for i, v := range concrete {
		vals[i] = in.Given(v)
	}
	return vals
}

func (in *Interp) sequence(op core.Op, args []*sym.Value) *sym.Value {
	switch op {
	case core.Len:
		return in.Length(args[0])
	case core.Append:
		return in.Concat(args[0], in.Tuple(args[1]))
	case core.Concat:
		return in.Concat(args[0], args[1])
	case core.Head:
		return in.Head(args[0])
	case core.Tail:
		return in.Tail(args[0])
	}
	return in.SubSeq(args[0], args[1], args[2])
}

// arithmetic applies an operator on integers, or is nil if it has no encoding.
func (in *Interp) arithmetic(op core.Op, args []*sym.Value) *sym.Value {
	switch op {
	case core.Neg:
		return in.Arithmetic(in.Int(0), args[0], in.Sub)
	case core.Add:
		return in.Plus(args[0], args[1])
	case core.Sub:
		return in.Arithmetic(args[0], args[1], in.Sub)
	case core.Mul:
		return in.Times(args[0], args[1])
	case core.Div:
		return in.Linear(args[0], args[1], in.Quotient)
	case core.Mod:
		return in.Linear(args[0], args[1], in.Remainder)
	case core.Less:
		return in.Bool(in.Less(args[0], args[1]))
	case core.Greater:
		return in.Bool(in.Less(args[1], args[0]))
	case core.LessEq:
		return in.Bool(in.Not(in.Less(args[1], args[0])))
	case core.GreaterEq:
		return in.Bool(in.Not(in.Less(args[0], args[1])))
	case core.Pow:
		if n, ok := args[1].Known.(value.Int); ok && 0 < n && n <= 8 {
			power := in.Only(args[0], value.KindInt)
			for range n - 1 {
				power = in.Times(power, args[0])
			}
			return power
		}
		if _, few := in.Possibilities(args[1], tuning.MostTabulated); !few {
			args[1] = in.Small(in.Number(args[1]), "this exponent")
		}
	}
	return nil
}
