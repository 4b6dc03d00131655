package liveness

import (
	"slices"
	"sync"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/spill"
	"kinduct/internal/tla/temporal"
)

// product is the part of graph × tableau that the initial states reach, in breadth-first order. It has only the
// arcs that may lie on the cycle of a violation.
type product struct {
	*graph
	vertices []vertex
	arcs     []arc // by source
	moves    []move
	// local is scratch space for each vertex, which belongs to whoever works on its component.
	local []int32

	mu   sync.Mutex
	lent [][]int32 // the arrays that components lie in
}

type vertex struct {
	tableau      int32
	node         int32
	parent, step int32 // the end of a shortest path
	sibling      int32 // another vertex of the same node
}

type move struct {
	*temporal.Move
	to      int32 // the number of its tableau node
	passing bool  // it postpones what is owed only once, so no accepting cycle has it
}

type arc struct{ from, to, step, move int32 }

const noVertex int32 = -1

// recurrent gives the formulas under a [] in the course, which alone can be owed again once they are met.
func recurrent(course *temporal.Formula) map[*temporal.Formula]bool {
	under := map[*temporal.Formula]bool{}
	course.Walk(func(f *temporal.Formula) bool {
		if f.Op == temporal.Always {
			f.Walk(func(part *temporal.Formula) bool {
				under[part] = true
				return true
			})
		}
		return f.Op != temporal.Always
	})
	return under
}

// multiply builds the product of the graph with the tableau of a case. It leaves out the arcs that break a
// condition <>[]p, and returns the other conditions.
func (c crew) multiply(p *product, of temporal.Case) (conditions []*temporal.Formula, err error) {
	var lasting []*temporal.Formula
	for _, f := range of.Limits {
		if f.Lasting() != nil {
			lasting = append(lasting, f.Lasting())
		} else {
			conditions = append(conditions, f)
		}
	}
	tableau, recurs := temporal.NewTableau(of.Course), recurrent(of.Course)
	nodes, nodeNumbers := []*temporal.Node{tableau.Start}, map[*temporal.Node]int32{tableau.Start: 0}
	moveNumbers := map[*temporal.Move]int32{}
	var last int32
	number := func(m *temporal.Move) int32 {
		if len(p.moves) > 0 && p.moves[last].Move == m {
			return last
		}
		n, known := moveNumbers[m]
		if !known {
			if _, known := nodeNumbers[m.To]; !known {
				nodeNumbers[m.To], nodes = int32(len(nodes)), append(nodes, m.To)
			}
			passing := slices.ContainsFunc(m.Postponed, func(f *temporal.Formula) bool { return !recurs[f] })
			n, p.moves = int32(len(p.moves)), append(p.moves, move{m, nodeNumbers[m.To], passing})
			moveNumbers[m] = n
		}
		last = n
		return n
	}
	latest := spill.Make[int32](p.space, len(p.nodes)) // one more than a vertex of each node
	defer spill.Free(p.space, latest)
	reach := func(id, at, parent, by int32) int32 {
		for v := latest[id] - 1; v != noVertex; v = p.vertices[v].sibling {
			if p.vertices[v].tableau == at {
				return v
			}
		}
		p.vertices = extend(p.space, p.vertices, vertex{at, id, parent, by, latest[id] - 1})
		latest[id] = int32(len(p.vertices))
		return latest[id] - 1
	}
	p.vertices = spill.Grow(p.space, p.vertices, len(p.nodes))
	for i, id := range p.initial {
		reach(id, 0, noVertex, noStep)
		p.tend(i)
	}
	var s int32
	truth := func(atom *temporal.Atom) temporal.Truth { return p.truth(atom, s) }
	breaks := func(f *temporal.Formula) bool { return f.Value(truth) != temporal.True }
	for v := int32(0); int(v) < len(p.vertices); v++ {
		if v%tuning.LivenessBatch == 0 {
			if err := c.proceed(); err != nil {
				return nil, err
			}
		}
		from := p.nodes[p.vertices[v].node]
		for s = from.stutter; s < from.end; s++ {
			moves := tableau.Moves(nodes[p.vertices[v].tableau], truth)
			for i := range moves {
				m := number(&moves[i])
				to := reach(p.steps[s].to, p.moves[m].to, v, s)
				if !p.moves[m].passing && !slices.ContainsFunc(lasting, breaks) {
					p.arcs = extend(p.space, p.arcs, arc{v, to, s, m})
				}
			}
		}
	}
	p.local = spill.Make[int32](p.space, len(p.vertices))
	return conditions, nil
}

// borrow makes an array that lasts as long as the product.
func (p *product) borrow(n int) []int32 {
	array := spill.Make[int32](p.space, n)
	if n >= largeComponent {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.lent = append(p.lent, array)
	}
	return array
}

func (p *product) free() {
	spill.Free(p.space, p.vertices)
	spill.Free(p.space, p.arcs)
	for _, array := range append(p.lent, p.local) {
		spill.Free(p.space, array)
	}
}

// components splits the whole product.
func (p *product) components() components {
	all := spill.Make[int32](p.space, len(p.arcs))
	defer spill.Free(p.space, all)
	for i := range all {
		all[i] = int32(i)
		p.tend(i)
	}
	return p.split(all)
}

// postpones says that an arc leaves an eventuality of the tableau unmet.
func (p *product) postpones(a int32, eventuality *temporal.Formula) bool {
	return slices.Contains(p.moves[p.arcs[a].move].Postponed, eventuality)
}

// neglected gives an eventuality that all of the arcs postpone, or nil.
func (p *product) neglected(arcs []int32) *temporal.Formula {
	for _, eventuality := range p.moves[p.arcs[arcs[0]].move].Postponed {
		i := 0
		for ; i < len(arcs) && p.postpones(arcs[i], eventuality); i++ {
			p.tend(i)
		}
		if i == len(arcs) {
			return eventuality
		}
	}
	return nil
}
