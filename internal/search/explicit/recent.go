package explicit

import (
	"unsafe"

	"kinduct/internal/base/machine"
)

const recentHashSlots = 1 << 17

// recentHashes is a set that forgets: each hash takes the place of the last one with the same low bits.
// The nil set is empty.
type recentHashes struct {
	slots [recentHashSlots]uint64 // zero is free
	used  int
}

func (r *recentHashes) has(hash uint64) bool {
	return r != nil && hash != 0 && r.slots[hash%recentHashSlots] == hash
}

// expect makes a later has quicker.
func (r *recentHashes) expect(hash uint64) {
	if r != nil {
		machine.Prefetch(uintptr(unsafe.Pointer(&r.slots[hash%recentHashSlots])))
	}
}

func (r *recentHashes) with(hash uint64) *recentHashes {
	if r == nil {
		r = new(recentHashes)
	}
	slot := &r.slots[hash%recentHashSlots]
	if *slot == 0 {
		r.used++
	}
	*slot = hash
	return r
}

func (r *recentHashes) size() int {
	if r == nil {
		return 0
	}
	return r.used
}
