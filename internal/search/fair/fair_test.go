package fair_test

import (
	"context"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"kinduct/internal/kernel"
	"kinduct/internal/search/bmc"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/fair"
	"kinduct/internal/search/ic3"
	"kinduct/internal/search/liveness"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/testkit/temporaltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/model"
	"kinduct/internal/tla/sizing"
)

type search = func(context.Context, *engine.Job) error

var (
	everySize = sizing.Setting{Name: "P", IsSet: true}
	options   = engine.Options{Workers: 1, Depth: 8, Evidence: true}
)

func sized(n int) sizing.Setting { return sizing.Setting{Name: "P", IsSet: true, Min: &n, Max: &n} }

func load(t *testing.T, spec string) *core.Model {
	t.Helper()
	return modeltest.LoadWith(t, spec, temporaltest.Config, model.Options{Open: []string{"P"}})
}

func module(body string) string {
	return "---- MODULE Test ----\nEXTENDS Integers, FiniteSets\nCONSTANT P\n" + body + "\n====\n"
}

func decide(t *testing.T, run search, m *core.Model, size sizing.Setting, options engine.Options) engine.Outcome {
	t.Helper()
	family, err := sizing.New(t.Context(), m, size)
	if err != nil {
		t.Fatal(err)
	}
	job := engine.NewJob(family, options)
	if err := run(t.Context(), job); err != nil {
		t.Fatal(err)
	}
	return job.Board.Outcome(job.Board.Goals()[0])
}

const (
	desk = `VARIABLES waiting, open
vars == <<waiting, open>>
Ask(p) == waiting' = waiting \cup {p} /\ UNCHANGED open
Serve(p) == open /\ p \in waiting /\ waiting' = waiting \ {p} /\ UNCHANGED open
Flip == open' = ~open /\ UNCHANGED waiting
Base == waiting = {} /\ open = FALSE /\ [][Flip \/ \E p \in P : Ask(p) \/ Serve(p)]_vars
Live == \A p \in P : p \in waiting ~> p \notin waiting
`
	stages = `VARIABLE at
Go(p, from, to) == at[p] = from /\ at' = [at EXCEPT ![p] = to]
Step(p) == Go(p, "a", "b") \/ Go(p, "b", "c")
Init == at = [p \in P |-> "a"]
Live == <>\A p \in P : at[p] = "c"
`
	fuel = `VARIABLE n
Down == n > 0 /\ n' = n - 1
Live == <>(n <= 0)
`
	undo = `VARIABLES done, n
Do(p) == done' = done \cup {p} /\ n' = n
`
	undoSpec = `
Spec == done = {} /\ n = 0 /\ [][Undo \/ \E p \in P : Do(p)]_<<done, n>> /\ \A p \in P : WF_done(Do(p))
Live == \A p \in P : <>[](p \in done)`
)

// Each case that holds has a twin that does not, on which a shortcut would give a proof.
func TestArgumentForEverySize(t *testing.T) {
	for name, c := range map[string]struct {
		spec string
		uses []string // nil for no proof
	}{
		"strong fairness of each member": {desk + `Spec == Base /\ WF_vars(Flip) /\ \A p \in P : SF_vars(Serve(p)) /\ WF_vars(Ask(p))`,
			[]string{"WF_vars(Flip)", `\A p \in P : SF_vars(Serve(p))`}},
		"weak fairness of each member":   {desk + `Spec == Base /\ WF_vars(Flip) /\ \A p \in P : WF_vars(Serve(p))`, nil},
		"strong fairness of any member":  {desk + `Spec == Base /\ WF_vars(Flip) /\ SF_vars(\E p \in P : Serve(p))`, nil},
		"strong fairness of some member": {desk + `Spec == Base /\ WF_vars(Flip) /\ \E p \in P : SF_vars(Serve(p))`, nil},
		"a subscript that never changes": {desk + `Spec == Base /\ WF_waiting(Flip) /\ \A p \in P : SF_vars(Serve(p))`, nil},
		"stages that only go forward": {stages + `Spec == Init /\ [][\E p \in P : Step(p)]_at /\ WF_at(\E p \in P : Step(p))`,
			[]string{`WF_at(\E p \in P : Step(p))`}},
		"a stage that can go back": {stages + `Spec == Init /\ [][\E p \in P : Step(p) \/ Go(p, "b", "a")]_at /\ \A p \in P : WF_at(Step(p))`, nil},
		"a number that runs down":  {fuel + `Spec == n = 1000000 /\ [][Down]_n /\ WF_n(Down)`, []string{"WF_n(Down)"}},
		"a number that may go up":  {fuel + `Spec == n = 5 /\ [][Down \/ n' = n + 1]_n /\ WF_n(Down)`, nil},
		"a lock that must have a holder": {`VARIABLES at, free
Go(p, from, to) == at[p] = from /\ at' = [at EXCEPT ![p] = to]
Enter(p) == free /\ Go(p, "out", "in") /\ free' = FALSE
Leave(p) == Go(p, "in", "out") /\ free' = TRUE
Spec == /\ at = [p \in P |-> "out"] /\ free = TRUE /\ [][\E p \in P : Enter(p) \/ Leave(p)]_<<at, free>>
        /\ \A p \in P : SF_at(Enter(p)) /\ WF_at(Leave(p))
Live == \A p \in P : []<>(at[p] = "in")`, []string{`\A p \in P : SF_at(Enter(p))`, `\A p \in P : WF_at(Leave(p))`}},
		"fairness of the parts from that of the whole": {`VARIABLE n
Up == n = 0 /\ n' = 1
Down == n = 1 /\ n' = 0
Spec == n = 0 /\ [][Up \/ Down]_n /\ WF_n(Up \/ Down)
Live == WF_n(Up) /\ WF_n(Down)`, []string{`WF_n(Up \/ Down)`}},
		"a number with no floor": {`VARIABLE n
Spec == n = 0 /\ [][n' = n - 1]_n /\ WF_n(n' = n - 1)
Live == <>(n = 1)`, nil},
		// Each member is left behind in the end, but never all of them.
		"fairness over an infinite set": {`VARIABLE n
Spec == n = 0 /\ [][n' = n + 1]_n /\ \A k \in Nat : <>[](n > k)
Live == <>(n < 0)`, nil},
		"a property that raises an error": {`VARIABLE n
Spec == n = 0 /\ [][n = 0 /\ n' = 1]_n /\ WF_n(n = 0 /\ n' = 1)
Live == []<>(1 \div n = 1)`, nil},
		"a condition that is not needed, but raises an error": {fuel + `Spec == n = 5 /\ [][Down]_n /\ WF_n(Down) /\ WF_n(n' = 1 \div n)`, nil},
		"a witness that cannot be compared with the members of a set": {`VARIABLE n
Spec == n = 0 /\ [][n' = 0]_n /\ \A pair \in P \X {1} : <>[](n < pair[2]) /\ \A k \in 1..Cardinality(P) : <>[](n < k)
Live == \A k \in 1..Cardinality(P) : \A pair \in P \X {1} : <>(n = k)`, nil},
		// With a witness beside the model's variables, the last disjunct could be evaluated too, and the step be lost.
		"a step that ends in a disjunction": {undo + `Undo == done' = {} /\ n' = n /\ (n = 0 \/ 1 \div n = 1)` + undoSpec, nil},
		"the same under ENABLED":            {undo + `Undo == (ENABLED (done' = {} /\ n' = n /\ (n' = 0 \/ 1 \div n' = 1))) /\ done' = {} /\ n' = n` + undoSpec, nil},
		"such a step that does no harm": {undo + `Undo == done' = done /\ n' = n /\ (n = 0 \/ 1 \div n = 1)` + undoSpec,
			[]string{`\A p \in P : WF_done(Do(p))`}},
		// The first member settles the \E. On an abstract domain another might fail before it, and the step is lost.
		"a step that may fail": {`VARIABLE n
Spec == n = 0 /\ [][n' = IF \E p \in P : (p = CHOOSE q \in P : TRUE) \/ 1 \div n = 1 THEN 1 ELSE 0]_n
Live == []<>(n = 0 \/ Cardinality(P) = 1)`, nil},
	} {
		t.Run(name, func(t *testing.T) {
			got := decide(t, fair.Argue, load(t, module(c.spec)), everySize, options)
			if c.uses == nil {
				if got.Verdict != engine.Unknown || got.Reason == "" {
					t.Fatalf("%s (%s), want unknown with a reason", got.Verdict, got.Reason)
				}
				return
			}
			if got.Verdict != engine.Proved {
				t.Fatalf("%s (%s), want proved", got.Verdict, got.Reason)
			}
			if !slices.Equal(got.Proof.Fairness, c.uses) {
				t.Errorf("the proof uses %q, want %q", got.Proof.Fairness, c.uses)
			}
			checkQueries(t, got.Proof)
		})
	}
}

func TestArgumentAssumesNothingThatMayFail(t *testing.T) {
	for name, c := range map[string]struct{ spec, config, established string }{
		"a step that changes the kind of a value": {spec: `VARIABLES x, y
Spec == x = "none" /\ y = 0 /\ [][y = 0 /\ x' = 5 /\ y' = 1]_<<y, x>>
Rising == y' >= y
Start == y = 0 => x = "none"
Live == []<>(y = 0)`, config: "ACTION_CONSTRAINT Rising", established: "Start"},
		"a recursion that is cut short": {spec: `VARIABLES x, y
RECURSIVE Count(_)
Count(k) == IF k <= 0 THEN 0 ELSE 1 + Count(k - 1)
Spec == x \in 0..60 /\ y = FALSE /\ [][x' = x /\ y' = (Count(x) > 50)]_<<x, y>>
Live == []<>~y`},
		// It is true of the instance, but the abstract domain knows no member by that name.
		"an invariant about one member": {spec: `CONSTANT Last
VARIABLE x
Spec == x = P /\ [][x' = x]_x
Kept == Last \in x
Live == <>(x = {})`, config: "CONSTANT Last = p2", established: "Kept"},
	} {
		t.Run(name, func(t *testing.T) {
			m := modeltest.LoadWith(t, module(c.spec), temporaltest.Config+c.config, model.Options{Open: []string{"P"}, Lemmas: strings.Fields(c.established)})
			argue := func(ctx context.Context, job *engine.Job) error {
				for _, lemma := range m.Lemmas {
					job.Board.Establish(lemma.Expr)
				}
				return fair.Argue(ctx, job)
			}
			if got := decide(t, argue, m, sized(5), engine.Options{Workers: 1, NoInfer: true}); got.Verdict != engine.Unknown {
				t.Errorf("%s, but it is violated", got.Verdict)
			}
		})
	}
}

func checkQueries(t *testing.T, proof *kernel.Proof) {
	t.Helper()
	var scripts []string
	for _, query := range proof.Queries {
		scripts = append(scripts, query.Script)
	}
	z3 := exec.CommandContext(t.Context(), "z3", "-in")
	z3.Stdin = strings.NewReader(strings.Join(scripts, "\n(reset)\n"))
	out, err := z3.CombinedOutput()
	if answers := strings.Fields(string(out)); err != nil || len(answers) < max(1, len(scripts)) || len(slices.Compact(answers)) != 1 || answers[0] != "unsat" {
		t.Errorf("Z3 answers the %d queries of the proof with %q (%v)", len(scripts), out, err)
	}
}

// count stops at a bound that the small models here do not need, where the real search goes on.
func count(ctx context.Context, job *engine.Job) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	tooLow := 0
	return fair.Count(ctx, job, func(ctx context.Context, side *engine.Job) error {
		err := ic3.Run(ctx, side)
		if side.Board.Outcome(side.Board.Goals()[0]).Verdict == engine.Violated {
			if tooLow++; tooLow == 4 {
				cancel()
			}
		}
		return err
	})
}

func TestCounting(t *testing.T) {
	const spec = desk + `Spec == Base /\ WF_vars(Flip) /\ \A p \in P : `
	got := decide(t, count, load(t, module(spec+"SF_vars(Serve(p))")), sized(1), options)
	if got.Verdict != engine.Proved {
		t.Fatalf("%s (%s), want proved", got.Verdict, got.Reason)
	}
	checkQueries(t, got.Proof)
	if got := decide(t, count, load(t, module(spec+"WF_vars(Serve(p))")), sized(1), options); got.Verdict != engine.Unknown {
		t.Errorf("under weak fairness it is %s, want unknown", got.Verdict)
	}
	erring := spec + `SF_vars(Serve(p)) /\ WF_vars(open /\ open' = (1 \div Cardinality(waiting) = 1))`
	if got := decide(t, count, load(t, module(erring)), sized(1), options); got.Verdict != engine.Error || len(got.Trace.States) < 2 {
		t.Errorf("with a condition that raises an error it is %s (%s)", got.Verdict, got.Reason)
	}
}

// byEnumeration decides the monitor's invariant exactly, and so tests the reduction apart from any prover.
func byEnumeration(ctx context.Context, job *engine.Job) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	tooLow := 0
	return fair.Count(ctx, job, func(ctx context.Context, side *engine.Job) error {
		err := liveness.Run(ctx, side)
		if side.Board.Outcome(side.Board.Goals()[0]).Verdict == engine.Violated {
			tooLow++
		}
		if tooLow == 5 {
			cancel()
		}
		return err
	})
}

func TestSymbolicAgreesWithExplicit(t *testing.T) {
	quick := engine.Options{Workers: 1, Depth: 7, NoInfer: true}
	holds, argued, counted := 0, 0, 0
	for seed := range temporaltest.Seeds(16) {
		spec := temporaltest.Spec(seed)
		m := load(t, spec)
		truth := decide(t, liveness.Run, m, sized(2), quick)
		proves := func(name string, run search, size sizing.Setting) int {
			got := decide(t, run, m, size, quick)
			if got.Verdict != engine.Proved {
				return 0
			} else if truth.Verdict != engine.Proved {
				t.Fatalf("seed %d: %s proves what is %s\n%s", seed, name, truth.Verdict, spec)
			}
			return 1
		}
		argued, counted = argued+proves("the argument", fair.Argue, sized(2)), counted+proves("counting", byEnumeration, sized(2))
		if proves("the argument for every size", fair.Argue, everySize) > 0 {
			for _, n := range []int{1, 3} {
				if got := decide(t, liveness.Run, m, sized(n), quick); got.Verdict != engine.Proved {
					t.Fatalf("seed %d: proved for every size, but %s at %d\n%s", seed, got.Verdict, n, spec)
				}
			}
		}
		lassos, want := quick, engine.Bounded
		if truth.Verdict == engine.Proved {
			holds++
		} else {
			lassos.Depth, want = len(truth.Trace.States), engine.Violated
		}
		if got := decide(t, bmc.Lassos, m, sized(2), lassos); got.Verdict != want {
			t.Fatalf("seed %d: the search for lassos says %s (%s), want %s\n%s", seed, got.Verdict, got.Reason, want, spec)
		}
	}
	t.Logf("of %d properties that hold, the argument proves %d and counting %d", holds, argued, counted)
	if holds == 0 || 2*argued < holds || 10*counted < 9*holds {
		t.Errorf("of %d properties that hold, the argument proves only %d and counting %d", holds, argued, counted)
	}
}
