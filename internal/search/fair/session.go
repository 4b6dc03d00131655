package fair

import (
	"context"
	"errors"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/tla/core"
)

// queryLimit is the time for one query of an argument. Most claims that it tries are false, and on an
// abstract domain the solver may never find out.
const queryLimit = 1500 * tuning.Tick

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

	before, after system.State
	assumed       *smt.Term
	stutters      *smt.Term
	// step holds what is known of every step: the action, the constraints and the invariants.
	step       []premise
	encoded    map[placed]system.Formula
	invariants map[placed]system.Invariant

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
	s.after, s.stutters, s.encoded = step.Next, taken[len(actions)], map[placed]system.Formula{}
	s.invariants = map[placed]system.Invariant{}
	s.step = append(s.throughout(given{expr: core.Conj(model.Constraint)}), premise{term: step.Guard})
	// A behaviour may stutter whatever the constraint says.
	if allowed := s.granted(core.Conj(model.ActionConstraint), s.before, s.after); allowed != nil {
		s.step = append(s.step, premise{term: b.Or(s.stutters, allowed)})
	}
	// An invariant also rules out the states in which it fails, as a type invariant may. That is sound
	// since those that a proof uses are proved again on this domain.
	for _, invariant := range invariants {
		because := &reason{lemma: invariant}
		s.step = append(s.step, premise{s.invariant(invariant, s.before).Given, because}, premise{s.invariant(invariant, s.after).Given, because})
	}
	return nil
}

// encode gives nil terms if e has no encoding.
func (s *session) encode(e *core.Expr, state, next system.State) system.Formula {
	if e.Level < core.ActionLevel {
		next = nil
	}
	formula, known := s.encoded[placed{e, state, next}]
	if known || s.err != nil {
		return formula
	}
	formula, err := s.system.Holds(e, state, next)
	if err != nil {
		s.note(err)
		formula = system.Formula{}
	}
	s.encoded[placed{e, state, next}] = formula
	return formula
}

// invariant encodes a predicate that is proved by induction, and gives nil terms if it has no encoding.
func (s *session) invariant(e *core.Expr, state system.State) system.Invariant {
	encoded, known := s.invariants[placed{expr: e, state: state}]
	if known || s.err != nil {
		return encoded
	}
	encoded, err := s.system.Invariant(e, state)
	if err != nil {
		s.note(err)
	}
	s.invariants[placed{expr: e, state: state}] = encoded
	return encoded
}

// note keeps an error of the encoder.
func (s *session) note(err error) {
	if _, ok := errors.AsType[*system.Unsupported](err); !ok {
		s.err = err
	} else if s.unsupported == nil {
		s.unsupported = err
	}
}

// now says that a predicate of the state before the step, or an action, evaluates to TRUE.
func (s *session) now(e *core.Expr) *smt.Term { return s.encode(e, s.before, s.after).True }

// granted is what may be assumed of an expression that is true in the logic of TLA+. Its evaluation may fail
// all the same, and a premise that ruled that out could be a contradiction.
func (s *session) granted(e *core.Expr, state, next system.State) *smt.Term {
	formula := s.encode(e, state, next)
	if formula.True == nil {
		return nil
	}
	return s.system.Terms().Or(formula.True, formula.Fails)
}

// throughout encodes what holds of this step and all later ones.
func (s *session) throughout(facts ...given) []premise {
	var premises []premise
	for _, fact := range facts {
		premises = append(premises, premise{s.granted(fact.expr, s.before, s.after), fact.because})
		if fact.expr.Level == core.StateLevel {
			premises = append(premises, premise{s.granted(fact.expr, s.after, nil), fact.because})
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
	if answer, s.err = s.solver.Check(s.ctx, queryLimit, terms...); s.err != nil {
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
