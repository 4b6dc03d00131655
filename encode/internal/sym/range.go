package sym

// The evident bounds of integer terms, and the ranges a..b that are listed by them.

import (
	"math"
	"math/big"
	"slices"

	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/value"
)

// interval holds the values of an integer term. An end at or past the horizon is no bound.
type interval struct{ lo, hi int64 }

const horizon = math.MaxInt32

var everything = interval{-horizon, horizon}

func (r interval) bounded() bool { return -horizon < r.lo && r.hi < horizon }

// size counts the members, up to just past the limit.
func (r interval) size(limit int) int {
	if !r.bounded() {
		return limit + 1
	}
	return int(min(max(0, r.hi-r.lo+1), int64(limit)+1))
}

// Within records that a new variable or symbol is only used where it is in the range of another.
func (c *Context) Within(t, other *smt.Term) {
	if r, known := c.ranges[other]; known {
		c.ranges[t] = r
	}
}

// Bounds returns numbers between which an integer term lies, if some are evident.
func (c *Context) Bounds(t *smt.Term) (lo, hi int64, ok bool) {
	r := c.rangeOf(t)
	return r.lo, r.hi, r.bounded()
}

func (c *Context) rangeOf(t *smt.Term) interval {
	r, known := c.ranges[t]
	if !known {
		if r = c.deriveRange(t); !r.bounded() {
			r = everything
		}
		c.ranges[t] = r
	}
	return r
}

func (c *Context) deriveRange(t *smt.Term) interval {
	switch t.Op {
	case smt.OpIte:
		x, y := c.rangeOf(t.Args[1]), c.rangeOf(t.Args[2])
		return interval{min(x.lo, y.lo), max(x.hi, y.hi)}
	case smt.OpMod:
		if y := c.rangeOf(t.Args[1]); y.lo > 0 && y.bounded() {
			return interval{0, y.hi - 1}
		}
	case smt.OpNum, smt.OpSum:
		r := interval{clamp(t.Num), clamp(t.Num)}
		for i, a := range t.Args {
			x, k := c.rangeOf(a), clamp(t.Coefs[i])
			if !r.bounded() || !x.bounded() || !(interval{k, k}).bounded() {
				return everything
			}
			r = interval{r.lo + min(k*x.lo, k*x.hi), r.hi + max(k*x.lo, k*x.hi)}
		}
		return r
	}
	return everything
}

func clamp(n *big.Int) int64 {
	if !n.IsInt64() {
		return int64(n.Sign()) * horizon
	}
	return min(max(n.Int64(), -horizon), horizon)
}

// Range is a..b. It is listed if it evidently has no more members than the limit.
func (c *Context) Range(a, b *Value, limit int) *Item {
	a, b = c.Only(a, value.KindInt), c.Only(b, value.KindInt)
	if a == None || b == None {
		return &Item{Form: Set}
	}
	lo, hi := c.Number(a), c.Number(b)
	span := interval{c.rangeOf(lo).lo, c.rangeOf(hi).hi}
	var entries []Entry
	if span.size(limit) <= limit {
		for n := span.lo; n <= span.hi; n++ {
			entries = append(entries, Entry{Guard: c.Between(a, c.Int(n), b), Key: c.Int(n)})
		}
		it := c.collect(Set, entries)
		it.FromOne = lo == c.Num(1)
		return it
	}
	if width := c.rangeOf(c.Sub(hi, lo)); width.bounded() && width.hi < 8 {
		for n := range width.hi + 1 {
			member := c.Add(lo, c.Num(n))
			entries = append(entries, Entry{Guard: c.Le(member, hi), Key: c.Leaf(member)})
		}
		return c.collect(Set, entries)
	}
	i := c.Var(smt.Int)
	c.ranges[i] = span
	it := &Item{Form: Set, Entries: []Entry{{Vars: []*smt.Term{i}, Guard: c.And(c.Le(lo, i), c.Le(i, hi)), Key: c.Leaf(i)}}}
	if lo == c.Num(1) {
		it.Len = c.AtLeastZero(hi)
	}
	return it
}

// AtLeastZero is the greater of t and 0.
func (c *Context) AtLeastZero(t *smt.Term) *smt.Term {
	isIt := func(arg *smt.Term) bool { return t == c.Ite(c.Le(c.Num(0), arg), arg, c.Num(0)) }
	if t.IsNatural() || t.Op == smt.OpIte && slices.ContainsFunc(t.Args[1:], isIt) {
		return t
	}
	return c.Ite(c.Le(c.Num(0), t), t, c.Num(0))
}

// Between is lo <= x /\ x <= hi.
func (c *Context) Between(lo, x, hi *Value) *smt.Term {
	return c.And(c.Not(c.Less(x, lo)), c.Not(c.Less(hi, x)))
}
