package eval

import (
	"cmp"
	"math/big"
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

func toBig(at *core.Expr, v value.Value) *big.Int {
	n := value.ToBig(v)
	if n == nil {
		failKind(at, "an integer", v)
	}
	return n
}

func compareInts(at *core.Expr, a, b value.Value) int {
	if x, ok := a.(value.Int); ok {
		if y, ok := b.(value.Int); ok {
			return cmp.Compare(x, y)
		}
	}
	return toBig(at, a).Cmp(toBig(at, b))
}

// smallArithmetic is arithmetic where that is easy. Operands of 32 bits cannot overflow 64.
func smallArithmetic(op core.Op, x, y value.Int) (z value.Int, ok bool) {
	switch {
	case x != value.Int(int32(x)) || y != value.Int(int32(y)):
	case op == core.Add:
		return x + y, true
	case op == core.Sub || op == core.Neg:
		return x - y, true
	case op == core.Mul:
		return x * y, true
	case op == core.Div && x >= 0 && y > 0:
		return value.Int(uint32(x) / uint32(y)), true
	case op == core.Mod && x >= 0 && y > 0:
		return value.Int(uint32(x) % uint32(y)), true
	case op == core.Mod && y > 0:
		return (x%y + y) % y, true
	}
	return 0, false
}

// number is a value that needs no allocation if it is an Int: other is then nil.
type number struct {
	small value.Int
	other value.Value
}

func numberOf(v value.Value) number {
	if small, ok := v.(value.Int); ok {
		return number{small: small}
	}
	return number{other: v}
}

func (n number) value() value.Value {
	if n.other != nil {
		return n.other
	}
	return value.FromInt(int64(n.small))
}

// isCalculation says that e is a sum, a product or the like that is evaluated each time, with no record of that.
func (c env) isCalculation(e *core.Expr) bool {
	switch e.Op {
	case core.Add, core.Sub, core.Mul, core.Div, core.Mod:
		return c.ev.Reached == nil && !c.reads(e).fixed()
	}
	return false
}

// number compiles an operand of a calculation or a comparison.
func (c env) number(e *core.Expr) func() number {
	if c.isCalculation(e) {
		c.count(e)
		return c.calculation(e)
	}
	o := c.value(e)
	return func() number { return numberOf(o.get()) }
}

func (c env) calculation(e *core.Expr) func() number {
	a, b, op := c.number(e.Args[0]), c.number(e.Args[1]), e.Op
	return func() number {
		x, y := a(), b()
		if z, ok := smallArithmetic(op, x.small, y.small); ok && x.other == nil && y.other == nil {
			return number{small: z}
		}
		return numberOf(arithmetic(e, x.value(), y.value()))
	}
}

// compareCalculations compiles = or an ordering, or returns nil if neither side is a calculation.
func (c env) compareCalculations(e *core.Expr) test {
	if !slices.ContainsFunc(e.Args, c.isCalculation) {
		return nil
	}
	ev, a, b, accepts := c.ev, c.number(e.Args[0]), c.number(e.Args[1]), orderings[e.Op]
	return func() bool {
		switch x, y := a(), b(); {
		case x.other == nil && y.other == nil:
			return accepts[1+cmp.Compare(x.small, y.small)]
		case e.Op == core.Eq:
			return ev.equal(e, x.value(), y.value())
		default:
			return accepts[1+compareInts(e, x.value(), y.value())]
		}
	}
}

// arithmetic applies the binary operator of e; Neg subtracts.
func arithmetic(e *core.Expr, a, b value.Value) value.Value {
	x, aSmall := a.(value.Int)
	y, bSmall := b.(value.Int)
	if z, ok := smallArithmetic(e.Op, x, y); ok && aSmall && bSmall {
		return value.FromInt(int64(z))
	}
	n := bigArithmetic(e, toBig(e, a), toBig(e, b))
	if n.BitLen() > MaxBits {
		refuseBits(e)
	}
	return value.FromBig(n)
}

func refuseBits(at *core.Expr) { refuse(at, "the integer has more than %d bits", MaxBits) }

func bigArithmetic(e *core.Expr, x, y *big.Int) *big.Int {
	z := new(big.Int)
	switch e.Op {
	case core.Add:
		return z.Add(x, y)
	case core.Sub, core.Neg:
		return z.Sub(x, y)
	case core.Mul:
		return z.Mul(x, y)
	case core.Div:
		if y.Sign() == 0 {
			fail(e, "%v is divided by zero", x)
		}
		if y.Sign() < 0 { // Div is Euclidean, which rounds down only for a positive divisor
			return z.Div(new(big.Int).Neg(x), new(big.Int).Neg(y))
		}
		return z.Div(x, y)
	case core.Mod:
		if y.Sign() <= 0 {
			fail(e, "the second operand of %% must be positive, but it is %v", y)
		}
		return z.Mod(x, y)
	case core.Pow:
		return power(e, x, y)
	case core.BitAnd:
		return z.And(x, y)
	case core.BitOr:
		return z.Or(x, y)
	}
	return z.Xor(x, y)
}

func power(at *core.Expr, x, y *big.Int) *big.Int {
	switch {
	case y.Sign() < 0:
		fail(at, "the exponent must not be negative, but it is %v", y)
	case y.Sign() == 0 && x.Sign() == 0:
		fail(at, "0^0 has no value")
	case x.BitLen() > 1 && (!y.IsInt64() || y.Int64() > int64(MaxBits/(x.BitLen()-1))):
		refuseBits(at)
	}
	return new(big.Int).Exp(x, y, nil)
}
