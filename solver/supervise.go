package solver

import (
	"sync"
	"time"

	"kinduct/solver/internal/process"
)

const tick = 5 * time.Millisecond

// supervise runs a read of the process's output. Meanwhile it suspends the process whenever turn, if not nil,
// says so, and kills it once it has run for the limit, if that is not 0.
func supervise(p *process.Process, limit time.Duration, turn func() bool, read func()) (inTime bool) {
	var (
		mu                    sync.Mutex
		timer                 *time.Timer
		spent                 time.Duration
		done, late, suspended bool
	)
	last := time.Now()
	mu.Lock()
	timer = time.AfterFunc(tick, func() {
		mu.Lock()
		defer mu.Unlock()
		if done {
			return
		}
		now := time.Now()
		if !suspended {
			spent += min(now.Sub(last), 2*tick) // a longer gap is a pause of this whole program
		}
		if last, late = now, limit != 0 && spent > limit; late {
			p.Kill()
			return
		}
		if turn != nil && turn() == suspended {
			suspended = !suspended
			p.Suspend(suspended)
		}
		timer.Reset(tick)
	})
	mu.Unlock()
	read()
	mu.Lock()
	defer mu.Unlock()
	done = true
	timer.Stop()
	if suspended {
		p.Suspend(false)
	}
	return !late
}
