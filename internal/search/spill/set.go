package spill

// The set of fingerprints is an open-addressed table in which a fingerprint's place rises with its value. So the table
// is nearly sorted, and it is copied to a larger one, or merged with the sorted file of run.go, in one pass.

import (
	"math/bits"
	"sync"
	"sync/atomic"
	"unsafe"

	"kinduct/internal/base/machine"
)

const (
	firstSlots = 1 << 10
	// overflow is the slots after the last place. A run of so many full ones is not to be expected at fullness.
	overflow = 1 << 11
	fullness = 0.8
	// allowance is the insertions that a hand may make before it asks again.
	allowance = 256
)

// Set holds fingerprints. Each goroutine uses it through a Hand of its own.
type Set struct {
	space *Space

	// These change only while all the hands are locked.
	slots  []uint64 // zero is free
	places uint64
	old    *run // what has left the table; nil until something has

	mu    sync.Mutex
	hands []*Hand
	spare int // insertions that no hand has been allowed
}

// Hand is one goroutine's access to a Set.
type Hand struct {
	set   *Set
	mu    sync.Mutex
	left  int
	added int64
	block []uint64
	// These are as they were at the last allowance, for Expect, which takes no lock.
	table, filter extent
	_             [64]byte // keeps the hands off each other's cache lines
}

// NewSet makes an empty set.
func (s *Space) NewSet() *Set {
	return &Set{space: s, slots: make([]uint64, firstSlots+firstSlots), places: firstSlots, spare: capacity(firstSlots)}
}

func capacity(places uint64) int { return int(fullness * float64(places)) }

// Hand makes a hand.
func (s *Set) Hand() *Hand {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.hands = append(s.hands, &Hand{set: s})
	return s.hands[len(s.hands)-1]
}

// Len is the number of fingerprints.
func (s *Set) Len() (n int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, h := range s.hands {
		h.mu.Lock()
		n += h.added
		h.mu.Unlock()
	}
	return n
}

// Close frees the set, of which only Len may be used again.
func (s *Set) Close() {
	Free(s.space, s.slots)
	if s.old != nil {
		s.old.close(s.space)
	}
	s.slots, s.old = nil, nil
}

func place(fingerprint, places uint64) uint64 {
	at, _ := bits.Mul64(fingerprint, places)
	return at
}

// find gives the slot of a fingerprint, or the free one where it belongs.
func (s *Set) find(fingerprint uint64) (slot *uint64, found bool) {
	for at := place(fingerprint, s.places); ; at++ {
		if held := atomic.LoadUint64(&s.slots[at]); held == fingerprint || held == 0 {
			return &s.slots[at], held != 0
		}
	}
}

// Expect makes a later Recall or Add of a fingerprint quicker.
func (h *Hand) Expect(fingerprint uint64) {
	if h.table.prefetch(fingerprint); h.filter.places > 0 {
		h.filter.prefetch(fingerprint)
	}
}

// extent is where some words lie, or once did.
type extent struct {
	start  uintptr
	places uint64
}

func (e extent) prefetch(fingerprint uint64) {
	machine.Prefetch(e.start + 8*uintptr(place(fingerprint, e.places)))
}

// Recall sets known[i] if fingerprints[i] is in the set and in memory.
func (h *Hand) Recall(fingerprints []uint64, known []bool) {
	h.mu.Lock()
	s := h.set
	for i, fingerprint := range fingerprints {
		_, known[i] = s.find(max(fingerprint, 1))
	}
	h.mu.Unlock()
}

// Add says whether a fingerprint is new. Of several hands that add the same one, just one is told so.
// After an error nothing more may be added.
func (h *Hand) Add(fingerprint uint64) (added bool, err error) {
	fingerprint = max(fingerprint, 1)
	for h.mu.Lock(); h.left == 0; h.mu.Lock() {
		h.mu.Unlock()
		if err := h.set.allow(h); err != nil {
			return false, err
		}
	}
	defer h.mu.Unlock()
	for {
		slot, found := h.set.find(fingerprint)
		if found {
			return false, nil
		} else if atomic.CompareAndSwapUint64(slot, 0, fingerprint) {
			break
		}
	}
	h.left--
	if old := h.set.old; old != nil {
		// One that is on disk stays in the table too, since it is likely to be met again.
		if found, err := old.has(fingerprint, &h.block); found || err != nil {
			return false, err
		}
	}
	h.added++
	return true, nil
}

func (s *Set) allow(h *Hand) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.spare == 0 {
		if err := s.makeRoom(); err != nil {
			return err
		}
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.left = min(s.spare, allowance)
	if h.table = (extent{uintptr(unsafe.Pointer(&s.slots[0])), s.places}); s.old != nil {
		h.filter = extent{uintptr(unsafe.Pointer(&s.old.filter[0])), uint64(len(s.old.filter))}
	}
	s.spare -= h.left
	return nil
}

func (s *Set) makeRoom() error {
	for _, h := range s.hands {
		h.mu.Lock()
		defer h.mu.Unlock()
	}
	space := s.space
	space.mu.Lock()
	defer space.mu.Unlock()
	if s.old == nil {
		if grown, err := s.grow(); grown || err != nil {
			return err
		}
	}
	if space.limits.Disk == 0 {
		return ErrMemory
	}
	for _, h := range s.hands {
		h.left = 0
	}
	err := s.merge(s.sorted())
	if clear(s.slots); err == nil {
		err = s.widenFilter()
	}
	if err == nil {
		s.spare = capacity(s.places)
	}
	return err
}

// grow makes the table half as large again, or as large as it may be. With a disk, it leaves room for the filter.
func (s *Set) grow() (grown bool, err error) {
	const small = 1 << 17
	space, held := s.space, int64(8*len(s.slots))
	wanted := held + held/2
	if s.places < small {
		wanted = 4 * held
	}
	if space.limits.Disk > 0 {
		wanted = min(wanted, space.limits.Memory*2/3)
	}
	room, err := space.room(wanted - held)
	size := min(wanted, held+room) / 8
	if err != nil || size-overflow < int64(s.places+s.places/8) {
		return false, err
	}
	// The old table is let go as the new one fills, so the two are never both resident.
	peak := space.peakMemory
	larger, err := space.words(int(size))
	if err != nil {
		return false, nil
	}
	old, before := s.slots, s.places
	s.slots, s.places = larger, uint64(size-overflow)
	for i, fingerprint := range old {
		if fingerprint != 0 {
			slot, _ := s.find(fingerprint)
			*slot = fingerprint
		}
		if words := stride / 8; (i+1)%words == 0 {
			machine.Release(asBytes(old[i+1-words : i+1]))
		}
	}
	space.free(&asBytes(old)[0])
	space.peakMemory = max(peak, space.memory)
	s.spare = capacity(s.places) - capacity(before)
	return true, nil
}

// sorted moves the fingerprints to the front of the table. Each is only a few slots from where it belongs.
func (s *Set) sorted() []uint64 {
	n := 0
	for _, fingerprint := range s.slots {
		if fingerprint != 0 {
			at := n
			for ; at > 0 && s.slots[at-1] > fingerprint; at-- {
				s.slots[at] = s.slots[at-1]
			}
			s.slots[at] = fingerprint
			n++
		}
	}
	return s.slots[:n]
}

func asBytes(words []uint64) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 8*len(words))
}
