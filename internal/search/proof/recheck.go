// The checker's session has answered many queries, each on top of what it learnt from the last, and its unsat cores
// say which lemmas a proof has. A mistake in either would make the proof wrong. So before a proof is given out, each
// of its arguments is put to a second session, in a scope of its own, as plain assertions with no core.

package proof

import (
	"context"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/search/engine"
)

// recheckFactor is how many times the limit a recheck may take. It is all but sure to succeed, so it can be patient.
const recheckFactor = 4

// recheck confirms a proof of the roots, and gives the evidence. It gives nil if it cannot.
func (c *Checker) recheck(ctx context.Context, limit tuning.Work, roots []*Claim) (*engine.Proof, error) {
	defer c.job.Board.Stats().Time("recheck")()
	for {
		if failure, err := c.prove(ctx, limit, roots...); failure != nil || err != nil {
			return nil, err
		}
		switch doubted, err := c.doubt(ctx, recheckFactor*limit, c.Cone(c.Covering(roots...)...)); {
		case err != nil:
			return nil, err
		case doubted == nil:
			return c.evidence(roots), nil
		case len(doubted.needs) == len(doubted.offered):
			return nil, nil
		default:
			// Its core may have left out a lemma, which then has to be proved too.
			doubted.needs = doubted.offered
		}
	}
}

// doubt gives the first argument of some claims that the second session does not confirm, or nil.
func (c *Checker) doubt(ctx context.Context, limit tuning.Work, claims []*Claim) (*argument, error) {
	for _, claim := range claims {
		for _, d := range c.entries[claim].duties {
			if d.rechecked {
				continue
			}
			if answer, err := c.confirm(ctx, limit, d.argument); answer != smt.Unsat || err != nil {
				return d.argument, err
			}
			d.rechecked = true
		}
	}
	return nil, nil
}

func (c *Checker) confirm(ctx context.Context, limit tuning.Work, a *argument) (smt.Answer, error) {
	if err := c.startSecond(ctx); err != nil {
		return smt.Unknown, err
	}
	c.second.Push()
	defer c.second.Pop()
	c.second.Assert(c.b.And(a.assertions()...))
	return c.second.Check(ctx, limit)
}

func (c *Checker) startSecond(ctx context.Context) (err error) {
	if c.second == nil {
		c.second, err = c.job.NewSolver(ctx, c.Domain.workload())
	}
	return err
}
