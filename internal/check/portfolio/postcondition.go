package portfolio

// Models that speak of the search itself, by TLCGet, TLCSet or a POSTCONDITION.

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// withRun gives the evaluators of a check their registers. If the spec can tell the order of evaluations, the job
// is cut down to one worker.
func withRun(ctx context.Context, job *engine.Job) context.Context {
	model, options := job.Family.Model, &job.Options
	if use := model.DependsOnRun; use != nil && use.Ordered {
		options.Workers = 1
	}
	return eval.WithRun(ctx, &eval.Run{
		Simulates: options.Engine == engine.Simulate, Deadlock: model.CheckDeadlock, Coverage: options.Enumeration.Coverage,
		Walks: options.Walks, Depth: options.Depth, Workers: options.Workers, Seed: options.Seed, Start: time.Now(),
	})
}

// planForRun returns the entrants for a model that only a search of its states gives a meaning, and false for any other.
func (r *run) planForRun() ([]entrant, bool) {
	model, name := r.job.Family.Model, r.job.Options.Engine
	switch use := model.DependsOnRun; {
	case name == engine.Explicit || name == engine.Simulate || use == nil && model.Postconditions == nil:
	case name == engine.Auto && r.job.Instance != nil:
		return alone(engine.Explicit), true
	case use != nil:
		reason := fmt.Sprintf("%s: %s depends on the search, so it has no meaning for a solver; try --engine explicit at one size", use.At.Pos, use.At)
		return []entrant{{name: name, run: plain(func(_ context.Context, job *engine.Job) error {
			for _, goal := range job.Board.Open() {
				job.Board.Settle(goal, engine.Outcome{Verdict: engine.Unknown, Engine: name, Reason: reason})
			}
			return nil
		})}}, true
	}
	return nil, false
}

// boundByExit says of the goals that are open only because the spec ended the search that nothing was found so far.
func boundByExit(ctx context.Context, decisions []Decision) {
	exit := eval.RunOf(ctx).Exit()
	for i := range decisions {
		if d := &decisions[i]; exit != nil && d.Verdict == engine.Unknown && d.Reason == exit.Error() {
			d.Verdict, d.Reason = engine.Bounded, ""
			d.Notes = append(d.Notes, fmt.Sprintf("The spec ended the search, at %s.", exit.Pos))
		}
	}
}

// withPostconditions adds the postconditions that do not hold to the decisions of a search that found no fault.
func (r *run) withPostconditions(ctx context.Context, decisions []Decision) []Decision {
	all, search := r.job.Family.Model.Postconditions, r.job.Board.Search()
	if all == nil || slices.ContainsFunc(decisions, func(d Decision) bool { return d.Verdict.Fault() || d.Verdict == engine.Unknown }) {
		return decisions
	}
	if run := eval.RunOf(ctx); search != nil && !run.Simulates && (search.Complete || run.Exit() != nil) {
		run.SetCounts(search.Counts())
	}
	failed := []Decision{assumption(all[0], engine.Outcome{Verdict: engine.Unknown, Reason: "a POSTCONDITION is evaluated only at one size"})}
	if r.job.Instance != nil {
		failed = r.evaluate(ctx, r.job.Instance, all)
	}
	for i := range failed {
		failed[i].Reason = strings.Replace(failed[i].Reason, "the assumption is", "the postcondition is", 1)
	}
	return append(failed, decisions...)
}

func isPostcondition(model *core.Model, d Decision) bool {
	return slices.ContainsFunc(model.Postconditions, func(p core.Named) bool { return p.Name == d.Name })
}
