package fair

import (
	"context"
	"fmt"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/induction"
	"kinduct/internal/tla/core"
)

// unfounded says that an argument lacks some conjectures.
type unfounded struct{ conjectures []*core.Expr }

func (u *unfounded) Error() string {
	if u.conjectures[0].Level <= core.StateLevel {
		return "no invariant was found by which a fair action is enabled for as long as the property waits; give one with --lemma"
	}
	return "an argument from the fairness conditions holds on sampled steps, but no invariant was found that it can rest on; give one with --lemma"
}

// aimAt has induction prove some conjectures, and establishes the invariants that it finds on the way.
func aimAt(ctx context.Context, job *engine.Job, conjectures []*core.Expr) (proved bool, err error) {
	if len(conjectures) == 0 {
		return false, nil
	}
	goals := []*engine.Goal{{Name: "Evaluation", Kind: engine.Evaluation}}
	for i, e := range conjectures {
		goal := &engine.Goal{Name: fmt.Sprint("conjecture ", i+1), Kind: engine.Invariant}
		if goal.Property = (&core.Property{Name: goal.Name, Always: e}); e.Level > core.StateLevel {
			goal.Kind, goal.Property = engine.Temporal, &core.Property{Name: goal.Name, Temporal: true, Step: e}
		}
		goals = append(goals, goal)
	}
	side := *job
	side.Board, side.Options.Depth, side.Options.Evidence = job.Board.Fork(goals), 1, false
	side.Board.Establish(job.Board.Invariants()...)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	work := tuning.ConjectureWork
	if job.Instance != nil {
		work = tuning.StandstillWork
	}
	err = induction.Run(ctx, side.Metered(work, cancel))
	job.Board.Establish(side.Board.Invariants()...)
	return !slices.ContainsFunc(goals, func(goal *engine.Goal) bool { return side.Board.Outcome(goal).Verdict != engine.Proved }), err
}
