package fair

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/kernel"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/tla/core"
)

// premise is an encoded assumption.
type premise struct {
	term    *smt.Term
	because *reason
	expr    *core.Expr // what the term says of this step and all later ones, unless that is true of all samples
}

// session puts questions about one step of a model, which may stutter, to a solver.
//
// Once the solver breaks or the context ends, err is set and nothing more is proved.
type session struct {
	ctx    context.Context
	solver smt.Solver
	*obligation.Transition
	// step holds what is known of every step: the action, the constraints and the invariants.
	step []premise

	limit       tuning.Work // for each query
	timeouts    int
	hopeless    map[*smt.Term]bool
	err         error
	unsupported error // the first expression that had no encoding
}

func (s *session) open(encoding *obligation.Encoding, invariants []*core.Expr) error {
	induction, err := encoding.Induction()
	if err != nil {
		return err
	}
	if s.Transition, err = induction.Transition(); err != nil {
		return err
	}
	s.step = s.premises(nil)(s.Facts, nil)
	for _, invariant := range invariants {
		s.step = append(s.step, s.premises(&reason{lemma: invariant})(s.Proved(obligation.Claim{Expr: invariant}))...)
	}
	return nil
}

// dropImplied leaves out the invariants about ENABLED that follow from the others. Such a conjecture has served to find
// those, and it is hard to read, and to prove again.
func (s *session) dropImplied(invariants []*core.Expr) {
	for _, invariant := range invariants {
		if !core.Mentions(invariant, core.Enabled) {
			continue
		}
		others := slices.DeleteFunc(slices.Clone(s.step), func(p premise) bool { return p.because != nil && p.because.lemma == invariant })
		if because, _ := s.ask(others, s.now(invariant)); because != nil {
			s.step = others
		}
	}
}

// premises gives the function that makes premises of some terms, unless they had no encoding.
func (s *session) premises(because *reason) func([]*smt.Term, error) []premise {
	return func(terms []*smt.Term, err error) (premises []premise) {
		s.note(err)
		for _, term := range terms {
			premises = append(premises, premise{term: term, because: because})
		}
		return premises
	}
}

// term gives nil for what had no encoding.
func (s *session) term(t *smt.Term, err error) *smt.Term {
	if s.note(err); err != nil {
		return nil
	}
	return t
}

// invariant encodes a predicate that is proved by induction, and gives nil terms if it has no encoding.
func (s *session) invariant(e *core.Expr, state system.State) system.Invariant {
	encoded, err := s.Predicate(obligation.Claim{Expr: e}, state)
	return system.Invariant{Shown: s.term(encoded.Shown, err), Given: s.term(encoded.Given, err)}
}

// note keeps an error of the encoder.
func (s *session) note(err error) {
	if _, ok := errors.AsType[*system.Unsupported](err); !ok {
		s.err = cmp.Or(s.err, err)
	} else if s.unsupported == nil {
		s.unsupported = err
	}
}

func (s *session) now(e *core.Expr) *smt.Term { return s.term(s.Now(e)) }

// given is a closed predicate or action, with the reason to assume it.
type given struct {
	expr    *core.Expr
	because *reason
}

// throughout encodes what holds of this step and all later ones.
func (s *session) throughout(facts ...given) (premises []premise) {
	for _, fact := range facts {
		for _, p := range s.premises(fact.because)(s.Throughout(fact.expr)) {
			p.expr = fact.expr
			premises = append(premises, p)
		}
	}
	return premises
}

// prove gives the reason why a claim follows from the premises, or nil. A nil term had no encoding: as a
// premise it is left out, and as the claim it is not proved.
func (s *session) prove(premises []premise, claim *smt.Term) *reason {
	start, limit := s.solver.Spent(), s.limit
	because, _ := s.ask(premises, claim)
	// An unsat core need not be minimal, and the user is told which fairness conditions a proof used. A query
	// that was hard is not worth putting again for that.
	wasHard := s.solver.Spent()-start > tuning.HastyArgumentLimit
	s.limit = min(limit, tuning.SparingWork+tuning.SparingSlowdown*(s.solver.Spent()-start))
	defer func(timeouts int) { s.limit, s.timeouts = limit, timeouts }(s.timeouts)
	for i := 0; because != nil && !wasHard && i < len(because.from); i++ {
		spared := because.from[i]
		if spared == nil || spared.inference == nil || spared.inference.Rule != kernel.Lasts {
			continue
		}
		rest := slices.DeleteFunc(slices.Clone(premises), func(p premise) bool { return p.because == spared || !slices.Contains(because.from, p.because) })
		if fewer, _ := s.ask(rest, claim); fewer != nil {
			because, i = fewer, -1
		}
	}
	return because
}

// proveAll is prove for the parts of one claim.
func (s *session) proveAll(premises []premise, parts []*smt.Term) *reason {
	whole := &reason{}
	for _, part := range parts {
		because := s.prove(premises, part)
		if because == nil {
			return nil
		}
		whole.from = append(whole.from, because.from...)
	}
	return whole
}

// ask also sets to nil the other claims that a counterexample refutes.
func (s *session) ask(premises []premise, claim *smt.Term, others ...*smt.Term) (*reason, smt.Answer) {
	if claim == nil || s.err != nil {
		return nil, smt.Unknown
	}
	premises = slices.DeleteFunc(slices.Clone(premises), func(p premise) bool { return p.term == nil })
	var terms []*smt.Term
	for _, p := range premises {
		terms = append(terms, p.term)
	}
	terms = append(terms, s.Given, s.Terms().Not(claim))
	if whole := append(slices.Clip(terms), s.Background(terms...)); !slices.ContainsFunc(whole, func(t *smt.Term) bool { return t.Quantified }) {
		terms = whole
	} else {
		// Quantifiers that are left behind slow down all that follows, and named witnesses spare the solver many instances.
		terms = s.Query(terms...)
		s.solver.Push()
		defer s.solver.Pop()
		s.solver.Assert(terms[len(premises):]...)
		terms = terms[:len(premises)]
	}
	var answer smt.Answer
	start := s.solver.Spent()
	if answer, s.err = s.solver.Check(s.ctx, s.limit, terms...); s.err != nil {
		return nil, smt.Unknown
	} else if answer == smt.Unknown && s.solver.Spent()-start >= s.limit {
		s.timeouts++
	} else if answer == smt.Sat {
		s.dropFalse(others)
	}
	if answer != smt.Unsat {
		return nil, answer
	}
	because := &reason{}
	var refuted []*smt.Term
	if refuted, s.err = s.solver.Core(s.ctx); s.err != nil {
		return nil, smt.Unknown
	}
	for _, term := range refuted {
		if i := slices.Index(terms, term); i >= 0 && i < len(premises) {
			because.from = append(because.from, premises[i].because)
		}
	}
	return because, answer
}

// proveEach is prove for many claims, most of them false. One counterexample often refutes several.
func (s *session) proveEach(premises []premise, claims []*smt.Term) []*reason {
	reasons, open := make([]*reason, len(claims)), slices.Clone(claims)
	for i, claim := range open {
		reasons[i] = s.unlessHopeless(claim, func() *reason {
			because, _ := s.ask(premises, claim, open[i+1:]...)
			return because
		})
	}
	return reasons
}

// unlessHopeless tries to prove a claim, unless the solver has given up on it before.
func (s *session) unlessHopeless(claim *smt.Term, prove func() *reason) (because *reason) {
	if before := s.timeouts; !s.hopeless[claim] {
		because = prove()
		s.hopeless[claim] = because == nil && s.timeouts > before
	}
	return because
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
