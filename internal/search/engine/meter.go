package engine

import (
	"sync/atomic"

	"kinduct/internal/base/tuning"
)

// Meter adds up the work of some solvers. It is safe for concurrent use.
type Meter struct {
	outer  *Meter
	spent  atomic.Int64
	budget tuning.Work
	stop   func()
}

// Metered gives the job with a Meter of its own, which also counts towards the one that it has. If stop is not nil,
// it is called once the budget is spent.
func (j *Job) Metered(budget tuning.Work, stop func()) *Job {
	metered := *j
	metered.Meter = &Meter{outer: j.Meter, budget: budget, stop: stop}
	return &metered
}

// Spent is the work so far.
func (m *Meter) Spent() tuning.Work { return tuning.Work(m.spent.Load()) }

func (m *Meter) add(work tuning.Work) {
	for ; m != nil; m = m.outer {
		if tuning.Work(m.spent.Add(int64(work))) > m.budget && m.stop != nil {
			m.stop()
		}
	}
}
