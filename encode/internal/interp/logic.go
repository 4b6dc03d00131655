package interp

// The operators that evaluate an argument only where the ones before it leave the result open.

import (
	"kinduct/encode/internal/sym"
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/core"
)

// arm is one way through an IF or a CASE. Its expression is nil where no guard of a CASE holds.
type arm struct {
	guard *smt.Term
	expr  *core.Expr
}

// arms evaluates the conditions of an IF or a CASE, in order.
func (in *Interp) arms(e *core.Expr, en *env) []arm {
	var arms []arm
	args, none := e.Args, in.True
	for ; len(args) > 1 && none != in.False; args = args[2:] {
		condition := in.False
		fails := in.Catch(func() { condition = in.truth(args[0], en) })
		if in.Fail(in.And(none, fails)); fails == in.True {
			return arms // going on could unfold a recursion for ever
		}
		arms, none = append(arms, arm{in.And(none, condition), args[1]}), in.And(none, in.Not(condition))
	}
	if len(args) == 1 {
		return append(arms, arm{none, args[0]})
	}
	in.Fail(none)
	return arms
}

func (in *Interp) conditional(e *core.Expr, en *env, evaluate func(*core.Expr, *env) *sym.Value) *sym.Value {
	var cases []sym.Case
	for _, a := range in.arms(e, en) {
		in.Under(nil, a.guard, func() { cases = append(cases, sym.Case{Guard: a.guard, Value: evaluate(a.expr, en)}) })
	}
	return in.Switch(cases)
}

// conjunction evaluates each part where those before it hold.
func (in *Interp) conjunction(parts int, part func(int) *smt.Term) *smt.Term {
	holds := in.True
	for i := 0; i < parts && holds != in.False; i++ {
		in.Under(nil, holds, func() { holds = in.And(holds, part(i)) })
	}
	return holds
}

func (in *Interp) both(first, second func() *smt.Term) *smt.Term {
	return in.conjunction(2, func(i int) *smt.Term { return [...]func() *smt.Term{first, second}[i]() })
}

// logic evaluates the Boolean operators that do not just take values. It is nil for any other.
func (in *Interp) logic(e *core.Expr, en *env) *smt.Term {
	first := func() *smt.Term { return in.truth(e.Args[0], en) }
	changed := func() *smt.Term { return in.Not(in.unchanged(e.Args[1], en)) }
	switch e.Op {
	case core.And:
		return in.conjunction(len(e.Args), func(i int) *smt.Term { return in.truth(e.Args[i], en) })
	case core.Or:
		return in.Not(in.conjunction(len(e.Args), func(i int) *smt.Term { return in.Not(in.truth(e.Args[i], en)) }))
	case core.Not:
		return in.Not(first())
	case core.Implies:
		return in.Not(in.both(first, func() *smt.Term { return in.Not(in.truth(e.Args[1], en)) }))
	case core.Iff:
		return in.Eq(first(), in.truth(e.Args[1], en))
	case core.In:
		x := in.eval(e.Args[0], en)
		return in.setTest(e.Args[1], en)(x)
	case core.Subseteq:
		part := in.set(e.Args[0], en)
		return in.All(part, in.setTest(e.Args[1], en))
	case core.Forall:
		return in.All(in.rangeOver(e.Args[0], en), in.predicate(e, en))
	case core.Exists:
		return in.Some(in.rangeOver(e.Args[0], en), in.predicate(e, en))
	case core.IsFiniteSet:
		in.set(e.Args[0], en)
		return in.True
	case core.Unchanged:
		return in.unchanged(e.Args[0], en)
	case core.Square:
		return in.Not(in.both(func() *smt.Term { return in.Not(first()) }, changed))
	case core.Angle:
		return in.both(first, changed)
	case core.Enabled:
		return in.enabled(e, en)
	}
	return nil
}
