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
	// Taken says which action the step is of, if it does not stutter, and Names how each is called.
	Taken []*smt.Term
	Names []string
	// Facts holds of every such step.
	Facts []*smt.Term
}

// Transition encodes the step from the arbitrary state.
func (in *Induction) Transition() (*Transition, error) {
	b := in.b
	stuttering := system.Step{Name: "stuttering", Guard: b.True, Next: in.State, Fails: b.False}
	step, taken, err := in.AnyOf(append(slices.Clip(in.Steps), stuttering))
	if err != nil {
		return nil, err
	}
	t := &Transition{Encoding: in.Encoding, Before: in.State, After: step.Next, Stutters: taken[len(in.Steps)]}
	for i, action := range in.Steps {
		t.Taken, t.Names = append(t.Taken, taken[i]), append(t.Names, action.Name)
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
