package induction

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// stretched adds to some samples states just beyond them. An invariant that lacks a bound or a type fails at a value
// that no reachable state has, such as -1, an empty log or too full a set, and so outside the shapes of the samples.
func stretched(samples []core.State) []core.State {
	all := slices.Clone(samples)
	for i := 0; i < len(samples); i += 1 + len(samples)/tuning.StretchedSamples {
		for _, change := range []func(value.Value) value.Value{shift(-1), shift(1), empty} {
			state := slices.Clone(samples[i])
			for j, v := range state {
				state[j] = mapLeaves(v, change)
			}
			all = append(all, state)
		}
	}
	return append(all, joined(all))
}

func shift(by value.Int) func(value.Value) value.Value {
	return func(v value.Value) value.Value {
		if n, ok := v.(value.Int); ok {
			return n + by
		}
		return nil
	}
}

// empty takes the last entry from a sequence. A longer one may be a tuple, whose length is a matter of its type.
func empty(v value.Value) value.Value {
	if f, ok := v.(*value.Func); ok && f.IsSeq() && f.Len() == 1 {
		return value.NewFunc(nil, nil)
	}
	return nil
}

// mapLeaves replaces the parts of a value for which change gives a value, but not the keys of functions.
func mapLeaves(v value.Value, change func(value.Value) value.Value) value.Value {
	if changed := change(v); changed != nil {
		return changed
	}
	switch v := v.(type) {
	case *value.Set:
		members := make([]value.Value, v.Len())
		for i, member := range v.Elems() {
			members[i] = mapLeaves(member, change)
		}
		return value.NewSet(members...)
	case *value.Func:
		for i, part := range v.Vals() {
			v = v.Replace(i, mapLeaves(part, change))
		}
		return v
	}
	return v
}
