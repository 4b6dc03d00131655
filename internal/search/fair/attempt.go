package fair

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/proof"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/temporal"
)

// deepRecursion is how far a recursion is unfolded once the default has cut it short.
const deepRecursion = 32

// patientLimit is the time for a query that is expected to succeed.
const patientLimit = 10 * queryLimit

// attempt is an argument for one property on one domain.
type attempt struct {
	ctx        context.Context
	job        *engine.Job
	domain     proof.Domain
	invariants []*core.Expr

	// current is the session of the last scenario, which the next one shares if it has the same witnesses.
	current   *session
	witnesses []witness
	// encoded lists the instances of all the sessions. The first has no witnesses.
	encoded []*core.Instance
	// cut is where a recursion was cut short, so that a deeper unfolding may help.
	cut *system.Unsupported
}

func (a *attempt) close() {
	if a.current != nil {
		a.cut = cmp.Or(a.cut, a.current.system.Truncated())
		a.current.solver.Close()
		a.current = nil
	}
}

func (a *attempt) session(s *scenario) (*session, error) {
	if a.current != nil && slices.EqualFunc(a.witnesses, s.witnesses, func(v, w witness) bool { return v.ghost == w.ghost }) {
		return a.current, nil
	}
	a.close()
	instance := &core.Instance{Model: s.withWitnesses(a.domain.Instance.Model), Values: a.domain.Instance.Values}
	encoded, err := a.job.Encode(a.ctx, instance, a.domain.Options)
	if err != nil {
		return nil, err
	}
	solver, err := a.newSolver()
	if err != nil {
		return nil, err
	}
	a.current, a.witnesses = &session{ctx: a.ctx, system: encoded, solver: solver}, s.witnesses
	if !slices.ContainsFunc(a.encoded, func(other *core.Instance) bool { return other.Model == instance.Model }) {
		a.encoded = append(a.encoded, instance)
	}
	return a.current, a.current.open(instance.Model, a.invariants)
}

func (a *attempt) newSolver() (smt.Solver, error) {
	if a.domain.IsAbstract() {
		return a.job.NewSolver(a.ctx, smt.Quantified)
	}
	return a.job.NewSolver(a.ctx, smt.Incremental)
}

// prove tries again, with a deeper unfolding, if a recursion was cut short.
func (a *attempt) prove(property []*core.Expr) (*engine.Proof, error) {
	a.encoded = nil
	found, err := a.argue(property)
	if err == nil {
		err = a.justify(found)
	}
	if _, failed := errors.AsType[*noProof](err); !failed || a.cut == nil {
		return found, err
	}
	if a.domain.Options.Depth == deepRecursion {
		return nil, a.cut
	}
	a.domain.Options.Depth, a.cut = deepRecursion, nil
	return a.prove(property)
}

func (a *attempt) argue(property []*core.Expr) (*engine.Proof, error) {
	defer a.close()
	model, ev := a.domain.Instance.Model, eval.New(a.ctx, a.domain.Instance)
	constants, fairness := constantsOf(ev, a.domain), conditions(core.Conj(model.Fairness...))
	parser := temporal.NewParser(constants)
	negation, fair, err := parser.Violation(model.Fairness, property)
	if err != nil {
		return nil, err
	}
	clauses := []clause{{Formula: negation}}
	for _, condition := range fairness {
		f, err := parser.Parse(condition)
		if err != nil {
			return nil, err
		}
		clauses = append(clauses, clause{Formula: f, because: &reason{condition: condition}})
	}
	whole, err := a.evaluates(parser.Evaluation(negation, fair))
	if err != nil {
		return nil, err
	}
	mined := mine(model, constants, anyInitial(ev))
	for _, s := range scenarios(model, parser, clauses) {
		session, err := a.session(&s)
		if err != nil {
			return nil, err
		}
		because := (&argument{session: session}).refute(&s, mined)
		if because == nil || session.err != nil {
			return nil, cmp.Or[error](session.err, &noProof{"no argument from the fairness conditions was found; an invariant given by --lemma may help"})
		}
		if err := a.recheck(because); err != nil {
			return nil, err
		}
		whole.from = append(whole.from, because)
	}
	return whole.proof(fairness, a.job.Options.Evidence), nil
}

// evaluates gives the reason why no state or step raises an error in the property or the fairness.
func (a *attempt) evaluates(e temporal.Evaluation) (*reason, error) {
	s, err := a.session(&scenario{})
	if err != nil {
		return nil, err
	}
	all := core.Conj(e.State.Expr(), e.Step.Expr())
	because := s.prove(s.step, s.now(all), func() string { return fmt.Sprintf("No step raises an error in\n%s", all) })
	if because == nil {
		return nil, cmp.Or[error](s.err, s.unsupported, &noProof{mayRaiseAnError})
	}
	return because, a.recheck(because)
}

// recheck puts the queries on which a reason of the current session rests to a new solver, as plain assertions.
// They are unsat cores, and a wrong one would drop a case, or an invariant that has to be proved.
func (a *attempt) recheck(because *reason) error {
	solver, err := a.newSolver()
	if err != nil {
		return err
	}
	defer solver.Close()
	for _, step := range because.all() {
		if step.says == "" {
			continue
		}
		solver.Push()
		solver.Assert(a.current.system.Terms().And(step.refuted...))
		answer, err := solver.Check(a.ctx, patientLimit)
		if solver.Pop(); answer != smt.Unsat || err != nil {
			return cmp.Or[error](err, &noProof{"an argument from the fairness conditions was found, but a second solver session did not confirm it"})
		}
	}
	return nil
}

// justify proves, for each model that the argument encoded, the invariants that it used, and that no step fails: an
// encoding has no successor for a step that may fail, so a proof of that on another would not do.
func (a *attempt) justify(found *engine.Proof) error {
	used := found.Lemmas
	var queries []engine.Query
	for i, instance := range a.encoded {
		inductive, err := a.proveLemmas(proof.Domain{Instance: instance, Options: a.domain.Options}, used)
		if err != nil {
			return err
		}
		// The proof of the goal's safety parts has queries with the same names.
		prefix := "fairness-lemmas-"
		if i == 0 {
			found.Lemmas, found.Supports = inductive.Lemmas, inductive.Supports
		} else {
			found.Lemmas, prefix = engine.AppendNew(found.Lemmas, inductive.Lemmas...), fmt.Sprintf("%switnesses%d-", prefix, i)
		}
		for _, query := range inductive.Queries {
			query.Name = prefix + query.Name
			queries = append(queries, query)
		}
	}
	found.Queries = append(queries, found.Queries...)
	return nil
}

func (a *attempt) proveLemmas(domain proof.Domain, lemmas []*core.Expr) (*engine.Proof, error) {
	checker, err := proof.NewChecker(a.ctx, a.job, domain)
	if err != nil {
		return nil, err
	}
	defer checker.Close()
	var claims proof.Claims
	roots := claims.OfLemmas(lemmas...)
	checker.Add(claims.OfLemmas(a.invariants...)...)
	inductive, failure, err := checker.Conclude(a.ctx, patientLimit, 0, roots...)
	if failure != nil && err == nil {
		a.cut = cmp.Or(a.cut, checker.Truncated())
		return nil, &noProof{"an argument from the fairness conditions was found, but not a proof of what it rests on: " + failure.Claim.String()}
	}
	return inductive, err
}

// anyInitial gives an initial state, or nil.
func anyInitial(ev *eval.Evaluator) (sample core.State) {
	if err := ev.Initial(func(state core.State) bool {
		sample = state
		return false
	}); err != nil {
		return nil
	}
	return sample
}
