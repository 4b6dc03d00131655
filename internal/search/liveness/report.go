package liveness

import (
	"bytes"
	"errors"

	"kinduct/internal/search/engine"
	"kinduct/internal/search/explicit"
	"kinduct/internal/tla/core"
)

var errNoSuchStep = errors.New("the search found a fault that is not in a behaviour: the VIEW merges states that " +
	"differ in their steps or in the property; check the model without it")

func (c *checker) reportLasso(goal *engine.Goal, lasso *walk) {
	states, err := c.retrace(lasso.start, lasso.steps())
	if err != nil {
		c.postUnknown(goal, err.Error())
		return
	}
	c.postLasso(c.ev, goal, states[:lasso.states()], len(lasso.stem))
}

func (c *checker) reportFailure(goal *engine.Goal, step int32) {
	states, err := c.retrace(c.pathThrough(step))
	if err != nil {
		c.postUnknown(goal, err.Error())
		return
	}
	c.postFault(c.ev, goal, states)
}

// retrace gives the states of a path. Under a VIEW it prefers steps that no action in the formulas can tell from those
// of the path.
func (c *checker) retrace(start int32, steps []int32) ([]core.State, error) {
	n := newNoter(c.layout, c.ev, 0)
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
