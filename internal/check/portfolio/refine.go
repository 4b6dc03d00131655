package portfolio

import (
	"cmp"
	"context"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

// refine makes the faults that the race found depend less on which engine won it: each gets a shortest
// trace if one is found quickly, and moves to the smallest instance that has one.
func (r *run) refine(ctx context.Context, decisions []Decision) error {
	defer r.job.Board.Stats().Time("refine")()
	for i := range decisions {
		d := &decisions[i]
		if !d.Verdict.Fault() || d.Instance == nil {
			continue
		}
		if err := r.shorten(ctx, d); err != nil {
			return err
		}
		if r.job.Instance == nil {
			if err := r.shrink(ctx, decisions, d); err != nil || !r.job.Options.KeepGoing {
				return err
			}
		}
	}
	return nil
}

func steps(d *Decision) int {
	if d.Trace == nil {
		return 1
	}
	return max(len(d.Trace.States)-1, 1)
}

// shrink clears the instances before that of a fault, from the smallest up, until one has a fault too.
// Where the run stops at the first fault, that of another goal may take the place of d's.
func (r *run) shrink(ctx context.Context, decisions []Decision, d *Decision) error {
	family, goals := r.job.Family, r.job.Board.Goals()
	if r.job.Options.KeepGoing {
		goals = []*engine.Goal{d.Goal}
	}
	ctx, cancel := context.WithTimeout(ctx, tuning.ClearingTime)
	defer cancel()
	var skipped string
	for instance, err := range family.Candidates(ctx) {
		if !r.isSmaller(instance, d.Instance) || ctx.Err() != nil {
			break
		}
		if err != nil {
			skipped = cmp.Or(skipped, r.unsearched(instance, err))
			continue
		}
		s := r.survey.site(r.job, instance)
		at := s.at(r.job, goals)
		if isClear(s.board, at.Board.Goals(), d) {
			continue
		}
		if err := r.clear(ctx, at, d); err != nil {
			return err
		}
		if faults := s.record(at); len(faults) > 0 {
			d.Outcome = engine.Outcome{Verdict: engine.Unknown}
			d = &decisions[slices.Index(r.job.Board.Goals(), faults[0])]
			d.Outcome = at.Board.Outcome(d.Goal)
			if err := r.shorten(ctx, d); err != nil {
				return err
			}
			break
		}
	}
	smaller := func(instance *core.Instance) bool { return r.isSmaller(instance, d.Instance) }
	d.Notes = append(d.Notes, r.survey.describe(family, d.Goal, smaller)...)
	if skipped != "" {
		d.Notes = append(d.Notes, "A smaller size may have the fault too. "+skipped)
	}
	if ctx.Err() != nil {
		d.Notes = append(d.Notes, "A smaller size may have the fault too: "+stopped(ctx)+" before all were searched.")
	}
	return nil
}

// isClear says that the goals have been searched as deep as d's fault. No depth is enough for d's Live parts.
func isClear(board *engine.Board, goals []*engine.Goal, d *Decision) bool {
	return !slices.ContainsFunc(goals, func(goal *engine.Goal) bool {
		return goal == d.Goal && goal.IsLive() || goal.HasSafety() && board.Bound(goal) < steps(d)
	})
}

// clear searches an instance until its goals are decided, or known to have no fault as short as d's.
func (r *run) clear(ctx context.Context, at *engine.Job, d *Decision) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	fault := *d
	at.Options.Depth = steps(d)
	go func() {
		// A small instance is worth a moment more, for a proof or a longer trace.
		for sleep(ctx, 2*tuning.Stagger) {
			if isClear(at.Board, at.Board.Open(), &fault) {
				cancel()
			}
		}
	}()
	return r.race(ctx, at, clearers(r.job.Options.Engine))
}
