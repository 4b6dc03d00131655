// Package ground refutes quantified formulas with a solver that sees no quantifier.
//
// Each closed quantifier is replaced by a Boolean constant, its proxy, and the solver is given lemmas about the proxies
// until it has no model left. Where a model is at odds with a proxy that is true, the lemma is an instance. A proxy is
// assumed to be true until an unsat core shows that it cannot be, and then the lemma gives it a witness. Every lemma
// holds when the proxies mean what they stand for, and the kernel makes them, so nothing here is trusted.
//
// A solver's own matching makes a witness for every instance, and matches on that again, which never ends where
// quantifiers alternate in a cycle, as they do between ballots and the members of their quorums. Here, as in the
// restricted chase of databases, nothing is added that the model satisfies already.
package ground

import (
	"context"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/kernel"
)

type query struct {
	*kernel.Instances
	b      *smt.Builder
	solver smt.Solver
	// quantifiers are found by their proxy.
	quantifiers map[*smt.Term]*quantifier
	asserted    []*smt.Term
	// hopes are the proxies that have no witnesses. They are assumed, so that one is made only if there is no other way.
	hopes []*smt.Term
	// terms holds every part of what the solver has, and ages how many lemmas in a row it took to make each.
	terms []*smt.Term
	ages  map[*smt.Term]int
	// oldest is the greatest age of the terms that lemmas may be made of. It rises when those give no more.
	oldest int
	spares map[*smt.Sort]*smt.Term // see anyOf
	work   int
}

// Decide adds lemmas to a query until it is refuted, with a solver that has no assertions. It then says which of the
// hypotheses were used. Likely marks those that are expected to be; the others are slower to bring in new terms.
// Sat is only a guess: it says that no lemma is left to add.
func Decide(ctx context.Context, solver smt.Solver, limit tuning.Work, given *kernel.Instances, likely []bool) (_ smt.Answer, used []bool, _ error) {
	q := &query{Instances: given, b: given.Terms(), solver: solver, quantifiers: map[*smt.Term]*quantifier{}, ages: map[*smt.Term]int{}, spares: map[*smt.Sort]*smt.Term{}}
	assumed := q.start(likely)
	roots := append(slices.Clone(assumed), q.asserted[0])
	end, maxWork := solver.Spent()+tuning.GroundOverrun*limit, tuning.GroundTermsPerTick*int(limit/tuning.Tick)
	for ; q.work < maxWork && solver.Spent() < end; q.work += len(q.terms) {
		switch answer, err := solver.Check(ctx, limit, slices.Concat(assumed, q.hopes)...); answer {
		case smt.Unknown:
			return smt.Unknown, nil, err
		case smt.Sat:
			if m, err := q.readModel(ctx, roots); err != nil {
				return smt.Unknown, nil, err
			} else if !q.refine(m) {
				return smt.Sat, nil, nil
			}
		case smt.Unsat:
			if core, err := solver.Core(ctx); err != nil {
				return smt.Unknown, nil, err
			} else if !q.giveUpHopes(core) {
				for _, hypothesis := range assumed {
					used = append(used, slices.Contains(core, hypothesis))
				}
				return smt.Unsat, used, nil
			}
		}
	}
	return smt.Unknown, nil, nil
}

// start asserts the facts, and gives the terms that stand for the hypotheses.
func (q *query) start(likely []bool) (assumed []*smt.Term) {
	q.assert(q.abstract(q.b.And(q.Facts...), 0))
	for i, t := range q.Hypotheses {
		if likely[i] {
			q.abstract(t, 0)
		}
	}
	for _, t := range q.Hypotheses {
		assumed = append(assumed, q.abstract(t, tuning.UnlikelyAge))
	}
	return assumed
}

// giveUpHopes makes witnesses for the youngest of the hopes in a core, and says whether it has any.
func (q *query) giveUpHopes(core []*smt.Term) bool {
	hopes := slices.DeleteFunc(slices.Clone(core), func(t *smt.Term) bool { return !slices.Contains(q.hopes, t) })
	slices.SortStableFunc(hopes, func(x, y *smt.Term) int { return q.ages[x] - q.ages[y] })
	for _, hope := range hopes {
		if q.ages[hope] == q.ages[hopes[0]] {
			q.hopes = slices.DeleteFunc(q.hopes, func(t *smt.Term) bool { return t == hope })
			q.witness(q.quantifiers[hope])
		}
	}
	return len(hopes) > 0
}

// anyOf gives a constant of a sort that the model has no member of.
func (q *query) anyOf(sort *smt.Sort) *smt.Term {
	if q.spares[sort] == nil {
		q.spares[sort] = q.b.Fresh("some", sort)
	}
	return q.spares[sort]
}
