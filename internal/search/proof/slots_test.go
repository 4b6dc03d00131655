package proof_test

import (
	"slices"
	"testing"

	"kinduct/internal/formula/system"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/proof"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/sizing"
	"kinduct/internal/tla/value"
)

// No record of the samples has two different fields, and each counterexample needs one.
const slotted = `---- MODULE Test ----
EXTENDS Integers, FiniteSets, TLC
VARIABLES bag, set, gap
Pair(a, b) == [from |-> a, to |-> b]
Init == bag = [m \in {Pair(n, n) : n \in 1..20} |-> 1] /\ set = DOMAIN bag /\ gap = 0
Next == \/ \E m \in DOMAIN bag : bag' = [bag EXCEPT ![m] = 0] /\ gap' = m.to - m.from /\ UNCHANGED set
        \/ \E m \in set : set' = set \ {m} /\ gap' = m.from - m.to + 40 * (m.from - m.to) /\ UNCHANGED bag
OfBag == gap # 7
OfSet == gap # 41
====`

func TestSlotsHoldAnyRecordAndStepAsTheEvaluatorDoes(t *testing.T) {
	newJob(t, "") // skips without a solver
	for _, goal := range []string{"OfBag", "OfSet"} {
		t.Run(goal, func(t *testing.T) {
			model := modeltest.Load(t, slotted, "INIT Init NEXT Next INVARIANT "+goal)
			job := engine.NewJob(sizing.Single(&core.Instance{Model: model}), engine.Options{})
			ev, options := eval.New(t.Context(), job.Instance), system.Options{Slots: system.Slots{OfSets: 3, OfBags: 3}}
			if err := ev.Initial(func(s core.State) bool { options.Samples = append(options.Samples, s); return true }); err != nil {
				t.Fatal(err)
			}
			c, err := proof.NewChecker(t.Context(), job, proof.Domain{Instance: job.Instance, Options: options})
			if err != nil {
				t.Fatal(err)
			}
			defer c.Close()
			roots := new(proof.Claims).OfGoal(job.Board.Goals()[0])
			c.Add(roots...)
			failure, err := c.Check(t.Context(), limit, roots...)
			if err != nil || failure == nil || !failure.Refuted {
				t.Fatalf("got %+v and %v, want a counterexample", failure, err)
			}
			before, after, err := c.Counterexample(t.Context(), failure)
			if err != nil {
				t.Fatal(err)
			}
			found := false
			err = ev.Successors(before, func(_ int, next core.State) bool {
				found = slices.EqualFunc(next, after, value.Equal)
				return !found
			})
			if !found || err != nil {
				t.Errorf("%v does not lead to %v: %v", before, after, err)
			}
		})
	}
}
