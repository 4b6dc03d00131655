package lift

import (
	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// Distance counts, roughly, the changes that would turn a state into a target.
func Distance(state, target core.State) (gap int) {
	for i, v := range state {
		gap += distance(v, target[i], tuning.LiftSurplus)
	}
	return gap
}

// distance gives two scalars that differ the weight.
func distance(have, want value.Value, weight int) (gap int) {
	if value.Equal(have, want) {
		return 0
	}
	switch have := have.(type) {
	case *value.Set:
		if want, ok := want.(*value.Set); ok {
			gap = tuning.LiftDifference * want.Len()
			for _, elem := range have.Elems() {
				switch {
				case want.Has(elem):
					gap -= tuning.LiftDifference
				case elem.Kind() == value.KindFunc:
					gap += tuning.LiftSurplus
				default:
					gap += tuning.LiftDifference
				}
			}
			return gap
		}
	case *value.Func:
		if want, ok := want.(*value.Func); ok {
			if !have.IsRecord() {
				weight = tuning.LiftDifference
			}
			gap = tuning.LiftDifference * (have.Len() + want.Len())
			for i, key := range have.Keys() {
				if wanted, ok := want.At(key); ok {
					gap += distance(have.Vals()[i], wanted, weight) - 2*tuning.LiftDifference
				}
			}
			return gap
		}
	}
	return weight
}
