package fair

// The search for a refutation of a scenario. It applies the kernel's rules wherever they can be applied, to the
// scenario's demands and to candidates from the spec, and keeps what each conclusion rests on.

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/kernel"
	"kinduct/internal/kernel/scenario"
	"kinduct/internal/tla/core"
)

// argument refutes one scenario.
type argument struct {
	*session
	splits int
	// given holds the user's measures, which are the first of the candidates.
	given    []core.Named
	measures []candidate
	last     tail       // at which the search gave up
	stands   bool       // it did because that tail may stop
	lacks    *core.Expr // the conjecture that it cannot
	model    *core.Model
	samples  *samples
	guesser  *guesser // nil for none
}

// tail is what is known of the behaviour from some time on.
type tail struct {
	facts   []premise
	demands []demand
	moving  []progress
	settled []given     // closed predicates that have stopped changing
	doubted []candidate // the user's measures, until it has been asked whether they can rise

	cannotStand bool

	// What has been guessed.
	measures int
	late     []*core.Expr // measures
	supposed []*core.Expr // not to recur
}

// demand is what is left of one of the scenario's.
type demand struct {
	scenario.Demand
	index   int
	because *reason
}

// progress is a claim about each step which shows that a candidate stops changing.
type progress struct {
	kernel.Inference
	claim, stopped *core.Expr
	closed         *core.Expr // the candidate, if it is a predicate to split cases on
}

// refute gives the reason why no behaviour fits the scenario, or nil.
func (a *argument) refute(s *scenario.Scenario, mined *candidates) *reason {
	fromOrigin := slices.Concat(a.step, a.throughout(given{expr: s.Membership()}))
	for _, fact := range s.Always {
		fromOrigin = append(fromOrigin, a.throughout(given{expr: fact.Expr})...)
	}
	t := tail{facts: fromOrigin}
	for i, d := range s.Demands {
		t.demands = append(t.demands, demand{Demand: d, index: i})
	}
	if because := a.exhaust(&t); because != nil {
		return because
	}
	predicates := mined.specialised(mined.predicates, s)
	t.facts = slices.Concat(t.facts, a.keptFromOrigin(s, fromOrigin, predicates))
	t.moving = progressOf(predicates, mined.specialised(mined.measures, s))
	if a.guesser == nil {
		if because := a.contradict(t); because != nil || a.stands {
			return because
		}
	}
	// These have ENABLED, and so cost more. A fair action that disables itself stops once nothing else enables it.
	var costly []candidate
	for _, d := range s.Demands {
		for _, e := range d.Recurring {
			if e.Level == core.StateLevel {
				costly = append(costly, candidate{d.Scope, e})
			}
		}
	}
	t.moving, t.doubted, a.splits = append(t.moving, progressOf(costly, nil)...), a.measures[:len(a.given)], 0
	return a.contradict(t)
}

func (a *argument) contradict(t tail) *reason {
	for {
		if because := a.exhaust(&t); because != nil {
			return because
		}
		if a.last = t; a.mayStand(&t) {
			return nil
		} else if !a.settle(&t) && !t.offerRising(a.model) {
			if because, split := a.split(t); split || !a.guess(&t) {
				return because
			}
		}
	}
}

// mayStand says that to stutter in some state may meet all facts and demands. No rule can refute that
// behaviour, and only an invariant that excludes the state would help.
func (a *argument) mayStand(t *tail) bool {
	if t.cannotStand {
		return false
	}
	premises := append(slices.DeleteFunc(slices.Clone(t.facts), premise.hasSum), premise{term: a.Stutters})
	for _, d := range t.demands {
		premises = append(premises, premise{term: a.now(d.Scope.Forall(core.Disj(d.Lasting, core.Disj(d.Recurring...))))})
	}
	_, answer := a.ask(premises, a.Terms().False)
	if t.cannotStand = answer == smt.Unsat; !t.cannotStand && a.guesser != nil {
		a.lacks = a.guesser.noStandstill(t)
	}
	a.stands = answer == smt.Sat || a.lacks != nil
	return a.stands
}

// exhaust draws all conclusions from the demands. It gives a reason if they leave no step.
func (a *argument) exhaust(t *tail) *reason {
	for {
		if because := a.show(t.facts, absurd); because != nil {
			return because
		}
		known := len(t.facts)
		var open []demand
		for _, d := range t.demands {
			if d = a.weaken(t.facts, d); len(d.Recurring) > 0 {
				open = append(open, d)
			} else {
				t.learn(a, given{d.Scope.Forall(core.Disj(d.Lasting)), inferred(kernel.Inference{Rule: kernel.Lasts, Demand: d.index}, d.because)})
			}
		}
		if t.demands = open; len(t.facts) == known {
			return nil
		}
	}
}

func (t *tail) learn(a *argument, fact given) {
	t.facts = append(slices.Clip(t.facts), a.throughout(fact)...)
}

// weaken rids a demand of what cannot recur, and makes lasting what cannot cease.
func (a *argument) weaken(facts []premise, d demand) demand {
	var recurring []*core.Expr
	for _, e := range d.Recurring {
		if because := a.show(facts, d.Scope.Forall(core.Negate(e))); because != nil {
			d.because = inferred(kernel.Inference{Rule: kernel.Never, Demand: d.index, Expr: e}, d.because, because)
		} else {
			recurring = append(recurring, e)
		}
	}
	d.Recurring = recurring
	if some := core.Disj(recurring...); len(recurring) > 0 && some.Level < core.ActionLevel {
		if because := a.show(facts, d.Scope.Rises(some)); because != nil {
			d.Lasting, d.Recurring = core.Disj(d.Lasting, some), nil
			d.because = inferred(kernel.Inference{Rule: kernel.Stays, Demand: d.index}, d.because, because)
		}
	}
	return d
}

func progressOf(predicates, measures []candidate) (all []progress) {
	for _, c := range predicates {
		p := progress{stopped: c.scope.Settled(c.expr)}
		if c.scope.IsSingle() {
			p.closed = c.scope.Forall(c.expr)
		}
		for _, e := range []*core.Expr{c.expr, core.Negate(c.expr)} {
			p.Inference, p.claim = kernel.Inference{Rule: kernel.Rises, Scope: c.scope, Expr: e}, c.scope.Rises(e)
			all = append(all, p)
		}
	}
	for _, c := range measures {
		inference := kernel.Inference{Rule: kernel.Falls, Scope: c.scope, Expr: c.expr}
		all = append(all, progress{Inference: inference, claim: c.scope.Falls(c.expr), stopped: c.scope.Still(c.expr)})
	}
	return all
}

// settle learns of candidates that they stop changing, and says whether there were any.
func (a *argument) settle(t *tail) bool {
	plain, claims := slices.DeleteFunc(slices.Clone(t.facts), premise.hasSum), make([]*smt.Term, len(t.moving))
	for i, p := range t.moving {
		claims[i] = a.plausible(plain, p.claim)
	}
	light := slices.Clone(claims)
	for i, p := range t.moving {
		if core.Mentions(p.claim, core.Fold) {
			light[i] = nil
		}
	}
	reasons, known := a.proveEach(plain, light), exprsOf(t.facts, core.ActionLevel)
	for i, p := range t.moving {
		switch {
		case light[i] != claims[i]:
			reasons[i] = a.unlessHopeless(claims[i], func() *reason { return a.showOfSum(plain, p) })
		case claims[i] == nil && len(plain) < len(t.facts) && a.samples.contradicts(known, p.stopped):
			// A query with sums among its premises is worth it only for a candidate that still moves.
			reasons[i] = a.show(t.facts, p.claim)
		}
	}
	stopped := map[*core.Expr]bool{}
	for i, p := range t.moving {
		if reasons[i] != nil && !stopped[p.stopped] {
			stopped[p.stopped] = true
			because := inferred(p.Inference, reasons[i])
			t.learn(a, given{p.stopped, because})
			if p.closed != nil {
				t.settled = append(slices.Clip(t.settled), given{p.closed, because})
			}
		}
	}
	t.moving = slices.DeleteFunc(slices.Clone(t.moving), func(p progress) bool { return stopped[p.stopped] })
	return len(stopped) > 0
}

// split argues both cases of the first settled predicate whose value is not known. Since a split never
// loses a proof, there is no need to try another one first. It says whether there was one.
func (a *argument) split(t tail) (_ *reason, found bool) {
	for i, p := range t.settled {
		cases := []*core.Expr{p.expr, core.Negate(p.expr)}
		if slices.ContainsFunc(cases, func(e *core.Expr) bool { return a.show(t.facts, e) != nil }) {
			continue
		}
		if a.splits++; a.splits > tuning.FairnessSplits {
			return nil, true
		}
		both := &reason{split: p.expr, from: []*reason{p.because}}
		for _, e := range cases {
			supposed, branch := since(p.because), t
			branch.settled = t.settled[i+1:]
			branch.learn(a, given{e, supposed})
			because := a.contradict(branch)
			if because == nil || !because.uses(supposed) {
				return because, true
			}
			both.cases = append(both.cases, because)
		}
		return both, true
	}
	return nil, false
}

// keptFromOrigin finds the largest set of candidates that hold at the origin and that every step keeps,
// by Houdini. The facts must hold from the origin on.
func (a *argument) keptFromOrigin(s *scenario.Scenario, facts []premise, predicates []candidate) []premise {
	var guesses []*core.Expr
	for _, fact := range s.Start {
		if fact.Expr.Level < core.ActionLevel {
			guesses = append(guesses, fact.Expr)
		}
	}
	for _, c := range predicates {
		guesses = append(guesses, c.scope.Forall(c.expr), c.scope.Forall(core.Negate(c.expr)))
	}
	origin, known := a.origin(s, facts)
	claims := make([]*smt.Term, len(guesses))
	atOrigin := exprsOf(facts, core.ActionLevel)
	for _, fact := range s.Start {
		atOrigin = append(atOrigin, fact.Expr)
	}
	for i, guess := range guesses {
		if !a.samples.contradictsOn(func(at step) bool { return at.covered && (s.Late || at.isFirst()) }, atOrigin, a.samples.atStart(guess)) {
			claims[i] = a.invariant(guess, origin).Shown
		}
	}
	var kept []given
	for i, because := range a.proveEach(known, claims) {
		if because != nil {
			kept = append(kept, given{guesses[i], &reason{kept: guesses[i], from: []*reason{because}}})
		}
	}
	return a.throughout(a.inductive(facts, kept)...)
}

// origin gives the state at a scenario's origin, and what is known there.
func (a *argument) origin(s *scenario.Scenario, facts []premise) (origin system.State, known []premise) {
	origin, known = a.Start.Next, []premise{{term: a.Start.Guard}}
	if s.Late {
		origin, known = a.Before, slices.Clone(facts)
	}
	for _, fact := range s.AtOrigin() {
		known = append(known, premise{term: a.term(a.Granted(fact.Expr, origin, a.After))})
	}
	return origin, known
}

// inductive drops guesses until every step keeps the rest.
func (a *argument) inductive(facts []premise, guesses []given) []given {
	for {
		premises, claims := slices.Clone(facts), make([]*smt.Term, len(guesses))
		before := exprsOf(facts, core.ActionLevel)
		for _, guess := range guesses {
			premises = append(premises, premise{term: a.invariant(guess.expr, a.Before).Given, because: guess.because})
			before = append(before, a.samples.atStart(guess.expr))
		}
		for i, guess := range guesses {
			if !a.samples.refutes(before, guess.expr) {
				claims[i] = a.invariant(guess.expr, a.After).Shown
			}
		}
		reasons := a.proveEach(premises, claims)
		var kept []given
		for i, guess := range guesses {
			if reasons[i] != nil {
				kept = append(kept, guess)
			}
		}
		if len(kept) == len(guesses) {
			for i, guess := range guesses {
				guess.because.from = append(guess.because.from, reasons[i])
			}
			return guesses
		}
		guesses = kept
	}
}
