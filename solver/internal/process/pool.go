package process

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"kinduct/internal/base/tuning"
)

type waiter struct {
	process *Process
	expiry  *time.Timer
}

var pool struct {
	sync.Mutex
	idle []*waiter
}

// Get returns a waiting child with these arguments, or starts one.
func Get(argv []string) (*Process, error) {
	key := strings.Join(argv, "\x00")
	if w := take(func(w *waiter) bool { return w.process.key == key }); w != nil {
		w.expiry.Stop()
		return w.process, nil
	}
	return start(key, argv)
}

// Lease kills the child a moment after ctx ends, unless the function that it returns is called first. That says
// whether it came in time. Most sessions are closed just after their context ends, and their child can serve again.
func (p *Process) Lease(ctx context.Context) (end func() bool) {
	var over atomic.Bool
	stop := context.AfterFunc(ctx, func() {
		time.AfterFunc(tuning.SolverIdleTime, func() {
			if !over.Swap(true) {
				p.Kill()
			}
		})
	})
	return func() bool {
		stop()
		return !over.Swap(true)
	}
}

// Release offers the child to a later Get. The caller has returned it to its first state.
func (p *Process) Release() {
	pool.Lock()
	defer pool.Unlock()
	if len(pool.idle) >= tuning.IdleSolvers {
		p.Kill()
		return
	}
	w := &waiter{process: p}
	w.expiry = time.AfterFunc(tuning.SolverIdleTime, func() {
		if take(func(other *waiter) bool { return other == w }) != nil {
			p.Kill()
		}
	})
	pool.idle = append(pool.idle, w)
}

func take(matches func(*waiter) bool) *waiter {
	pool.Lock()
	defer pool.Unlock()
	i := slices.IndexFunc(pool.idle, matches)
	if i < 0 {
		return nil
	}
	w := pool.idle[i]
	pool.idle = slices.Delete(pool.idle, i, i+1)
	return w
}
