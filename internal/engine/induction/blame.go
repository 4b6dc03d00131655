package induction

import (
	"fmt"

	"kinduct/internal/engine"
)

// blameLemma looks for a lemma of the user's that would have ruled out a goal's counterexample to induction,
// had it been proved. That lemma is what the user must mend, so the outcome then tells of it.
func (s *search) blameLemma(outcome engine.Outcome) engine.Outcome {
	for _, lemma := range s.job.Family.Model.Lemmas {
		for _, claim := range s.claims.OfLemmas(lemma.Expr) {
			if s.holds(claim, outcome.Stuck.Before, nil) {
				continue
			}
			outcome.Reason = fmt.Sprintf("the lemma %s would help, but was not proved; --inv %[1]s checks it by itself", lemma.Name)
			if b := s.stuck[claim]; b.before != nil {
				outcome.Reason = fmt.Sprintf("the lemma %s would help, but is not inductive under %s; add a --lemma that rules out the counterexample",
					lemma.Name, b.action)
				outcome.Stuck = &engine.Stuck{
					Lemma: lemma.Name, Action: b.action, Before: b.before, After: b.after, Matter: s.matter(claim, b, s.plain),
				}
			}
			return outcome
		}
	}
	return outcome
}
