package witness

import (
	"fmt"
	"slices"
	"strings"

	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/temporal"
)

// ConfirmLasso is Confirm for the behaviour that goes from the last state back to states[loop], or stutters
// if that is the last. It must be fair, and violate the Live parts of the goal.
func ConfirmLasso(ev *eval.Evaluator, goal *engine.Goal, states []core.State, loop int) (engine.Outcome, bool) {
	lassos, err := temporal.Replay(ev, states, loop)
	if err != nil {
		return notReplayed(err), false
	}
	rejected := engine.Outcome{Verdict: engine.Unknown}
	for _, lasso := range lassos {
		fair, fairErr := lasso.Holds(ev.Instance().Fairness...)
		holds, err := lasso.Holds(goal.Property.Live...)
		if err == nil && !holds {
			err = fairErr
		}
		switch {
		case err != nil:
			lasso.Trace.Lasso, lasso.Trace.Loop = false, 0
			return failure(ev, lasso.Trace, err)
		case holds:
			rejected.Reason = "a counterexample replayed, but satisfies the property"
		case !fair:
			rejected.Reason = "a counterexample replayed, but its loop is not fair"
		default:
			return violation(ev, lasso), true
		}
	}
	return rejected, false
}

// evaluateLive gives the error that the goal's Live parts or the fairness raise at the end of the states.
func evaluateLive(ev *eval.Evaluator, goal *engine.Goal, states []core.State) error {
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

func violation(ev *eval.Evaluator, lasso *temporal.Lasso) engine.Outcome {
	outcome := engine.Outcome{Verdict: engine.Violated, Trace: lasso.Trace, Instance: ev.Instance()}
	if lasso.OnView {
		outcome.Assuming = engine.OnView
		outcome.Notes = append(outcome.Notes, "The loop closes on a state that has the same VIEW as its start, but is not the same state.")
	}
	if lasso.Trace.LoopAction == "" {
		outcome.Notes = append(outcome.Notes, whyItStutters(ev, lasso.Trace.States[lasso.Trace.Loop])...)
	}
	return outcome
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
