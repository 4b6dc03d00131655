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

func (in *Interp) enabled(e *core.Expr, en *env) *smt.Term {
	if in.frame.now == nil {
		return in.AsBool(in.Failed())
	} else if in.primesStandIns() {
		in.Refuse("ENABLED is primed inside the ENABLED of an instantiated module")
	}
	outer := in.standIns
	defer func() { in.standIns = outer }()
	in.standIns = map[*core.Def]int{}
	for _, def := range e.Defs {
		in.standIns[def] = len(in.instance.Variables) + len(in.standIns)
	}
	return in.hasStep(e.Args[0], en)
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
		for owed := br.owed; owed != nil && br.guard != in.False; owed = owed.earlier {
			r.on(br, func() { br.guard = in.And(br.guard, r.changes(owed.subscript, owed.env, br, new(bool))) })
		}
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

// owedChange is the subscript of an <<A>>_v that was taken to change because A left a variable open. What follows
// may yet give that variable its old value, so it is tested again at the end.
type owedChange struct {
	subscript *core.Expr
	env       *env
	earlier   *owedChange
}

// change runs e' # e.
func (r *run) change(e *core.Expr, en *env, br branch) []branch {
	var open bool
	branches := r.test(br, func() *smt.Term { return r.changes(e, en, br, &open) })
	if open && len(branches) > 0 {
		branches[0].owed = &owedChange{e, en, br.owed}
	}
	return branches
}

// changes is e' # e on a branch. Under ENABLED, a variable that the action leaves open can change.
func (r *run) changes(e *core.Expr, en *env, br branch, open *bool) *smt.Term {
	inner, scope := r.resolve(e, en)
	if slot, ok := r.slot(inner); ok && r.choices == nil && br.state.Values[slot] == nil {
		*open = true
		return r.True
	} else if inner.Op != core.Tuple {
		return r.Not(r.unchanged(e, en))
	}
	return r.Not(r.conjunction(len(inner.Args), func(i int) *smt.Term { return r.Not(r.changes(inner.Args[i], scope, br, open)) }))
}
