package explicit

import (
	"math"

	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// tally counts what was done.
type tally struct {
	Generated int64
	Actions   []engine.ActionCount
}

func newTally(ev *eval.Evaluator) (t tally) {
	for _, name := range ev.ActionNames() {
		t.Actions = append(t.Actions, engine.ActionCount{Name: name})
	}
	return t
}

func (t *tally) add(other tally) {
	t.Generated += other.Generated
	for i, count := range other.Actions {
		t.Actions[i].Steps += count.Steps
		t.Actions[i].Distinct += count.Distinct
	}
}

func (s *search) total() tally {
	total := newTally(s.worker(0).ev)
	total.add(s.earlier)
	for _, w := range s.workers {
		total.add(w.tally)
	}
	return total
}

// publish gives the board the figures of the search.
func (s *search) publish(complete bool) {
	board, total := s.job.Board, s.total()
	account := engine.Search{Complete: complete, Distinct: s.seen.Len(), Generated: total.Generated, Depth: s.depth, Met: s.metPremises()}
	distinct := float64(account.Distinct)
	for _, w := range s.workers {
		distinct += float64(w.outside.size())
	}
	// TLC's estimate counts the look-ups that found a state. It is raised to the number of pairs where that is more.
	account.Collision = distinct * max(float64(account.Generated)-distinct, (distinct-1)/2, 0) / math.Exp2(64)
	if s.job.Options.Enumeration.Coverage {
		account.Coverage = s.coverage(total.Actions)
	}
	board.SetSearch(account)
	board.Stats().Add("states generated", account.Generated)
	s.publishSize()
	switch {
	case s.gap != "":
		board.Report(engine.Progress{Engine: engine.Explicit, Stopped: true})
	case !complete:
	case account.Distinct == 0:
		board.Warn(engine.NoInitialState)
	default:
		for _, action := range total.Actions {
			if action.Steps == 0 {
				board.Warn(engine.NeverFires(action.Name) + ".")
			}
		}
	}
}

func (s *search) publishSize() {
	memory, disk := s.space.Peak()
	if s.job.Board.Stats().Peak("bytes of states in memory", memory); disk > 0 {
		s.job.Board.Stats().Peak("bytes of states on disk", disk)
	}
}

func (s *search) coverage(actions []engine.ActionCount) *engine.Coverage {
	reached := eval.Reached{}
	for _, w := range s.workers {
		reached.Add(w.ev.Reached)
	}
	var properties []*core.Property
	for _, goal := range s.goals {
		properties = append(properties, goal.Property)
	}
	return engine.NewCoverage(s.job.Instance.Model, properties, actions, reached)
}
