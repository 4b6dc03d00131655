package portfolio_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"kinduct/internal/check/portfolio"
	"kinduct/internal/formula/smt"
	"kinduct/internal/search/engine"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/model"
	"kinduct/internal/tla/sizing"
)

// rollCall lets the members of S answer one by one, and then start again.
const rollCall = `---- MODULE Test ----
EXTENDS Integers, FiniteSets
CONSTANTS S, N
VARIABLES present, rounds
%s
Init == present = {} /\ rounds = 0
Answer(s) == s \notin present /\ present' = present \cup {s} /\ UNCHANGED rounds
Again == present = S /\ present' = {} /\ rounds' = Count
Next == Again \/ \E s \in S : Answer(s)
Inside == present \subseteq S
Few == Cardinality(present) < N
First == rounds = 0
Bounded == rounds < 2
====`

var (
	anySize  = []sizing.Setting{{Name: "S", IsSet: true}}
	anyValue = []sizing.Setting{{Name: "N"}}
)

func sizes(from, to int) []sizing.Setting {
	return []sizing.Setting{{Name: "S", IsSet: true, Min: &from, Max: &to}}
}

func load(t *testing.T, defs, config string) *core.Model {
	if !strings.Contains(defs, "Count ==") {
		defs += "\nCount == 1"
	}
	config = "CONSTANTS S = {a, b} N = 4 INIT Init NEXT Next CHECK_DEADLOCK FALSE " + config
	return modeltest.LoadWith(t, fmt.Sprintf(rollCall, defs), config, model.Options{Open: []string{"S", "N"}})
}

// summary gives the verdict of each goal, then the sizes that are numbers.
func summary(result *portfolio.Result) string {
	var parts []string
	for _, d := range result.Goals {
		name := d.Name
		if d.Kind == engine.Assumption {
			name = "ASSUME"
		}
		part := fmt.Sprint(name, " ", d.Verdict)
		if d.Assuming&engine.OnConstraint != 0 {
			part += " (constraint)"
		}
		parts = append(parts, part)
	}
	for _, size := range result.Sizes {
		if size.Value != nil {
			parts = append(parts, fmt.Sprint(size.Name, "=", *size.Value))
		}
	}
	return strings.Join(parts, ", ")
}

func TestCheck(t *testing.T) {
	symbolic, keepGoing := engine.Options{Engine: engine.Symbolic}, engine.Options{KeepGoing: true}
	for _, c := range []struct {
		name, defs, config string
		options            engine.Options
		settings           []sizing.Setting
		want, note, reason string
	}{
		{name: "proof", config: "INVARIANT Inside", want: "Inside proved, Evaluation proved"},
		{name: "constraint", defs: "Count == rounds + 1", config: "INVARIANT Inside CONSTRAINT Bounded",
			want: "Inside proved (constraint), Evaluation proved (constraint)"},
		{name: "a fault stops the run", config: "INVARIANTS Inside First", options: engine.Options{Engine: engine.Explicit},
			want: "Inside unknown, First violated, Evaluation unknown"},
		{name: "keep going", config: "INVARIANTS Inside First", options: keepGoing, want: "Inside proved, First violated, Evaluation proved"},
		{name: "no proof beside an error", defs: "Count == 1 \\div rounds", config: "INVARIANT Inside", options: keepGoing,
			want: "Inside unknown, Evaluation error"},
		{name: "bounded", config: "INVARIANT First", options: engine.Options{Engine: engine.BMC, Depth: 2}, want: "First bounded, Evaluation bounded"},
		{name: "every size", config: "INVARIANT Inside", settings: anySize, want: "Inside proved, Evaluation proved"},
		{name: "a range of sizes", config: "INVARIANT Few", settings: sizes(1, 3), options: symbolic, want: "Few proved, Evaluation proved"},
		{name: "the smallest size", config: "INVARIANT Few", settings: anySize, options: keepGoing,
			want: "Few violated, Evaluation proved, S=4", note: "proved at S=1..3"},
		{name: "the smallest size in a range", config: "INVARIANT Few", settings: sizes(5, 9), options: keepGoing,
			want: "Few violated, Evaluation proved, S=5"},
		{name: "a large size", config: "INVARIANT First", settings: sizes(60, 60), options: keepGoing, want: "First violated, Evaluation proved, S=60"},
		{name: "an error of a temporal formula at a large size", defs: "Some == <>(1 \\div (rounds - 1) < 0)", config: "PROPERTY Some",
			settings: sizes(60, 60), options: keepGoing, want: "Some error, Evaluation proved, S=60"},
		{name: "no size is a proof of any", config: "INVARIANT Inside", defs: "ASSUME Cardinality(S) < 3", settings: anySize,
			options: engine.Options{Engine: engine.Explicit}, want: "Inside unknown, Evaluation unknown", note: "proved at S=1..2"},
		{name: "false assumption", defs: "ASSUME N < 0", want: "ASSUME violated"},
		{name: "false at a large size", defs: "ASSUME Cardinality(S) < 9", settings: sizes(50, 50), want: "ASSUME violated, S=50"},
		{name: "no value", defs: "ASSUME N > 0 /\\ N < 1", settings: anyValue, want: "ASSUME violated"},
		{name: "an assumption that no size can evaluate", defs: "ASSUME \\A n \\in Nat : n + Cardinality(S) > 0", settings: anySize,
			want: "ASSUME unknown", reason: "cannot enumerate Nat"},
		{name: "an assumption that is an error at every size", defs: "ASSUME S = 1", settings: anySize, want: "ASSUME error, S=1"},
		{name: "a smaller size that cannot be told", defs: "ASSUME Cardinality(S) = 5 \\/ Cardinality(S) = 1 \\/ \\A n \\in Nat : n >= 0",
			config: "INVARIANT Few", settings: anySize, options: keepGoing, want: "Few violated, Evaluation proved, S=5", note: "S=2 was not searched"},
		{name: "only a distant value", defs: "ASSUME N > 9999999", settings: anyValue, want: "ASSUME unknown"},
	} {
		t.Run(c.name, func(t *testing.T) {
			result, err := portfolio.Check(t.Context(), load(t, c.defs, c.config), portfolio.Request{Options: c.options, Settings: c.settings})
			if err != nil {
				t.Fatal(err)
			}
			first := result.Goals[0]
			if got := summary(result); got != c.want || !strings.Contains(strings.Join(first.Notes, " "), c.note) || !strings.Contains(first.Reason, c.reason) {
				t.Errorf("got %s, want %s\nreason: %s\nnotes: %q", got, c.want, first.Reason, first.Notes)
			}
		})
	}
}

func TestSymbolicNeverProvesByEnumeration(t *testing.T) {
	request := portfolio.Request{Options: engine.Options{Engine: engine.Symbolic}}
	result, err := portfolio.Check(t.Context(), load(t, "", "INVARIANT Inside"), request)
	if err != nil {
		t.Fatal(err)
	}
	if d := result.Goals[0]; d.Verdict != engine.Proved || d.Engine == engine.Explicit || result.Search != nil {
		t.Errorf("got %v by %v", d.Verdict, d.Engine)
	}
}

func TestMissingSolver(t *testing.T) {
	m := load(t, "", "INVARIANT Inside")
	request := portfolio.Request{Options: engine.Options{Engine: engine.Symbolic, Solver: "no-such-solver"}}
	var missing *smt.MissingError
	if _, err := portfolio.Check(t.Context(), m, request); !errors.As(err, &missing) {
		t.Errorf("got %v", err)
	}
	request.Engine = engine.Explicit
	if result, err := portfolio.Check(t.Context(), m, request); err != nil || result.Verdict != engine.Proved {
		t.Errorf("the explicit engine needs no solver, but gave %v, %v", result, err)
	}
}

func TestInterruptGivesUnknown(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	request := portfolio.Request{Options: engine.Options{Engine: engine.BMC, Depth: 1000}}
	request.Progress = func(engine.Progress) { cancel() }
	result, err := portfolio.Check(ctx, load(t, "", "INVARIANT Inside"), request)
	if err != nil || result.Verdict != engine.Unknown || !strings.Contains(result.Goals[0].Reason, "interrupted") {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestWarningsAreOfWhatWasAskedFor(t *testing.T) {
	for _, c := range []struct {
		defs, config string
		want         []string
	}{
		{"Never == FALSE", "CONSTRAINT Never", []string{engine.NoInitialState}},
		{"Several == Cardinality(S) > 1", "CONSTRAINT Several", nil},
		{"ASSUME 1 \\div (Cardinality(S) - 1) >= 0", "INVARIANT Inside",
			[]string{"S=1 was not searched, because the assumptions cannot be evaluated there: Test.tla:5:8: 1 is divided by zero."}},
	} {
		result, err := portfolio.Check(t.Context(), load(t, c.defs, c.config), portfolio.Request{Settings: anySize})
		if err != nil || !slices.Equal(result.Warnings, c.want) {
			t.Errorf("%s: got %+v, %v", c.defs, result, err)
		}
	}
}

func TestALargeSetOfTheModelFileIsProvedAbstractly(t *testing.T) {
	members := make([]string, 300)
	for i := range members {
		members[i] = fmt.Sprint("s", i)
	}
	config := fmt.Sprintf("CONSTANTS S = {%s} N = 301 INIT Init NEXT Next INVARIANT Few", strings.Join(members, ","))
	m := modeltest.Load(t, fmt.Sprintf(rollCall, "Count == 1"), config)
	result, err := portfolio.Check(t.Context(), m, portfolio.Request{Options: engine.Options{Engine: engine.Induction}})
	if err != nil || result.Verdict != engine.Proved || len(result.Sizes) > 0 {
		t.Errorf("got %+v, %v; want a proof, and no sizes, since none was asked for", result, err)
	}
}

// On the abstract domain any member may fail first, so the step is lost there and Low holds. That no step fails
// is easy to prove on the listed domain, but the two proofs must not be joined.
func TestProofsOnDifferentDomainsAreNotJoined(t *testing.T) {
	const spec = `---- MODULE Test ----
EXTENDS Integers
CONSTANTS S, First
VARIABLE n
Init == n = 0
Next == n' = IF \E s \in S : s = First \/ 1 \div (n - n) = 1 THEN n + 1 ELSE n
Low == n < 100000
====`
	m := modeltest.Load(t, spec, "CONSTANTS S = {a, b, c, d, e} First = a INIT Init NEXT Next INVARIANT Low CHECK_DEADLOCK FALSE")
	result, err := portfolio.Check(t.Context(), m, portfolio.Request{Options: engine.Options{Engine: engine.Induction, NoInfer: true, Depth: 2}})
	if want := "Low unknown, Evaluation proved"; err != nil || summary(result) != want {
		t.Errorf("got %s (%v), want %s", summary(result), err, want)
	}
}
