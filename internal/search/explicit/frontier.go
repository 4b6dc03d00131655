package explicit

import (
	"math"
	"sync"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

const (
	maxChunk    = 4096 // states
	maxBatch    = 128  // states that a worker takes at a time
	recentSlots = 1 << 14
)

// chunk holds states that wait to be expanded, in two bytes a variable: an index into its list of values.
type chunk struct {
	values []value.Value
	codes  []uint16
	size   int
	first  int32 // the position of its first state in the history

	ids          []int32 // if there is an observer
	fingerprints []uint64
	parents      []int32
}

func (c *chunk) unpack(i int, state core.State) {
	for v, code := range c.codes[i*len(state):][:len(state)] {
		state[v] = c.values[code]
	}
}

// packer fills chunks. It remembers recent values, so that equal ones share their memory and compare at once.
type packer struct {
	chunks []*chunk
	serial uint32 // of the last chunk
	recent []recentValue
}

type recentValue struct {
	value  value.Value
	serial uint32 // of the last chunk that held it
	code   uint16
}

// pack adds a state to a chunk, which it returns, and fills shared with the values that stand for the state's.
func (p *packer) pack(state, shared core.State) *chunk {
	if p.recent == nil {
		p.recent = make([]recentValue, recentSlots)
	}
	if n := len(p.chunks); n == 0 || p.chunks[n-1].size == maxChunk || len(p.chunks[n-1].values)+len(state) > math.MaxUint16 {
		p.chunks = append(p.chunks, &chunk{})
		p.serial++
	}
	c := p.chunks[len(p.chunks)-1]
	for i, v := range state {
		r := &p.recent[value.Hash(v)%recentSlots]
		if r.value == nil || !value.Equal(r.value, v) {
			*r = recentValue{value: v}
		}
		if r.serial != p.serial {
			r.serial, r.code = p.serial, uint16(len(c.values))
			c.values = append(c.values, r.value)
		}
		c.codes, shared[i] = append(c.codes, r.code), r.value
	}
	c.size++
	return c
}

func (p *packer) flush() []*chunk {
	chunks := p.chunks
	p.chunks = nil
	return chunks
}

// level hands out the states of one depth, and lets go of each chunk as it does.
type level struct {
	size, batch int

	mu     sync.Mutex
	chunks []*chunk
	taken  int // of the first chunk
}

// take returns a nil chunk when all is handed out.
func (l *level) take() (c *chunk, from, to int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.chunks) == 0 {
		return nil, 0, 0
	}
	c, from = l.chunks[0], l.taken
	to = min(from+l.batch, c.size)
	if l.taken = to; to == c.size {
		l.chunks[0] = nil
		l.chunks, l.taken = l.chunks[1:], 0
	}
	return c, from, to
}
