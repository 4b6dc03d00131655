package engine

import (
	"slices"
	"sync"
	"time"
)

// Stats gathers the figures of --stats. It is safe for concurrent use.
type Stats struct {
	mu      sync.Mutex
	figures []Figure
}

// Figure is a counter, or a phase, which ran Count times and took Time in all. Phases may overlap.
type Figure struct {
	Name  string
	Count int64
	Time  time.Duration // 0 for a counter
}

// Time starts a phase and returns the function that ends it, as in `defer stats.Time("encode")()`.
func (s *Stats) Time(phase string) (stop func()) {
	start := time.Now()
	return func() { s.Spend(phase, time.Since(start)) }
}

// Spend records one run of a phase.
func (s *Stats) Spend(phase string, d time.Duration) {
	s.update(phase, func(f *Figure) { f.Count, f.Time = f.Count+1, f.Time+d })
}

// Add adds to a counter.
func (s *Stats) Add(counter string, n int64) {
	s.update(counter, func(f *Figure) { f.Count += n })
}

// Peak raises a counter to at least n, as for the size of the largest formula.
func (s *Stats) Peak(counter string, n int64) {
	s.update(counter, func(f *Figure) { f.Count = max(f.Count, n) })
}

// Figures lists the figures in the order in which they first came up.
func (s *Stats) Figures() []Figure {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.figures)
}

func (s *Stats) update(name string, change func(*Figure)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.IndexFunc(s.figures, func(f Figure) bool { return f.Name == name })
	if i < 0 {
		i = len(s.figures)
		s.figures = append(s.figures, Figure{Name: name})
	}
	change(&s.figures[i])
}
