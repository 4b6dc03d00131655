// Package fair proves the Live parts of properties with a solver: by an argument from the fairness
// conditions, which also serves for every size, or by a reduction to an invariant.
package fair

import (
	"context"
	"errors"
	"slices"
	"time"

	"kinduct/internal/core"
	"kinduct/internal/engine"
	"kinduct/internal/engine/proof"
	"kinduct/internal/smt"
)

// queryLimit is the time for one query of an argument. Most claims that it tries are false, and on an
// abstract domain the solver may never find out.
const queryLimit = 1500 * time.Millisecond

// deepRecursion is how far a recursion is unfolded once the default has cut it short.
const deepRecursion = 32

// noProof says why there is no proof. It makes a verdict unknown.
type noProof struct{ reason string }

func (n *noProof) Error() string { return n.reason }

func isNoProof(err error) bool {
	_, ok := errors.AsType[*noProof](err)
	return ok
}

const mayRaiseAnError = "no invariant was found that keeps the property and the fairness conditions from raising an error"

// Argue proves the open goals that have Live parts by the fairness argument. If the invariants on the board
// do not suffice, it has more inferred, and tries again. The safety parts of a goal
// are for another engine to prove meanwhile.
func Argue(ctx context.Context, job *engine.Job) error {
	pending := func() []*engine.Goal {
		return slices.DeleteFunc(job.Board.Open(), func(goal *engine.Goal) bool { return !goal.IsLive() || job.Board.IsLiveProved(goal) })
	}
	if len(pending()) == 0 {
		return nil
	}
	ctx, cancel := job.Board.While(ctx, pending()...)
	defer cancel()
	domains, known := proof.Domains(ctx, job), -1
	inferences := []func(context.Context, *engine.Job, proof.Domain, []*engine.Goal) error{inferFreely, inferNoStandstill}
	for len(pending()) > 0 && len(domains) > 0 && ctx.Err() == nil {
		var err error
		switch invariants := job.Board.Invariants(); {
		case len(invariants) > known:
			known, err = len(invariants), argueEach(ctx, job, domains, pending(), invariants)
		case len(inferences) > 0:
			inferences, err = inferences[1:], inferences[0](ctx, job, domains[0], pending())
		default:
			return nil
		}
		if err != nil {
			return ignoreIfEnded(ctx, err)
		}
	}
	return nil
}

func argueEach(ctx context.Context, job *engine.Job, domains []proof.Domain, goals []*engine.Goal, invariants []*core.Expr) error {
	for _, goal := range goals {
		found, err := argueOnAny(ctx, job, domains, goal, invariants)
		if err != nil {
			return err
		}
		if found != nil {
			conclude(job, goal, engine.Induction, found)
		}
	}
	return nil
}

// conclude hands in the proof of a goal's Live parts.
func conclude(job *engine.Job, goal *engine.Goal, by engine.Name, found *engine.Proof, notes ...string) {
	job.Board.ProveLive(goal, engine.Outcome{Verdict: engine.Proved, Engine: by, Proof: found, Notes: notes})
}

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

func argueOnAny(ctx context.Context, job *engine.Job, domains []proof.Domain, goal *engine.Goal, invariants []*core.Expr) (*engine.Proof, error) {
	defer job.Board.Stats().Time("fairness argument")()
	ctx, cancel := job.Board.While(ctx, goal)
	defer cancel()
	job.Board.Report(engine.Progress{Engine: engine.Induction, Phase: "arguing from fairness for " + goal.Name, Lemmas: len(invariants)})
	for _, domain := range domains {
		a := &attempt{ctx: ctx, job: job, domain: domain, invariants: invariants}
		found, err := a.prove(goal.Property.Live)
		if a.cut != nil && err != nil {
			a.domain.Options.Depth, a.cut = deepRecursion, nil
			if found, err = a.prove(goal.Property.Live); a.cut != nil && isNoProof(err) {
				err = a.cut
			}
		}
		if err == nil {
			return found, nil
		}
		if err := giveUp(ctx, job, goal, engine.Induction, err); err != nil {
			return nil, err
		}
	}
	return nil, nil
}
