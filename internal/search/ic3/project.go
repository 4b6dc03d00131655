package ic3

// What matters about a set of messages is often only that some member has certain fields. Saying so with the
// encoder's atoms takes a literal for each value of the other fields, so such predicates are atoms too.

import (
	"maps"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

func (p *place) surveyMembers(set *value.Set) {
	for _, member := range set.Elems() {
		f, ok := member.(*value.Func)
		if p.odd = p.odd || !ok || len(p.members) > tuning.ProjectedMembers; p.odd {
			return
		}
		if p.members == nil {
			p.members = map[uint64]*value.Func{}
		}
		p.members[value.Hash(f)] = f
	}
}

// project adds atoms for the sets at and under a place, those of the fewest fields first.
func (r *round) project(p *place) {
	for _, part := range p.parts {
		r.project(part)
	}
	if p.odd || len(p.members) == 0 {
		return
	}
	members := slices.SortedFunc(maps.Values(p.members), func(a, b *value.Func) int { return value.Compare(a, b) })
	var patterns []*value.Func
	for size := 1; size <= tuning.ProjectionFields; size++ {
		more := patternsOf(members, size)
		if len(patterns)+len(more) > tuning.Projections {
			break
		}
		patterns = append(patterns, more...)
	}
	for _, pattern := range patterns {
		member := r.symmetry.newLocal('m', nil)
		var tests []*core.Expr
		for i, key := range pattern.Keys() {
			tests = append(tests, fieldTest(member, key, pattern.Vals()[i], members)...)
		}
		some := core.Bind(core.Exists, member, p.expr, core.Conj(tests...))
		r.atoms = append(r.atoms, core.Conj(append(slices.Clone(r.guardsOf(p)), some)...))
	}
}

// patternsOf lists the choices of so many fields, with their values, that several members have in common.
func patternsOf(members []*value.Func, size int) (patterns []*value.Func) {
	counts := map[uint64]int{}
	for _, m := range members {
		var choose func(from int, keys, vals []value.Value)
		choose = func(from int, keys, vals []value.Value) {
			if len(keys) < size {
				for i := from; i < m.Len(); i++ {
					choose(i+1, append(keys, m.Keys()[i]), append(vals, m.Vals()[i]))
				}
				return
			}
			pattern := value.NewFunc(slices.Clone(keys), slices.Clone(vals))
			if counts[value.Hash(pattern)]++; counts[value.Hash(pattern)] == 2 {
				patterns = append(patterns, pattern)
			}
		}
		if len(patterns) <= tuning.Projections && m.Len() <= tuning.PlaceScalars {
			choose(0, nil, nil)
		}
	}
	return patterns
}

// fieldTest says that a member has a value under a key, in a way that fails for none of the members.
func fieldTest(member *core.Local, key, want value.Value, members []*value.Func) (tests []*core.Expr) {
	missing, clashes := false, false
	for _, m := range members {
		if v, ok := m.At(key); !ok {
			missing = true
		} else if _, _, clash := value.Clash(v, want); clash {
			clashes = true
		}
	}
	if missing {
		tests = append(tests, core.New(core.In, core.Literal(key), core.New(core.Domain, core.Use(member))))
	}
	field := core.New(core.Apply, core.Use(member), core.Literal(key))
	if clashes {
		return append(tests, core.Same(field, core.Literal(want)))
	}
	return append(tests, core.New(core.Eq, field, core.Literal(want)))
}
