package induction

import (
	"context"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/proof"
)

// isGiven says that the user has supplied the invariant, or means the goals to be one.
func (p *prover) isGiven() bool { return p.job.Options.NoInfer || len(p.job.Family.Model.Lemmas) > 0 }

// given lists the claims of the goals that may be true, and the user's lemmas.
func (p *prover) given() (claims []*proof.Claim) {
	board := p.job.Board
	for _, goal := range board.Goals() {
		if goal.HasSafety() && !board.Outcome(goal).Verdict.Fault() {
			claims = engine.AppendNew(claims, p.claims.OfGoal(goal)...)
		}
	}
	for _, lemma := range p.job.Family.Model.Lemmas {
		claims = engine.AppendNew(claims, p.claims.OfLemmas(lemma.Expr)...)
	}
	return claims
}

// survey asks about every duty of the given claims on a real domain, and keeps the answers for the grid.
func (p *prover) survey(ctx context.Context, c *proof.Checker, limit tuning.Work) (err error) {
	p.job.Board.Report(engine.Progress{Engine: engine.Induction, Phase: "checking each conjunct under each action"})
	cells, err := c.Survey(ctx, limit, p.given()...)
	if err == nil {
		p.cells, p.actions = cells, []string{"Init"}
		for _, step := range c.Frame.Steps {
			p.actions = engine.AppendNew(p.actions, step.Name)
		}
	}
	return err
}
