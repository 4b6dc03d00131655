package fair

import (
	"slices"

	"kinduct/internal/formula/system"
	"kinduct/internal/search/proof"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/temporal"
	"kinduct/internal/tla/value"
)

// maxListed is the size up to which an argument takes the members of a set one by one.
const maxListed = 6

// constants evaluates what has the same value in all the instances that a proof covers.
type constants struct {
	listed   temporal.Constants
	abstract []system.Abstract
}

func constantsOf(ev *eval.Evaluator, domain proof.Domain) constants {
	return constants{temporal.Listed(ev), domain.Options.Abstract}
}

func (c constants) varies(e *core.Expr) bool {
	return slices.ContainsFunc(core.Constants(e), func(constant *core.Constant) bool {
		return c.parameter(constant) != nil || constant.Value != nil && c.varies(constant.Value)
	})
}

func (c constants) parameter(constant *core.Constant) *system.Abstract {
	for i := range c.abstract {
		if c.abstract[i].Const == constant {
			return &c.abstract[i]
		}
	}
	return nil
}

func (c constants) Decide(condition *core.Expr) temporal.Truth {
	if c.varies(condition) {
		return temporal.Failed
	}
	return c.listed.Decide(condition)
}

func (c constants) List(domain *core.Expr) ([]value.Value, bool, error) {
	members, known := c.members(domain)
	return members, known && len(members) <= maxListed, nil
}

func (c constants) members(set *core.Expr) ([]value.Value, bool) {
	if set.Level > core.ConstantLevel || len(core.FreeLocals(set)) > 0 || c.varies(set) {
		return nil, false
	}
	members, _, err := c.listed.List(set)
	return members, err == nil
}

// isFinite says that a set is sure to be finite. What holds from some time on for each member then holds
// from some time on for all members, which is false of an infinite set.
func (c constants) isFinite(set *core.Expr) bool {
	all := func(sets []*core.Expr) bool {
		return !slices.ContainsFunc(sets, func(e *core.Expr) bool { return !c.isFinite(e) })
	}
	switch set.Op {
	case core.SetLit, core.Range:
		return true
	case core.Diff, core.Filter:
		return c.isFinite(set.Args[0])
	case core.Intersect:
		return slices.ContainsFunc(set.Args, c.isFinite)
	case core.Union, core.Product, core.PowerSet, core.FuncSet, core.RecordSet:
		return all(set.Args)
	case core.Map:
		return all(set.Args[:len(set.Bound)])
	case core.ConstRef:
		if parameter := c.parameter(set.Const); parameter != nil {
			return parameter.IsSet
		}
		if c.varies(set) {
			return c.isFinite(set.Const.Value)
		}
	}
	if body, ok := core.Unfold(set); ok {
		return c.isFinite(body)
	}
	_, known := c.members(set)
	return known
}
