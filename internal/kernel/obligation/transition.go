package obligation

import (
	"slices"

	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/tla/core"
)

// Transition is an arbitrary step of a behaviour within the constraints, which may stutter. An argument from
// fairness asks about nothing else.
type Transition struct {
	*Encoding
	Before, After system.State
	Stutters      *smt.Term
	// Names holds those of the actions.
	Names []string
	// Facts holds of every such step.
	Facts []*smt.Term

	nexts []system.State // what After is under each action, and last under stuttering
	cases []*smt.Term    // when it is each of those: exactly one holds
}

// Transition encodes the step from the arbitrary state.
func (in *Induction) Transition() (*Transition, error) {
	b := in.b
	stuttering := system.Step{Name: "stuttering", Guard: b.True, Next: in.State, Fails: b.False}
	steps := append(slices.Clip(in.Steps), stuttering)
	step, taken, err := in.AnyOf(steps)
	if err != nil {
		return nil, err
	}
	t := &Transition{Encoding: in.Encoding, Before: in.State, After: step.Next, Stutters: taken[len(in.Steps)], cases: taken}
	for _, s := range steps {
		t.nexts = append(t.nexts, s.Next)
	}
	for _, action := range in.Steps {
		t.Names = append(t.Names, action.Name)
	}
	if t.Facts, err = t.Throughout(core.Conj(in.model.Constraint)); err != nil {
		return nil, err
	}
	// A behaviour may stutter whatever the constraint says.
	allowed, err := t.Granted(core.Conj(in.model.ActionConstraint), t.Before, t.After)
	if err != nil {
		return nil, err
	}
	t.Facts = append(t.Facts, in.Given, step.Guard, b.Or(t.Stutters, allowed))
	return t, nil
}

// Now says that a predicate of the state before the step, or an action, evaluates to TRUE.
func (t *Transition) Now(e *core.Expr) (*smt.Term, error) {
	f, err := t.Formula(e, t.Before, t.After)
	return f.True, err
}

// Parts gives terms that together say what Now does, to be shown one by one. An action with a sum has one for each
// case of the step, since the facts about sums grow with the square of those in a query. That is no weaker: one of the
// cases holds, and there After is that case's state.
func (t *Transition) Parts(e *core.Expr) (parts []*smt.Term, err error) {
	if e.Level != core.ActionLevel || !core.Mentions(e, core.Fold) {
		whole, err := t.Now(e)
		return []*smt.Term{whole}, err
	}
	for i := range t.cases {
		part, err := t.Under(i, e)
		if err != nil {
			return nil, err
		} else if part != t.b.True {
			parts = append(parts, part)
		}
	}
	return parts, nil
}

// Under says what Now does, if the step is of the action at an index of Names.
func (t *Transition) Under(action int, e *core.Expr) (*smt.Term, error) {
	if t.cases[action] == t.b.False {
		return t.b.True, nil
	}
	f, err := t.Formula(e, t.Before, t.nexts[action])
	if err != nil {
		return nil, err
	}
	return t.b.Implies(t.cases[action], f.True), nil
}

// Granted is what may be assumed of an expression that is true in the logic of TLA+. Its evaluation may fail
// all the same, and a premise that ruled that out could be a contradiction.
func (t *Transition) Granted(e *core.Expr, state, next system.State) (*smt.Term, error) {
	f, err := t.Formula(e, state, next)
	if err != nil {
		return nil, err
	}
	return t.b.Or(f.True, f.Fails), nil
}

// Throughout is what may be assumed of an expression that is true of this step and all later ones.
func (t *Transition) Throughout(e *core.Expr) ([]*smt.Term, error) {
	now, err := t.Granted(e, t.Before, t.After)
	if err != nil {
		return nil, err
	} else if e.Level != core.StateLevel {
		return []*smt.Term{now}, nil
	}
	then, err := t.Granted(e, t.After, nil)
	if err != nil {
		return nil, err
	}
	return []*smt.Term{now, then}, nil
}

// Proved is what may be assumed of a lemma that has been proved by induction on this encoding. That also rules out
// the states in which it fails, as a type invariant may.
func (t *Transition) Proved(lemma Claim) ([]*smt.Term, error) {
	before, err := t.Predicate(lemma, t.Before)
	if err != nil {
		return nil, err
	}
	after, err := t.Predicate(lemma, t.After)
	if err != nil {
		return nil, err
	}
	return []*smt.Term{before.Given, after.Given}, nil
}
