// Package ic3 is property-directed reachability (Bradley; Eén, Mishchenko and Brayton) on a listed instance.
//
// The evaluator samples reachable states first. They give the solver's states their shape, and that no step
// leaves the shape is one more thing to prove; a reachable state that does leave it joins the samples, and a
// new round starts with the lemmas so far. The samples also keep generalisation from lemmas that are false.
// Where constants are sets of interchangeable members, a clause is quantified over them, as in IC3PO (Goel
// and Sakallah), which makes it a candidate for other sizes.
//
// Nothing here is trusted: the evaluator confirms each fault, and the kernel checks each invariant.
package ic3

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/system"
	"kinduct/internal/kernel"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/lift"
	"kinduct/internal/search/proof"
	"kinduct/internal/tla/core"
)

// Run decides the safety parts of the open goals.
func Run(ctx context.Context, job *engine.Job) error {
	if job.Options.NoInfer && job.Options.Engine != engine.IC3 {
		return nil // all that IC3 does is to infer lemmas
	}
	ctx, cancel := job.Board.While(ctx, undecided(job.Board)...)
	defer cancel()
	err := run(ctx, job)
	if unsupported := new(system.Unsupported); errors.As(err, &unsupported) {
		giveUp(job.Board, unsupported.Error(), undecided(job.Board)...)
	} else if ctx.Err() == nil {
		return err
	}
	return nil
}

func run(ctx context.Context, job *engine.Job) error {
	largest := 0
	if job.Instance != nil {
		largest = job.Family.Largest(job.Instance)
	}
	var lemmas []*core.Expr
	if job.Instance == nil || largest > tuning.DirectSize {
		var err error
		if lemmas, err = climb(ctx, job); err != nil {
			return err
		}
	}
	if job.Instance == nil || largest > tuning.IC3ListedSize {
		return &system.Unsupported{Reason: "the lemmas that IC3 found in small instances do not carry over; try --engine induction, or a small size"}
	}
	s := newSearch(ctx, job, lemmas)
	if err := s.run(ctx); err != nil || s.invariant == nil {
		return err
	}
	return s.certify(ctx)
}

// smallestSet gives the least size of the sets that the job varies, or 0 for none.
func smallestSet(job *engine.Job, instance *core.Instance) (least int) {
	for i, size := range job.Family.Sizes(instance) {
		if job.Family.Params[i].IsSet {
			least = min(cmp.Or(least, size), size)
		}
	}
	return least
}

// climb searches the small instances in turn, and offers the quantified lemmas of each for the whole job.
func climb(ctx context.Context, job *engine.Job) (lemmas []*core.Expr, err error) {
	instances := job.Family.Small
	if job.Instance == nil {
		instances = job.Family.Instances
	}
	seen, tried, reached := 0, 0, 0
	for instance := range instances(ctx) {
		least := smallestSet(job, instance)
		if seen++; seen > tuning.IC3Instances || tried == tuning.IC3Rungs || tried > 0 && least > tuning.DirectSize+1 || len(undecided(job.Board)) == 0 {
			break
		}
		if least > 0 && least <= reached {
			continue // only an instance in which every set is larger shows something new
		}
		tried, reached = tried+1, least
		small := job.At(instance)
		s := newSearch(ctx, small, lemmas)
		if job.Options.Engine != engine.IC3 {
			s.patience = tuning.SharedShapeGrowths
		}
		if err := s.run(ctx); err != nil {
			return nil, err
		}
		claimFaults(ctx, job, small)
		if len(s.misfits) == s.patience {
			break // what grows without end in one instance does so in the larger ones
		}
		if s.invariant == nil {
			continue
		}
		lemmas = s.general
		if job.Options.Engine == engine.IC3 { // otherwise induction takes them from the board
			if err := transfer(ctx, job, lemmas); err != nil {
				return nil, err
			}
		}
	}
	return lemmas, ctx.Err()
}

// claimFaults settles goals by the faults of a small instance, if that is one of the job's or they can be lifted.
func claimFaults(ctx context.Context, job, small *engine.Job) {
	for _, goal := range small.Board.Goals() {
		outcome := small.Board.Outcome(goal)
		ok := outcome.Verdict.Fault()
		if ok && job.Instance != nil {
			if job.Options.Engine != engine.IC3 {
				continue // the portfolio's hunt lifts it
			}
			outcome, ok = lift.Trace(ctx, job, goal, outcome)
		}
		if ok {
			job.Board.Settle(goal, outcome)
		}
	}
}

func transfer(ctx context.Context, job *engine.Job, lemmas []*core.Expr) error {
	for _, domain := range proof.Domains(ctx, job) {
		err := prove(ctx, job, proof.Goals, domain, lemmas, tuning.IC3TransferLimit)
		if unsupported := new(system.Unsupported); !errors.As(err, &unsupported) {
			return err
		}
	}
	return nil
}

type checker func(context.Context, *engine.Job, proof.Domain, []*engine.Goal, []*core.Expr, tuning.Work) ([]*kernel.Theorem, error)

// prove has the lemmas checked, and settles the goals that they prove.
func prove(ctx context.Context, job *engine.Job, check checker, domain proof.Domain, lemmas []*core.Expr, limit tuning.Work) error {
	goals := undecided(job.Board)
	if len(goals) == 0 {
		return nil
	}
	defer job.Board.Stats().Time("ic3: check")()
	for _, goal := range job.Board.Goals() {
		if goal.Property != nil && goal.Property.Always != nil && !slices.Contains(goals, goal) && !job.Board.Outcome(goal).Verdict.Fault() {
			lemmas = append(slices.Clip(lemmas), goal.Property.Always)
		}
	}
	theorems, err := check(ctx, job, domain, goals, lemmas, limit)
	for _, theorem := range theorems {
		if used := theorem.Proof().Lemmas; len(used) <= tuning.IC3SharedLemmas {
			job.Board.Establish(used...)
		}
		job.Board.Prove(theorem, engine.Outcome{Engine: engine.IC3})
	}
	return err
}

// undecided lists the goals whose safety parts are neither proved nor refuted.
func undecided(board *engine.Board) []*engine.Goal {
	return slices.DeleteFunc(board.Open(), func(goal *engine.Goal) bool {
		_, proved := board.Safety(goal)
		return proved || !goal.HasSafety()
	})
}

func giveUp(board *engine.Board, reason string, goals ...*engine.Goal) {
	for _, goal := range goals {
		board.Settle(goal, engine.Outcome{Verdict: engine.Unknown, Engine: engine.IC3, Reason: reason})
	}
}
