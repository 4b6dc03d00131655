package portfolio

// Which fault of a goal the race finds depends on the engine that wins it. A property may even raise an error
// on one trace and be false on another. Breadth-first search has the last word on both: in the fault's own
// instance or, where that is too large, in the small ones.

import (
	"cmp"
	"context"
	"slices"
	"time"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/lift"
	"kinduct/internal/tla/core"
)

// shorten replaces a fault by the first that a breadth-first search finds, if that does not take long.
func (r *run) shorten(ctx context.Context, d *Decision) error {
	options := r.job.Options
	wanted := d.Engine == engine.Simulate || d.Engine == engine.Induction || options.KeepGoing && d.Engine != engine.Explicit
	switch {
	case !options.Engine.IsPortfolio() || d.Trace == nil || d.Trace.Lasso && !options.KeepGoing:
		return nil
	case r.isLarge() && options.KeepGoing:
		return r.settleVerdict(ctx, d)
	case r.isLarge() || !wanted:
		return nil
	}
	limit := tuning.ShorteningTime
	if r.job.Instance == nil || options.KeepGoing {
		limit = tuning.SettlingTime
	}
	outcome, err := r.firstFault(ctx, d.Instance, d.Goal, limit)
	if outcome.Verdict.Fault() {
		d.Outcome = outcome
	}
	return err
}

func (r *run) firstFault(ctx context.Context, instance *core.Instance, goal *engine.Goal, limit time.Duration) (engine.Outcome, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	at := r.job.GoalsAt(instance, goal)
	err := r.race(ctx, at, alone(engine.Explicit))
	return at.Board.Outcome(goal), err
}

// settleVerdict takes the first fault of each small instance. If any has another verdict than d, one of each
// verdict is lifted, and the shorter stands, or of two as long the violation.
func (r *run) settleVerdict(ctx context.Context, d *Decision) error {
	faults, err := r.smallFaults(ctx, d.Goal)
	if err != nil || !slices.ContainsFunc(faults, func(fault engine.Outcome) bool { return fault.Verdict != d.Verdict }) {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, tuning.ClearingTime)
	defer cancel()
	var lifted []engine.Outcome
	for _, fault := range faults {
		if slices.ContainsFunc(lifted, func(other engine.Outcome) bool { return other.Verdict == fault.Verdict }) {
			continue
		}
		if outcome, ok := lift.Trace(ctx, r.job, d.Goal, fault); ok {
			lifted = append(lifted, outcome)
		}
	}
	if len(lifted) > 0 {
		d.Outcome = slices.MinFunc(lifted, func(a, b engine.Outcome) int {
			return cmp.Or(len(a.Trace.States)-len(b.Trace.States), cmp.Compare(b.Verdict, a.Verdict))
		})
	}
	return nil
}

func (r *run) smallFaults(ctx context.Context, goal *engine.Goal) (faults []engine.Outcome, err error) {
	searched := 0
	for instance := range r.job.Family.Small(ctx) {
		outcome, err := r.firstFault(ctx, instance, goal, tuning.ShorteningTime)
		if err != nil {
			return nil, err
		}
		if outcome.Verdict.Fault() {
			faults = append(faults, outcome)
		}
		if searched++; searched == tuning.LargeSize-1 {
			break
		}
	}
	return faults, nil
}
