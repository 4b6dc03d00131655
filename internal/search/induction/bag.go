// Many specs keep their messages as the keys of a function, which counts the copies. The search treats those keys as
// it does the members of a set.

package induction

import (
	"slices"

	"kinduct/internal/tla/value"
)

// asBag gives a function whose keys are records, or nil.
func asBag(v value.Value) *value.Func {
	if f, ok := v.(*value.Func); ok && f.Len() > 0 && value.IsRecord(f.Keys()[0]) {
		return f
	}
	return nil
}

// widened adds keys that loosen the shape of a bag's own, which would have a search take for granted all that bounds their fields.
func widened(bag *value.Func, slack value.Int) *value.Func {
	keys := cover(bag.Keys(), slack)
	return bag.Merge(value.NewFunc(keys, slices.Repeat(bag.Vals()[:1], len(keys))))
}
