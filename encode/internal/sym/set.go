package sym

import (
	"slices"

	"kinduct/internal/formula/smt"
)

// SetOf makes a set of the entries, and fails if it has two members that cannot be compared.
func (c *Context) SetOf(entries []Entry) *Item {
	it := c.collect(Set, entries)
	if len(it.Entries) > 1 || it.HasVars() {
		c.failIfMixed(it.Entries, it.Entries)
	}
	return it
}

// Unchecked makes a set of the entries, whatever the kinds of its members.
func (c *Context) Unchecked(entries []Entry) *Item { return c.collect(Set, entries) }

// Union is a \cup b.
func (c *Context) Union(a, b *Item) *Item {
	if len(a.Entries) == 0 {
		return b
	} else if len(b.Entries) == 0 {
		return a
	}
	c.failIfMixed(a.Entries, b.Entries)
	return c.Unchecked(slices.Concat(a.Entries, b.Entries))
}

// Has says that x is a member of a set, or in the domain of a function. It never fails.
func (c *Context) Has(it *Item, x *Value) *smt.Term {
	var options []*smt.Term
	c.eachMatch(it, x, false, func(guard *smt.Term, _ *Value) { options = append(options, guard) })
	return c.Or(options...)
}

// eachMatch yields the entries whose key x may be, each with the condition that it is. The conditions of
// listed entries exclude each other.
func (c *Context) eachMatch(it *Item, x *Value, withValues bool, yield func(*smt.Term, *Value)) {
	candidates := it.Entries
	if keys, ok := c.Possibilities(x, it.Listed); ok {
		candidates = it.Entries[it.Listed:]
		for _, key := range keys {
			if e := it.find(key.Value); e != nil {
				yield(c.And(key.Guard, e.Guard), e.Val)
			}
		}
	}
	for _, e := range candidates {
		if !withValues {
			e.Val = nil
		}
		if guard, v := c.match(e, x); guard != c.False {
			yield(guard, v)
		}
	}
}

// In is x \in set, which fails if x is not found and cannot be compared with a member.
func (c *Context) In(x *Value, set *Item) *smt.Term {
	found := c.Has(set, x)
	c.failIfAlien(x, set, found)
	return found
}

// Some says that the predicate holds of a member. A listed set is searched in order, up to the first
// such member, so later ones cause no failure. In any other set each member may.
func (c *Context) Some(set *Item, holds func(*Value) *smt.Term) *smt.Term {
	var options []*smt.Term
	c.search(set, true, holds, func(e Entry) { options = append(options, c.Theory.Exists(e.Vars, e.Guard)) })
	return c.Or(options...)
}

// All says that the predicate holds of every member.
func (c *Context) All(set *Item, holds func(*Value) *smt.Term) *smt.Term {
	return c.Not(c.Some(set, func(member *Value) *smt.Term { return c.Not(holds(member)) }))
}

// Filter keeps the members of which the predicate holds. It is evaluated on all.
func (c *Context) Filter(set *Item, holds func(*Value) *smt.Term) *Item {
	kept := &Item{Form: Set}
	c.search(set, false, holds, func(e Entry) {
		if kept.Entries = append(kept.Entries, e); e.Vars == nil && e.Key.Known != nil {
			kept.Listed++
		}
	})
	return kept
}

func (c *Context) search(set *Item, needsOne bool, holds func(*Value) *smt.Term, yield func(Entry)) {
	needsOne = needsOne && !c.Exhaustive
	stopsEarly := needsOne && set.IsListed() && !c.Unordered(set)
	var earlier []*smt.Term
	for _, e := range set.Entries {
		e = c.Open(e)
		matches := c.False
		fails := c.Catch(func() { c.Under(e.Vars, e.Guard, func() { matches = c.And(e.Guard, holds(e.Key)) }) })
		if stopsEarly && fails != c.False {
			earlier = []*smt.Term{c.Or(earlier...)}
			fails = c.And(fails, c.Not(earlier[0]))
		} else if needsOne {
			c.Overstate(fails)
		}
		c.Fail(fails)
		if e.Guard = matches; matches != c.False {
			earlier = append(earlier, matches)
			yield(e)
		}
		if stopsEarly && matches == c.True {
			return
		}
	}
}

// Gather evaluates, for each member of a set, entries that depend on it, and joins them.
func (c *Context) Gather(set *Item, entriesOf func(member *Value) []Entry) []Entry {
	var all []Entry
	for _, e := range set.Entries {
		e = c.Open(e)
		c.Under(e.Vars, e.Guard, func() {
			for _, inner := range entriesOf(e.Key) {
				inner = c.Open(inner)
				inner.Vars, inner.Guard = slices.Concat(e.Vars, inner.Vars), c.And(e.Guard, inner.Guard)
				all = append(all, inner)
			}
		})
	}
	return all
}

// Cardinality counts a set's members.
func (c *Context) Cardinality(set *Item) *Value {
	if set.Len != nil {
		return c.Leaf(set.Len)
	}
	var counts, firsts []*smt.Term
	for _, e := range c.distinct(set) {
		if e.Vars == nil {
			firsts = append(firsts, e.Guard)
		} else {
			counts = append(counts, c.Theory.Count(e.Vars, e.Guard))
		}
	}
	if counts == nil {
		return c.tally(firsts)
	}
	for _, first := range firsts {
		counts = append(counts, c.Theory.Count(nil, first))
	}
	return c.Leaf(c.Add(counts...))
}

// distinct opens the entries of a set, so that each member comes from just one entry and one value of its variables.
func (c *Context) distinct(set *Item) (entries []Entry) {
	var patterns, singles []Entry
	for _, e := range set.Entries {
		for _, p := range c.Patterns(e) {
			if p.Vars != nil {
				patterns = append(patterns, p)
			} else {
				singles = append(singles, p)
			}
		}
	}
	seen := &Item{Form: Set}
	for _, e := range slices.Concat(c.collect(Set, patterns).Entries, c.collect(Set, singles).Entries) {
		opened := c.Open(e)
		if !set.IsListed() {
			opened.Guard = c.And(opened.Guard, c.Not(c.Has(seen, opened.Key)))
			seen.Entries = append(seen.Entries, e)
		}
		entries = append(entries, opened)
	}
	return entries
}

// Witness makes one entry that stands for all the members of a set.
func (c *Context) Witness(set *Item) Entry {
	w := Entry{Guard: c.False, Key: None}
	selectors := c.Selectors(len(set.Entries), func() *smt.Term {
		w.Vars = append(w.Vars, c.Var(smt.Bool))
		return w.Vars[len(w.Vars)-1]
	})
	var guards []*smt.Term
	var keys []Case
	for i, e := range set.Entries {
		e = c.Open(e)
		w.Vars = append(w.Vars, e.Vars...)
		guards, keys = append(guards, e.Guard), append(keys, Case{selectors[i], e.Key})
	}
	if len(guards) > 0 {
		w.Guard, w.Key = c.switchTerms(guards, func(i int) *smt.Term { return selectors[i] }), c.Switch(keys)
	}
	return w
}

// Branches gives entries that stand for the members of a set one kind of record at a time, where the set
// has more entries than the limit. A witness of one kind keeps a record's fields together.
func (c *Context) Branches(set *Item, limit int) []Entry {
	if len(set.Entries) <= limit {
		return set.Entries
	}
	var rows groups[string, Entry]
	for _, e := range set.Entries {
		rows.add(e.Key.Alts[0].Row, e)
	}
	var branches []Entry
	for _, row := range rows.keys {
		branches = append(branches, c.Witness(&Item{Form: Set, Entries: rows.lists[row]}))
	}
	return branches
}
