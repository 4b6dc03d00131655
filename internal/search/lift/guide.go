package lift

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// images says what stands in the place of a member: nothing, or several members. Others stand for themselves.
type images map[value.Value][]value.Value

// role says where a copy stands in a record that names members in several fields. It may be that a copy of a
// member that votes for itself votes for itself too, or that it votes for that member.
type role uint8

const (
	everyField role = iota
	firstField
	lastField
)

// guide relates the states of a small and a large instance.
type guide struct {
	copies images // a small member, to itself and the extra members that copy it
	role   role
	hidden images // the extra members that may do anything, to nothing
}

// guides lists the ways to relate two instances: the extra members are ignored, or all copy one member, or are
// shared out among those that the model does not name.
func guides(params []core.Abstract, small, large *core.Instance) []guide {
	hidden, shared := images{}, images{}
	var copies []images
	for _, param := range params {
		few, isSet := small.Values[param.Const].(*value.Set)
		if !isSet {
			continue
		}
		extras := slices.DeleteFunc(slices.Clone(large.Values[param.Const].(*value.Set).Elems()), few.Has)
		peers := slices.DeleteFunc(slices.Clone(few.Elems()), value.NewSet(param.Named...).Has)
		for _, peer := range peers {
			shared[peer] = []value.Value{peer}
		}
		for i, extra := range extras {
			if hidden[extra] = nil; len(peers) > 0 {
				peer := peers[i%len(peers)]
				shared[peer] = append(shared[peer], extra)
			}
		}
		for i, member := range slices.Concat(peers, param.Named) {
			if i == len(copies) {
				copies = append(copies, images{})
			}
			copies[i][member] = append([]value.Value{member}, extras...)
		}
	}
	all := []guide{{hidden: hidden}}
	for _, role := range []role{everyField, firstField, lastField} {
		for _, copied := range append(copies, shared) {
			all = append(all, guide{copies: copied, role: role})
		}
	}
	return all
}

// target gives what a small state should look like in the large instance.
func (g guide) target(small core.State) core.State {
	target := make(core.State, len(small))
	for i, v := range small {
		target[i] = g.copies.resize(v, g.role)
	}
	return target
}

// distance is that from the value of a variable to its target.
func (g guide) distance(v, target value.Value) int {
	return distance(g.hidden.resize(v, everyField), target, tuning.LiftSurplus)
}

// resize replaces each element of a set, and each entry of a function, that is about a member by one for
// each of its images.
func (m images) resize(v value.Value, r role) value.Value {
	if len(m) == 0 {
		return v
	}
	switch v := v.(type) {
	case *value.Set:
		var elems []value.Value
		for _, elem := range v.Elems() {
			m.each(m.resize(elem, r), nil, r, func(elem, _ value.Value) { elems = append(elems, elem) })
		}
		return value.NewSet(elems...)
	case *value.Func:
		var keys, vals []value.Value
		for i, key := range v.Keys() {
			m.each(key, m.resize(v.Vals()[i], r), r, func(key, val value.Value) { keys, vals = append(keys, key), append(vals, val) })
		}
		return value.NewFunc(keys, vals)
	}
	return v
}

func (m images) each(key, val value.Value, r role, add func(key, val value.Value)) {
	member, field := m.subject(key, r)
	if member == nil {
		add(key, val)
		return
	}
	for _, image := range m[member] {
		if record, ok := key.(*value.Func); ok && r != everyField {
			add(record.Replace(field, replace(record.Vals()[field], member, image)), val)
		} else {
			add(replace(key, member, image), replace(val, member, image))
		}
	}
}

// subject finds the member that a value is about: itself, or a field of it, but not one of a set.
func (m images) subject(v value.Value, r role) (member value.Value, field int) {
	switch v := v.(type) {
	case *value.Atom:
		if _, ok := m[v]; ok {
			return v, 0
		}
	case *value.Func:
		for i, part := range v.Vals() {
			if found, _ := m.subject(part, r); found != nil && (member == nil || r == lastField) {
				member, field = found, i
			}
		}
	}
	return member, field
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
