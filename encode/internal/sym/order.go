package sym

import (
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/value"
)

// precedes says that a comes before b in the order of value.Compare. It is nil where that has no encoding.
func (c *Context) precedes(a, b *Value) *smt.Term {
	if a.Known != nil && b.Known != nil {
		return c.Builder.Bool(value.Compare(a.Known, b.Known) < 0)
	}
	var options []*smt.Term
	for _, x := range a.Alts {
		for _, y := range b.Alts {
			before := c.itemPrecedes(x.Item, y.Item)
			if before == nil {
				return nil
			}
			options = append(options, c.And(x.Guard, y.Guard, before))
		}
	}
	return c.Or(options...)
}

func (c *Context) itemPrecedes(x, y *Item) *smt.Term {
	switch {
	case x.Kind() != y.Kind():
		return c.Builder.Bool(x.Kind() < y.Kind())
	case x.Form == Member || y.Form == Member || !x.IsListed() || !y.IsListed():
		return nil
	case x.Kind() == value.KindInt:
		return c.Lt(c.numberOf(x), c.numberOf(y))
	case x.Form == Constant:
		return c.Builder.Bool(value.Compare(x.Const, y.Const) < 0)
	case x.Form == Truth:
		return c.And(c.Not(x.Term), y.Term)
	}
	// From the last key to the first: the least key that only one domain has, and the first differing values.
	domainFirst, valuesFirst := c.False, c.False
	keys := c.collect(Set, append(keysOf(x), keysOf(y)...)).Entries
	for i := len(keys) - 1; i >= 0; i-- {
		inX, v := c.Lookup(x, keys[i].Key)
		inY, w := c.Lookup(y, keys[i].Key)
		domainFirst = c.Ite(c.Eq(inX, inY), domainFirst, inX)
		if x.Form == Function && c.And(inX, inY) != c.False {
			before := c.precedes(v, w)
			if before == nil {
				return nil
			}
			valuesFirst = c.Ite(c.And(inX, c.Not(c.Same(v, w))), before, valuesFirst)
		}
	}
	m, n := c.Cardinality(c.Domain(x)), c.Cardinality(c.Domain(y))
	return c.Ite(c.Same(m, n), c.Ite(c.SameDomain(x, y), valuesFirst, domainFirst), c.Less(m, n))
}
