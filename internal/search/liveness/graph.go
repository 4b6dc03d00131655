package liveness

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"math/bits"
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
	expanded            int     // of the nodes
	fetched             uint32  // keeps the loads that only fill the processor's cache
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

// reserve makes room for the notes of so many bytes, after which the graph has so many states of each kind.
func (g *graph) reserve(expanded, waiting int, bytes int64) {
	nodes := min(expanded+waiting, math.MaxInt32) - len(g.nodes)
	steps := min((int(bytes)-(expanded-g.expanded)*g.headWidth())/(8+g.stepWidth), math.MaxInt32-len(g.steps))
	g.reindex(len(g.nodes) + nodes)
	g.nodes, g.stateRows = spill.Grow(g.space, g.nodes, nodes), spill.Grow(g.space, g.stateRows, nodes*g.stateWidth)
	g.steps, g.stepRows = spill.Grow(g.space, g.steps, steps), spill.Grow(g.space, g.stepRows, steps*g.stepWidth)
}

func (l *layout) headWidth() int { return 8 + 1 + l.stateWidth + 4 }

// read adds the states of some notes. The index, which nothing else needs, lasts only so long.
func (g *graph) read(notes io.Reader, pace func() error) error {
	defer g.dropIndex()
	if g.index == nil {
		g.reindex(len(g.nodes))
	}
	in := bufio.NewReaderSize(notes, 1<<16)
	var block []byte
	var targets []uint64
	var err error
	for err == nil {
		for block, targets = block[:0], targets[:0]; len(targets) < tuning.LivenessBatch && err == nil; {
			block, targets, err = g.readState(in, block, targets)
		}
		if err != nil && err != io.EOF {
			return err
		}
		for _, fingerprint := range targets { // these loads overlap, and fetch what id will read
			g.fetched += g.index[g.home(fingerprint)].tag
		}
		for rest := block; len(rest) > 0; {
			rest = g.add(rest)
		}
		if err := pace(); err != nil {
			return err
		}
	}
	return nil
}

// readState appends the notes on one state, and the ends of its steps.
func (g *graph) readState(in *bufio.Reader, block []byte, targets []uint64) ([]byte, []uint64, error) {
	head, err := in.Peek(g.headWidth())
	if err != nil {
		return block, targets, err
	}
	start, width := len(block), 8+g.stepWidth
	size := len(head) + width*int(binary.LittleEndian.Uint32(head[len(head)-4:]))
	block = slices.Grow(block, size)[:start+size]
	_, err = io.ReadFull(in, block[start:])
	for at := start + g.headWidth(); at < len(block); at += width {
		targets = append(targets, binary.LittleEndian.Uint64(block[at:]))
	}
	return block, targets, err
}

// add takes in the first state of some notes, and returns the rest.
func (g *graph) add(notes []byte) []byte {
	head, notes := notes[:g.headWidth()], notes[g.headWidth():]
	from := g.id(binary.LittleEndian.Uint64(head))
	if copy(g.stateRows[int(from)*g.stateWidth:], head[9:][:g.stateWidth]); head[8] == 1 {
		g.initial = extend(g.space, g.initial, from)
	}
	first := int32(len(g.steps))
	for i := range int(binary.LittleEndian.Uint32(head[len(head)-4:])) {
		to := g.id(binary.LittleEndian.Uint64(notes))
		g.steps, g.stepRows = extend(g.space, g.steps, step{from, to}), spill.Append(g.space, g.stepRows, notes[8:][:g.stepWidth]...)
		notes = notes[8+g.stepWidth:]
		g.tend(i)
	}
	g.nodes[from].stutter, g.nodes[from].end = first, int32(len(g.steps))
	g.expanded++
	return notes
}

// id gives the node of a fingerprint, which it adds if need be.
func (g *graph) id(fingerprint uint64) int32 {
	if 5*len(g.nodes) >= 4*len(g.index) {
		g.reindex(2 * len(g.nodes))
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

// reindex makes an index with room for so many nodes.
func (g *graph) reindex(nodes int) {
	g.dropIndex()
	g.index = spill.MakeScattered[entry](g.space, max(nodes, len(g.nodes))*4/3+64)
	for id := range g.nodes {
		g.slot(g.nodes[id].fingerprint).id = int32(id) + 1
		g.tend(id)
	}
}

func (g *graph) dropIndex() {
	spill.Free(g.space, g.index)
	g.index = nil
}

func (g *graph) home(fingerprint uint64) int {
	at, _ := bits.Mul64(fingerprint, uint64(len(g.index)))
	return int(at)
}

// slot gives the entry of a fingerprint, or a new one that still needs its id.
func (g *graph) slot(fingerprint uint64) *entry {
	tag := uint32(fingerprint)
	for at := g.home(fingerprint); ; at++ {
		if at == len(g.index) {
			at = 0
		}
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
		steps = extend(g.space, steps, reachedBy[start]-1)
		g.tend(len(steps))
	}
	slices.Reverse(steps)
	return start, steps
}

// pathThrough gives a shortest path that ends with a step, or where it stutters.
func (g *graph) pathThrough(last int32) (start int32, steps []int32) {
	if start, steps = g.pathTo(g.steps[last].from); !g.stutters(last) {
		steps = extend(g.space, steps, last)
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
