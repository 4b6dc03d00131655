// Package explicit decides a model by visiting every reachable state, breadth first. See docs/enumeration.md.
//
// The workers share out one level and wait for each other before the next, so the first fault that any of
// them finds has a shortest trace. Only the states of two levels are held. Of the others there remain a
// fingerprint and a link to the parent, from which a trace is rebuilt by taking its steps again.
package explicit

import (
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/spill"
)

// Extent says how far a search got.
type Extent struct {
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
func Explore(ctx context.Context, job *engine.Job, observer Observer) Extent {
	return explore(ctx, job, observer, newBudget(job.Options))
}

func explore(ctx context.Context, job *engine.Job, observer Observer, b budget) Extent {
	if job.Instance == nil || job.Instance.Init == nil {
		return Extent{}
	}
	defer job.Board.Stats().Time("explicit search")()
	ctx, cancel := job.Board.While(ctx, job.Board.Open()...)
	defer cancel()
	s := &search{ctx: ctx, cancel: cancel, job: job, observer: observer, budget: b, workers: make([]*worker, 1)}
	for _, goal := range job.Board.Open() {
		if goal.HasSafety() {
			s.goals = append(s.goals, &watched{Goal: goal})
		}
	}
	s.watchPremises()
	s.space = spill.NewSpace(s.budget.Limits)
	defer s.space.Close()
	s.reset()
	s.run()
	extent := s.conclude()
	if s.seen.Close(); observer != nil {
		s.history.log.Close()
		observer.End(Findings{s}, extent)
		s.publishSize()
	}
	return extent
}

// watched is a goal that the search looks after.
type watched struct {
	*engine.Goal
	dropped atomic.Bool // it has failed or cannot be evaluated, or another engine has decided it
	ending  ending      // why, if the search itself dropped it
}

type search struct {
	ctx      context.Context
	cancel   context.CancelFunc
	job      *engine.Job
	observer Observer
	goals    []*watched
	premises []*premise
	group    *group // nil for no symmetry
	budget   budget

	workers []*worker // each is nil until it starts
	space   *spill.Space
	seen    *spill.Set
	history history
	queue   queue
	notes   notes
	keeper  *keeper // nil for no checkpoints
	meter   meter
	earlier tally // of the runs that this one goes on from
	resumed bool
	depth   int  // steps to the level that is being expanded
	drained bool // no state is left to expand

	mu  sync.Mutex
	gap string // why some states may have been missed
}

// reset starts with no states.
func (s *search) reset() {
	s.seen, s.history, s.notes = s.space.NewSet(), history{log: s.space.NewLog()}, notes{log: s.space.NewLog()}
	s.queue.current, s.queue.next = level{}, level{}
}

func (s *search) run() {
	if s.observer == nil && !s.loadSymmetry() {
		return
	}
	if s.resumed = s.resume(); !s.resumed {
		s.start()
		s.history.initial = s.history.size
		s.queue.advance()
		s.reach(-1)
	}
	for s.wanted() {
		if s.drained = s.queue.current.size == 0; s.drained {
			s.save()
			return
		}
		for s.queue.current.size > 0 && s.ctx.Err() == nil {
			if s.keeper.isDue() {
				s.save()
			}
			s.expand()
		}
		if s.ctx.Err() != nil {
			return
		}
		s.reach(s.depth)
		s.queue.advance()
		if s.depth++; s.observer != nil {
			s.observer.Level(Findings{s})
		}
	}
}

// start has the workers share the initial states if they turn out to be many. It does not where states are merged,
// so that the same state stands for its class in each run.
func (s *search) start() {
	workers, limit := s.job.Options.Workers, int64(tuning.SoloStates)
	if workers == 1 || s.group != nil || s.job.Instance.View != nil {
		limit = math.MaxInt64
	}
	if first := s.worker(0); !first.start(0, 1, limit) {
		first.Generated = 0
		s.together(workers, func(i int, w *worker) { w.start(i, workers, math.MaxInt64) })
	}
}

func (s *search) worker(i int) *worker {
	if s.workers[i] == nil {
		s.workers[i] = newWorker(s, i)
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

// expand works on the current level until it is done, or a checkpoint is due.
func (s *search) expand() {
	if count := min(s.job.Workers(), s.queue.current.chunks); count > 1 && s.history.size >= tuning.SoloStates {
		s.together(count, func(_ int, w *worker) { w.drain() })
	} else {
		s.worker(0).drain()
	}
}

func (s *search) together(count int, work func(int, *worker)) {
	var group sync.WaitGroup
	s.workers = append(s.workers, make([]*worker, max(count-len(s.workers), 0))...)
	crashes := make(chan any, count)
	for i := range count {
		group.Go(func() {
			defer func() {
				if crash := recover(); crash != nil {
					crashes <- crash
					s.cancel()
				}
			}()
			work(i, s.worker(i)) // made on its own goroutine, it shares no cache line with another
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

func (s *search) conclude() Extent {
	extent := Extent{Complete: s.drained && s.gap == "", Reason: s.gap, Assuming: s.reliance()}
	s.publish(extent.Complete)
	for _, goal := range s.goals {
		switch {
		case goal.dropped.Load():
		case extent.Complete:
			postProof(s.job, goal.Goal, extent.Assuming)
		case s.gap != "":
			postUnknown(s.job, goal.Goal, s.gap)
		}
	}
	return extent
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
