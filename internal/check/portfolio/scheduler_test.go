package portfolio

import (
	"testing"
	"time"

	"kinduct/internal/search/engine"
)

func TestTurnsGoByWeightAndKeepToTheCores(t *testing.T) {
	s := &scheduler{cores: 1}
	heavy, light, idle := s.join(3, 1), s.join(1, 1), s.join(9, 1)
	granted := map[*seat]int{}
	now := idle.asked
	for range 4000 {
		now = now.Add(5 * time.Millisecond)
		running := 0
		for _, me := range []*seat{heavy, light} {
			if me.turnAt(now) {
				granted[me]++
				running++
			}
		}
		if running > 1 {
			t.Fatal("two engines ran on one core")
		}
	}
	if h, l := granted[heavy], granted[light]; h+l < 3700 || h < 28*l/10 || h > 32*l/10 {
		t.Errorf("of 4000 turns, the engine of weight 3 had %d, and that of weight 1 had %d", h, l)
	}
}

func TestShrinkingQueueIsFavouredForAWhile(t *testing.T) {
	start := time.Now()
	queue := &trend{start: start}
	for _, c := range []struct {
		second, queued int64
		want           bool
	}{{1, 100, false}, {2, 500, false}, {3, 490, false}, {4, 300, true}, {60, 300, false}, {61, 900, false}, {62, 0, true}} {
		now := start.Add(time.Duration(c.second) * time.Second)
		queue.observe(engine.Progress{Engine: engine.Explicit, Queued: c.queued}, now)
		if got := queue.isClosing(now); got != c.want {
			t.Errorf("with %d queued after %d s: got %v", c.queued, c.second, got)
		}
	}
}
