package value

import (
	"cmp"
	"strings"
	"unsafe"
)

// Equal says whether a and b are the same value.
func Equal(a, b Value) bool { return Identical(a, b) || equal(a, b) }

// Identical says that a and b are copies of one interface value. Equal values are mostly shared, and
// unlike ==, this tells so with no call.
func Identical(a, b Value) bool {
	return *(*[2]uintptr)(unsafe.Pointer(&a)) == *(*[2]uintptr)(unsafe.Pointer(&b))
}

func equal(a, b Value) bool {
	switch a := a.(type) {
	case *Atom:
		b, ok := b.(*Atom)
		return ok && a == b
	case Int:
		b, ok := b.(Int)
		return ok && a == b
	case *Func:
		b, ok := b.(*Func)
		return ok && (a == b || a.hash == b.hash && a.keys.Equal(b.keys) && equalLists(a.vals, b.vals))
	case *Set:
		b, ok := b.(*Set)
		return ok && a.Equal(b)
	case Bool:
		b, ok := b.(Bool)
		return ok && a == b
	}
	return Compare(a, b) == 0
}

func equalLists(a, b []Value) bool {
	if len(a) != len(b) {
		return false
	}
	for i, v := range a {
		if w := b[i]; !Identical(v, w) && !equal(v, w) {
			return false
		}
	}
	return true
}

// Compare is a total order that agrees with TLC's wherever TLC has one. Sets go by size and then by
// members; functions by domain and then by values.
func Compare(a, b Value) int {
	switch a := a.(type) {
	case *Atom:
		if b, ok := b.(*Atom); ok && a.kind == b.kind {
			return cmp.Compare(a.rank, b.rank)
		}
	case Int:
		if b, ok := b.(Int); ok {
			return cmp.Compare(a, b)
		}
	case *Func:
		if b, ok := b.(*Func); ok {
			if a == b {
				return 0
			}
			if a.keys != b.keys {
				if c := compareLists(a.keys.elems, b.keys.elems); c != 0 {
					return c
				}
			}
			return compareLists(a.vals, b.vals)
		}
	case *Set:
		if b, ok := b.(*Set); ok {
			if a == b {
				return 0
			}
			return compareLists(a.elems, b.elems)
		}
	case Bool:
		if b, ok := b.(Bool); ok {
			return rank(bool(a)) - rank(bool(b))
		}
	}
	return compareUnlike(a, b)
}

// compareUnlike orders different kinds, large integers, and sets that are not listed, which come last.
func compareUnlike(a, b Value) int {
	if c := cmp.Compare(a.Kind(), b.Kind()); c != 0 {
		return c
	}
	if a.Kind() == KindInt {
		return ToBig(a).Cmp(ToBig(b))
	}
	_, aListed := a.(*Set)
	_, bListed := b.(*Set)
	if aListed != bListed {
		return rank(bListed) - rank(aListed)
	}
	return strings.Compare(a.String(), b.String())
}

func rank(b bool) int {
	if b {
		return 1
	}
	return 0
}

func compareLists(a, b []Value) int {
	if len(a) != len(b) {
		return cmp.Compare(len(a), len(b))
	}
	for i, v := range a {
		if Identical(v, b[i]) {
			continue
		}
		if c := Compare(v, b[i]); c != 0 {
			return c
		}
	}
	return 0
}
