package fair

import (
	"context"
	"fmt"
	"slices"

	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/sizing"
	"kinduct/internal/tla/temporal"
)

// maxRounds is the greatest bound that is tried.
const maxRounds = 256

// Count proves the open goals that have Live parts in the job's one instance, by bounding the rounds of a
// monitor. The function decide runs safety engines on a job. The safety parts of a goal are for another
// engine to prove meanwhile.
func Count(ctx context.Context, job *engine.Job, decide func(context.Context, *engine.Job) error) error {
	var counts []*count
	parser := temporal.NewParser(temporal.Listed(eval.New(ctx, job.Instance)))
	for _, goal := range job.Board.OpenLive() {
		negation, fairness, err := parser.Violation(job.Instance.Fairness, goal.Property.Live)
		if err != nil {
			if err := giveUp(ctx, job, goal, engine.IC3, err); err != nil {
				return err
			}
			continue
		}
		counts = append(counts, &count{
			job: job, goal: goal, decide: decide,
			cases: parser.Cases(negation, fairness), unchecked: evaluating(job.Instance.Model, parser.Evaluation(negation, fairness)),
		})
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
	cases  []temporal.Case // those that are left
	// unchecked asks whether the formulas raise an error, until that is ruled out.
	unchecked *core.Model
	bound     int
	proved    int
	queries   []engine.Query
}

// advance tries the present bound on the cases that are left, and says whether a greater one should follow.
func (c *count) advance(ctx context.Context) (more bool, err error) {
	ctx, cancel := c.job.Board.While(ctx, c.goal)
	defer cancel()
	if c.unchecked != nil {
		if err := c.ruleOutErrors(ctx); err != nil {
			return false, err
		}
	}
	for ; len(c.cases) > 0; c.cases = c.cases[1:] {
		if !slices.Contains(c.job.Board.OpenLive(), c.goal) {
			return false, nil
		}
		bounded, err := c.isBounded(ctx, c.cases[0])
		if err != nil || ctx.Err() != nil {
			return false, ignoreIfEnded(ctx, err)
		}
		if !bounded && c.bound >= maxRounds {
			return false, &noProof{fmt.Sprintf("a behaviour can put the property off for over %d rounds of the fairness conditions", maxRounds)}
		} else if !bounded {
			c.bound = max(1, 2*c.bound)
			return true, nil
		}
	}
	found := &engine.Proof{K: 1, Queries: c.queries}
	for _, condition := range conditions(core.Conj(c.job.Instance.Fairness...)) {
		if condition.Level > core.ConstantLevel {
			found.Fairness = append(found.Fairness, condition.String())
		}
	}
	conclude(c.job, c.goal, engine.IC3, found, fmt.Sprintf("A violation would go through endless rounds of the fairness conditions, "+
		"and an invariant of the model with a monitor shows that none can go through more than %d.", c.bound))
	return false, nil
}

func (c *count) ruleOutErrors(ctx context.Context) error {
	outcome, err := c.decideAside(ctx, c.unchecked)
	switch {
	case err != nil:
		return err
	case outcome.Verdict == engine.Proved:
		c.unchecked = nil
		return nil
	case outcome.Verdict.Fault():
		outcome.Instance = c.job.Instance
		c.job.Board.Settle(c.goal, outcome)
	}
	return &noProof{mayRaiseAnError}
}

func (c *count) isBounded(ctx context.Context, violation temporal.Case) (bool, error) {
	model := counted(c.job.Instance.Model, violation, c.bound)
	if model == nil {
		return false, &noProof{"the property and the fairness nest too many temporal operators for a monitor; try --engine explicit"}
	}
	outcome, err := c.decideAside(ctx, model)
	if err == nil && outcome.Verdict != engine.Proved && outcome.Verdict != engine.Violated {
		err = &noProof{"no bound was proved on the rounds of the fairness conditions that a violation can go through"}
	}
	return outcome.Verdict == engine.Proved, err
}

// decideAside decides the one property of a derived model, and keeps the queries of its proof. The job has a
// board of its own, since its lemmas may speak of variables that the model does not have.
func (c *count) decideAside(ctx context.Context, model *core.Model) (engine.Outcome, error) {
	options := c.job.Options
	options.KeepGoing = false
	side := engine.NewJob(sizing.Single(&core.Instance{Model: model, Values: c.job.Instance.Values}), options)
	side.Turn = c.job.Turn
	side.Board.Share(c.job.Board.Invariants()...)
	err := c.decide(ctx, side)
	goals := side.Board.Goals()
	outcome := side.Board.Outcome(goals[0])
	if outcome.Verdict != engine.Proved || err != nil {
		return outcome, err
	}
	if slices.ContainsFunc(goals, func(goal *engine.Goal) bool { return side.Board.Outcome(goal).Verdict != engine.Proved }) {
		return engine.Outcome{Verdict: engine.Unknown}, nil
	}
	c.proved++
	for _, goal := range goals {
		for _, query := range side.Board.Outcome(goal).Proof.Queries {
			query.Name = fmt.Sprintf("monitor-%d-%s-%s", c.proved, goal.Name, query.Name)
			c.queries = append(c.queries, query)
		}
	}
	return outcome, nil
}
