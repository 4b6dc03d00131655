package liveness

// A violation is a cycle of the product that meets the tableau's eventualities and all Limit conditions.
// The cycle through every arc of a component is the best there is for []<>p. It fails <>[]p if an arc
// fails p, and then any better cycle lies in a component of the other arcs. A disjunction that the whole
// component fails is tried part by part. For strong fairness, <>[]~enabled \/ []<>taken, the second part
// fails at once, so nothing is tried twice: this is the refinement for Streett automata, in the general
// form of Baier and others, "Generic Emptiness Check for Fun and Profit" (2019).

import (
	"slices"
	"sync"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/spill"
	"kinduct/internal/tla/temporal"
)

// largeComponent is the number of arcs from which a component gets the whole crew.
const largeComponent = 8 * tuning.LivenessBatch

// accepted finds a strongly connected set of arcs, in the earliest of the components that has one, such
// that the cycle through all of them satisfies the conditions. It gives nil if there is none.
func (c crew) accepted(p *product, list components, conditions []*temporal.Formula) (component, error) {
	for from, to := 0, 0; from < list.len(); from = to {
		for to = from + 1; to < list.len() && max(len(list.at(from)), len(list.at(to))) < largeComponent; {
			to++
		}
		var found component
		var err error
		if to == from+1 {
			found, err = c.refine(p, list.at(from), conditions)
		} else {
			found, err = c.refineEach(p, components{list.arcs, list.starts[from : to+1]}, conditions)
		}
		if found != nil || err != nil {
			return found, err
		}
	}
	return nil, nil
}

func (c crew) refineEach(p *product, list components, conditions []*temporal.Formula) (component, error) {
	var mu sync.Mutex
	results := map[int]component{}
	i, err := c.first(list.len(), func(c crew, i int) (bool, error) {
		found, err := c.refine(p, list.at(i), conditions)
		if found != nil {
			mu.Lock()
			defer mu.Unlock()
			results[i] = found
		}
		return found != nil, err
	})
	return results[i], err
}

func (c crew) refine(p *product, arcs component, conditions []*temporal.Formula) (component, error) {
	if p.neglected(arcs) != nil {
		return nil, nil
	}
	start := 0
	if len(arcs) == 1 {
		start = max(0, slices.Index(conditions, c.reader().culprit))
	}
	for n := range conditions {
		i := (start + n) % len(conditions)
		holds, err := c.meets(p, arcs, conditions[i])
		if err != nil {
			return nil, err
		}
		if !holds {
			found, err := c.mend(p, arcs, conditions, i)
			c.reader().culprit = conditions[i]
			return found, err
		}
	}
	return arcs, nil
}

// mend is refine for a component that fails conditions[i].
func (c crew) mend(p *product, arcs component, conditions []*temporal.Formula, i int) (component, error) {
	failing := conditions[i]
	if failing.Op == temporal.Always {
		return nil, nil
	}
	if lasting := failing.Lasting(); lasting != nil {
		rest, err := c.filter(p, arcs, lasting)
		defer spill.Free(p.space, rest)
		if len(rest) == 0 || err != nil {
			return nil, err
		}
		return c.accepted(p, p.split(rest), slices.Concat(conditions[:i], conditions[i+1:]))
	}
	for _, part := range failing.Split(temporal.Or) {
		if part.Op == temporal.Always {
			continue
		}
		if c.reader().tries++; c.reader().tries%tuning.LivenessBatch == 0 {
			if err := c.proceed(); err != nil {
				return nil, err
			}
		}
		found, err := c.refine(p, arcs, slices.Concat(part.Split(temporal.And), conditions[:i], conditions[i+1:]))
		if found != nil || err != nil {
			return found, err
		}
	}
	return nil, nil
}

// meets says that a cycle through all of the arcs satisfies a Limit formula.
func (c crew) meets(p *product, arcs []int32, f *temporal.Formula) (bool, error) {
	if recurring := f.Recurring(); recurring != nil {
		return c.some(p, arcs, recurring, true)
	}
	if lasting := f.Lasting(); lasting != nil {
		broken, err := c.some(p, arcs, lasting, false)
		return !broken, err
	}
	unit := f.Op == temporal.And
	for _, part := range f.Parts {
		if holds, err := c.meets(p, arcs, part); holds != unit || err != nil {
			return holds, err
		}
	}
	return unit, nil
}

// some says that a plain formula has the wanted value on one of the arcs.
func (c crew) some(p *product, arcs []int32, f *temporal.Formula, wanted bool) (bool, error) {
	i, err := c.first(len(arcs), func(c crew, i int) (bool, error) {
		return c.reader().satisfies(f, p.arcs[arcs[i]].step) == wanted, nil
	})
	return i < len(arcs), err
}

// filter gives the arcs that satisfy a plain formula, in an array that the caller frees.
func (c crew) filter(p *product, arcs []int32, f *temporal.Formula) ([]int32, error) {
	kept := spill.Make[int32](p.space, len(arcs))[:0]
	_, err := c.scan(0, len(arcs), func(_ crew, i int) (bool, error) {
		if p.satisfies(f, p.arcs[arcs[i]].step) {
			kept = append(kept, arcs[i])
		}
		return false, nil
	})
	return kept, err
}
