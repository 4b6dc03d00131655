package engine

import (
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// NewCoverage sums up a search that evaluated the steps of a model and these properties.
func NewCoverage(model *core.Model, properties []*core.Property, actions []ActionCount, reached eval.Reached) *Coverage {
	roots := []*core.Expr{model.Init, model.Next, model.Constraint, model.ActionConstraint}
	for _, p := range properties {
		if p != nil {
			roots = append(roots, p.Initially, p.Always, p.Step)
		}
	}
	c := &Coverage{Actions: actions}
	for _, e := range reached.Missed(roots...) {
		c.Unreached = append(c.Unreached, Unreached{Pos: e.Pos, Text: e.String()})
	}
	return c
}

// Counts gives the figures of a search that has ended, as a POSTCONDITION sees them.
func (s *Search) Counts() eval.Counts {
	counts := eval.Counts{Generated: s.Generated, Distinct: s.Distinct, Diameter: int64(s.Depth)}
	if s.Coverage != nil {
		counts.Actions = map[string]eval.Counts{}
		for _, action := range s.Coverage.Actions {
			counts.Actions[action.Name] = eval.Counts{Generated: action.Steps, Distinct: action.Distinct}
		}
	}
	return counts
}
