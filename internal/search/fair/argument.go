package fair

// The fairness argument supposes a behaviour that fits a scenario, and collects facts that hold of all its
// steps from some time on, until no step has them all. Each rule takes one query about a single step:
//
//   - What holds at the origin and is kept by every later step holds for ever.
//   - What no step can satisfy does not recur. So a strongly fair action that cannot be taken is disabled
//     in the end, and a weakly fair one is disabled again and again.
//   - A predicate that recurs, and that no step makes false, holds in the end.
//   - A predicate that changes in one direction only stops changing. So does an integer that never grows,
//     and is not negative when it shrinks.
//   - A predicate that has stopped changing is true for ever or false for ever: two cases.
//
// A rule applies to all the members of a finite set at once, so one argument serves for every size. None
// needs the states to be finite.

import (
	"fmt"
	"slices"

	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// maxSplits bounds the case analysis of one argument.
const maxSplits = 64

// argument refutes one scenario.
type argument struct {
	*session
	splits int
}

// tail is what is known of the behaviour from some time on.
type tail struct {
	facts   []premise
	demands []demand
	moving  []progress
	settled []given // closed predicates that have stopped changing
}

// progress is a claim about each step which shows that a candidate stops changing.
type progress struct {
	claim, stopped *core.Expr
	closed         *core.Expr // the candidate, if it is a predicate to split cases on
}

// refute gives the reason why no behaviour fits the scenario, or nil.
func (a *argument) refute(s *scenario, mined *candidates) *reason {
	fromOrigin := slices.Concat(a.step, a.throughout(given{expr: s.membership()}), a.throughout(s.always...))
	t := tail{facts: fromOrigin}
	for _, d := range s.demands {
		for _, narrowed := range d.scope.narrowings(s.narrow) {
			if d.scope = narrowed; narrowed.isFinite(mined.constants) {
				t.demands = append(t.demands, d)
			}
		}
	}
	if because := a.exhaust(&t); because != nil {
		return because
	}
	predicates := mined.specialised(mined.predicates, s)
	t.facts = slices.Concat(t.facts, a.keptFromOrigin(s, fromOrigin, predicates))
	t.moving = progressOf(predicates, mined.specialised(mined.measures, s))
	return a.contradict(t)
}

func (a *argument) contradict(t tail) *reason {
	for {
		if because := a.exhaust(&t); because != nil {
			return because
		}
		if a.canStand(t) {
			return nil
		}
		if !a.settle(&t) {
			return a.split(t)
		}
	}
}

// canStand says that to stutter in some state meets all facts and demands. No rule can refute that
// behaviour, and only an invariant that excludes the state would help.
func (a *argument) canStand(t tail) bool {
	premises := append(slices.Clip(t.facts), premise{term: a.stutters})
	for _, d := range t.demands {
		premises = append(premises, premise{term: a.now(d.scope.forall(core.Disj(d.lasting, core.Disj(d.recurring...))))})
	}
	_, answer := a.ask(premises, a.system.Terms().False, func() string { return "No state is a standstill." })
	return answer == smt.Sat
}

// exhaust draws all conclusions from the demands. It gives a reason if they leave no step.
func (a *argument) exhaust(t *tail) *reason {
	for {
		says := func() string {
			return "No step satisfies all that must hold from some time on in a fair behaviour that violates the property."
		}
		if because := a.prove(t.facts, a.system.Terms().False, says); because != nil {
			return because
		}
		known := len(t.facts)
		var open []demand
		for _, d := range t.demands {
			if d = a.weaken(t.facts, d); len(d.recurring) > 0 {
				open = append(open, d)
			} else {
				t.learn(a, given{d.scope.forall(core.Disj(d.lasting)), d.because})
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
	for _, e := range d.recurring {
		never := d.scope.forall(core.Negate(e))
		if because := a.prove(facts, a.now(never), fromSomeTimeOn(never)); because != nil {
			d.because = since(d.because, because)
		} else {
			recurring = append(recurring, e)
		}
	}
	d.recurring = recurring
	if some := core.Disj(recurring...); len(recurring) > 0 && some.Level < core.ActionLevel {
		kept := d.scope.forall(core.New(core.Implies, some, prime(some)))
		if because := a.prove(facts, a.now(kept), fromSomeTimeOn(kept)); because != nil {
			d.lasting, d.recurring, d.because = core.Disj(d.lasting, some), nil, since(d.because, because)
		}
	}
	return d
}

func fromSomeTimeOn(claim *core.Expr) func() string {
	return func() string { return fmt.Sprintf("From some time on, every step satisfies\n%s", claim) }
}

func progressOf(predicates, measures []candidate) []progress {
	var all []progress
	for _, c := range predicates {
		p := progress{stopped: c.scope.forall(core.New(core.Iff, c.expr, prime(c.expr)))}
		if c.scope.isSingle() {
			p.closed = c.scope.forall(c.expr)
		}
		for _, e := range []*core.Expr{c.expr, core.Negate(c.expr)} {
			p.claim = c.scope.forall(core.New(core.Implies, e, prime(e)))
			all = append(all, p)
		}
	}
	for _, c := range measures {
		same := core.New(core.Eq, prime(c.expr), c.expr)
		shrinks := core.Conj(core.New(core.Less, prime(c.expr), c.expr), core.New(core.GreaterEq, c.expr, core.Literal(value.Int(0))))
		all = append(all, progress{claim: c.scope.forall(core.Disj(same, shrinks)), stopped: c.scope.forall(same)})
	}
	return all
}

// settle learns of candidates that they stop changing, and says whether there were any.
func (a *argument) settle(t *tail) bool {
	claims := make([]*smt.Term, len(t.moving))
	for i, p := range t.moving {
		claims[i] = a.now(p.claim)
	}
	reasons := a.proveEach(t.facts, claims, func(i int) string { return fromSomeTimeOn(t.moving[i].claim)() })
	stopped := map[*core.Expr]bool{}
	for i, p := range t.moving {
		if reasons[i] != nil && !stopped[p.stopped] {
			stopped[p.stopped] = true
			t.learn(a, given{p.stopped, reasons[i]})
			if p.closed != nil {
				t.settled = append(slices.Clip(t.settled), given{p.closed, reasons[i]})
			}
		}
	}
	t.moving = slices.DeleteFunc(slices.Clone(t.moving), func(p progress) bool { return stopped[p.stopped] })
	return len(stopped) > 0
}

// split argues both cases of the first settled predicate whose value is not known. Since a split never
// loses a proof, there is no need to try another one first.
func (a *argument) split(t tail) *reason {
	for i, p := range t.settled {
		cases := []*core.Expr{p.expr, core.Negate(p.expr)}
		if slices.ContainsFunc(cases, func(e *core.Expr) bool { return a.prove(t.facts, a.now(e), fromSomeTimeOn(e)) != nil }) {
			continue
		}
		if a.splits++; a.splits > maxSplits {
			return nil
		}
		both := since()
		for _, e := range cases {
			supposed, branch := since(p.because), t
			branch.settled = t.settled[i+1:]
			branch.learn(a, given{e, supposed})
			because := a.contradict(branch)
			if because == nil || !because.uses(supposed) {
				return because
			}
			both.from = append(both.from, because)
		}
		return both
	}
	return nil
}

// keptFromOrigin finds the largest set of candidates that hold at the origin and that every step keeps,
// by Houdini. The facts must hold from the origin on.
func (a *argument) keptFromOrigin(s *scenario, facts []premise, predicates []candidate) []premise {
	var guesses []*core.Expr
	for _, fact := range s.start {
		if fact.expr.Level < core.ActionLevel {
			guesses = append(guesses, fact.expr)
		}
	}
	for _, c := range predicates {
		guesses = append(guesses, c.scope.forall(c.expr), c.scope.forall(core.Negate(c.expr)))
	}
	origin, known := a.origin(s, facts)
	if origin == nil {
		return nil
	}
	claims := make([]*smt.Term, len(guesses))
	for i, guess := range guesses {
		claims[i] = a.invariant(guess, origin).Shown
	}
	var kept []given
	for i, because := range a.proveEach(known, claims, func(i int) string { return fmt.Sprintf("Where the violation starts,\n%s", guesses[i]) }) {
		if because != nil {
			kept = append(kept, given{guesses[i], since(because)})
		}
	}
	return a.throughout(a.inductive(facts, kept)...)
}

// origin gives the state at a scenario's origin, and what is known there.
func (a *argument) origin(s *scenario, facts []premise) (system.State, []premise) {
	if s.late {
		known := slices.Clone(facts)
		for _, fact := range s.start {
			known = append(known, premise{a.granted(fact.expr, a.before, a.after), fact.because})
		}
		return a.before, known
	}
	init, err := a.system.Init()
	if err != nil {
		return nil, nil
	}
	known := []premise{{term: init.Guard}}
	for _, fact := range slices.Concat(s.start, s.always) {
		if fact.expr.Level < core.ActionLevel {
			known = append(known, premise{a.granted(fact.expr, init.Next, nil), fact.because})
		}
	}
	return init.Next, known
}

// inductive drops guesses until every step keeps the rest.
func (a *argument) inductive(facts []premise, guesses []given) []given {
	for {
		premises, claims := slices.Clone(facts), make([]*smt.Term, len(guesses))
		for i, guess := range guesses {
			premises = append(premises, premise{a.invariant(guess.expr, a.before).Given, guess.because})
			claims[i] = a.invariant(guess.expr, a.after).Shown
		}
		reasons := a.proveEach(premises, claims, func(i int) string {
			return fmt.Sprintf("Once the violation has started, every step keeps\n%s", guesses[i].expr)
		})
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
