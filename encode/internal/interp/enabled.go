package interp

// ENABLED runs an action with its choices bound. Substitution does not reach into it: in an instantiated
// module, what stands for one of that module's variables is a variable of its own.

import (
	"kinduct/internal/core"
	"kinduct/internal/smt"
)

// Steps says that an action of the model itself has a step from the state.
func (in *Interp) Steps(action *core.Expr, from *State) (enabled, fails *smt.Term) {
	in.within(frame{now: from}, func() { fails = in.Catch(func() { enabled = in.hasStep(action, nil) }) })
	return enabled, fails
}

func (in *Interp) enabled(action *core.Expr, en *env) *smt.Term {
	if in.frame.now == nil {
		return in.AsBool(in.Failed())
	} else if len(in.frame.now.Values) > len(in.instance.Variables) {
		in.Refuse("ENABLED is primed inside the ENABLED of an instantiated module")
	}
	outer := in.standIns
	defer func() { in.standIns = outer }()
	in.standIns = map[*core.Def]int{}
	in.findStandIns(action, action, en)
	return in.hasStep(action, en)
}

func (in *Interp) findStandIns(action, e *core.Expr, en *env) {
	core.WalkCalls(e, func(e *core.Expr) bool {
		if _, known := in.standIns[e.Def]; e.Op == core.Call && !known && e.Def.IsVariableIn(action) {
			in.standIns[e.Def] = len(in.instance.Variables) + len(in.standIns)
		}
		return true
	})
	for _, local := range core.FreeLocals(e) {
		if t := en.lookup(local); t != nil && t.expr != nil {
			in.findStandIns(action, t.expr, t.env)
		}
	}
}

func (in *Interp) hasStep(action *core.Expr, en *env) *smt.Term {
	r := &run{Interp: in, from: in.frame.now}
	var options []*smt.Term
	for _, br := range r.exec(action, en, r.start()) {
		options = append(options, in.Theory.Exists(br.vars, br.guard))
	}
	in.Fail(in.Or(r.fails...))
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
