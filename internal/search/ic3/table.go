package ic3

import (
	"slices"

	"kinduct/internal/base/bitset"
	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// table holds the samples by column. A variable has far fewer values than there are samples, so a predicate of
// one variable is cheap to work out for them all. After the samples come their images under the symmetry, which
// are likely to be reachable too.
type table struct {
	columns []column
	rows    int
	real    bitset.Set // the rows that are samples, in their order
	all     bitset.Set
	closed  bool // every image of a sample is a sample
}

type column struct {
	values []value.Value
	ids    map[uint64]int32 // by hash
	cells  []int32
}

func (c *column) id(v value.Value) int32 {
	for hash := value.Hash(v); ; hash++ {
		id, ok := c.ids[hash]
		if !ok {
			c.ids[hash], c.values = int32(len(c.values)), append(c.values, v)
			return c.ids[hash]
		}
		if value.Equal(c.values[id], v) {
			return id
		}
	}
}

func newTable(variables int, states []core.State) *table {
	t := &table{columns: make([]column, variables), rows: len(states)}
	for i := range t.columns {
		c := &t.columns[i]
		c.ids, c.cells = map[uint64]int32{}, make([]int32, len(states))
		for row, state := range states {
			c.cells[row] = c.id(state[i])
		}
	}
	return t
}

// spread returns as few states as hold each value of each variable. They need not be reachable.
func (t *table) spread() (states []core.State) {
	for n := 0; slices.ContainsFunc(t.columns, func(c column) bool { return n < len(c.values) }); n++ {
		state := make(core.State, len(t.columns))
		for i, c := range t.columns {
			state[i] = c.values[min(n, len(c.values)-1)]
		}
		states = append(states, state)
	}
	return states
}

// mirror adds the images of the rows under the generators of a group, and their images, while there is room.
func (t *table) mirror(generators []func(*value.Atom) *value.Atom, room bool) {
	samples := t.rows
	cells := make([]int32, len(t.columns))
	key := func() (hash uint64) {
		for _, id := range cells {
			hash = value.Mix(hash + uint64(id) + 1)
		}
		return hash
	}
	seen := make(map[uint64]bool, samples)
	for row := range samples {
		for i := range cells {
			cells[i] = t.columns[i].cells[row]
		}
		seen[key()] = true
	}
	images := make([][]int32, len(generators)*len(cells)) // of each value, by generator and column
	t.closed = true
	for row := 0; row < t.rows && (t.closed || room && t.rows < tuning.MirrorRows); row++ {
		for g, generator := range generators {
			for i := range cells {
				c, known := &t.columns[i], &images[g*len(cells)+i]
				for int(c.cells[row]) >= len(*known) {
					*known = append(*known, c.id(value.Rename(c.values[len(*known)], generator)))
				}
				cells[i] = (*known)[c.cells[row]]
			}
			if hash := key(); !seen[hash] {
				if seen[hash], t.closed = true, false; room {
					t.addRow(cells)
				}
			}
		}
	}
	t.real = bitset.Of(t.rows, func(row int) bool { return row < samples })
	t.all = bitset.Of(t.rows, func(int) bool { return true })
}

func (t *table) addRow(cells []int32) {
	for i, id := range cells {
		t.columns[i].cells = append(t.columns[i].cells, id)
	}
	t.rows++
}

// where finds the rows that pass a test, which reads only the given variables.
func (t *table) where(variables []*core.Variable, test func(core.State) bool) bitset.Set {
	state := make(core.State, len(t.columns))
	if len(variables) != 1 {
		return bitset.Of(t.rows, func(row int) bool {
			for _, v := range variables {
				c := &t.columns[v.Index]
				state[v.Index] = c.values[c.cells[row]]
			}
			return test(state)
		})
	}
	c := &t.columns[variables[0].Index]
	passes := make([]uint64, len(c.values))
	for id, v := range c.values {
		if state[variables[0].Index] = v; test(state) {
			passes[id] = 1
		}
	}
	set := make(bitset.Set, len(t.all))
	for row, id := range c.cells {
		set[row/64] |= passes[id] << (row % 64)
	}
	return set
}
