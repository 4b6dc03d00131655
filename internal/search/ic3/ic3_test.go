package ic3

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"kinduct/internal/search/engine"
	"kinduct/internal/search/explicit"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/testkit/specgen"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/model"
	"kinduct/internal/tla/sizing"
)

// starve leaves a search next to no samples, so that the frames and the solver do the work.
func starve(t *testing.T) {
	usual := efforts
	efforts = []effort{{states: 2}}
	t.Cleanup(func() { efforts = usual })
}

func decide(ctx context.Context, t *testing.T, family *sizing.Family, run func(context.Context, *engine.Job) error) *engine.Board {
	t.Helper()
	job := engine.NewJob(family, engine.Options{Engine: engine.IC3, KeepGoing: true, Workers: 1})
	if err := run(ctx, job); err != nil {
		t.Fatal(err)
	}
	return job.Board
}

func single(t *testing.T, spec, config string) *sizing.Family {
	return sizing.Single(&core.Instance{Model: modeltest.Load(t, spec, config)})
}

func verdicts(board *engine.Board) string {
	var out []string
	for _, goal := range board.Goals() {
		out = append(out, fmt.Sprint(goal.Name, " ", board.Outcome(goal).Verdict))
	}
	return strings.Join(out, ", ")
}

func module(body string) string {
	return "---- MODULE Test ----\nEXTENDS Integers, Sequences, FiniteSets, TLC\n" + body + "\n===="
}

// baton passes one baton by messages. Whoever holds it may work.
const baton = `CONSTANTS Node, First
VARIABLES holds, sent, working
Init == holds = {First} /\ sent = {} /\ working = [n \in Node |-> FALSE]
Next == \E n \in Node :
  \/ n \in holds /\ working' = [working EXCEPT ![n] = ~@] /\ UNCHANGED <<holds, sent>>
  \/ n \in holds /\ ~working[n] /\ holds' = holds \ {n} /\ UNCHANGED working /\ \E to \in Node : sent' = sent \cup {[to |-> to]}
  \/ [to |-> n] \in sent /\ sent' = sent \ {[to |-> n]} /\ holds' = holds \cup {n} /\ UNCHANGED working
Alone == \A a, b \in Node : working[a] /\ working[b] => a = b`

var cases = []struct{ name, spec, config, want string }{
	{"lemmas on messages", baton, "CONSTANTS Node = {a1, a2, a3} First = a1 INVARIANT Alone", "Alone proved, Deadlock proved, Evaluation proved"},
	{"a fault far from the samples, past new shapes",
		`VARIABLES n, log
		Init == n = 0 /\ log = <<>>
		Next == n' = (n + 1) % 20 /\ log' = IF n = 15 /\ Len(log) < 2 THEN Append(log, [at |-> n]) ELSE log
		Short == Len(log) < 1  Small == n < 20`, "INVARIANTS Short Small", "Short violated, Small proved, Deadlock proved, Evaluation proved"},
	{"a deadlock, an error and a bad step",
		`VARIABLE n
		Init == n = 0
		Next == \/ n < 9 /\ n' = n + 1
		        \/ n = 7 /\ n' = 1 \div (n - 7)
		Up == [][n' # 7]_n`, "PROPERTY Up", "Up violated, Deadlock violated, Evaluation error"},
	{"CHOOSE breaks the symmetry",
		`CONSTANT Node VARIABLE load
		Init == load = [n \in Node |-> 0]
		Next == \E n \in Node : load[n] < (IF n = CHOOSE m \in Node : TRUE THEN 4 ELSE 2) /\ load' = [load EXCEPT ![n] = @ + 1]
		Light == \A n \in Node : load[n] < 4  Few == Cardinality({n \in Node : load[n] > 2}) < 2`,
		"CONSTANT Node = {a, b, c} INVARIANTS Light Few CHECK_DEADLOCK FALSE", "Light violated, Few proved, Evaluation proved"},
	{"a value that is a number or a record",
		`VARIABLES full, cell
		Init == full = 0 /\ cell = -1
		Next == \/ full = 0 /\ full' = 1 /\ \E v \in 1..2 : cell' = [val |-> v]
		        \/ full = 1 /\ full' = 2 /\ cell' = [cell EXCEPT !.val = @ + 1]
		        \/ full = 2 /\ cell.val > 1 /\ full' = 0 /\ cell' = -1`, "", "Deadlock proved, Evaluation proved"},
	{"a function whose keys come from several places",
		`VARIABLE f
		Init == f = -1 :> 0
		Next == \E k \in DOMAIN f : /\ f' = (IF Cardinality(DOMAIN f) < 9 THEN -1 ELSE k) :> 1 @@ Cardinality(DOMAIN f) :> 0 @@ f
		                            /\ DOMAIN f' \subseteq -1..4`, "CHECK_DEADLOCK FALSE", "Evaluation proved"},
	{"a state outside the constraint is checked, then dropped",
		`VARIABLE n
		Init == n = 0  Next == n' = n + 1  Low == n < 8  A == n # 8  B == n # 9`,
		"CONSTRAINT Low INVARIANTS A B", "A violated, B proved, Deadlock proved, Evaluation proved"},
}

func TestVerdicts(t *testing.T) {
	for _, starved := range []bool{false, true} {
		for _, c := range cases {
			t.Run(fmt.Sprint(c.name, "/starved=", starved), func(t *testing.T) {
				if starved {
					starve(t)
				}
				if got := verdicts(decide(t.Context(), t, single(t, module(c.spec), c.config), Run)); got != c.want {
					t.Errorf("got %s, want %s", got, c.want)
				}
			})
		}
	}
}

func TestUnboundedIntegersAreRelated(t *testing.T) {
	board := decide(t.Context(), t, single(t, module(`VARIABLES made, sent, got
Init == made = 0 /\ sent = 0 /\ got = 0
Next == \/ made' = made + 1 /\ UNCHANGED <<sent, got>>
        \/ sent < made /\ sent' = sent + 1 /\ UNCHANGED <<made, got>>
        \/ got' = sent /\ UNCHANGED <<made, sent>>
Behind == got <= made`), "INVARIANT Behind"), Run)
	if outcome := board.Outcome(board.Goals()[0]); outcome.Verdict != engine.Proved || len(outcome.Proof.Lemmas) != 1 {
		t.Errorf("got %+v", outcome)
	}
}

func TestLemmasCarryToEverySize(t *testing.T) {
	m := modeltest.LoadWith(t, module(baton), "CONSTANTS Node = {a1, a2} First = a1 INVARIANT Alone CHECK_DEADLOCK FALSE", model.Options{Open: []string{"Node"}})
	family, err := sizing.New(t.Context(), m, sizing.Setting{Name: "Node", IsSet: true})
	if err != nil {
		t.Fatal(err)
	}
	if got := verdicts(decide(t.Context(), t, family, Run)); got != "Alone proved, Evaluation proved" {
		t.Errorf("got %s", got)
	}
}

func TestAgreesWithExplicitSearchWhenStarved(t *testing.T) {
	starve(t)
	decided := 0
	for seed := range uint64(25) {
		m, err := specgen.Generate(specgen.Safety, seed).Load()
		if err != nil {
			t.Fatal(err)
		}
		family := sizing.Single(&core.Instance{Model: m})
		want := decide(t.Context(), t, family, explicit.Run)
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
		got := decide(ctx, t, family, Run)
		cancel()
		for i, goal := range got.Goals() {
			mine, theirs := got.Outcome(goal), want.Outcome(want.Goals()[i])
			if !mine.Verdict.Decisive() || !theirs.Verdict.Decisive() {
				t.Logf("seed %d, %s: %s", seed, goal.Name, mine.Reason)
			} else if decided++; mine.Verdict.Fault() != theirs.Verdict.Fault() {
				t.Errorf("seed %d: %s is %s, want %s", seed, goal.Name, mine.Verdict, theirs.Verdict)
			}
		}
	}
	if decided < 50 {
		t.Errorf("only %d goals were decided", decided)
	}
}
