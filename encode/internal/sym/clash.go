package sym

// The comparisons that are errors, as value.Clash defines them. Each condition holds at least wherever the
// evaluator fails, and is counted as overstated unless it is exact.

import (
	"slices"

	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/value"
)

// TypeMembers says that the members of an abstract set are typed model values.
func (c *Context) TypeMembers(sort *smt.Sort, typ byte) { c.outlines.types[sort] = typ }

// ClassOf is the class of the item's concrete values.
func (c *Context) ClassOf(it *Item) value.Class {
	switch it.Form {
	case Constant:
		return value.ClassOf(it.Const)
	case Member:
		if it.isText() {
			break
		}
		return value.Class{Kind: value.KindModel, Type: c.outlines.types[it.Term.Sort]}
	}
	return value.Class{Kind: it.Kind()}
}

// Alien says that x cannot be compared with the values of a class.
func (c *Context) Alien(x *Value, class value.Class) *smt.Term {
	return c.Test(x, func(it *Item) *smt.Term { return c.Builder.Bool(c.ClassOf(it).Clashes(class)) })
}

// clash is where a = b is an error.
func (c *Context) clash(a, b *Value) *smt.Term {
	if a == b {
		return c.False
	}
	if a.Known != nil && b.Known != nil && !c.holdsAlike(a) { // Clash goes by the order of keys
		_, _, clash := value.Clash(a.Known, b.Known)
		return c.Builder.Bool(clash)
	}
	if !c.outlines.mayClash(c.outlineOf(a), c.outlineOf(b)) {
		return c.False
	}
	var options []*smt.Term
	for _, x := range a.Alts {
		for _, y := range b.Alts {
			switch {
			case c.ClassOf(x.Item).Clashes(c.ClassOf(y.Item)):
				options = append(options, c.And(x.Guard, y.Guard))
			case x.Form != y.Form:
			case x.Form == Set:
				options = append(options, c.And(x.Guard, y.Guard, c.keysClash(x.Item, y.Item)))
			case x.Form == Function:
				options = append(options, c.And(x.Guard, y.Guard, c.Or(c.keysClash(x.Item, y.Item), c.valuesClash(x.Item, y.Item))))
			}
		}
	}
	return c.Or(options...)
}

// keysClash is where two sets, or the domains of two functions, cannot be compared. Only their first members that
// differ are compared, but here any two count.
func (c *Context) keysClash(x, y *Item) *smt.Term {
	some := c.somePair(x.Entries, y.Entries, c.clash)
	if some == c.False {
		return c.False
	}
	met := c.Same(c.Cardinality(c.Domain(x)), c.Cardinality(c.Domain(y)))
	if x.Form == Function {
		isRecord := c.hasMemberOfClass(c.Domain(x), value.Class{Kind: value.KindString})
		met = c.Or(met, c.And(isRecord, c.Has(y, c.Int(1))))
	}
	clash := c.And(some, met, c.Not(c.SameDomain(x, y)))
	if x.Row == "" || y.Row == "" {
		c.Overstate(clash)
	}
	return clash
}

func (c *Context) valuesClash(x, y *Item) *smt.Term {
	if x.Row != y.Row && x.Row != "" && y.Row != "" {
		return c.False
	}
	var options []*smt.Term
	for i, e := range x.Entries {
		e = c.Open(e)
		_, other := c.Lookup(y, e.Key)
		clash := c.Exists(e.Vars, c.And(e.Guard, c.clash(e.Val, other)))
		if clash != c.False && x.IsListed() && !c.Unordered(x) {
			for _, earlier := range x.Entries[:i] {
				_, other := c.Lookup(y, earlier.Key)
				clash = c.And(clash, c.Implies(earlier.Guard, c.Same(earlier.Val, other)))
			}
		} else {
			c.Overstate(clash)
		}
		options = append(options, clash)
	}
	if some := c.Or(options...); some != c.False {
		return c.And(some, c.SameDomain(x, y))
	}
	return c.False
}

// incomparable is where a and b cannot stand in one set.
func (c *Context) incomparable(a, b *Value) *smt.Term {
	clash := c.clash(a, b)
	if clash == c.False {
		return clash
	}
	return c.And(clash, c.clash(b, a))
}

// somePair says that a key of xs and one of ys clash. It tries only the pairs whose outlines may.
func (c *Context) somePair(xs, ys []Entry, clash func(a, b *Value) *smt.Term) *smt.Term {
	var options []*smt.Term
	left, right := c.byOutline(xs), c.byOutline(ys)
	for _, a := range left.keys {
		for _, b := range right.keys {
			if !c.outlines.mayClash(a, b) {
				continue
			}
			for _, x := range left.lists[a] {
				x = c.Open(x)
				for _, y := range right.lists[b] {
					c.Tick()
					y = c.Open(y)
					options = append(options, c.Theory.Exists(slices.Concat(x.Vars, y.Vars), c.And(x.Guard, y.Guard, clash(x.Key, y.Key))))
				}
			}
		}
	}
	return c.Or(options...)
}

func (c *Context) byOutline(entries []Entry) (alike groups[*outline, Entry]) {
	for _, e := range entries {
		e.Val = nil
		alike.add(c.outlineOf(e.Key), e)
	}
	return alike
}

// failIfMixed fails where a key of xs cannot stand in one set with a key of ys.
func (c *Context) failIfMixed(xs, ys []Entry) { c.Fail(c.somePair(xs, ys, c.incomparable)) }

// failIfAlien fails where x is not found among the keys, and cannot be compared with one of them.
func (c *Context) failIfAlien(x *Value, it *Item, found *smt.Term) {
	if found != c.True {
		c.Fail(c.And(c.somePair([]Entry{{Guard: c.True, Key: x}}, it.Entries, c.incomparable), c.Not(found)))
	}
}

func (c *Context) hasMemberOfClass(set *Item, class value.Class) *smt.Term {
	return c.Some(set, func(member *Value) *smt.Term {
		return c.Test(member, func(it *Item) *smt.Term { return c.Builder.Bool(c.ClassOf(it) == class) })
	})
}

// Mismatch is where v is not a tuple of this length.
func (c *Context) Mismatch(v *Value, length int) *smt.Term {
	return c.Test(v, func(it *Item) *smt.Term {
		if it.Form != Function {
			return c.True
		}
		return c.Not(c.SameDomain(it, c.Tuple(c.Indexes(length)...).Alts[0].Item))
	})
}
