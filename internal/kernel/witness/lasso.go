package witness

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"kinduct/internal/kernel"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/temporal"
)

// ConfirmLasso is Confirm for the behaviour that goes from the last state back to states[loop], or stutters
// if that is the last. It must be fair, and violate the Live parts of the goal.
func ConfirmLasso(ev *eval.Evaluator, goal *kernel.Goal, states []core.State, loop int) (*Fault, error) {
	lassos, err := temporal.Replay(ev, states, loop)
	if err != nil {
		return nil, notReplayed(err)
	}
	rejected := errors.New("a counterexample has no loop")
	for _, lasso := range lassos {
		fair, fairErr := lasso.Holds(ev.Instance().Fairness...)
		holds, err := lasso.Holds(goal.Property.Live...)
		if err == nil && !holds {
			err = fairErr
		}
		switch {
		case err != nil:
			lasso.Trace.Lasso, lasso.Trace.Loop = false, 0
			return failure(ev, goal, lasso.Trace, err)
		case holds:
			rejected = errors.New("a counterexample replayed, but satisfies the property")
		case !fair:
			rejected = errors.New("a counterexample replayed, but its loop is not fair")
		default:
			return violation(ev, goal, lasso), nil
		}
	}
	return nil, rejected
}

// evaluateLive gives the error that the goal's Live parts or the fairness raise at the end of the states.
func evaluateLive(ev *eval.Evaluator, goal *kernel.Goal, states []core.State) error {
	parser := temporal.NewParser(temporal.Listed(ev))
	negation, fairness, err := parser.Violation(ev.Instance().Fairness, goal.Property.Live)
	if err != nil || len(states) == 0 {
		return err
	}
	before, last := lastStep(states)
	if inside, _ := ev.InModel(before, last); !inside {
		return nil
	}
	e := parser.Evaluation(negation, fairness)
	if _, err = ev.Compile(core.Conj(e.State.Expr(), e.Step.Expr())).Holds(last, last); err == nil && before != nil {
		_, err = ev.Compile(e.Step.Expr()).Holds(before, last)
	}
	return err
}

func violation(ev *eval.Evaluator, goal *kernel.Goal, lasso *temporal.Lasso) *Fault {
	fault := &Fault{Trace: lasso.Trace, OnView: lasso.OnView, goal: goal, instance: ev.Instance()}
	if lasso.OnView {
		fault.Notes = append(fault.Notes, "The loop closes on a state that has the same VIEW as its start, but is not the same state.")
	}
	if lasso.Trace.LoopAction == "" {
		fault.Notes = append(fault.Notes, whyItStutters(ev, lasso.Trace.States[lasso.Trace.Loop])...)
	}
	return fault
}

func whyItStutters(ev *eval.Evaluator, last core.State) []string {
	var enabled []string
	err := ev.VisitSuccessors(last, func(action int, next core.State) bool {
		if name := ev.ActionNames()[action]; !slices.Contains(enabled, name) && !last.Equal(next) {
			enabled = append(enabled, name)
		}
		return len(enabled) < 3
	})
	switch {
	case err != nil:
		return nil
	case len(enabled) == 0:
		return []string{"No action can change the last state, so the behaviour stutters there for ever."}
	}
	lack := "no fairness condition requires that"
	if len(ev.Instance().Fairness) == 0 {
		lack = "the specification has no fairness condition"
	}
	return []string{fmt.Sprintf("The behaviour only stutters in the last state for lack of fairness: it could go on by %s, but %s. "+
		"If it must, add a condition such as WF_vars(Next) to the SPECIFICATION.", strings.Join(enabled, " or "), lack)}
}
