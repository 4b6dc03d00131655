package liveness

import "kinduct/internal/search/spill"

// component is the arcs of a strongly connected part of a product, in rising order. So they are grouped
// by their source, and the first one starts as near to an initial state as any.
type component []int32

// components is a list of them: the i-th is arcs[starts[i]:starts[i+1]].
type components struct{ arcs, starts []int32 }

func (c components) len() int { return len(c.starts) - 1 }

func (c components) at(i int) component { return c.arcs[c.starts[i]:c.starts[i+1]] }

// split finds the strongly connected components among some arcs, given in rising order, by Tarjan's
// algorithm. Calls for arcs with no vertex in common may run at the same time.
func (p *product) split(arcs []int32) components {
	starts := p.renumber(arcs)
	defer spill.Free(p.space, starts)
	sources := len(starts) - 1
	const unassigned = 0 // an owner is one more than a vertex
	type frame struct{ vertex, next int32 }
	// A depth-first search jumps about, so all that it reads is packed, and has the first claim on memory.
	words, targets := spill.MakeScattered[int32](p.space, 3*sources), spill.MakeScattered[int32](p.space, len(arcs))
	stack, frames := spill.Make[int32](p.space, sources)[:0], spill.Make[frame](p.space, sources)[:0]
	defer spill.Free(p.space, targets)
	defer spill.Free(p.space, stack)
	defer spill.Free(p.space, words)
	defer spill.Free(p.space, frames)
	order, low, owner := words[:sources], words[sources:2*sources], words[2*sources:]
	for i, a := range arcs {
		targets[i] = p.local[p.arcs[a].to]
		p.tend(i)
	}
	var visited int32
	turn := 0
	enter := func(v int32) {
		visited++
		order[v], low[v] = visited, visited
		frames, stack = append(frames, frame{v, starts[v]}), append(stack, v)
	}
	for root := range int32(sources) {
		if order[root] == 0 {
			enter(root)
		}
		for ; len(frames) > 0; turn++ {
			p.tend(turn)
			top := &frames[len(frames)-1]
			v := top.vertex
			if top.next < starts[v+1] {
				w := targets[top.next]
				top.next++
				if w != noVertex && order[w] == 0 {
					enter(w)
				} else if w != noVertex && owner[w] == unassigned {
					low[v] = min(low[v], order[w])
				}
				continue
			}
			for low[v] == order[v] && owner[v] == unassigned {
				owner[stack[len(stack)-1]], stack = v+1, stack[:len(stack)-1]
				p.tend(len(stack))
			}
			if frames = frames[:len(frames)-1]; len(frames) > 0 {
				parent := frames[len(frames)-1].vertex
				low[parent] = min(low[parent], low[v])
			}
		}
	}
	clear(order)
	return p.group(arcs, owner, order)
}

// renumber gives the sources of the arcs dense numbers in p.local, and returns where the arcs of each start.
func (p *product) renumber(arcs []int32) (starts []int32) {
	for i, a := range arcs {
		p.local[p.arcs[a].to] = noVertex
		p.tend(i)
	}
	previous := noVertex
	for i, a := range arcs {
		if from := p.arcs[a].from; from != previous {
			p.local[from], previous = int32(len(starts)), from
			starts = extend(p.space, starts, int32(i))
		}
		p.tend(i)
	}
	return extend(p.space, starts, int32(len(arcs)))
}

// group sorts the arcs whose ends have the same owner into components, in the order of their first arcs.
// It counts in sizes, which is all zero.
func (p *product) group(arcs, owner, sizes []int32) components {
	eachInside := func(visit func(a, owner int32)) {
		for i, a := range arcs {
			if from, to := p.local[p.arcs[a].from], p.local[p.arcs[a].to]; to != noVertex && owner[to] == owner[from] {
				visit(a, owner[from]-1)
			}
			p.tend(i)
		}
	}
	total, count := 0, 0
	eachInside(func(_, o int32) {
		if sizes[o]++; sizes[o] == 1 {
			count++
		}
		total++
	})
	list := components{p.borrow(total), p.borrow(count + 1)[:1]}
	// Once a component has begun, its size gives way to the complement of its next free place.
	eachInside(func(a, o int32) {
		if start := list.starts[list.len()]; sizes[o] > 0 {
			list.starts, sizes[o] = append(list.starts, start+sizes[o]), ^start
		}
		list.arcs[^sizes[o]] = a
		sizes[o]--
	})
	return list
}
