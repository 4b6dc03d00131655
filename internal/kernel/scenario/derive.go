package scenario

import (
	"fmt"
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/temporal"
)

// derive copies a model, without what it asks and without the reductions of an explicit search.
func derive(model *core.Model) *core.Model {
	derived := *model
	derived.Variables = slices.Clip(model.Variables)
	derived.Properties, derived.Fairness, derived.Lemmas, derived.CheckDeadlock = nil, nil, nil, false
	derived.Measures = nil
	derived.Symmetry, derived.View, derived.Alias = nil, nil, nil
	return &derived
}

// addGhost adds a variable to a derived model. It comes last, so an expression keeps its meaning.
func addGhost(model *core.Model, hint string) *core.Expr {
	index := len(model.Variables)
	ghost := &core.Variable{Name: fmt.Sprintf("%s_%d", hint, index), Index: index}
	model.Variables = append(model.Variables, ghost)
	return core.Ref(ghost)
}

// inEachAction conjoins closed actions, which may be nil, before and after next, below the disjunctions that tell
// its actions apart.
func inEachAction(first, next, last *core.Expr) *core.Expr {
	switch next.Op {
	case core.Or:
		actions := make([]*core.Expr, len(next.Args))
		for i, action := range next.Args {
			actions[i] = inEachAction(first, action, last)
		}
		return next.With(actions...)
	case core.Exists:
		return next.With(next.Args[0], inEachAction(first, next.Args[1], last))
	case core.Call:
		if !next.Def.Recursive && !next.Def.Local {
			def := *next.Def
			def.Body, def.Visible = inEachAction(first, def.Body, last), false
			return core.CallOf(&def, next.Args...)
		}
	}
	return core.Conj(first, next, last)
}

func variables(model *core.Model) []*core.Expr {
	refs := make([]*core.Expr, len(model.Variables))
	for i, v := range model.Variables {
		refs[i] = core.Ref(v)
	}
	return refs
}

func prime(e *core.Expr) *core.Expr { return core.New(core.Prime, e) }

func becomes(variable, value *core.Expr) *core.Expr { return core.New(core.Eq, prime(variable), value) }

func unchanged(variables ...*core.Expr) *core.Expr {
	frame := make([]*core.Expr, len(variables))
	for i, variable := range variables {
		frame[i] = becomes(variable, variable)
	}
	return core.Conj(frame...)
}

// Evaluating gives a model whose one property is true unless it raises an error. A temporal formula is not
// evaluated beyond the constraints, as an invariant would be.
func Evaluating(model *core.Model, e temporal.Evaluation) *core.Model {
	derived, inside := derive(model), core.Conj(model.Constraint)
	derived.Properties = []*core.Property{{
		Name:   "Evaluates",
		Always: core.New(core.Implies, inside, e.State.Expr()),
		Step:   core.New(core.Implies, core.Conj(prime(inside), model.ActionConstraint), e.Step.Expr()),
	}}
	return derived
}
