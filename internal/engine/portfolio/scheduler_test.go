package portfolio

import (
	"testing"
	"time"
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
