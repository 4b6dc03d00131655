package value

import (
	"math/bits"
	"slices"
	"sync/atomic"
)

// Set is a finite set whose members are listed, in the order of Compare.
type Set struct {
	elems     []Value
	hash      uint64
	table     atomic.Pointer[[]int32] // positions plus one, by hash; built once the set is searched often
	probes    atomic.Int32            // searches made with no table
	firstRank uint16                  // of the first member if it is an atom; only a hint
	opaque    bool
	counts    bool // the set is 1..n
}

const (
	scanLimit    = 8 // a set up to this size is searched from the left
	probesToEarn = 8 // searches of a larger one before it gets a table
)

// EmptySet is {}.
var EmptySet = SortedSet(nil)

// NewSet returns the set of elems, which may repeat and be in any order.
func NewSet(elems ...Value) *Set { return SortedSet(Normalize(slices.Clone(elems))) }

// Normalize sorts elems in place and drops the repeats.
func Normalize(elems []Value) []Value {
	for i := 1; i < len(elems); i++ {
		if Compare(elems[i-1], elems[i]) >= 0 {
			slices.SortFunc(elems, Compare)
			return slices.CompactFunc(elems, Equal)
		}
	}
	return elems
}

// SortedSet returns the set of elems, which must be strictly ascending. It keeps the slice.
func SortedSet(elems []Value) *Set { return (&Set{elems: elems}).seal() }

// CopySet is SortedSet for a slice that the caller goes on using.
func CopySet(elems []Value) *Set {
	if len(elems) == 0 {
		return EmptySet
	}
	s, room := allocate[Set](len(elems))
	copy(room, elems)
	s.elems = room
	return s.seal()
}

func (s *Set) seal() *Set {
	s.hash = setSeed
	for _, v := range s.elems {
		h, plain := Summary(v)
		s.hash += memberTerm(h)
		s.opaque = s.opaque || !plain
	}
	return s.describe()
}

func (s *Set) describe() *Set {
	if len(s.elems) == 0 {
		s.counts = true
		return s
	}
	switch first := s.elems[0].(type) {
	case Int:
		last, _ := s.elems[len(s.elems)-1].(Int)
		s.counts = first == 1 && int(last) == len(s.elems)
	case *Atom:
		s.firstRank = uint16(first.rank)
	}
	return s
}

// Kind is KindSet.
func (*Set) Kind() Kind { return KindSet }

// Elems returns the members in order. The caller must not change the slice.
func (s *Set) Elems() []Value { return s.elems }

// Len is the number of members.
func (s *Set) Len() int { return len(s.elems) }

// Equal says whether s and t have the same members.
func (s *Set) Equal(t *Set) bool { return s == t || s.hash == t.hash && equalLists(s.elems, t.elems) }

// Has says whether v is a member.
func (s *Set) Has(v Value) bool { return s.Index(v) >= 0 }

// Index returns the position of v among the members, or -1.
func (s *Set) Index(v Value) int {
	switch v := v.(type) {
	case Int:
		if s.counts {
			if uint64(v-1) < uint64(len(s.elems)) {
				return int(v - 1)
			}
			return -1
		}
		// Domains are mostly ranges, or names that were declared in a row, so the place can be guessed.
		if uint64(v) < uint64(len(s.elems)) {
			if e, ok := s.elems[v].(Int); ok && e == v {
				return int(v)
			}
		}
		if len(s.elems) <= scanLimit {
			for i, e := range s.elems {
				if e, ok := e.(Int); ok && e == v {
					return i
				}
			}
			return -1
		}
	case *Atom:
		if i := v.rank - int(s.firstRank); uint(i) < uint(len(s.elems)) {
			if e, ok := s.elems[i].(*Atom); ok && e == v {
				return i
			}
		}
		if len(s.elems) <= 2*scanLimit {
			for i, e := range s.elems {
				if e, ok := e.(*Atom); ok && e == v {
					return i
				}
			}
			return -1
		}
	case *Func:
		if len(s.elems) <= 4*scanLimit {
			for i, e := range s.elems {
				if f, ok := e.(*Func); ok && f.hash == v.hash && Equal(f, v) {
					return i
				}
			}
			return -1
		}
	}
	return s.search(v)
}

func (s *Set) search(v Value) int {
	if len(s.elems) <= scanLimit {
		return slices.IndexFunc(s.elems, func(e Value) bool { return Equal(e, v) })
	}
	table := s.table.Load()
	if table == nil {
		if int(s.probes.Add(1)) < probesToEarn+len(s.elems)/16 {
			if i, found := slices.BinarySearchFunc(s.elems, v, Compare); found {
				return i
			}
			return -1
		}
		table = s.buildTable()
	}
	slots := *table
	mask := uint64(len(slots) - 1)
	for at := Hash(v) & mask; slots[at] != 0; at = (at + 1) & mask {
		if i := int(slots[at] - 1); Equal(s.elems[i], v) {
			return i
		}
	}
	return -1
}

func (s *Set) buildTable() *[]int32 {
	slots := make([]int32, 2<<bits.Len(uint(len(s.elems))))
	mask := uint64(len(slots) - 1)
	for i, v := range s.elems {
		at := Hash(v) & mask
		for slots[at] != 0 {
			at = (at + 1) & mask
		}
		slots[at] = int32(i + 1)
	}
	s.table.Store(&slots)
	return &slots
}

// With returns s with v as a member.
func (s *Set) With(v Value) *Set {
	at, found := slices.BinarySearchFunc(s.elems, v, Compare)
	if found {
		return s
	}
	t, room := allocate[Set](len(s.elems) + 1)
	copy(room, s.elems[:at])
	room[at] = v
	copy(room[at+1:], s.elems[at:])
	h, plain := Summary(v)
	t.elems, t.hash, t.opaque = room, s.hash+memberTerm(h), s.opaque || !plain
	return t.describe()
}

// Without returns s with v not a member.
func (s *Set) Without(v Value) *Set {
	if at := s.Index(v); at >= 0 {
		return s.remove(at)
	}
	return s
}

func (s *Set) remove(at int) *Set {
	var t *Set
	if at == 0 && len(s.elems) > 2 { // a recursion over a set takes its least member again and again
		t = &Set{elems: s.elems[1:]}
	} else {
		var room []Value
		t, room = allocate[Set](len(s.elems) - 1)
		copy(room, s.elems[:at])
		copy(room[at:], s.elems[at+1:])
		t.elems = room
	}
	if s.opaque {
		return t.seal()
	}
	t.hash = s.hash - memberTerm(Hash(s.elems[at]))
	return t.describe()
}

// Union returns the members of s or t.
func (s *Set) Union(t *Set) *Set {
	if len(s.elems) < len(t.elems) {
		s, t = t, s
	}
	switch len(t.elems) {
	case 0:
		return s
	case 1:
		return s.With(t.elems[0])
	}
	var room [32]Value
	merged, a, b := room[:0], s.elems, t.elems
	for len(a) > 0 && len(b) > 0 {
		switch c := Compare(a[0], b[0]); {
		case c < 0:
			merged, a = append(merged, a[0]), a[1:]
		case c > 0:
			merged, b = append(merged, b[0]), b[1:]
		default:
			merged, a, b = append(merged, a[0]), a[1:], b[1:]
		}
	}
	merged = append(append(merged, a...), b...)
	if len(merged) == len(s.elems) {
		return s
	}
	return CopySet(merged)
}

// Range returns the set lo..hi.
func Range(lo, hi int64) *Set {
	if hi < lo {
		return EmptySet
	}
	if lo == 1 && hi < int64(len(countingSets)) {
		return countingSets[hi]
	}
	s, room := allocate[Set](int(hi - lo + 1))
	for i := range room {
		room[i] = FromInt(lo + int64(i))
	}
	s.elems = room
	return s.seal()
}

// countingSets holds 1..n for small n: the domains that all tuples share.
var countingSets = func() (sets [1024]*Set) {
	ints := boxed[1-leastBoxed:]
	sets[0] = EmptySet
	for n := 1; n < len(sets); n++ {
		sets[n] = &Set{elems: ints[:n:n], hash: sets[n-1].hash + memberTerm(Hash(ints[n-1])), counts: true}
	}
	return sets
}()
