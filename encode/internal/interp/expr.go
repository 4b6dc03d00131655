package interp

import (
	"kinduct/encode/internal/sym"
	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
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
	if in.Summarises {
		if v := in.read(e, en); v != nil {
			return v
		}
	}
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
	case core.Native, core.Random, core.Effect:
		return in.native(e, en)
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
	case core.Print:
		in.show(e.Args[0], en)
		return in.eval(e.Args[1], en)
	case core.Assert:
		in.Fail(in.Not(in.truth(e.Args[0], en)))
		return in.Bool(in.True)
	case core.Always, core.Eventually, core.LeadsTo, core.WeakFair, core.StrongFair:
		in.Refuse("a temporal formula has no value in a state")
	}
	if holds := in.logic(e, en); holds != nil {
		return in.Bool(holds)
	} else if set := in.construct(e, en, tuning.ListedInFormulas); set != nil {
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
