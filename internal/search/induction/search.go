// The search runs on a small instance whose states have the shapes of the samples, so that its queries have no
// quantifiers and each counterexample to induction is a concrete state. While the roots stand in the pool, the solver
// is asked for a counterexample in their support. Once one has fallen, the miner is asked for lemmas.

package induction

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/lemma"
	"kinduct/internal/search/proof"
	"kinduct/internal/search/sample"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

type search struct {
	*prover
	*proof.Checker
	*judge
	samplers   []*sample.Sampler // the first is of the instance that is searched
	miner      *lemma.Miner
	roomy      *roomy // nil if there is no need of one
	round      int
	limit      tuning.Work
	everything core.State // has in its sets all that the shapes allow for
	random     *rand.Rand
	plain      core.State // an initial state
	mined      int        // how many of the first sampler's notable states the miner has
	patience   int        // how much more of the miner's work it may take
	unsampled  int        // the miner's work since the last sampling
	// misfits are states that seem reachable and have other shapes than the samples.
	misfits []core.State
	// types holds the simple facts that the shapes imply.
	types []*proof.Claim
}

func (p *prover) newSearch(ctx context.Context, samplers []*sample.Sampler, round int) (*search, error) {
	miner := p.newMiner(ctx, samplers, p.effort)
	usual := samplers[0]
	if round == 0 && !miner.HasQuorums() {
		samplers = p.pairFirst(samplers)
	}
	main := samplers[0]
	p.paired = main != usual
	domain := proof.Domain{Instance: main.Evaluator.Instance(), Options: p.options()}
	domain.Options.Horizon = main.Evaluator.Horizon
	// In the job's own instance the proof may end on the shapes themselves, and tight ones need the fewest lemmas.
	loose := domain.Instance != p.job.Instance || p.stretch
	domain.Options.Samples = slices.Concat(p.shapeSamples(main, round), p.misfits[main])
	everything := joined(domain.Options.Samples)
	if loose {
		domain.Options.Samples = loosened(domain.Options.Samples, value.Int(1+p.integers))
	}
	if domain.Instance != p.job.Instance {
		// It takes more messages than that to make up two quorums.
		if domain.Options.Slots.OfBags = tuning.FirstSlots + round; !miner.HasQuorums() {
			domain.Options.Slots.OfSets = tuning.FirstSlots + round
		}
	}
	checker, err := proof.NewChecker(ctx, p.job, domain)
	if err != nil {
		return nil, err
	}
	s := &search{
		prover: p, Checker: checker, judge: newJudge(main.Evaluator), samplers: samplers, miner: miner, round: round,
		limit: tuning.SearchPatience * tuning.FirstLimit << round, everything: everything,
		plain: main.Notable(0)[0], mined: len(main.Notable(0)), random: rand.New(rand.NewPCG(uint64(p.job.Options.Seed), 2)),
	}
	if miner.HasQuorums() && domain.Instance != p.job.Instance {
		p.abstractListedSets(ctx)
	}
	if len(p.realms) > 0 && domain.Instance != p.job.Instance && p.realms[0].IsAbstract() {
		if s.Ally, err = p.checker(ctx, p.realms[0]); err != nil {
			s.Close()
			return nil, err
		}
	}
	for _, sampler := range samplers {
		s.refute(ctx, newJudge(sampler.Evaluator), sampler.Notable(p.judged[sampler]))
		p.judged[sampler] = len(sampler.Notable(0))
	}
	if s.miner.HasQuorums() {
		s.roomy = s.newRoomy(ctx)
	}
	s.types = p.claims.OfLemmas(s.miner.Types()...)
	p.pool.reopen()
	p.pool.add(slices.Concat(s.Covering(), p.candidates())...)
	if loose {
		p.pool.add(s.types...)
	}
	return s, nil
}

// settle seeks lemmas until the roots are inductive here, or one of them cannot be made so.
func (s *search) settle(ctx context.Context, roots ...*proof.Claim) (bool, error) {
	s.pool.add(roots...)
	for ctx.Err() == nil {
		if at := slices.IndexFunc(roots, func(root *proof.Claim) bool { return !s.pool.stands(root) }); at >= 0 {
			gap := s.pool.gap(roots[at])
			if gap == nil || s.patience < 0 || !s.pool.mayHold(roots[at]) {
				s.noteMisfit(roots[at])
				return false, nil
			}
			if err := cmp.Or(s.fill(ctx, gap), s.secure(ctx)); err != nil {
				return false, err
			}
			continue
		}
		s.restrict()
		start := s.job.Meter.Spent()
		failure, err := s.Check(ctx, s.limit, roots...)
		work := int((s.job.Meter.Spent()-start)/tuning.Tick) * tuning.MinerWorkPerTick
		s.charge(work)
		if failure == nil || err != nil {
			return err == nil, err
		}
		s.showProgress(roots)
		if err := s.learn(ctx, failure); err != nil {
			return false, err
		}
	}
	return false, ctx.Err()
}

func (s *search) charge(work int) {
	s.patience, s.unsampled, s.worked = s.patience-work, s.unsampled+work, s.worked+work
}

// restrict leaves the checker with the claims that stand.
func (s *search) restrict() {
	for _, claim := range s.pool.claims {
		switch {
		case claim.IsShape():
		case s.pool.stands(claim):
			s.Add(claim)
		default:
			s.Drop(claim)
		}
	}
}

func (s *search) showProgress(roots []*proof.Claim) {
	closed, all := s.Closed(roots...)
	s.job.Board.Report(engine.Progress{Engine: engine.Induction, Phase: "inferring lemmas", Lemmas: len(s.Cone(roots...)) - len(roots), Closed: closed, Obligations: all})
}

// learn puts a failure in the pool.
func (s *search) learn(ctx context.Context, failure *proof.Failure) error {
	defer s.pool.fell()
	s.patience -= tuning.CounterexampleWork
	standing := s.pool.standing[failure.Claim]
	if !failure.Refuted {
		s.noteFailure(failure)
		standing.shelved = true
		return nil
	}
	s.job.Board.Stats().Add("counterexamples to induction", 1)
	before, after, err := s.Counterexample(ctx, failure)
	if err != nil && before != nil && !failure.Claim.IsShape() {
		// A step may make what cannot be read from a model, such as a slice between two of its integers.
		if b, found := s.breachAt(failure.Claim, before); found {
			after, err = b.after, nil
		}
	}
	if err != nil {
		standing.shelved = true
		return s.tolerate(err)
	}
	e := &example{judge: s.judge, claim: failure.Claim}
	e.set(breach{before: before, after: after, action: failure.Action})
	switch {
	case failure.Initial && failure.Claim.Kind == obligation.Lemma:
		s.accept(ctx, s.judge, []core.State{after})
		standing.refuted = true
	case failure.Initial:
		s.misfits, standing.shelved = append(s.misfits, after), true
	case s.pool.isBlocked(e) && !s.IsFresh():
		// The model breaks a hypothesis. A new session may not repeat that, which is cheaper than to lose the lemma.
		return s.Renew(ctx)
	case s.pool.isBlocked(e):
		// The solver assumes nothing of a lemma where its encoding may fail, so it would give this state again.
		s.pool.standing[e.blocker].shelved = true
	default:
		s.pool.examples = append(s.pool.examples, e)
	}
	return nil
}

// fill takes one step in the search for lemmas that rule out an example.
func (s *search) fill(ctx context.Context, e *example) error {
	if e.quest == nil {
		e.quest = s.miner.Seek(s.aimAt(e))
		s.sampleNear(ctx, e)
		return nil
	}
	stop := s.job.Board.Stats().Time("mine")
	e.quest.Avoid(s.pool.deadEnds(e)...)
	lemmas := e.quest.Next(ctx)
	stop()
	s.charge(1 + s.miner.Work())
	claims, err := s.strongest(ctx, lemmas, e.quest)
	s.pool.add(claims...)
	return err
}

// strongest hands back to a quest each of its lemmas that one of the others implies, since each would have to be checked.
func (s *search) strongest(ctx context.Context, lemmas []*core.Expr, q *lemma.Quest) ([]*proof.Claim, error) {
	claims := proof.LightestFirst(s.claims.OfLemmas(lemmas...))
	s.restrict()
	standing := s.Hypotheses()
	s.Add(claims...)
	for i := len(claims) - 1; i >= 0 && len(claims) > 1; i-- {
		// A heavy lemma is no substitute for a light one.
		others := slices.DeleteFunc(slices.Clone(claims), func(o *proof.Claim) bool { return o == claims[i] || o.IsHeavy() && !claims[i].IsHeavy() })
		implied, err := s.Implies(ctx, slices.Concat(standing, others), claims[i])
		if err != nil {
			return nil, err
		} else if implied {
			s.Drop(claims[i])
			q.Postpone(claims[i].Expr)
			claims = slices.Delete(claims, i, i+1)
		}
	}
	return claims, nil
}

// aimAt shrinks an example, and describes it for the miner.
func (s *search) aimAt(e *example) lemma.Target {
	defer s.job.Board.Stats().Time("shrink")()
	target := lemma.Target{Evaluator: e.judge.ev, Bias: tuning.VariantBias}
	if e.judge.ev == s.ev && !e.claim.IsShape() {
		if !e.shrunk {
			e.set(s.shrink(e.claim, s.pool.hypotheses(func(h *proof.Claim) bool { return s.pool.mayHold(h) && e.satisfies(h) }), e.breach, s.plain))
			e.shrunk = true
			s.pool.revive()
		}
		target.Variants, target.Wary = s.variants(e.claim, e.breach), len(s.pool.like(e)) >= tuning.WaryExamples
	}
	target.State, target.Next, target.Fails = e.before, e.after, e.claim == proof.Evaluable
	if e.claim.IsPredicate() || e.claim.Kind == obligation.Step {
		target.Broken = e.claim.Expr
	}
	return target
}

// noteMisfit takes the end of a step that leaves the shapes, and that no lemma rules out, for reachable.
func (s *search) noteMisfit(root *proof.Claim) {
	if e := s.pool.standing[root].felled; e != nil && root.IsShape() {
		s.misfits = append(append(s.misfits, s.samplers[0].Wander(e.after, tuning.WanderSteps)...), e.after)
	}
}

// sampleNear gives the miner reachable states that are like one to be ruled out, since those are the ones that
// refute a wrong guess.
func (s *search) sampleNear(ctx context.Context, e *example) {
	main := s.samplers[0]
	// Sampling keeps step with mining, which takes long when the samples let many wrong guesses through.
	main.Grow(ctx, s.unsampled/tuning.MinerWorkPerStep)
	if e.judge.ev == s.ev {
		main.Approach(ctx, e.before, tuning.ApproachStates<<s.effort)
	}
	states := main.Notable(s.mined)
	s.mined += len(states)
	s.judged[main] = s.mined
	s.accept(ctx, s.judge, states)
	if s.roomy != nil {
		s.sampleRoomy(ctx)
	}
	s.unsampled = 0
}

// accept takes states of a judge's instance for reachable.
func (s *search) accept(ctx context.Context, j *judge, states []core.State) (refuted bool) {
	s.miner.Add(j.ev, states...)
	return s.refute(ctx, j, states)
}

// refute withdraws the lemmas that are false in reachable states, and says whether there are any.
func (s *search) refute(ctx context.Context, j *judge, states []core.State) (some bool) {
	defer s.job.Board.Stats().Time("judge")()
	for _, claim := range s.pool.claims {
		standing := s.pool.standing[claim]
		if claim.Kind == obligation.Lemma && !standing.refuted && !j.holdsOfAll(claim, states) && ctx.Err() == nil {
			standing.refuted, some = true, true
		}
	}
	s.pool.fell()
	return some
}

// settleEach keeps those of some lemmas that it can make inductive here, with a little work for each.
func (s *search) settleEach(ctx context.Context, lemmas []*proof.Claim) (kept []*proof.Claim, err error) {
	s.pool.add(lemmas...)
	for _, claim := range lemmas {
		s.patience = tuning.SideLemmaWork
		if _, err := s.settle(ctx, claim); err != nil {
			return nil, err
		}
	}
	s.restrict()
	return s.Survivors(ctx, s.limit, lemmas...)
}
