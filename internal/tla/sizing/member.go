package sizing

import (
	"context"
	"iter"
	"maps"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// Has says that an instance is of the family's model, and within the bounds of its parameters.
func (f *Family) Has(instance *core.Instance) bool {
	if instance == nil || instance.Next != f.Model.Next {
		return false
	}
	if len(f.Params) == 0 && f.only != nil {
		return maps.EqualFunc(instance.Values, f.only.Values, value.Equal)
	}
	for i, size := range f.Sizes(instance) {
		param := f.Params[i]
		if instance.Values[param.Const] == nil && f.only != instance || param.Min != nil && size < *param.Min || param.Max != nil && size > *param.Max {
			return false
		}
	}
	return true
}

// Typical picks, among the first few of some instances, the one whose parameters are nearest to a size, or nil.
func (f *Family) Typical(ctx context.Context, instances func(context.Context) iter.Seq[*core.Instance], size int) (best *core.Instance) {
	if f.only != nil && len(f.Params) == 0 {
		return f.only
	}
	distance := func(instance *core.Instance) (sum int) {
		for _, n := range f.Sizes(instance) {
			sum += (n - size) * (n - size)
		}
		return sum
	}
	tried := 0
	for instance := range instances(ctx) {
		if best == nil || distance(instance) < distance(best) {
			best = instance
		}
		if tried++; tried == tuning.TypicalAmong || distance(best) == 0 || slices.Min(append(f.Sizes(instance), size+1)) > size {
			break
		}
	}
	return best
}
