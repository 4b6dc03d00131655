// Package explicit decides a model by visiting every reachable state, breadth first.
//
// The workers share out one level and wait for each other before the next, so the first fault that any of
// them finds has a shortest trace. Only the states of two levels are held. Of the others there remain a
// fingerprint and a parent, from which a trace is rebuilt by taking its steps again.
package explicit

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

// Observer is shown the graph of the states within the constraints. Their ids count from 0.
// The states and edges that it is given are valid only during the call.
type Observer interface {
	Initial(id int32, state core.State)
	// Expanded gives all the steps from a state, perhaps with repeats. Workers call it concurrently.
	Expanded(id int32, edges []Edge)
	// Level is called, with the workers idle, once the states up to this many steps deep are expanded.
	Level(depth int)
}

// Edge is a step. Under a VIEW, State may differ from the state that was first given the id.
type Edge struct {
	To    int32
	State core.State
}

// Coverage says how far a search got.
type Coverage struct {
	Complete bool
	Reason   string // why it is not complete; empty if the context ended or no goal was left
	Assuming engine.Reliance
}

// Run decides the open goals, but for their Live parts, in the job's instance.
func Run(ctx context.Context, job *engine.Job) error {
	Explore(ctx, job, nil)
	return nil
}

// Explore is Run with an observer, which may be nil. With one, SYMMETRY is not used, and the search goes on
// for as long as any goal is open.
func Explore(ctx context.Context, job *engine.Job, observer Observer) Coverage {
	if job.Instance == nil || job.Instance.Init == nil {
		return Coverage{}
	}
	defer job.Board.Stats().Time("explicit search")()
	ctx, cancel := job.Board.While(ctx, job.Board.Open()...)
	defer cancel()
	s := &search{ctx: ctx, cancel: cancel, job: job, observer: observer}
	for _, goal := range job.Board.Open() {
		if goal.HasSafety() {
			s.goals = append(s.goals, &watched{Goal: goal})
		}
	}
	s.seen.withIDs = observer != nil
	s.run()
	return s.conclude()
}

// watched is a goal that the search looks after.
type watched struct {
	*engine.Goal
	dropped atomic.Bool // it has failed or cannot be evaluated, or another engine has decided it
}

type search struct {
	ctx      context.Context
	cancel   context.CancelFunc
	job      *engine.Job
	observer Observer
	goals    []*watched
	group    *group // nil for no symmetry

	workers []*worker
	seen    table
	history history
	meter   meter
	depth   int  // steps to the level that is being expanded
	drained bool // no state is left to expand

	mu  sync.Mutex
	gap string // why some states may have been missed
}

// soloStates is the number of states up to which one worker does everything, so that the traces of small
// models are the same in each run.
const soloStates = 1000

func (s *search) run() {
	first := s.worker(0)
	if s.observer == nil && !s.loadSymmetry(first.ev) {
		return
	}
	s.start()
	s.reach(-1)
	for s.wanted() {
		level := s.nextLevel()
		if s.drained = level.size == 0; s.drained {
			return
		}
		s.expand(level)
		if s.ctx.Err() != nil {
			return
		}
		s.reach(s.depth)
		if s.observer != nil {
			s.observer.Level(s.depth)
		}
		s.depth++
	}
}

// start has the workers share the initial states if they turn out to be many. It does not where states are merged,
// since the first of those that share a fingerprint must be the one that is recorded.
func (s *search) start() {
	workers, limit := s.job.Options.Workers, int64(soloStates)
	if workers == 1 || s.mergesStates() || s.observer != nil {
		limit = math.MaxInt64
	}
	if !s.workers[0].start(0, 1, limit) {
		s.workers[0].generated = 0
		s.together(workers, func(i int, w *worker) { w.start(i, workers, math.MaxInt64) })
	}
}

func (s *search) worker(i int) *worker {
	if i == len(s.workers) {
		s.workers = append(s.workers, newWorker(s))
	}
	return s.workers[i]
}

// wanted drops the goals that others have decided, and says whether to go on.
func (s *search) wanted() bool {
	for _, goal := range s.goals {
		if _, safe := s.job.Board.Safety(goal.Goal); safe || !s.job.Board.IsOpen(goal.Goal) {
			goal.dropped.Store(true)
		}
	}
	remains := func(goal *watched) bool { return !goal.dropped.Load() }
	return s.ctx.Err() == nil && (s.observer != nil || slices.ContainsFunc(s.goals, remains))
}

func (s *search) nextLevel() *level {
	l := &level{}
	for _, w := range s.workers {
		for _, c := range w.out.flush() {
			c.first = s.history.add(c)
			l.chunks, l.size = append(l.chunks, c), l.size+c.size
		}
	}
	return l
}

func (s *search) expand(l *level) {
	count := min(s.job.Workers(), l.size/4)
	if count <= 1 || s.history.size() < soloStates {
		l.batch = maxBatch
		s.workers[0].drain(l)
		return
	}
	l.batch = min(1+l.size/(16*count), maxBatch)
	s.together(count, func(_ int, w *worker) { w.drain(l) })
}

func (s *search) together(count int, work func(int, *worker)) {
	var group sync.WaitGroup
	crashes := make(chan any, count)
	for i := range count {
		w := s.worker(i)
		group.Go(func() {
			defer func() {
				if crash := recover(); crash != nil {
					crashes <- crash
					s.cancel()
				}
			}()
			work(i, w)
		})
	}
	if group.Wait(); len(crashes) > 0 {
		panic(<-crashes) // on the caller's goroutine, where it can be reported
	}
}

// reach publishes that the states up to this many steps deep were expanded, and their successors checked.
func (s *search) reach(steps int) {
	if s.gap != "" || s.ctx.Err() != nil {
		return
	}
	for _, goal := range s.goals {
		switch {
		case goal.dropped.Load():
		case goal.Property != nil:
			s.job.Board.Reach(goal.Goal, steps+1)
		default:
			s.job.Board.Reach(goal.Goal, steps)
		}
	}
}

// miss records that the search will not see every state.
func (s *search) miss(reason string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.gap == "" && s.ctx.Err() == nil {
		s.gap = reason
	}
}

func (s *search) giveUp(reason string) {
	s.miss(reason)
	s.cancel()
}

func (s *search) conclude() Coverage {
	coverage := Coverage{Complete: s.drained && s.gap == "", Reason: s.gap, Assuming: s.reliance()}
	account := s.account(coverage.Complete)
	board := s.job.Board
	board.SetSearch(account)
	board.Stats().Add("states generated", account.Generated)
	if coverage.Complete {
		s.warn(account)
	}
	for _, goal := range s.goals {
		switch {
		case goal.dropped.Load():
		case coverage.Complete:
			postProof(s.job, goal.Goal, coverage.Assuming)
		case s.gap != "":
			postUnknown(s.job, goal.Goal, s.gap)
		}
	}
	return coverage
}

func (s *search) reliance() engine.Reliance {
	model, reliance := s.job.Instance, engine.OnFingerprints
	if model.Constraint != nil || model.ActionConstraint != nil {
		reliance |= engine.OnConstraint
	}
	if model.View != nil {
		reliance |= engine.OnView
	}
	if s.group != nil {
		reliance |= engine.OnSymmetry
	}
	return reliance
}

func (s *search) account(complete bool) engine.Search {
	account := engine.Search{Complete: complete, Distinct: s.seen.size(), Depth: s.depth}
	distinct := float64(account.Distinct)
	for _, w := range s.workers {
		account.Generated += w.generated
		distinct += float64(w.outside.size())
	}
	// TLC's estimate counts the look-ups that found a state. It is raised to the number of pairs where that is more.
	account.Collision = distinct * max(float64(account.Generated)-distinct, (distinct-1)/2, 0) / math.Exp2(64)
	return account
}

func (s *search) warn(account engine.Search) {
	if account.Distinct == 0 {
		s.job.Board.Warn(engine.NoInitialState)
		return
	}
	for action, name := range s.workers[0].ev.ActionNames() {
		if !slices.ContainsFunc(s.workers, func(w *worker) bool { return w.taken[action] }) {
			s.job.Board.Warn(fmt.Sprintf("The action %s is never enabled.", name))
		}
	}
}
