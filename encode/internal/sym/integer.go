package sym

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/value"
)

// Number returns an integer as one term, and fails on any other value.
func (c *Context) Number(v *Value) *smt.Term {
	if v = c.Only(v, value.KindInt); v == None {
		return c.Num(0)
	}
	return c.pickTerm(v.Alts, c.numberOf)
}

func (c *Context) numberOf(it *Item) *smt.Term {
	if it.Form == Constant {
		return c.Num(int64(it.Const.(value.Int)))
	}
	return it.Term
}

// Arithmetic applies an operator to two integers: pair by pair if they are unions of a few constants.
func (c *Context) Arithmetic(a, b *Value, op func(x, y *smt.Term) *smt.Term) *Value {
	a, b = c.Only(a, value.KindInt), c.Only(b, value.KindInt)
	if hasNumber(a) || hasNumber(b) || len(a.Alts)*len(b.Alts) > tuning.TabulatedPairs {
		return c.Leaf(op(c.Number(a), c.Number(b)))
	}
	var cases []Case
	for _, x := range a.Alts {
		for _, y := range b.Alts {
			guard := c.And(x.Guard, y.Guard)
			c.Under(nil, guard, func() {
				cases = append(cases, Case{guard, c.Leaf(op(c.numberOf(x.Item), c.numberOf(y.Item)))})
			})
		}
	}
	return c.Switch(cases)
}

// Plus adds two integers.
func (c *Context) Plus(a, b *Value) *Value {
	return c.Arithmetic(a, b, func(x, y *smt.Term) *smt.Term { return c.Add(x, y) })
}

// Linear applies an operator that is linear where its second argument is a constant, and so takes each of
// the constants of that argument apart.
func (c *Context) Linear(a, b *Value, op func(x, y *smt.Term) *smt.Term) *Value {
	a = c.Only(a, value.KindInt)
	if !hasNumber(a) && !hasNumber(b) && len(a.Alts)*len(b.Alts) <= tuning.TabulatedPairs {
		return c.Arithmetic(a, b, op)
	}
	return c.Each(c.Only(b, value.KindInt), func(y *Item) *Value { return c.Arithmetic(a, c.Of(y), op) })
}

// Times multiplies two integers.
func (c *Context) Times(a, b *Value) *Value {
	if hasNumber(b) {
		a, b = b, a
	}
	if c.Summarises {
		return c.Linear(a, b, c.Theory.Times)
	}
	return c.Linear(a, b, c.Mul)
}

// Quotient is x \div y, which rounds down whatever the signs.
func (c *Context) Quotient(x, y *smt.Term) *smt.Term {
	zero := c.Num(0)
	c.Fail(c.Eq(y, zero))
	if y == zero {
		return zero
	}
	return c.Ite(c.Lt(zero, y), c.Div(x, y), c.Div(c.Sub(zero, x), c.Sub(zero, y)))
}

// Remainder is x % y, which needs a positive y.
func (c *Context) Remainder(x, y *smt.Term) *smt.Term {
	wrong := c.Le(y, c.Num(0))
	if c.Fail(wrong); wrong == c.True {
		return c.Num(0)
	}
	if y.Op == smt.OpNum || !c.Summarises {
		return c.Mod(x, y)
	}
	return c.Theory.Remainder(x, y)
}

// Less is a < b.
func (c *Context) Less(a, b *Value) *smt.Term {
	a, b = c.Only(a, value.KindInt), c.Only(b, value.KindInt)
	if hasNumber(a) || hasNumber(b) {
		return c.Lt(c.Number(a), c.Number(b))
	}
	descending := slices.SortedFunc(slices.Values(b.Alts), func(x, y Alt) int { return value.Compare(y.Const, x.Const) })
	atLeast := []*smt.Term{c.False} // that b is one of its i greatest constants
	for i, y := range descending {
		if i == len(descending)-1 {
			y.Guard = c.True
		}
		atLeast = append(atLeast, c.Or(atLeast[i], y.Guard))
	}
	return c.Test(a, func(x *Item) *smt.Term {
		greater := 0
		for greater < len(descending) && value.Compare(descending[greater].Const, x.Const) > 0 {
			greater++
		}
		return atLeast[greater]
	})
}

// tally counts the terms that hold. A few are counted in unary, which keeps a formula propositional.
func (c *Context) tally(terms []*smt.Term) *Value {
	sure := int64(0)
	var open []*smt.Term
	for _, t := range terms {
		if t == c.True {
			sure++
		} else if t != c.False {
			open = append(open, t)
		}
	}
	if len(open) >= tuning.MostConstants {
		for i, t := range open {
			open[i] = c.Ite(t, c.Num(1), c.Num(0))
		}
		return c.Leaf(c.Add(append(open, c.Num(sure))...))
	}
	atLeast := append([]*smt.Term{c.True}, slices.Repeat([]*smt.Term{c.False}, len(open)+1)...)
	for i, t := range open {
		for k := i + 1; k > 0; k-- {
			atLeast[k] = c.Or(atLeast[k], c.And(t, atLeast[k-1]))
		}
	}
	var alts []Alt
	for k := range len(open) + 1 {
		alts = append(alts, Alt{c.And(atLeast[k], c.Not(atLeast[k+1])), c.Int(sure + int64(k)).Alts[0].Item})
	}
	return c.union(alts)
}
