// Many specs keep their messages as the keys of a function, which counts the copies. The search treats those keys as
// it does the members of a set.

package induction

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/value"
)

// asBag gives a function whose keys are records, or nil.
func asBag(v value.Value) *value.Func {
	if f, ok := v.(*value.Func); ok && f.Len() > 0 {
		if key, ok := f.Keys()[0].(*value.Func); ok && key.IsRecord() {
			return f
		}
	}
	return nil
}

// mutants gives a bag of records that each differ in one field from a key of another. The samples' own keys would have
// a search take for granted all that relates their fields.
func mutants(bag *value.Func, slack value.Int) *value.Func {
	var kinds [][]*value.Func // by their fields
	for _, key := range bag.Keys() {
		if record, ok := key.(*value.Func); ok {
			kinds = groupedByDomain(kinds, record)
		}
	}
	var keys []value.Value
	turn := 0
	for _, kind := range kinds {
		for field := range kind[0].Keys() {
			for _, other := range cover(column(kind, field), slack) {
				for range min(len(kind), tuning.MutantsPerValue) {
					turn++
					keys = append(keys, kind[value.Mix(uint64(turn))%uint64(len(kind))].Replace(field, other))
				}
			}
		}
	}
	return value.NewFunc(keys, slices.Repeat(bag.Vals()[:1], len(keys)))
}
