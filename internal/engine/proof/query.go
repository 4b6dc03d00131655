package proof

import (
	"context"
	"errors"
	"slices"
	"time"

	"kinduct/internal/smt"
)

// ask puts one query: can any of the duties break, given the hypotheses? If not, they are done.
func (c *Checker) ask(ctx context.Context, limit time.Duration, duties []*duty, offer []*Claim) (smt.Answer, error) {
	hypotheses, terms, err := c.encodeAll(offer)
	if err != nil {
		return smt.Unknown, err
	}
	facts := append(c.givens(duties[0]), c.b.Or(brokenOf(duties)...))
	background, unsatCore := c.b.True, []*smt.Term(nil)
	if !slices.Contains(facts, c.b.False) {
		background = c.Background(slices.Concat(facts, terms)...)
		var answer smt.Answer
		if answer, unsatCore, err = c.solve(ctx, limit, background, facts, terms); answer != smt.Unsat || err != nil {
			return answer, err
		}
	}
	var needs []*Claim
	for i, claim := range hypotheses {
		if at := slices.Index(unsatCore, terms[i]); at >= 0 {
			needs, unsatCore = append(needs, claim), slices.Delete(unsatCore, at, at+1)
		}
	}
	for _, d := range duties {
		d.done, d.needs, d.background = true, needs, background
	}
	return smt.Unsat, nil
}

// givens lists what a duty may take for granted. Initiation must not use the premise, which nothing may satisfy.
func (c *Checker) givens(d *duty) []*smt.Term {
	if d.from == nil {
		return []*smt.Term{c.assumed}
	}
	return []*smt.Term{c.assumed, c.premise}
}

// encodeAll encodes hypotheses, and leaves out those that have no encoding.
func (c *Checker) encodeAll(offer []*Claim) (claims []*Claim, terms []*smt.Term, err error) {
	for _, claim := range offer {
		e := c.entries[claim]
		if e.before == nil && e.unsupported == nil {
			if e.before, err = c.holds(claim, c.frame.state); err != nil && !errors.As(err, &e.unsupported) {
				return nil, nil, err
			}
		}
		if e.unsupported == nil {
			claims, terms = append(claims, claim), append(terms, e.before)
		}
	}
	return claims, terms, nil
}

// solve decides facts and hypotheses together, and gives a core if they are unsatisfiable. A query on a domain
// of samples leaves its terms and its model in the session. Any other has a scope of its own, since quantifiers
// and counters that are left behind slow down all that follows.
func (c *Checker) solve(ctx context.Context, limit time.Duration, background *smt.Term, facts, hypotheses []*smt.Term) (smt.Answer, []*smt.Term, error) {
	c.job.Board.Stats().Add("induction queries", 1)
	if c.fits == nil && slices.ContainsFunc(slices.Concat(facts, hypotheses, []*smt.Term{background}), isQuantified) {
		c.solver.Push()
		defer c.solver.Pop()
		c.solver.Assert(c.b.And(background, c.b.And(facts...)))
	} else {
		for _, fact := range c.b.Conjuncts(background) {
			if !c.asserted[fact] {
				c.asserted[fact] = true
				c.solver.Assert(fact)
			}
		}
		hypotheses = slices.Concat(facts, hypotheses)
	}
	answer, err := c.solver.Check(ctx, limit, hypotheses...)
	if answer != smt.Unsat || err != nil {
		return answer, nil, err
	}
	unsatCore, err := c.solver.Core(ctx)
	return answer, unsatCore, err
}

func isQuantified(t *smt.Term) bool { return t.Quantified }

func brokenOf(duties []*duty) []*smt.Term {
	terms := make([]*smt.Term, len(duties))
	for i, d := range duties {
		terms[i] = d.broken
	}
	return terms
}

// Minimise takes out of the roots' cone, once Check has passed it, the lemmas that it can do without. It tries the
// most involved first, and stops when it has spent the time.
func (c *Checker) Minimise(ctx context.Context, allowed time.Duration, roots ...*Claim) error {
	return c.minimise(ctx, allowed, 0, roots)
}

// Lighten is Minimise for the heavy lemmas alone.
func (c *Checker) Lighten(ctx context.Context, allowed time.Duration, roots ...*Claim) error {
	return c.minimise(ctx, allowed, heavy, roots)
}

func (c *Checker) minimise(ctx context.Context, allowed time.Duration, leastWeight int, roots []*Claim) error {
	defer c.job.Board.Stats().Time("minimise")()
	candidates, deadline := slices.Clone(c.claims), time.Now().Add(allowed)
	slices.SortStableFunc(candidates, func(a, b *Claim) int { return a.weight() - b.weight() })
	for _, lemma := range slices.Backward(candidates) {
		if lemma.weight() < leastWeight || time.Now().After(deadline) {
			break
		}
		cone := c.Cone(roots...)
		if lemma.Kind != Lemma || slices.Contains(roots, lemma) || !slices.Contains(cone, lemma) {
			continue
		}
		rest := slices.DeleteFunc(c.Hypotheses(), func(h *Claim) bool { return h == lemma || !slices.Contains(cone, h) })
		if _, err := c.doWithout(ctx, allowed/3, lemma, cone, rest); err != nil {
			return err
		}
	}
	return nil
}

// Bypass tries to do what the roots have needed a lemma for with the other hypotheses, and says whether it can.
func (c *Checker) Bypass(ctx context.Context, limit time.Duration, lemma *Claim, roots ...*Claim) (bool, error) {
	rest := slices.DeleteFunc(c.Hypotheses(), func(h *Claim) bool { return h == lemma })
	answer, err := c.doWithout(ctx, limit, lemma, c.Cone(roots...), rest)
	return answer == smt.Unsat, err
}

// doWithout proves again, from the rest, the duties that needed a lemma, until one fails.
func (c *Checker) doWithout(ctx context.Context, limit time.Duration, lemma *Claim, cone, rest []*Claim) (smt.Answer, error) {
	for _, claim := range cone {
		needy := slices.DeleteFunc(slices.Clone(c.entries[claim].duties), func(d *duty) bool {
			return claim == lemma || !c.isDone(d) || !slices.Contains(d.needs, lemma)
		})
		for len(needy) > 0 {
			n := c.batch(needy)
			if answer, err := c.ask(ctx, limit, needy[:n], rest); answer != smt.Unsat || err != nil {
				return answer, err
			}
			needy = needy[n:]
		}
	}
	return smt.Unsat, nil
}
