package lift

import (
	"slices"

	"kinduct/internal/core"
	"kinduct/internal/value"
)

// images says what stands in the place of a member: nothing, or several members. Others stand for themselves.
type images map[value.Value][]value.Value

// guide relates the states of a small and a large instance.
type guide struct {
	copies images // a small member, to itself and the extra members that copy it
	hidden images // the extra members that may do anything, to nothing
}

// guides lists the ways to relate two instances: the extra members are ignored, or copy each member in turn.
func guides(small, large *core.Instance) []guide {
	all := []guide{{hidden: images{}}}
	for c, v := range small.Values {
		few, isSet := v.(*value.Set)
		if !isSet {
			continue
		}
		extras := slices.DeleteFunc(slices.Clone(large.Values[c].(*value.Set).Elems()), few.Has)
		for _, extra := range extras {
			all[0].hidden[extra] = nil
		}
		// The last members come first, since named ones have roles that nobody can copy.
		for i := range min(few.Len(), few.Len()*len(extras)) {
			if len(all) <= i+1 {
				all = append(all, guide{copies: images{}})
			}
			member := few.Elems()[few.Len()-1-i]
			all[i+1].copies[member] = append([]value.Value{member}, extras...)
		}
	}
	return all
}

// target gives what a small state should look like in the large instance.
func (g guide) target(small core.State) core.State {
	target := make(core.State, len(small))
	for i, v := range small {
		target[i] = g.copies.resize(v)
	}
	return target
}

// Distance counts, roughly, the changes that would turn a state into a target.
func Distance(state, target core.State) int { return guide{}.distance(state, target) }

func (g guide) distance(state, target core.State) (gap int) {
	for i, v := range state {
		gap += distance(g.hidden.resize(v), target[i], surplus)
	}
	return gap
}

// resize replaces each element of a set, and each entry of a function, that is about a member by one for
// each of its images.
func (m images) resize(v value.Value) value.Value {
	if len(m) == 0 {
		return v
	}
	switch v := v.(type) {
	case *value.Set:
		var elems []value.Value
		for _, elem := range v.Elems() {
			m.each(m.resize(elem), nil, func(elem, _ value.Value) { elems = append(elems, elem) })
		}
		return value.NewSet(elems...)
	case *value.Func:
		var keys, vals []value.Value
		for i, key := range v.Keys() {
			m.each(key, m.resize(v.Vals()[i]), func(key, val value.Value) { keys, vals = append(keys, key), append(vals, val) })
		}
		return value.NewFunc(keys, vals)
	}
	return v
}

func (m images) each(key, val value.Value, add func(key, val value.Value)) {
	member := m.subject(key)
	if member == nil {
		add(key, val)
		return
	}
	for _, image := range m[member] {
		add(replace(key, member, image), replace(val, member, image))
	}
}

// subject finds the member that a value is about: itself, or a field of it, but not one of a set.
func (m images) subject(v value.Value) value.Value {
	switch v := v.(type) {
	case *value.Atom:
		if _, ok := m[v]; ok {
			return v
		}
	case *value.Func:
		for _, field := range v.Vals() {
			if member := m.subject(field); member != nil {
				return member
			}
		}
	}
	return nil
}

// replace puts image where subject would find member.
func replace(v, member, image value.Value) value.Value {
	if v == member {
		return image
	}
	f, isFunc := v.(*value.Func)
	if !isFunc {
		return v
	}
	vals := make([]value.Value, f.Len())
	for i, field := range f.Vals() {
		vals[i] = replace(field, member, image)
	}
	return value.FuncOn(f.Domain(), vals)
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
