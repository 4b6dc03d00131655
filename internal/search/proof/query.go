package proof

import (
	"context"
	"errors"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/search/ground"
)

// argument is why some duties of one claim are done: its facts and the terms of its needs cannot hold together.
type argument struct {
	facts []*smt.Term
	// offered holds the hypotheses that the solver was given, and needs those of them that it says it used.
	offered, needs []*Claim
	terms          map[*Claim]*smt.Term
	// vital lists the needs that the duties were found not to do without.
	vital     []*Claim
	took      tuning.Work
	rechecked bool
}

// assertions is the argument as a query that stands alone.
func (a *argument) assertions() []*smt.Term {
	return append(a.termsOf(a.needs), a.facts...)
}

func (a *argument) termsOf(claims []*Claim) (terms []*smt.Term) {
	for _, claim := range claims {
		terms = append(terms, a.terms[claim])
	}
	return terms
}

// accept makes the duties done, by the hypotheses that an unsat core holds.
func (a *argument) accept(duties []*duty, unsatCore []*smt.Term) {
	for _, claim := range a.offered {
		if at := slices.Index(unsatCore, a.terms[claim]); at >= 0 {
			a.needs, unsatCore = append(a.needs, claim), slices.Delete(unsatCore, at, at+1)
		}
	}
	for _, d := range duties {
		d.argument = a
	}
}

// pose starts an argument that none of the duties can break. It leaves out the hypotheses that have no encoding.
func (c *Checker) pose(duties []*duty, offer []*Claim) (*argument, error) {
	a := &argument{facts: []*smt.Term{c.assumed, c.b.Or(brokenOf(duties)...)}, terms: map[*Claim]*smt.Term{}}
	// Initiation must not use the premise, which nothing may satisfy.
	if duties[0].from != nil {
		a.facts = append(a.facts, c.premise)
	}
	for _, claim := range offer {
		if term, err := c.hypothesis(claim); err != nil {
			return nil, err
		} else if term != nil {
			a.offered, a.terms[claim] = append(a.offered, claim), term
		}
	}
	if slices.Contains(a.facts, c.b.False) {
		return &argument{facts: []*smt.Term{c.b.False}, rechecked: true}, nil
	}
	a.facts = append(a.facts, c.Background(append(a.termsOf(a.offered), a.facts...)...))
	return a, nil
}

// hypothesis gives a claim's term for the state before a step, or nil if it has no encoding.
func (c *Checker) hypothesis(claim *Claim) (term *smt.Term, err error) {
	e := c.entries[claim]
	if e.before == nil && e.unsupported == nil {
		before, err := c.holds(claim, c.frame.state)
		if e.before = before.Given; err != nil && !errors.As(err, &e.unsupported) {
			return nil, err
		}
	}
	if e.unsupported != nil {
		return nil, nil
	}
	return e.before, nil
}

// ask puts one query: can any of the duties break, given the hypotheses? If not, they are done.
func (c *Checker) ask(ctx context.Context, limit tuning.Work, duties []*duty, offer []*Claim) (smt.Answer, error) {
	a, err := c.pose(duties, offer)
	if err != nil {
		return smt.Unknown, err
	} else if a.rechecked {
		a.accept(duties, nil)
		return smt.Unsat, nil
	}
	start := c.solver.Spent()
	answer, unsatCore, err := c.solve(ctx, limit, a)
	if answer == smt.Unsat && err == nil {
		a.took = c.solver.Spent() - start
		a.accept(duties, unsatCore)
	}
	return answer, err
}

// solve decides an argument, and gives a core if it holds. A query on a domain of samples leaves its terms and its
// model in the session. Any other has a scope of its own, since quantifiers and counters that are left behind slow
// down all that follows.
func (c *Checker) solve(ctx context.Context, limit tuning.Work, a *argument) (smt.Answer, []*smt.Term, error) {
	c.job.Board.Stats().Add("induction queries", 1)
	assumed := a.termsOf(a.offered)
	if c.fits == nil && a.isQuantified() {
		c.solver.Push()
		defer c.solver.Pop()
		c.solver.Assert(c.b.And(a.facts...))
	} else {
		last := len(a.facts) - 1
		for _, fact := range c.b.Conjuncts(a.facts[last]) {
			if !c.asserted[fact] {
				c.asserted[fact] = true
				c.solver.Assert(fact)
			}
		}
		assumed = slices.Concat(a.facts[:last], assumed)
	}
	answer, err := c.solver.Check(ctx, limit, assumed...)
	if answer != smt.Unsat || err != nil {
		return answer, nil, err
	}
	unsatCore, err := c.solver.Core(ctx)
	return answer, unsatCore, err
}

func (a *argument) isQuantified() bool {
	return slices.ContainsFunc(append(a.termsOf(a.offered), a.facts...), func(t *smt.Term) bool { return t.Quantified })
}

// askGround is ask with the instances of the quantifiers chosen by package ground.
// Sat is only a guess.
func (c *Checker) askGround(ctx context.Context, limit tuning.Work, duties []*duty, offer []*Claim) (smt.Answer, error) {
	likely := c.offers(duties[0])[0]
	a, err := c.pose(duties, offer)
	if err != nil || !a.isQuantified() {
		return smt.Unknown, err
	}
	defer c.job.Board.Stats().Time("instantiate")()
	solver, err := c.job.NewSolver(ctx, smt.Incremental)
	if err != nil {
		return smt.Unknown, err
	}
	defer solver.Close()
	answer, r, err := ground.Decide(ctx, c.b, solver, limit, ground.Query{Facts: a.facts, Hypotheses: a.termsOf(a.offered), Likely: a.termsOf(likely)})
	if answer != smt.Unsat {
		return answer, err
	}
	a.facts = r.Facts
	for i, claim := range a.offered {
		a.terms[claim] = r.Hypotheses[i]
	}
	a.accept(duties, r.Core)
	return smt.Unsat, nil
}

func brokenOf(duties []*duty) []*smt.Term {
	terms := make([]*smt.Term, len(duties))
	for i, d := range duties {
		terms[i] = d.broken
	}
	return terms
}
