package sample_test

import (
	"slices"
	"testing"

	"kinduct/internal/search/engine"
	"kinduct/internal/search/sample"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/sizing"
	"kinduct/internal/tla/value"
)

func grown(t *testing.T, body, config string, steps int) (*sample.Sampler, *engine.Job) {
	t.Helper()
	model := modeltest.Load(t, "---- MODULE Test ----\nEXTENDS Integers\n"+body+"\n====", "INIT Init NEXT Next "+config)
	job := engine.NewJob(sizing.Single(&core.Instance{Model: model}), engine.Options{})
	s := sample.New(t.Context(), job, job.Instance)
	s.Grow(t.Context(), steps)
	return s, job
}

const grid = `VARIABLES x, y
Init == x = 0 /\ y = 0
Next == (x' = x + 1 /\ y' = y) \/ (y' = y + 1 /\ x' = x)
Square == x < 5 /\ y < 5`

func TestSmallModelIsSampledWhole(t *testing.T) {
	if s, _ := grown(t, grid, "CONSTRAINT Square", 1000); !s.Complete() || len(s.States()) != 25 || len(s.Notable(0)) != 25 {
		t.Errorf("got %d states, %d of them notable, want all 25", len(s.States()), len(s.Notable(0)))
	}
}

// A single Cancel, which is always possible, ends all hope of the fault.
func TestWalksGetPastASpoiler(t *testing.T) {
	s, job := grown(t, `CONSTANT Node VARIABLES stage, live
Init == stage = [n \in Node |-> "new"] /\ live = TRUE
Ask(n) == live /\ stage[n] = "new" /\ stage' = [stage EXCEPT ![n] = "asked"] /\ UNCHANGED live
Agree(n) == live /\ stage[n] = "asked" /\ stage' = [stage EXCEPT ![n] = "agreed"] /\ UNCHANGED live
Cancel == live' = FALSE /\ UNCHANGED stage
Next == Cancel \/ \E n \in Node : Ask(n) \/ Agree(n)
Inv == \E n \in Node : stage[n] # "agreed"`, "CONSTANT Node = {a, b, c, d, e, f, g, h} INVARIANT Inv", 1000)
	goal := job.Board.Goals()[0]
	states, found := s.Fault(goal)
	if _, confirmed := engine.Confirm(s.Evaluator, goal, states); !found || !confirmed {
		t.Errorf("found: %v, confirmed: %v", found, confirmed)
	}
}

func TestApproachReachesItsTarget(t *testing.T) {
	s, _ := grown(t, `VARIABLE set
Init == set = {}
Next == \E n \in 1..20 : set' = set \cup {n}`, "", 600)
	target := core.State{value.Range(4, 15)}
	s.Approach(t.Context(), target, 30)
	if !slices.ContainsFunc(s.Notable(0), func(state core.State) bool { return value.Equal(state[0], target[0]) }) {
		t.Error("the target is reachable, but no sample")
	}
}
