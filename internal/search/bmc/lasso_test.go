package bmc_test

import (
	"fmt"
	"strings"
	"testing"

	"kinduct/internal/search/bmc"
	"kinduct/internal/search/engine"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/sizing"
)

// countdown has a set with too many possible members to list.
const countdown = `---- MODULE Test ----
EXTENDS Integers
VARIABLES x, s
Init == x = 2 /\ \E n \in 1..100 : s = {-n, 0}
Next == x > 0 /\ x' = x - 1 /\ s' = s
A == %s
====`

func TestAnAtomThatMayFailHidesNoFault(t *testing.T) {
	for property, want := range map[string]string{
		`<>[](2 \div x < 0) \/ <>(x = 2)`:               "A error 3,",
		`[]<><<1 \div x' < 0>>_x \/ <>(x = 2)`:          "A error 3,",
		`<>[](x > 0 /\ 2 \div x < 0) \/ <>(x = 2)`:      "A bounded,",
		`<>[](\E i \in s : 1 \div i < 0) => <>(s = {})`: "A unknown: the solver cannot rule out an error",
	} {
		m := modeltest.Load(t, fmt.Sprintf(countdown, property), "INIT Init NEXT Next PROPERTY A CHECK_DEADLOCK FALSE")
		job := engine.NewJob(sizing.Single(&core.Instance{Model: m}), engine.Options{Engine: engine.BMC, Depth: 4})
		if err := bmc.Lassos(t.Context(), job); err != nil {
			t.Fatal(err)
		}
		if got := verdicts(job); !strings.HasPrefix(got, want) {
			t.Errorf("%s:\ngot  %s\nwant %s", property, got, want)
		}
	}
}

// The evaluator stops at the first step that ENABLED finds. The encoder goes on to a division by zero.
func TestAStepThatMayFailHidesNoLasso(t *testing.T) {
	for property, want := range map[string]string{
		`<>[](x = 0)`: "A violated",
		`[]<>(x < 2)`: "A unknown: the solver cannot rule out an error in a step",
	} {
		m := modeltest.Load(t, `---- MODULE Test ----
EXTENDS Naturals
VARIABLE x
Init == x = 0
Next == ENABLED (x' = 0 \/ x' = 1 \div (x - x)) /\ x' = 1 - x
A == `+property+"\n====", "INIT Init NEXT Next PROPERTY A CHECK_DEADLOCK FALSE")
		job := engine.NewJob(sizing.Single(&core.Instance{Model: m}), engine.Options{Engine: engine.BMC, Depth: 4})
		if err := bmc.Lassos(t.Context(), job); err != nil {
			t.Fatal(err)
		}
		if got := verdicts(job); !strings.HasPrefix(got, want) {
			t.Errorf("%s:\ngot  %s\nwant %s", property, got, want)
		}
	}
}
