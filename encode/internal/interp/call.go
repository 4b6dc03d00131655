package interp

// Calls of definitions, and applications of functions that are written out.

import (
	"kinduct/encode/internal/sym"
	"kinduct/internal/tla/core"
)

// callee finds the definition that a Call or a CallParam runs, and the names that it sees.
func (in *Interp) callee(e *core.Expr, en *env) (*core.Def, *env) {
	def := e.Def
	if e.Op == core.CallParam {
		def, en = en.operator(e.Local)
	}
	if def.Library {
		in.library[def.Body.Pos.File] = true
	}
	if t := en.closure(def); t != nil {
		return def, t.env
	} else if !def.Local {
		return def, nil
	}
	return def, en
}

// enter gives the body of a call and the names that it sees.
func (in *Interp) enter(e *core.Expr, en *env) (*core.Def, *env) {
	def, inner := in.callee(e, en)
	for i, param := range def.Params {
		inner = inner.with(param, in.delay(e.Args[i], en))
	}
	return def, inner
}

// unfold takes one step through a name, a LET or a call that is not recursive.
func (in *Interp) unfold(e *core.Expr, en *env) (*core.Expr, *env, bool) {
	switch e.Op {
	case core.Let:
		return e.Args[0], in.let(e, en), true
	case core.LocalRef:
		if t := en.lookup(e.Local); t.expr != nil {
			return t.expr, t.env, true
		}
	case core.ConstRef:
		if body := in.definition(e.Const); body != nil {
			return body, nil, true
		}
	case core.Call, core.CallParam:
		if _, isVariable := in.slot(e); isVariable {
			break
		} else if def, inner := in.enter(e, en); !def.Recursive || def.Body.Op == core.RecFunc {
			return def.Body, inner, true
		}
	}
	return e, en, false
}

// resolve unfolds as far as it can.
func (in *Interp) resolve(e *core.Expr, en *env) (*core.Expr, *env) {
	for more := true; more; {
		in.Tick()
		e, en, more = in.unfold(e, en)
	}
	return e, en
}

func (in *Interp) call(e *core.Expr, en *env) *sym.Value {
	if slot, ok := in.slot(e); ok && in.frame.now != nil && slot < len(in.frame.now.Values) {
		return in.variable(slot)
	}
	def, outer := in.callee(e, en)
	if len(def.Params) == 0 && !def.Recursive {
		if t := outer.closure(def); t != nil {
			return in.force(t)
		} else if !def.Local {
			return in.force(in.global(def.Body))
		}
	}
	if v := in.tabulateCall(def, e, en); v != nil {
		return v
	}
	if !def.Recursive {
		_, inner := in.enter(e, en)
		return in.eval(def.Body, inner)
	}
	args := make([]*thunk, len(e.Args))
	byValue := len(args) <= memoisedArgs && in.recursion.passing.ByValue(def, outer, e.Args, en)
	for i, arg := range e.Args {
		args[i] = in.delay(arg, en)
	}
	run := func(args []*thunk) *sym.Value {
		inner := outer
		for i, param := range def.Params {
			inner = inner.with(param, args[i])
		}
		return in.eval(def.Body, inner)
	}
	if !byValue {
		return in.deeper(def.Name, func() *sym.Value { return run(args) })
	}
	return in.recurse(def.Name, callKey{body: def.Body, env: outer}, args, run)
}

// apply is f[key]. A function that is written out is only evaluated at the key, as in TLC.
func (in *Interp) apply(e *core.Expr, en *env) *sym.Value {
	f, inner := in.resolve(e.Args[0], en)
	if f.Op != core.RecFunc && f.Op != core.Func {
		return in.Apply(in.eval(e.Args[0], en), in.eval(e.Args[1], en))
	}
	key := in.eval(e.Args[1], en)
	inside := in.setTest(f.Args[0], inner)(key)
	in.Fail(in.Not(inside))
	v := sym.None
	in.Under(nil, inside, func() { v = in.at(f, inner, key) })
	return v
}

// at evaluates the body of a function at a key of its domain.
func (in *Interp) at(f *core.Expr, en *env, key *sym.Value) *sym.Value {
	if f.Op == core.Func {
		return in.eval(f.Args[1], in.bind(en, f.Bound[0], key))
	}
	self := en.with(f.Local, in.delay(f, en))
	args := []*thunk{{fixed: result{value: key, fails: in.False}}}
	return in.recurse(f.Local.Name, callKey{body: f, env: en}, args, func(args []*thunk) *sym.Value {
		// A case of the key may be outside the domain, under a guard that does not hold.
		if in.setTest(f.Args[0], en)(in.force(args[0])) == in.False {
			return sym.None
		}
		return in.eval(f.Args[1], self.with(f.Bound[0], args[0]))
	})
}
