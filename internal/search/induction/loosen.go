// The shapes of samples say much that the real domain does not know: that a writer never has a reader's label, that the
// first entry of a log is small, that a clock is under 4. A search that took all that for granted would miss the lemmas
// that the real proof needs. So it gets further states, which loosen the shapes: each entry of a function may hold what
// any other does, and each integer outside a set may go a little further.

package induction

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// loosened adds to samples the states that loosen their shapes. An integer may pass each of its values by the slack.
func loosened(samples []core.State, slack value.Int) []core.State {
	covers, most := make([][]value.Value, len(samples[0])), 0
	for i := range covers {
		values := make([]value.Value, len(samples))
		for j, state := range samples {
			values[j] = state[i]
		}
		covers[i] = cover(values, slack)
		most = max(most, len(covers[i]))
	}
	all := slices.Clone(samples)
	for k := range most {
		all = append(all, nth(covers, k))
	}
	return all
}

func nth(lists [][]value.Value, k int) []value.Value {
	picked := make([]value.Value, len(lists))
	for i, list := range lists {
		picked[i] = list[k%len(list)]
	}
	return picked
}

// cover gives a few values whose shape is the loosened shape of some others.
func cover(values []value.Value, slack value.Int) (covering []value.Value) {
	var integers []value.Int
	var functions []*value.Func
	members := value.NewSet()
	for _, v := range value.NewSet(values...).Elems() {
		switch v := v.(type) {
		case value.Int:
			integers = append(integers, v)
		case *value.Func:
			functions = append(functions, v)
		case *value.Set:
			if v.Len() == 0 || slices.ContainsFunc(v.Elems(), func(m value.Value) bool { return !members.Has(m) }) {
				covering, members = append(covering, v), members.Union(v)
			}
		default:
			covering = append(covering, v)
		}
	}
	for i, n := range integers {
		covering = append(covering, n)
		if i == 0 {
			covering = append(covering, n-1)
		}
		for step := value.Int(1); (i > 0 || len(integers) == 1) && step <= slack && (i+1 == len(integers) || n+step < integers[i+1]); step++ {
			covering = append(covering, n+step)
		}
	}
	if functions != nil {
		covering = append(covering, coverFunctions(functions, slack)...)
	}
	return covering
}

func coverFunctions(functions []*value.Func, slack value.Int) (covering []value.Value) {
	var kinds [][]*value.Func // by domain
	var entries []value.Value
	bag := value.NewTuple()
	for _, f := range functions {
		if !f.IsRecord() {
			entries = append(entries, f.Vals()...)
		}
		if kinds = groupedByDomain(kinds, f); asBag(f) != nil {
			bag = bag.Merge(f)
		}
	}
	if len(kinds) == tuning.LooseDomains && bag.Len() > 0 {
		kinds = [][]*value.Func{{widened(bag, slack)}}
	}
	shared := cover(entries, slack)
	for _, kind := range kinds {
		keys := kind[0].Keys()
		parts, most := make([][]value.Value, len(keys)), 1
		for i := range keys {
			if parts[i] = shared; kind[0].IsRecord() || len(kinds) == 1 && isTuple(kind) {
				parts[i] = cover(column(kind, i), slack)
			}
			most = max(most, len(parts[i]))
		}
		for k := range most {
			covering = append(covering, value.NewFunc(keys, nth(parts, k)))
		}
	}
	return covering
}

// groupedByDomain adds a function to those with its domain, unless there are too many kinds.
func groupedByDomain(kinds [][]*value.Func, f *value.Func) [][]*value.Func {
	if at := slices.IndexFunc(kinds, func(kind []*value.Func) bool { return value.Equal(kind[0].Domain(), f.Domain()) }); at >= 0 {
		kinds[at] = append(kinds[at], f)
	} else if len(kinds) < tuning.LooseDomains {
		kinds = append(kinds, []*value.Func{f})
	}
	return kinds
}

func column(functions []*value.Func, at int) []value.Value {
	values := make([]value.Value, len(functions))
	for i, f := range functions {
		values[i] = f.Vals()[at]
	}
	return values
}

// isTuple says that functions of one domain have an entry that is never of the kind of their first.
func isTuple(functions []*value.Func) bool {
	for i := range functions[0].Keys() {
		if !slices.ContainsFunc(functions, func(f *value.Func) bool { return f.Vals()[i].Kind() == f.Vals()[0].Kind() }) {
			return true
		}
	}
	return false
}
