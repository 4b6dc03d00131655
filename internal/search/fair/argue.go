// Package fair proves the Live parts of properties with a solver: by an argument from the fairness
// conditions, which also serves for every size, or by a reduction to an invariant.
package fair

import (
	"context"

	"kinduct/internal/kernel"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/proof"
	"kinduct/internal/tla/core"
)

// Argue proves the open goals that have Live parts by the fairness argument. If the invariants on the board
// do not suffice, it has more inferred, and tries again. The safety parts of a goal are for another engine to
// prove meanwhile.
func Argue(ctx context.Context, job *engine.Job) error {
	pending := job.Board.OpenLive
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
			job.Board.Prove(found, engine.Outcome{Engine: engine.Induction})
		}
	}
	return nil
}

func argueOnAny(ctx context.Context, job *engine.Job, domains []proof.Domain, goal *engine.Goal, invariants []*core.Expr) (*kernel.Theorem, error) {
	defer job.Board.Stats().Time("fairness argument")()
	ctx, cancel := job.Board.While(ctx, goal)
	defer cancel()
	job.Board.Report(engine.Progress{Engine: engine.Induction, Phase: "arguing from fairness for " + goal.Name, Lemmas: len(invariants)})
	for _, domain := range domains {
		found, err := (&attempt{ctx: ctx, job: job, domain: domain, invariants: invariants}).prove(goal)
		if err == nil {
			return found, nil
		}
		if err := giveUp(ctx, job, goal, engine.Induction, err); err != nil {
			return nil, err
		}
	}
	return nil, nil
}
