package liveness

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/spill"
)

// graph is the states and steps that a search has found so far. Every state that has been expanded has a stuttering
// step, so a cycle of the graph is a behaviour even while the graph is incomplete. Its arrays lie in the search's Space.
type graph struct {
	*layout
	space *spill.Space

	nodes               []node
	steps               []step
	stateRows, stepRows []byte
	initial             []int32
	index               []entry // open-addressed by fingerprint
}

// entry has enough of a fingerprint that a search of the index seldom reads the wrong node, which may be on disk.
type entry struct {
	tag uint32
	id  int32 // plus one
}

// node has the steps from stutter up to end. It has none until it has been expanded.
type node struct {
	fingerprint  uint64
	stutter, end int32
}

type step struct{ from, to int32 }

var errTooLarge = errors.New("the graph for liveness has more than 2 billion steps")

// extend appends to an array whose places are numbered by int32.
func extend[T any](space *spill.Space, list []T, item T) []T {
	if len(list) == math.MaxInt32 {
		panic(spill.Exhausted{Err: errTooLarge})
	}
	return spill.Append(space, list, item)
}

// read adds the states of some notes.
func (g *graph) read(notes io.Reader, pace func() error) error {
	in := bufio.NewReader(notes)
	head, edge := make([]byte, 8+1+g.stateWidth+4), make([]byte, 8+g.stepWidth)
	for {
		if _, err := io.ReadFull(in, head); err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		from := g.id(binary.LittleEndian.Uint64(head))
		if copy(g.stateRows[int(from)*g.stateWidth:], head[9:][:g.stateWidth]); head[8] == 1 {
			g.initial = extend(g.space, g.initial, from)
		}
		first := int32(len(g.steps))
		for range binary.LittleEndian.Uint32(head[len(head)-4:]) {
			if _, err := io.ReadFull(in, edge); err != nil {
				return err
			}
			to := g.id(binary.LittleEndian.Uint64(edge))
			g.steps, g.stepRows = extend(g.space, g.steps, step{from, to}), spill.Append(g.space, g.stepRows, edge[8:]...)
			if len(g.steps)%tuning.LivenessBatch == 0 {
				if err := pace(); err != nil {
					return err
				}
			}
		}
		g.nodes[from].stutter, g.nodes[from].end = first, int32(len(g.steps))
	}
}

// id gives the node of a fingerprint, which it adds if need be.
func (g *graph) id(fingerprint uint64) int32 {
	if 4*len(g.nodes) >= 3*len(g.index) {
		size := max(2*len(g.index), 1<<10)
		spill.Free(g.space, g.index)
		g.index = nil
		g.index = spill.MakeScattered[entry](g.space, size)
		for id := range g.nodes {
			g.slot(g.nodes[id].fingerprint).id = int32(id) + 1
			g.tend(id)
		}
	}
	slot := g.slot(fingerprint)
	if slot.id == 0 {
		g.nodes = extend(g.space, g.nodes, node{fingerprint: fingerprint})
		for range g.stateWidth {
			g.stateRows = spill.Append(g.space, g.stateRows, 0)
		}
		slot.id = int32(len(g.nodes))
	}
	return slot.id - 1
}

// slot gives the entry of a fingerprint, or a new one that still needs its id.
func (g *graph) slot(fingerprint uint64) *entry {
	mask, tag := uint64(len(g.index)-1), uint32(fingerprint>>32)
	for at := fingerprint & mask; ; at = (at + 1) & mask {
		if e := &g.index[at]; e.id == 0 {
			e.tag = tag
			return e
		} else if e.tag == tag && g.nodes[e.id-1].fingerprint == fingerprint {
			return e
		}
	}
}

// tend is called in each turn of a long loop over the arrays, to keep those that are files from filling the memory.
func (g *graph) tend(turn int) {
	if turn%tuning.LivenessBatch == tuning.LivenessBatch-1 {
		g.space.Trim()
	}
}

func (g *graph) stutters(s int32) bool { return g.nodes[g.steps[s].from].stutter == s }

// pathTo gives a shortest path to a node: the node where it starts, and its steps.
func (g *graph) pathTo(goal int32) (start int32, steps []int32) {
	const unreached, initial = 0, -1 // or else one more than a step
	reachedBy, queue := spill.Make[int32](g.space, len(g.nodes)), spill.Make[int32](g.space, len(g.nodes))[:0]
	defer spill.Free(g.space, reachedBy)
	defer spill.Free(g.space, queue)
	for _, id := range g.initial {
		reachedBy[id], queue = initial, append(queue, id)
	}
	for i := 0; reachedBy[goal] == unreached; i++ {
		for s := g.nodes[queue[i]].stutter; s < g.nodes[queue[i]].end; s++ {
			if to := g.steps[s].to; reachedBy[to] == unreached {
				reachedBy[to], queue = s+1, append(queue, to)
			}
		}
		g.tend(i)
	}
	for start = goal; reachedBy[start] != initial; start = g.steps[reachedBy[start]-1].from {
		steps = append(steps, reachedBy[start]-1)
	}
	slices.Reverse(steps)
	return start, steps
}

// pathThrough gives a shortest path that ends with a step, or where it stutters.
func (g *graph) pathThrough(last int32) (start int32, steps []int32) {
	if start, steps = g.pathTo(g.steps[last].from); !g.stutters(last) {
		steps = append(steps, last)
	}
	return start, steps
}

func (g *graph) fingerprints(start int32, steps []int32) []uint64 {
	path := []uint64{g.nodes[start].fingerprint}
	for i, s := range steps {
		path = append(path, g.nodes[g.steps[s].to].fingerprint)
		g.tend(i)
	}
	return path
}

const noStep int32 = -1
