// An unsat core holds whatever the solver happened to use, which is mostly far more than a duty needs. A small instance
// has models, so it can instead start from few hypotheses, and take one in only when a model breaks it.

package proof

import (
	"context"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
)

// asker puts a query about the hypotheses that have been taken in.
type asker func(limit tuning.Work) (smt.Answer, error)

// askSparingly is ask for one duty and an offer, of which it starts with a part. Decide answers for each set of hypotheses.
func (c *Checker) askSparingly(ctx context.Context, d *duty, first, offer []*Claim, decide func(taken []*Claim, ask asker) (smt.Answer, error)) (smt.Answer, error) {
	whole, err := c.pose([]*duty{d}, offer, false)
	if err != nil {
		return smt.Unknown, err
	}
	var taken, rest []*Claim
	for _, h := range c.likeliestFirst(whole.offered) {
		if h == d.claim || whole.terms[h].Quantified || slices.Contains(first, h) {
			taken = append(taken, h)
		} else {
			rest = append(rest, h)
		}
	}
	for {
		answer, err := decide(taken, func(limit tuning.Work) (smt.Answer, error) {
			return c.decide(ctx, c.solver, limit, &argument{facts: whole.facts, terms: whole.terms, offered: slices.Clone(taken)}, []*duty{d})
		})
		if answer != smt.Sat || err != nil || len(rest) == 0 {
			return answer, err
		}
		truths, err := c.solver.Bools(ctx, whole.termsOf(rest))
		at := slices.Index(truths, false)
		if at < 0 || err != nil {
			return smt.Sat, err
		}
		taken, rest = append(taken, rest[at]), slices.Delete(rest, at, at+1)
	}
}

// likeliestFirst orders hypotheses by what it takes to rest on them: those whose duties are done bring no more.
func (c *Checker) likeliestFirst(hypotheses []*Claim) []*Claim {
	var closed, open []*Claim
	for _, h := range LightestFirst(hypotheses) {
		if c.IsClosed(h) {
			closed = append(closed, h)
		} else {
			open = append(open, h)
		}
	}
	return append(closed, open...)
}
