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

// counter has room for definitions, and for what each step also does.
const counter = `---- MODULE Test ----
EXTENDS Integers, TLC
VARIABLE x
%s
Init == x \in {0, 1}
Next == \E d \in {1, 2} : x' = x + d /\ Also
====`

// search runs bmc to a depth of five.
func search(t *testing.T, spec, config string) *engine.Job {
	m := modeltest.Load(t, spec, "INIT Init NEXT Next "+config)
	job := engine.NewJob(sizing.Single(&core.Instance{Model: m}), engine.Options{Engine: engine.BMC, Depth: 5, KeepGoing: true})
	if err := bmc.Run(t.Context(), job); err != nil {
		t.Fatal(err)
	}
	return job
}

// verdicts gives each goal's verdict, with the length of its trace or its reason.
func verdicts(job *engine.Job) string {
	var texts []string
	for _, goal := range job.Board.Goals() {
		outcome := job.Board.Outcome(goal)
		text := fmt.Sprint(goal.Name, " ", outcome.Verdict)
		if outcome.Trace != nil {
			text += fmt.Sprint(" ", len(outcome.Trace.States))
		} else if outcome.Reason != "" {
			text += ": " + outcome.Reason
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, ", ")
}

func TestVerdictsAndShortestTraces(t *testing.T) {
	for _, c := range []struct{ name, defs, config, want string }{
		{"each goal its own depth", "Also == TRUE A == x # 1 B == x # 6 C == x >= 0", "INVARIANTS A B C",
			"A violated 1, B violated 4, C bounded, Deadlock bounded, Evaluation bounded"},
		{"the last depth counts", "Also == TRUE A == x < 11 B == x < 12", "INVARIANTS A B CHECK_DEADLOCK FALSE",
			"A violated 6, B bounded, Evaluation bounded"},
		{"deadlock", "Also == x < 4", "", "Deadlock violated 3, Evaluation bounded"},
		{"a state outside the constraint is checked, then dropped", "Also == x < 4 Low == x < 4 A == x # 5 B == x # 6",
			"CONSTRAINT Low INVARIANTS A B", "A violated 3, B bounded, Deadlock bounded, Evaluation bounded"},
		{"action constraint", "Also == TRUE Slow == x' = x + 1 A == x # 6", "ACTION_CONSTRAINT Slow INVARIANT A CHECK_DEADLOCK FALSE",
			"A violated 5, Evaluation bounded"},
		{"initial and step parts", "Also == TRUE A == x = 0 B == [][x' # 5]_x C == x < 2", "PROPERTIES A B C CHECK_DEADLOCK FALSE",
			"A violated 1, B violated 3, C bounded, Evaluation bounded"},
		{"error in a step", "Also == 6 \\div (4 - x) # 9", "", "Deadlock bounded, Evaluation error 3"},
		{"error in an invariant", "Also == TRUE A == <<1, 2, 3>>[x + 1] > 0", "INVARIANT A CHECK_DEADLOCK FALSE",
			"A error 2, Evaluation bounded"},
		{"a failure that is not real beside one that is", `Also == TRUE A == {x} \cap {3} \subseteq {v \in {x} : 1 \div (v - v) = 0}`,
			"INVARIANT A CHECK_DEADLOCK FALSE", "A error 2, Evaluation bounded"},
		{"assertion", `Also == Assert(x # 3, "three")`, "CHECK_DEADLOCK FALSE", "Evaluation violated 2"},
		{"a recursion deeper than at first unfolded", "Also == TRUE RECURSIVE F(_) F(n) == IF n = 0 THEN 0 ELSE 1 + F(n - 1) A == F(3 * x) # 33",
			"INVARIANT A CHECK_DEADLOCK FALSE", "A violated 6, Evaluation bounded"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := verdicts(search(t, fmt.Sprintf(counter, c.defs), c.config)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

// A real error elsewhere must not excuse the loss of a step whose failure is not real.
func TestAnErrorDoesNotHideALostStep(t *testing.T) {
	const spec = `---- MODULE Test ----
EXTENDS Integers
VARIABLES n, z, bad
Init == n = 0 /\ z \in 0..100 /\ bad = FALSE
Tick == n < 2 /\ n' = n + 1 /\ z' = z /\ bad' = (1 \div z < 0)
Last == n = 2 /\ n' = 3 /\ z' = z /\ bad' = (%s)
Next == Tick \/ Last
A == ~bad
====`
	for _, endsEarly := range []string{`\E k \in {z, z + 1} : 1 \div (z + 1 - k) = 1`, `ENABLED (n' = 1 \/ n' = 1 \div 0)`} {
		got := verdicts(search(t, fmt.Sprintf(spec, endsEarly), "INVARIANT A CHECK_DEADLOCK FALSE"))
		if !strings.HasPrefix(got, "A unknown") || !strings.HasSuffix(got, "Evaluation error 1") {
			t.Errorf("%s: got %s, want A unknown and an error in the first state", endsEarly, got)
		}
	}
}

func TestProvesWhatTerminates(t *testing.T) {
	for defs, want := range map[string]engine.Verdict{
		"Also == x < 4 A == x < 6": engine.Proved,
		"Also == x < 4 A == x < 5": engine.Violated,
		"Also == TRUE A == x < 99": engine.Bounded,
	} {
		m := modeltest.Load(t, fmt.Sprintf(counter, defs), "INIT Init NEXT Next INVARIANT A CHECK_DEADLOCK FALSE")
		job := engine.NewJob(sizing.Single(&core.Instance{Model: m}), engine.Options{Engine: engine.Symbolic, Depth: 8})
		if err := bmc.Run(t.Context(), job); err != nil {
			t.Fatal(err)
		}
		if got := job.Board.Outcome(job.Board.Goals()[0]).Verdict; got != want {
			t.Errorf("%s: got %v, want %v", defs, got, want)
		}
	}
}
