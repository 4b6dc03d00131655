// What the user is told of a goal that is not proved: why, and a small counterexample to induction.

package induction

import (
	"context"
	"fmt"
	"slices"

	"kinduct/internal/search/engine"
	"kinduct/internal/search/proof"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// illustrate finds counterexamples to induction for the open goals, where no lemma may be inferred.
func (p *prover) illustrate(ctx context.Context) error {
	if len(p.open()) == 0 {
		return nil
	}
	samplers := p.sample(ctx, 0)
	if len(samplers) == 0 {
		return nil
	}
	s, err := p.newSearch(ctx, samplers, 0)
	if err != nil {
		return p.tolerate(err)
	}
	defer s.Close()
	for _, goal := range p.open() {
		if _, err := s.settle(ctx, s.claims.OfGoal(goal)...); err != nil {
			return p.tolerate(err)
		}
		s.noteStuck(goal)
	}
	return nil
}

// noteStuck keeps the counterexample to induction at which a goal failed, for the user.
func (s *search) noteStuck(goal *engine.Goal) {
	for _, claim := range s.claims.OfGoal(goal) {
		b, ok := s.stuck[claim]
		if !ok || b.before == nil {
			continue
		}
		reason := "no lemma was found that makes it inductive under %s; try --lemma with an invariant that rules out the counterexample"
		if s.miner == nil {
			reason = "it is not inductive under %s; try without --no-infer, or --lemma with an invariant that rules out the counterexample"
		}
		s.prover.stuck[goal] = s.blameLemma(engine.Outcome{
			Reason:   fmt.Sprintf(reason, b.action),
			Instance: s.Domain.Instance,
			Stuck:    &engine.Stuck{Action: b.action, Before: b.before, After: b.after, Matter: s.matter(claim, b, s.plain)},
		})
	}
}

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

// explain says why a goal is not proved.
func (p *prover) explain(goal *engine.Goal) engine.Outcome {
	outcome := p.stuck[goal]
	outcome.Verdict, outcome.Engine = engine.Unknown, engine.Induction
	if outcome.Stuck != nil {
		outcome.Stuck.Proved = p.proved
	}
	switch {
	case p.unsupported != nil:
		outcome.Reason = p.unsupported.Error()
	case outcome.Reason != "":
	case p.mayFail[goal]:
		outcome.Reason = "its proof rests on freedom from evaluation errors, which was not proved"
	case p.timedOut:
		outcome.Reason = "the solver gave up on an induction step; try a smaller size, or give a simpler invariant with --lemma"
	default:
		outcome.Reason = fmt.Sprintf("no inductive proof was found, with k up to %d; try --lemma with a stronger invariant", p.depth)
	}
	return outcome
}

// matter lists the variables whose values in a breach make a difference, or that its step changes.
func (j *judge) matter(claim *proof.Claim, b breach, plain core.State) []*core.Variable {
	var read, vars []*core.Variable
	if claim.Expr != nil {
		read = core.Variables(claim.Expr)
	}
	for _, v := range j.ev.Instance().Variables {
		state := slices.Clone(b.before)
		state[v.Index] = plain[v.Index]
		_, still := j.breachAt(claim, state)
		if !still || slices.Contains(read, v) || b.after != nil && !value.Equal(b.before[v.Index], b.after[v.Index]) {
			vars = append(vars, v)
		}
	}
	return vars
}
