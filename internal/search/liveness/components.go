package liveness

import "kinduct/internal/search/spill"

// component is the arcs of a strongly connected part of a product, in rising order. So they are grouped
// by their source, and the first one starts as near to an initial state as any.
type component []int32

// components is a list of them: the i-th is arcs[starts[i]:starts[i+1]].
type components struct{ arcs, starts []int32 }

func (c components) len() int { return len(c.starts) - 1 }

func (c components) at(i int) component { return c.arcs[c.starts[i]:c.starts[i+1]] }

// split finds the strongly connected components among some arcs, given in rising order. Calls for arcs with no
// vertex in common may run at the same time.
func (p *product) split(arcs []int32) components {
	sources := p.renumber(arcs)
	owners := spill.MakeScattered[uint32](p.space, sources)
	defer spill.Free(p.space, owners)
	p.findOwners(arcs, owners)
	return p.group(arcs, owners)
}

// renumber gives the sources of the arcs dense numbers in p.local, and counts them.
func (p *product) renumber(arcs []int32) (sources int) {
	for i, a := range arcs {
		p.local[p.arcs[a].to] = noVertex
		p.tend(i)
	}
	previous := noVertex
	for i, a := range arcs {
		if from := p.arcs[a].from; from != previous {
			p.local[from], previous = int32(sources), from
			sources++
		}
		p.tend(i)
	}
	return sources
}

// pack lists the ends of the arcs that lead on to another source, and where those of each source start.
// A depth-first search jumps about, so these have the first claim on memory.
func (p *product) pack(arcs []int32, sources int) (starts, targets []int32) {
	eachOnward := func(visit func(from, to int32)) {
		for i, a := range arcs {
			if from, to := p.local[p.arcs[a].from], p.local[p.arcs[a].to]; to != noVertex && to != from {
				visit(from, to)
			}
			p.tend(i)
		}
	}
	starts = spill.MakeScattered[int32](p.space, sources+1)
	eachOnward(func(from, _ int32) { starts[from+1]++ })
	for v := range sources {
		starts[v+1] += starts[v]
		p.tend(v)
	}
	targets = spill.MakeScattered[int32](p.space, int(starts[sources]))[:0]
	eachOnward(func(_, to int32) { targets = append(targets, to) })
	return starts, targets
}

// owned marks the number of a component, which is greater than any rank.
const owned = 1 << 31

// findOwners numbers the components by Tarjan's algorithm, with one word for a vertex, as in Pearce, "A space-efficient
// algorithm for finding strongly connected components" (2016). The word is zero, then the least rank that the vertex
// is known to reach, and at last its owner.
func (p *product) findOwners(arcs []int32, words []uint32) {
	type frame struct {
		vertex, next int32
		rank         uint32
	}
	starts, targets := p.pack(arcs, len(words))
	var stack []int32
	var frames []frame
	defer func() {
		for _, array := range [][]int32{starts, targets, stack} {
			spill.Free(p.space, array)
		}
		spill.Free(p.space, frames)
	}()
	var visited, count uint32
	enter := func(v int32) {
		visited++
		words[v], frames = visited, extend(p.space, frames, frame{v, starts[v], visited})
	}
	turn := 0
	for root := range int32(len(words)) {
		if words[root] == 0 {
			enter(root)
		}
		for ; len(frames) > 0; turn++ {
			p.tend(turn)
			top := &frames[len(frames)-1]
			v := top.vertex
			if top.next < starts[v+1] {
				if w := targets[top.next]; words[w] == 0 {
					enter(w) // the arc is looked at again on the way back
				} else {
					words[v] = min(words[v], words[w])
					top.next++
				}
				continue
			}
			if frames = frames[:len(frames)-1]; words[v] < top.rank {
				stack = extend(p.space, stack, v)
				continue
			}
			for ; len(stack) > 0 && words[stack[len(stack)-1]] >= top.rank; stack = stack[:len(stack)-1] {
				words[stack[len(stack)-1]] = owned | count
				p.tend(len(stack))
			}
			words[v] = owned | count
			count++
		}
	}
}

// group sorts the arcs whose ends have the same owner into components, in the order of their first arcs.
func (p *product) group(arcs []int32, owners []uint32) components {
	sizes := spill.MakeScattered[int32](p.space, len(owners))
	defer spill.Free(p.space, sizes)
	eachInside := func(visit func(a int32, owner uint32)) {
		for i, a := range arcs {
			if from, to := p.local[p.arcs[a].from], p.local[p.arcs[a].to]; to != noVertex && owners[to] == owners[from] {
				visit(a, owners[from]-owned)
			}
			p.tend(i)
		}
	}
	total, count := 0, 0
	eachInside(func(_ int32, o uint32) {
		if sizes[o]++; sizes[o] == 1 {
			count++
		}
		total++
	})
	list := components{p.borrow(total), p.borrow(count + 1)[:1]}
	// Once a component has begun, its size gives way to the complement of its next free place.
	eachInside(func(a int32, o uint32) {
		if start := list.starts[list.len()]; sizes[o] > 0 {
			list.starts, sizes[o] = append(list.starts, start+sizes[o]), ^start
		}
		list.arcs[^sizes[o]] = a
		sizes[o]--
	})
	return list
}
