package sym

import (
	"slices"

	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/value"
)

// FunctionOf makes a function of the entries.
func (c *Context) FunctionOf(entries []Entry) *Value { return c.Of(c.collect(Function, entries)) }

// Row makes a record or another function from its keys and values.
func (c *Context) Row(keys, vals []*Value) *Value {
	entries := make([]Entry, len(keys))
	for i := range keys {
		entries[i] = Entry{Guard: c.True, Key: keys[i], Val: vals[i]}
	}
	return c.FunctionOf(entries)
}

// DomainEntries opens the entries of a set, in the form that a function's entries need.
func (c *Context) DomainEntries(domain *Item) []Entry {
	var entries []Entry
	for _, e := range domain.Entries {
		for _, p := range c.Patterns(e) {
			entries = append(entries, c.Open(p))
		}
	}
	return entries
}

// Tabulate is [x \in domain |-> at(x)].
func (c *Context) Tabulate(domain *Item, at func(*Value) *Value) *Value {
	entries := c.DomainEntries(domain)
	for i, e := range entries {
		entries[i].Val = None
		c.Under(e.Vars, e.Guard, func() { entries[i].Val = at(e.Key) })
	}
	f := c.withLen(c.collect(Function, entries), domain.Len)
	if domain.FromOne && c.Summarises {
		// As tuples, it keeps the shape of a variable from admitting keys with gaps, on which Len would fail.
		return c.Switch(c.byLength(f))
	}
	return c.Of(f)
}

func keysOf(it *Item) []Entry {
	keys := slices.Clone(it.Entries)
	for i := range keys {
		keys[i].Val = nil
	}
	return keys
}

// Domain is the set of a function's keys.
func (c *Context) Domain(f *Item) *Item {
	return &Item{Form: Set, Entries: keysOf(f), Listed: f.Listed, Len: f.Len, FromOne: f.IsTuple()}
}

// EachFunction applies an operator to each function that v may be, and fails on other values.
func (c *Context) EachFunction(v *Value, apply func(*Item) *Value) *Value {
	return c.Each(c.Only(v, value.KindFunc), apply)
}

// Lookup says whether the key is in the function's domain, and gives the value there. It never fails.
func (c *Context) Lookup(f *Item, key *Value) (*smt.Term, *Value) {
	if f.Form == Set {
		return c.Has(f, key), None
	}
	if key.Known != nil && f.IsListed() {
		if e := f.find(key.Known); e != nil {
			return e.Guard, e.Val
		}
		return c.False, None
	}
	var guards []*smt.Term
	var cases []Case
	c.eachMatch(f, key, true, func(guard *smt.Term, v *Value) {
		if !f.IsListed() {
			guard = c.And(guard, c.Not(c.Or(guards...)))
		}
		guards, cases = append(guards, guard), append(cases, Case{guard, v})
	})
	if !slices.ContainsFunc(key.Alts, func(a Alt) bool {
		return a.Form != Constant || f.find(a.Const) == nil || f.find(a.Const).Guard != c.True
	}) {
		return c.True, c.Switch(cases)
	}
	return c.Or(guards...), c.Switch(cases)
}

// Apply is f[key].
func (c *Context) Apply(f, key *Value) *Value {
	return c.EachFunction(f, func(f *Item) *Value {
		found, v := c.Lookup(f, key)
		c.Fail(c.Not(found))
		return v
	})
}

// Except is [f EXCEPT ![key] = update(@)]. Outside the domain it is f, if the key can be compared with those of f.
func (c *Context) Except(f, key *Value, update func(old *Value) *Value) *Value {
	return c.EachFunction(f, func(f *Item) *Value {
		found, old := c.Lookup(f, key)
		c.failIfAlien(key, f, found)
		updated := None
		c.Under(nil, found, func() { updated = update(old) })
		entries := slices.Clone(f.Entries)
		for i, e := range entries {
			e = c.Open(e)
			if hit := c.Same(e.Key, key); hit != c.False {
				e.Val = c.If(hit, updated, e.Val)
				entries[i] = e
			}
		}
		return c.Of(c.withLen(c.collect(Function, entries), f.Len))
	})
}

// Overlay is f @@ g.
func (c *Context) Overlay(f, g *Value) *Value {
	g = c.Only(g, value.KindFunc)
	return c.EachFunction(f, func(f *Item) *Value {
		return c.Each(g, func(g *Item) *Value {
			entries := slices.Clone(f.Entries)
			for _, e := range g.Entries {
				e = c.Open(e)
				e.Guard = c.And(e.Guard, c.Not(c.Has(f, e.Key)))
				entries = append(entries, e)
			}
			merged := c.collect(Function, entries)
			c.SetOf(keysOf(merged))
			return c.Of(merged)
		})
	})
}
