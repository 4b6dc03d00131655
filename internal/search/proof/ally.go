// A small instance has no quantifiers, but spells out every member and index, and to show that none of its cases breaks
// a claim can take a hundred times the work of the argument on the real domain. So where a query is slow, its duties are
// taken one by one, each with only the hypotheses that its counterexamples call for. With so few the real domain's
// checker is mostly quick, and is asked for as long as that pays. What it shows it need not show again.

package proof

import (
	"context"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
)

// askWithAlly is ask for the steps of one claim. It also gives the duties that its answer is about.
func (c *Checker) askWithAlly(ctx context.Context, limit tuning.Work, duties []*duty) (smt.Answer, []*duty, error) {
	if c.batches++; !duties[0].claim.IsPredicate() {
		answer, err := c.ask(ctx, limit, duties, c.Hypotheses())
		return answer, duties, err
	}
	if answer, err := c.ask(ctx, tuning.BeforeAlly, duties, c.Hypotheses()); answer != smt.Unknown || err != nil {
		return answer, duties, err
	} else if c.batches > tuning.StaleBatches {
		if err := c.Renew(ctx); err != nil {
			return smt.Unknown, duties, err
		}
		return c.askWithAlly(ctx, limit, duties)
	}
	for i, d := range duties {
		var former []*Claim
		if d.argument != nil {
			former = d.needs
		}
		answer, err := c.askSparingly(ctx, d, former, c.Hypotheses(), func(taken []*Claim, ask asker) (smt.Answer, error) {
			answer, err := ask(tuning.BeforeAlly)
			if answer == smt.Unknown && err == nil {
				if answer, err = c.delegate(ctx, d, taken); answer != smt.Unsat && err == nil {
					return ask(limit)
				}
			}
			return answer, err
		})
		if answer != smt.Unsat || err != nil {
			return answer, duties[i : i+1], err
		}
	}
	return smt.Unsat, nil, nil
}

// delegate has the ally try a duty.
func (c *Checker) delegate(ctx context.Context, d *duty, offer []*Claim) (smt.Answer, error) {
	ally := c.Ally
	if ally == nil || c.allyLoss >= tuning.AllyCredit {
		return smt.Unknown, nil
	}
	ally.Drop(ally.Hypotheses()...)
	ally.Add(c.Hypotheses()...)
	all, err := ally.dutiesOf(d.claim)
	if err != nil || all == nil {
		return smt.Unknown, err
	}
	at := slices.IndexFunc(all, func(own *duty) bool { return own.Place == d.Place })
	if at < 0 {
		d.argument = &argument{offered: []*Claim{d.claim}, needs: []*Claim{d.claim}}
		return smt.Unsat, nil
	}
	own, answer := all[at], smt.Unsat
	if !ally.isDone(own) {
		if answer, err = ally.ask(ctx, tuning.AllyWork, []*duty{own}, offer); err != nil {
			return smt.Unknown, err
		}
	}
	switch answer {
	case smt.Unsat:
		d.argument, c.allyLoss = &argument{offered: own.offered, needs: own.needs}, max(0, c.allyLoss-tuning.AllyGain)
	case smt.Unknown:
		c.allyLoss += tuning.AllyWork
	}
	return answer, nil
}
