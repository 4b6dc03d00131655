package engine_test

import (
	"testing"

	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

func TestFirstDecisiveOutcomeWins(t *testing.T) {
	a, b := &engine.Goal{Name: "a"}, &engine.Goal{Name: "b"}
	for _, keepGoing := range []bool{false, true} {
		board := engine.NewBoard([]*engine.Goal{a, b}, keepGoing)
		ctx, cancel := board.While(t.Context(), a)
		defer cancel()
		board.Settle(a, engine.Outcome{Verdict: engine.Bounded})
		if !board.IsOpen(a) {
			t.Fatal("Bounded closed a goal")
		}
		board.Settle(a, engine.Outcome{Verdict: engine.Violated})
		board.Settle(a, engine.Outcome{Verdict: engine.Proved})
		<-ctx.Done()
		if got := board.Outcome(a).Verdict; got != engine.Violated || board.IsOpen(b) != keepGoing {
			t.Errorf("with keepGoing %v: a is %v, and b is open: %v", keepGoing, got, board.IsOpen(b))
		}
	}
}

func TestSafetyAloneLeavesALiveGoalOpen(t *testing.T) {
	live := &engine.Goal{Property: &core.Property{Live: []*core.Expr{core.Conj()}}}
	board := engine.NewBoard([]*engine.Goal{live}, false)
	board.ProveSafety(live, engine.Outcome{Verdict: engine.Proved})
	if _, known := board.Safety(live); !known || !board.IsOpen(live) {
		t.Errorf("safety is known: %v; the goal is open: %v", known, board.IsOpen(live))
	}
}

func TestForkSharesOnlyCandidates(t *testing.T) {
	goal := &engine.Goal{}
	board := engine.NewBoard([]*engine.Goal{goal}, false)
	fork := board.Fork(board.Goals())
	fork.Share(core.Conj())
	fork.Establish(core.Conj())
	fork.Reach(goal, 5)
	fork.Settle(goal, engine.Outcome{Verdict: engine.Proved})
	if len(board.Lemmas()) != 1 || len(board.Invariants()) != 0 || board.Bound(goal) != -1 || !board.IsOpen(goal) {
		t.Error("a fork must pass on its candidates, and none of its facts")
	}
}
