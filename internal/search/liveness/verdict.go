package liveness

import (
	"kinduct/internal/kernel"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// postProof says that the whole graph has no fair cycle against a goal.
func (c *checker) postProof(goal *engine.Goal, assuming engine.Reliance, notes []string) {
	c.job.Board.Prove(kernel.Enumerated(goal, kernel.Live, c.job.Instance), engine.Outcome{Engine: engine.Explicit, Assuming: assuming, Notes: notes})
}

func (c *checker) postUnknown(goal *engine.Goal, reason string) {
	c.settle(goal, engine.Outcome{Verdict: engine.Unknown, Reason: reason})
}

// postFault hands in states at whose end a temporal formula raises an error.
func (c *checker) postFault(ev *eval.Evaluator, goal *engine.Goal, states []core.State) {
	outcome, _ := engine.Confirm(ev, goal, states)
	c.settle(goal, outcome)
}

func (c *checker) postLasso(ev *eval.Evaluator, goal *engine.Goal, states []core.State, loop int) {
	outcome, _ := engine.ConfirmLasso(ev, goal, states, loop)
	c.settle(goal, outcome)
}

func (c *checker) settle(goal *engine.Goal, outcome engine.Outcome) {
	if outcome.Engine = engine.Explicit; c.crew.ctx.Err() == nil {
		c.job.Board.Settle(goal, outcome)
	}
}
