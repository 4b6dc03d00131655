package simulate

import (
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/eval"
)

// account is what a simulation counts for --coverage and for TLCGet.
type account struct {
	run       *eval.Run // nil unless the spec can ask how far the search has got, or end it
	generated int64
	actions   []engine.ActionCount
}

func (s *simulation) openAccount() {
	if use := s.job.Instance.DependsOnRun; use != nil && use.Ordered {
		s.run = eval.RunOf(s.ctx)
	}
	if s.job.Options.Enumeration.Coverage {
		s.ev.Reached = eval.Reached{}
	}
	for _, name := range s.ev.ActionNames() {
		s.actions = append(s.actions, engine.ActionCount{Name: name})
	}
}

func (s *simulation) tellRun(traces int) {
	if s.run != nil {
		s.run.SetCounts(eval.Counts{Generated: s.generated, Traces: int64(traces)})
	}
}

func (s *simulation) exited() bool { return s.run != nil && s.run.Exit() != nil }

// closeAccount publishes the figures of a simulation that is run alone.
func (s *simulation) closeAccount() {
	if s.job.Options.Engine != engine.Simulate {
		return
	}
	model, search := s.job.Instance.Model, engine.Search{Generated: s.generated, Distinct: int64(len(s.seen))}
	if s.ev.Reached != nil {
		search.Coverage = engine.NewCoverage(model, model.Properties, s.actions, s.ev.Reached)
		s.job.Board.SetSearch(search)
	}
	counts := search.Counts()
	counts.Traces = int64(s.walks)
	eval.RunOf(s.ctx).SetCounts(counts)
}
