// Package bitset holds sets of small numbers. The sets in one operation have the same length.
package bitset

import (
	"iter"
	"math/bits"
)

// Set has a bit for each number, 64 to a word.
type Set []uint64

// Of makes the set of the numbers below size that pass a test.
func Of(size int, has func(int) bool) Set {
	s := make(Set, (size+63)/64)
	for i := range size {
		if has(i) {
			s.Add(i)
		}
	}
	return s
}

// Has says that i is a member.
func (s Set) Has(i int) bool { return s[i>>6]>>(i&63)&1 != 0 }

// Add makes i a member.
func (s Set) Add(i int) { s[i>>6] |= 1 << (i & 63) }

// Intersect sets s to the intersection of x and y, which may be longer, and says that it is not empty.
func (s Set) Intersect(x, y Set) bool {
	left := uint64(0)
	for i := range s {
		s[i] = x[i] & y[i]
		left |= s[i]
	}
	return left != 0
}

// Minus makes a new set of the members that another lacks.
func (s Set) Minus(other Set) Set {
	rest := make(Set, len(s))
	for i := range s {
		rest[i] = s[i] &^ other[i]
	}
	return rest
}

// Meets says that the sets have a member in common.
func (s Set) Meets(other Set) bool {
	for i, word := range s {
		if word&other[i] != 0 {
			return true
		}
	}
	return false
}

// Common counts the members that another set, which may be longer, has too.
func (s Set) Common(other Set) (n int) {
	for i, word := range s {
		n += bits.OnesCount64(word & other[i])
	}
	return n
}

// Len counts the members.
func (s Set) Len() int { return s.Common(s) }

// First gives the least member, or -1.
func (s Set) First() int {
	for i := range s.All() {
		return i
	}
	return -1
}

// All yields the members in order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for at, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(at<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
