package liveness

import (
	"slices"

	"kinduct/internal/tla/temporal"
)

// product is the part of graph × tableau that the initial states reach, in breadth-first order.
type product struct {
	*graph
	vertices []vertex
	arcs     []arc // by source
	moves    []*temporal.Move
	// local is scratch space for each vertex, which belongs to whoever works on its component.
	local []int32
}

type vertex struct {
	tableau   *temporal.Node
	node      int32
	reachedBy int32 // the last arc of a shortest path
	sibling   int32 // another vertex of the same node
}

type arc struct{ from, to, step, move int32 }

const (
	noVertex int32 = -1
	noArc    int32 = -1
)

// multiply builds the product of the graph with the tableau of a formula.
func (c crew) multiply(course *temporal.Formula) (*product, error) {
	r := c.reader()
	p, tableau := &product{graph: r.graph}, temporal.NewTableau(course)
	latest := slices.Repeat([]int32{noVertex}, len(p.nodes))
	reach := func(id int32, at *temporal.Node, by int32) int32 {
		for v := latest[id]; v != noVertex; v = p.vertices[v].sibling {
			if p.vertices[v].tableau == at {
				return v
			}
		}
		p.vertices = append(p.vertices, vertex{at, id, by, latest[id]})
		latest[id] = int32(len(p.vertices) - 1)
		return latest[id]
	}
	for _, id := range p.initial {
		reach(id, tableau.Start, noArc)
	}
	numbers := map[*temporal.Move]int32{}
	for v := int32(0); int(v) < len(p.vertices); v++ {
		if v%batch == 0 {
			if c.pace(); c.ctx.Err() != nil {
				return nil, c.ctx.Err()
			}
		}
		for s := range p.stepsFrom(p.vertices[v].node) {
			moves := tableau.Moves(p.vertices[v].tableau, func(atom *temporal.Atom) temporal.Truth { return r.truth(atom, s) })
			for i := range moves {
				number, known := numbers[&moves[i]]
				if !known {
					number, p.moves = int32(len(p.moves)), append(p.moves, &moves[i])
					numbers[&moves[i]] = number
				}
				to := reach(p.steps[s].to, moves[i].To, int32(len(p.arcs)))
				p.arcs = append(p.arcs, arc{v, to, s, number})
			}
		}
	}
	p.local = make([]int32, len(p.vertices))
	return p, nil
}

// components splits the whole product.
func (p *product) components() []component {
	all := make([]int32, len(p.arcs))
	for i := range all {
		all[i] = int32(i)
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
		if !slices.ContainsFunc(arcs, func(a int32) bool { return !p.postpones(a, eventuality) }) {
			return eventuality
		}
	}
	return nil
}
