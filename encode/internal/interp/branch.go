package interp

// The choices of a run, and how its branches are merged.

import (
	"slices"

	"kinduct/encode/internal/sym"
	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
)

// Choices holds the symbols for the choices of one step. Its branches and actions are alternatives, so
// they share them, and with them the terms that are built on them.
type Choices map[choiceKey]*smt.Term

type choiceKey struct {
	index  int
	sort   *smt.Sort
	lo, hi int64
}

// choose makes a choice on the branch for each of the variables.
func (r *run) choose(br *branch, vars ...*smt.Term) []*smt.Term {
	terms := make([]*smt.Term, len(vars))
	for i, v := range vars {
		key := choiceKey{index: br.choices, sort: v.Sort}
		key.lo, key.hi, _ = r.Bounds(v)
		br.choices++
		switch terms[i] = r.choices[key]; {
		case r.choices == nil:
			terms[i] = r.Var(v.Sort)
			br.vars = append(slices.Clip(br.vars), terms[i])
		case terms[i] == nil:
			terms[i] = r.Fresh("choice", v.Sort)
			r.choices[key] = terms[i]
		}
		r.Within(terms[i], v)
	}
	return terms
}

func sameAssigned(a, b branch) bool {
	return a.owed == b.owed && slices.EqualFunc(a.state.Values, b.state.Values, func(x, y *sym.Value) bool { return (x == nil) == (y == nil) })
}

// joinEqual makes one branch of those that have given the same values.
func (r *run) joinEqual(branches []branch) []branch {
	if len(branches) > 4*tuning.MostBranches {
		return branches
	}
	var joined []branch
	for _, br := range branches {
		i := slices.IndexFunc(joined, func(other branch) bool {
			return slices.Equal(br.state.Values, other.state.Values) && slices.Equal(br.vars, other.vars) && br.owed == other.owed
		})
		if i < 0 {
			joined = append(joined, br)
		} else {
			joined[i].guard, joined[i].choices = r.Or(joined[i].guard, br.guard), max(joined[i].choices, br.choices)
		}
	}
	return joined
}

// thin keeps the branches few, so that a conjunction of disjunctions is not exponential.
func (r *run) thin(branches []branch) []branch {
	if branches = r.joinEqual(branches); len(branches) <= tuning.MostBranches || r.choices == nil && len(branches) <= tuning.ListedInFormulas {
		return branches
	}
	var thinned []branch
	for len(branches) > 0 {
		var alike, others []branch
		for _, br := range branches {
			if sameAssigned(br, branches[0]) {
				alike = append(alike, br)
			} else {
				others = append(others, br)
			}
		}
		thinned, branches = append(thinned, r.merge(alike)), others
	}
	return thinned
}

// merge makes one branch, with a choice among them, of branches that have given values to the same variables.
func (r *run) merge(branches []branch) branch {
	if len(branches) == 0 {
		never := r.start()
		never.guard = r.False
		for i := range never.state.Values {
			never.state.Values[i] = sym.None
		}
		return never
	}
	chooser := branch{}
	for _, br := range branches {
		chooser.choices = max(chooser.choices, br.choices)
	}
	selectors := r.Selectors(len(branches), func() *smt.Term { return r.choose(&chooser, r.Var(smt.Bool))[0] })
	merged := r.mergeBy(branches, selectors)
	// One selector always holds, so the guard can be stated in the form that propagates best.
	guards := make([]*smt.Term, len(branches))
	for i, br := range branches {
		guards[i] = r.Implies(selectors[i], br.guard)
	}
	merged.guard = r.And(guards...)
	merged.choices, merged.vars = chooser.choices, append(merged.vars, chooser.vars...)
	return merged
}

// mergeBy merges branches by selectors that exclude each other.
func (r *run) mergeBy(branches []branch, selectors []*smt.Term) branch {
	merged := branch{owed: branches[0].owed}
	guards, states := make([]*smt.Term, len(branches)), make([]*State, len(branches))
	for i, br := range branches {
		guards[i], states[i] = r.And(selectors[i], br.guard), br.state
		merged.choices, merged.width = max(merged.choices, br.choices), max(merged.width, br.width)
		for _, v := range br.vars {
			if !slices.Contains(merged.vars, v) {
				merged.vars = append(merged.vars, v)
			}
		}
	}
	merged.guard, merged.state = r.Or(guards...), r.MergeStates(states, selectors)
	return merged
}

// MergeStates is the state whose selector holds. The same variables have values in all of them.
func (in *Interp) MergeStates(states []*State, selectors []*smt.Term) *State {
	if !slices.ContainsFunc(states, func(s *State) bool { return s != states[0] }) {
		return states[0]
	}
	merged := &State{Values: slices.Clone(states[0].Values)}
	cases := make([]sym.Case, len(states))
	for i, v := range merged.Values {
		if v == nil {
			continue
		}
		for j, s := range states {
			cases[j] = sym.Case{Guard: selectors[j], Value: s.Values[i]}
		}
		merged.Values[i] = in.Switch(cases)
	}
	return merged
}
