package liveness

// The cycle through all arcs of an accepted component is a violation, but far too long to read. A short
// one starts as the shortest cycle through the vertex nearest to Init. As long as it misses a condition,
// it takes a detour to the nearest arc that serves that condition.

import (
	"slices"
	"sort"

	"kinduct/internal/search/spill"
	"kinduct/internal/tla/temporal"
)

// walk is a lasso in the graph. The cycle starts and ends where the stem ends.
type walk struct {
	start       int32
	stem, cycle []int32 // steps, none of them stuttering
}

func (w *walk) length() int { return len(w.stem) + len(w.cycle) }

func (w *walk) steps() []int32 { return slices.Concat(w.stem, w.cycle) }

// states is the number of states of the lasso, in which the cycle's last step leads to none that is new.
func (w *walk) states() int { return len(w.stem) + max(len(w.cycle), 1) }

// shorten makes a short lasso from a component that refine accepted.
func (c crew) shorten(p *product, arcs component, conditions []*temporal.Formula) (walk, error) {
	entry := p.arcs[arcs[0]].from
	var outward []int32
	for at := entry; ; {
		cycle := outward
		if at != entry || len(outward) == 0 {
			home := p.nearest(arcs, at, func(a int32) bool { return p.arcs[a].to == entry })
			cycle = slices.Concat(outward, home)
		}
		serves, err := c.missing(p, arcs, cycle, conditions)
		if err != nil {
			return walk{}, err
		}
		if serves == nil {
			return p.project(entry, cycle), nil
		}
		detour := p.nearest(arcs, at, serves)
		outward, at = append(outward, detour...), p.arcs[detour[len(detour)-1]].to
	}
}

// missing gives a test for arcs that the cycle needs and the component has, or nil if it needs none.
func (c crew) missing(p *product, arcs component, cycle []int32, conditions []*temporal.Formula) (func(int32) bool, error) {
	if eventuality := p.neglected(cycle); eventuality != nil {
		return func(a int32) bool { return !p.postpones(a, eventuality) }, nil
	}
	for _, f := range conditions {
		met, err := c.meets(p, cycle, f)
		if err != nil {
			return nil, err
		}
		if met {
			continue
		}
		if recurring := f.Recurring(); recurring != nil {
			return func(a int32) bool { return c.reader().satisfies(recurring, p.arcs[a].step) }, nil
		}
		if f.Op == temporal.And {
			return c.missing(p, arcs, cycle, f.Parts)
		}
		for i, part := range f.Parts {
			if possible, _ := c.meets(p, arcs, part); possible {
				return c.missing(p, arcs, cycle, f.Parts[i:i+1])
			}
		}
	}
	return nil, nil
}

// nearest gives a shortest path in a component that ends with a wanted arc, of which there must be one.
func (p *product) nearest(arcs component, from int32, wanted func(int32) bool) []int32 {
	const unreached, start = 0, -1 // or else one more than an arc
	reachedBy, queue := spill.Make[int32](p.space, len(p.vertices)), spill.Make[int32](p.space, len(p.vertices))[:0]
	defer spill.Free(p.space, reachedBy)
	defer spill.Free(p.space, queue)
	reachedBy[from], queue = start, append(queue, from)
	for turn := 0; ; turn++ {
		v := queue[turn]
		i := sort.Search(len(arcs), func(i int) bool { return p.arcs[arcs[i]].from >= v })
		for ; i < len(arcs) && p.arcs[arcs[i]].from == v; i++ {
			a := arcs[i]
			if wanted(a) {
				return p.pathEndingWith(a, reachedBy)
			}
			if to := p.arcs[a].to; reachedBy[to] == unreached {
				reachedBy[to], queue = a+1, append(queue, to)
			}
		}
		p.tend(turn)
	}
}

// pathEndingWith follows the arcs by which nearest reached the vertices.
func (p *product) pathEndingWith(a int32, reachedBy []int32) []int32 {
	var path []int32
	for ; a >= 0; a = reachedBy[p.arcs[a].from] - 1 {
		path = append(path, a)
		p.tend(len(path))
	}
	slices.Reverse(path)
	return path
}

// project forgets the tableau and the stuttering, which no formula of TLA+ can tell. The tableau may have
// made the stem run along the cycle, or the cycle repeat itself, and that is undone.
func (p *product) project(entry int32, cycle []int32) walk {
	var stem []int32 // it may be too long for the heap, and lasts as long as the Space
	for turn := 0; p.vertices[entry].parent != noVertex; turn++ {
		if s := p.vertices[entry].step; !p.stutters(s) {
			stem = extend(p.space, stem, s)
		}
		entry = p.vertices[entry].parent
		p.tend(turn)
	}
	slices.Reverse(stem)
	w := walk{start: p.vertices[entry].node, stem: stem, cycle: p.realSteps(cycle)}
	for period := 1; period < len(w.cycle); period++ {
		if len(w.cycle)%period == 0 && slices.Equal(w.cycle[period:], w.cycle[:len(w.cycle)-period]) {
			w.cycle = w.cycle[:period]
		}
	}
	for len(w.stem) > 0 && len(w.cycle) > 0 && w.stem[len(w.stem)-1] == w.cycle[len(w.cycle)-1] {
		last := len(w.cycle) - 1
		w.stem, w.cycle = w.stem[:len(w.stem)-1], slices.Concat(w.cycle[last:], w.cycle[:last])
	}
	return w
}

func (p *product) realSteps(arcs []int32) []int32 {
	var steps []int32
	for i, a := range arcs {
		p.tend(i)
		if s := p.arcs[a].step; !p.stutters(s) {
			steps = append(steps, s)
		}
	}
	return steps
}
