package witness

import (
	"errors"

	"kinduct/internal/core"
	"kinduct/internal/engine"
	"kinduct/internal/eval"
)

// Report settles a goal with the fault that states show. If the evaluator does not confirm one, the goal is
// left open with the reason, and Report returns false.
func Report(ev *eval.Evaluator, board *engine.Board, name engine.Name, goal *engine.Goal, states []core.State) bool {
	outcome, confirmed := Confirm(ev, goal, states)
	outcome.Engine = name
	board.Settle(goal, outcome)
	return confirmed
}

// IsFault says that err is an error of the spec, and not a limit or an interruption.
func IsFault(err error) bool {
	var fault *eval.Error
	return errors.As(err, &fault)
}
