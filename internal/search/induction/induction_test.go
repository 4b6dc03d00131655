package induction_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"kinduct/internal/search/engine"
	"kinduct/internal/search/induction"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/model"
	"kinduct/internal/tla/sizing"
)

const nodes = "CONSTANT Node = {a, b, c} "

// A guard hands out a pass by message, and takes it back the same way.
const passes = `CONSTANT Node VARIABLES mail, inside, spare
Init == mail = {} /\ inside = {} /\ spare = TRUE
Issue(n) == spare /\ spare' = FALSE /\ mail' = mail \cup {[what |-> "pass", to |-> n]} /\ UNCHANGED inside
Enter(m) == m.what = "pass" /\ mail' = mail \ {m} /\ inside' = inside \cup {m.to} /\ UNCHANGED spare
Leave(n) == inside' = inside \ {n} /\ mail' = mail \cup {[what |-> "back"]} /\ UNCHANGED spare
Collect(m) == m.what = "back" /\ mail' = mail \ {m} /\ spare' = TRUE /\ UNCHANGED inside
Next == (\E n \in Node : Issue(n)) \/ (\E n \in inside : Leave(n)) \/ \E m \in mail : Enter(m) \/ Collect(m)
Inv == \A m, n \in inside : m = n`

// Relations as sets of tuples, and quorums as a definition.
const poll = `CONSTANT Node VARIABLES backs, won
Quorum == {Q \in SUBSET Node : 2 * Cardinality(Q) > Cardinality(Node)}
Init == backs = {} /\ won = {}
Back(n, m) == (\A o \in Node : <<n, o>> \notin backs) /\ backs' = backs \cup {<<n, m>>} /\ UNCHANGED won
Win(m) == (\E Q \in Quorum : \A n \in Q : <<n, m>> \in backs) /\ won' = won \cup {m} /\ UNCHANGED backs
Next == \E m \in Node : Win(m) \/ \E n \in Node : Back(n, m)
Inv == \A m, n \in won : m = n`

const seats = `CONSTANT Node VARIABLES seated, vacant
Init == seated = [n \in Node |-> FALSE] /\ vacant = 2
Next == \E n \in Node : /\ seated[n] \/ vacant > 0
                        /\ seated' = [seated EXCEPT ![n] = ~@]
                        /\ vacant' = IF seated[n] THEN vacant + 1 ELSE vacant - 1
Inv == Cardinality({n \in Node : seated[n]}) <= 2`

// Views change without end, and the leader of each orders what the latest view of some majority acknowledged.
const views = `CONSTANTS Node, Op
VARIABLES top, view, orders, acks, done
Enough(S) == Cardinality(S) * 2 > Cardinality(Node)
Init == top = 0 /\ view = [n \in Node |-> 0] /\ orders = {} /\ acks = {} /\ done = {}
Start == top' = top + 1 /\ UNCHANGED <<view, orders, acks, done>>
Join(n, w) == w > view[n] /\ view' = [view EXCEPT ![n] = w] /\ UNCHANGED <<top, orders, acks, done>>
Order(w, op, Q) ==
  /\ Enough(Q) /\ \A n \in Q : view[n] >= w
  /\ \A o \in orders : o.view # w
  /\ LET old == {a \in acks : a.from \in Q /\ a.view < w} IN
       old = {} \/ \E a \in old : a.op = op /\ \A b \in old : b.view <= a.view
  /\ orders' = orders \cup {[view |-> w, op |-> op]} /\ UNCHANGED <<top, view, acks, done>>
Ack(n, o) == view[n] = o.view /\ acks' = acks \cup {[from |-> n, view |-> o.view, op |-> o.op]} /\ UNCHANGED <<top, view, orders, done>>
Commit(o) == Enough({n \in Node : [from |-> n, view |-> o.view, op |-> o.op] \in acks}) /\ done' = done \cup {o.op} /\ UNCHANGED <<top, view, orders, acks>>
Next == \/ Start
        \/ \E w \in 1..top : (\E n \in Node : Join(n, w)) \/ \E op \in Op, Q \in SUBSET Node : Order(w, op, Q)
        \/ \E o \in orders : Commit(o) \/ \E n \in Node : Ack(n, o)
Inv == \A a, b \in done : a = b`

// A value takes three steps to pass through the registers.
const pipeline = `VARIABLES a, b, c
Init == a = 0 /\ b = 0 /\ c = 0
Next == a' = a + 1 /\ b' = a /\ c' = b
Inv == c >= 0 \/ c < -1000`

func newJob(t *testing.T, body, config string, options engine.Options, any ...string) *engine.Job {
	t.Helper()
	if _, err := exec.LookPath("z3"); err != nil {
		t.Skip("z3 is not installed")
	}
	m := modeltest.LoadWith(t, "---- MODULE Test ----\nEXTENDS Integers, FiniteSets\n"+body+"\n====",
		config+" INIT Init NEXT Next INVARIANT Inv CHECK_DEADLOCK FALSE", model.Options{Open: any})
	var settings []sizing.Setting
	for _, name := range any {
		settings = append(settings, sizing.Setting{Name: name, IsSet: true})
	}
	family, err := sizing.New(t.Context(), m, settings...)
	if err != nil {
		t.Fatal(err)
	}
	options.Engine = engine.Induction
	return engine.NewJob(family, options)
}

func run(t *testing.T, job *engine.Job, want engine.Verdict) engine.Outcome {
	t.Helper()
	if err := induction.Run(t.Context(), job); err != nil {
		t.Fatal(err)
	}
	outcome := job.Board.Outcome(job.Board.Goals()[0])
	if outcome.Verdict != want {
		t.Fatalf("got %v (%s), want %v", outcome.Verdict, outcome.Reason, want)
	}
	return outcome
}

func TestInferredLemmasProveTheGoalAgainFromTheirText(t *testing.T) {
	for name, body := range map[string]string{"passes": passes, "poll": poll, "seats": seats} {
		t.Run(name, func(t *testing.T) {
			lemmas := run(t, newJob(t, body, nodes, engine.Options{}, "Node"), engine.Proved).Proof.Lemmas
			if len(lemmas) == 0 {
				t.Fatal("no lemma was needed")
			}
			again := newJob(t, body+"\nFound == "+core.Conj(lemmas...).String(), nodes, engine.Options{NoInfer: true, Depth: 1}, "Node")
			m := again.Family.Model
			m.Lemmas = []core.Named{{Name: "Found", Expr: core.CallOf(modeltest.Def(t, m, "Found"))}}
			run(t, again, engine.Proved)
		})
	}
}

func TestChangesOfViewAreProvedForEverySize(t *testing.T) {
	run(t, newJob(t, views, nodes+"Op = {x, y}", engine.Options{}, "Node", "Op"), engine.Proved)
}

func TestChangesOfViewAreProvedAtTheSizeOfTheModelFile(t *testing.T) {
	run(t, newJob(t, views, nodes+"Op = {x, y}", engine.Options{}), engine.Proved)
}

func TestChangesOfViewAreProvedAtALargeSizeWithAListedSet(t *testing.T) {
	m := newJob(t, views, nodes+"Op = {x, y}", engine.Options{}, "Node").Family.Model
	family, err := sizing.New(t.Context(), m, sizing.Setting{Name: "Node", IsSet: true, Min: new(30), Max: new(30)})
	if err != nil {
		t.Fatal(err)
	}
	run(t, engine.NewJob(family, engine.Options{Engine: engine.Induction}), engine.Proved)
}

func TestWithoutLemmasTheCounterexampleIsShown(t *testing.T) {
	stuck := run(t, newJob(t, passes, nodes, engine.Options{NoInfer: true, Depth: 1}), engine.Unknown).Stuck
	if stuck == nil || !strings.HasPrefix(stuck.Action, "Enter(") || stuck.Before == nil || stuck.After == nil {
		t.Fatalf("got %+v", stuck)
	}
	if slices.ContainsFunc(stuck.Matter, func(v *core.Variable) bool { return v.Name == "spare" }) {
		t.Error("spare has no part in the step, but is said to matter")
	}
}

func TestKInduction(t *testing.T) {
	body := "VARIABLES a, b, n\nInit == a = 0 /\\ b = 0 /\\ n = 0\nNext == a' = b + 1 /\\ b' = a /\\ n' = n + 1\nInv == a >= 0"
	run(t, newJob(t, body, "", engine.Options{NoInfer: true, Depth: 1}), engine.Unknown)
	if k := run(t, newJob(t, body, "", engine.Options{NoInfer: true, Depth: 4}), engine.Proved).Proof.K; k != 2 {
		t.Errorf("got k = %d, want 2", k)
	}
}

// The step of k-induction holds here for every k past 1, so only the base cases stand in the way of a false proof.
func TestBaseCasesFindFaults(t *testing.T) {
	body := "VARIABLES a, b, n\nInit == a = 0 /\\ b = -5 /\\ n = 0\nNext == a' = b + 1 /\\ b' = a /\\ n' = n + 1\nInv == a >= 0"
	if trace := run(t, newJob(t, body, "", engine.Options{NoInfer: true}), engine.Violated).Trace; len(trace.States) != 2 {
		t.Errorf("got %d states, want 2", len(trace.States))
	}
}

func TestWhatHoldsOfSmallSizesIsNotProvedOfAll(t *testing.T) {
	body := `CONSTANT Node VARIABLE joined
Init == joined = {}
Next == \E n \in Node : joined' = joined \cup {n}
Inv == Cardinality(joined) < 40`
	run(t, newJob(t, body, nodes, engine.Options{Depth: 1}, "Node"), engine.Unknown)
}

func TestInvariantsNeedNoGoal(t *testing.T) {
	job := newJob(t, pipeline, "", engine.Options{})
	if err := induction.Invariants(t.Context(), job); err != nil {
		t.Fatal(err)
	}
	if got := job.Board.Invariants(); !slices.ContainsFunc(got, func(e *core.Expr) bool { return e.String() == "c >= 0" }) {
		t.Errorf("want c >= 0 among %v", got)
	}
}
