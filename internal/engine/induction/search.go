// The search runs on a small instance whose states have the shapes of the samples, so that its queries have no
// quantifiers and each counterexample to induction is a concrete state. The miner is asked for lemmas that rule
// that state out. If there are none, then no invariant that it can write excludes the state, nor what follows from
// it: those become samples too, and the lemmas that they refute are dropped.

package induction

import (
	"context"
	"slices"
	"time"

	"kinduct/internal/core"
	"kinduct/internal/engine"
	"kinduct/internal/engine/proof"
	"kinduct/internal/lemma"
)

type search struct {
	*prover
	*proof.Checker
	*judge
	samplers []*sampler // the first is of the instance that is searched
	miner    *lemma.Miner
	limit    time.Duration
	repairs  int // how many more counterexamples it may take on
	// stuck holds the counterexamples that no lemma rules out.
	stuck map[*proof.Claim]breach
	// misfits are states that seem reachable and have other shapes than the samples.
	misfits []core.State
	// types holds the simple facts that the shapes imply, once they are needed.
	types []*proof.Claim
}

func (p *prover) newSearch(ctx context.Context, samplers []*sampler, round int) (*search, error) {
	main := samplers[0]
	domain := proof.Domain{Instance: main.ev.Instance(), Options: p.options()}
	domain.Options.Samples = main.states
	if !main.isComplete() {
		domain.Options.Samples = shapeSamples(main.states, 4+round/2)
	}
	domain.Options.Samples = slices.Concat(domain.Options.Samples, p.misfits[main])
	checker, err := proof.NewChecker(ctx, p.job, domain)
	if err != nil {
		return nil, err
	}
	s := &search{
		prover: p, Checker: checker, judge: newJudge(main.ev), samplers: samplers,
		limit: 2 * time.Second << round, repairs: 300 << round, stuck: map[*proof.Claim]breach{},
	}
	s.Add(p.candidates()...)
	s.miner = p.newMiner(ctx, samplers, round)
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
		if err := s.repair(ctx, failure); err != nil {
			return false, err
		}
	}
	return false, ctx.Err()
}

func (s *search) repair(ctx context.Context, failure *proof.Failure) error {
	claim, stats := failure.Claim, s.job.Board.Stats()
	if !failure.Refuted {
		s.noteFailure(failure)
		s.Drop(claim)
		return nil
	}
	stats.Add("counterexamples to induction", 1)
	before, after, err := s.Counterexample(ctx, failure)
	if err != nil {
		return err
	}
	b := breach{before, after, failure.Action}
	trace("CTI", failure.Action, claim)
	if !failure.Initial {
		if claim.Kind != proof.Fits {
			stop := stats.Time("shrink")
			b = s.shrink(claim, s.Hypotheses(), b, s.samplers[0].states[0])
			stop()
		}
		stop := stats.Time("mine")
		lemmas := s.miner.Separate(ctx, s.ev, b.before)
		stop()
		for _, l := range lemmas {
			trace("   +", l)
		}
		if len(lemmas) > 0 {
			s.Add(s.claims.OfLemmas(lemmas...)...)
			s.job.Board.Report(engine.Progress{Engine: engine.Induction, Phase: "inferring lemmas", Lemmas: len(s.Hypotheses())})
			return nil
		}
	}
	trace("  STUCK", b)
	s.stuck[claim] = b
	s.concede(ctx, claim, b)
	return nil
}

// concede treats the states of a breach as reachable.
func (s *search) concede(ctx context.Context, claim *proof.Claim, b breach) {
	s.Drop(claim)
	if claim.Kind != proof.Lemma && claim.Kind != proof.Fits || b.after == nil {
		return
	}
	states := append(s.samplers[0].wander(b.after, 6, 8), b.after)
	if claim.Kind == proof.Fits {
		s.misfits = append(s.misfits, states...)
		return
	}
	// A lemma that was wrong suggests that the samples are too few.
	main := s.samplers[0]
	known := len(main.states)
	main.grow(ctx, min(known/4, 500))
	states = append(states, main.states[known:]...)
	s.miner.Add(s.ev, states...)
	for _, h := range s.Hypotheses() {
		if h.Kind == proof.Lemma && slices.ContainsFunc(states, func(state core.State) bool { return !s.holds(h, state, nil) }) {
			trace("   -", h)
			s.Drop(h)
		}
	}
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
