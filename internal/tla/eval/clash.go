package eval

// The comparisons that are errors in TLC: see value.Clash.

import (
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// unmixed holds the hashes of some sets whose members are known to be comparable. A search builds and probes
// the same few sets again and again, and so seldom has to look inside their members.
type unmixed [1 << 12]uint64

// slot returns the place for a hash. An evaluator for one operation has no table.
func (u *unmixed) slot(hash uint64) *uint64 {
	if u == nil {
		return new(uint64)
	}
	return &u[hash%uint64(len(u))]
}

func failClash(at *core.Expr, a, b value.Value) {
	x, y, _ := value.Clash(a, b)
	if x.Kind() == a.Kind() && a.Kind() < value.KindSet || a.Kind() != b.Kind() {
		fail(at, "cannot compare %s, which is %s, with %s, which is %s", brief(a), value.ClassOf(a), brief(b), value.ClassOf(b))
	}
	fail(at, "cannot compare %s with %s: where the first has %s, which is %s, the second has %s, which is %s",
		brief(a), brief(b), brief(x), value.ClassOf(x), brief(y), value.ClassOf(y))
}

// checked returns a set that has just been built, unless it is too large or its members cannot be compared.
func (ev *Evaluator) checked(at *core.Expr, s *value.Set) *value.Set {
	if checkSize(at, s.Len()); s.Len() < 2 {
		return s
	}
	hash := value.Hash(s)
	if slot := ev.unmixed.slot(hash); *slot != hash {
		if a, b, mixed := s.Mixed(); mixed {
			if a.Kind() == b.Kind() {
				failClash(at, a, b)
			}
			fail(at, "a set cannot hold both %s, which is %s, and %s, which is %s", brief(a), value.ClassOf(a), brief(b), value.ClassOf(b))
		}
		*slot = hash
	}
	return s
}

// requireComparable fails unless v, which is plain, can be compared with the members of a set.
func (ev *Evaluator) requireComparable(at *core.Expr, s *value.Set, v value.Value) {
	if atom, ok := v.(*value.Atom); ok && atom.Class() == value.Untyped {
		return
	}
	hash := s.HashWith(v)
	if slot := ev.unmixed.slot(hash); *slot != hash {
		if member, found := s.Stranger(v); found {
			if v.Kind() == member.Kind() {
				failClash(at, v, member)
			}
			failToLook(at, v, value.ClassOf(member))
		}
		*slot = hash
	}
}

// admits says whether v can be in a set whose members are of this kind. It fails if v cannot be compared with them.
func admits(at *core.Expr, v value.Value, kind value.Kind) bool {
	if v.Kind() == kind {
		return true
	} else if members := (value.Class{Kind: kind}); members.Clashes(value.ClassOf(v)) {
		failToLook(at, v, members)
	}
	return false
}

func failToLook(at *core.Expr, v value.Value, member value.Class) {
	fail(at, "cannot look for %s, which is %s, in a set where a member is %s", brief(v), value.ClassOf(v), member)
}
