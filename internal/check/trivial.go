package check

import (
	"context"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/temporal"
)

// refuseTrivial rejects, as TLC does, a model file under which a check would succeed whatever the spec's steps are.
func refuseTrivial(ctx context.Context, instance *core.Instance) *source.Error {
	if instance.DependsOnRun != nil {
		return nil
	}
	ev := eval.New(ctx, instance)
	ev.Budget(tuning.TrivialityWork)
	for _, proviso := range instance.Provisos {
		if holds, err := ev.Compile(proviso).Holds(nil, nil); err != nil {
			break
		} else if !holds {
			return source.Errorf(proviso.Pos, "this conjunct of the specification is false, so there is no behaviour to check").
				Hintf("give the constants values that satisfy it")
		}
	}
	var first *core.Property
	for _, p := range instance.Properties {
		if p.Live == nil {
			continue
		}
		if p.Pos.File == nil || p.Initially != nil || p.Always != nil || p.Step != nil || !isTautology(ev, p.Live) {
			return nil
		}
		if first == nil {
			first = p
		}
	}
	if first == nil {
		return nil
	}
	return source.Errorf(first.Pos, "the property %s is a tautology, so checking it says nothing of the spec", first.Name).
		Hintf("look for a quantifier over an empty set, or a condition that is constant")
}

// isTautology says that a formula comes to TRUE whatever its parts under [] and <> are. TLC does not look into those,
// and specs use the likes of <>[]TRUE just to have liveness checked.
func isTautology(ev *eval.Evaluator, conjuncts []*core.Expr) bool {
	return !slices.ContainsFunc(conjuncts, func(e *core.Expr) bool { return !comesTo(true, temporal.Listed(ev), e) })
}

// comesTo says that the connectives and constants of a formula, and its empty quantifiers, give it this truth.
func comesTo(truth bool, constants temporal.Constants, e *core.Expr) bool {
	if e.Level == core.ConstantLevel {
		return constants.Decide(e) == temporal.TruthOf(truth, nil)
	}
	holds := func(part *core.Expr) bool { return comesTo(truth, constants, part) }
	switch e.Op {
	case core.Not:
		return comesTo(!truth, constants, e.Args[0])
	case core.Implies:
		return holds(core.New(core.Or, core.New(core.Not, e.Args[0]), e.Args[1]))
	case core.And, core.Or:
		if (e.Op == core.Or) == truth {
			return slices.ContainsFunc(e.Args, holds)
		}
		return !slices.ContainsFunc(e.Args, func(part *core.Expr) bool { return !holds(part) })
	case core.Forall, core.Exists:
		if (e.Op == core.Forall) != truth || e.Args[0].Level > core.ConstantLevel {
			return false
		}
		members, _, err := constants.List(e.Args[0])
		return err == nil && len(members) == 0
	}
	return false
}
