package check

import (
	"context"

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

// isTautology says that a formula comes to TRUE once its constants are evaluated.
func isTautology(ev *eval.Evaluator, conjuncts []*core.Expr) bool {
	f, err := temporal.NewParser(temporal.Listed(ev)).Parse(conjuncts...)
	return err == nil && len(f.Split(temporal.And)) == 0
}
