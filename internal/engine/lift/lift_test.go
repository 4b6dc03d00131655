package lift_test

import (
	"testing"

	"kinduct/internal/engine"
	"kinduct/internal/engine/explicit"
	"kinduct/internal/engine/lift"
	"kinduct/internal/model"
	"kinduct/internal/model/modeltest"
	"kinduct/internal/sizing"
)

const spec = `---- MODULE Test ----
EXTENDS Integers, FiniteSets
CONSTANT S
VARIABLES phase, mail, clock, done
Init == phase = [s \in S |-> 0] /\ mail = {} /\ clock = 0 /\ done = FALSE
Wake(s) == phase[s] = 0 /\ phase' = [phase EXCEPT ![s] = 1] /\ clock' = clock + 1 /\ UNCHANGED <<mail, done>>
Vote(s) == phase[s] = 1 /\ phase' = [phase EXCEPT ![s] = 2] /\ mail' = mail \cup {[from |-> s]} /\ UNCHANGED <<clock, done>>
Close == (\A s \in S : [from |-> s] \in mail) /\ done' = TRUE /\ UNCHANGED <<phase, mail, clock>>
Next == Close \/ \E s \in S : Wake(s) \/ Vote(s)
OneVote == Cardinality(mail) < 2
Open == ~done
Quick == done => clock > 2
====`

func TestTrace(t *testing.T) {
	const size = 30
	// The number of states at the large size, or 0 if the invariant holds there.
	for invariant, want := range map[string]int{"OneVote": 5, "Open": 2*size + 2, "Quick": 0} {
		m := modeltest.LoadWith(t, spec, "INIT Init NEXT Next INVARIANT "+invariant, model.Options{Open: []string{"S"}})
		family, err := sizing.New(t.Context(), m, sizing.Setting{Name: "S", IsSet: true, Min: new(size), Max: new(size)})
		if err != nil {
			t.Fatal(err)
		}
		large := engine.NewJob(family, engine.Options{Workers: 1})
		small, goal := large.At(family.Instance(2)), large.Board.Goals()[0]
		if err := explicit.Run(t.Context(), small); err != nil || small.Board.Outcome(goal).Verdict != engine.Violated {
			t.Fatalf("%s is not violated at size 2: %v", invariant, err)
		}
		got := 0
		if outcome, ok := lift.Trace(t.Context(), large, goal, small.Board.Outcome(goal)); ok && outcome.Instance == large.Instance {
			got = len(outcome.Trace.States)
		}
		if got != want {
			t.Errorf("%s: got %d states, want %d", invariant, got, want)
		}
	}
}
