package fair

import (
	"context"
	"errors"

	"kinduct/internal/formula/smt"
	"kinduct/internal/search/engine"
)

// noProof says why there is no proof. It makes a verdict unknown.
type noProof struct{ reason string }

func (n *noProof) Error() string { return n.reason }

const noArgument = "no argument from the fairness conditions was found; name a quantity that falls with --measure"

const mayRaiseAnError = "no invariant was found that keeps the property and the fairness conditions from raising an error"

// giveUp records why a goal has no proof. It returns an error that is no such reason.
func giveUp(ctx context.Context, job *engine.Job, goal *engine.Goal, by engine.Name, err error) error {
	var broken *smt.BrokenError
	var missing *smt.MissingError
	switch {
	case ctx.Err() != nil:
	case errors.As(err, &broken) || errors.As(err, &missing):
		return err
	default:
		job.Board.Settle(goal, engine.Outcome{Verdict: engine.Unknown, Engine: by, Reason: err.Error()})
	}
	return nil
}

func ignoreIfEnded(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return nil
	}
	return err
}
