package portfolio

// The engines share the cores by turns. Each asks for its turn every few milliseconds, and when one is over
// the next goes to the engine that has used least, relative to its weight. An engine holds its core until it
// next asks, so no more run at once than there are cores.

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
	joined  time.Time
	asked   time.Time
	turnEnd time.Time
	waiting bool
	resting bool
	waited  time.Duration
	gone    bool
}

// join seats a newcomer level with the engine that has used least, so that it has no arrears to catch up.
func (s *scheduler) join(weight float64, width int) *seat {
	s.mu.Lock()
	defer s.mu.Unlock()
	me, first := &seat{scheduler: s, weight: weight, width: width, joined: time.Now(), asked: time.Now()}, true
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
		if other != me && other.isBefore(me, now) {
			ahead += other.width
		}
	}
	if me.waiting = ahead >= me.cores; !me.waiting {
		me.turnEnd = now.Add(tuning.Quantum)
	}
	return !me.waiting
}

// isBefore says that a seat is using its cores, or has more right to them than another.
func (me *seat) isBefore(other *seat, now time.Time) bool {
	switch {
	case me.gone || me.resting:
		return false
	case me.waiting:
		return now.Sub(me.asked) < tuning.Silence && me.used < other.used
	}
	return now.Sub(me.asked) < tuning.LongestSilence
}

// rivals counts the cores that the other seats would use.
func (me *seat) rivals() (cores int) {
	me.mu.Lock()
	defer me.mu.Unlock()
	for _, other := range me.seats {
		if other != me && !other.gone {
			cores += other.width
		}
	}
	return cores
}

// rest leaves the cores to the others for a time.
func (me *seat) rest(ctx context.Context, d time.Duration) {
	me.mu.Lock()
	me.resting = true
	me.mu.Unlock()
	sleep(ctx, d)
	me.mu.Lock()
	defer me.mu.Unlock()
	me.resting, me.asked = false, time.Now()
}

// spent is the time since the seat was taken, less that spent waiting for a turn.
func (me *seat) spent() time.Duration {
	me.mu.Lock()
	defer me.mu.Unlock()
	return time.Since(me.joined) - me.waited
}

// limit gives a context that ends after the budget, not counting the time spent waiting for a turn.
func (me *seat) limit(ctx context.Context, budget time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	end := me.spent() + budget
	go func() {
		defer cancel()
		for left := budget; left > 0 && sleep(ctx, max(left, time.Millisecond)); {
			left = end - me.spent()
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
