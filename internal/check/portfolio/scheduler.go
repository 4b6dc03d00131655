package portfolio

// The engines share the cores by turns. Each asks for its turn every few milliseconds, and when one is over
// the next goes to the engine that has used least, relative to its weight. An engine that has not asked for
// a while is taken to be waiting for another, and holds no core.

import (
	"context"
	"sync"
	"time"

	"kinduct/internal/base/tuning"
)

type scheduler struct {
	cores int

	mu    sync.Mutex
	seats []*seat
}

// seat is one engine's claim on the cores.
type seat struct {
	*scheduler
	weight float64
	width  int // the cores that it uses at once

	used    float64 // core seconds, over weight
	asked   time.Time
	turnEnd time.Time
	waiting bool
	waited  time.Duration
	gone    bool
}

// join seats a newcomer level with the engine that has used least, so that it has no arrears to catch up.
func (s *scheduler) join(weight float64, width int) *seat {
	s.mu.Lock()
	defer s.mu.Unlock()
	me, first := &seat{scheduler: s, weight: weight, width: width, asked: time.Now()}, true
	for _, other := range s.seats {
		if !other.gone && (first || other.used < me.used) {
			me.used, first = other.used, false
		}
	}
	s.seats = append(s.seats, me)
	return me
}

// leave ends the claim. From then on every asking is granted, so that an engine can run to its end.
func (me *seat) leave() {
	me.mu.Lock()
	defer me.mu.Unlock()
	me.gone = true
}

func (me *seat) setWeight(weight float64) (old float64) {
	me.mu.Lock()
	defer me.mu.Unlock()
	old, me.weight = me.weight, weight
	return old
}

// resize says how many cores the engine uses from now on.
func (me *seat) resize(width int) {
	me.mu.Lock()
	defer me.mu.Unlock()
	me.width = width
}

func (me *seat) turn() bool {
	me.mu.Lock()
	defer me.mu.Unlock()
	return me.turnAt(time.Now())
}

func (me *seat) turnAt(now time.Time) bool {
	if elapsed := now.Sub(me.asked); me.waiting {
		me.waited += elapsed
	} else {
		me.used += min(elapsed, time.Second).Seconds() * float64(me.width) / me.weight
	}
	me.asked = now
	if me.gone || now.Before(me.turnEnd) {
		return true
	}
	ahead := 0
	for _, other := range me.seats {
		if other != me && !other.gone && now.Sub(other.asked) < tuning.Silence && (now.Before(other.turnEnd) || other.used < me.used) {
			ahead += other.width
		}
	}
	if me.waiting = ahead >= me.cores; !me.waiting {
		me.turnEnd = now.Add(tuning.Quantum)
	}
	return !me.waiting
}

// limit gives a context that ends after the budget, not counting the time spent waiting for a turn.
func (me *seat) limit(ctx context.Context, budget time.Duration) (context.Context, context.CancelFunc) {
	waited := func() time.Duration {
		me.mu.Lock()
		defer me.mu.Unlock()
		return me.waited
	}
	ctx, cancel := context.WithCancel(ctx)
	end := time.Now().Add(budget - waited())
	go func() {
		defer cancel()
		for left := budget; left > 0 && sleep(ctx, max(left, time.Millisecond)); {
			left = time.Until(end) + waited()
		}
	}()
	return ctx, cancel
}

// sleep says whether it slept for all of d.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
