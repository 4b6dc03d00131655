package fair

import (
	"context"
	"fmt"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/kernel"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/eval"
)

// Count proves the open goals that have Live parts in the job's one instance, by bounding the rounds of a
// monitor. The function decide runs safety engines on a job. The safety parts of a goal are for another
// engine to prove meanwhile.
func Count(ctx context.Context, job *engine.Job, decide func(context.Context, *engine.Job) error) error {
	var counts []*count
	for _, goal := range job.Board.OpenLive() {
		task, err := kernel.NewCounting(ctx, job.Family, goal)
		if err != nil {
			if err := giveUp(ctx, job, goal, engine.IC3, err); err != nil {
				return err
			}
			continue
		}
		counts = append(counts, &count{job: job, goal: goal, decide: decide, task: task})
	}
	// The goals take turns, since the bound for a false property grows without end.
	for ; len(counts) > 0 && ctx.Err() == nil; counts = counts[1:] {
		c := counts[0]
		more, err := c.advance(ctx)
		if err != nil {
			if err := giveUp(ctx, job, c.goal, engine.IC3, err); err != nil {
				return err
			}
		} else if more {
			counts = append(counts, c)
		}
	}
	return nil
}

// count is the search for one goal's bound.
type count struct {
	job    *engine.Job
	decide func(context.Context, *engine.Job) error
	goal   *engine.Goal
	task   *kernel.Counting
	// done is how many cases have their bound, and theorems holds all that is proved.
	done     int
	theorems []*kernel.Theorem
	bound    int
}

// advance tries the present bound on the cases that are left, and says whether a greater one should follow.
func (c *count) advance(ctx context.Context) (more bool, err error) {
	ctx, cancel := c.job.Board.While(ctx, c.goal)
	defer cancel()
	if c.theorems == nil {
		if err := c.ruleOutErrors(ctx); err != nil {
			return false, err
		}
	}
	for ; c.done < c.task.Cases(); c.done++ {
		if !slices.Contains(c.job.Board.OpenLive(), c.goal) {
			return false, nil
		}
		bounded, err := c.isBounded(ctx)
		if err != nil || ctx.Err() != nil {
			return false, ignoreIfEnded(ctx, err)
		}
		if !bounded && c.bound >= tuning.MostRounds {
			return false, &noProof{fmt.Sprintf("a behaviour can put the property off for over %d rounds of the fairness conditions", tuning.MostRounds)}
		} else if !bounded {
			c.bound = max(1, 2*c.bound)
			return true, nil
		}
	}
	theorem, err := c.task.Prove(c.theorems)
	if err != nil {
		return false, err
	}
	c.job.Board.Prove(theorem, engine.Outcome{Engine: engine.IC3, Notes: []string{fmt.Sprintf("A violation would go through endless rounds of the "+
		"fairness conditions, and an invariant of the model with a monitor shows that none can go through more than %d.", c.bound)}})
	return false, nil
}

func (c *count) ruleOutErrors(ctx context.Context) error {
	outcome, err := c.decideAside(ctx, c.task.Evaluating())
	if err != nil || outcome.Verdict == engine.Proved {
		return err
	}
	if outcome.Verdict.Fault() {
		engine.ReportFault(eval.New(ctx, c.job.Instance), c.job.Board, outcome.Engine, c.goal, outcome.Trace.States)
	}
	return &noProof{mayRaiseAnError}
}

func (c *count) isBounded(ctx context.Context) (bool, error) {
	premise := c.task.Bounded(c.done, c.bound)
	if premise == nil {
		return false, &noProof{"the property and the fairness nest too many temporal operators for a monitor; try --engine explicit"}
	}
	outcome, err := c.decideAside(ctx, premise)
	if err == nil && outcome.Verdict != engine.Proved && outcome.Verdict != engine.Violated {
		err = &noProof{"no bound was proved on the rounds of the fairness conditions that a violation can go through"}
	}
	return outcome.Verdict == engine.Proved, err
}

// decideAside decides the one property of a premise, and keeps its theorems. The job has a board of its own, since
// its lemmas may speak of variables that the model does not have.
func (c *count) decideAside(ctx context.Context, premise *kernel.Premise) (engine.Outcome, error) {
	options, goals := c.job.Options, premise.Goals()
	options.KeepGoing = false
	side := engine.NewJob(premise.Family(), options)
	side.Turn, side.Board = c.job.Turn, side.Board.Fork(goals)
	side.Board.Share(c.job.Board.Invariants()...)
	err := c.decide(ctx, side)
	if bug := side.Board.Bug(); bug != "" {
		c.job.Board.Alarm(bug)
	}
	outcome := side.Board.Outcome(goals[0])
	if outcome.Verdict != engine.Proved || err != nil {
		return outcome, err
	}
	var theorems []*kernel.Theorem
	for _, goal := range goals {
		theorems = append(theorems, side.Board.Outcome(goal).Theorems()...)
	}
	if len(theorems) < len(goals) {
		return engine.Outcome{Verdict: engine.Unknown}, nil
	}
	c.theorems = append(c.theorems, theorems...)
	return outcome, nil
}
