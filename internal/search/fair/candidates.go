package fair

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/kernel/scenario"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/temporal"
	"kinduct/internal/tla/value"
)

// candidate is a state function of the names in its scenario.Scope, which are of finite constant sets.
type candidate struct {
	scope scenario.Scope
	expr  *core.Expr
}

// candidates are the predicates and integer measures that might stop changing.
type candidates struct {
	constants            scenario.Constants
	ev                   *eval.Evaluator
	predicates, measures []candidate
	domains              []*core.Expr // the closed constant sets that the actions range over
	wanted               []*core.Expr // the property
}

// mine reads candidates off the guards of the actions, and off the variables as they are in a sample state.
func mine(ev *eval.Evaluator, constants scenario.Constants, abstract []core.Abstract) *candidates {
	c, model := &candidates{constants: constants, ev: ev}, ev.Instance()
	for _, parameter := range abstract {
		if parameter.IsSet {
			c.domains = append(c.domains, core.ConstOf(parameter.Const))
		}
	}
	sample := anyInitial(ev)
	for _, measure := range model.Measures {
		c.measures = append(c.measures, candidate{expr: asInteger(ev, measure.Expr, sample)})
	}
	c.fromFormula(nil, model.Next)
	for i, v := range sample {
		c.fromValue(nil, core.Ref(model.Variables[i]), v)
	}
	return c
}

// asInteger gives the size of a measure that is a set. A lexicographic order needs nothing more: once the first
// measure has stopped changing, the second only falls.
func asInteger(ev *eval.Evaluator, measure *core.Expr, sample core.State) *core.Expr {
	if sample == nil {
		return measure
	}
	if v, err := ev.Compile(measure).Eval(sample, nil); err == nil && v.Kind() == value.KindSet {
		return core.New(core.Cardinality, measure)
	}
	return measure
}

func (c *candidates) add(list *[]candidate, s scenario.Scope, e *core.Expr) {
	s, closed := s.Around(e)
	if !closed || e.Level != core.StateLevel || len(*list) >= tuning.FairnessCandidates {
		return
	}
	whole := s.Forall(e)
	if !slices.ContainsFunc(*list, func(old candidate) bool { return core.Equal(old.scope.Forall(old.expr), whole) }) {
		*list = append(*list, candidate{s, e})
	}
}

func (c *candidates) fromFormula(s scenario.Scope, e *core.Expr) {
	if e.Level == core.ConstantLevel || len(c.predicates) >= tuning.FairnessCandidates {
		return
	}
	switch e.Op {
	case core.And, core.Or, core.Not, core.Implies, core.Iff, core.If, core.Case:
		for _, part := range e.Args {
			c.fromFormula(s, part)
		}
		return
	case core.Exists, core.Forall:
		c.fromFormula(c.enter(s, e.Bound[0], e.Args[0]), e.Args[1])
	case core.Less, core.LessEq, core.Greater, core.GreaterEq:
		c.add(&c.measures, s, core.New(core.Sub, e.Args[0], e.Args[1]))
		c.add(&c.measures, s, core.New(core.Sub, e.Args[1], e.Args[0]))
	}
	if body, ok := core.Unfold(e); ok {
		c.fromFormula(s, body)
		return
	}
	c.add(&c.predicates, s, e)
}

func (c *candidates) enter(s scenario.Scope, local *core.Local, domain *core.Expr) scenario.Scope {
	if domain.Level > core.ConstantLevel || !c.constants.IsFinite(domain) {
		return s
	}
	if len(core.FreeLocals(domain)) == 0 && !slices.ContainsFunc(c.domains, func(d *core.Expr) bool { return core.Equal(d, domain) }) {
		c.domains = append(c.domains, domain)
	}
	return s.With(local, domain)
}

func (c *candidates) fromValue(s scenario.Scope, e *core.Expr, sample value.Value) {
	switch sample := sample.(type) {
	case value.Bool:
		c.add(&c.predicates, s, e)
	case value.Int:
		c.add(&c.measures, s, e)
	case *value.Set:
		for _, domain := range c.domains {
			member := &core.Local{Name: "m"}
			c.add(&c.predicates, s.With(member, domain), core.New(core.In, core.Use(member), e))
		}
		c.add(&c.measures, s, core.New(core.Cardinality, e))
	case *value.Func:
		c.fromFunction(s, e, sample)
	}
}

func (c *candidates) fromFunction(s scenario.Scope, e *core.Expr, sample *value.Func) {
	for _, domain := range c.domains {
		if keys, _, err := temporal.Listed(c.ev).List(domain); err == nil && len(keys) > 0 && slices.EqualFunc(keys, sample.Keys(), value.Equal) {
			key := &core.Local{Name: "k"}
			c.fromValue(s.With(key, domain), core.New(core.Apply, e, core.Use(key)), sample.Vals()[0])
			return
		}
	}
	if sample.IsSeq() {
		c.add(&c.measures, s, core.New(core.Len, e))
	} else if sample.IsRecord() {
		for i, field := range sample.Keys() {
			c.fromValue(s, core.New(core.Apply, e, core.Literal(field)), sample.Vals()[i])
		}
	}
}

// specialised lists the candidates, and after them their special cases for a scenario's witnesses and for
// the members of small sets.
func (c *candidates) specialised(list []candidate, s *scenario.Scenario) []candidate {
	narrow := func(domain *core.Expr) []*core.Expr {
		subsets := s.Narrow(domain)
		if members, listed, _ := c.constants.List(domain); listed && len(members) > 1 {
			for _, member := range members {
				subsets = append(subsets, core.New(core.SetLit, core.Literal(member)))
			}
		}
		return subsets
	}
	all := slices.Clone(list)
	for _, general := range list {
		for _, narrowed := range general.scope.Narrowings(narrow)[1:] {
			all = append(all, candidate{narrowed, general.expr})
		}
	}
	return all[:min(len(all), tuning.FairnessCandidates)]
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
