package lift

import (
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// Distance counts, roughly, the changes that would turn a state into a target.
func Distance(state, target core.State) (gap int) {
	for i, v := range state {
		gap += distance(v, target[i], surplus)
	}
	return gap
}

// Copying a step tends to leave a message behind and to advance a shared counter, so these count for less
// than a difference in what belongs to a member.
const (
	surplus    = 1
	difference = 4
)

// distance gives two scalars that differ the weight.
func distance(have, want value.Value, weight int) (gap int) {
	if value.Equal(have, want) {
		return 0
	}
	switch have := have.(type) {
	case *value.Set:
		if want, ok := want.(*value.Set); ok {
			gap = difference * want.Len()
			for _, elem := range have.Elems() {
				switch {
				case want.Has(elem):
					gap -= difference
				case elem.Kind() == value.KindFunc:
					gap += surplus
				default:
					gap += difference
				}
			}
			return gap
		}
	case *value.Func:
		if want, ok := want.(*value.Func); ok {
			if !have.IsRecord() {
				weight = difference
			}
			gap = difference * (have.Len() + want.Len())
			for i, key := range have.Keys() {
				if wanted, ok := want.At(key); ok {
					gap += distance(have.Vals()[i], wanted, weight) - 2*difference
				}
			}
			return gap
		}
	}
	return weight
}
