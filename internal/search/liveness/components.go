package liveness

import "slices"

// component is the arcs of a strongly connected part of a product, in rising order. So they are grouped
// by their source, and the first one starts as near to an initial state as any.
type component []int32

// split finds the strongly connected components among some arcs, given in rising order, by Tarjan's
// algorithm. Calls for arcs with no vertex in common may run at the same time.
func (p *product) split(arcs []int32) []component {
	starts := p.renumber(arcs)
	sources := len(starts) - 1
	const unassigned = -1
	order, low, owner := make([]int32, sources), make([]int32, sources), slices.Repeat([]int32{unassigned}, sources)
	type frame struct{ vertex, next int32 }
	var frames []frame
	var stack []int32
	var visited int32
	enter := func(v int32) {
		visited++
		order[v], low[v] = visited, visited
		frames, stack = append(frames, frame{v, starts[v]}), append(stack, v)
	}
	for root := range int32(sources) {
		if order[root] == 0 {
			enter(root)
		}
		for len(frames) > 0 {
			top := &frames[len(frames)-1]
			v := top.vertex
			if top.next < starts[v+1] {
				w := p.local[p.arcs[arcs[top.next]].to]
				top.next++
				if w != noVertex && order[w] == 0 {
					enter(w)
				} else if w != noVertex && owner[w] == unassigned {
					low[v] = min(low[v], order[w])
				}
				continue
			}
			for low[v] == order[v] && owner[v] == unassigned {
				owner[stack[len(stack)-1]], stack = v, stack[:len(stack)-1]
			}
			if frames = frames[:len(frames)-1]; len(frames) > 0 {
				parent := frames[len(frames)-1].vertex
				low[parent] = min(low[parent], low[v])
			}
		}
	}
	return p.group(arcs, owner)
}

// renumber gives the sources of the arcs dense numbers in p.local, and returns where the arcs of each start.
func (p *product) renumber(arcs []int32) (starts []int32) {
	for _, a := range arcs {
		p.local[p.arcs[a].to] = noVertex
	}
	previous := noVertex
	for i, a := range arcs {
		if from := p.arcs[a].from; from != previous {
			p.local[from], previous = int32(len(starts)), from
			starts = append(starts, int32(i))
		}
	}
	return append(starts, int32(len(arcs)))
}

// group sorts the arcs whose ends have the same owner into components, in the order of their first arcs.
func (p *product) group(arcs, owner []int32) []component {
	inside := func(a int32) (int32, bool) {
		from, to := p.local[p.arcs[a].from], p.local[p.arcs[a].to]
		return owner[from], to != noVertex && owner[to] == owner[from]
	}
	sizes, total := make([]int32, len(owner)), 0
	for _, a := range arcs {
		if o, ok := inside(a); ok {
			sizes[o]++
			total++
		}
	}
	var components []component
	room, place := make([]int32, total), make([]int32, len(owner))
	for _, a := range arcs {
		o, ok := inside(a)
		if !ok {
			continue
		}
		if place[o] == 0 {
			components, room = append(components, room[:0:sizes[o]]), room[sizes[o]:]
			place[o] = int32(len(components))
		}
		components[place[o]-1] = append(components[place[o]-1], a)
	}
	return components
}
