package proof

import (
	"context"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/kernel/obligation"
)

// batch gives the first of the duties, with those that go into its query. Without quantifiers round trips cost more
// than size, so that is all the steps of its claim.
func (c *Checker) batch(open []*duty) []*duty {
	n := 1
	for c.fits != nil && open[0].From != nil && !open[0].Broken.Quantified &&
		n < len(open) && open[n].claim == open[0].claim && !open[n].Broken.Quantified {
		n++
	}
	return open[:n]
}

// discharge asks about duties of one claim, and gives one that fails.
func (c *Checker) discharge(ctx context.Context, limit tuning.Work, duties []*duty) (failure *Failure, err error) {
	first := duties[0]
	var answer smt.Answer
	switch {
	case first.From == nil:
		answer, err = c.ask(ctx, limit, duties, nil)
	case c.fits != nil:
		if answer, duties, err = c.askWithAlly(ctx, limit, duties); len(duties) > 0 {
			first = duties[0]
		}
	default:
		answer, err = c.persist(ctx, limit, duties)
	}
	if answer == smt.Unsat || err != nil {
		return nil, err
	}
	if answer == smt.Sat && len(duties) > 1 {
		broken, err := c.solver.Bools(ctx, brokenOf(obligationsOf(duties)))
		if err != nil {
			return nil, err
		}
		first = duties[max(0, slices.Index(broken, true))]
	}
	return &Failure{Claim: first.claim, Action: first.Action, Initial: first.From == nil, Refuted: answer == smt.Sat, duty: first}, nil
}

// persist asks about a step in several ways. A solver may never finish with too many hypotheses, nor with too few,
// so each offer of them gets a part of the limit. If it gives up on the guide's, package ground tries the fewest of
// those, and later offers build on those fewest. If none will do, package ground gets all of them, and the solver all of the limit.
func (c *Checker) persist(ctx context.Context, limit tuning.Work, duties []*duty) (answer smt.Answer, err error) {
	d := duties[0]
	if err := c.Guide.narrow(ctx, d); err != nil {
		return smt.Unknown, err
	}
	offers, brief := c.offers(d), limit
	if len(offers) > 1 {
		brief /= tuning.OfferShare
	}
	open := 0 // the least offer that may suffice
	for i := 0; i < len(offers); i++ {
		if answer, err = c.ask(ctx, brief, duties, offers[i]); answer == smt.Sat {
			open = i + 1
		} else if answer == smt.Unknown && err == nil && c.isGuided(d) && i+1 < len(offers) && !c.Hasty {
			if i == 0 {
				err = c.Guide.sharpen(ctx, brief, d)
				offers = c.offers(d)
			}
			if err == nil {
				answer, err = c.askGround(ctx, limit, d, offers[min(i, len(offers)-1)])
			}
		}
		if answer == smt.Unsat || err != nil {
			return answer, err
		}
	}
	// A lemma that the guide has not proved is only a side guess, such as a type.
	if open >= len(offers) || c.Hasty || c.Doubtful && open > 0 || c.Guide != nil && d.claim.Kind == obligation.Lemma && !c.Guide.IsClosed(d.claim) {
		return answer, nil
	}
	if answer, err = c.askGround(ctx, tuning.GroundFactor*limit, d, c.Hypotheses()); answer == smt.Unknown && err == nil && brief < limit {
		answer, err = c.ask(ctx, limit, duties, offers[open])
	}
	if answer == smt.Sat {
		answer = smt.Unknown // a guess, or an answer for too few hypotheses
	}
	return answer, err
}
