package bmc

// What the solver is asked at one depth.

import (
	"errors"
	"slices"

	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/search/engine"
)

// check is a goal at the end of the paths.
type check struct {
	goal *engine.Goal
	system.Formula
	detour *smt.Term // the path is too long to be a shortest one that violates the goal
}

// encode brings the paths to s.depth steps, and gives what to check at their end.
func (s *search) encode() ([]check, error) {
	stats := s.job.Board.Stats()
	defer stats.Time("bmc: unroll")()
	for len(s.states) <= s.depth {
		if err := s.extend(); err != nil {
			return nil, err
		}
	}
	var checks []check
	for _, goal := range slices.Clone(s.goals) {
		if !s.job.Board.IsOpen(goal) {
			continue
		}
		f, err := s.check(goal)
		if unsupported, refused := errors.AsType[*system.Unsupported](err); refused && goal.Kind != engine.Evaluation && !s.reduces {
			s.doubt(unsupported.Error(), goal)
			s.conclude(goal)
			s.goals = slices.DeleteFunc(s.goals, func(other *engine.Goal) bool { return other == goal })
			continue
		} else if err != nil {
			return nil, err
		}
		checks = append(checks, check{goal, f, s.terms.False})
	}
	stats.Peak("bmc: terms", int64(s.terms.Size()))
	return s.watchFailures(checks)
}

// reduce leaves out the paths that the checks can do without.
func (s *search) reduce(checks []check) error {
	if s.erred() {
		return errUnreduced
	}
	for i, c := range checks {
		if s.doubts[c.goal] == "" { // or else a shorter path may have been missed
			checks[i].detour = s.reduction.detour(c.goal)
		}
	}
	return s.reduction.restrict()
}

// erred says that an error is known to be reachable.
func (s *search) erred() bool {
	board := s.job.Board
	return slices.ContainsFunc(board.Goals(), func(goal *engine.Goal) bool {
		return goal.Kind == engine.Evaluation && board.Outcome(goal).Verdict.Fault()
	})
}

// evaluation stands for the Evaluation goal where that is settled or not on the board.
var evaluation = &engine.Goal{Kind: engine.Evaluation}

// watchFailures adds a check for steps that the encoding loses because they may fail, unless the Evaluation
// goal covers that, or a real error accounts for them. It cannot account for a failure that need not be real.
func (s *search) watchFailures(checks []check) ([]check, error) {
	if slices.ContainsFunc(checks, func(c check) bool { return c.goal.Kind == engine.Evaluation }) {
		return checks, nil
	}
	f, err := s.check(evaluation) // this encodes the next step, which may be the first that is cut or overstated
	if err != nil || s.erred() && s.sys.Truncated() == nil && !s.overstated {
		return checks, err
	}
	return append(checks, check{evaluation, f, s.terms.False}), nil
}
