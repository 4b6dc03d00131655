// An invariant that a user has written is meant to hold as a whole, so its duties need not wait for one another. They
// are asked side by side, in passes, each with other hypotheses or more work than the last.

package proof

import (
	"context"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/tla/core"
)

// Cell is what is known of one claim under one action.
type Cell struct {
	Claim *Claim
	obligation.Obligation
	// Answer is Unsat if the obligation is met, and Sat if the solver has a model of its breach with all the hypotheses.
	Answer smt.Answer
}

// Survey asks about every duty of some claims, which must have been added, and lists the answers. It drops no claim.
// One that has no encoding has no cells.
func (c *Checker) Survey(ctx context.Context, limit tuning.Work, claims ...*Claim) (cells []Cell, err error) {
	defer c.job.Board.Stats().Time("survey")()
	var duties []*duty
	for _, claim := range claims {
		more, err := c.dutiesOf(claim)
		if err != nil {
			return nil, err
		}
		duties = append(duties, more...)
	}
	s := &survey{Checker: c, duties: duties, tooFew: map[*duty]int{}}
	brief := limit / tuning.FirstPassShare
	err = s.offer(ctx, brief)
	for end := c.selections + tuning.Selections; c.selections < end && err == nil; c.selections++ {
		open := slices.DeleteFunc(slices.Clone(duties), func(d *duty) bool { return !s.isOpen(d) || d.From == nil })
		_, err = c.askAll(ctx, brief, open, func(d *duty) []*Claim { return c.selection(d, c.selections) })
	}
	if err == nil {
		err = s.offer(ctx, limit)
	}
	if err != nil {
		return nil, err
	}
	for _, d := range duties {
		cell := Cell{Claim: d.claim, Obligation: d.Obligation}
		if c.isDone(d) {
			cell.Answer = smt.Unsat
		} else if !s.isOpen(d) {
			cell.Answer = smt.Sat
		}
		cells = append(cells, cell)
	}
	return cells, nil
}

type survey struct {
	*Checker
	duties []*duty
	tooFew map[*duty]int // how many of a duty's offers the solver has found models for
}

func (s *survey) isOpen(d *duty) bool { return !s.isDone(d) && s.tooFew[d] < len(s.offers(d)) }

// offer tries each open duty with each of its offers that may suffice.
func (s *survey) offer(ctx context.Context, limit tuning.Work) error {
	for n := range mostOffers {
		open := slices.DeleteFunc(slices.Clone(s.duties), func(d *duty) bool {
			return !s.isOpen(d) || n < s.tooFew[d] || n >= len(s.offers(d))
		})
		answers, err := s.askAll(ctx, limit, open, func(d *duty) []*Claim { return s.offers(d)[n] })
		if err != nil {
			return err
		}
		for i, d := range open {
			if answers[i] == smt.Sat {
				s.tooFew[d] = n + 1
			}
		}
	}
	return nil
}

// Breach looks for a counterexample to one obligation of a claim on a domain of samples, given all the hypotheses.
// Its states are as for Counterexample, and both nil if none is found.
func (c *Checker) Breach(ctx context.Context, limit tuning.Work, claim *Claim, place int) (before, after core.State, err error) {
	duties, err := c.dutiesOf(claim)
	at := slices.IndexFunc(duties, func(d *duty) bool { return d.Place == place })
	if at < 0 || err != nil {
		return nil, nil, err
	}
	failure, err := c.discharge(ctx, limit, duties[at:at+1])
	if failure == nil || !failure.Refuted || err != nil {
		return nil, nil, err
	}
	return c.Counterexample(ctx, failure)
}

// askAll is ask for each of some duties, side by side.
func (c *Checker) askAll(ctx context.Context, limit tuning.Work, duties []*duty, offer func(*duty) []*Claim) (answers []smt.Answer, err error) {
	arguments := make([]*argument, len(duties))
	for i, d := range duties {
		if arguments[i], err = c.pose([]*duty{d}, offer(d), true); err != nil {
			return nil, err
		}
	}
	// A further session takes longer to start than a few easy queries do.
	for len(duties) > tuning.DutiesPerLane*(1+len(c.lanes)) && 1+len(c.lanes) < tuning.SurveyLanes {
		lane, err := c.job.NewSolver(ctx, c.Domain.Workload())
		if err != nil {
			return nil, err
		}
		c.lanes = append(c.lanes, lane)
	}
	answers = make([]smt.Answer, len(duties))
	err = smt.Deal(append([]smt.Solver{c.solver}, c.lanes...), c.job.Options.Workers, len(duties), func(s smt.Solver, i int) (bool, error) {
		var err error
		answers[i], err = c.decide(ctx, s, limit, arguments[i], duties[i:i+1])
		return true, err
	})
	return answers, err
}
