// A small instance has no quantifiers, but spells out every member and index, and to show that none of its cases breaks
// a claim can take a hundred times the work of the argument on the real domain. So a duty that is slow here is put to the
// real domain's checker, for as long as that pays. What it shows it need not show again.

package proof

import (
	"context"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
)

// askWithAlly is ask for the steps of one claim. It also gives the duties that its answer is about.
func (c *Checker) askWithAlly(ctx context.Context, limit tuning.Work, duties []*duty) (smt.Answer, []*duty, error) {
	hypotheses := c.Hypotheses()
	if c.Ally != nil && c.allyLoss < tuning.AllyCredit && duties[0].claim.IsPredicate() {
		if answer, err := c.ask(ctx, tuning.BeforeAlly, duties, hypotheses); answer != smt.Unknown || err != nil {
			return answer, duties, err
		}
		c.Ally.Drop(c.Ally.Hypotheses()...)
		c.Ally.Add(hypotheses...)
		for _, d := range duties {
			if more, err := c.delegate(ctx, d); err != nil {
				return smt.Unknown, duties, err
			} else if !more {
				break
			}
		}
		if duties = slices.DeleteFunc(slices.Clone(duties), c.isDone); len(duties) == 0 {
			return smt.Unsat, nil, nil
		}
	}
	answer, err := c.ask(ctx, limit, duties, hypotheses)
	return answer, duties, err
}

// delegate says whether to go on with the next duty.
func (c *Checker) delegate(ctx context.Context, d *duty) (bool, error) {
	ally := c.Ally
	all, err := ally.dutiesOf(d.claim)
	if err != nil || all == nil {
		return false, err
	}
	at := slices.IndexFunc(all, func(own *duty) bool { return own.Place == d.Place })
	if at < 0 {
		d.argument = &argument{offered: []*Claim{d.claim}, needs: []*Claim{d.claim}}
		return true, nil
	}
	own, answer := all[at], smt.Unsat
	if !ally.isDone(own) {
		if answer, err = ally.ask(ctx, tuning.AllyWork, []*duty{own}, ally.Hypotheses()); err != nil {
			return false, err
		}
	}
	switch answer {
	case smt.Unsat:
		d.argument, c.allyLoss = &argument{offered: own.offered, needs: own.needs}, max(0, c.allyLoss-tuning.AllyGain)
	case smt.Unknown:
		c.allyLoss += tuning.AllyWork
	}
	return answer != smt.Unknown, nil
}
