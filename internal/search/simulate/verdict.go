package simulate

import (
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

// postFault hands in states that end in a fault. If it is not confirmed, the goal is left open with the reason.
func (s *simulation) postFault(goal *engine.Goal, states []core.State) {
	engine.ReportFault(s.ev, s.job.Board, engine.Simulate, goal, states)
}

// postIfFault is postFault for a mere suspicion, which leaves no mark unless it is confirmed.
func (s *simulation) postIfFault(goal *engine.Goal, states []core.State) (confirmed bool) {
	outcome, confirmed := engine.Confirm(s.ev, goal, states)
	if outcome.Engine = engine.Simulate; confirmed {
		s.job.Board.Settle(goal, outcome)
	}
	return confirmed
}

// postIfLasso is postIfFault for a behaviour that goes from the last state back to states[loop].
func (s *simulation) postIfLasso(goal *engine.Goal, states []core.State, loop int) (confirmed bool) {
	outcome, confirmed := engine.ConfirmLasso(s.ev, goal, states, loop)
	if outcome.Engine = engine.Simulate; confirmed {
		s.job.Board.Settle(goal, outcome)
	}
	return confirmed
}

// postUndecided takes a Bounded or an Unknown.
func (s *simulation) postUndecided(goal *engine.Goal, outcome engine.Outcome) {
	s.job.Board.Settle(goal, outcome)
}
