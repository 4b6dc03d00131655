package sym

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/value"
)

// Case is a value under a guard.
type Case struct {
	Guard *smt.Term
	Value *Value
}

// groups gathers things by a key, and keeps the order in which the keys first came.
type groups[K comparable, V any] struct {
	keys  []K
	lists map[K][]V
}

func (g *groups[K, V]) add(key K, v V) {
	if g.lists == nil {
		g.lists = map[K][]V{}
	}
	if g.lists[key] == nil {
		g.keys = append(g.keys, key)
	}
	g.lists[key] = append(g.lists[key], v)
}

// If is yes if the condition holds, and no otherwise.
func (c *Context) If(condition *smt.Term, yes, no *Value) *Value {
	return c.Switch([]Case{{condition, yes}, {c.Not(condition), no}})
}

// Switch merges cases whose guards exclude each other. Where none holds, the result means nothing.
func (c *Context) Switch(cases []Case) *Value {
	c.Tick()
	cases = slices.DeleteFunc(slices.Clone(cases), func(k Case) bool { return k.Guard == c.False || len(k.Value.Alts) == 0 })
	if len(cases) == 0 {
		return None
	}
	first := cases[0].Value
	if !slices.ContainsFunc(cases, func(k Case) bool {
		return k.Value != first && (first.Known == nil || k.Value.Known == nil || !value.Equal(first.Known, k.Value.Known))
	}) {
		return first
	}
	cases = c.commonestLast(cases)
	var classes groups[class, placed]
	for i, k := range cases {
		for _, a := range k.Value.Alts {
			if c.And(k.Guard, a.Guard) != c.False {
				classes.add(a.class(), placed{i, a})
			}
		}
	}
	var alts []Alt
	reclassed := false
	for _, key := range classes.keys {
		members := classes.lists[key]
		guards := slices.Repeat([]*smt.Term{c.False}, len(cases))
		items := make([]Alt, len(members))
		for i, m := range members {
			guards[m.index] = m.Guard
			items[i] = Alt{c.And(cases[m.index].Guard, m.Guard), m.Item}
		}
		guard := c.switchTerms(guards, func(i int) *smt.Term { return cases[i].Guard })
		merged := c.mergeItems(items)
		alts, reclassed = append(alts, Alt{guard, merged}), reclassed || merged.class() != key
	}
	if reclassed {
		return c.regroup(alts)
	}
	return c.union(c.foldIntegers(alts))
}

// regroup makes a value of alternatives that may have come to share a class. A function becomes a tuple or
// a record when the keys that it may lack turn out to be certain or impossible.
func (c *Context) regroup(alts []Alt) *Value {
	cases := make([]Case, len(alts))
	for i, a := range alts {
		cases[i] = Case{a.Guard, c.Of(a.Item)}
	}
	return c.Switch(cases)
}

// placed is an alternative of the case with the index.
type placed struct {
	index int
	Alt
}

// commonestLast joins the cases of one value. The commonest goes last, where its guard is not needed: of
// many actions, most leave a variable as it is.
func (c *Context) commonestLast(cases []Case) []Case {
	if len(cases) == 2 {
		return cases
	}
	var same groups[*Value, *smt.Term]
	for _, k := range cases {
		same.add(k.Value, k.Guard)
	}
	slices.SortStableFunc(same.keys, func(x, y *Value) int { return len(same.lists[x]) - len(same.lists[y]) })
	cases = cases[:0]
	for _, v := range same.keys {
		cases = append(cases, Case{c.Or(same.lists[v]...), v})
	}
	return cases
}

// switchTerms is the term whose guard holds.
func (c *Context) switchTerms(terms []*smt.Term, guard func(int) *smt.Term) *smt.Term {
	if !slices.ContainsFunc(terms, func(t *smt.Term) bool { return t != terms[0] }) {
		return terms[0]
	}
	if len(terms) == 2 {
		return c.Ite(guard(0), terms[0], terms[1])
	}
	var same groups[*smt.Term, *smt.Term]
	for i, t := range terms {
		same.add(t, guard(i))
	}
	result := terms[len(terms)-1]
	for _, t := range same.keys {
		if len(same.lists[t]) > len(same.lists[result]) {
			result = t
		}
	}
	usual := result
	if usual == c.False {
		var options []*smt.Term
		for _, t := range same.keys {
			if t != usual {
				options = append(options, c.And(c.Or(same.lists[t]...), t))
			}
		}
		return c.Or(options...)
	}
	for _, t := range same.keys {
		if t != usual {
			result = c.Ite(c.Or(same.lists[t]...), t, result)
		}
	}
	return result
}

// pickTerm is the term of the item whose guard holds.
func (c *Context) pickTerm(items []Alt, term func(*Item) *smt.Term) *smt.Term {
	terms := make([]*smt.Term, len(items))
	for i, a := range items {
		terms[i] = term(a.Item)
	}
	return c.switchTerms(terms, func(i int) *smt.Term { return items[i].Guard })
}

// foldIntegers makes one term of a value's integers, if one of them is a term or if they are many.
func (c *Context) foldIntegers(alts []Alt) []Alt {
	var integers, others []Alt
	for _, a := range alts {
		if a.Kind() == value.KindInt {
			integers = append(integers, a)
		} else {
			others = append(others, a)
		}
	}
	hasTerm := slices.ContainsFunc(integers, func(a Alt) bool { return a.Form == Number })
	if len(integers) < 2 || !hasTerm && len(integers) <= tuning.MostConstants {
		return alts
	}
	guards := make([]*smt.Term, len(integers))
	for i, a := range integers {
		guards[i] = a.Guard
	}
	return append(others, Alt{c.Or(guards...), &Item{Form: Number, Term: c.pickTerm(integers, c.numberOf)}})
}

// mergeItems merges items of one class.
func (c *Context) mergeItems(items []Alt) *Item {
	first := items[0].Item
	switch {
	case first.Form == Constant || !slices.ContainsFunc(items, func(a Alt) bool { return a.Item != first }):
		return first
	case first.Term != nil:
		return &Item{Form: first.Form, Term: c.pickTerm(items, func(it *Item) *smt.Term { return it.Term })}
	}
	var entries []Entry
	for _, column := range c.align(items) {
		entries = append(entries, c.mergeColumn(items, column))
	}
	merged := c.collect(first.Form, entries)
	merged.FromOne = !slices.ContainsFunc(items, func(a Alt) bool { return !a.FromOne })
	if !slices.ContainsFunc(items, func(a Alt) bool { return a.Len == nil }) {
		merged = c.withLen(merged, c.pickTerm(items, func(it *Item) *smt.Term { return it.Len }))
	}
	return merged
}

// cell is an entry of the item with the index.
type cell struct {
	index int
	Entry
}

// align sorts the entries of the items into columns, with at most one entry of an item in each. Entries
// with the same key share a column. The keys that one item alone has share columns too, so that a set to
// which each action adds something grows by one entry a step.
func (c *Context) align(items []Alt) [][]cell {
	var byKey groups[identity, cell]
	for i, a := range items {
		for _, e := range a.Entries {
			id := c.identify(e)
			for list := byKey.lists[id]; list != nil && list[len(list)-1].index == i; list = byKey.lists[id] {
				id.repeat++
			}
			byKey.add(id, cell{i, e})
		}
	}
	type slot struct {
		class  class
		repeat int
	}
	var columns [][]cell
	var slots groups[slot, cell]
	for _, id := range byKey.keys {
		column := byKey.lists[id]
		lone := column[0]
		if len(column) > 1 || lone.Vars != nil || lone.Key.Known != nil || len(lone.Key.Alts) > 1 {
			columns = append(columns, column)
			continue
		}
		s := slot{class: lone.Key.Alts[0].class()}
		for list := slots.lists[s]; list != nil && list[len(list)-1].index == lone.index; list = slots.lists[s] {
			s.repeat++
		}
		slots.add(s, lone)
	}
	for _, s := range slots.keys {
		columns = append(columns, slots.lists[s])
	}
	return columns
}

func (c *Context) mergeColumn(items []Alt, column []cell) Entry {
	first := column[0].Entry
	if len(column) == len(items) && !slices.ContainsFunc(column, func(k cell) bool {
		return k.Guard != first.Guard || k.Key != first.Key || k.Val != first.Val
	}) {
		return first
	}
	merged := Entry{Vars: c.VarsLike(first.Vars)}
	guards := slices.Repeat([]*smt.Term{c.False}, len(items))
	var keys, vals []Case
	for _, k := range column {
		e := c.Instantiate(k.Entry, merged.Vars)
		guards[k.index] = e.Guard
		keys = append(keys, Case{items[k.index].Guard, e.Key})
		if e.Val != nil {
			vals = append(vals, Case{items[k.index].Guard, e.Val})
		}
	}
	merged.Guard = c.switchTerms(guards, func(i int) *smt.Term { return items[i].Guard })
	if merged.Key = keys[0].Value; first.Vars == nil {
		merged.Key = c.Switch(keys)
	}
	if vals != nil {
		merged.Val = c.Switch(vals)
	}
	return merged
}

// Selectors makes n guards of which exactly one holds, from the Boolean terms that bit makes.
func (c *Context) Selectors(n int, bit func() *smt.Term) []*smt.Term {
	var bits, guards []*smt.Term
	var split func(n, level int, guard *smt.Term)
	split = func(n, level int, guard *smt.Term) {
		if n == 1 {
			guards = append(guards, guard)
			return
		}
		if level == len(bits) {
			bits = append(bits, bit())
		}
		split(n-n/2, level+1, c.And(guard, c.Not(bits[level])))
		split(n/2, level+1, c.And(guard, bits[level]))
	}
	if n > 0 {
		split(n, 0, c.True)
	}
	return guards
}
