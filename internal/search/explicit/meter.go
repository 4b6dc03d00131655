package explicit

import (
	"cmp"
	"fmt"
	"math"
	"runtime/metrics"
	"sync"
	"time"

	"kinduct/internal/search/engine"
)

// DefaultMemoryMB is the memory at which a search stops, unless the job sets another limit.
const DefaultMemoryMB = 4096

const (
	meterEvery  = 2048 // steps of a worker
	reportEvery = 250 * time.Millisecond
	maxStates   = math.MaxInt32 - 1<<24 // positions are int32, and workers overshoot a little

	// A search makes much garbage and keeps little, so the collector, which runs when the heap has doubled, would
	// run all the time. Once a search proves long, a block that is never touched makes the heap look larger.
	ballastAfter = 16 // measurements
	ballastEach  = 1 << 20
	mostBallast  = 96 << 20
)

// meter watches the size of a search.
type meter struct {
	mu       sync.Mutex
	count    int
	reported time.Time
	ballast  []byte
}

// measure reports progress, and ends the search at its limits.
func (w *worker) measure() {
	w.job.Pace()
	m := &w.meter
	if !m.mu.TryLock() {
		return
	}
	defer m.mu.Unlock()
	limit := uint64(cmp.Or(w.job.Options.MemoryMB, DefaultMemoryMB)) << 20
	if m.count++; m.count == ballastAfter || m.count == ballastAfter*16 {
		m.ballast = make([]byte, min(uint64(m.count)*ballastEach, mostBallast, limit/8))
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	full := 2*live[0].Value.Uint64() > limit
	if !full && time.Since(m.reported) < reportEvery {
		return
	}
	m.reported = time.Now()
	distinct := w.seen.size()
	w.job.Board.Report(engine.Progress{
		Engine: engine.Explicit, Phase: "searching", Depth: w.depth,
		Distinct: distinct, Queued: distinct - int64(w.position) - 1,
	})
	if full {
		w.giveUp(fmt.Sprintf("the search reached its memory limit of %d MB after %d distinct states, %d steps deep; "+
			"raise the limit, add a CONSTRAINT or try a symbolic engine", limit>>20, distinct, w.depth))
	} else if distinct > maxStates {
		w.giveUp(fmt.Sprintf("the search reached its limit of %d distinct states; try a symbolic engine", maxStates))
	}
}
