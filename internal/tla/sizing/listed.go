package sizing

import (
	"context"
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// WithListedSets adds a parameter, at the size that it has, for each set of at least so many model values that
// the model file lists. The family has the same instances, but now it has Small ones and an Abstract form too.
func (f *Family) WithListedSets(ctx context.Context, least int) *Family {
	var settings []Setting
	for _, param := range f.Params {
		settings = append(settings, Setting{Name: param.Const.Name, IsSet: param.IsSet, Min: param.Min, Max: param.Max})
	}
	for _, a := range f.SetsOfSets {
		settings = append(settings, Setting{Name: a.Const.Name})
	}
	wider := f
	if f.isPinned() {
		return f
	}
	for _, c := range f.Model.Constants {
		size := wider.listedSize(ctx, c)
		if size < least {
			continue
		}
		more := append(slices.Clip(settings), Setting{Name: c.Name, IsSet: true, Min: &size, Max: &size})
		// A set that overlaps another, or whose members are all named, stays as it is.
		if family, err := New(ctx, f.Model, more...); err == nil && family.rosters[len(wider.Params)].named < size {
			wider, settings = family, more
		}
	}
	return wider
}

// listedSize is the size of a constant that is a set of model values and that no parameter bears on, or else 0.
func (f *Family) listedSize(ctx context.Context, c *core.Constant) int {
	if c.Value == nil || f.isOpen(c) || f.Varies(c.Value) {
		return 0
	}
	set := f.listedValue(ctx, c.Value)
	if set == nil || !holdsOnly(set, value.KindModel) {
		return 0
	}
	return set.Len()
}
