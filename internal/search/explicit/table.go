package explicit

import (
	"sync"
	"sync/atomic"
)

const shardBits = 6

// table is the set of the fingerprints seen. Most look-ups find theirs, and those take no lock.
type table struct {
	shards  [1 << shardBits]shard
	withIDs bool
	nextID  atomic.Int32
}

type shard struct {
	slots atomic.Pointer[slots]
	_     [56]byte // keeps the readers of slots off the cache line that the writers change
	mu    sync.Mutex
	size  int
	_     [48]byte
}

// slots is an open-addressed table in which zero is free.
type slots struct {
	fingerprints []uint64
	ids          []int32
}

// find returns the place of a fingerprint, or the free one where it belongs.
func (s *slots) find(fingerprint uint64) (at uint64, found bool) {
	mask := uint64(len(s.fingerprints) - 1)
	for at = fingerprint & mask; ; at = (at + 1) & mask {
		if held := atomic.LoadUint64(&s.fingerprints[at]); held == fingerprint || held == 0 {
			return at, held != 0
		}
	}
}

func (s *slots) id(at uint64) int32 {
	if s.ids == nil {
		return 0
	}
	return s.ids[at]
}

func (t *table) has(fingerprint uint64) (found bool) {
	if s := t.shards[fingerprint>>(64-shardBits)].slots.Load(); s != nil {
		_, found = s.find(max(fingerprint, 1))
	}
	return found
}

// add returns the id of a fingerprint, if the table gives ids, and whether it is new.
func (t *table) add(fingerprint uint64) (id int32, added bool) {
	fingerprint = max(fingerprint, 1)
	sh := &t.shards[fingerprint>>(64-shardBits)]
	if s := sh.slots.Load(); s != nil {
		if at, found := s.find(fingerprint); found {
			return s.id(at), false
		}
	}
	sh.mu.Lock()
	defer sh.mu.Unlock()
	s := sh.slots.Load()
	if s == nil || 3*sh.size >= 2*len(s.fingerprints) {
		s = t.grown(s)
		sh.slots.Store(s)
	}
	at, found := s.find(fingerprint)
	if !found {
		if t.withIDs {
			s.ids[at] = t.nextID.Add(1) - 1
		}
		atomic.StoreUint64(&s.fingerprints[at], fingerprint)
		sh.size++
	}
	return s.id(at), !found
}

func (t *table) grown(old *slots) *slots {
	if old == nil {
		old = &slots{}
	}
	s := &slots{fingerprints: make([]uint64, max(16, 2*len(old.fingerprints)))}
	if t.withIDs {
		s.ids = make([]int32, len(s.fingerprints))
	}
	for i, fingerprint := range old.fingerprints {
		if fingerprint != 0 {
			at, _ := s.find(fingerprint)
			if s.fingerprints[at] = fingerprint; t.withIDs {
				s.ids[at] = old.ids[i]
			}
		}
	}
	return s
}

func (t *table) size() (size int64) {
	for i := range t.shards {
		sh := &t.shards[i]
		sh.mu.Lock()
		size += int64(sh.size)
		sh.mu.Unlock()
	}
	return size
}
