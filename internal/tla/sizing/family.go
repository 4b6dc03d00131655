// Package sizing turns --size and integer --const flags into the instances of a model.
package sizing

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// MaxSize is the largest size of a set.
const MaxSize = 100_000

// Setting gives a constant a size (IsSet) or an integer value: one, a range, or with no bounds `any`.
// A constant that the model file makes a set of sets takes `any` too.
// The model must have been loaded with the constant in model.Options.Open.
type Setting struct {
	Name     string
	IsSet    bool
	Min, Max *int
	// Replaced puts model values in the set even if the spec can tell them from its listed members.
	Replaced bool
}

// Error says that a Setting does not fit the model: the call is wrong.
type Error struct {
	Message string
	// TooSmall says that only the size is wrong: it has no room for the members that the model names.
	TooSmall bool
}

func (e *Error) Error() string { return e.Message }

func errorf(format string, args ...any) error { return &Error{Message: fmt.Sprintf(format, args...)} }

// Family is a model with the constants that Settings vary. It is safe for concurrent use.
type Family struct {
	Model *core.Model
	// Params holds the constants of the Settings, in order. A set always has a Min.
	Params []core.Abstract

	// SetsOfSets holds the constants of the Settings that have no number: see quorums.go.
	SetsOfSets []core.Abstract

	rosters  []*roster // for each of Params; nil for an integer
	only     *core.Instance
	variants *variants
}

// New makes the family of a model. With no settings it has one instance. The error is an *Error.
func New(ctx context.Context, model *core.Model, settings ...Setting) (*Family, error) {
	f := &Family{Model: model, variants: &variants{ctx: ctx, known: map[string][]*core.Instance{}}}
	for _, setting := range settings {
		if err := f.add(ctx, setting); err != nil {
			return nil, err
		}
	}
	for i, a := range f.SetsOfSets {
		base, err := f.baseOf(ctx, a.Const)
		if err != nil {
			return nil, err
		}
		f.SetsOfSets[i].SubsetsOf = base
	}
	if err := f.enrol(ctx, settings); err != nil {
		return nil, err
	}
	if f.isOneInstance() {
		sizes := make([]int, len(f.Params))
		for i, param := range f.Params {
			sizes[i] = *param.Min
		}
		f.only = f.Instance(sizes...)
	}
	return f, nil
}

func (f *Family) isOneInstance() bool {
	return !slices.ContainsFunc(f.Params, varies) && len(f.SetsOfSets) == 0
}

func (f *Family) add(ctx context.Context, setting Setting) error {
	param := core.Abstract{IsSet: setting.IsSet, Min: setting.Min, Max: setting.Max}
	var names []string
	for _, c := range f.Model.Constants {
		if names = append(names, c.Name); c.Name == setting.Name {
			param.Const = c
		}
	}
	outside := func(bound *int) bool { return bound != nil && (*bound < 1 || *bound > MaxSize) }
	switch {
	case param.Const == nil:
		return errorf("%s has no constant %s; its constants are: %s", f.Model.Name, setting.Name, strings.Join(names, ", "))
	case f.isOpen(param.Const):
		return errorf("the constant %s is set twice", setting.Name)
	case !setting.IsSet && setting.Min == nil && setting.Max == nil && f.membersOfSets(ctx, param.Const) != nil:
		f.SetsOfSets = append(f.SetsOfSets, param)
		return nil
	case setting.IsSet && isLiteral(param.Const.Value, value.KindInt):
		return errorf("%s is a number in the model file, not a set: write --const %[1]s=... in the place of --size", setting.Name)
	case !setting.IsSet && isLiteral(param.Const.Value, value.KindSet):
		return errorf("%s is a set in the model file, not a number: write --size %[1]s=... in the place of --const", setting.Name)
	case setting.IsSet && (outside(setting.Min) || outside(setting.Max)):
		return errorf("the size of %s must be from 1 to %d; --size %[1]s=any covers every size", setting.Name, MaxSize)
	case setting.Min != nil && setting.Max != nil && *setting.Min > *setting.Max:
		return errorf("the range %d..%d of %s is empty", *setting.Min, *setting.Max, setting.Name)
	}
	f.Params = append(f.Params, param)
	return nil
}

func (f *Family) isOpen(c *core.Constant) bool { return f.index(c) >= 0 || f.isSetOfSets(c) }

func isLiteral(e *core.Expr, kind value.Kind) bool {
	return e != nil && e.Op == core.Lit && e.Value.Kind() == kind
}

func (f *Family) index(c *core.Constant) int {
	return slices.IndexFunc(f.Params, func(param core.Abstract) bool { return param.Const == c })
}

func varies(param core.Abstract) bool {
	return param.Min == nil || param.Max == nil || *param.Min != *param.Max
}

// Single makes a family of one instance, with no parameters.
func Single(instance *core.Instance) *Family {
	return &Family{Model: instance.Model, only: instance}
}

// Only gives the family's instance if every parameter has one value, and otherwise nil.
func (f *Family) Only() *core.Instance { return f.only }

// At narrows the family to one instance, from Instances or Small.
func (f *Family) At(instance *core.Instance) *Family {
	at := &Family{Model: f.Model, Params: slices.Clone(f.Params), SetsOfSets: f.SetsOfSets, rosters: f.rosters, only: instance, variants: f.variants}
	for i, size := range f.Sizes(instance) {
		at.Params[i].Min, at.Params[i].Max = &size, &size
	}
	return at
}

// Abstract gives the constants to leave abstract in a proof for the whole family: the sets, and the
// integers that have more than one value. The sets of sets come last, since they may depend on the others.
func (f *Family) Abstract() []core.Abstract {
	if f.isPinned() {
		return nil
	}
	isFixed := func(param core.Abstract) bool { return !param.IsSet && !varies(param) }
	return append(slices.DeleteFunc(slices.Clone(f.Params), isFixed), f.SetsOfSets...)
}

// isPinned says that the family is one instance that no other size is like: its sets of sets name members, a set
// keeps members that no sort stands for, or it came from Single with values that are no parameters of this family.
func (f *Family) isPinned() bool {
	keeps := slices.ContainsFunc(f.rosters, func(r *roster) bool { return r != nil && r.isKept })
	return f.only != nil && (len(f.SetsOfSets) > 0 || keeps || len(f.Params) == 0 && len(f.only.Values) > 0)
}

// Varies says that an expression may have different values in different instances, Small ones included.
func (f *Family) Varies(e *core.Expr) bool { return f.reads(e, f.isOpen) }

func (f *Family) reads(e *core.Expr, is func(*core.Constant) bool) (found bool) {
	f.walk(func(e *core.Expr) { found = found || e.Op == core.ConstRef && is(e.Const) }, e)
	return found
}

// Instance makes the instance with a size or value for each of Params, whatever the ASSUMEs say of it.
// A set keeps its named members even if they are more than its size.
// Sets of sets get the most usual values that the ASSUMEs allow.
func (f *Family) Instance(sizes ...int) *core.Instance { return f.variantsAt(sizes)[0] }

// sized is an instance with values for Params alone.
func (f *Family) sized(sizes []int) *core.Instance {
	if len(f.Params) == 0 && f.only != nil {
		return f.only
	}
	instance := &core.Instance{Model: f.Model, Values: map[*core.Constant]value.Value{}}
	for i, param := range f.Params {
		if !param.IsSet {
			instance.Values[param.Const] = value.Int(sizes[i])
			continue
		}
		members := f.rosters[i].first(sizes[i])
		instance.Values[param.Const] = members
		// A symmetry that is written out member by member would map states out of a smaller set.
		if slices.ContainsFunc(f.rosters[i].permuted, func(v value.Value) bool { return !members.Has(v) }) {
			plain := *f.Model
			plain.Symmetry = nil
			instance.Model = &plain
		}
	}
	return instance
}

// Sizes gives the size or value of each of Params in an instance.
func (f *Family) Sizes(instance *core.Instance) []int {
	sizes := make([]int, len(f.Params))
	for i, param := range f.Params {
		switch v := instance.Values[param.Const].(type) {
		case *value.Set:
			sizes[i] = v.Len()
		case value.Int:
			sizes[i] = int(v)
		}
	}
	return sizes
}

// Largest is the size of the largest set of Params in an instance, or 0.
func (f *Family) Largest(instance *core.Instance) (largest int) {
	for i, size := range f.Sizes(instance) {
		if f.Params[i].IsSet {
			largest = max(largest, size)
		}
	}
	return largest
}

// Describe names an instance, as in "Replicas=2, N=2, Quorum={{r1}}".
func (f *Family) Describe(instance *core.Instance) string {
	text := f.DescribeSizes(instance)
	for _, a := range f.SetsOfSets {
		text += fmt.Sprintf(", %s=%s", a.Const.Name, instance.Values[a.Const])
	}
	return strings.TrimPrefix(text, ", ")
}

// DescribeSizes is Describe without the sets of sets.
func (f *Family) DescribeSizes(instance *core.Instance) string {
	parts := make([]string, len(f.Params))
	for i, size := range f.Sizes(instance) {
		parts[i] = fmt.Sprintf("%s=%d", f.Params[i].Const.Name, size)
	}
	return strings.Join(parts, ", ")
}
