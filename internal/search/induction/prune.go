// A weak lemma is often found before the strong one that implies it. Left among the hypotheses, it gets into unsat
// cores, and then has to be made inductive itself. So a lemma stays only while there is a state that it alone rules
// out. The first is the counterexample that it was found for, and the solver is asked for another only when a
// newer lemma rules that one out too.

package induction

import (
	"context"
	"slices"

	"kinduct/internal/search/proof"
	"kinduct/internal/tla/core"
)

// adopt adds lemmas that rule out a state, and benches the lemmas that are then implied by the others.
func (s *search) adopt(ctx context.Context, lemmas []*proof.Claim, excluded core.State) error {
	defer s.job.Board.Stats().Time("prune")()
	s.Add(lemmas...)
	for _, lemma := range lemmas {
		s.reasons[lemma] = excluded
	}
	for _, h := range slices.Backward(proof.LightestFirst(s.Hypotheses())) {
		// A heavy lemma is no substitute for a light one.
		ignored := func(other *proof.Claim) bool { return other == h || other.IsHeavy() && !h.IsHeavy() || !s.Has(other) }
		if s.reasons[h] == nil || !slices.ContainsFunc(lemmas, func(l *proof.Claim) bool { return !ignored(l) && !s.holds(l, s.reasons[h], nil) }) {
			continue
		}
		reason, implied, err := s.Implied(ctx, s.limit, h, slices.DeleteFunc(s.Hypotheses(), ignored))
		if err != nil {
			return err
		}
		if s.reasons[h] = reason; implied {
			s.bench(h)
		}
	}
	return nil
}

func (s *search) bench(lemma *proof.Claim) {
	s.Drop(lemma)
	s.benched = append(s.benched, lemma)
}
