package portfolio

import (
	"context"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/fair"
	"kinduct/internal/search/ic3"
	"kinduct/internal/search/induction"
)

// liveProvers are the entrants that prove Live parts with a solver, under the engine that was asked for.
func (r *run) liveProvers() []entrant {
	name := r.job.Options.Engine
	if !proves(name) || len(r.job.Board.OpenLive()) == 0 {
		return nil
	}
	prover := entrant{name: engine.Induction, weight: tuning.InductionWeight, bursts: true}
	if name == engine.Auto && r.job.Instance != nil && !r.isLarge() {
		prover.delay, prover.weight = tuning.HeadStart, tuning.FairnessWeight
	}
	prover.run = func(ctx context.Context, job *engine.Job, me *seat) error {
		if name != engine.IC3 || job.Instance == nil {
			if err := fair.Argue(ctx, job); err != nil {
				return err
			}
		}
		if name == engine.Induction || job.Instance == nil || r.largestSet() >= tuning.UnlistedSize {
			return nil
		}
		me.leave() // the engines of the side job take seats of their own
		return fair.Count(ctx, job, func(ctx context.Context, side *engine.Job) error {
			return r.race(ctx, side, bounders(prover.weight/2))
		})
	}
	return []entrant{prover}
}

// bounders are the entrants that decide a bound on the rounds of a monitor. Enumeration is the quickest
// to show that a bound is too low.
func bounders(weight float64) []entrant {
	tooLow := func(ctx context.Context, job *engine.Job) error { return refute(ctx, job, make(chan struct{})) }
	return []entrant{
		{name: engine.Explicit, run: plain(tooLow), weight: weight / 2, helper: true, memoryMB: tuning.HopelessMemoryMB},
		{name: engine.IC3, run: plain(ic3.Run), delay: tuning.Stagger, weight: weight},
		{name: engine.Induction, run: plain(induction.Run), delay: 10 * tuning.Stagger, weight: weight / 2},
	}
}
