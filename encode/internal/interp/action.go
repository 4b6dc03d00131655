package interp

// An action is run as TLC runs it: from the left, each x' = e or x' \in S giving x' its value if it has
// none yet. A run has branches, each with a guard and the values given so far. A choice among many values
// is not a branch for each but a few symbols, which ENABLED binds and a step leaves free.

import (
	"slices"

	"kinduct/encode/internal/sym"
	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/core"
)

type branch struct {
	guard   *smt.Term
	state   *State
	choices int         // how many choices were made
	vars    []*smt.Term // the choices, under ENABLED
	width   int         // how many branches like it there are
	owed    *owedChange // under ENABLED: see enabled.go
}

type run struct {
	*Interp
	from    *State // nil for Init, whose variables are not primed
	choices Choices
	fails   []*smt.Term
}

// Outcome is the result of Init or of an action.
type Outcome struct {
	Guard, Fails *smt.Term
	State        *State
}

// Run runs an action from a state, or with nil an initial predicate.
func (in *Interp) Run(e *core.Expr, from *State, choices Choices) Outcome {
	r := &run{Interp: in, from: from, choices: choices}
	var complete []branch
	for _, br := range r.exec(e, nil, r.start()) {
		if !br.isComplete() {
			r.fails = append(r.fails, br.guard)
		} else {
			complete = append(complete, br)
		}
	}
	merged := r.merge(r.joinEqual(complete))
	return Outcome{Guard: merged.guard, State: merged.state, Fails: in.Or(r.fails...)}
}

func (r *run) start() branch {
	return branch{guard: r.True, state: &State{Values: make([]*sym.Value, len(r.instance.Variables)+len(r.standIns))}, width: 1}
}

// on runs an evaluation on a branch.
func (r *run) on(br branch, evaluate func()) {
	f := frame{now: r.from, next: br.state}
	if r.from == nil {
		f = frame{now: br.state}
	}
	r.within(f, func() { r.fails = append(r.fails, r.Catch(func() { r.Under(br.vars, br.guard, evaluate) })) })
}

func (r *run) bindOn(br branch, en *env, local *core.Local, v *sym.Value) (inner *env) {
	r.on(br, func() { inner = r.bind(en, local, v) })
	return inner
}

// where narrows a branch, to none if the condition is false.
func (r *run) where(br branch, condition *smt.Term) []branch {
	if br.guard = r.And(br.guard, condition); br.guard == r.False {
		return nil
	}
	return []branch{br}
}

func (r *run) test(br branch, condition func() *smt.Term) []branch {
	holds := r.False
	r.on(br, func() { holds = condition() })
	return r.where(br, holds)
}

// then continues each branch.
func (r *run) then(branches []branch, next func(branch) []branch) []branch {
	var results []branch
	for _, br := range r.thin(branches) {
		results = append(results, next(br)...)
	}
	return results
}

func (r *run) exec(e *core.Expr, en *env, br branch) []branch {
	if r.Tick(); br.guard == r.False {
		return nil
	}
	r.moveTo(e)
	if level := r.level(e, en); level == core.ConstantLevel || level == core.StateLevel && r.from != nil || br.isComplete() {
		return r.check(e, en, br)
	}
	if inner, scope, ok := r.unfold(e, en); ok {
		return r.exec(inner, scope, br)
	}
	switch e.Op {
	case core.Call, core.CallParam:
		if _, isVariable := r.slot(e); !isVariable {
			return r.recursive(e, en, br)
		}
	case core.And:
		branches := []branch{br}
		for _, part := range e.Args {
			branches = r.then(branches, func(br branch) []branch { return r.exec(part, en, br) })
		}
		return branches
	case core.Or:
		var branches []branch
		for _, part := range e.Args {
			branches = append(branches, r.exec(part, en, br)...)
		}
		return branches
	case core.If, core.Case, core.Implies:
		return r.conditional(e, en, br)
	case core.Exists:
		return r.pick(e.Args[0], en, br, func(br branch, x *sym.Value) []branch {
			return r.exec(e.Args[1], r.bindOn(br, en, e.Bound[0], x), br)
		})
	case core.Forall:
		return r.forEach(e, en, br)
	case core.Eq, core.In, core.Subseteq:
		if slot, ok := r.unassigned(e.Args[0], en, br); ok {
			return r.assignment(slot, e, en, br)
		}
	case core.Unchanged:
		return r.keep(e.Args[0], en, br)
	case core.Square:
		return append(r.exec(e.Args[0], en, br), r.keep(e.Args[1], en, br)...)
	case core.Angle:
		return r.then(r.exec(e.Args[0], en, br), func(br branch) []branch {
			return r.change(e.Args[1], en, br)
		})
	}
	return r.test(br, func() *smt.Term { return r.truth(e, en) })
}

func (br branch) isComplete() bool { return !slices.Contains(br.state.Values, nil) }

// check runs a part of an action that gives no values.
func (r *run) check(e *core.Expr, en *env, br branch) []branch {
	if r.choices == nil || br.isComplete() {
		return r.test(br, func() *smt.Term { return r.truth(e, en) })
	}
	return r.test(br, func() *smt.Term { return r.guard(e, en) })
}

// guard evaluates a condition as TLC does while a step has variables with no value: it tries every
// disjunct and every witness, so each of them may fail.
func (in *Interp) guard(e *core.Expr, en *env) *smt.Term {
	inner, scope := in.resolve(e, en)
	part := func(i int) *smt.Term { return in.guard(inner.Args[i], scope) }
	body := func(x *sym.Value) *smt.Term { return in.guard(inner.Args[1], in.bind(scope, inner.Bound[0], x)) }
	switch inner.Op {
	case core.And:
		return in.conjunction(len(inner.Args), part)
	case core.Or:
		options := make([]*smt.Term, len(inner.Args))
		for i := range options {
			options[i] = part(i)
		}
		return in.Or(options...)
	case core.Implies:
		return in.Not(in.both(func() *smt.Term { return in.truth(inner.Args[0], scope) }, func() *smt.Term { return in.Not(part(1)) }))
	case core.If, core.Case:
		return in.AsBool(in.conditional(inner, scope, func(e *core.Expr, en *env) *sym.Value { return in.Bool(in.guard(e, en)) }))
	case core.Forall:
		return in.All(in.rangeOver(inner.Args[0], scope), body)
	case core.Exists:
		return in.Some(in.Filter(in.rangeOver(inner.Args[0], scope), body), func(*sym.Value) *smt.Term { return in.True })
	}
	return in.truth(e, en)
}

func (r *run) recursive(e *core.Expr, en *env, br branch) (branches []branch) {
	def, inner := r.enter(e, en)
	outer := r.Branching
	defer func() { r.Branching = outer }()
	r.Branching++
	cut := r.Catch(func() {
		r.deeper(def.Name, func() *sym.Value {
			branches = r.exec(def.Body, inner, br)
			return sym.None
		})
	})
	r.on(br, func() { r.Fail(cut) })
	return branches
}

func (r *run) conditional(e *core.Expr, en *env, br branch) []branch {
	if e.Op == core.Implies {
		e = core.New(core.If, e.Args[0], e.Args[1], core.Conj())
	}
	var arms []arm
	r.on(br, func() { arms = r.arms(e, en) })
	var branches []branch
	var guards []*smt.Term
	exclusive := true
	for _, a := range arms {
		for _, taken := range r.where(br, a.guard) {
			results := r.exec(a.expr, en, taken)
			for _, result := range results {
				branches, guards = append(branches, result), append(guards, a.guard)
				exclusive = exclusive && len(results) == 1 && sameAssigned(result, branches[0])
			}
		}
	}
	if exclusive && len(branches) > 1 {
		return []branch{r.mergeBy(branches, guards)}
	}
	return branches
}

// pick continues with each member of a set.
func (r *run) pick(set *core.Expr, en *env, br branch, next func(branch, *sym.Value) []branch) []branch {
	var members []sym.Entry
	r.on(br, func() {
		if r.choices == nil || r.isInfinite(set, en) {
			members = r.rangeOver(set, en).Entries
			return
		}
		var all *sym.Item
		if !r.attempt(func() { all = r.generate(set, en, tuning.ListedInActions) }) {
			all = r.set(set, en)
		}
		members = r.Branches(all, max(1, tuning.WidestRun/br.width))
	})
	var branches []branch
	for _, member := range members {
		chosen := br
		chosen.width *= len(members)
		member = r.Instantiate(member, r.choose(&chosen, member.Vars...))
		for _, taken := range r.where(chosen, member.Guard) {
			branches = append(branches, next(taken, member.Key)...)
		}
	}
	return branches
}

func (r *run) forEach(e *core.Expr, en *env, br branch) []branch {
	var set *sym.Item
	r.on(br, func() { set = r.rangeOver(e.Args[0], en) })
	if set.HasVars() {
		r.Overstate(br.guard) // this fails if the body gives a variable its value
		return r.check(e, en, br)
	}
	r.FixOrder(set)
	branches := []branch{br}
	for _, member := range set.Entries {
		branches = r.then(branches, func(br branch) []branch {
			return append(r.where(br, r.Not(member.Guard)), r.then(r.where(br, member.Guard), func(br branch) []branch {
				return r.exec(e.Args[1], r.bindOn(br, en, e.Bound[0], member.Key), br)
			})...)
		})
	}
	return branches
}
