package portfolio

// Where a proof by enumeration is not wanted, enumeration is still the quickest way to most faults.

import (
	"context"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/liveness"
)

// refute runs the explicit search for its faults alone. If it shows that there are no more, it closes
// faultless, so that the cores go to the provers.
func refute(ctx context.Context, job *engine.Job, faultless chan<- struct{}) error {
	side := *job
	side.Board = job.Board.Fork(job.Board.Open())
	relay := func() {
		for _, goal := range side.Board.Goals() {
			job.Board.Reach(goal, side.Board.Bound(goal))
			if outcome := side.Board.Outcome(goal); outcome.Verdict.Fault() {
				job.Board.Settle(goal, outcome)
			}
		}
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		for ctx.Err() == nil {
			changed := side.Board.Changed()
			relay()
			select {
			case <-changed:
			case <-ctx.Done():
			}
		}
	}()
	err := liveness.Run(ctx, &side)
	for _, warning := range side.Board.Warnings() {
		job.Board.Warn(warning)
	}
	if relay(); len(side.Board.Open()) == 0 {
		close(faultless)
	}
	return err
}

// until runs an engine that has nothing to find once faultless is closed.
func until(faultless <-chan struct{}, run search) search {
	return func(ctx context.Context, job *engine.Job) error {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		go func() {
			select {
			case <-faultless:
				cancel()
			case <-ctx.Done():
			}
		}()
		if err := run(ctx, job); ctx.Err() == nil {
			return err
		}
		return nil
	}
}

// fading runs a search that gives up most of its share a while after it is known that there is no fault.
func fading(faultless <-chan struct{}, run search) seatedSearch {
	return func(ctx context.Context, job *engine.Job, me *seat) error {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		go func() {
			select {
			case <-faultless:
				if sleep(ctx, tuning.FadingTime) {
					me.setWeight(tuning.FadedWeight)
				}
			case <-ctx.Done():
			}
		}()
		return run(ctx, job)
	}
}
