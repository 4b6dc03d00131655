package portfolio

import (
	"context"
	"sync"
	"time"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/engine"
)

// trend follows the queue of the enumeration. One that has passed its peak will likely end soon, with every
// goal decided, so it is the best use of the cores.
type trend struct {
	mu            sync.Mutex
	start, peaked time.Time
	peak, queued  int64
}

func (t *trend) observe(progress engine.Progress, now time.Time) {
	if progress.Engine != engine.Explicit {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.queued = progress.Queued; t.queued > t.peak || t.peaked.IsZero() {
		t.peak, t.peaked = t.queued, now
	}
}

// isClosing stops being true after a while, since an endless search may have a short queue too.
func (t *trend) isClosing(now time.Time) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return !t.peaked.IsZero() && t.queued <= t.peak*9/10 && now.Sub(t.peaked) < 2*time.Second+4*t.peaked.Sub(t.start)
}

// favour runs the enumeration with a weight that follows the trend.
func (t *trend) favour(run search) seatedSearch {
	return func(ctx context.Context, job *engine.Job, me *seat) error {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		usual := me.weight
		go func() {
			for sleep(ctx, tuning.Quantum) {
				weight := usual
				if t.isClosing(time.Now()) {
					weight *= tuning.ClosingFactor
				}
				me.setWeight(weight)
			}
		}()
		return run(ctx, job)
	}
}
