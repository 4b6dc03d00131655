package proof

import (
	"context"
	"slices"
	"time"

	"kinduct/internal/smt"
)

// groundFactor is how many times the limit package ground may take, which makes many queries for one.
const groundFactor = 4

// batch says how many of the duties go into one query. Without quantifiers round trips cost more than size.
func (c *Checker) batch(open []*duty) int {
	if open[0].from == nil || c.fits == nil || slices.ContainsFunc(open, func(d *duty) bool { return d.broken.Quantified }) {
		return 1
	}
	return len(open)
}

// discharge asks about duties of one claim, and gives one that fails.
func (c *Checker) discharge(ctx context.Context, limit time.Duration, duties []*duty) (failure *Failure, err error) {
	first := duties[0]
	var answer smt.Answer
	switch {
	case first.from == nil:
		answer, err = c.ask(ctx, limit, duties, nil)
	case c.fits != nil:
		answer, err = c.ask(ctx, limit, duties, c.Hypotheses())
	default:
		answer, err = c.persist(ctx, limit, duties)
	}
	if answer == smt.Unsat || err != nil {
		return nil, err
	}
	if answer == smt.Sat && len(duties) > 1 {
		broken, err := c.solver.Bools(ctx, brokenOf(duties))
		if err != nil {
			return nil, err
		}
		first = duties[max(0, slices.Index(broken, true))]
	}
	return &Failure{Claim: first.claim, Action: first.action, Initial: first.from == nil, Refuted: answer == smt.Sat, duty: first}, nil
}

// persist asks about a step in several ways. A solver may never finish with too many hypotheses, nor with too few,
// so each offer of them gets a part of the limit. Then the quantifiers are instantiated for it, and at last the least
// offer that may suffice gets all of the limit.
func (c *Checker) persist(ctx context.Context, limit time.Duration, duties []*duty) (smt.Answer, error) {
	offers := c.offers(duties[0])
	all, brief := offers[len(offers)-1], limit
	if len(offers) > 1 {
		brief /= 4
	}
	var open [][]*Claim
	for _, offer := range offers {
		switch answer, err := c.ask(ctx, brief, duties, offer); {
		case answer == smt.Unsat || err != nil:
			return answer, err
		case answer == smt.Sat:
			open = nil // each offer includes those before it
		default:
			open = append(open, offer)
		}
	}
	if open == nil {
		return smt.Sat, nil
	}
	if !c.Hasty {
		if done, err := c.askGround(ctx, groundFactor*limit, duties, all, offers[0]); done || err != nil {
			return smt.Unsat, err
		}
	}
	for ; brief < limit && len(open) > 0; open = open[1:] {
		if answer, err := c.ask(ctx, limit, duties, open[0]); answer != smt.Sat || len(open) == 1 || err != nil {
			return answer, err
		}
	}
	return smt.Unknown, nil
}

// offers lists the hypotheses to try: those that the guide needed, then all the light ones too, and then all.
func (c *Checker) offers(d *duty) [][]*Claim {
	all := c.Hypotheses()
	if c.Guide == nil || c.Guide.entries[d.claim] == nil || c.Guide.entries[d.claim].duties == nil {
		return [][]*Claim{all}
	}
	hinted := []*Claim{d.claim}
	for _, other := range c.Guide.entries[d.claim].duties {
		if other.action == d.action && other.argument != nil {
			hinted = appendMissing(hinted, other.needs)
		}
	}
	hinted = slices.DeleteFunc(hinted, func(claim *Claim) bool { return !slices.Contains(all, claim) })
	light := appendMissing(slices.Clone(hinted), slices.DeleteFunc(slices.Clone(all), (*Claim).IsHeavy))
	return slices.CompactFunc([][]*Claim{hinted, light, all}, func(a, b []*Claim) bool { return len(a) == len(b) })
}
