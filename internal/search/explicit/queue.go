package explicit

import (
	"cmp"
	"sync"
	"sync/atomic"

	"kinduct/internal/search/spill"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/delta"
	"kinduct/internal/tla/value"
)

// The states that wait are in chunks. While they are few they are kept as values, which share their parts and need
// no decoding. The others are encoded, and go into a log for their level.
//
// A worker expands the states that it found itself, for as long as there are any. So it stays in one region of the
// model, which its caches and its core's know, and learns little of what the others have.

const (
	mostChunk      = 2048    // states
	mostChunkBytes = 1 << 20 // as values
	chunksPerLevel = 64      // so that the workers end a small level together
)

// chunk is states whose positions follow one another.
type chunk struct {
	first  int64
	size   int
	values []value.Value // nil if it is encoded
	weight int64         // their bytes
	log    *spill.Log
	offset int64
	length int
}

type level struct {
	lanes  [][]*chunk // by the worker that made them
	chunks int
	size   int64 // states
	log    *spill.Log
}

type queue struct {
	mu            sync.Mutex
	current, next level
	width         int64 // of the current level, when it was whole
	weight        atomic.Int64
}

// batch is the new states that a worker has not handed over yet.
type batch struct {
	values       []value.Value
	weight       int64
	fingerprints []uint64
	parents      []int64
	sealed       int64 // states that it has handed over in this level
	depth        int
	bytes        []byte
}

// advance goes on to the next level.
func (q *queue) advance() {
	if q.current.log != nil {
		q.current.log.Close()
	}
	q.current, q.next, q.width = q.next, level{}, q.next.size
}

// take gives the first chunk of a lane, or else the last of the longest. It returns nil when none is left.
func (q *queue) take(lane int) (c *chunk) {
	q.mu.Lock()
	defer q.mu.Unlock()
	l := &q.current
	if l.chunks == 0 {
		return nil
	}
	if lane < len(l.lanes) && len(l.lanes[lane]) > 0 {
		own := l.lanes[lane]
		c, own[0], l.lanes[lane] = own[0], nil, own[1:]
	} else {
		lane = 0
		for i, other := range l.lanes {
			if len(other) > len(l.lanes[lane]) {
				lane = i
			}
		}
		other, last := l.lanes[lane], len(l.lanes[lane])-1
		c, other[last], l.lanes[lane] = other[last], nil, other[:last]
	}
	l.chunks, l.size = l.chunks-1, l.size-int64(c.size)
	q.weight.Add(-c.weight)
	return c
}

func (q *queue) waiting() int64 {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.current.size + q.next.size
}

// add appends a chunk, with its encoding unless it has values.
func (l *level) add(space *spill.Space, lane int, c *chunk, encoded []byte) (err error) {
	for lane >= len(l.lanes) {
		l.lanes = append(l.lanes, nil)
	}
	if l.lanes[lane], l.chunks, l.size = append(l.lanes[lane], c), l.chunks+1, l.size+int64(c.size); c.values != nil {
		return nil
	}
	if l.log == nil {
		l.log = space.NewLog()
	}
	c.log, c.length = l.log, len(encoded)
	c.offset, err = l.log.Append(encoded)
	return err
}

func (w *worker) enqueue(state core.State, fingerprint uint64) {
	const pointer, depth = 16, 2 // a changed value seldom shares all its parts with the old one
	b := &w.out
	if b.depth != w.depth {
		b.depth, b.sealed = w.depth, 0
	}
	limit := int(min(max(w.queue.width, b.sealed)/chunksPerLevel+1, mostChunk))
	if b.values == nil {
		b.values = make([]value.Value, 0, min(limit*len(state), mostChunkBytes/pointer))
	}
	b.values, b.fingerprints, b.parents = append(b.values, state...), append(b.fingerprints, fingerprint), append(b.parents, w.position)
	for i, v := range state {
		if b.weight += pointer; w.node.State == nil || !value.Identical(v, w.node.State[i]) {
			b.weight += depth * int64(delta.Weight(v))
		}
	}
	if len(b.parents) >= limit || b.weight >= mostChunkBytes {
		w.seal()
	}
}

// seal gives the states of the worker's batch their positions, and adds them to the next level.
func (w *worker) seal() {
	b, q := &w.out, &w.queue
	if len(b.parents) == 0 {
		return
	}
	c := &chunk{size: len(b.parents)}
	var encoded []byte
	if q.weight.Load()+b.weight <= w.budget.queue && !w.meter.heapIsTight.Load() {
		c.values, c.weight, b.values = b.values, b.weight, nil
		q.weight.Add(c.weight)
	} else {
		encoded, b.values = w.codec.encode(b.values), b.values[:0]
	}
	q.mu.Lock()
	first, err := w.history.add(b)
	c.first = first
	err = cmp.Or(err, w.keeper.add(b), q.next.add(w.space, w.number, c, encoded))
	q.mu.Unlock()
	b.sealed += int64(c.size)
	b.weight, b.fingerprints, b.parents = 0, b.fingerprints[:0], b.parents[:0]
	if err != nil {
		w.fail(err)
	}
}

// open gives the values of a chunk, which are valid until the worker opens another.
func (w *worker) open(c *chunk) ([]value.Value, error) {
	if c.values != nil {
		return c.values, nil
	}
	encoded, err := w.codec.bytesOf(c)
	if err != nil {
		return nil, err
	}
	return w.codec.decode(encoded), nil
}
