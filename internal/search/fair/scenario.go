package fair

// An argument refutes the conjunction of the fairness and the negated property. This file takes that
// formula apart into scenarios, of which a violation would fit at least one. Each rule replaces a formula
// by a consequence of it, and a formula that no rule knows is left out: either can only lose a proof.

import (
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/temporal"
)

// maxScenarios bounds the case analysis. A disjunction beyond it is left out.
const maxScenarios = 256

// scenario describes behaviours from some step on, the origin.
type scenario struct {
	witnesses []witness
	late      bool // the origin need not be the first step
	start     []given
	always    []given // of the origin and every later step
	demands   []demand
}

// witness is a member of a set for which the property fails. A ghost variable holds it.
type witness struct {
	local  *core.Local
	ghost  *core.Expr
	domain *core.Expr
	outer  scope
}

// given is a closed predicate or action, with the reason to assume it.
type given struct {
	expr    *core.Expr
	because *reason
}

// demand says, for all values of its scope, <>[]lasting \/ []<>recurring[0] \/ []<>recurring[1] ...
type demand struct {
	scope     scope
	lasting   *core.Expr // nil for FALSE
	recurring []*core.Expr
	because   *reason
}

// clause is a formula that is still to be taken apart.
type clause struct {
	*temporal.Formula
	scope   scope
	distant bool    // it holds at some step that is not known, not at the origin
	because *reason // nil for the negated property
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
	return lasting > 1 || lasting == 1 && c.because == nil
}

// splitter collects the scenarios of one model.
type splitter struct {
	model     *core.Model
	parser    *temporal.Parser
	scenarios []scenario
	promised  int
}

// scenarios lists the cases, of which a behaviour that satisfies all the clauses fits one.
func scenarios(model *core.Model, parser *temporal.Parser, clauses []clause) []scenario {
	sp := &splitter{model: model, parser: parser}
	sp.split(scenario{}, clauses, nil)
	return sp.scenarios
}

// split adds the scenarios of s and the clauses. A clause <>f waits until all others have been read at the
// old origin, and then the first of them moves the origin to where f holds.
func (sp *splitter) split(s scenario, clauses, waiting []clause) {
	for len(clauses) > 0 {
		c := clauses[0]
		clauses = clauses[1:]
		single := c.scope.isSingle()
		splits := c.Op == temporal.Or && single && sp.promised+len(c.Parts) <= maxScenarios
		if d, ok := demandOf(c); ok && (!splits || !c.isWorthSplitting()) {
			s.demands = append(slices.Clip(s.demands), d)
			continue
		}
		switch {
		case c.Plain:
			if !c.distant {
				s.start = append(slices.Clip(s.start), given{c.scope.forall(c.Expr()), c.because})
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
			c.scope = c.scope.with(c.Local, c.Domain)
			clauses = slices.Concat([]clause{c.of(c.Parts[0])}, clauses)
		case c.Op == temporal.Exists && single:
			c.scope = c.scope.with(c.Local, core.New(core.SetLit, sp.addWitness(&s, c)))
			clauses = slices.Concat([]clause{c.of(c.Parts[0])}, clauses)
		case c.Op == temporal.Always && c.Parts[0].Plain && !c.distant:
			s.always = append(slices.Clip(s.always), given{c.scope.forall(c.Parts[0].Expr()), c.because})
		case c.Op == temporal.Always:
			clauses = slices.Concat([]clause{c.of(sp.parser.Consequence(c.Formula))}, clauses)
		case c.Op == temporal.Eventually:
			waiting = append(waiting, c)
		}
	}
	if len(waiting) == 0 {
		sp.scenarios = append(sp.scenarios, s)
		return
	}
	moved := false
	for _, c := range waiting {
		if c.distant = c.distant || moved || !c.scope.isSingle(); !c.distant {
			moved, s.late, s.start = true, true, nil
		}
		clauses = append(clauses, c.of(c.Parts[0]))
	}
	sp.split(s, clauses, nil)
}

func (sp *splitter) addWitness(s *scenario, c clause) *core.Expr {
	ghost := core.Ref(&core.Variable{Name: c.Local.Name, Index: len(sp.model.Variables) + len(s.witnesses)})
	s.witnesses = append(slices.Clip(s.witnesses), witness{c.Local, ghost, c.Domain, c.scope})
	return ghost
}

// demandOf reads a disjunction of []<>p, <>[]p and constant conditions.
func demandOf(c clause) (demand, bool) {
	d := demand{scope: c.scope, because: c.because}
	var lasting []*core.Expr
	for _, part := range c.Split(temporal.Or) {
		switch {
		case part.Recurring() != nil:
			for _, way := range part.Recurring().Split(temporal.Or) {
				d.recurring = append(d.recurring, way.Expr())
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
		d.lasting = core.Disj(lasting...)
	}
	return d, true
}

// narrow lists the subsets of a domain that hold one witness.
func (s *scenario) narrow(domain *core.Expr) []*core.Expr {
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

// membership says that each witness is in its set.
func (s *scenario) membership() *core.Expr {
	var all []*core.Expr
	for _, w := range s.witnesses {
		outer, _ := w.outer.around(w.domain)
		all = append(all, outer.bind(core.Exists, core.New(core.In, w.ghost, w.domain)))
	}
	return core.Conj(all...)
}

// withWitnesses gives the model whose behaviours also choose the witnesses, once and for all.
func (s *scenario) withWitnesses(model *core.Model) *core.Model {
	if len(s.witnesses) == 0 {
		return model
	}
	derived := derive(model)
	var ghosts []*core.Expr
	for _, w := range s.witnesses {
		derived.Variables, ghosts = append(derived.Variables, w.ghost.Var), append(ghosts, w.ghost)
	}
	// The ghosts get their values first. While a variable has none, every disjunct is evaluated, and may fail.
	derived.Init, derived.Next = core.Conj(s.membership(), model.Init), inEachAction(unchanged(ghosts...), model.Next, nil)
	return derived
}

// conditions splits a conjunct of the specification into the fairness conditions that a proof can name.
func conditions(e *core.Expr) []*core.Expr {
	if body, ok := core.Unfold(e); ok && e.Level == core.TemporalLevel {
		return conditions(body)
	}
	var all []*core.Expr
	switch {
	case e.Op == core.And:
		for _, part := range e.Args {
			all = append(all, conditions(part)...)
		}
	case e.Op == core.Forall:
		for _, part := range conditions(e.Args[1]) {
			all = append(all, e.With(e.Args[0], part))
		}
	default:
		all = append(all, e)
	}
	return all
}
