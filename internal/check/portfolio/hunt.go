package portfolio

import (
	"context"
	"fmt"
	"math/bits"
	"slices"
	"time"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/lift"
	"kinduct/internal/tla/core"
)

// hunt looks for faults in the small instances of a family that is endless or large. No instance can be
// searched to its end before the next is tried, so it goes in rounds, each with twice the unfinished
// instances and twice the time for each; a newcomer starts with the least time. In a large instance, a fault
// counts only once it has been lifted.
func (r *run) hunt(ctx context.Context, job *engine.Job, me *seat) error {
	instances := job.Family.Instances
	if job.Instance != nil {
		instances = job.Family.Small
	}
	far := ration{start: time.Now()}
	for round, more := 0, true; more && ctx.Err() == nil; round++ {
		more = false
		count, unfinished := 0, 0
		for instance := range instances(ctx) {
			if count++; count > tuning.HuntInstances || job.Instance != nil && !r.isSmaller(instance, job.Instance) {
				break
			}
			s := r.survey.site(job, instance)
			if s.spent {
				continue
			}
			isFar := slices.Max(append(job.Family.Sizes(instance), 0)) > tuning.HuntNearSize
			if isFar && unfinished > 0 && !far.allows(me) {
				break
			}
			for isFar && !far.allows(me) && ctx.Err() == nil {
				me.rest(ctx, tuning.Quantum)
			}
			before := me.spent()
			if err := r.visit(ctx, job, me, s, round-bits.Len(uint(unfinished/2))); err != nil {
				return err
			}
			if isFar {
				far.used += me.spent() - before
			}
			if !s.spent {
				more, unfinished = true, unfinished+1
			}
			if unfinished >= 2<<round || ctx.Err() != nil {
				break
			}
		}
	}
	return nil
}

// ration is the time for instances so large that a proof is likelier than a fault in one.
type ration struct {
	start time.Time
	used  time.Duration
}

func (r ration) allows(me *seat) bool {
	elapsed := time.Since(r.start)
	early := min(elapsed, tuning.HuntFarEarly)
	return me.rivals() == 0 || r.used < tuning.HuntFarFree+time.Duration(tuning.HuntFarShare*float64(early)+tuning.HuntLateShare*float64(elapsed-early))
}

// visit searches one site with each engine in turn.
func (r *run) visit(ctx context.Context, job *engine.Job, me *seat, s *site, round int) error {
	job.Board.Report(engine.Progress{Engine: job.Options.Engine, Phase: "searching " + job.Family.Describe(s.instance)})
	if job.Options.Engine == engine.BMC {
		round += tuning.HuntSolverRound
	}
	budget, cutShort := tuning.HuntFirstBudget<<round, false
	for _, search := range hunters(job.Options.Engine, round >= tuning.HuntSolverRound) {
		at := s.at(job, job.Board.Open())
		if len(at.Board.Goals()) == 0 {
			cutShort = false
			break
		}
		limited, cancel := me.limit(ctx, budget)
		err := search(limited, at)
		expired := limited.Err() != nil
		cancel()
		if err != nil && !expired {
			return err
		}
		cutShort = cutShort || expired
		if faults := s.record(at); len(faults) > 0 {
			s.spent = r.claim(ctx, job, me, at, faults, budget)
			return nil
		}
	}
	s.spent = !cutShort
	return nil
}

// claim settles goals by their faults in a small instance. It says that another visit would be of no use.
func (r *run) claim(ctx context.Context, job *engine.Job, me *seat, at *engine.Job, faults []*engine.Goal, budget time.Duration) (spent bool) {
	ctx, cancel := me.limit(ctx, tuning.LiftFactor*budget)
	defer cancel()
	defer me.setWeight(me.setWeight(tuning.LiftWeight))
	for _, goal := range faults {
		outcome, found := at.Board.Outcome(goal), true
		if job.Instance != nil {
			outcome, found = lift.Trace(ctx, job, goal, outcome)
		}
		if !found {
			note := fmt.Sprintf("It does not hold at %s, but that trace did not carry over to this size.", job.Family.Describe(at.Instance))
			outcome = engine.Outcome{Verdict: engine.Unknown, Engine: job.Options.Engine, Notes: []string{note}}
		}
		job.Board.Settle(goal, outcome)
	}
	return job.Instance != nil && ctx.Err() == nil
}

// isSmaller says that a comes before b in the order of the family's instances.
func (r *run) isSmaller(a, b *core.Instance) bool { return r.job.Family.Compare(a, b) < 0 }
