package scenario

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/temporal"
	"kinduct/internal/tla/value"
)

// Constants evaluates what has the same value in all the instances that a proof covers.
type Constants struct {
	listed   temporal.Constants
	abstract []core.Abstract
}

// ConstantsOf gives the constants of the instances that differ from the evaluator's only in the abstract ones.
func ConstantsOf(ev *eval.Evaluator, abstract []core.Abstract) Constants {
	return Constants{temporal.Listed(ev), abstract}
}

func (c Constants) varies(e *core.Expr) bool {
	return slices.ContainsFunc(core.Constants(e), func(constant *core.Constant) bool {
		return c.parameter(constant) != nil || constant.Value != nil && c.varies(constant.Value)
	})
}

func (c Constants) parameter(constant *core.Constant) *core.Abstract {
	for i := range c.abstract {
		if c.abstract[i].Const == constant {
			return &c.abstract[i]
		}
	}
	return nil
}

// Decide is as for temporal.Constants.
func (c Constants) Decide(condition *core.Expr) temporal.Truth {
	if c.varies(condition) {
		return temporal.Failed
	}
	return c.listed.Decide(condition)
}

// List is as for temporal.Constants.
func (c Constants) List(domain *core.Expr) ([]value.Value, bool, error) {
	members, known := c.Members(domain)
	return members, known && len(members) <= tuning.FairnessListed, nil
}

// Members lists a closed set, if it is the same in all the instances.
func (c Constants) Members(set *core.Expr) ([]value.Value, bool) {
	if set.Level > core.ConstantLevel || len(core.FreeLocals(set)) > 0 || c.varies(set) {
		return nil, false
	}
	members, _, err := c.listed.List(set)
	return members, err == nil
}

// IsFinite says that a set is sure to be finite. What holds from some time on for each member then holds
// from some time on for all members, which is false of an infinite set.
func (c Constants) IsFinite(set *core.Expr) bool {
	all := func(sets []*core.Expr) bool {
		return !slices.ContainsFunc(sets, func(e *core.Expr) bool { return !c.IsFinite(e) })
	}
	switch set.Op {
	case core.SetLit, core.Range:
		return true
	case core.Diff, core.Filter:
		return c.IsFinite(set.Args[0])
	case core.Intersect:
		return slices.ContainsFunc(set.Args, c.IsFinite)
	case core.Union, core.Product, core.PowerSet, core.FuncSet, core.RecordSet:
		return all(set.Args)
	case core.Map:
		return all(set.Args[:len(set.Bound)])
	case core.ConstRef:
		if parameter := c.parameter(set.Const); parameter != nil {
			return parameter.IsSet
		}
		if c.varies(set) {
			return c.IsFinite(set.Const.Value)
		}
	}
	if body, ok := core.Unfold(set); ok {
		return c.IsFinite(body)
	}
	_, known := c.Members(set)
	return known
}
