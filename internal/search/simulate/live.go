package simulate

import (
	"slices"

	"kinduct/internal/search/engine"
	"kinduct/internal/search/liveness"
)

// lassos looks in each walk for a fair cycle that violates a property.
type lassos struct {
	*liveness.Walks
	goals []*engine.Goal
}

func (s *simulation) watchLive() {
	s.lassos = lassos{liveness.NewWalks(s.ctx, s.job, s.ev), s.job.Board.OpenLive()}
	for _, goal := range s.lassos.Broken {
		s.postFault(goal, nil)
		s.lassos.drop(goal)
	}
}

func (l *lassos) wants(goal *engine.Goal) bool { return slices.Contains(l.goals, goal) }

func (l *lassos) drop(goal *engine.Goal) {
	l.goals = slices.DeleteFunc(l.goals, func(g *engine.Goal) bool { return g == goal })
}

func (s *simulation) seekLassos() {
	if len(s.lassos.goals) == 0 || len(s.path) == 0 {
		return
	}
	for _, suspect := range s.lassos.Suspects(s.path, s.lassos.wants) {
		if s.ctx.Err() != nil {
			return
		} else if suspect.Loop < 0 {
			s.postFault(suspect.Goal, suspect.States)
			s.lassos.drop(suspect.Goal)
		} else {
			s.postIfLasso(suspect.Goal, suspect.States, suspect.Loop)
		}
	}
}
