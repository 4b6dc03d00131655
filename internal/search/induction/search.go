// The search runs on a small instance whose states have the shapes of the samples, so that its queries have no
// quantifiers and each counterexample to induction is a concrete state. The miner is asked for lemmas that rule
// that state out. If there are none, then no invariant that it can write excludes the state, nor what follows from
// it: those become samples too, and the lemmas that they refute are dropped.

package induction

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/lemma"
	"kinduct/internal/search/proof"
	"kinduct/internal/search/sample"
	"kinduct/internal/tla/core"
)

type search struct {
	*prover
	*proof.Checker
	*judge
	samplers   []*sample.Sampler // the first is of the instance that is searched
	miner      *lemma.Miner
	roomy      *roomy // nil if there is no need of one
	limit      tuning.Work
	reach      int        // how many states the sampler expands on the way to each counterexample
	everything core.State // has in its sets all that the shapes allow for
	random     *rand.Rand
	plain      core.State // an initial state
	mined      int        // how many of the first sampler's notable states the miner has
	repairs    int        // how many more counterexamples it may take on
	failures   map[*proof.Claim]int
	// benched holds the lemmas that others have made needless, for now.
	benched []*proof.Claim
	// reasons holds, for each lemma that was mined, a state that no other rules out.
	reasons map[*proof.Claim]core.State
	// stuck holds the counterexamples that no lemma rules out.
	stuck map[*proof.Claim]breach
	// misfits are states that seem reachable and have other shapes than the samples.
	misfits []core.State
	// types holds the simple facts that the shapes imply.
	types        []*proof.Claim
	typesSettled bool
}

func (p *prover) newSearch(ctx context.Context, samplers []*sample.Sampler, round int) (*search, error) {
	main := samplers[0]
	domain := proof.Domain{Instance: main.Evaluator.Instance(), Options: p.options()}
	domain.Options.Samples = slices.Concat(p.shapeSamples(main, round), p.misfits[main])
	checker, err := proof.NewChecker(ctx, p.job, domain)
	if err != nil {
		return nil, err
	}
	s := &search{
		prover: p, Checker: checker, judge: newJudge(main.Evaluator), samplers: samplers,
		limit: tuning.SearchPatience * tuning.FirstLimit << round, reach: tuning.ApproachStates << p.effort, repairs: tuning.Repairs << p.effort,
		stuck: map[*proof.Claim]breach{}, failures: map[*proof.Claim]int{}, reasons: map[*proof.Claim]core.State{},
	}
	s.plain, s.mined = main.Notable(0)[0], len(main.Notable(0))
	s.everything, s.random = joined(domain.Options.Samples), rand.New(rand.NewPCG(uint64(p.job.Options.Seed), 2))
	s.Add(append(p.candidates(), proof.Evaluable)...)
	s.miner = p.newMiner(ctx, samplers, p.effort)
	if p.quorums = s.miner.HasQuorums(); p.quorums {
		s.roomy = s.newRoomy(ctx)
	}
	s.types = p.claims.OfLemmas(s.miner.Types()...)
	return s, nil
}

// settle adds and drops lemmas until the roots are inductive here, or one of them cannot be.
func (s *search) settle(ctx context.Context, roots ...*proof.Claim) (bool, error) {
	for ctx.Err() == nil && !slices.ContainsFunc(roots, func(root *proof.Claim) bool { return !s.Has(root) }) {
		failure, err := s.Check(ctx, s.limit, roots...)
		if failure == nil || err != nil {
			return err == nil, err
		}
		if s.repairs--; s.repairs < 0 {
			break
		}
		if err := s.repair(ctx, failure, roots); err != nil {
			return false, err
		}
	}
	return false, ctx.Err()
}

// repair deals with a failure: by dropping the claim, or by adding lemmas that rule out the counterexample.
func (s *search) repair(ctx context.Context, failure *proof.Failure, roots []*proof.Claim) error {
	claim := failure.Claim
	if !failure.Refuted {
		s.noteFailure(failure)
		s.Drop(claim)
		return nil
	}
	s.job.Board.Stats().Add("counterexamples to induction", 1)
	before, after, err := s.Counterexample(ctx, failure)
	if err != nil {
		return err
	}
	b := breach{before: before, after: after, action: failure.Action}
	// A lemma that keeps failing may be false, or stronger than is needed. Mining for a heavy one is dear.
	s.failures[claim]++
	doubted := claim.IsHeavy() || bits.OnesCount(uint(s.failures[claim])) == 1
	if doubted && claim.Kind == obligation.Lemma && !slices.Contains(roots, claim) {
		if needless, err := s.Bypass(ctx, s.limit, claim, roots...); needless || err != nil {
			s.bench(claim)
			return err
		}
	}
	if !failure.Initial {
		if claim.Kind != obligation.Fits {
			b = s.shrink(claim, s.Hypotheses(), b, s.plain)
		}
		if s.sampleNear(ctx, b.before); !s.Has(claim) {
			return nil
		}
		if lemmas := s.exclude(ctx, claim, b); len(lemmas) > 0 {
			return s.adopt(ctx, lemmas, b.before)
		}
	}
	s.stuck[claim] = b
	s.Drop(claim)
	if claim.Kind != obligation.Fits && claim.Kind != obligation.Lemma {
		return nil
	}
	states := append(s.samplers[0].Wander(b.after, tuning.WanderSteps), b.after)
	if claim.Kind == obligation.Fits {
		s.misfits = append(s.misfits, states...)
	} else if !slices.ContainsFunc(s.Hypotheses(), func(h *proof.Claim) bool { return h.Kind == obligation.Always && !s.holdsOfAll(h, states) }) {
		// A state that leads to a fault is taken to be unreachable all the same, and beyond the miner.
		s.accept(ctx, s.judge, states)
	}
	return nil
}

// sampleNear gives the miner reachable states that are like one to be ruled out, since those are the ones that
// refute a wrong guess.
func (s *search) sampleNear(ctx context.Context, target core.State) {
	main := s.samplers[0]
	// Sampling keeps step with mining, which takes long when the samples let many wrong guesses through.
	main.Grow(ctx, s.miner.Work()/tuning.MinerWorkPerStep)
	main.Approach(ctx, target, s.reach)
	states := main.Notable(s.mined)
	s.mined += len(states)
	s.accept(ctx, s.judge, states)
	if s.roomy != nil {
		s.sampleRoomy(ctx)
	}
}

// accept takes states of a judge's instance for reachable, and drops the claims that they refute. A goal may be false
// in another instance than the search's.
func (s *search) accept(ctx context.Context, j *judge, states []core.State) {
	s.miner.Add(j.ev, states...)
	s.benched = slices.DeleteFunc(s.benched, func(h *proof.Claim) bool { return !j.holdsOfAll(h, states) })
	for _, h := range s.Hypotheses() {
		if (h.Kind == obligation.Lemma || j == s.judge) && !j.holdsOfAll(h, states) && ctx.Err() == nil {
			s.Drop(h)
		}
	}
}

// exclude finds lemmas that are false before a breach.
func (s *search) exclude(ctx context.Context, claim *proof.Claim, b breach) []*proof.Claim {
	if at := slices.IndexFunc(s.benched, func(h *proof.Claim) bool { return !s.holds(h, b.before, nil) }); at >= 0 {
		lemma := s.benched[at]
		s.benched = slices.Delete(s.benched, at, at+1)
		return []*proof.Claim{lemma}
	}
	defer s.job.Board.Stats().Time("mine")()
	target := lemma.Target{Evaluator: s.ev, State: b.before, Bias: tuning.VariantBias}
	for _, h := range s.Hypotheses() {
		if h.IsHeavy() && b.after != nil && !s.holds(h, b.after, nil) {
			target.Failing = append(target.Failing, h.Expr)
		}
	}
	if claim.Kind != obligation.Fits {
		target.Variants = s.variants(claim, b)
	}
	lemmas := s.miner.Separate(ctx, target)
	s.job.Board.Report(engine.Progress{Engine: engine.Induction, Phase: "inferring lemmas", Lemmas: len(s.Hypotheses())})
	return s.claims.OfLemmas(lemmas...)
}

// settleEach keeps those of some lemmas that it can make inductive here.
func (s *search) settleEach(ctx context.Context, lemmas []*proof.Claim) (kept []*proof.Claim, err error) {
	s.Add(lemmas...)
	for _, claim := range lemmas {
		if _, err := s.settle(ctx, claim); err != nil {
			return nil, err
		}
	}
	return s.Survivors(ctx, s.limit, lemmas...)
}
