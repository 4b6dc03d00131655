package interp

// ENABLED runs an action with its choices bound. Substitution does not reach into it: in an instantiated
// module, what stands for one of that module's variables is a variable of its own.

import (
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/core"
)

// Steps says that an action of the model itself has a step from the state.
func (in *Interp) Steps(action *core.Expr, from *State) (enabled, fails *smt.Term) {
	in.within(frame{now: from}, func() { fails = in.Catch(func() { enabled = in.hasStep(action, nil) }) })
	return enabled, fails
}

func (in *Interp) enabled(action *core.Expr, en *env) *smt.Term {
	if in.frame.now == nil {
		return in.AsBool(in.Failed())
	} else if in.primesStandIns() {
		in.Refuse("ENABLED is primed inside the ENABLED of an instantiated module")
	}
	outer := in.standIns
	defer func() { in.standIns = outer }()
	in.standIns = map[*core.Def]int{}
	eachCalled(action, en, func(def *core.Def) {
		if _, known := in.standIns[def]; !known && def.IsVariableIn(action) {
			in.standIns[def] = len(in.instance.Variables) + len(in.standIns)
		}
	})
	return in.hasStep(action, en)
}

// eachCalled visits the definitions that e calls, itself or through the arguments that its names stand for.
func eachCalled(e *core.Expr, en *env, visit func(*core.Def)) {
	core.WalkCalls(e, func(e *core.Expr) bool {
		if e.Op == core.Call {
			visit(e.Def)
		}
		return true
	})
	for _, local := range core.FreeLocals(e) {
		if t := en.lookup(local); t != nil && t.expr != nil {
			eachCalled(t.expr, t.env, visit)
		}
	}
}

// primesStandIns says that evaluation is under a prime, in the ENABLED of an instantiated module.
func (in *Interp) primesStandIns() bool {
	return in.frame.now != nil && len(in.frame.now.Values) > len(in.instance.Variables)
}

// readsStandIn says that e reads here the next value of a variable of an instantiated module. It is then no
// constant, even if the instance puts a constant for that variable.
func (in *Interp) readsStandIn(e *core.Expr, en *env) (reads bool) {
	if in.primesStandIns() {
		eachCalled(e, en, func(def *core.Def) {
			_, isVariable := in.standIns[def]
			reads = reads || isVariable
		})
	}
	return reads
}

func (in *Interp) hasStep(action *core.Expr, en *env) *smt.Term {
	r := &run{Interp: in, from: in.frame.now}
	var options []*smt.Term
	for _, br := range r.exec(action, en, r.start()) {
		options = append(options, in.Theory.Exists(br.vars, br.guard))
	}
	fails := in.Or(r.fails...)
	if in.Fail(fails); !in.Exhaustive {
		in.Overstate(fails) // the evaluator stops at the first step that it finds
	}
	return in.Or(options...)
}

// slot is the place in a State of the variable that a resolved expression is.
func (in *Interp) slot(e *core.Expr) (int, bool) {
	if e.Op == core.VarRef {
		return e.Var.Index, true
	}
	slot, ok := in.standIns[e.Def]
	return slot, ok && e.Op == core.Call
}

// changes is e' # e on a branch. Under ENABLED, a variable that the action leaves open can change.
func (r *run) changes(e *core.Expr, en *env, br branch) *smt.Term {
	inner, scope := r.resolve(e, en)
	if slot, ok := r.slot(inner); ok && r.choices == nil && br.state.Values[slot] == nil {
		return r.True
	} else if inner.Op != core.Tuple {
		return r.Not(r.unchanged(e, en))
	}
	return r.Not(r.conjunction(len(inner.Args), func(i int) *smt.Term { return r.Not(r.changes(inner.Args[i], scope, br)) }))
}
