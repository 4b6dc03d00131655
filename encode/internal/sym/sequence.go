package sym

// A sequence is a union of tuples, one for each length, or else a function on 1..Len for a term Len.

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/value"
)

// Indexes lists 1 to n.
func (c *Context) Indexes(n int) []*Value {
	keys := make([]*Value, n)
	for i := range keys {
		keys[i] = c.Int(int64(i + 1))
	}
	return keys
}

// Tuple makes a tuple.
func (c *Context) Tuple(vals ...*Value) *Value { return c.Row(c.Indexes(len(vals)), vals) }

// Sequence makes a sequence whose length is a term that is not negative.
func (c *Context) Sequence(length *smt.Term, at func(index *smt.Term) *Value) *Value {
	if length.Op == smt.OpNum && length.Num.IsInt64() && length.Num.Int64() <= tuning.ListedKeys {
		vals := make([]*Value, length.Num.Int64())
		for i := range vals {
			vals[i] = at(c.Num(int64(i + 1)))
		}
		return c.Tuple(vals...)
	}
	i := c.Var(smt.Int)
	entry := Entry{Vars: []*smt.Term{i}, Guard: c.And(c.Le(c.Num(1), i), c.Le(i, length)), Key: c.Leaf(i), Val: at(i)}
	return c.Of(&Item{Form: Function, Entries: []Entry{entry}, Len: length})
}

// lengthOf is the length of an item that is a sequence, or a range from 1, for certain. Otherwise it is nil.
func (c *Context) lengthOf(it *Item) *smt.Term {
	if it.IsTuple() {
		return c.Num(int64(len(it.Entries)))
	}
	return it.Len
}

func valuesOf(tuple *Item) []*Value {
	vals := make([]*Value, len(tuple.Entries))
	for i, e := range tuple.Entries {
		vals[i] = e.Val
	}
	return vals
}

// AsSequence says whether v is a sequence, and gives it as one whose alternatives have lengths.
func (c *Context) AsSequence(v *Value) (*smt.Term, *Value) {
	if !slices.ContainsFunc(v.Alts, func(a Alt) bool { return a.Form != Function || c.lengthOf(a.Item) == nil }) {
		return c.True, v
	}
	var guards []*smt.Term
	var cases []Case
	for _, a := range v.Alts {
		if a.Form == Function {
			for _, k := range c.byLength(a.Item) {
				guard := c.And(a.Guard, k.Guard)
				guards, cases = append(guards, guard), append(cases, Case{guard, k.Value})
			}
		}
	}
	return c.Or(guards...), c.Switch(cases)
}

// byLength gives the sequences that a function may be.
func (c *Context) byLength(f *Item) []Case {
	if c.lengthOf(f) != nil {
		return []Case{{c.True, c.Of(f)}}
	}
	if f.HasVars() {
		domain := c.Domain(f)
		length := c.Cardinality(domain)
		isSequence := c.All(domain, func(key *Value) *smt.Term {
			return c.And(c.HasKind(key, value.KindInt), c.Between(c.Int(1), c.Narrow(key, value.KindInt), length))
		})
		return []Case{{isSequence, c.Sequence(c.Number(length), func(i *smt.Term) *Value { return c.element(f, i) })}}
	}
	var cases []Case
	var vals []*Value
	for range len(f.Entries) + 1 {
		tuple := c.Tuple(vals...)
		cases = append(cases, Case{c.SameDomain(f, tuple.Alts[0].Item), tuple})
		found, next := c.Lookup(f, c.Int(int64(len(vals)+1)))
		if found == c.False {
			break
		}
		vals = append(vals, next)
	}
	return cases
}

func (c *Context) element(s *Item, index *smt.Term) *Value {
	_, v := c.Lookup(s, c.Leaf(index))
	return v
}

// AsOneSequence makes one sequence of a union of tuples and a sequence of any length. Any other value stays as it is.
func (c *Context) AsOneSequence(v *Value) *Value {
	if len(v.Alts) < 2 || !slices.ContainsFunc(v.Alts, func(a Alt) bool { return a.Len != nil }) ||
		slices.ContainsFunc(v.Alts, func(a Alt) bool { return a.Form != Function || c.lengthOf(a.Item) == nil }) {
		return v
	}
	return c.Sequence(c.pickTerm(v.Alts, c.lengthOf), func(i *smt.Term) *Value {
		return c.Each(v, func(s *Item) *Value { return c.element(s, i) })
	})
}

// SameSequence says that two values are sequences of any length that are evidently equal.
func (c *Context) SameSequence(a, b *Value) bool {
	if len(a.Alts) != 1 || len(b.Alts) != 1 || a.Alts[0].Form != Function || b.Alts[0].Form != Function {
		return false
	}
	s, t, i := a.Alts[0].Item, b.Alts[0].Item, c.Var(smt.Int)
	return s.Len != nil && s.Len == t.Len && c.identify(Entry{Key: c.element(s, i)}) == c.identify(Entry{Key: c.element(t, i)})
}

// eachSequence applies an operator to each sequence that v may be, and fails on other values.
func (c *Context) eachSequence(v *Value, apply func(*Item) *Value) *Value {
	if c.HasKind(v, value.KindString) != c.False {
		return c.Each(v, func(it *Item) *Value {
			if it.Kind() == value.KindString {
				c.Refuse("a string that depends on the state is used as a sequence")
			}
			return c.eachSequence(c.Of(it), apply)
		})
	}
	isSequence, s := c.AsSequence(v)
	c.Fail(c.Not(isSequence))
	return c.Each(s, apply)
}

// Length is Len(s).
func (c *Context) Length(s *Value) *Value {
	return c.eachSequence(s, func(s *Item) *Value { return c.Leaf(c.lengthOf(s)) })
}

// Head is the first element.
func (c *Context) Head(s *Value) *Value {
	return c.eachSequence(s, func(s *Item) *Value { return c.Apply(c.Of(s), c.Int(1)) })
}

// Tail is all but the first element.
func (c *Context) Tail(s *Value) *Value {
	return c.eachSequence(s, func(s *Item) *Value {
		length := c.lengthOf(s)
		if length == c.Num(0) {
			return c.Failed()
		}
		c.Fail(c.Eq(length, c.Num(0)))
		return c.slice(s, c.Num(2), length)
	})
}

// SubSeq is the elements from lo to hi, which must be there unless hi is less than lo.
func (c *Context) SubSeq(s, lo, hi *Value) *Value {
	lo, hi = c.Only(lo, value.KindInt), c.Only(hi, value.KindInt)
	return c.eachSequence(s, func(s *Item) *Value {
		length := c.lengthOf(s)
		empty := c.Less(hi, lo)
		c.Fail(c.And(c.Not(empty), c.Or(c.Less(lo, c.Int(1)), c.Less(c.Leaf(length), hi))))
		if !s.IsTuple() {
			return c.slice(s, c.Number(lo), c.Number(hi))
		}
		cases, vals := []Case{{empty, c.Tuple()}}, valuesOf(s)
		for i := range vals {
			starts := c.Same(lo, c.Int(int64(i+1)))
			for j := i; j < len(vals) && starts != c.False; j++ {
				if guard := c.And(starts, c.Same(hi, c.Int(int64(j+1)))); guard != c.False {
					cases = append(cases, Case{guard, c.Tuple(vals[i : j+1]...)})
				}
			}
		}
		return c.Switch(cases)
	})
}

func (c *Context) slice(s *Item, lo, hi *smt.Term) *Value {
	offset := c.Sub(lo, c.Num(1))
	return c.Sequence(c.AtLeastZero(c.Sub(hi, offset)), func(i *smt.Term) *Value { return c.element(s, c.Add(i, offset)) })
}

// Concat is s \o t.
func (c *Context) Concat(s, t *Value) *Value {
	return c.eachSequence(s, func(s *Item) *Value {
		return c.eachSequence(t, func(t *Item) *Value {
			if s.IsTuple() && t.IsTuple() {
				return c.Tuple(append(valuesOf(s), valuesOf(t)...)...)
			}
			split := c.lengthOf(s)
			return c.Sequence(c.Add(split, c.lengthOf(t)), func(i *smt.Term) *Value {
				return c.If(c.Le(i, split), c.element(s, i), c.element(t, c.Sub(i, split)))
			})
		})
	})
}

// SelectSeq keeps the elements of which the predicate holds.
func (c *Context) SelectSeq(s *Value, holds func(*Value) *smt.Term) *Value {
	return c.eachSequence(s, func(s *Item) *Value {
		if c.Summarises && !s.IsTuple() {
			return c.selection(s, holds)
		}
		return c.Each(c.asTuples(s), func(s *Item) *Value {
			kept := c.Tuple()
			for _, v := range valuesOf(s) {
				kept = c.If(holds(v), c.Concat(kept, c.Tuple(v)), kept)
			}
			return kept
		})
	})
}
