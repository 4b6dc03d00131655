package fair

// A conjecture is a claim that holds on the samples, and that the solver cannot confirm from the invariants at hand.
// An argument that rests on some is no proof, but it tells induction what to aim at.

import (
	"slices"

	"kinduct/internal/kernel/scenario"
	"kinduct/internal/tla/core"
)

// ghost is the variable for a witness: a member at which the property fails.
type ghost struct{ ref, domain *core.Expr }

// ghostsOf lists those whose sets depend on no other.
func ghostsOf(s *scenario.Scenario) (all []ghost) {
	parts := []*core.Expr{s.Membership()}
	if parts[0].Op == core.And {
		parts = parts[0].Args
	}
	for _, e := range parts {
		if e.Op == core.In {
			all = append(all, ghost{e.Args[0], e.Args[1]})
		}
	}
	return all
}

// exprsOf lists what some facts say up to a level, besides what is true of all samples.
func exprsOf(facts []premise, level core.Level) (all []*core.Expr) {
	for _, p := range facts {
		if p.expr != nil && p.expr.Level <= level && !slices.Contains(all, p.expr) {
			all = append(all, p.expr)
		}
	}
	return all
}

// excluding drops all the facts that are not needed to keep an event from the samples, the latest first.
func (s *samples) excluding(facts []*core.Expr, event *core.Expr) []*core.Expr {
	for i := len(facts) - 1; i >= 0; i-- {
		if fewer := slices.Delete(slices.Clone(facts), i, i+1); !s.some(append(slices.Clip(fewer), event)...) {
			facts = fewer
		}
	}
	return facts
}

// conjecture claims that an event never happens where some facts hold, or gives nil if it does in a sample. It keeps
// few of the facts, which makes it shorter and nearer to being inductive. A claim about states has them all if
// induction has failed on that.
func (g *guesser) conjecture(facts []*core.Expr, event *core.Expr) (claim *core.Expr, needed []*core.Expr) {
	if len(g.samples.steps) == 0 || g.samples.some(append(slices.Clip(facts), event)...) {
		return nil, nil
	}
	choices := [][]*core.Expr{g.samples.excluding(facts, event)}
	if event.Level <= core.StateLevel {
		choices = append(choices, facts)
	}
	for _, needed := range choices {
		claim := g.never(needed, event)
		if claim != nil && !slices.ContainsFunc(g.spent, func(e *core.Expr) bool { return core.Equal(e, claim) }) {
			return claim, needed
		}
	}
	return nil, nil
}

// suppose gives a conjecture as the reason why every step of a tail satisfies an action, or nil.
func (g *guesser) suppose(t *tail, action *core.Expr) *reason {
	claim, needed := g.conjecture(exprsOf(t.facts, core.ActionLevel), core.Negate(action))
	if claim == nil {
		return nil
	}
	because := &reason{conjecture: claim}
	for _, p := range t.facts {
		if slices.Contains(needed, p.expr) {
			because.from = append(because.from, p.because)
		}
	}
	g.supposed = true
	return because
}

// never says that an event does not happen where some facts hold, whichever members the witnesses are. It gives nil
// if that cannot be said without them.
func (g *guesser) never(facts []*core.Expr, event *core.Expr) *core.Expr {
	claim := core.Negate(core.Conj(core.Conj(facts...), event))
	if event.Level > core.StateLevel {
		var after, variables []*core.Expr
		for _, fact := range facts {
			if fact.Level == core.StateLevel {
				after = append(after, core.New(core.Prime, fact))
			}
		}
		for _, v := range g.variables {
			variables = append(variables, core.Ref(v))
		}
		claim = core.Negate(core.Conj(core.Conj(facts...), core.Conj(after...), event))
		claim = core.New(core.Square, claim, core.New(core.Tuple, variables...))
	}
	for _, w := range slices.Backward(ghostsOf(g.scenario)) {
		if slices.Contains(core.Variables(claim), w.ref.Var) {
			claim = w.generalise(claim)
		}
	}
	if slices.ContainsFunc(core.Variables(claim), func(v *core.Variable) bool { return v.Index >= len(g.variables) }) {
		return nil
	}
	return claim
}

// generalise puts a bound name in the place of the ghost, and of each name that ranges over the ghost alone.
func (w ghost) generalise(claim *core.Expr) *core.Expr {
	member := core.Use(&core.Local{Name: w.ref.Var.Name})
	return core.Bind(core.Forall, member.Local, w.domain, core.Rewrite(claim, func(e *core.Expr) *core.Expr {
		switch {
		case e.Op == core.VarRef && e.Var == w.ref.Var:
			return member
		case e.Op == core.Forall && e.Args[0].Op == core.SetLit && slices.Equal(e.Args[0].Args, []*core.Expr{member}):
			return core.Subst(e.Args[1], map[*core.Local]*core.Expr{e.Bound[0]: member})
		}
		return e
	}))
}

// noStandstill conjectures that a tail cannot stop in any reachable state: while something is owed, a fair action is
// enabled. Most arguments end on that invariant, and a search that aims at it finds lemmas that a free one does not,
// such as "a taken lock has a holder".
func (g *guesser) noStandstill(t *tail) *core.Expr {
	facts := exprsOf(t.facts, core.StateLevel)
	for _, d := range t.demands {
		ways := slices.DeleteFunc(append(slices.Clone(d.Recurring), core.Disj(d.Lasting)), func(e *core.Expr) bool {
			return e.Level > core.StateLevel && !slices.ContainsFunc(g.samples.within(exists(d.Scope, e)), step.stutters)
		})
		if met := core.Disj(ways...); met.Level <= core.StateLevel {
			facts = append(facts, d.Scope.Forall(met))
		}
	}
	claim, _ := g.conjecture(facts, core.Conj())
	return claim
}

func exists(scope scenario.Scope, e *core.Expr) *core.Expr {
	return core.Negate(scope.Forall(core.Negate(e)))
}

// supposeNoRecurrence conjectures that the actions which the demands wait for are not taken in the tail.
func (a *argument) supposeNoRecurrence(t *tail) (some bool) {
	for _, d := range t.demands {
		for _, e := range d.Recurring {
			if e.Level <= core.StateLevel || slices.Contains(t.supposed, e) {
				continue
			}
			never := d.Scope.Forall(core.Negate(e))
			if because := a.guesser.suppose(t, never); because != nil {
				t.learn(a, given{never, because})
				t.supposed, some = append(slices.Clip(t.supposed), e), true
			}
		}
	}
	return some
}
