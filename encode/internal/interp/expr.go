package interp

import (
	"kinduct/encode/internal/sym"
	"kinduct/internal/core"
	"kinduct/internal/smt"
	"kinduct/internal/value"
)

func (in *Interp) eval(e *core.Expr, en *env) *sym.Value {
	in.Tick()
	outer := in.Pos
	in.moveTo(e)
	v := in.evalOp(e, en)
	in.Pos = outer
	return v
}

// moveTo makes e the place that a refusal names, unless it is in a built-in module: the user's call says more.
func (in *Interp) moveTo(e *core.Expr) {
	if e.Pos.File != nil && !in.library[e.Pos.File] {
		in.Pos = e.Pos
	}
}

func (in *Interp) evalAll(es []*core.Expr, en *env) []*sym.Value {
	vals := make([]*sym.Value, len(es))
	for i, e := range es {
		vals[i] = in.eval(e, en)
	}
	return vals
}

func (in *Interp) truth(e *core.Expr, en *env) *smt.Term { return in.AsBool(in.eval(e, en)) }

// body evaluates the last argument of a binder with its name bound.
func (in *Interp) body(e *core.Expr, en *env) func(*sym.Value) *sym.Value {
	return func(x *sym.Value) *sym.Value { return in.eval(e.Args[len(e.Args)-1], in.bind(en, e.Bound[0], x)) }
}

func (in *Interp) predicate(e *core.Expr, en *env) func(*sym.Value) *smt.Term {
	body := in.body(e, en)
	return func(x *sym.Value) *smt.Term { return in.AsBool(body(x)) }
}

func (in *Interp) evalOp(e *core.Expr, en *env) *sym.Value {
	switch e.Op {
	case core.Lit:
		return in.Given(e.Value)
	case core.VarRef:
		return in.variable(e.Var.Index)
	case core.ConstRef:
		return in.constant(e.Const)
	case core.LocalRef:
		return in.force(en.lookup(e.Local))
	case core.Call, core.CallParam:
		return in.call(e, en)
	case core.Let:
		return in.eval(e.Args[0], in.let(e, en))
	case core.Refused:
		in.Refuse("%s", e.Value.(*value.Atom).Text())
	case core.If, core.Case:
		return in.conditional(e, en, in.eval)
	case core.Prime:
		return in.primed(e.Args[0], en)
	case core.Choose:
		return in.choose(e, en)
	case core.Apply:
		return in.apply(e, en)
	case core.Func, core.RecFunc:
		return in.Tabulate(in.set(e.Args[0], en), func(key *sym.Value) *sym.Value { return in.at(e, en, key) })
	case core.SelectSeq:
		return in.SelectSeq(in.eval(e.Args[0], en), in.predicate(e, en))
	case core.Except:
		return in.Except(in.eval(e.Args[0], en), in.eval(e.Args[1], en), in.body(e, en))
	case core.Fold:
		return in.Fold(in.set(e.Args[0], en), in.eval(e.Args[1], en), func(member, sum *sym.Value) *sym.Value {
			return in.eval(e.Args[2], in.bind(in.bind(en, e.Bound[0], member), e.Bound[1], sum))
		})
	case core.Eq:
		if a, b, ok := core.SameOperands(e); ok {
			return in.Bool(in.Same(in.eval(a, en), in.eval(b, en)))
		}
	case core.Assert:
		in.Fail(in.Not(in.truth(e.Args[0], en)))
		return in.Bool(in.True)
	case core.Always, core.Eventually, core.LeadsTo, core.WeakFair, core.StrongFair:
		in.Refuse("a temporal formula has no value in a state")
	}
	if holds := in.logic(e, en); holds != nil {
		return in.Bool(holds)
	} else if set := in.construct(e, en, listedInFormulas); set != nil {
		return in.Of(set)
	}
	return in.strict(e, in.evalAll(e.Args, en))
}

func (in *Interp) variable(slot int) *sym.Value {
	if in.frame.now == nil || in.frame.now.Values[slot] == nil {
		return in.Failed()
	}
	return in.frame.now.Values[slot]
}

func (in *Interp) primed(e *core.Expr, en *env) (v *sym.Value) {
	in.within(frame{now: in.frame.next}, func() { v = in.eval(e, en) })
	return v
}

func (in *Interp) unchanged(e *core.Expr, en *env) *smt.Term {
	return in.Equal(in.primed(e, en), in.eval(e, en))
}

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
		return in.All(in.set(e.Args[0], en), in.predicate(e, en))
	case core.Exists:
		return in.Some(in.set(e.Args[0], en), in.predicate(e, en))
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
		return in.enabled(e.Args[0], en)
	}
	return nil
}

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
	case core.Print:
		return args[1]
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
		if _, few := in.Possibilities(args[1], mostTabulated); !few {
			args[1] = in.Small(in.Number(args[1]), "this exponent")
		}
	}
	return nil
}
