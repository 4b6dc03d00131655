package engine_test

import (
	"testing"

	"kinduct/internal/search/engine"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

func TestConfirm(t *testing.T) {
	model := modeltest.Load(t, `---- MODULE M ----
EXTENDS Integers, FiniteSets, TLC
VARIABLE x
Init == x = 0
Next == \/ x = 0 /\ x' \in 1..5
        \/ x = 2 /\ x' = 1 \div (x - 2)
        \/ x = 3 /\ Assert(FALSE, "three") /\ x' = x
        \/ x = 4 /\ \E s \in SUBSET (1..99) : x' = 1 \div (Cardinality(s) \div 50 - 1)
Inside == x # 5
Small == x < 2
Smooth == [][x' = x + 1]_x
====`, "INIT Init NEXT Next CONSTRAINT Inside INVARIANT Small PROPERTY Smooth")
	goals := map[string]*engine.Goal{}
	for _, goal := range engine.Goals(model) {
		goals[goal.Name] = goal
	}
	for _, c := range []struct {
		goal   string
		values []value.Int
		want   engine.Verdict
	}{
		{"Small", []value.Int{0, 2}, engine.Violated},
		{"Small", []value.Int{0, 5}, engine.Violated},
		{"Small", []value.Int{0, 1}, engine.Unknown},
		{"Small", []value.Int{0, 6}, engine.Unknown},
		{"Small", []value.Int{2}, engine.Unknown},
		{"Small", nil, engine.Unknown},
		{"Smooth", []value.Int{0, 2}, engine.Violated},
		{"Smooth", []value.Int{0, 1}, engine.Unknown},
		{"Deadlock", []value.Int{0, 1}, engine.Violated},
		{"Deadlock", []value.Int{0}, engine.Unknown},
		{"Deadlock", []value.Int{0, 2}, engine.Unknown},
		{"Deadlock", []value.Int{0, 5}, engine.Unknown},
		{"Evaluation", []value.Int{0, 2}, engine.Error},
		{"Evaluation", []value.Int{0, 3}, engine.Violated},
		{"Evaluation", []value.Int{0, 4}, engine.Error},
		{"Evaluation", []value.Int{0}, engine.Unknown},
		{"Evaluation", nil, engine.Unknown},
	} {
		var states []core.State
		for _, v := range c.values {
			states = append(states, core.State{v})
		}
		outcome, confirmed := engine.Confirm(eval.New(t.Context(), &core.Instance{Model: model}), goals[c.goal], states)
		if outcome.Verdict != c.want || confirmed != c.want.Fault() || confirmed != (outcome.Trace != nil) {
			t.Errorf("%s on %v: got %+v, want %v", c.goal, c.values, outcome, c.want)
		}
	}
}
