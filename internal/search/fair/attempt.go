package fair

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/kernel"
	"kinduct/internal/kernel/scenario"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/proof"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// patientLimit is the work for a query that is expected to succeed.
const patientLimit = 10 * tuning.FairnessLimit

// attempt is an argument for one goal on one domain.
type attempt struct {
	*campaign
	ctx        context.Context
	domain     proof.Domain
	invariants []*core.Expr

	// current is the session of the last scenario, which the next one shares if it has the same model.
	current *session
	model   *core.Model
	samples *samples
	// cut is where a recursion was cut short, so that a deeper unfolding may help.
	cut   *system.Unsupported
	notes []string
}

func (a *attempt) close() {
	if a.current != nil {
		a.cut = cmp.Or(a.cut, a.current.Truncated())
		a.current.solver.Close()
		a.current = nil
	}
}

// domainOf is the attempt's domain, for a model with witnesses.
func (a *attempt) domainOf(model *core.Model) proof.Domain {
	domain := a.domain
	domain.Instance = &core.Instance{Model: model, Values: domain.Instance.Values}
	return domain
}

func (a *attempt) session(model *core.Model) (*session, error) {
	if a.current != nil && a.model == model {
		return a.current, nil
	}
	a.close()
	encoding, err := a.domainOf(model).Encode(a.ctx, a.job)
	if err != nil {
		return nil, err
	}
	s := &session{ctx: a.ctx, limit: a.limit(), hopeless: map[*smt.Term]bool{}}
	if err := s.open(encoding, a.invariants); err != nil {
		return nil, err
	}
	if s.solver, err = a.job.NewSolver(a.ctx, a.domain.Workload()); err != nil {
		return nil, err
	}
	s.dropImplied(a.invariants)
	a.current, a.model, a.samples = s, model, newSamples(a.ctx, a.job, model, tuning.TailStates<<a.tries)
	return s, nil
}

// prove tries again, with a deeper unfolding, if a recursion was cut short.
func (a *attempt) prove(goal *engine.Goal) (*kernel.Theorem, error) {
	task, err := kernel.NewLiveness(a.ctx, a.job.Family, goal, a.domain.Style(), a.job.Kernel())
	if err != nil {
		return nil, err
	}
	defer task.Close()
	var theorem *kernel.Theorem
	refutations, lemmas, err := a.argue(task, goal)
	if err == nil {
		theorem, err = a.certify(task, refutations, lemmas)
	}
	if _, failed := errors.AsType[*noProof](err); !failed || a.cut == nil {
		return theorem, err
	}
	if a.domain.Options.Depth == tuning.FairnessRecursion {
		return nil, a.cut
	}
	a.domain.Options.Depth, a.cut = tuning.FairnessRecursion, nil
	return a.prove(goal)
}

// argue refutes each scenario, and lists the invariants that it took.
func (a *attempt) argue(task *kernel.Liveness, goal *engine.Goal) (refutations []kernel.Refutation, lemmas []*core.Expr, err error) {
	defer a.close()
	s, err := a.session(task.Models()[0])
	if err != nil {
		return nil, nil, err
	}
	evaluates := s.prove(s.step, s.now(task.Evaluates()))
	if evaluates == nil {
		a.mayRetry = a.mayRetry || s.timeouts > 0
		return nil, nil, cmp.Or[error](s.err, s.unsupported, &noProof{mayRaiseAnError})
	}
	whole := since(evaluates)
	mined := mine(eval.New(a.ctx, a.domain.Instance), task.Constants(), a.domain.Options.Abstract)
	mined.wanted = goal.Property.Live
	for _, scenario := range task.Scenarios() {
		s, err := a.session(scenario.Model)
		if err != nil {
			return nil, nil, err
		}
		search := &argument{session: s, given: a.domain.Instance.Measures, measures: mined.measures, model: a.domain.Instance.Model, samples: a.samples}
		search.guesser = a.guesser(scenario, mined)
		because := search.refute(scenario, mined)
		if search.lacks != nil && s.err == nil {
			return nil, nil, &unfounded{[]*core.Expr{search.lacks}}
		} else if because == nil || s.err != nil {
			a.mayRetry = a.mayRetry || s.timeouts > 0 || a.tries == 0 && search.guesser != nil && search.guesser.supposed
			return nil, nil, cmp.Or[error](s.err, &noProof{cmp.Or(search.whyNoMeasure(), noArgument)})
		}
		refutations, whole.from = append(refutations, because.refutation()), append(whole.from, because)
	}
	if conjectures := whole.conjectures(); len(conjectures) > 0 {
		return nil, nil, &unfounded{conjectures}
	}
	a.notes = whole.measures(mined)
	return refutations, whole.lemmas(), nil
}

// guesser gives nil while the campaign does not guess.
func (a *attempt) guesser(s *scenario.Scenario, mined *candidates) *guesser {
	if !a.guessing {
		return nil
	}
	g := &guesser{scenario: s, variables: a.domain.Instance.Variables, samples: a.samples, spent: a.spent}
	g.pools = sync.OnceValue(func() []*pool {
		if a.job.Options.NoInfer || !tuning.Measures.IsOn() {
			return nil
		}
		return poolsOf(g.samples, mined, s)
	})
	return g
}

// certify finds how the lemmas are proved on each model, and hands it all to the kernel.
func (a *attempt) certify(task *kernel.Liveness, refutations []kernel.Refutation, lemmas []*core.Expr) (*kernel.Theorem, error) {
	var claims proof.Claims
	roots := claims.OfLemmas(lemmas...)
	evidence := kernel.Argument{Refutations: refutations, Inductions: map[*core.Model]kernel.Induction{}, Limit: patientLimit}
	for _, root := range roots {
		evidence.Lemmas = append(evidence.Lemmas, root.Claim)
	}
	for _, model := range task.Models() {
		induction, err := a.proveLemmas(task, model, roots, claims.OfLemmas(a.invariants...))
		if err != nil {
			return nil, err
		}
		evidence.Inductions[model] = induction
	}
	defer a.job.InKernel()()
	theorem, err := task.Prove(a.ctx, evidence)
	if a.job.Refused(err) {
		return nil, &noProof{"an argument from the fairness conditions was found, but " + err.Error()}
	}
	return theorem, err
}

func (a *attempt) proveLemmas(task *kernel.Liveness, model *core.Model, roots, others []*proof.Claim) (_ kernel.Induction, err error) {
	instantiator, err := task.Instantiator(a.ctx, model)
	if err != nil {
		return kernel.Induction{}, err
	}
	checker, err := proof.NewChecker(a.ctx, a.job, a.domainOf(model))
	if err != nil {
		return kernel.Induction{}, err
	}
	defer checker.Close()
	checker.Instantiator = instantiator
	checker.Add(others...)
	// Under a low limit the checker soon turns to its other ways, one of which may be how induction got through.
	var failure *proof.Failure
	for limit := tuning.Glance; limit <= patientLimit; limit *= 2 {
		if failure, err = checker.Prove(a.ctx, limit, roots...); failure == nil || err != nil || failure.Refuted || failure.Unsupported != nil {
			break
		}
	}
	if failure != nil {
		a.cut = cmp.Or(a.cut, checker.Truncated())
		err = &noProof{"an argument from the fairness conditions was found, but not a proof of what it rests on: " + failure.Claim.String()}
	}
	if err != nil {
		return kernel.Induction{}, err
	}
	return checker.Evidence(patientLimit, roots...), nil
}
