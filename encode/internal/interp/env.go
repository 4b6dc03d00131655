package interp

// Names and what they stand for. As in TLC, an argument or a definition is evaluated only when it is needed.

import (
	"kinduct/encode/internal/sym"
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/core"
)

// env binds a name or a local definition, inside the bindings of its parent.
type env struct {
	local  *core.Local
	def    *core.Def
	thunk  *thunk
	parent *env
}

// thunk is an expression that is evaluated when it is needed, once for each frame, or else a value.
type thunk struct {
	expr    *core.Expr
	env     *env
	level   core.Level
	fixed   result
	results map[frame]result
}

type result struct {
	value *sym.Value
	fails *smt.Term
	// overstated says that the failures need not be real: see invariant.go.
	overstated bool
}

// compute runs an evaluation whose failures count only where its result is used.
func (in *Interp) compute(evaluate func() *sym.Value) (r result) {
	before := in.Overstated
	r.fails = in.Catch(func() { r.value = evaluate() })
	r.overstated = in.Overstated > before
	return r
}

func (in *Interp) use(r result) *sym.Value {
	if in.Fail(r.fails); r.overstated {
		in.Overstate(r.fails)
	}
	return r.value
}

func (en *env) with(local *core.Local, t *thunk) *env {
	return &env{local: local, thunk: t, parent: en}
}

// bind fails if the name is a pattern that v does not fit.
func (in *Interp) bind(en *env, local *core.Local, v *sym.Value) *env {
	if local.Parts > 0 {
		in.Fail(in.Mismatch(v, local.Parts))
	}
	return en.with(local, &thunk{fixed: result{value: v, fails: in.False}})
}

func (en *env) lookup(local *core.Local) *thunk {
	for ; en != nil; en = en.parent {
		if en.local == local {
			return en.thunk
		}
	}
	return nil
}

// operator finds the definition that an operator parameter stands for, and the names around it where it was passed.
func (en *env) operator(local *core.Local) (*core.Def, *env) {
	t := en.lookup(local)
	return t.expr.Def, t.env
}

// closure finds the binding of a local definition. Its thunk has the names that the definition sees.
func (en *env) closure(def *core.Def) *thunk {
	for ; en != nil && def.Local; en = en.parent {
		if en.def == def {
			return en.thunk
		}
	}
	return nil
}

func (in *Interp) let(e *core.Expr, en *env) *env {
	outer := en
	for _, def := range e.Defs {
		en = &env{def: def, thunk: &thunk{expr: def.Body, level: in.level(def.Body, outer)}, parent: en}
	}
	for binding := en; binding != outer; binding = binding.parent {
		binding.thunk.env = en
	}
	return en
}

func (in *Interp) delay(e *core.Expr, en *env) *thunk {
	if e.Op == core.LocalRef || e.Op == core.OpRef && e.Def == nil {
		return en.lookup(e.Local)
	}
	return &thunk{expr: e, env: en, level: in.level(e, en)}
}

// level is an upper bound on the level of e, with the arguments that its parameters stand for.
func (in *Interp) level(e *core.Expr, en *env) core.Level {
	level := e.Level
	if en == nil || level >= core.ActionLevel {
		return level
	}
	free, known := in.free[e]
	if !known {
		free = core.FreeLocals(e)
		in.free[e] = free
	}
	for _, local := range free {
		if t := en.lookup(local); t != nil {
			level = max(level, t.level)
		}
	}
	return level
}

// frameFor is the part of the frame on which an expression of the level depends.
func (in *Interp) frameFor(level core.Level) frame {
	switch level {
	case core.ConstantLevel:
		return frame{}
	case core.StateLevel:
		return frame{now: in.frame.now}
	}
	return in.frame
}

func (in *Interp) force(t *thunk) *sym.Value { return in.use(in.resultOf(t)) }

func (in *Interp) resultOf(t *thunk) result {
	if t.level == core.ConstantLevel && t.expr != nil && in.readsStandIn(t.expr, t.env) {
		t = &thunk{expr: t.expr, env: t.env, level: core.StateLevel}
	}
	if t.fixed.value != nil {
		return t.fixed
	}
	key := in.frameFor(t.level)
	r, known := t.results[key]
	if known {
		return r
	}
	r = in.compute(func() *sym.Value {
		if v := in.concreteValue(t); v != nil {
			return v
		}
		return in.eval(t.expr, t.env)
	})
	if t.level == core.ConstantLevel {
		t.fixed = r
	} else if t.results == nil {
		t.results = map[frame]result{key: r}
	} else {
		t.results[key] = r
	}
	return r
}
