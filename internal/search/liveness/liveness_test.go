package liveness_test

import (
	"slices"
	"strings"
	"testing"

	"kinduct/internal/search/engine"
	"kinduct/internal/search/liveness"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/testkit/temporaltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/sizing"
)

const plainConfig = "SPECIFICATION Spec\nPROPERTY Live\nCHECK_DEADLOCK FALSE\n"

func run(t *testing.T, model *core.Model) *engine.Job {
	t.Helper()
	job := engine.NewJob(sizing.Single(&core.Instance{Model: model}), engine.Options{Workers: 2})
	if err := liveness.Run(t.Context(), job); err != nil {
		t.Fatal(err)
	}
	return job
}

func outcomeOf(job *engine.Job) engine.Outcome { return job.Board.Outcome(job.Board.Goals()[0]) }

func load(t *testing.T, body, config string) *core.Model {
	t.Helper()
	return modeltest.Load(t, "---- MODULE Test ----\nEXTENDS Integers, TLC\n"+body+"\n====\n", plainConfig+config)
}

// shape writes a trace of the first variable, with its loop in brackets.
func shape(trace *core.Trace) string {
	var words []string
	for i, state := range trace.States {
		if words = append(words, state[0].String()); trace.Lasso && i == trace.Loop {
			words[i] = "[" + words[i]
		}
	}
	if trace.Lasso {
		return strings.Join(words, " ") + "]"
	}
	return strings.Join(words, " ")
}

// A wheel turns through 0, 1, 2, and can leave for 3 from 1.
const wheel = `VARIABLE x
Turn == x < 3 /\ x' = (x + 1) % 3
Leave == x = 1 /\ x' = 3
Gone(n) == <>(x = n)
Spec == x = 0 /\ [][Turn \/ Leave]_x /\ `

func TestVerdictsAndLassos(t *testing.T) {
	const weak, strong = `WF_x(Turn) /\ WF_x(Leave)`, `WF_x(Turn) /\ SF_x(Leave)`
	for _, c := range []struct {
		fairness, property string
		verdict            engine.Verdict
		trace              string
	}{
		{"TRUE", "Gone(1)", engine.Violated, "[0]"},
		{weak, "Gone(1)", engine.Proved, ""},
		{weak, "Gone(3)", engine.Violated, "[0 1 2]"},
		{strong, "Gone(3)", engine.Proved, ""},
		{strong, "Gone(2)", engine.Violated, "0 1 [3]"},
		{`WF_x(Turn \/ Leave)`, "x = 2 ~> x = 1", engine.Proved, ""},
		{`WF_x(x' = x)`, "Gone(1)", engine.Violated, "[0]"},
		{weak, `\A n \in 0..1 : Gone(n)`, engine.Proved, ""},
		{weak, `\E n \in 2..3 : Gone(n)`, engine.Proved, ""},
		{weak, `\E n \in {} : Gone(n)`, engine.Violated, "[0 1 2]"},
		{weak, `LET F(n) == Gone(n + 1) IN IF x = 0 THEN F(0) ELSE F(8)`, engine.Proved, ""},
		{weak, `Gone(3) <=> <>[](x = 3)`, engine.Proved, ""},
		{weak, `[]<><<Turn>>_x`, engine.Violated, "0 1 [3]"},
		{strong, `<>[][FALSE]_x`, engine.Proved, ""},
		{weak, `<><<Leave>>_x`, engine.Violated, "[0 1 2]"},
		{weak, `[](x = 2 => <><<Turn>>_x)`, engine.Proved, ""},
		{weak, `SF_x(Leave)`, engine.Violated, "[0 1 2]"},
		{strong, `WF_x(Turn \/ Leave)`, engine.Proved, ""},
		{`(x < 3 ~> x = 3)`, `<>[](x = 3)`, engine.Proved, ""},
		{`\E n \in 1..2 : []<>(x = n)`, `[]<>(x < 3)`, engine.Proved, ""},
		{weak, `x = 0 /\ [](x < 3) /\ Gone(1)`, engine.Violated, "0 1 3"},
		{weak, `[]<>(1 \div (2 - x) > -5)`, engine.Error, "0 1 2"},
		{weak, `x = 3 ~> 3 \div x = 1`, engine.Error, "0"},
		{weak, `<>(x = 0 \/ 3 \div (x - 1) = 7)`, engine.Error, "0 1"},
		{weak, `Gone(0) \/ <>(3 \div x = 7)`, engine.Proved, ""},
		{weak, `<>(3 \div x = 7) \/ Gone(0)`, engine.Error, "0"},
		{weak, `[](x > 0 => (3 \div x = 3 => <>(x > 1)))`, engine.Proved, ""},
		{`WF_x(3 \div (x - 2) = 7 /\ x' = 0)`, "Gone(0)", engine.Error, "0 1 2"},
		{`SF_x(x' = 0 /\ x = 2) /\ []<><<1 \div (3 - x') < 7>>_x`, "Gone(0)", engine.Error, "0 1 3"},
		{`[]<><<1 \div (x' - x) < 7>>_x`, "Gone(1)", engine.Proved, ""},
		{weak, `\A n \in Nat : Gone(n)`, engine.Unknown, ""},
		{weak, `\A n \in 0..x : Gone(n)`, engine.Unknown, ""},
	} {
		t.Run(c.fairness+" => "+c.property, func(t *testing.T) {
			got := outcomeOf(run(t, load(t, wheel+c.fairness+"\nLive == "+c.property, "")))
			if got.Verdict != c.verdict {
				t.Fatalf("%s (%s), want %s", got.Verdict, got.Reason, c.verdict)
			}
			if got.Trace != nil && shape(got.Trace) != c.trace {
				t.Errorf("trace %s, want %s", shape(got.Trace), c.trace)
			}
		})
	}
}

func TestStutteringIsExplained(t *testing.T) {
	for fairness, note := range map[string]string{
		"WF_x(Leave)":               "could go on by Turn",
		`WF_x(Turn) /\ SF_x(Leave)`: "No action can change the last state",
	} {
		got := outcomeOf(run(t, load(t, wheel+fairness+"\nLive == Gone(2)", "")))
		if !strings.Contains(strings.Join(got.Notes, " "), note) {
			t.Errorf("under %s the notes are %q, want %q", fairness, got.Notes, note)
		}
	}
}

const counter = `VARIABLES x, n
Next == x' = 1 - x /\ n' = n + 1
Spec == x = 0 /\ n = 0 /\ [][Next]_<<x, n>> /\ WF_x(Next)
Few == n < 5
Parity == x
`

func TestConstraintLeavesNoFairBehaviour(t *testing.T) {
	got := outcomeOf(run(t, load(t, counter+"Live == <>(x = 2)", "CONSTRAINT Few")))
	if got.Verdict != engine.Proved || got.Assuming&engine.OnConstraint == 0 {
		t.Errorf("%s assuming %s, want proved assuming the constraint", got.Verdict, got.Assuming)
	}
	if !strings.Contains(strings.Join(got.Notes, " "), "No fair behaviour") {
		t.Errorf("the notes are %q, and do not say that the proof is vacuous", got.Notes)
	}
	got = outcomeOf(run(t, load(t, wheel+"WF_x(Turn)\nLow == x < 3\nLive == Gone(2)", "CONSTRAINT Low")))
	if got.Verdict != engine.Proved || len(got.Notes) > 0 {
		t.Errorf("with a fair behaviour left it is %s with the notes %q", got.Verdict, got.Notes)
	}
}

func TestLoopClosesOnView(t *testing.T) {
	got := outcomeOf(run(t, load(t, counter+"Live == <>[](x = 0)", "VIEW Parity")))
	if got.Verdict != engine.Violated || got.Assuming&engine.OnView == 0 || shape(got.Trace) != "[0 1]" {
		t.Errorf("%s (%s) assuming %s, want a lasso under the view", got.Verdict, got.Reason, got.Assuming)
	}
}

func TestViolationInAnInfiniteModel(t *testing.T) {
	got := outcomeOf(run(t, load(t, `VARIABLE x
Next == x' = x + 1 \/ (x = 2 /\ x' = 1)
Spec == x = 0 /\ [][Next]_x /\ WF_x(Next)
Live == <>(x = 5)`, "")))
	if got.Verdict != engine.Violated || shape(got.Trace) != "0 [1 2]" {
		t.Errorf("%s (%s), want the lasso 0 [1 2]", got.Verdict, got.Reason)
	}
}

// Under the symmetry, handing the token on would look like keeping it.
func TestSymmetryIsNotUsed(t *testing.T) {
	job := run(t, load(t, `CONSTANT P
VARIABLE x
Next == x' \in P \ {x}
Spec == x \in P /\ [][Next]_x /\ WF_x(Next)
Swaps == Permutations(P)
Live == \A p \in P : []<>(x = p)`, "CONSTANT P = {a, b}\nSYMMETRY Swaps"))
	if got := outcomeOf(job); got.Verdict != engine.Proved || got.Assuming&engine.OnSymmetry != 0 || job.Board.Search().Distinct != 2 {
		t.Errorf("%s assuming %s, want proved on 2 states", got.Verdict, got.Assuming)
	}
	if !strings.Contains(strings.Join(job.Board.Warnings(), " "), "SYMMETRY is not used") {
		t.Errorf("the warnings are %q", job.Board.Warnings())
	}
}

// The torus is one component, large enough for the whole crew, and has 40 strong fairness conditions.
func TestManyStrongConditionsOnALargeComponent(t *testing.T) {
	for rows, want := range map[string]engine.Verdict{"0..39": engine.Proved, "0..38": engine.Violated} {
		got := outcomeOf(run(t, load(t, `VARIABLES x, y
Along == x' = (x + 1) % 40 /\ y' = y
Across(r) == y = r /\ x = 7 /\ y' = (y + 1) % 40 /\ x' = x
Spec == x = 0 /\ y = 0 /\ [][Along \/ \E r \in 0..39 : Across(r)]_<<x, y>> /\ WF_x(Along) /\ \A r \in `+rows+` : SF_y(Across(r))
Live == []<>(y = 0) /\ WF_y(y = 5 /\ y' = 6 /\ x' = x)`, "")))
		if got.Verdict != want {
			t.Errorf("with fair rows %s: %s (%s), want %s", rows, got.Verdict, got.Reason, want)
		}
	}
}

func figure(job *engine.Job, name string) int64 {
	for _, f := range job.Board.Stats().Figures() {
		if f.Name == name {
			return f.Count
		}
	}
	return 0
}

// The grid has enough states that the sketch is trusted before the far corner is reached.
func TestSketch(t *testing.T) {
	const grid = `VARIABLES x, y
Right == x < 149 /\ x' = x + 1 /\ y' = y
Up == y < 149 /\ y' = y + 1 /\ x' = x
Spec == x = 0 /\ y = 0 /\ [][Right \/ Up]_<<x, y>> /\ WF_x(Right)
Live == `
	for _, c := range []struct {
		property          string
		verdict           engine.Verdict
		states            int // of the trace
		cleared, repeated int64
	}{
		{"x = 7 ~> x > 3", engine.Proved, 0, 1, 0},
		{"WF_x(x < 149 /\\ x' = x + 1)", engine.Proved, 0, 1, 0},
		{"<>(x = 149)", engine.Proved, 0, 0, 0},
		{"x + y = 290 ~> x = 149", engine.Proved, 0, 0, 1},
		{"x + y = 290 ~> y = 149", engine.Violated, 291, 0, 1},
		{"x + y = 298 ~> FALSE", engine.Violated, 299, 0, 1},
		{"[]<>(1 \\div (298 - x - y) >= 0)", engine.Error, 299, 0, 1},
	} {
		job := run(t, load(t, grid+c.property, ""))
		got, states := outcomeOf(job), 0
		if got.Trace != nil {
			states = len(got.Trace.States)
		}
		cleared, repeated := figure(job, "properties that needed no graph"), figure(job, "searches repeated for liveness")
		if got.Verdict != c.verdict || states != c.states || cleared != c.cleared || repeated != c.repeated {
			t.Errorf("%s: %s (%s) with %d states, %d cleared and %d repeated", c.property, got.Verdict, got.Reason, states, cleared, repeated)
		}
	}
}

// A run that goes on from a checkpoint has not seen the steps before it, so its sketch must clear nothing.
func TestViolationAfterAResume(t *testing.T) {
	options := engine.Options{Enumeration: engine.Enumeration{Checkpoint: t.TempDir()}}
	for _, kept := range []int64{0, 4} {
		job := engine.NewJob(sizing.Single(&core.Instance{Model: load(t, wheel+"WF_x(Turn)\nLive == Gone(3)", "")}), options)
		if err := liveness.Run(t.Context(), job); err != nil {
			t.Fatal(err)
		}
		if got := outcomeOf(job); got.Verdict != engine.Violated || figure(job, "states from the checkpoint") != kept {
			t.Errorf("%s, with %d states from the checkpoint", got.Verdict, figure(job, "states from the checkpoint"))
		}
	}
}

// A violation has passed the lasso checker, or it would be unknown. For a proof, the checker is given the shortest lassos.
func TestTableauAgreesWithTheLassoChecker(t *testing.T) {
	verdicts, cleared := map[engine.Verdict]int{}, int64(0)
	for seed := range temporaltest.Seeds(300) {
		spec := temporaltest.Spec(seed)
		job := run(t, modeltest.Load(t, spec, temporaltest.Config))
		got := outcomeOf(job)
		verdicts[got.Verdict]++
		cleared += figure(job, "properties that needed no graph")
		if got.Verdict == engine.Violated {
			continue
		} else if got.Verdict != engine.Proved {
			t.Fatalf("seed %d: %s (%s)\n%s", seed, got.Verdict, got.Reason, spec)
		}
		ev, budget := eval.New(t.Context(), job.Instance), 60
		eachLasso(t, ev, func(states []core.State, loop int) bool {
			if outcome, violates := engine.ConfirmLasso(ev, job.Board.Goals()[0], states, loop); violates {
				t.Fatalf("seed %d: proved, but violated by %v\n%s", seed, outcome.Trace, spec)
			}
			budget--
			return budget > 0
		})
	}
	if verdicts[engine.Proved] < 100 || verdicts[engine.Violated] < 100 || cleared < 30 || int(cleared) > verdicts[engine.Proved]-10 {
		t.Errorf("the verdicts are one-sided: %v, and %d are from the sketch", verdicts, cleared)
	}
}

// eachLasso yields the lassos of a model from the shortest up, until visit returns false.
func eachLasso(t *testing.T, ev *eval.Evaluator, visit func(states []core.State, loop int) bool) {
	var paths [][]core.State
	err := ev.Initial(func(state core.State) bool {
		paths = append(paths, []core.State{state})
		return true
	})
	for more := true; more && err == nil && len(paths) > 0; paths = paths[1:] {
		path := paths[0]
		last := path[len(path)-1]
		more = visit(path, len(path)-1)
		err = ev.Successors(last, func(_ int, next core.State) bool {
			if last.Equal(next) {
				return true
			}
			if loop := slices.IndexFunc(path, func(s core.State) bool { return s.Equal(next) }); loop >= 0 {
				more = more && visit(path, loop)
			}
			paths = append(paths, append(slices.Clip(path), next))
			return true
		})
	}
	if err != nil {
		t.Fatal(err)
	}
}
