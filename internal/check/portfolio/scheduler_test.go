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

func TestAnEngineHoldsItsCoreUntilItAsksAgain(t *testing.T) {
	s := &scheduler{cores: 1}
	busy := s.join(1, 1)
	now := busy.asked
	busy.turnAt(now)
	other := s.join(1, 1)
	if other.turnAt(now.Add(300 * time.Millisecond)) {
		t.Error("a second engine ran while the first was deep in a computation")
	}
	if now = now.Add(310 * time.Millisecond); busy.turnAt(now) || !other.turnAt(now) {
		t.Error("the core was not handed over")
	}
}

func TestLargeInstancesAreRationedOnlyBesideOtherEngines(t *testing.T) {
	s := &scheduler{cores: 2}
	hunter, prover := s.join(1, 1), s.join(1, 1)
	minuteAgo := time.Now().Add(-time.Minute)
	modest, greedy := ration{minuteAgo, 5 * time.Second}, ration{minuteAgo, 40 * time.Second}
	if !modest.allows(hunter) || greedy.allows(hunter) {
		t.Error("beside a prover, a hunt should have about half of a long run for large instances")
	}
	if prover.leave(); !greedy.allows(hunter) {
		t.Error("a hunt that is alone is held back")
	}
}
