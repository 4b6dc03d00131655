package portfolio

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/engine"
)

// search is the Run of an engine.
type search = func(context.Context, *engine.Job) error

// seatedSearch is a search that adjusts its own claim on the cores.
type seatedSearch = func(context.Context, *engine.Job, *seat) error

// entrant is an engine in a race.
type entrant struct {
	name engine.Name
	run  seatedSearch
	// delay holds it back, so that what is likely to win at once is not slowed. It ends early if no
	// other engine is running.
	delay time.Duration
	// weight is its share of the cores. With none, it was asked for by itself: it has them all, and takes no turns.
	weight   float64
	wide     bool // it uses all the cores
	bursts   bool // it mostly uses one, and may use all for a moment
	memoryMB int  // its default for Options.MemoryMB
	// helper says that it cannot end the run by proving the goals, and may never stop by itself.
	helper bool
}

// plain makes an engine's Run the run of an entrant.
func plain(run search) seatedSearch {
	return func(ctx context.Context, job *engine.Job, _ *seat) error { return run(ctx, job) }
}

// race runs the entrants, which are in the order of their delays, until the job's goals are settled, all have
// given up, or the solver proves not to work at all.
func (r *run) race(ctx context.Context, job *engine.Job, entrants []entrant) error {
	ctx, cancel := job.Board.While(ctx, job.Board.Goals()...)
	var all sync.WaitGroup
	defer func() {
		cancel()
		waitBriefly(&all)
	}()
	type finish struct {
		entrant
		err error
	}
	finished := make(chan finish, len(entrants))
	start, running, leads := time.Now(), 0, 0
	for _, e := range entrants {
		if !e.helper {
			leads++
		}
	}
	var giveUp <-chan time.Time
	for (len(entrants) > 0 || running > 0) && len(job.Board.Open()) > 0 {
		if _, limited := ctx.Deadline(); leads == 0 && giveUp == nil && !limited {
			giveUp = time.After(tuning.Grace)
		}
		var due <-chan time.Time
		if len(entrants) > 0 {
			e := entrants[0]
			wait := e.delay - time.Since(start)
			if wait <= 0 || running == 0 {
				entrants, running = entrants[1:], running+1
				all.Go(func() { finished <- finish{e, r.enter(ctx, job, e)} })
				continue
			}
			due = time.After(wait)
		}
		select {
		case <-due:
		case f := <-finished:
			if f.err != nil && ctx.Err() == nil && !r.survives(f.err) {
				return f.err
			}
			if running--; !f.helper {
				leads--
			}
		case <-giveUp:
			return nil
		case <-ctx.Done():
			return nil
		}
	}
	return nil
}

// enter runs one entrant in its turns. A panic is a bug in one engine, and the others may still decide.
func (r *run) enter(ctx context.Context, job *engine.Job, e entrant) error {
	own := *job
	width := own.Options.Workers
	if !e.wide && e.weight != 0 {
		width = max(1, width/4)
	}
	if !e.bursts {
		own.Options.Workers = width
	}
	own.Options.MemoryMB = cmp.Or(own.Options.MemoryMB, e.memoryMB)
	// What the spec prints would otherwise come once from each engine.
	if job != r.job || job.Instance == nil || e.weight != 0 && e.name != engine.Explicit {
		own.Options.Print = nil
	}
	if job != r.job || job.Instance == nil || e.name != engine.Explicit && job.Options.Engine != engine.Simulate || e.helper {
		own.Options.Enumeration = engine.Enumeration{}
	}
	me := r.cores.join(max(e.weight, 0.1), width)
	defer me.leave()
	defer context.AfterFunc(ctx, me.leave)()
	if e.weight != 0 {
		own.Turn = me.turn
	}
	if e.wide {
		// Workers gain less than their number, so half of the cores all the time do more than all of them half of the time.
		own.Width = func() int {
			width := own.Options.Workers
			if !r.trend.isClosing(time.Now()) {
				width = max(1, width/2, width-me.rivals())
			}
			me.resize(width)
			return width
		}
	}
	defer job.Board.Stats().Time("engine " + e.name.String())()
	defer func() {
		if problem := recover(); problem != nil {
			reason := fmt.Sprintf("the %s engine met an internal error, which is a bug in kinduct: %v", e.name, problem)
			r.job.Board.Warn(fmt.Sprintf("%s\n%s", reason, debug.Stack()))
			for _, goal := range job.Board.Open() {
				job.Board.Settle(goal, engine.Outcome{Verdict: engine.Unknown, Engine: e.name, Reason: reason})
			}
		}
	}()
	return e.run(ctx, &own, me)
}

func waitBriefly(group *sync.WaitGroup) {
	done := make(chan struct{})
	go func() {
		group.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(tuning.Straggling):
	}
}
