// Package fair proves the Live parts of properties with a solver: by an argument from the fairness
// conditions, which also serves for every size, or by a reduction to an invariant.
package fair

import (
	"context"
	"errors"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/induction"
	"kinduct/internal/search/proof"
	"kinduct/internal/tla/core"
)

// Argue proves the open goals that have Live parts by the fairness argument. If the invariants on the board
// do not suffice, it has more inferred: first freely, and then for what each argument lacks. The safety parts of a goal
// are for another engine to prove meanwhile.
func Argue(ctx context.Context, job *engine.Job) error {
	if len(job.Board.OpenLive()) == 0 {
		return nil
	}
	ctx, cancel := job.Board.While(ctx, job.Board.OpenLive()...)
	defer cancel()
	c := &campaign{job: job, domains: proof.Domains(ctx, job), lacked: map[*engine.Goal]error{}}
	if len(c.domains) == 0 {
		return nil
	}
	return ignoreIfEnded(ctx, c.run(ctx))
}

// campaign is a series of arguments for each goal.
type campaign struct {
	job     *engine.Job
	domains []proof.Domain
	// guessing is off at first, when the lack of any invariant would make a conjecture of everything.
	guessing bool
	tries    int
	mayRetry bool         // an argument has failed that more samples or more work might mend
	spent    []*core.Expr // conjectures
	lacked   map[*engine.Goal]error
}

func (c *campaign) run(ctx context.Context) error {
	board := c.job.Board
	if _, err := c.argueEach(ctx); err != nil || len(board.OpenLive()) == 0 {
		return err
	}
	if err := induction.Invariants(ctx, c.job); err != nil {
		return err
	}
	c.guessing = true
	for again := true; again && len(board.OpenLive()) > 0 && ctx.Err() == nil; {
		known := len(board.Invariants())
		c.mayRetry = false
		conjectures, err := c.argueEach(ctx)
		if err != nil {
			return err
		}
		if again = c.tries < tuning.ConjectureTries && (len(conjectures) > 0 || c.mayRetry); again {
			c.spent, c.tries = append(c.spent, conjectures...), c.tries+1
			if proved, err := aimAt(ctx, c.job, conjectures); err != nil {
				return err
			} else if proved {
				clear(c.lacked)
			}
		}
		again = again || len(board.Invariants()) > known
	}
	return nil
}

// argueEach gives the conjectures of the arguments that have some.
func (c *campaign) argueEach(ctx context.Context) (conjectures []*core.Expr, err error) {
	for _, goal := range c.job.Board.OpenLive() {
		lacking, err := c.argue(ctx, goal)
		if err != nil {
			return nil, err
		}
		conjectures = append(conjectures, lacking...)
	}
	return conjectures, nil
}

func (c *campaign) argue(ctx context.Context, goal *engine.Goal) (conjectures []*core.Expr, err error) {
	job, invariants := c.job, c.job.Board.Invariants()
	defer job.Board.Stats().Time("fairness argument")()
	ctx, cancel := job.Board.While(ctx, goal)
	defer cancel()
	job.Board.Report(engine.Progress{Engine: engine.Induction, Phase: "arguing from fairness for " + goal.Name, Lemmas: len(invariants)})
	for _, domain := range c.domains {
		a := &attempt{campaign: c, ctx: ctx, domain: domain, invariants: invariants}
		theorem, failure := a.prove(goal)
		if failure == nil {
			job.Board.Prove(theorem, engine.Outcome{Engine: engine.Induction, Notes: a.notes})
			return nil, nil
		}
		if lack, ok := errors.AsType[*unfounded](failure); ok && conjectures == nil {
			conjectures, c.lacked[goal] = lack.conjectures, failure
		} else if failure.Error() == noArgument && c.lacked[goal] != nil {
			failure = c.lacked[goal] // which says more
		}
		if err := giveUp(ctx, job, goal, engine.Induction, failure); err != nil {
			return nil, err
		}
	}
	return conjectures, nil
}

// limit is the work for a query. On an abstract domain the solver may never find out that a claim is false.
func (c *campaign) limit() tuning.Work {
	if !c.guessing {
		return tuning.HastyArgumentLimit
	}
	return tuning.ArgumentLimit << c.tries
}
