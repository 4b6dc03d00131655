package proof

import (
	"context"

	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

// encoding turns claims into terms of one system.
type encoding struct {
	system.System
	b       *smt.Builder
	model   *core.Model
	assumed *smt.Term
	init    system.Step
}

func encode(ctx context.Context, job *engine.Job, domain Domain) (*encoding, error) {
	sys, err := job.Encode(ctx, domain.Instance, domain.Options)
	if err != nil {
		return nil, err
	}
	assumed, err := sys.Assumed()
	if err != nil {
		return nil, err
	}
	b := sys.Terms()
	init, err := sys.Init()
	return &encoding{System: sys, b: b, model: domain.Instance.Model, assumed: b.Or(assumed.True, assumed.Fails), init: init}, err
}

// frame is a state and the steps from it.
type frame struct {
	state system.State
	steps []system.Step
}

func (e *encoding) frameAt(state system.State) (frame, error) {
	steps, err := e.Steps(state)
	return frame{state, steps}, err
}

// within says that a state, and the step to it from before if that is not nil, pass the constraints.
// A constraint that may fail counts as passed, so that no state is lost to it.
func (e *encoding) within(before, state system.State) (system.Formula, error) {
	sum := system.Formula{True: e.b.True, Fails: e.b.False}
	add := func(constraint *core.Expr, from, to system.State) error {
		if constraint == nil || from == nil {
			return nil
		}
		f, err := e.Holds(constraint, from, to)
		if err == nil {
			sum.Fails = e.b.Or(sum.Fails, e.b.And(sum.True, f.Fails))
			sum.True = e.b.And(sum.True, e.b.Or(f.True, f.Fails))
		}
		return err
	}
	if err := add(e.model.Constraint, state, nil); err != nil {
		return sum, err
	}
	return sum, add(e.model.ActionConstraint, before, state)
}

// holds encodes a claim that is a predicate of one state.
func (e *encoding) holds(c *Claim, state system.State) (system.Invariant, error) {
	if c.Kind == Fits {
		fits, err := e.Fits(state)
		return system.Invariant{Shown: fits, Given: fits}, err
	}
	return e.Invariant(c.Expr, state)
}

// breach says that a step breaks a claim. If from is nil, the step is Init.
func (e *encoding) breach(c *Claim, from system.State, step system.Step) (*smt.Term, error) {
	b := e.b
	switch {
	case c.Kind == Evaluates:
		within, err := e.within(from, step.Next)
		return b.Or(step.Fails, b.And(step.Guard, within.Fails)), err
	case c.Kind == Progress, c.Kind == Step && from == nil, c.Kind == Initially && from != nil:
		return b.False, nil
	case c.Kind == Step:
		f, err := e.Holds(c.Expr, from, step.Next)
		if err != nil {
			return nil, err
		}
		return b.And(step.Guard, b.Not(f.True)), nil
	}
	after, err := e.holds(c, step.Next)
	if err != nil {
		return nil, err
	}
	broken := b.And(step.Guard, b.Not(after.Shown))
	if from != nil {
		// A step that leaves the claim's term alone then needs no query.
		before, err := e.holds(c, from)
		if err != nil || before.Given == after.Shown {
			return b.False, err
		}
	}
	if c.Kind == Lemma || c.Kind == Fits {
		within, err := e.within(from, step.Next)
		return b.And(broken, within.True), err
	}
	return broken, nil
}

// duty is one way in which a claim could break, which a query has to rule out.
type duty struct {
	claim  *Claim
	action string
	from   system.State // nil for initiation
	to     system.State // nil for a deadlock
	guard  *smt.Term
	broken *smt.Term

	*argument // nil until it is done
}

func (e *encoding) initiation(c *Claim) (*duty, error) {
	broken, err := e.breach(c, nil, e.init)
	return &duty{claim: c, action: "Init", to: e.init.Next, guard: e.init.Guard, broken: broken}, err
}

// duties lists the ways in which a claim can break at a frame, given that it held so far.
func (e *encoding) duties(c *Claim, f frame) ([]*duty, error) {
	if c.Kind == Progress {
		enabled, err := e.Enabled(f.state)
		if err != nil {
			return nil, err
		}
		return []*duty{{claim: c, action: "Next", from: f.state, broken: e.b.Not(enabled.True)}}, nil
	}
	var duties []*duty
	for _, step := range f.steps {
		broken, err := e.breach(c, f.state, step)
		if err != nil {
			return nil, err
		}
		if broken != e.b.False {
			duties = append(duties, &duty{claim: c, action: step.Name, from: f.state, to: step.Next, guard: step.Guard, broken: broken})
		}
	}
	return duties, nil
}
