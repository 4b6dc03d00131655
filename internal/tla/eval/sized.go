package eval

import (
	"math"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// subsetsOfSize compiles {s \in SUBSET S : Cardinality(s) = k} so that it does not try the other subsets. It returns
// general for any other filter, and leaves to it the errors of the operands.
func (c env) subsetsOfSize(e *core.Expr, general func() value.Value) func() value.Value {
	all, test := e.Args[0], e.Args[1]
	if all.Op != core.PowerSet || test.Op != core.Eq || test.Args[0].Op != core.Cardinality || test.Args[0].Args[0].Op != core.LocalRef ||
		test.Args[0].Args[0].Local != e.Bound[0] || slices.Contains(c.ev.analysis.of(test.Args[1]).locals, e.Bound[0]) {
		return general
	}
	ev, base, size := c.ev, c.value(all.Args[0]), c.value(test.Args[1])
	return func() value.Value {
		var (
			set *value.Set
			k   value.Int
			ok  bool
		)
		if ev.attempt(func() { set, _ = base.get().(*value.Set); k, ok = size.get().(value.Int) }) != nil || set == nil || !ok {
			return general()
		}
		if k < 0 || k > value.Int(set.Len()) {
			return value.EmptySet
		}
		n, count := set.Len(), 1.0
		for i := range min(int(k), n-int(k)) {
			count = math.Round(count * float64(n-i) / float64(i+1))
		}
		if count > tuning.EagerLimit {
			return &subset{base: &sizedSubsets{powerSet{base: set}, int(k), count}, keeps: func(value.Value) bool { return true }, text: e.String}
		}
		var found []value.Value
		ev.combinations(set.Elems(), int(k), func(v value.Value) bool { found = append(found, v); return false })
		return value.SortedSet(found)
	}
}

// sizedSubsets holds the subsets of a listed set that have a given size.
type sizedSubsets struct {
	powerSet
	size  int
	count float64
}

func (s *sizedSubsets) bound() float64 { return saturated(s.count) }

func (s *sizedSubsets) has(ev *Evaluator, at *core.Expr, v value.Value) bool {
	return s.powerSet.has(ev, at, v) && ev.toSet(at, v).Len() == s.size
}

func (s *sizedSubsets) generate(ev *Evaluator, _ *core.Expr, visit func(value.Value) bool) bool {
	return ev.combinations(s.base.(*value.Set).Elems(), s.size, visit)
}

// combinations visits the subsets of a size in value order until visit returns true, and says whether it did.
func (ev *Evaluator) combinations(elems []value.Value, size int, visit func(value.Value) bool) bool {
	var extend func(chosen, rest []value.Value, more int) bool
	extend = func(chosen, rest []value.Value, more int) bool {
		if more == 0 {
			ev.tick()
			return visit(value.CopySet(chosen))
		}
		for i := 0; i+more <= len(rest); i++ {
			if extend(append(chosen, rest[i]), rest[i+1:], more-1) {
				return true
			}
		}
		return false
	}
	return extend(make([]value.Value, 0, size), elems, size)
}
