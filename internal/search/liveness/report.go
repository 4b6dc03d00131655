package liveness

import (
	"errors"
	"slices"

	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/temporal"
)

var errNoSuchStep = errors.New("the search found a fault that is not in a behaviour: the VIEW merges states that " +
	"differ in their steps or in the property; check the model without it")

func (c *checker) reportLasso(goal *engine.Goal, lasso *walk) {
	states, err := c.retrace(lasso.start, slices.Concat(lasso.stem, lasso.cycle))
	if err != nil {
		c.postUnknown(goal, err.Error())
		return
	}
	if len(lasso.cycle) > 0 {
		states = states[:len(states)-1]
	}
	c.postLasso(c.crew.reader().ev, goal, states, len(lasso.stem))
}

func (c *checker) reportFailure(goal *engine.Goal, step int32) {
	start, steps := c.pathTo(c.steps[step].from)
	if !c.stutters(step) {
		steps = append(steps, step)
	}
	states, err := c.retrace(start, steps)
	if err != nil {
		c.postUnknown(goal, err.Error())
		return
	}
	c.postFault(c.crew.reader().ev, goal, states)
}

// retrace gives the states of a path. Under a VIEW the graph's own may not follow from one another.
func (c *checker) retrace(start int32, steps []int32) ([]core.State, error) {
	states := []core.State{c.nodes[start].state}
	for _, s := range steps {
		state, next := states[len(states)-1], c.target(s)
		if !state.Equal(c.source(s)) {
			var err error
			if next, err = c.imitate(state, s); err != nil {
				return nil, err
			}
		}
		states = append(states, next)
	}
	return states, nil
}

// imitate takes a step from state that neither the VIEW nor an action in the formulas can tell from s.
func (c *checker) imitate(state core.State, s int32) (core.State, error) {
	r := c.crew.reader()
	var successors []core.State
	if err := r.ev.Successors(state, func(_ int, next core.State) bool {
		successors = append(successors, next)
		return true
	}); err != nil {
		return nil, err
	}
	sameView := r.ev.Compile(core.New(core.Unchanged, c.job.Instance.View))
	var fallback core.State
	for _, next := range successors {
		if within, _ := r.ev.InModel(state, next); !within {
			continue
		}
		if same, _ := sameView.Holds(c.target(s), next); !same {
			continue
		}
		fallback = next
		if !slices.ContainsFunc(c.atoms, func(atom *temporal.Atom) bool {
			return atom.IsAction() && temporal.TruthOf(r.holds(atom, state, next)) != r.truth(atom, s)
		}) {
			break
		}
	}
	if fallback == nil {
		return nil, errNoSuchStep
	}
	return fallback, nil
}
