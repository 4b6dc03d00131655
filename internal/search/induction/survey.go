package induction

import (
	"context"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/proof"
	"kinduct/internal/search/sample"
)

// Invariants infers short invariants with no goal to aim at, proves those that it can for all that the job
// covers, and establishes them on the board.
func Invariants(ctx context.Context, job *engine.Job) error {
	p := newProver(ctx, job)
	defer p.closeCheckers()
	var samplers []*sample.Sampler
	if !job.Options.NoInfer {
		samplers = p.sample(ctx, 0)
	}
	if len(samplers) > 0 {
		s, err := p.newSearch(ctx, samplers, 0)
		if err == nil {
			defer s.Close()
			var kept []*proof.Claim
			kept, err = s.settleEach(ctx, slices.Concat(p.claims.OfLemmas(s.miner.Survey(ctx)...), s.types, []*proof.Claim{proof.Evaluable}))
			p.keep(s.Cone(kept...))
		}
		if err = p.tolerate(err); err != nil {
			return err
		}
	}
	for _, r := range p.realms {
		c, err := p.checker(ctx, r)
		if err != nil {
			return err
		} else if c == nil {
			continue
		}
		c.Add(p.candidates()...)
		proved, err := c.Salvage(ctx, tuning.FirstLimit, c.Hypotheses()...)
		if err != nil {
			return err
		}
		p.establish(proved)
		return nil
	}
	return nil
}
