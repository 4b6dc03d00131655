// Package portfolio decides a model: it checks the assumptions, runs the engines and sums up their outcomes.
package portfolio

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/sizing"
)

// Request says what to decide, and how.
type Request struct {
	engine.Options
	// Settings are the --size flags, and the --const flags that are `any` or vary in a sweep.
	// With a range among them, Proved holds for all of it, and a violation is in its smallest instance.
	Settings []sizing.Setting
	// Candidates are lemmas to try first, such as the Lemmas of an earlier Result for the same Model.
	Candidates []*core.Expr
	// Progress, if set, is called by one goroutine at a time.
	Progress func(engine.Progress)
	// KeepLemmas, if set, is given all the lemmas so far whenever there are more, by one goroutine at a time.
	KeepLemmas func([]*core.Expr)
}

// Result is what is known at the end of a run.
type Result struct {
	Verdict engine.Verdict
	Family  *sizing.Family
	// Goals holds the assumptions that fail, the properties, deadlock, and last the Evaluation goal.
	Goals []Decision
	// Sizes has an entry for each of the Settings.
	Sizes []Size
	// RuledOut says that the ASSUMEs hold in no instance. The verdict is then Violated.
	RuledOut bool
	Search   *engine.Search // nil unless the explicit engine ran on the instance that was asked for
	Lemmas   []*core.Expr   // those of all the proofs
	// Partial is set if the verdict is Unknown.
	Partial  *Partial
	Warnings []string // the model's and the engines'
	Stats    []engine.Figure
	Unlucky  bool // a solver died, so another try may decide more
}

// Partial is how far the provers got.
type Partial struct {
	Invariants []*core.Expr // all that were proved
	// Closed is how many of the Obligations of the last search for lemmas had their support.
	Closed, Obligations int
	Stopped             bool // the run did not end by itself
}

// Decision is a goal with its final outcome.
type Decision struct {
	*engine.Goal
	engine.Outcome
	// Skipped says that the goal is Unknown only because the run stopped at another goal's fault.
	Skipped bool
}

// Size is the size or value for which a Result holds.
type Size struct {
	sizing.Setting
	// Value is nil for a range or `any`, unless a fault was found: then it is that of the fault's instance.
	Value *int
	// Sets is, in the place of Value, the value in TLA+ of a constant that is a set of sets.
	Sets string
}

// Check decides a model. When ctx ends it returns what is known, with no error. An error is a
// *sizing.Error for a wrong call, or an *smt.MissingError or *smt.BrokenError for a solver that never worked.
func Check(ctx context.Context, model *core.Model, request Request) (*Result, error) {
	family, err := sizing.New(ctx, model, request.Settings...)
	if err != nil {
		return nil, err
	}
	if proves(request.Engine) {
		family = family.WithListedSets(ctx, tuning.WorthResizing)
	}
	job := engine.NewJob(family, request.Options)
	ctx = withRun(ctx, job)
	r := &run{job: job, resized: len(request.Settings) > 0, cores: &scheduler{cores: job.Options.Workers}, trend: trend{start: time.Now()}}
	job.Board.Listen(func(progress engine.Progress) {
		if progress.Obligations > 0 {
			r.support.Store(&progress)
		}
		if r.trend.observe(progress, time.Now()); request.Progress != nil {
			request.Progress(progress)
		}
	})
	defer job.Board.Listen(nil)
	job.Board.Share(request.Candidates...)
	defer r.keepLemmas(request.KeepLemmas)()
	failed, err := r.checkAssumptions(ctx)
	if err != nil {
		return nil, err
	}
	if len(failed) > 0 {
		return r.result(request.Settings, failed), nil
	}
	if err := r.race(ctx, job, r.plan()); err != nil {
		return nil, err
	}
	eval.RunOf(ctx).End()
	decisions := r.decisions(ctx)
	if err := r.refine(ctx, decisions); err != nil && !r.survives(err) {
		return nil, err
	}
	boundByExit(ctx, decisions)
	r.reconcile(decisions)
	r.warnOfVacuity(ctx, decisions)
	if !slices.ContainsFunc(decisions, func(d Decision) bool { return d.Verdict != engine.Proved }) {
		r.warnOfFailingAssumptions(ctx)
	}
	result := r.result(request.Settings, r.withPostconditions(ctx, decisions))
	if result.Verdict == engine.Unknown {
		result.Partial = r.partial(ctx, result)
	}
	return result, nil
}

// run is one call of Check.
type run struct {
	job     *engine.Job
	resized bool // a flag, and not the model file alone, gives the sizes
	cores   *scheduler
	survey  survey
	trend   trend

	doubtsAssumptions bool // a warning has told of an instance in which they cannot be evaluated

	support    atomic.Pointer[engine.Progress] // the last that counted obligations
	lostEngine atomic.Bool                     // one has ended because its solver died
}
