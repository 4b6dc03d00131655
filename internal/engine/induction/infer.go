package induction

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"kinduct/internal/core"
	"kinduct/internal/engine"
	"kinduct/internal/engine/proof"
	"kinduct/internal/engine/sample"
)

// attempts is how often one search may offer a proof of a goal to the real domains.
const attempts = 4

// infer is one round of the search for lemmas.
func (p *prover) infer(ctx context.Context, round int, limit time.Duration) error {
	samplers := p.sample(ctx, round)
	if len(samplers) == 0 || len(p.open()) == 0 {
		return nil
	}
	s, err := p.newSearch(ctx, samplers, round)
	if err != nil {
		return p.tolerate(err)
	}
	defer s.Close()
	for _, goal := range p.open() {
		if _, faulty := samplers[0].Fault(goal); faulty || !p.isOpen(goal) {
			continue
		}
		if err := s.pursue(ctx, goal, limit); err != nil {
			return p.tolerate(err)
		}
	}
	p.misfits[samplers[0]] = append(p.misfits[samplers[0]], s.misfits...)
	return nil
}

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

func (p *prover) samplerOf(ctx context.Context, instance *core.Instance) *sample.Sampler {
	name := p.job.Family.Describe(instance)
	if p.samplers[name] == nil {
		p.samplers[name] = sample.New(ctx, p.job, instance)
	}
	return p.samplers[name]
}

// sample gathers states in the instances of a round, and reports the faults that it meets.
func (p *prover) sample(ctx context.Context, round int) (samplers []*sample.Sampler) {
	f := p.job.Family
	for _, instance := range instancesFor(ctx, p.job, p.growth) {
		s, n := p.samplerOf(ctx, instance), firstSamples<<min(round, 4)
		if len(samplers) > 0 {
			n /= 3
		}
		p.job.Board.Report(engine.Progress{Engine: engine.Induction, Phase: "sampling " + f.Describe(instance)})
		s.Grow(ctx, n-s.Steps())
		faulty := false
		for _, goal := range p.open() {
			switch states, found := s.Fault(goal); {
			case !found:
			case !isMember(f, instance):
				faulty = true
			case !p.job.Options.NoInfer:
				p.report(s.Evaluator, goal, states)
			}
		}
		// A size that the job does not ask about may well be too small for a goal to hold.
		if p.mustGrow = p.mustGrow || faulty; !faulty && len(s.Notable(0)) > 0 {
			samplers = append(samplers, s)
		}
	}
	return samplers
}

// pursue looks for the lemmas of one goal, and proves it with them.
func (s *search) pursue(ctx context.Context, goal *engine.Goal, limit time.Duration) error {
	roots := s.claims.OfGoal(goal)
	s.Add(roots...)
	// The real domain may do better where this fails, so the search goes on without it.
	if _, err := s.settle(ctx, proof.Evaluable); err != nil {
		return err
	} else if s.Has(proof.Evaluable) {
		roots = append(slices.Clip(roots), proof.Evaluable)
	}
	for range attempts {
		inductive, err := s.settle(ctx, roots...)
		if err != nil || !inductive {
			s.noteStuck(goal)
			s.mustWiden = true
			return err
		}
		s.keep(slices.DeleteFunc(s.Cone(roots...), (*proof.Claim).IsHeavy))
		if err := s.Lighten(ctx, limit, roots...); err != nil {
			return err
		}
		s.keep(s.Cone(roots...))
		failure, err := s.transfer(ctx, goal, limit)
		if failure == nil || err != nil {
			return err
		}
		if err := s.proveHere(ctx, goal, limit); err != nil || !s.isOpen(goal) {
			return err
		}
		s.mustGrow = true
		switch {
		case s.growRoomy(ctx, maxRoomySteps/4):
		case failure.Unsupported != nil && failure.Claim.Kind == proof.Lemma:
			s.Drop(failure.Claim)
		case failure.Refuted && !s.typesSettled:
			// The types may need lemmas of their own.
			kept, err := s.settleEach(ctx, s.types)
			if err != nil {
				return err
			}
			s.keep(s.Cone(kept...))
			s.types, s.typesSettled = kept, true
		default:
			return nil
		}
	}
	return nil
}

// keep remembers lemmas for the proofs and rounds to come.
func (p *prover) keep(claims []*proof.Claim) {
	for _, claim := range claims {
		if claim.Kind == proof.Lemma && !slices.Contains(p.found, claim) {
			p.found = append(p.found, claim)
		}
	}
}

// transfer tries a proof that the search has found on each real domain. It gives the first failure.
func (s *search) transfer(ctx context.Context, goal *engine.Goal, limit time.Duration) (first *proof.Failure, err error) {
	for i := range s.domains {
		c, err := s.checker(ctx, i)
		if err != nil {
			return nil, err
		} else if c == nil {
			continue
		}
		c.Guide = s.Checker
		c.Drop(c.Hypotheses()...)
		c.Add(slices.DeleteFunc(s.candidates(), func(claim *proof.Claim) bool { return !s.Has(claim) })...)
		// A lemma that the small instance could do without may be needed at other sizes.
		c.Add(slices.DeleteFunc(slices.Concat(s.Hypotheses(), s.benched), (*proof.Claim).IsHeavy)...)
		// What the shapes of the samples imply took no lemma in the search, but may on the real domain.
		c.Add(s.types...)
		failure, err := s.prove(ctx, c, goal, limit)
		if failure == nil || err != nil {
			return nil, err
		}
		// Listing a large set is slow, and fails too if the lemmas are only good for a small one.
		if first = cmp.Or(first, failure); failure.Unsupported == nil && c.Domain.IsAbstract() && s.growth < 2 {
			break
		}
	}
	return cmp.Or(first, &proof.Failure{Claim: s.claims.OfGoal(goal)[0]}), nil
}

// proveHere finishes the proof on the search's own system, if that is of the job's one instance, by showing that
// no reachable state has another shape.
func (s *search) proveHere(ctx context.Context, goal *engine.Goal, limit time.Duration) error {
	if s.Domain.Instance != s.job.Instance {
		return nil
	}
	inductive, err := s.settle(ctx, s.Covering(s.claims.OfGoal(goal)...)...)
	if inductive {
		_, err = s.prove(ctx, s.Checker, goal, limit)
	}
	return err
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

// Invariants infers short invariants with no goal to aim at, proves those that it can for all that the job
// covers, and establishes them on the board.
func Invariants(ctx context.Context, job *engine.Job) (*engine.Proof, error) {
	p := newProver(ctx, job)
	defer p.closeCheckers()
	if samplers := p.sample(ctx, 0); len(samplers) > 0 && !job.Options.NoInfer {
		s, err := p.newSearch(ctx, samplers, 0)
		if err == nil {
			defer s.Close()
			var kept []*proof.Claim
			kept, err = s.settleEach(ctx, slices.Concat(p.claims.OfLemmas(s.miner.Survey(ctx)...), s.types, []*proof.Claim{proof.Evaluable}))
			p.keep(s.Cone(kept...))
		}
		if err = p.tolerate(err); err != nil {
			return nil, err
		}
	}
	for i := range p.domains {
		c, err := p.checker(ctx, i)
		if err != nil {
			return nil, err
		} else if c == nil {
			continue
		}
		c.Add(p.candidates()...)
		evidence, proved, err := c.Salvage(ctx, firstLimit, c.Hypotheses()...)
		if err != nil {
			return nil, err
		}
		p.establish(proved)
		return evidence, nil
	}
	return &engine.Proof{K: 1}, nil
}
