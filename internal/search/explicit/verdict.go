package explicit

import (
	"kinduct/internal/kernel"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// postProof says that a complete search found no fault in the safety parts of a goal.
func postProof(job *engine.Job, goal *engine.Goal, assuming engine.Reliance) {
	job.Board.Prove(kernel.Enumerated(goal, kernel.Safety, job.Instance), engine.Outcome{Engine: engine.Explicit, Assuming: assuming})
}

func postUnknown(job *engine.Job, goal *engine.Goal, reason string) {
	job.Board.Settle(goal, engine.Outcome{Verdict: engine.Unknown, Engine: engine.Explicit, Reason: reason, Depth: max(0, job.Board.Bound(goal))})
}

// postFault hands in states that end in a fault.
func postFault(job *engine.Job, ev *eval.Evaluator, goal *engine.Goal, states []core.State) {
	engine.ReportFault(ev, job.Board, engine.Explicit, goal, states)
}
