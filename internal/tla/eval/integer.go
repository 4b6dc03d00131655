package eval

import (
	"cmp"
	"math/big"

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

// arithmetic applies the binary operator of e; Neg subtracts. Operands of 32 bits cannot overflow 64.
func arithmetic(e *core.Expr, a, b value.Value) value.Value {
	x, aSmall := a.(value.Int)
	y, bSmall := b.(value.Int)
	if aSmall && bSmall && x == value.Int(int32(x)) && y == value.Int(int32(y)) {
		switch {
		case e.Op == core.Add:
			return value.FromInt(int64(x + y))
		case e.Op == core.Sub || e.Op == core.Neg:
			return value.FromInt(int64(x - y))
		case e.Op == core.Mul:
			return value.FromInt(int64(x * y))
		case e.Op == core.Div && x >= 0 && y > 0:
			return value.FromInt(int64(x / y))
		case e.Op == core.Mod && y > 0:
			return value.FromInt(int64((x%y + y) % y))
		}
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
