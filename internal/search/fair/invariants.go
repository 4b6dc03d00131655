package fair

import (
	"context"

	"kinduct/internal/base/tuning"
	"kinduct/internal/kernel/scenario"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/induction"
	"kinduct/internal/search/proof"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/temporal"
)

// inferFreely establishes short invariants that aim at no goal.
func inferFreely(ctx context.Context, job *engine.Job, _ proof.Domain, _ []*engine.Goal) error {
	return induction.Invariants(ctx, job)
}

// inferNoStandstill has induction prove that in no state could a behaviour violate a goal by stopping
// there: while something is owed, a fair action is enabled. Most arguments end on that invariant, and a
// search that aims at it finds lemmas that a free one does not, such as "a taken lock has a holder".
func inferNoStandstill(ctx context.Context, job *engine.Job, domain proof.Domain, goals []*engine.Goal) error {
	parser := temporal.NewParser(scenario.ConstantsOf(eval.New(ctx, domain.Instance), domain.Options.Abstract))
	invariants := []*engine.Goal{{Name: "Evaluation", Kind: engine.Evaluation}}
	for _, goal := range goals {
		if negation, fairness, err := parser.Violation(domain.Instance.Fairness, goal.Property.Live); err == nil {
			standstill := parser.Stuttering(parser.Join(temporal.And, negation, fairness)).Expr()
			property := &core.Property{Name: goal.Name, Always: core.Negate(standstill)}
			invariants = append(invariants, &engine.Goal{Name: goal.Name, Kind: engine.Invariant, Property: property})
		}
	}
	side := *job
	side.Board, side.Options.Depth, side.Options.Evidence = job.Board.Fork(invariants), 1, false
	side.Board.Establish(job.Board.Invariants()...)
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	limited := &side
	if job.Instance != nil {
		limited = side.Metered(tuning.StandstillWork, cancel)
	}
	err := induction.Run(ctx, limited)
	job.Board.Establish(side.Board.Invariants()...)
	return err
}
