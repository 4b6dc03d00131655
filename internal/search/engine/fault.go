package engine

import (
	"errors"

	"kinduct/internal/kernel/witness"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// Confirm is the outcome of witness.Confirm: a fault, or else Unknown with the reason. The caller fills in its Engine.
func Confirm(ev *eval.Evaluator, goal *Goal, states []core.State) (Outcome, bool) {
	fault, err := witness.Confirm(ev, goal, states)
	return outcomeOf(ev, fault, err)
}

// ConfirmLasso is Confirm for witness.ConfirmLasso.
func ConfirmLasso(ev *eval.Evaluator, goal *Goal, states []core.State, loop int) (Outcome, bool) {
	fault, err := witness.ConfirmLasso(ev, goal, states, loop)
	return outcomeOf(ev, fault, err)
}

// ReportFault settles a goal with the fault that states show. If the evaluator does not confirm one, the goal is
// left open with the reason.
func ReportFault(ev *eval.Evaluator, board *Board, name Name, goal *Goal, states []core.State) {
	outcome, _ := Confirm(ev, goal, states)
	outcome.Engine = name
	board.Settle(goal, outcome)
}

func outcomeOf(ev *eval.Evaluator, fault *witness.Fault, err error) (Outcome, bool) {
	if err != nil {
		return Outcome{Verdict: Unknown, Reason: err.Error()}, false
	}
	outcome := Outcome{Verdict: Violated}
	if fault.Err != nil {
		outcome = OfError(fault.Err)
	}
	if fault.OnView {
		outcome.Assuming = OnView
	}
	outcome.Trace, outcome.Instance, outcome.Notes, outcome.fault = fault.Trace, ev.Instance(), fault.Notes, fault
	return outcome, true
}

// OfError is the outcome of an evaluation that ended in err: Violated for a failed Assert, Error for any other
// error of the spec, and otherwise Unknown.
func OfError(err error) Outcome {
	fault, ok := errors.AsType[*eval.Error](err)
	switch {
	case !ok:
		return Outcome{Verdict: Unknown, Reason: err.Error()}
	case fault.Assert:
		return Outcome{Verdict: Violated, Reason: fault.Error()}
	}
	return Outcome{Verdict: Error, Reason: fault.Error()}
}
