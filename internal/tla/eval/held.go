package eval

import (
	"slices"

	"kinduct/internal/tla/value"
)

// A conjunct that was true is true again wherever its variables have the same values. Those that read the same
// variables form a circle, which shares one entry of a direct-mapped table, and so one miss of the processor's cache.

type heldEntry struct {
	key       uint64 // of a circle and the values of its variables
	conjuncts uint64 // a set of the circle's
}

const heldSlots = 1 << 14

type circle struct {
	vars []int // sorted
	size int   // conjuncts, at most 64
	salt uint64

	key   uint64
	keyAt int // the load for which the key was worked out
}

// join puts a conjunct into a circle.
func (p *Predicates) join(conjunct *piece) {
	vars := slices.Sorted(slices.Values(conjunct.reads.vars))
	at := slices.IndexFunc(p.circles, func(c *circle) bool { return c.size < 64 && slices.Equal(c.vars, vars) })
	if at < 0 {
		at, p.circles = len(p.circles), append(p.circles, &circle{vars: vars, salt: conjunct.salt})
	}
	c := p.circles[at]
	conjunct.circle, conjunct.bit = c, 1<<c.size
	c.size++
}

// holdsAgain is holds for a conjunct with no name bound above it.
func (p *Predicates) holdsAgain(in *instance) bool {
	if in.circle == nil {
		p.join(in.piece)
	}
	c := in.circle
	if c.keyAt != p.loads {
		c.key, c.keyAt = c.salt, p.loads
		for _, i := range c.vars {
			c.key = value.Mix(c.key + p.reader.Hash(i))
		}
	}
	entry := &p.held[c.key%heldSlots]
	if entry.key != c.key {
		*entry = heldEntry{key: c.key}
	}
	if entry.conjuncts&in.bit == 0 && p.holds(in) {
		entry.conjuncts |= in.bit
	}
	return entry.conjuncts&in.bit != 0
}
