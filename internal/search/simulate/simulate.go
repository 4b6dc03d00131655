// Package simulate takes seeded random walks through a model, to find its faults.
package simulate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"kinduct/internal/base/tuning"
	"kinduct/internal/kernel/witness"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// DefaultDepth is the length of a walk, unless the job sets it.
const DefaultDepth = 100

// Run walks until the open goals are violated, or else as often as it was asked to. Unasked, it ends once it meets
// nothing new or has used up its allowance.
// A seed gives the same walks each time.
func Run(ctx context.Context, job *engine.Job) error {
	if job.Instance == nil || job.Instance.Init == nil {
		return nil
	}
	defer job.Board.Stats().Time("simulation")()
	ctx, cancel := job.Board.While(ctx, job.Board.Open()...)
	defer cancel()
	ev := eval.New(ctx, job.Instance)
	ev.Pace, ev.Print = job.Pace, job.Options.Print
	s := &simulation{
		ctx: ctx, job: job, started: time.Now(), seen: map[uint64]bool{},
		walker: newWalker(ev, job.Options.Seed), depth: cmp.Or(job.Options.Depth, DefaultDepth),
	}
	for _, goal := range job.Board.Open() {
		if goal.HasSafety() {
			g := &watched{Goal: goal}
			if goal.Property != nil {
				g.monitor = witness.NewMonitor(ev, goal.Property)
			}
			s.goals = append(s.goals, g)
		}
	}
	s.openAccount()
	alone := job.Options.Engine == engine.Simulate
	if !alone && job.Options.Depth == 0 {
		s.long.length = 2 * s.depth
	}
	if len(job.Board.OpenLive()) > 0 {
		s.watchLive()
	}
	for !s.done() && s.wanted() {
		if s.longWalkIsDue() && !s.walkFurther() {
			break
		}
		if s.path, s.bytes = s.path[:0], 0; !s.walk(s.depth) {
			break
		}
		if alone || s.walks%tuning.LassoEvery == 0 {
			s.seekLassos()
		}
		if s.walks++; s.walks%256 == 0 {
			job.Board.Report(engine.Progress{Engine: engine.Simulate, Phase: fmt.Sprintf("%d walks", s.walks), Depth: s.depth})
		}
	}
	s.closeAccount()
	s.conclude()
	return nil
}

type watched struct {
	*engine.Goal
	monitor *witness.Monitor // nil unless the goal is a property
	dropped bool
}

type simulation struct {
	*walker
	ctx    context.Context
	job    *engine.Job
	goals  []*watched
	lassos lassos
	depth  int
	long   longWalk

	account

	path         []core.State
	bytes        int // of the path
	walks, steps int
	seen         map[uint64]bool // by hash
	lastNew      int             // the last walk that met a new state
	started      time.Time
	refusal      error // the first step that could not be evaluated
}

// done also ends a simulation that is run alone shortly before its time limit, so that it can report what it did.
func (s *simulation) done() bool {
	alone := s.job.Options.Engine == engine.Simulate
	deadline, limited := s.ctx.Deadline()
	switch {
	case s.exited(), alone && limited && s.walks > 0 && time.Until(deadline) < time.Since(s.started)/4:
		return true
	case s.job.Options.Walks > 0:
		return s.walks >= s.job.Options.Walks
	}
	isStale := s.walks-s.lastNew > max(tuning.StaleWalks, s.lastNew)
	return isStale || alone && (s.steps >= tuning.SimulationSteps || s.ev.Work() >= tuning.SimulationWork)
}

func (s *simulation) wanted() bool {
	s.goals = slices.DeleteFunc(s.goals, func(g *watched) bool { return g.dropped || !s.job.Board.IsOpen(g.Goal) })
	s.lassos.goals = slices.DeleteFunc(s.lassos.goals, func(g *engine.Goal) bool { return !s.job.Board.IsOpen(g) })
	return len(s.goals)+len(s.lassos.goals) > 0 && s.ctx.Err() == nil
}

// walk takes the path on to a length, from an initial state if it is empty. It returns false if there is none.
func (s *simulation) walk(length int) bool {
	if len(s.path) == 0 {
		s.tellRun(s.walks)
		state, err := s.start()
		if err != nil {
			s.failed(err)
		} else if state == nil {
			s.job.Board.Warn(engine.NoInitialState)
		}
		if state == nil || !s.check(nil, state) {
			return state != nil
		}
		s.path = append(s.path, state)
	}
	state := s.path[len(s.path)-1]
	for stalls := 0; stalls < tuning.StallLimit && s.ctx.Err() == nil; {
		s.steps++
		s.tellRun(s.walks + 1)
		enabled, atEnd := false, len(s.path) > length
		next := s.step(state, s.failed, func(action int, next core.State) bool {
			if enabled = true; atEnd {
				return true
			}
			known := len(s.seen)
			inside := s.check(state, next)
			s.actions[action].Steps++
			s.actions[action].Distinct += int64(len(s.seen) - known)
			return inside && !state.Equal(next)
		})
		if s.exited() {
			return true
		} else if !enabled {
			s.reportKind(engine.Deadlock)
		}
		switch {
		case !enabled || atEnd:
			return true
		case next == nil:
			stalls++
		default:
			if s.bytes += bytesAdded(state, next); length > s.depth && s.bytes > tuning.LongWalkBytes {
				return true
			}
			state, s.path, stalls = next, append(s.path, next), 0
		}
	}
	return true
}

// check looks for faults in a step from the end of the path, and says whether it stays within the constraints.
func (s *simulation) check(state, next core.State) bool {
	s.generated++
	inside, err := s.ev.InModel(state, next)
	if err != nil {
		s.path = append(s.path, next)
		s.failed(err)
		s.path = s.path[:len(s.path)-1]
		return false
	}
	if hash := next.Hash(); !s.seen[hash] {
		if s.lastNew = s.walks; len(s.seen) < tuning.SimulationSeen {
			s.seen[hash] = true
		}
	}
	for _, goal := range s.goals {
		if goal.monitor == nil || goal.dropped {
			continue
		}
		if violated, err := goal.monitor.Violates(state, next); violated || err != nil && s.ctx.Err() == nil {
			goal.dropped = true
			s.postFault(goal.Goal, append(withoutLoops(s.path), next))
		}
	}
	return inside
}

func (s *simulation) failed(err error) {
	if witness.IsFault(err) {
		s.reportKind(engine.Evaluation)
	} else if s.refusal == nil && s.ctx.Err() == nil {
		s.refusal = err
	}
}

// reportKind reports a deadlock or an error at the end of the path, if the evaluator confirms it.
// It may not: a random search can miss a step, and can choose from a set that cannot be enumerated.
func (s *simulation) reportKind(kind engine.Kind) {
	for _, goal := range s.goals {
		if goal.Kind != kind || goal.dropped {
			continue
		}
		if kind == engine.Evaluation {
			goal.dropped = true
			s.postFault(goal.Goal, withoutLoops(s.path))
		} else {
			goal.dropped = s.postIfFault(goal.Goal, withoutLoops(s.path))
		}
	}
}

// withoutLoops returns a copy of path that leaves out what lies between two visits to a state.
func withoutLoops(path []core.State) (short []core.State) {
	lastVisit := map[uint64]int{}
	for i, state := range path {
		lastVisit[state.Hash()] = i
	}
	for i := 0; i < len(path); i = lastVisit[path[i].Hash()] + 1 {
		short = append(short, path[i])
	}
	return short
}

func (s *simulation) conclude() {
	s.job.Board.Stats().Add("random steps", int64(s.steps))
	outcome := engine.Outcome{Verdict: engine.Bounded, Engine: engine.Simulate, Depth: s.depth}
	outcome.Notes = []string{fmt.Sprintf("%d random walks of up to %d steps found nothing, with seed %d.", s.walks, s.depth, s.job.Options.Seed)}
	switch {
	case s.refusal != nil:
		outcome = engine.Outcome{Verdict: engine.Unknown, Engine: engine.Simulate, Reason: s.refusal.Error()}
		if s.exited() {
			outcome.Depth = s.depth
		}
	case s.job.Options.Engine != engine.Simulate || s.walks == 0 && s.ctx.Err() != nil:
		return
	}
	for _, goal := range s.goals {
		if !goal.dropped && !goal.IsLive() {
			s.postUndecided(goal.Goal, outcome)
		}
	}
	for _, goal := range s.lassos.goals {
		if !goal.HasSafety() || slices.ContainsFunc(s.goals, func(g *watched) bool { return g.Goal == goal && !g.dropped }) {
			s.postUndecided(goal, outcome)
		}
	}
}
