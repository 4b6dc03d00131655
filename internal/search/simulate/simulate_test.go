package simulate

import (
	"fmt"
	"testing"

	"kinduct/internal/search/engine"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/sizing"
)

const climb = `---- MODULE M ----
EXTENDS Integers
CONSTANT Top
VARIABLES x, held
Init == x = 0 /\ held \in SUBSET (1..Top)
Up == x < Top /\ x' = x + 1 /\ UNCHANGED held
Fall == x < Top /\ x' = 0 /\ UNCHANGED held
Swap == x = 0 /\ held' \in SUBSET (1..Top) /\ UNCHANGED x
Next == Up \/ Fall \/ Swap
Low == x < 18
Safe == x >= 0
Defined == 1 \div (x - 2) # 7
====`

func family(t *testing.T, config string) *sizing.Family {
	t.Helper()
	f, err := sizing.New(t.Context(), modeltest.Load(t, climb, "INIT Init NEXT Next "+config))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func firstOutcome(t *testing.T, config string, options engine.Options) engine.Outcome {
	t.Helper()
	options.Engine = engine.Simulate
	job := engine.NewJob(family(t, config), options)
	if err := Run(t.Context(), job); err != nil {
		t.Fatal(err)
	}
	return job.Board.Outcome(job.Board.Goals()[0])
}

func TestWalksFindDeepFaults(t *testing.T) {
	for config, want := range map[string]engine.Verdict{
		"CONSTANT Top = 80 INVARIANT Low":                          engine.Violated,
		"CONSTANT Top = 9":                                         engine.Violated,
		"CONSTANT Top = 9 CONSTRAINT Defined CHECK_DEADLOCK FALSE": engine.Error,
	} {
		outcome, again := firstOutcome(t, config, engine.Options{Seed: 5}), firstOutcome(t, config, engine.Options{Seed: 5})
		if outcome.Verdict != want || fmt.Sprint(outcome.Trace) != fmt.Sprint(again.Trace) {
			t.Errorf("%s: got %+v, and then %+v", config, outcome, again)
		}
	}
}

func TestWalksKeepToTheDepth(t *testing.T) {
	outcome := firstOutcome(t, "CONSTANT Top = 3 INVARIANT Safe", engine.Options{Depth: 2})
	if outcome.Verdict != engine.Bounded || outcome.Depth != 2 {
		t.Errorf("got %+v", outcome)
	}
}

func TestWalksFindLassos(t *testing.T) {
	const wheel = `---- MODULE M ----
EXTENDS Integers
VARIABLE x
Next == x' = (x + 1) % 3
Lazy == x = 0 /\ [][Next]_x
Spec == Lazy /\ WF_x(Next)
Settles == <>[](x = 0)
Returns == []<>(x = 2)
Defined == <>(1 \div (x - 1) = 7)
====`
	for config, want := range map[string]engine.Verdict{
		"Spec PROPERTY Settles": engine.Violated,
		"Spec PROPERTY Returns": engine.Bounded,
		"Lazy PROPERTY Returns": engine.Violated,
		"Spec PROPERTY Defined": engine.Error,
	} {
		family := sizing.Single(&core.Instance{Model: modeltest.Load(t, wheel, "SPECIFICATION "+config)})
		job := engine.NewJob(family, engine.Options{Engine: engine.Simulate, Depth: 5})
		Run(t.Context(), job)
		if got := job.Board.Outcome(job.Board.Goals()[0]); got.Verdict != want {
			t.Errorf("%s: got %+v", config, got)
		}
	}
}

func TestWalksGrowBesideOtherEngines(t *testing.T) {
	const timer = `---- MODULE M ----
EXTENDS Integers
VARIABLES left, bit
Next == left > 0 /\ left' = left - 1 /\ bit' \in {0, 1}
Spec == left = 3000 /\ bit = 0 /\ [][Next]_<<left, bit>>
Runs == []<>(left > 0)
====`
	family := sizing.Single(&core.Instance{Model: modeltest.Load(t, timer, "SPECIFICATION Spec PROPERTY Runs CHECK_DEADLOCK FALSE")})
	job := engine.NewJob(family, engine.Options{Engine: engine.Auto})
	Run(t.Context(), job)
	if got := job.Board.Outcome(job.Board.Goals()[0]); got.Verdict != engine.Violated || len(got.Trace.States) != 3001 {
		t.Errorf("got %v: %s", got.Verdict, got.Reason)
	}
}
