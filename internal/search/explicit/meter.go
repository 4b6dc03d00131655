package explicit

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"

	"kinduct/internal/base/machine"
	"kinduct/internal/base/tuning"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/spill"
)

const (
	meterEvery = 4096 // steps of a worker

	// A search makes much garbage and keeps little on the heap, so the collector, which runs when that has doubled,
	// would run all the time. Once a search proves long, a block that is never touched makes the heap look larger.
	firstBallast = 12 << 20 // from the second measurement
	ballastAfter = 64       // the measurement from which it is as large as the budget allows
)

// budget shares out the limits of a search. Sizes are in bytes.
type budget struct {
	spill.Limits
	total, queue, ballast int64
	cache                 int // for each worker

	reportEvery time.Duration
	// A checkpoint is taken at most so often, and takes at most one part in so many of the time.
	saveEvery, saveShare time.Duration
}

func newBudget(options engine.Options) budget {
	total := int64(options.MemoryMB) << 20
	if total == 0 {
		total = max(int64(float64(machine.Memory())*tuning.MachineShare), 1<<20)
	}
	share := func(part, most float64) int64 { return int64(min(part*float64(total), most)) }
	b := budget{total: total, queue: share(tuning.QueueShare, tuning.MostQueue), ballast: share(tuning.BallastShare, tuning.MostBallast)}
	b.reportEvery, b.saveEvery, b.saveShare = 250*time.Millisecond, time.Second, 20
	b.cache = int(share(tuning.CacheShare/float64(options.Workers), tuning.MostCache))
	b.Memory, b.Resident = total-share(tuning.HeapShare, tuning.MostHeap)-share(tuning.ProgramShare, tuning.MostProgram), total-total/8
	b.Disk, b.Folder = int64(options.Enumeration.DiskMB)<<20, options.Enumeration.Checkpoint
	if options.Enumeration.DiskMB == engine.AutoDisk {
		b.Disk = machine.FreeDisk(cmp.Or(b.Folder, os.TempDir())) / 2
	}
	return b
}

// meter watches the size of a search.
type meter struct {
	heapIsTight atomic.Bool

	mu       sync.Mutex
	count    int
	reported time.Time
	ballast  []byte
}

// measure reports progress, and ends the search if its values outgrow the heap. All else is bounded by the Space.
func (w *worker) measure() {
	w.job.Pace()
	m := &w.meter
	if !m.mu.TryLock() {
		return
	}
	defer m.mu.Unlock()
	if m.count++; m.count == 2 {
		m.ballast = make([]byte, min(firstBallast, w.budget.ballast))
	} else if m.count == ballastAfter {
		m.ballast = make([]byte, w.budget.ballast)
	}
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := int64(sample[0].Value.Uint64()) - int64(len(m.ballast))
	if m.heapIsTight.Store(4*live > w.budget.total-w.budget.Memory); 2*live > w.budget.total {
		w.giveUp(w.explainMemory("raise --memory"))
	}
	if time.Since(m.reported) >= w.budget.reportEvery {
		m.reported = time.Now()
		w.job.Board.Report(engine.Progress{Engine: engine.Explicit, Phase: "searching", Depth: w.depth, Distinct: w.seen.Len(), Queued: w.queue.waiting()})
	}
}

// fail ends the search at an error of its Space.
func (s *search) fail(err error) { s.giveUp(s.explain(err)) }

func (s *search) explain(err error) string {
	switch {
	case errors.Is(err, spill.ErrMemory):
		return s.explainMemory("raise --memory or allow --disk")
	case errors.Is(err, spill.ErrDisk):
		return fmt.Sprintf("the search reached its disk limit of %d MB %s; raise --disk", s.budget.Disk>>20, s.covered())
	}
	return fmt.Sprintf("the search stopped %s: %v", s.covered(), err)
}

func (s *search) explainMemory(remedy string) string {
	return fmt.Sprintf("the search reached its memory limit of %d MB %s; %s", s.budget.total>>20, s.covered(), remedy)
}

func (s *search) covered() string {
	return fmt.Sprintf("after %d distinct states, %d steps deep", s.seen.Len(), s.depth)
}

// admitTrace refuses a trace that could not be replayed and reported within the memory limit.
func (s *search) admitTrace(states int) error {
	if needed := int64(states) * int64(len(s.job.Instance.Variables)+2) * tuning.TraceBytes; needed > s.budget.total {
		return fmt.Errorf("the search found a fault after about %d steps, but to replay so long a trace it needs --memory %d", states, needed>>20+1)
	}
	return nil
}
