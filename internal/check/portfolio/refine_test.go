package portfolio

import (
	"testing"

	"kinduct/internal/search/engine"
	"kinduct/internal/search/explicit"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/model"
	"kinduct/internal/tla/sizing"
)

func TestFaultMovesToTheSmallestSize(t *testing.T) {
	const spec = `---- MODULE Test ----
EXTENDS Integers, FiniteSets
CONSTANT S
VARIABLE seen
Init == seen = {}
Next == \E s \in S : seen' = seen \cup {s}
Few == Cardinality(seen) < 4
NoPair == Cardinality(S) = 2 => seen # S
====`
	m := modeltest.LoadWith(t, spec, "INIT Init NEXT Next INVARIANTS Few NoPair", model.Options{Open: []string{"S"}})
	family, err := sizing.New(t.Context(), m, sizing.Setting{Name: "S", IsSet: true})
	if err != nil {
		t.Fatal(err)
	}
	for keepGoing, want := range map[bool]string{true: "Few at S=4", false: "NoPair at S=2"} {
		job := engine.NewJob(family, engine.Options{KeepGoing: keepGoing})
		at, few := job.At(family.Instance(6)), job.Board.Goals()[0]
		if err := explicit.Run(t.Context(), at); err != nil {
			t.Fatal(err)
		}
		job.Board.Settle(few, at.Board.Outcome(few))
		r := &run{job: job, cores: &scheduler{cores: 1}}
		decisions := r.decisions(t.Context())
		if err := r.refine(t.Context(), decisions); err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, d := range decisions {
			if d.Verdict.Fault() {
				got += d.Name + " at " + family.Describe(d.Instance)
			}
		}
		if got != want {
			t.Errorf("with keepGoing %v: got %q, want %q", keepGoing, got, want)
		}
	}
}
