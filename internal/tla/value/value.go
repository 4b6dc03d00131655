// Package value holds the values of TLA+. They are immutable and safe to share between goroutines.
//
// Sets are kept sorted and functions sorted by key, so each value has one form. Sets and functions carry
// their hash, which is a sum over their parts: changing one part updates it in constant time.
package value

import (
	"math/big"
	"strconv"
)

// Kind is the sort of a value. Values of different kinds are ordered by it.
type Kind uint8

// The kinds. A model value is less than any other value, as in TLC.
const (
	KindModel Kind = iota
	KindBool
	KindInt
	KindString
	KindSet
	KindFunc
)

// String names the kind with its article, for messages.
func (k Kind) String() string {
	return [...]string{"a model value", "a Boolean", "an integer", "a string", "a set", "a function"}[k]
}

// Value is a Bool, Int, *BigInt, *Atom, *Set or *Func, or else a set that is not listed, such as Nat.
type Value interface {
	Kind() Kind
	// String writes the value in TLA+.
	String() string
}

// Bool is TRUE or FALSE.
type Bool bool

// Kind is KindBool.
func (Bool) Kind() Kind { return KindBool }

func (b Bool) String() string {
	if b {
		return "TRUE"
	}
	return "FALSE"
}

// Int is an integer that fits in 64 bits.
type Int int64

// Kind is KindInt.
func (Int) Kind() Kind { return KindInt }

func (i Int) String() string { return strconv.FormatInt(int64(i), 10) }

const leastBoxed, boxedCount = -128, 2048

var boxed = func() (ints [boxedCount]Value) {
	for i := range ints {
		ints[i] = Int(i + leastBoxed)
	}
	return ints
}()

// FromInt is Int(i), without an allocation if i is small.
func FromInt(i int64) Value {
	if at := uint64(i - leastBoxed); at < boxedCount {
		return boxed[at]
	}
	return Int(i)
}

// BigInt is an integer that does not fit in 64 bits.
type BigInt struct {
	n    *big.Int
	hash uint64
}

// Kind is KindInt.
func (*BigInt) Kind() Kind { return KindInt }

func (b *BigInt) String() string { return b.n.String() }

// FromBig returns n as an Int if it fits, and as a *BigInt if not. The caller must not change n afterwards.
func FromBig(n *big.Int) Value {
	if n.IsInt64() {
		return FromInt(n.Int64())
	}
	return &BigInt{n, hashText(n.Text(16), KindInt)}
}

// ToBig returns the integer v, which the caller must not change, or nil if v is not an integer.
func ToBig(v Value) *big.Int {
	switch v := v.(type) {
	case Int:
		return big.NewInt(int64(v))
	case *BigInt:
		return v.n
	}
	return nil
}

// IsPlain says that v is not a set that is not listed, and has no such set inside it.
// Only plain values can be compared by what they mean; the others are compared by how they are written.
func IsPlain(v Value) bool {
	_, plain := Summary(v)
	return plain
}
