package portfolio

import (
	"testing"

	"kinduct/internal/search/engine"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/model"
	"kinduct/internal/tla/sizing"
	"kinduct/internal/tla/value"
)

// Going up makes each property false, and going down makes it raise an error. The nearer of the two stands.
func TestVerdictDoesNotDependOnWhichFaultIsFound(t *testing.T) {
	const spec = `---- MODULE Test ----
EXTENDS Integers
CONSTANT S
VARIABLE n
Init == n = 0
Next == \E s \in S : n' = n + 1 \/ n' = n - 1
FalseFirst == n < 2 /\ 1 \div (n + 3) >= 0
ErrorFirst == n < 3 /\ 1 \div (n + 2) >= 0
====`
	m := modeltest.LoadWith(t, spec, "INIT Init NEXT Next INVARIANTS FalseFirst ErrorFirst", model.Options{Open: []string{"S"}})
	for _, size := range []int{3, 500} {
		family, err := sizing.New(t.Context(), m, sizing.Setting{Name: "S", IsSet: true, Min: &size, Max: &size})
		if err != nil {
			t.Fatal(err)
		}
		r := &run{job: engine.NewJob(family, engine.Options{KeepGoing: true}), cores: &scheduler{cores: 1}}
		for i, want := range []engine.Verdict{engine.Violated, engine.Error} {
			for _, direction := range []int{1, -1} {
				d, found := Decision{Goal: r.job.Board.Goals()[i]}, false
				for states := []core.State(nil); !found; {
					states = append(states, core.State{value.Int(direction * len(states))})
					d.Outcome, found = engine.Confirm(eval.New(t.Context(), r.job.Instance), d.Goal, states)
				}
				d.Engine = engine.Simulate
				if err := r.shorten(t.Context(), &d); err != nil || d.Verdict != want || d.Instance != r.job.Instance {
					t.Errorf("%s at size %d, found in direction %d: got %s (%v), want %s", d.Name, size, direction, d.Verdict, err, want)
				}
			}
		}
	}
}
