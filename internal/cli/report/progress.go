package report

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"kinduct/internal/search/engine"
)

// Meter shows what the engines are doing: on one line that is rewritten on a terminal, and otherwise on a
// new line now and then. A short run shows nothing.
type Meter struct {
	out        io.Writer
	start      time.Time
	stop, done chan struct{}

	mu     sync.Mutex
	latest map[engine.Name]reading
}

// reading is an engine's progress at a time, with its states a second since the reading before.
type reading struct {
	engine.Progress
	at   time.Time
	rate float64
}

const (
	terminalInterval = 500 * time.Millisecond
	logInterval      = 30 * time.Second
	eraseLine        = "\r\x1b[K"
)

// StartMeter starts a meter, which the caller stops.
func StartMeter(out io.Writer) *Meter {
	m := &Meter{
		out:    out,
		start:  time.Now(),
		stop:   make(chan struct{}),
		done:   make(chan struct{}),
		latest: map[engine.Name]reading{},
	}
	go m.run()
	return m
}

// Update takes an engine's latest progress.
func (m *Meter) Update(p engine.Progress) {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := reading{Progress: p, at: time.Now()}
	if old, ok := m.latest[p.Engine]; ok && p.Distinct > old.Distinct && now.at.After(old.at) {
		now.rate = float64(p.Distinct-old.Distinct) / now.at.Sub(old.at).Seconds()
	}
	if m.latest[p.Engine] = now; p.Stopped {
		m.latest[p.Engine] = reading{Progress: engine.Progress{Phase: "stopped"}}
	}
}

// Stop stops the meter and erases its line.
func (m *Meter) Stop() {
	close(m.stop)
	<-m.done
}

func (m *Meter) run() {
	defer close(m.done)
	interval := logInterval
	if columns(m.out) > 0 {
		interval = terminalInterval
		defer fmt.Fprint(m.out, eraseLine)
	}
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-m.stop:
			return
		case <-ticker.C:
		}
		line := m.line(time.Since(m.start))
		if width := columns(m.out); width > 4 {
			fmt.Fprint(m.out, eraseLine+Abridge(line, width-1))
		} else {
			fmt.Fprintln(m.out, line)
		}
	}
}

func (m *Meter) line(elapsed time.Duration) string {
	m.mu.Lock()
	defer m.mu.Unlock()
	line := fmt.Sprintf("%.0f s", elapsed.Seconds())
	for _, engine := range slices.Sorted(maps.Keys(m.latest)) {
		p := m.latest[engine]
		var parts []string
		if p.Phase != "" {
			parts = append(parts, p.Phase)
		}
		if p.Depth > 0 {
			parts = append(parts, fmt.Sprintf("depth %d", p.Depth))
		}
		if p.Distinct > 0 {
			parts = append(parts, Count(p.Distinct, "state"))
		}
		if p.rate > 0 {
			parts = append(parts, Number(int64(p.rate))+" a second")
		}
		if p.Queued > 0 {
			parts = append(parts, Number(p.Queued)+" queued")
		}
		if p.Lemmas > 0 {
			parts = append(parts, Count(p.Lemmas, "lemma"))
		}
		if p.Obligations > 0 {
			parts = append(parts, closed(p.Closed, p.Obligations))
		}
		line += fmt.Sprintf(" | %s: %s", engine, strings.Join(parts, ", "))
	}
	return line
}
