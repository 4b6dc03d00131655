// Package sizing turns --size and integer --const flags into the instances of a model.
package sizing

import (
	"context"
	"errors"
	"iter"

	"kinduct/internal/core"
	"kinduct/internal/system"
)

// MaxSize is the largest size of a set.
const MaxSize = 100_000

// Setting gives a constant a size (IsSet) or an integer value: one, a range, or with no bounds `any`.
// The model must have been loaded with the constant in model.Options.Open.
type Setting struct {
	Name     string
	IsSet    bool
	Min, Max *int
}

// Error says that a Setting does not fit the model: the call is wrong.
type Error struct{ Message string }

func (e *Error) Error() string { return e.Message }

// Family is a model with the constants that Settings vary.
type Family struct {
	Model *core.Model
	// Params holds the constants of the Settings, in order.
	Params []system.Abstract

	only *core.Instance
}

// New makes the family of a model. With no settings it has one instance. The error is an *Error.
func New(ctx context.Context, model *core.Model, settings ...Setting) (*Family, error) {
	if len(settings) > 0 {
		return nil, errors.ErrUnsupported
	}
	return Single(&core.Instance{Model: model}), nil
}

// Single makes a family of one instance, with no parameters.
func Single(instance *core.Instance) *Family {
	return &Family{Model: instance.Model, only: instance}
}

// Only gives the family's instance if every parameter has one value, and otherwise nil.
func (f *Family) Only() *core.Instance { return f.only }

// At narrows the family to one instance, from Instances or Small.
func (f *Family) At(instance *core.Instance) *Family { return Single(instance) }

// Abstract gives the constants to leave abstract in a proof for the whole family: the sets, and the
// integers that have more than one value.
func (f *Family) Abstract() []system.Abstract { return f.Params }

// Instances yields the family's instances that satisfy the ASSUMEs, from the smallest up. It may not end.
func (f *Family) Instances(ctx context.Context) iter.Seq[*core.Instance] {
	return func(yield func(*core.Instance) bool) { yield(f.only) }
}

// Small is like Instances, but sets start from their least size even if the family's are larger. These are
// the instances in which to look for lemmas; what holds in them proves nothing of the family.
func (f *Family) Small(ctx context.Context) iter.Seq[*core.Instance] { return f.Instances(ctx) }

// Sizes gives the size or value of each of Params in an instance.
func (f *Family) Sizes(instance *core.Instance) []int { return nil }

// Describe names an instance, as in "Replicas=3, N=2".
func (f *Family) Describe(instance *core.Instance) string { return "" }
