package sym

// Operators on each alternative of a value.

import (
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/value"
)

// Each applies an operator to each alternative of v, and merges the results.
func (c *Context) Each(v *Value, apply func(*Item) *Value) *Value {
	if len(v.Alts) == 1 {
		return apply(v.Alts[0].Item)
	}
	var cases []Case
	for _, a := range v.Alts {
		c.Under(nil, a.Guard, func() { cases = append(cases, Case{a.Guard, apply(a.Item)}) })
	}
	return c.Switch(cases)
}

// Test applies a predicate to each alternative of v.
func (c *Context) Test(v *Value, holds func(*Item) *smt.Term) *smt.Term {
	if len(v.Alts) == 1 {
		return holds(v.Alts[0].Item)
	}
	var options []*smt.Term
	always := len(v.Alts) > 0
	for _, a := range v.Alts {
		c.Under(nil, a.Guard, func() {
			t := holds(a.Item)
			options, always = append(options, c.And(a.Guard, t)), always && t == c.True
		})
	}
	if always {
		return c.True
	}
	return c.Or(options...)
}

// HasKind says that v is of the kind.
func (c *Context) HasKind(v *Value, kind value.Kind) *smt.Term {
	return c.Test(v, func(it *Item) *smt.Term { return c.Builder.Bool(it.Kind() == kind) })
}

// Only returns v without its alternatives of other kinds, and fails on those.
func (c *Context) Only(v *Value, kind value.Kind) *Value {
	c.Fail(c.Test(v, func(it *Item) *smt.Term { return c.Builder.Bool(it.Kind() != kind) }))
	return c.Narrow(v, kind)
}

// Narrow returns v as it is where it has the kind.
func (c *Context) Narrow(v *Value, kind value.Kind) *Value {
	var alts []Alt
	for _, a := range v.Alts {
		if a.Kind() == kind {
			alts = append(alts, a)
		}
	}
	if len(alts) == len(v.Alts) {
		return v
	}
	return c.union(alts)
}

// AsBool returns the truth of v, and fails if it is no Boolean.
func (c *Context) AsBool(v *Value) *smt.Term {
	if v = c.Only(v, value.KindBool); v == None {
		return c.False
	}
	return v.Alts[0].Term
}

// AsSet returns the set that v is, and fails if it is none.
func (c *Context) AsSet(v *Value) *Item {
	if v = c.Only(v, value.KindSet); v == None {
		return &Item{Form: Set}
	}
	return v.Alts[0].Item
}
