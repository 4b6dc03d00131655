// Package fair proves the Live parts of properties with a solver: by an argument from the fairness
// conditions, which also serves for every size, or by a reduction to an invariant.
package fair

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"kinduct/internal/core"
	"kinduct/internal/engine"
	"kinduct/internal/engine/induction"
	"kinduct/internal/engine/proof"
	"kinduct/internal/eval"
	"kinduct/internal/smt"
	"kinduct/internal/temporal"
	"kinduct/internal/value"
)

// queryLimit is the time for one query of an argument. Most claims that it tries are false, and on an
// abstract domain the solver may never find out.
const queryLimit = 1500 * time.Millisecond

// noProof says why there is no proof. It makes a verdict unknown.
type noProof struct{ reason string }

func (n *noProof) Error() string { return n.reason }

// Argue proves the open goals that have Live parts by the fairness argument. If the invariants on the board
// do not suffice, it has more inferred, and tries again. The safety parts of a goal
// are for another engine to prove meanwhile.
func Argue(ctx context.Context, job *engine.Job) error {
	pending := func() []*engine.Goal {
		return slices.DeleteFunc(job.Board.Open(), func(goal *engine.Goal) bool { return !goal.IsLive() || job.Board.IsLiveProved(goal) })
	}
	if len(pending()) == 0 {
		return nil
	}
	ctx, cancel := job.Board.While(ctx, pending()...)
	defer cancel()
	domains := proof.Domains(ctx, job)
	for known := -1; len(pending()) > 0 && len(job.Board.Invariants()) > known; {
		invariants := job.Board.Invariants()
		for _, goal := range pending() {
			found, err := argueOnAny(ctx, job, domains, goal, invariants)
			if err != nil || ctx.Err() != nil {
				return err
			}
			if found != nil {
				conclude(job, goal, engine.Induction, found)
			}
		}
		if known < 0 && len(pending()) > 0 {
			if _, err := induction.Invariants(ctx, job); err != nil {
				return ignoreIfEnded(ctx, err)
			}
		}
		known = len(invariants)
	}
	return nil
}

// conclude hands in the proof of a goal's Live parts.
func conclude(job *engine.Job, goal *engine.Goal, by engine.Name, found *engine.Proof, notes ...string) {
	job.Board.ProveLive(goal, engine.Outcome{Verdict: engine.Proved, Engine: by, Proof: found, Notes: notes})
}

// giveUp records why a goal has no proof. It returns an error that is no such reason.
func giveUp(ctx context.Context, job *engine.Job, goal *engine.Goal, by engine.Name, err error) error {
	var broken *smt.BrokenError
	var missing *smt.MissingError
	switch {
	case ctx.Err() != nil:
	case errors.As(err, &broken) || errors.As(err, &missing):
		return err
	default:
		job.Board.Settle(goal, engine.Outcome{Verdict: engine.Unknown, Engine: by, Reason: err.Error()})
	}
	return nil
}

func argueOnAny(ctx context.Context, job *engine.Job, domains []proof.Domain, goal *engine.Goal, invariants []*core.Expr) (*engine.Proof, error) {
	defer job.Board.Stats().Time("fairness argument")()
	ctx, cancel := job.Board.While(ctx, goal)
	defer cancel()
	job.Board.Report(engine.Progress{Engine: engine.Induction, Phase: "arguing from fairness for " + goal.Name, Lemmas: len(invariants)})
	for _, domain := range domains {
		a := &attempt{ctx: ctx, job: job, domain: domain, invariants: invariants}
		found, err := a.prove(goal.Property.Live)
		a.close()
		if err == nil {
			err = justify(ctx, job, found, invariants)
		}
		if err == nil {
			return found, nil
		}
		if err := giveUp(ctx, job, goal, engine.Induction, err); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// justify adds the proof of the invariants that an argument used, and the lemmas that those need.
func justify(ctx context.Context, job *engine.Job, found *engine.Proof, invariants []*core.Expr) error {
	if len(found.Lemmas) == 0 {
		return nil
	}
	inductive, err := proof.Invariants(ctx, job, found.Lemmas, invariants, 10*queryLimit)
	if err != nil {
		return err
	}
	for _, lemma := range inductive.Lemmas {
		if !slices.ContainsFunc(found.Lemmas, func(used *core.Expr) bool { return core.Equal(used, lemma) }) {
			found.Lemmas = append(found.Lemmas, lemma)
		}
	}
	found.Queries = slices.Concat(inductive.Queries, found.Queries)
	return nil
}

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
	model, ev := a.domain.Instance.Model, eval.New(a.ctx, a.domain.Instance)
	constants := constants{listed: temporal.Listed(ev), abstract: a.domain.Options.Abstract}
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
			checks = append(checks, around.forall(core.New(core.Or, f.Atom.Expr, core.Literal(value.Bool(true)))))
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

// truncation is an error if a recursion was cut short, since steps or states may then be missing.
func (s *session) truncation() error {
	if cut := s.system.Truncated(); cut != nil {
		return cut
	}
	return nil
}
