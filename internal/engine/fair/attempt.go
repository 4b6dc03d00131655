package fair

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"kinduct/internal/core"
	"kinduct/internal/engine"
	"kinduct/internal/engine/proof"
	"kinduct/internal/eval"
	"kinduct/internal/smt"
	"kinduct/internal/temporal"
)

// attempt is an argument for one property on one domain.
type attempt struct {
	ctx        context.Context
	job        *engine.Job
	domain     proof.Domain
	invariants []*core.Expr

	// current is the session of the last scenario, which the next one shares if it has the same witnesses.
	current   *session
	witnesses []witness
}

func (a *attempt) close() {
	if a.current != nil {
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
	workload := smt.Incremental
	if a.domain.IsAbstract() {
		workload = smt.Quantified
	}
	solver, err := a.job.NewSolver(a.ctx, workload)
	if err != nil {
		return nil, err
	}
	a.current, a.witnesses = &session{ctx: a.ctx, system: encoded, solver: solver, limit: queryLimit}, s.witnesses
	return a.current, a.current.open(instance.Model, a.invariants)
}

func (a *attempt) prove(property []*core.Expr) (*engine.Proof, error) {
	defer a.close()
	model, ev := a.domain.Instance.Model, eval.New(a.ctx, a.domain.Instance)
	constants := constantsOf(ev, a.domain)
	parser := temporal.NewParser(constants)
	negation, _, err := parser.Violation(nil, property)
	if err != nil {
		return nil, err
	}
	plain, err := a.session(&scenario{})
	if err != nil {
		return nil, err
	}
	whole := plain.evaluates(negation)
	if whole == nil {
		return nil, cmp.Or(plain.err, plain.unsupported, error(&noProof{"no invariant was found that keeps the property from raising an error"}))
	}
	clauses, fairness := []clause{{Formula: negation}}, conditions(core.Conj(model.Fairness...))
	for _, condition := range fairness {
		// To leave a condition out admits more behaviours, which is sound.
		if f, err := parser.Parse(condition); err == nil {
			if because := plain.evaluates(f); because != nil {
				clauses = append(clauses, clause{Formula: f, because: &reason{condition: condition, from: []*reason{because}}})
			}
		}
	}
	ignored := plain.unsupported
	if err := cmp.Or(plain.err, plain.truncation()); err != nil {
		return nil, err
	}
	sp := &splitter{model: model, parser: parser}
	sp.split(scenario{}, clauses, nil)
	mined := mine(model, constants, anyInitial(ev))
	for i := range sp.scenarios {
		session, err := a.session(&sp.scenarios[i])
		if err != nil {
			return nil, err
		}
		because := (&argument{session: session}).refute(&sp.scenarios[i], mined)
		if err := cmp.Or(session.err, session.truncation()); err != nil {
			return nil, err
		}
		if because == nil {
			return nil, unproved(len(clauses)-1, len(fairness), ignored)
		}
		whole.from = append(whole.from, because)
	}
	return whole.proof(fairness, a.job.Options.Evidence), nil
}

func unproved(used, conditions int, unsupported error) error {
	reason := "no argument from the fairness conditions was found; an invariant given by --lemma may help"
	if used < conditions {
		why := cmp.Or(unsupported, errors.New("they may raise an error"))
		reason = fmt.Sprintf("no argument from the fairness conditions was found, and %d of them could not be used: %v", conditions-used, why)
	}
	return &noProof{reason}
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

// evaluates gives the reason why no atom of a formula raises an error, so that each is true or false.
func (s *session) evaluates(f *temporal.Formula) *reason {
	var checks []*core.Expr
	var collect func(scope, *temporal.Formula)
	collect = func(around scope, f *temporal.Formula) {
		if f.Op == temporal.Literal {
			checks = append(checks, around.forall(core.New(core.Or, f.Atom.Expr, yes)))
		} else if f.Local != nil {
			around = around.with(f.Local, f.Domain)
		}
		for _, part := range f.Parts {
			collect(around, part)
		}
	}
	collect(nil, f)
	all := core.Conj(checks...)
	return s.prove(s.step, s.now(all), func() string { return fmt.Sprintf("No step raises an error in\n%s", all) })
}

// truncated is the error of a recursion that was cut short.
type truncated struct{ error }

// truncation is an error if a recursion was cut short, since steps or states may then be missing.
func (s *session) truncation() error {
	if cut := s.system.Truncated(); cut != nil {
		return truncated{cut}
	}
	return nil
}
