package eval

import (
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

func (ev *Evaluator) toSeq(at *core.Expr, v value.Value) *value.Func {
	if v.Kind() == value.KindFunc {
		if f := ev.toFunc(at, v); f.IsSeq() {
			return f
		}
	}
	failKind(at, "a sequence", v)
	return nil
}

func (ev *Evaluator) operateOnSeq(e *core.Expr, args []value.Value) value.Value {
	if text, ok := args[0].(*value.Atom); ok && text.Kind() == value.KindString && e.Op != core.Head && e.Op != core.Append {
		return ev.operateOnString(e, []rune(text.Text()), args)
	}
	seq := ev.toSeq(e, args[0])
	switch e.Op {
	case core.Len:
		return value.FromInt(int64(seq.Len()))
	case core.Append:
		return seq.Concat(args[1])
	case core.Concat:
		more := ev.toSeq(e, args[1])
		checkSize(e, seq.Len()+more.Len())
		return seq.Concat(more.Vals()...)
	case core.Head:
		if seq.Len() == 0 {
			fail(e, "Head is applied to the empty sequence")
		}
		return seq.Vals()[0]
	}
	return value.NewTuple(slice(e, seq.Vals(), args)...)
}

// operateOnString has the operators of Sequences that TLC allows on strings.
func (ev *Evaluator) operateOnString(e *core.Expr, text []rune, args []value.Value) value.Value {
	switch e.Op {
	case core.Len:
		return value.FromInt(int64(len(text)))
	case core.Concat:
		if args[1].Kind() != value.KindString {
			failKind(e, "a string", args[1])
		}
		more := args[1].(*value.Atom).Text()
		checkSize(e, len(text)+len(more))
		return ev.names.Str(string(text) + more)
	}
	return ev.names.Str(string(slice(e, text, args)))
}

// slice is Tail or SubSeq.
func slice[T any](e *core.Expr, items []T, args []value.Value) []T {
	if e.Op == core.Tail {
		if len(items) == 0 {
			fail(e, "Tail is applied to the empty sequence")
		}
		return items[1:]
	}
	from, to := args[1], args[2]
	if compareInts(e, from, to) > 0 {
		return nil
	}
	if compareInts(e, from, value.Int(1)) < 0 || compareInts(e, to, value.FromInt(int64(len(items)))) > 0 {
		fail(e, "SubSeq from %v to %v is outside the sequence %s", from, to, brief(args[0]))
	}
	return items[from.(value.Int)-1 : to.(value.Int)]
}
