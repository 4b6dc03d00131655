package smt

// Integer terms are kept as linear sums over other terms. A comparison has its sum on the left, with
// coprime coefficients of which the first is positive, and a number on the right. So x < y and ~(y <= x)
// are one term.

import (
	"math/big"
	"slices"
)

var (
	zero     = big.NewInt(0)
	one      = big.NewInt(1)
	minusOne = big.NewInt(-1)
)

// Num is the number n.
func (b *Builder) Num(n int64) *Term {
	t := b.numbers[n]
	if t == nil {
		t = b.Big(big.NewInt(n))
		b.numbers[n] = t
	}
	return t
}

// Big is the number n, which must not change afterwards.
func (b *Builder) Big(n *big.Int) *Term { return b.intern(Term{Op: OpNum, Sort: Int, Num: n}) }

type monomial struct {
	coef *big.Int
	term *Term
}

type linear struct {
	constant *big.Int
	parts    []monomial
}

func newLinear() *linear { return &linear{constant: new(big.Int)} }

func (l *linear) add(factor *big.Int, t *Term) *linear {
	switch t.Op {
	case OpNum, OpSum:
		l.constant.Add(l.constant, new(big.Int).Mul(factor, t.Num))
		for i, a := range t.Args {
			l.parts = append(l.parts, monomial{new(big.Int).Mul(factor, t.Coefs[i]), a})
		}
	default:
		l.parts = append(l.parts, monomial{factor, t})
	}
	return l
}

func (b *Builder) sum(l *linear) *Term {
	slices.SortStableFunc(l.parts, func(x, y monomial) int { return byID(x.term, y.term) })
	t := Term{Op: OpSum, Sort: Int, Num: l.constant}
	for i := 0; i < len(l.parts); {
		m := l.parts[i]
		for i++; i < len(l.parts) && l.parts[i].term == m.term; i++ {
			m.coef = new(big.Int).Add(m.coef, l.parts[i].coef)
		}
		if m.coef.Sign() != 0 {
			t.Args, t.Coefs = append(t.Args, m.term), append(t.Coefs, m.coef)
		}
	}
	switch {
	case len(t.Args) == 0:
		return b.Big(t.Num)
	case len(t.Args) == 1 && t.Num.Sign() == 0 && t.Coefs[0].Cmp(one) == 0:
		return t.Args[0]
	}
	return b.intern(t)
}

// Add is the sum of the terms.
func (b *Builder) Add(terms ...*Term) *Term {
	l := newLinear()
	for _, t := range terms {
		l.add(one, t)
	}
	return b.sum(l)
}

// Sub is x - y.
func (b *Builder) Sub(x, y *Term) *Term { return b.sum(newLinear().add(one, x).add(minusOne, y)) }

// Mul is x * y.
func (b *Builder) Mul(x, y *Term) *Term {
	switch {
	case x.Op == OpNum:
		return b.sum(newLinear().add(x.Num, y))
	case y.Op == OpNum:
		return b.Mul(y, x)
	case x.ID > y.ID:
		x, y = y, x
	}
	return b.intern(Term{Op: OpMul, Sort: Int, Args: []*Term{x, y}})
}

// Div is SMT-LIB's div, whose remainder is never negative.
func (b *Builder) Div(x, y *Term) *Term {
	switch {
	case y == b.Num(1):
		return x
	case x.Op == OpNum && y.Op == OpNum && y.Num.Sign() != 0:
		return b.Big(new(big.Int).Div(x.Num, y.Num))
	}
	return b.intern(Term{Op: OpDiv, Sort: Int, Args: []*Term{x, y}})
}

// Mod is the remainder of Div.
func (b *Builder) Mod(x, y *Term) *Term {
	if x.Op == OpNum && y.Op == OpNum && y.Num.Sign() != 0 {
		return b.Big(new(big.Int).Mod(x.Num, y.Num))
	}
	return b.intern(Term{Op: OpMod, Sort: Int, Args: []*Term{x, y}})
}

// Le is x <= y.
func (b *Builder) Le(x, y *Term) *Term {
	difference := b.Sub(x, y)
	if difference.Op == OpNum {
		return b.Bool(difference.Num.Sign() <= 0)
	}
	left, scale, constant := b.primitive(difference)
	if scale.Sign() < 0 {
		return b.Not(b.Lt(y, x))
	}
	right := b.Big(new(big.Int).Div(new(big.Int).Neg(constant), scale))
	return b.intern(Term{Op: OpLe, Sort: Bool, Args: []*Term{left, right}})
}

// Lt is x < y.
func (b *Builder) Lt(x, y *Term) *Term { return b.Le(b.Add(x, b.Num(1)), y) }

func (b *Builder) isZero(t *Term) *Term {
	if t.Op == OpNum {
		return b.Bool(t.Num.Sign() == 0)
	}
	left, scale, constant := b.primitive(t)
	right, rest := new(big.Int).QuoRem(new(big.Int).Neg(constant), scale, new(big.Int))
	if rest.Sign() != 0 {
		return b.False
	}
	return b.intern(Term{Op: OpEq, Sort: Bool, Args: []*Term{left, b.Big(right)}})
}

// primitive writes t as scale * left + constant, where left is as a comparison wants it.
func (b *Builder) primitive(t *Term) (left *Term, scale, constant *big.Int) {
	if t.Op != OpSum {
		return t, one, zero
	}
	scale = new(big.Int)
	for _, c := range t.Coefs {
		scale.GCD(nil, nil, scale, c)
	}
	if t.Coefs[0].Sign() < 0 {
		scale.Neg(scale)
	}
	l := newLinear()
	for i, a := range t.Args {
		l.add(new(big.Int).Quo(t.Coefs[i], scale), a)
	}
	return b.sum(l), scale, t.Num
}

// isolate writes t as coef * v + rest, with no v in rest. It fails if v occurs in another way.
func (b *Builder) isolate(t, v *Term) (coef *big.Int, rest *Term, ok bool) {
	for _, m := range newLinear().add(one, t).parts {
		if m.term == v {
			rest = b.Sub(t, b.Mul(b.Big(m.coef), v))
			return m.coef, rest, !rest.Mentions(v)
		}
	}
	return nil, nil, false
}
