package obligation

import (
	"context"

	"kinduct/encode"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/tla/core"
)

// The places of an obligation that are not an action's.
const (
	// Initial is that of the initial predicate.
	Initial = -1
	// Stuck is that of a state with no successor.
	Stuck = -2
)

// Obligation is one way in which a claim could break, which a query has to rule out.
type Obligation struct {
	Claim  Claim
	Place  int // the index of an action among the system's Steps, or Initial or Stuck
	Action string
	From   system.State // nil for Initial
	To     system.State // nil for Stuck
	Guard  *smt.Term    // nil for Stuck
	Broken *smt.Term
}

// Encoding turns claims into terms of one system.
type Encoding struct {
	system.System
	// Given is what every query may assume: that no ASSUME is false.
	Given *smt.Term
	Start system.Step

	b          *smt.Builder
	model      *core.Model
	invariants map[placed]system.Invariant
	formulas   map[placed]system.Formula
}

type placed struct {
	expr        *core.Expr
	state, next system.State
}

// Encode encodes an instance. The error may be a *system.Unsupported.
func Encode(ctx context.Context, instance *core.Instance, options system.Options) (*Encoding, error) {
	sys, err := encode.New(ctx, instance, options)
	if err != nil {
		return nil, err
	}
	return Of(sys, instance.Model)
}

// Of is Encode for a system that is at hand.
func Of(sys system.System, model *core.Model) (*Encoding, error) {
	assumed, err := sys.Assumed()
	if err != nil {
		return nil, err
	}
	b := sys.Terms()
	start, err := sys.Init()
	return &Encoding{
		System: sys, Given: b.Or(assumed.True, assumed.Fails), Start: start, b: b, model: model,
		invariants: map[placed]system.Invariant{}, formulas: map[placed]system.Formula{},
	}, err
}

// Frame is a state and the steps from it.
type Frame struct {
	State system.State
	Steps []system.Step
}

// FrameAt encodes the steps from a state.
func (e *Encoding) FrameAt(state system.State) (Frame, error) {
	steps, err := e.Steps(state)
	return Frame{state, steps}, err
}

// Formula is Holds, encoded once for each place.
func (e *Encoding) Formula(expr *core.Expr, state, next system.State) (f system.Formula, err error) {
	if expr.Level < core.ActionLevel {
		next = nil
	}
	f, known := e.formulas[placed{expr, state, next}]
	if !known {
		if f, err = e.Holds(expr, state, next); err == nil {
			e.formulas[placed{expr, state, next}] = f
		}
	}
	return f, err
}

// Within says that a state, and the step to it from before if that is not nil, pass the constraints.
// A constraint that may fail counts as passed, so that no state is lost to it.
func (e *Encoding) Within(before, state system.State) (system.Formula, error) {
	sum := system.Formula{True: e.b.True, Fails: e.b.False}
	add := func(constraint *core.Expr, from, to system.State) error {
		if constraint == nil || from == nil {
			return nil
		}
		f, err := e.Formula(constraint, from, to)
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

// Predicate encodes a claim about one state, for an induction.
func (e *Encoding) Predicate(c Claim, state system.State) (inv system.Invariant, err error) {
	inv, known := e.invariants[placed{expr: c.Expr, state: state}]
	switch {
	case known:
		return inv, nil
	case c.Kind == Fits:
		inv.Shown, err = e.Fits(state)
		inv.Given = inv.Shown
	default:
		inv, err = e.Invariant(c.Expr, state)
	}
	if err == nil {
		e.invariants[placed{expr: c.Expr, state: state}] = inv
	}
	return inv, err
}

// breach says that a step breaks a claim. If from is nil, the step is Init.
func (e *Encoding) breach(c Claim, from system.State, step system.Step, inductive bool) (*smt.Term, error) {
	b := e.b
	switch {
	case c.Kind == Evaluates:
		within, err := e.Within(from, step.Next)
		return b.Or(step.Fails, b.And(step.Guard, within.Fails)), err
	case c.Kind == Progress, c.Kind == Step && from == nil, c.Kind == Initially && from != nil:
		return b.False, nil
	case c.Kind == Step:
		return e.falsified(step.Guard, c.Expr, from, step.Next)
	case !inductive && (c.Kind == Always || c.Kind == Initially):
		return e.falsified(step.Guard, c.Expr, step.Next, nil)
	}
	after, err := e.Predicate(c, step.Next)
	if err != nil {
		return nil, err
	}
	broken := b.And(step.Guard, b.Not(after.Shown))
	if from != nil {
		// A step that leaves the claim's term alone then needs no query.
		before, err := e.Predicate(c, from)
		if err != nil || before.Given == after.Shown {
			return b.False, err
		}
	}
	if c.Kind == Lemma || c.Kind == Fits {
		within, err := e.Within(from, step.Next)
		return b.And(broken, within.True), err
	}
	return broken, nil
}

func (e *Encoding) falsified(guard *smt.Term, expr *core.Expr, state, next system.State) (*smt.Term, error) {
	f, err := e.Formula(expr, state, next)
	if err != nil {
		return nil, err
	}
	return e.b.And(guard, e.b.Not(f.True)), nil
}

// At lists the ways in which a claim can break at a frame, given that it held so far, or with no frame in Init.
// Inductive says that the claim will be assumed of an arbitrary state, which asks more of it: see system.Invariant.
func (e *Encoding) At(c Claim, f *Frame, inductive bool) (all []Obligation, err error) {
	switch {
	case f == nil:
		broken, err := e.breach(c, nil, e.Start, inductive)
		return []Obligation{{c, Initial, "Init", nil, e.Start.Next, e.Start.Guard, broken}}, err
	case c.Kind == Progress:
		enabled, err := e.Enabled(f.State)
		if err != nil {
			return nil, err
		}
		return []Obligation{{c, Stuck, "Next", f.State, nil, nil, e.b.Not(enabled.True)}}, nil
	}
	for i, step := range f.Steps {
		broken, err := e.breach(c, f.State, step, inductive)
		if err != nil {
			return nil, err
		}
		if broken != e.b.False {
			all = append(all, Obligation{c, i, step.Name, f.State, step.Next, step.Guard, broken})
		}
	}
	return all, nil
}

// AnyBroken says that some of the obligations is not met.
func (e *Encoding) AnyBroken(obligations ...Obligation) *smt.Term {
	terms := make([]*smt.Term, len(obligations))
	for i, o := range obligations {
		terms[i] = o.Broken
	}
	return e.b.Or(terms...)
}
