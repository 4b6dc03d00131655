package sym

import (
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/value"
)

// Equal is TLA+'s a = b, which fails where value.Clash says so.
func (c *Context) Equal(a, b *Value) *smt.Term {
	c.Fail(c.clash(a, b))
	return c.Same(a, b)
}

// Same says that two values are equal, and never fails.
func (c *Context) Same(a, b *Value) *smt.Term {
	c.Tick()
	switch {
	case a == b || a.code != nil && a.code == b.code:
		return c.True
	case a.Known != nil && b.Known != nil:
		return c.Builder.Bool(value.Equal(a.Known, b.Known))
	}
	var options []*smt.Term
	asTerms := hasNumber(a) || hasNumber(b)
	if asTerms {
		x, y := c.Narrow(a, value.KindInt), c.Narrow(b, value.KindInt)
		options = append(options, c.And(c.HasKind(a, value.KindInt), c.HasKind(b, value.KindInt), c.Eq(c.Number(x), c.Number(y))))
	}
	if hasText(a) || hasText(b) {
		if isString := c.And(c.HasKind(a, value.KindString), c.HasKind(b, value.KindString)); isString != c.False {
			options = append(options, c.And(isString, c.Eq(c.textOf(a), c.textOf(b))))
		}
	}
	for _, x := range a.Alts {
		for _, y := range b.Alts {
			if x.Form == y.Form && x.Const == y.Const && x.Form != Number {
				if same := c.sameItem(x.Item, y.Item); same != c.False {
					options = append(options, c.And(x.Guard, y.Guard, same))
				}
			}
		}
	}
	return c.Or(options...)
}

func hasNumber(v *Value) bool {
	for _, a := range v.Alts {
		if a.Form == Number {
			return true
		}
	}
	return false
}

func (c *Context) sameItem(x, y *Item) *smt.Term {
	switch {
	case x == y || x.Form == Constant:
		return c.True
	case x.Term != nil && x.Term.Sort == y.Term.Sort:
		return c.Eq(x.Term, y.Term)
	case x.Term != nil || x.Row != "" && y.Row != "" && x.Row != y.Row:
		return c.False
	}
	domains := c.SameDomain(x, y)
	if x.Form == Set || domains == c.False || len(y.Entries) == 0 {
		return domains
	}
	parts := []*smt.Term{domains}
	for _, e := range x.Entries {
		e = c.Open(e)
		_, other := c.Lookup(y, e.Key)
		agree := c.Forall(e.Vars, c.Implies(e.Guard, c.Same(e.Val, other)))
		if agree == c.False {
			return c.False
		}
		parts = append(parts, agree)
	}
	return c.And(parts...)
}

// SameDomain says that two sets or functions have the same keys.
func (c *Context) SameDomain(x, y *Item) *smt.Term {
	if x.Row != "" && y.Row != "" {
		return c.Builder.Bool(x.Row == y.Row)
	}
	if m, n := c.lengthOf(x), c.lengthOf(y); m != nil && n != nil {
		return c.Eq(m, n)
	}
	if !x.IsListed() || !y.IsListed() {
		return c.And(c.Includes(x, y), c.Includes(y, x))
	}
	var parts []*smt.Term
	for _, e := range x.Entries {
		parts = append(parts, c.Eq(e.Guard, c.Has(y, e.Key)))
	}
	for _, e := range y.Entries {
		if x.find(e.Key.Known) == nil {
			parts = append(parts, c.Not(e.Guard))
		}
	}
	return c.And(parts...)
}

// Includes says that each key of part is a key of whole.
func (c *Context) Includes(whole, part *Item) *smt.Term {
	var parts []*smt.Term
	for _, e := range part.Entries {
		e.Val = nil
		e = c.Open(e)
		parts = append(parts, c.Not(c.Theory.Exists(e.Vars, c.And(e.Guard, c.Not(c.Has(whole, e.Key))))))
	}
	return c.And(parts...)
}
