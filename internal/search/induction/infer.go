package induction

import (
	"cmp"
	"context"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/proof"
	"kinduct/internal/search/sample"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// infer is one round of the search for lemmas.
func (p *prover) infer(ctx context.Context, round int, limit tuning.Work) error {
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
		if samplers[0].HasFault(goal) || !p.isOpen(goal) {
			continue
		}
		if err := s.pursue(ctx, goal, limit); err != nil {
			return p.tolerate(err)
		}
		// The other goals are likely to rest on the same lemmas, which this instance has shown to be too small for.
		if p.mustGrow && p.isOpen(goal) && round == 0 && s.Domain.Instance != p.job.Instance {
			break
		}
	}
	p.misfits[samplers[0]] = append(p.misfits[samplers[0]], s.misfits...)
	return nil
}

// newSampler makes one that can also take a step which chooses from Nat.
func (p *prover) newSampler(ctx context.Context, instance *core.Instance) *sample.Sampler {
	s := sample.New(ctx, p.job, instance)
	s.Evaluator.Horizon = tuning.Horizon
	return s
}

func (p *prover) samplerOf(ctx context.Context, instance *core.Instance) *sample.Sampler {
	name := p.job.Family.Describe(instance)
	if p.samplers[name] == nil {
		p.samplers[name] = p.newSampler(ctx, instance)
	}
	return p.samplers[name]
}

// sample gathers states in the instances of a round, and reports the faults that it meets.
func (p *prover) sample(ctx context.Context, round int) (samplers []*sample.Sampler) {
	f := p.job.Family
	for _, instance := range instancesFor(ctx, p.job, p.growth) {
		s, n := p.samplerOf(ctx, instance), tuning.FirstSamples<<min(round, tuning.SampleDoublings)
		if len(samplers) > 0 {
			n /= 3
		}
		p.job.Board.Report(engine.Progress{Engine: engine.Induction, Phase: "sampling " + f.Describe(instance)})
		s.Grow(ctx, n-s.Steps())
		faulty := false
		for _, goal := range p.open() {
			switch states, found := s.Fault(goal); {
			case !found:
			case !f.Has(instance):
				faulty = true
			default:
				p.report(eval.New(ctx, instance), goal, states)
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
func (s *search) pursue(ctx context.Context, goal *engine.Goal, limit tuning.Work) error {
	roots := s.claims.OfGoal(goal)
	// The real domain may do better where this fails, so the search goes on without it.
	s.patience = tuning.EvaluableWork << s.effort
	if evaluable, err := s.settle(ctx, proof.Evaluable); err != nil {
		return err
	} else if evaluable {
		roots = engine.AppendNew(slices.Clip(roots), proof.Evaluable)
	}
	s.patience = tuning.GoalWork << (2 * s.effort)
	retrying := false
	for range tuning.TransferAttempts {
		inductive, err := s.settle(ctx, roots...)
		if err != nil || !inductive {
			s.noteStuck(goal)
			s.mustWiden = s.mustWiden || !retrying
			return err
		}
		s.keep(slices.DeleteFunc(s.Cone(roots...), (*proof.Claim).IsHeavy))
		if err := s.Lighten(ctx, limit/2, roots...); err != nil {
			return err
		}
		s.keep(s.Cone(roots...))
		failure, err := s.transfer(ctx, goal, limit)
		if failure == nil || err != nil {
			return err
		}
		if failure.Claim == proof.Evaluable && !slices.Contains(roots, proof.Evaluable) {
			roots = append(slices.Clip(roots), proof.Evaluable)
			continue
		}
		if err := s.proveHere(ctx, goal, limit); err != nil || !s.isOpen(goal) {
			return err
		}
		s.mustGrow = true
		failed := s.pool.standing[failure.Claim]
		if failed != nil && failure.Claim.Kind == obligation.Lemma {
			failed.strikes++
		}
		switch suspect := s.suspect(failure, roots); {
		case failed != nil && failed.strikes >= tuning.Strikes:
			// A larger instance has not shown why it fails, so the search does without it.
			failed.shelved = true
			s.pool.fell()
		case s.growRoomy(ctx, tuning.MostRoomySteps/4):
			// The search goes on without the lemmas that were true of its small instance alone.
		case suspect != nil && (!s.paired || failure.Unsupported != nil):
			s.pool.standing[suspect].shelved = true
			s.pool.fell()
			s.patience, retrying = min(s.patience, tuning.SubstituteWork), true
		default:
			return nil
		}
	}
	return nil
}

// suspect picks the lemma, if any, for which a substitute may mend a proof that has failed on the real domain: one that has
// no encoding there, or the heaviest in the argument that failed. The solver may be lost with it, or it may do by counting
// what takes another lemma among more members.
func (s *search) suspect(failure *proof.Failure, roots []*proof.Claim) *proof.Claim {
	suspects := []*proof.Claim{failure.Claim}
	if failure.Unsupported == nil {
		suspects = proof.LightestFirst(append(suspects, s.Needs(failure.Claim, failure.Action)...))
	}
	for _, claim := range slices.Backward(suspects) {
		if claim.Kind == obligation.Lemma && s.pool.stands(claim) && (claim.IsHeavy() || failure.Unsupported != nil) && slices.Contains(s.Cone(roots...), claim) {
			return claim
		}
	}
	return nil
}

// secure proves on the real domain, now and then, the lemmas that are inductive here, so that a run which ends before
// its goals are proved has something to show.
func (s *search) secure(ctx context.Context) error {
	if s.worked < tuning.SecureAfter+tuning.SecureGrowth*s.secured || len(s.realms) == 0 {
		return nil
	}
	s.secured = s.worked
	c, err := s.checker(ctx, s.realms[0])
	if c == nil {
		return err
	}
	s.restrict()
	lemmas := slices.DeleteFunc(s.Hypotheses(), func(h *proof.Claim) bool { return h.Kind != obligation.Lemma || h.IsHeavy() || !s.IsClosed(h) })
	if len(lemmas) == 0 {
		return nil
	}
	c.Guide = s.Checker
	c.Drop(c.Hypotheses()...)
	c.Add(slices.Concat(s.Cone(lemmas...), s.types)...)
	held, err := c.Secure(ctx, tuning.Glance, lemmas...)
	s.establish(held)
	return err
}

// keep remembers lemmas for the proofs and rounds to come.
func (p *prover) keep(claims []*proof.Claim) {
	for _, claim := range claims {
		if claim.Kind == obligation.Lemma {
			p.found = engine.AppendNew(p.found, claim)
		}
	}
}

// transfer tries a proof that the search has found on each real domain. It gives the first failure.
func (s *search) transfer(ctx context.Context, goal *engine.Goal, limit tuning.Work) (first *proof.Failure, err error) {
	for _, r := range s.realms {
		c, err := s.checker(ctx, r)
		if err != nil {
			return nil, err
		} else if c == nil {
			continue
		}
		c.Guide, c.Doubtful = s.Checker, s.round < tuning.DoubtfulRounds
		c.Drop(c.Hypotheses()...)
		c.Add(slices.DeleteFunc(s.candidates(), func(claim *proof.Claim) bool { return !s.Has(claim) })...)
		// A lemma that the small instance could do without may be needed at other sizes.
		c.Add(slices.DeleteFunc(s.Hypotheses(), (*proof.Claim).IsHeavy)...)
		// What the shapes of the samples imply took no lemma in the search, but may on the real domain.
		c.Add(s.types...)
		failure, err := s.prove(ctx, c, goal, limit)
		if failure == nil || err != nil {
			return nil, err
		}
		// Listing a large set is slow, and fails too if the lemmas are only good for a small one.
		if first = cmp.Or(first, failure); failure.Unsupported == nil && r.IsAbstract() && s.Domain.Instance != s.job.Instance && s.growth < 2 {
			break
		}
	}
	return cmp.Or(first, &proof.Failure{Claim: s.claims.OfGoal(goal)[0]}), nil
}

// proveHere finishes the proof on the search's own system, if that is of the job's one instance, by showing that
// no reachable state has another shape.
func (s *search) proveHere(ctx context.Context, goal *engine.Goal, limit tuning.Work) error {
	if s.Domain.Instance != s.job.Instance {
		return nil
	}
	inductive, err := s.settle(ctx, s.Covering(s.claims.OfGoal(goal)...)...)
	if inductive {
		_, err = s.prove(ctx, s.Checker, goal, limit)
	}
	return err
}
