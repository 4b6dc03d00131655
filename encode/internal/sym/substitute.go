package sym

// Substitution for the variables of entries.

import (
	"slices"

	"kinduct/internal/formula/smt"
)

// Open gives the entry new variables. Every use of an entry opens it, so that no variable is captured.
func (c *Context) Open(e Entry) Entry {
	if e.Vars == nil {
		return e
	}
	vars := c.VarsLike(e.Vars)
	for i, v := range e.Vars {
		c.Within(vars[i], v)
	}
	e = c.Instantiate(e, vars)
	e.Vars = vars
	return e
}

// Instantiate puts terms for the entry's variables.
func (c *Context) Instantiate(e Entry, terms []*smt.Term) Entry {
	if e.Vars == nil {
		return e
	}
	return c.substituteEntry(e, c.Substitution(e.Vars, terms), e.Vars)
}

func (c *Context) substituteEntry(e Entry, s *smt.Substitution, vars []*smt.Term) Entry {
	result := Entry{Guard: s.Apply(e.Guard), Key: c.substitute(e.Key, s, vars)}
	if e.Val != nil {
		result.Val = c.substitute(e.Val, s, vars)
	}
	return result
}

// substitute applies s, which replaces the variables, to a value.
func (c *Context) substitute(v *Value, s *smt.Substitution, vars []*smt.Term) *Value {
	if !slices.ContainsFunc(v.free, func(free *smt.Term) bool { return slices.Contains(vars, free) }) {
		return v
	}
	if v.code != nil {
		return c.substituteAlts(v, s, vars).codedBy(s.Apply(v.code))
	}
	return c.substituteAlts(v, s, vars)
}

func (c *Context) substituteAlts(v *Value, s *smt.Substitution, vars []*smt.Term) *Value {
	c.Tick()
	alts, reclassed := make([]Alt, len(v.Alts)), false
	for i, a := range v.Alts {
		alts[i] = Alt{s.Apply(a.Guard), c.substituteItem(a.Item, s, vars)}
		reclassed = reclassed || alts[i].class() != a.class()
	}
	if reclassed {
		return c.regroup(alts)
	}
	return c.union(alts)
}

func (c *Context) substituteItem(it *Item, s *smt.Substitution, vars []*smt.Term) *Item {
	if it.Form == Constant {
		return it
	} else if it.Term != nil {
		return c.Leaf(s.Apply(it.Term)).Alts[0].Item
	}
	entries := make([]Entry, len(it.Entries))
	for i, e := range it.Entries {
		inner, fresh := s.Under(e.Vars)
		entries[i] = c.substituteEntry(e, inner, slices.Concat(vars, e.Vars))
		entries[i].Vars = fresh
	}
	result := c.collect(it.Form, entries)
	if it.Len != nil {
		result = c.withLen(result, s.Apply(it.Len))
	}
	return result
}
