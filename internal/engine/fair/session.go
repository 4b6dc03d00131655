package fair

import (
	"context"
	"errors"
	"slices"
	"time"

	"kinduct/internal/core"
	"kinduct/internal/smt"
	"kinduct/internal/system"
)

// premise is an encoded assumption.
type premise struct {
	term    *smt.Term
	because *reason
}

// session puts questions about one step of a model, which may stutter, to a solver.
//
// Once the solver breaks or the context ends, err is set and nothing more is proved.
type session struct {
	ctx    context.Context
	system system.System
	solver smt.Solver
	limit  time.Duration

	before, after system.State
	assumed       *smt.Term
	stutters      *smt.Term
	// step holds what is known of every step: the action, the constraints and the invariants.
	step    []premise
	encoded map[placed]*smt.Term

	err         error
	unsupported error // the first expression that had no encoding
}

type placed struct {
	expr        *core.Expr
	state, next system.State
}

func (s *session) open(model *core.Model, invariants []*core.Expr) error {
	assumed, err := s.system.Assumed()
	if err != nil {
		return err
	}
	if s.before, err = s.system.Fresh(); err != nil {
		return err
	}
	actions, err := s.system.Steps(s.before)
	if err != nil {
		return err
	}
	b := s.system.Terms()
	step, taken, err := s.system.AnyOf(append(actions, system.Step{Name: "stuttering", Guard: b.True, Next: s.before, Fails: b.False}))
	if err != nil {
		return err
	}
	s.assumed = b.Or(assumed.True, assumed.Fails)
	s.after, s.stutters, s.encoded = step.Next, taken[len(actions)], map[placed]*smt.Term{}
	s.step = []premise{{term: step.Guard}}
	if model.Constraint != nil {
		s.step = append(s.step, s.throughout(given{expr: model.Constraint})...)
	}
	if model.ActionConstraint != nil {
		// A behaviour may stutter whatever the constraint says.
		s.step = append(s.step, s.throughout(given{expr: core.Disj(unchanged(variables(model)...), model.ActionConstraint)})...)
	}
	for _, invariant := range invariants {
		s.step = append(s.step, s.throughout(given{invariant, &reason{lemma: invariant}})...)
	}
	return nil
}

func variables(model *core.Model) []*core.Expr {
	refs := make([]*core.Expr, len(model.Variables))
	for i, v := range model.Variables {
		refs[i] = core.Ref(v)
	}
	return refs
}

// encode gives the term for "e evaluates to TRUE", or nil if e has no encoding.
func (s *session) encode(e *core.Expr, state, next system.State) *smt.Term {
	if e.Level < core.ActionLevel {
		next = nil
	}
	term, known := s.encoded[placed{e, state, next}]
	if known || s.err != nil {
		return term
	}
	formula, err := s.system.Holds(e, state, next)
	if _, ok := errors.AsType[*system.Unsupported](err); !ok {
		s.err = err
	} else if s.unsupported == nil {
		s.unsupported = err
	}
	if err == nil {
		term = formula.True
	}
	s.encoded[placed{e, state, next}] = term
	return term
}

// now encodes a predicate of the state before the step, or an action.
func (s *session) now(e *core.Expr) *smt.Term { return s.encode(e, s.before, s.after) }

// next encodes a predicate of the state after the step.
func (s *session) next(e *core.Expr) *smt.Term { return s.encode(e, s.after, nil) }

// throughout encodes what holds of this step and all later ones.
func (s *session) throughout(facts ...given) []premise {
	var premises []premise
	for _, fact := range facts {
		premises = append(premises, premise{s.now(fact.expr), fact.because})
		if fact.expr.Level == core.StateLevel {
			premises = append(premises, premise{s.next(fact.expr), fact.because})
		}
	}
	return premises
}

// prove gives the reason why a claim follows from the premises, or nil. A nil term had no encoding: as a
// premise it is left out, and as the claim it is not proved.
func (s *session) prove(premises []premise, claim *smt.Term, says func() string) *reason {
	because, _ := s.ask(premises, claim, says)
	return because
}

func (s *session) ask(premises []premise, claim *smt.Term, says func() string) (*reason, smt.Answer) {
	if claim == nil || s.err != nil {
		return nil, smt.Unknown
	}
	doubt := s.system.Terms().Not(claim)
	terms := []*smt.Term{s.assumed, doubt}
	for _, p := range premises {
		if p.term != nil {
			terms = append(terms, p.term)
		}
	}
	terms = append(terms, s.system.Background(terms...))
	var answer smt.Answer
	if answer, s.err = s.solver.Check(s.ctx, s.limit, terms...); s.err != nil {
		return nil, smt.Unknown
	}
	if answer != smt.Unsat {
		return nil, answer
	}
	because := &reason{says: says()}
	if because.refuted, s.err = s.solver.Core(s.ctx); s.err != nil {
		return nil, smt.Unknown
	}
	for _, term := range because.refuted {
		if i := slices.IndexFunc(premises, func(p premise) bool { return p.term == term }); i >= 0 {
			because.from = append(because.from, premises[i].because)
		}
	}
	return because, answer
}

// proveEach is prove for many claims, most of them false. One counterexample often refutes several.
func (s *session) proveEach(premises []premise, claims []*smt.Term, says func(i int) string) []*reason {
	reasons, open := make([]*reason, len(claims)), slices.Clone(claims)
	for i := range open {
		var answer smt.Answer
		if reasons[i], answer = s.ask(premises, open[i], func() string { return says(i) }); answer == smt.Sat {
			s.dropFalse(open[i+1:])
		}
	}
	return reasons
}

// dropFalse sets to nil the claims that the solver's last model refutes.
func (s *session) dropFalse(claims []*smt.Term) {
	plain := slices.DeleteFunc(slices.Clone(claims), func(t *smt.Term) bool { return t == nil || t.Quantified })
	if len(plain) == 0 {
		return
	}
	var holds []bool
	if holds, s.err = s.solver.Bools(s.ctx, plain); s.err != nil {
		return
	}
	for i, claim := range claims {
		if at := slices.Index(plain, claim); at >= 0 && !holds[at] {
			claims[i] = nil
		}
	}
}
