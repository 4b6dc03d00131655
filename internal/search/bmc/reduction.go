package bmc

// A reduced search leaves out paths for each of which it keeps one that is no longer and ends in the same fault.
//
//   - Slicing: a step that changes nothing in the cone of a property is not in a shortest path that violates it.
//   - Order: of two actions that touch no variable that the other changes, the first in Next goes first. An action
//     that could have gone before a later one sleeps until a step that it depends on (Godefroid's sleep sets).
//   - Symmetry: of paths that differ by a swap of members that the model treats alike, the least is kept.
//
// Swaps keep the actions of a path, so the least path by actions and then by states passes the last two rules at once.
// The last step is exempt from the first two, since a property of steps may be about it, and it may leave the
// constraints. All three need that no step fails, and the symmetric encoding may have paths that are not real: at
// the first sign of either, the search goes on with no reduction.

import (
	"slices"

	"kinduct/internal/formula/smt"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

type reduction struct {
	*unrolling
	stats   *engine.Stats
	actions []footprint
	// commuting lists, for each action, those with which it can change places.
	commuting [][]int
	asleep    []*smt.Term // after the steps that are in order
	ordered   int         // how many those are
	stated    map[*smt.Term]bool
}

func newReduction(u *unrolling, stats *engine.Stats) *reduction {
	r := &reduction{unrolling: u, stats: stats, stated: map[*smt.Term]bool{}}
	for _, action := range u.sys.Actions() {
		r.actions = append(r.actions, footprintOf(action))
	}
	constrained, watched := variablesOf(u.model.Constraint), variablesOf(u.model.ActionConstraint)
	touched := make([]*variables, len(r.actions))
	for i, f := range r.actions {
		touched[i] = f.touched().with(watched)
	}
	r.commuting = make([][]int, len(r.actions))
	for i, f := range r.actions {
		for j, g := range r.actions {
			if i != j && !f.changes(touched[j]) && !g.changes(touched[i]) && !(f.changes(constrained) && g.changes(constrained)) {
				r.commuting[i] = append(r.commuting[i], j)
			}
		}
	}
	r.asleep = slices.Repeat([]*smt.Term{u.terms.False}, len(r.actions))
	return r
}

// restrict keeps the solver to the paths that are in order and least. It comes after all else that a query
// encodes, which may tell members apart.
func (r *reduction) restrict() error {
	for ; r.ordered < len(r.taken)-1; r.ordered++ {
		r.order(r.taken[r.ordered])
	}
	least, err := r.sys.Least(r.states)
	if err != nil {
		return err
	}
	facts := slices.DeleteFunc(least.Facts, func(fact *smt.Term) bool { return r.stated[fact] })
	for _, fact := range facts {
		r.stated[fact] = true
	}
	r.assert(r.terms.And(facts...))
	r.count("bmc: symmetry constraints", len(facts))
	r.assumed = []*smt.Term{least.Switch}
	return nil
}

func (r *reduction) count(name string, n int) {
	if n > 0 {
		r.stats.Add(name, int64(n))
	}
}

func (r *reduction) order(taken []*smt.Term) {
	b := r.terms
	var awake []*smt.Term
	for i, others := range r.commuting {
		awake = append(awake, b.Not(b.And(taken[i], r.asleep[i])))
		var earlier, later []*smt.Term
		for _, j := range others {
			if j < i {
				earlier = append(earlier, taken[j])
			} else {
				later = append(later, taken[j])
			}
		}
		r.asleep[i] = b.Or(b.Or(later...), b.And(r.asleep[i], b.Or(earlier...)))
	}
	awake = slices.DeleteFunc(awake, func(t *smt.Term) bool { return t == b.True })
	r.solver.Assert(b.And(awake...))
	r.count("bmc: order constraints", len(awake))
}

// detour says that a step before the last has no bearing on the goal. A property of steps may fail to evaluate
// on a last step that has none either, and the way to that step depends on variables outside the cone.
func (r *reduction) detour(goal *engine.Goal) *smt.Term {
	if goal.Property == nil || len(r.taken) == 0 {
		return r.terms.False
	}
	relevant := cone(observed(r.model, goal), r.actions)
	last := len(r.taken) - 1
	var detours, idleEnds []*smt.Term
	for i, f := range r.actions {
		if f.changes(relevant) {
			continue
		}
		for _, taken := range r.taken[:last] {
			detours = append(detours, taken[i])
		}
		if goal.Property.Step != nil {
			idleEnds = append(idleEnds, r.taken[last][i])
		}
	}
	r.count("bmc: steps sliced away", len(detours))
	return r.terms.And(r.terms.Or(detours...), r.terms.Not(r.terms.Or(idleEnds...)))
}

// unread lists the variables on which neither the goals nor the guard of any step depend.
func unread(model *core.Model, goals []*engine.Goal) []*core.Variable {
	next := footprintOf(model.Next)
	read := cone(observed(model, goals...).with(next.tested), []footprint{next})
	return slices.DeleteFunc(slices.Clone(model.Variables), read.has)
}

// observed holds the variables that the constraints and the goals' properties read.
func observed(model *core.Model, goals ...*engine.Goal) *variables {
	s := variablesOf(model.Constraint, model.ActionConstraint)
	for _, goal := range goals {
		if p := goal.Property; p != nil {
			s = s.with(variablesOf(p.Initially, p.Always, p.Step))
		}
	}
	return s
}
