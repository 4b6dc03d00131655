package proof

import (
	"context"
	"errors"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/kernel"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/search/ground"
)

// argument is why some duties of one claim are done: its facts and the terms of its needs cannot hold together.
type argument struct {
	facts []*smt.Term
	// offered holds the hypotheses that the solver was given, and needs those of them that it says it used.
	offered, needs []*Claim
	terms          map[*Claim]*smt.Term
	// vital lists the needs that the duties were found not to do without.
	vital []*Claim
	// scoped says that it is restated for a scope of its own. Otherwise its last fact is background, to be left in the session.
	scoped bool
	took   tuning.Work
	// instances, if set, are those of the quantifiers in the kernel's own query.
	instances *kernel.Instances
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
func (c *Checker) pose(duties []*duty, offer []*Claim, scoped bool) (*argument, error) {
	a := &argument{facts: c.Facts(obligationsOf(duties)...), terms: map[*Claim]*smt.Term{}}
	for _, claim := range offer {
		if term, err := c.hypothesis(claim); err != nil {
			return nil, err
		} else if term != nil {
			a.offered, a.terms[claim] = append(a.offered, claim), term
		}
	}
	terms := append(a.termsOf(a.offered), a.facts...)
	// Quantifiers and counters that are left behind slow down all that follows.
	if a.scoped = scoped || c.fits == nil && a.isQuantified(); !a.scoped {
		a.facts = append(a.facts, c.Background(terms...))
		return a, nil
	}
	terms = c.Query(terms...)
	for i, claim := range a.offered {
		a.terms[claim] = terms[i]
	}
	a.facts = terms[len(a.offered):]
	return a, nil
}

// hypothesis gives a claim's term for the state before a step, or nil if it has no encoding.
func (c *Checker) hypothesis(claim *Claim) (term *smt.Term, err error) {
	e := c.entries[claim]
	if e.before == nil && e.unsupported == nil {
		if e.before, err = c.Hypothesis(claim.Claim); err != nil && !errors.As(err, &e.unsupported) {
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
	a, err := c.pose(duties, offer, false)
	if err != nil {
		return smt.Unknown, err
	}
	return c.decide(ctx, c.solver, limit, a, duties)
}

// decide makes the duties done if the argument holds. One that is not scoped leaves its model in the session.
func (c *Checker) decide(ctx context.Context, s smt.Solver, limit tuning.Work, a *argument, duties []*duty) (smt.Answer, error) {
	if slices.ContainsFunc(a.facts, func(t *smt.Term) bool { return t.Op == smt.OpFalse }) {
		a.accept(duties, nil)
		return smt.Unsat, nil
	}
	c.job.Board.Stats().Add("induction queries", 1)
	assumed, start := a.termsOf(a.offered), s.Spent()
	if a.scoped {
		s.Push()
		defer s.Pop()
		s.Assert(a.facts...)
	} else {
		last := len(a.facts) - 1
		for _, fact := range c.Terms().Conjuncts(a.facts[last]) {
			if !c.asserted[fact] {
				c.asserted[fact] = true
				s.Assert(fact)
			}
		}
		assumed = slices.Concat(a.facts[:last], assumed)
	}
	answer, err := s.Check(ctx, limit, assumed...)
	if answer != smt.Unsat || err != nil {
		return answer, err
	}
	unsatCore, err := s.Core(ctx)
	if err != nil {
		return smt.Unknown, err
	}
	a.took = s.Spent() - start
	a.accept(duties, unsatCore)
	return answer, nil
}

func (a *argument) isQuantified() bool {
	return slices.ContainsFunc(append(a.termsOf(a.offered), a.facts...), func(t *smt.Term) bool { return t.Quantified })
}

// askGround is ask for one duty, with the instances of the quantifiers chosen by package ground. They have to be
// terms of the kernel's encoding, so the query is the kernel's. Sat is only a guess.
func (c *Checker) askGround(ctx context.Context, limit tuning.Work, d *duty, offer []*Claim) (smt.Answer, error) {
	a, err := c.pose([]*duty{d}, offer, false)
	if err != nil || !a.isQuantified() {
		return smt.Unknown, err
	}
	instantiator := c.Instantiator
	if instantiator == nil {
		if instantiator, err = c.kernel(ctx); err != nil {
			return smt.Unknown, err
		}
	}
	defer c.job.Board.Stats().Time("instantiate")()
	if a.instances, err = instantiator.Instances(d.Claim, d.Place, plain(a.offered)); a.instances == nil {
		return smt.Unknown, err
	}
	solver, err := c.job.NewSolver(ctx, smt.Incremental)
	if err != nil {
		return smt.Unknown, err
	}
	defer solver.Close()
	first, likely := c.offers(d)[0], make([]bool, len(a.offered))
	for i, claim := range a.offered {
		likely[i] = slices.Contains(first, claim)
	}
	answer, used, err := ground.Decide(ctx, solver, limit, a.instances, likely)
	for i := range used {
		if used[i] {
			a.needs = append(a.needs, a.offered[i])
		}
	}
	if answer == smt.Unsat {
		d.argument = a
	}
	return answer, err
}

func obligationsOf(duties []*duty) []obligation.Obligation {
	all := make([]obligation.Obligation, len(duties))
	for i, d := range duties {
		all[i] = d.Obligation
	}
	return all
}

func brokenOf(obligations []obligation.Obligation) []*smt.Term {
	terms := make([]*smt.Term, len(obligations))
	for i, o := range obligations {
		terms[i] = o.Broken
	}
	return terms
}
