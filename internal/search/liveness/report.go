package liveness

import (
	"bytes"
	"errors"
	"slices"

	"kinduct/internal/search/engine"
	"kinduct/internal/search/explicit"
	"kinduct/internal/tla/core"
)

var errNoSuchStep = errors.New("the search found a fault that is not in a behaviour: the VIEW merges states that " +
	"differ in their steps or in the property; check the model without it")

func (c *checker) reportLasso(goal *engine.Goal, lasso *walk) {
	states, err := c.retrace(lasso.start, lasso.stem, lasso.cycle)
	if err != nil {
		c.postUnknown(goal, err.Error())
		return
	}
	c.postLasso(c.ev, goal, states[:lasso.states()], len(lasso.stem))
}

func (c *checker) reportFailure(goal *engine.Goal, step int32) {
	start, steps := c.pathThrough(step)
	states, err := c.retrace(start, steps, nil)
	if err != nil {
		c.postUnknown(goal, err.Error())
		return
	}
	c.postFault(c.ev, goal, states)
}

// retrace gives the states of a path. Under a VIEW it prefers steps that no action in the formulas can tell from those
// of the path.
func (c *checker) retrace(start int32, stem, cycle []int32) ([]core.State, error) {
	if err := c.findings.AdmitTrace(1 + len(stem) + len(cycle)); err != nil {
		return nil, err
	}
	n, steps := newNoter(c.layout, c.ev, 0), slices.Concat(stem, cycle)
	states, err := c.findings.Retrace(c.ev, c.fingerprints(start, steps), func(i int, before, next core.State) bool {
		if !n.viewed {
			return true
		}
		n.evaluateState(before)
		n.evaluateStep(before, next)
		return bytes.Equal(n.step, c.stepRow(steps[i-1]))
	})
	if n.viewed && errors.Is(err, explicit.ErrNoSuchStep) {
		err = errNoSuchStep
	}
	return states, err
}
