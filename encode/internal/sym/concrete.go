package sym

// The ways between concrete and symbolic values.

import (
	"slices"

	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/value"
)

// NameMember makes a model value stand for a term of an abstract set.
func (c *Context) NameMember(atom value.Value, term *smt.Term) { c.members[atom] = term }

// Reserve says which model values are in an abstract set at some size. One that is not named has no meaning.
func (c *Context) Reserve(isMember func(*value.Atom) bool) { c.reserved = append(c.reserved, isMember) }

func (c *Context) isReserved(v value.Value) bool {
	return v.Kind() == value.KindModel &&
		slices.ContainsFunc(c.reserved, func(isMember func(*value.Atom) bool) bool { return isMember(v.(*value.Atom)) })
}

// Lift makes a concrete value symbolic.
func (c *Context) Lift(v value.Value) *Value {
	hash := value.Hash(v)
	for _, known := range c.lifted[hash] {
		if value.Equal(known.Known, v) {
			return known
		}
	}
	c.Tick()
	lifted := c.lift(v)
	if lifted.Known != nil {
		c.lifted[hash] = append(c.lifted[hash], lifted)
	}
	return lifted
}

func (c *Context) lift(v value.Value) *Value {
	var entries []Entry
	switch v := v.(type) {
	case value.Bool:
		return c.Bool(c.Builder.Bool(bool(v)))
	case *value.BigInt:
		return c.Leaf(c.Big(value.ToBig(v)))
	case value.Int, *value.Atom:
		if term := c.members[v]; term != nil {
			return c.Leaf(term)
		} else if c.isReserved(v) {
			c.Refuse("%s is in an abstract set at some sizes, and the model does not name it", v)
		}
		return c.Of(&Item{Form: Constant, Const: v})
	case *value.Set:
		for _, member := range v.Elems() {
			entries = append(entries, Entry{Guard: c.True, Key: c.Lift(member)})
		}
		return c.Of(c.collect(Set, entries))
	case *value.Func:
		for i, key := range v.Keys() {
			entries = append(entries, Entry{Guard: c.True, Key: c.Lift(key), Val: c.Lift(v.Vals()[i])})
		}
		return c.FunctionOf(entries)
	}
	c.Refuse("%s cannot be listed, so it can only be tested for membership", v)
	return None
}

// Possibility is a concrete value that a symbolic one has if the guard holds.
type Possibility struct {
	Guard *smt.Term
	Value value.Value
}

// Possibilities lists the concrete values of v, or fails if they may be more than the limit.
func (c *Context) Possibilities(v *Value, limit int) ([]Possibility, bool) {
	if v.Known != nil {
		return []Possibility{{c.True, v.Known}}, true
	}
	if c.spread(v, limit) > limit {
		return nil, false
	}
	return c.possibilities(v), true
}

// spread counts the possibilities of v, up to just past the limit.
func (c *Context) spread(v *Value, limit int) int {
	if v.Known != nil {
		return 1
	}
	total := 0
	for _, a := range v.Alts {
		n := 1
		switch {
		case a.Form == Truth:
			n = 2
		case a.Form == Number:
			n = c.rangeOf(a.Term).size(limit)
		case a.Form == Member || !a.IsListed():
			return limit + 1
		}
		for _, e := range a.Entries {
			options := 1
			if e.Val != nil {
				options = c.spread(e.Val, limit)
			}
			if e.Guard != c.True {
				options++
			}
			if n *= options; n > limit {
				break
			}
		}
		if total += n; total > limit {
			return limit + 1
		}
	}
	return total
}

func (c *Context) possibilities(v *Value) []Possibility {
	if v.Known != nil {
		return []Possibility{{c.True, v.Known}}
	}
	var all []Possibility
	for _, a := range v.Alts {
		add := func(guard *smt.Term, concrete value.Value) {
			if guard = c.And(a.Guard, guard); guard != c.False {
				all = append(all, Possibility{guard, concrete})
			}
		}
		switch a.Form {
		case Constant:
			add(c.True, a.Const)
		case Truth:
			add(c.Not(a.Term), value.Bool(false))
			add(a.Term, value.Bool(true))
		case Number:
			if a.Term.Op == smt.OpNum {
				add(c.True, value.FromBig(a.Term.Num))
				continue
			}
			for r := c.rangeOf(a.Term); r.lo <= r.hi; r.lo++ {
				add(c.Eq(a.Term, c.Num(r.lo)), value.FromInt(r.lo))
			}
		default:
			c.eachContent(a.Item, 0, c.True, nil, nil, add)
		}
	}
	return all
}

// eachContent decides the entries from index i on in every way.
func (c *Context) eachContent(it *Item, i int, guard *smt.Term, keys, vals []value.Value, yield func(*smt.Term, value.Value)) {
	c.Tick()
	switch {
	case guard == c.False:
		return
	case i == len(it.Entries):
		yield(guard, assemble(it.Form, slices.Clone(keys), slices.Clone(vals)))
		return
	}
	e := it.Entries[i]
	c.eachContent(it, i+1, c.And(guard, c.Not(e.Guard)), keys, vals, yield)
	guard, keys = c.And(guard, e.Guard), append(keys, e.Key.Known)
	if e.Val == nil {
		c.eachContent(it, i+1, guard, keys, nil, yield)
		return
	}
	for _, p := range c.possibilities(e.Val) {
		c.eachContent(it, i+1, c.And(guard, p.Guard), keys, append(vals, p.Value), yield)
	}
}

func assemble(form Form, keys, vals []value.Value) value.Value {
	if form == Set {
		return value.NewSet(keys...)
	}
	return value.NewFunc(keys, vals)
}
