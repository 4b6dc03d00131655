// Package scenario holds the temporal reasoning that the kernel trusts: the cases of a violation, and the models that
// are derived to refute them.
//
// An argument refutes the conjunction of the fairness and the negated property. This file takes that
// formula apart into scenarios, of which a violation would fit at least one. Each rule replaces a formula
// by a consequence of it, and a formula that no rule knows is left out: either can only lose a proof.
package scenario

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/temporal"
)

// Scenario describes behaviours from some step on, the origin.
type Scenario struct {
	// Model has a variable for each witness.
	Model   *core.Model
	Late    bool // the origin need not be the first step
	Start   []Fact
	Always  []Fact // of the origin and every later step
	Demands []Demand

	witnesses []witness
	constants Constants
}

// witness is a member of a set for which the property fails. A ghost variable holds it.
type witness struct {
	local  *core.Local
	ghost  *core.Expr
	domain *core.Expr
	outer  Scope
}

// Fact is a closed predicate or action. Its Condition is the fairness condition that it comes from, or nil.
type Fact struct {
	Expr, Condition *core.Expr
}

// Demand says, for all values of its finite scope, <>[]Lasting \/ []<>Recurring[0] \/ []<>Recurring[1] ...
type Demand struct {
	Scope     Scope
	Lasting   *core.Expr // nil for FALSE
	Recurring []*core.Expr
	Condition *core.Expr
}

// clause is a formula that is still to be taken apart.
type clause struct {
	*temporal.Formula
	scope     Scope
	distant   bool       // it holds at some step that is not known, not at the origin
	condition *core.Expr // nil for the negated property
}

func (c clause) of(f *temporal.Formula) clause {
	c.Formula = f
	return c
}

// isWorthSplitting says that a disjunction loses too much as one demand, which would take <>[]p \/ <>[]q
// for <>[](p \/ q). That of a strong fairness condition has one such part, and is best left whole.
func (c clause) isWorthSplitting() bool {
	lasting := 0
	for _, part := range c.Parts {
		if part.Lasting() != nil {
			lasting++
		}
	}
	return lasting > 1 || lasting == 1 && c.condition == nil
}

// splitter collects the scenarios of one model.
type splitter struct {
	model     *core.Model
	parser    *temporal.Parser
	scenarios []*Scenario
	promised  int
}

// Split lists the scenarios, of which a behaviour that satisfies the negation and the conditions fits one.
func Split(model *core.Model, parser *temporal.Parser, constants Constants, negation *temporal.Formula, conditions []*core.Expr) ([]*Scenario, error) {
	clauses := []clause{{Formula: negation}}
	for _, condition := range conditions {
		f, err := parser.Parse(condition)
		if err != nil {
			return nil, err
		}
		clauses = append(clauses, clause{Formula: f, condition: condition})
	}
	sp := &splitter{model: model, parser: parser}
	sp.split(Scenario{constants: constants}, clauses, nil)
	return sp.scenarios, nil
}

// finish adds a scenario. Each demand gets its special cases for the witnesses, and stays only if its scope is finite.
func (sp *splitter) finish(s Scenario) {
	var demands []Demand
	for _, d := range s.Demands {
		for _, narrowed := range d.Scope.Narrowings(s.Narrow) {
			if d.Scope = narrowed; s.Ranges(narrowed) {
				demands = append(demands, d)
			}
		}
	}
	s.Demands, s.Model = demands, s.withWitnesses(sp.model)
	for _, other := range sp.scenarios {
		if slices.EqualFunc(s.witnesses, other.witnesses, func(v, w witness) bool { return v.ghost == w.ghost }) {
			s.Model = other.Model
		}
	}
	sp.scenarios = append(sp.scenarios, &s)
}

// Ranges says that the domains of a scope are finite, and the same in all states of a behaviour.
func (s *Scenario) Ranges(scope Scope) bool {
	changes := func(v *core.Variable) bool {
		return !slices.ContainsFunc(s.witnesses, func(w witness) bool { return w.ghost.Var == v })
	}
	return scope.IsFinite(s.constants) &&
		!slices.ContainsFunc(scope, func(b binder) bool { return slices.ContainsFunc(core.Variables(b.domain), changes) })
}

// AtOrigin lists what is known at the origin, besides what is known of every step from a late one on.
func (s *Scenario) AtOrigin() []Fact {
	if s.Late {
		return s.Start
	}
	return slices.DeleteFunc(slices.Concat(s.Start, s.Always), func(f Fact) bool { return f.Expr.Level > core.StateLevel })
}

// split adds the scenarios of s and the clauses. A clause <>f waits until all others have been read at the
// old origin, and then the first of them moves the origin to where f holds.
func (sp *splitter) split(s Scenario, clauses, waiting []clause) {
	for len(clauses) > 0 {
		c := clauses[0]
		clauses = clauses[1:]
		single := c.scope.IsSingle()
		splits := c.Op == temporal.Or && single && sp.promised+len(c.Parts) <= tuning.MostScenarios
		if d, ok := demandOf(c); ok && (!splits || !c.isWorthSplitting()) {
			s.Demands = append(slices.Clip(s.Demands), d)
			continue
		}
		switch {
		case c.Plain:
			if !c.distant {
				s.Start = append(slices.Clip(s.Start), Fact{c.scope.Forall(c.Expr()), c.condition})
			}
		case c.Op == temporal.And:
			for _, part := range slices.Backward(c.Parts) {
				clauses = slices.Concat([]clause{c.of(part)}, clauses)
			}
		case splits:
			sp.promised += len(c.Parts) - 1
			for _, part := range c.Parts {
				sp.split(s, slices.Concat([]clause{c.of(part)}, clauses), slices.Clip(waiting))
			}
			return
		case c.Op == temporal.Forall:
			c.scope = c.scope.With(c.Local, c.Domain)
			clauses = slices.Concat([]clause{c.of(c.Parts[0])}, clauses)
		case c.Op == temporal.Exists && single:
			c.scope = c.scope.With(c.Local, core.New(core.SetLit, sp.addWitness(&s, c)))
			clauses = slices.Concat([]clause{c.of(c.Parts[0])}, clauses)
		case c.Op == temporal.Always && c.Parts[0].Plain && !c.distant:
			s.Always = append(slices.Clip(s.Always), Fact{c.scope.Forall(c.Parts[0].Expr()), c.condition})
		case c.Op == temporal.Always:
			clauses = slices.Concat([]clause{c.of(sp.parser.Consequence(c.Formula))}, clauses)
		case c.Op == temporal.Eventually:
			waiting = append(waiting, c)
		}
	}
	if len(waiting) == 0 {
		sp.finish(s)
		return
	}
	moved := false
	for _, c := range waiting {
		if c.distant = c.distant || moved || !c.scope.IsSingle(); !c.distant {
			moved, s.Late, s.Start = true, true, nil
		}
		clauses = append(clauses, c.of(c.Parts[0]))
	}
	sp.split(s, clauses, nil)
}

func (sp *splitter) addWitness(s *Scenario, c clause) *core.Expr {
	ghost := core.Ref(&core.Variable{Name: c.Local.Name, Index: len(sp.model.Variables) + len(s.witnesses)})
	s.witnesses = append(slices.Clip(s.witnesses), witness{c.Local, ghost, c.Domain, c.scope})
	return ghost
}

// demandOf reads a disjunction of []<>p, <>[]p and constant conditions.
func demandOf(c clause) (Demand, bool) {
	d := Demand{Scope: c.scope, Condition: c.condition}
	var lasting []*core.Expr
	for _, part := range c.Split(temporal.Or) {
		switch {
		case part.Recurring() != nil:
			for _, way := range part.Recurring().Split(temporal.Or) {
				d.Recurring = append(d.Recurring, way.Expr())
			}
		case part.Lasting() != nil:
			lasting = append(lasting, part.Lasting().Expr())
		case part.Plain && !c.Plain && part.Expr().Level == core.ConstantLevel:
			lasting = append(lasting, part.Expr())
		default:
			return d, false
		}
	}
	if len(lasting) > 0 {
		d.Lasting = core.Disj(lasting...)
	}
	return d, true
}

// Narrow lists the subsets of a domain that hold one witness.
func (s *Scenario) Narrow(domain *core.Expr) []*core.Expr {
	var subsets []*core.Expr
	for _, w := range s.witnesses {
		if domain.Level == core.ConstantLevel && core.Equal(w.domain, domain) && len(core.FreeLocals(domain)) == 0 {
			subsets = append(subsets, core.New(core.SetLit, w.ghost))
		} else if domain.Level == core.ConstantLevel && shareConstant(w.domain, domain) {
			subsets = append(subsets, core.New(core.Intersect, core.New(core.SetLit, w.ghost), domain))
		}
	}
	return subsets
}

func shareConstant(a, b *core.Expr) bool {
	return slices.ContainsFunc(core.Constants(a), func(c *core.Constant) bool { return slices.Contains(core.Constants(b), c) })
}

// Membership says that each witness is in its set.
func (s *Scenario) Membership() *core.Expr {
	var all []*core.Expr
	for _, w := range s.witnesses {
		outer, _ := w.outer.Around(w.domain)
		all = append(all, outer.bind(core.Exists, core.New(core.In, w.ghost, w.domain)))
	}
	return core.Conj(all...)
}

// withWitnesses gives the model whose behaviours also choose the witnesses, once and for all.
func (s *Scenario) withWitnesses(model *core.Model) *core.Model {
	if len(s.witnesses) == 0 {
		return model
	}
	derived := derive(model)
	var ghosts []*core.Expr
	for _, w := range s.witnesses {
		derived.Variables, ghosts = append(derived.Variables, w.ghost.Var), append(ghosts, w.ghost)
	}
	// The ghosts get their values first. While a variable has none, every disjunct is evaluated, and may fail.
	derived.Init, derived.Next = core.Conj(s.Membership(), model.Init), inEachAction(unchanged(ghosts...), model.Next, nil)
	return derived
}

// Conditions splits a conjunct of the specification into the fairness conditions that a proof can name.
func Conditions(e *core.Expr) []*core.Expr {
	if body, ok := core.Unfold(e); ok && e.Level == core.TemporalLevel {
		return Conditions(body)
	}
	var all []*core.Expr
	switch {
	case e.Op == core.And:
		for _, part := range e.Args {
			all = append(all, Conditions(part)...)
		}
	case e.Op == core.Forall:
		for _, part := range Conditions(e.Args[1]) {
			all = append(all, e.With(e.Args[0], part))
		}
	default:
		all = append(all, e)
	}
	return all
}
