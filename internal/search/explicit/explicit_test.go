package explicit

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"

	"kinduct/internal/search/engine"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/sizing"
)

func newJob(t *testing.T, body, config string, options engine.Options) *engine.Job {
	t.Helper()
	text := "---- MODULE M ----\nEXTENDS Integers, FiniteSets, TLC\n" + body + "\n====\n"
	family, err := sizing.New(t.Context(), modeltest.Load(t, text, "INIT Init NEXT Next\n"+config))
	if err != nil {
		t.Fatal(err)
	}
	return engine.NewJob(family, options)
}

// summary gives each goal's verdict and trace length, and the number of states if the search was complete.
func summary(board *engine.Board) string {
	var parts []string
	for _, goal := range board.Goals() {
		outcome := board.Outcome(goal)
		part := goal.Name + " " + outcome.Verdict.String()
		if outcome.Trace != nil {
			part += fmt.Sprint(" ", len(outcome.Trace.States))
		}
		parts = append(parts, part)
	}
	if search := board.Search(); search.Complete {
		parts = append(parts, fmt.Sprint(search.Distinct, " states"))
	}
	return strings.Join(parts, ", ")
}

const grid = `VARIABLES x, y, z
Init == x = 0 /\ y = 0 /\ z = 0
Next == \/ x < 19 /\ x' = x + 1 /\ UNCHANGED <<y, z>>
        \/ y < 19 /\ y' = y + 1 /\ UNCHANGED <<x, z>>
        \/ z < 19 /\ z' = z + 1 /\ UNCHANGED <<x, y>>
Low == x + y + z < 40
Cut == x + y + z < 3
Near == x + y + z < 4
Shallow == TLCGet("level") <= 10
Flat == z' = z
Sum == x + y + z
Ratio == 1 \div (5 - x) >= 0
Endless == \A n \in Nat : n >= x
Grows == [][Sum' > Sum]_<<x, y, z>>
Slow == [][x' < 7]_x
StartsHigh == x = 1
Ends == <>(x = 19)
`

const ring = `CONSTANT P
VARIABLES next, seen
Init == next \in [P -> P] /\ seen = {}
Next == \E p \in P : seen' = seen \cup {p} /\ UNCHANGED next
Perms == Permutations(P)
NotPerms == {P}
Some == seen # P
Seen == seen
Paired == <<seen, {}>>
`

func TestVerdicts(t *testing.T) {
	const noDeadlock, procs = "CHECK_DEADLOCK FALSE ", "CONSTANT P = {a, b, c} "
	for _, c := range []struct{ spec, config, want string }{
		{grid, "INVARIANT Low", "Low violated 41, Deadlock violated 58, Evaluation proved, 8000 states"},
		{grid, "INVARIANTS Cut Near CONSTRAINT Cut", "Cut violated 4, Near proved, Deadlock proved, Evaluation proved, 10 states"},
		{grid, "ACTION_CONSTRAINT Flat", "Deadlock proved, Evaluation proved, 400 states"},
		{grid, "VIEW Sum", "Deadlock violated 58, Evaluation proved, 58 states"},
		{grid, noDeadlock + "INVARIANTS Ratio Endless", "Ratio error 6, Endless unknown, Evaluation proved, 8000 states"},
		{grid, noDeadlock + "INVARIANT Low CONSTRAINT Ratio", "Low violated 41, Evaluation error 5"},
		{grid, noDeadlock + "PROPERTIES Grows Slow StartsHigh Ends",
			"Grows proved, Slow violated 8, StartsHigh violated 1, Ends unknown, Evaluation proved, 8000 states"},
		{ring, procs, "Deadlock proved, Evaluation proved, 216 states"},
		{ring, procs + "SYMMETRY Perms INVARIANT Some", "Some violated 4, Deadlock proved, Evaluation proved, 44 states"},
		{ring, procs + "SYMMETRY Perms VIEW Seen", "Deadlock proved, Evaluation proved, 4 states"},
		{ring, procs + "SYMMETRY Perms VIEW Paired INVARIANT Some", "Some violated 4, Deadlock proved, Evaluation proved, 4 states"},
		{grid, noDeadlock + "CONSTRAINT Shallow", "Evaluation proved, 220 states"},
		{ring, procs + "SYMMETRY NotPerms", "Deadlock unknown, Evaluation unknown"},
		{"VARIABLE x\nInit == x \\in {1 \\div 0}\nNext == x' = x", "", "Deadlock unknown, Evaluation error 0"},
		{"VARIABLE x\nInit == x = 0\nNext == Assert(x < 2, x) /\\ x' = x + 1", "", "Deadlock unknown, Evaluation violated 3"},
	} {
		for _, workers := range []int{1, 4} {
			job := newJob(t, c.spec, c.config, engine.Options{Workers: workers, KeepGoing: true})
			if err := Run(t.Context(), job); err != nil {
				t.Fatal(err)
			}
			if got := summary(job.Board); got != c.want {
				t.Errorf("%s, %d workers\ngot  %s\nwant %s", c.config, workers, got, c.want)
			}
		}
	}
}

func TestWarnings(t *testing.T) {
	for init, want := range map[string]string{"x = 0": "The action B can never fire", "x \\in {}": "The model has no initial state"} {
		job := newJob(t, "VARIABLE x\nInit == "+init+"\nA == x' = x\nB == x = 1 /\\ x' = 2\nNext == A \\/ B", "", engine.Options{})
		Explore(t.Context(), job, nil)
		if got := job.Board.Warnings(); len(got) != 1 || !strings.HasPrefix(got[0], want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

const endless = "VARIABLES x, y\nInit == x = {} /\\ y = 0\nNext == y' = y + 1 /\\ x' \\in {x, x \\cup {y}}"

func TestMemoryLimitGivesUnknown(t *testing.T) {
	job := newJob(t, endless, "", engine.Options{MemoryMB: 16})
	var last engine.Progress
	job.Board.Listen(func(p engine.Progress) { last = p })
	extent := Explore(t.Context(), job, nil)
	outcome := job.Board.Outcome(job.Board.Goals()[0])
	if extent.Complete || !last.Stopped || outcome.Verdict != engine.Unknown || !strings.Contains(outcome.Reason, "memory limit of 16 MB") {
		t.Errorf("got %+v", outcome)
	}
}

func TestInterruptedSearchProvesNothing(t *testing.T) {
	job := newJob(t, endless, "", engine.Options{})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	job.Board.Listen(func(engine.Progress) { cancel() })
	Explore(ctx, job, nil)
	if got := summary(job.Board); got != "Deadlock unknown, Evaluation unknown" {
		t.Errorf("got %s", got)
	}
}

// recorder is an observer that takes no notes.
type recorder struct {
	mu              sync.Mutex
	states          map[uint64]string
	expanded, edges int
}

func (r *recorder) Subject() string      { return "" }
func (r *recorder) Level(Findings)       {}
func (r *recorder) End(Findings, Extent) {}

func (r *recorder) Noter(*eval.Evaluator, int) (Noter, bool) {
	return func(notes []byte, node *Node) []byte {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.expanded, r.edges = r.expanded+1, r.edges+len(node.Edges)
		for _, edge := range append(node.Edges, Edge{To: node.Fingerprint, State: node.State}) {
			if known, ok := r.states[edge.To]; ok && known != fmt.Sprint(edge.State) {
				panic("two states have one fingerprint")
			}
			r.states[edge.To] = fmt.Sprint(edge.State)
		}
		return notes
	}, true
}

func TestObserverSeesTheWholeGraphWithoutSymmetry(t *testing.T) {
	job := newJob(t, ring, "CONSTANT P = {a, b, c, d} SYMMETRY Perms", engine.Options{Workers: 4})
	r := &recorder{states: map[uint64]string{}}
	extent := Explore(t.Context(), job, r)
	const states = 256 * 16
	if !extent.Complete || extent.Assuming != engine.OnFingerprints || len(r.states) != states || r.expanded != states || r.edges != 4*states {
		t.Errorf("got %+v, %d states and %d edges", extent, len(r.states), r.edges)
	}
}
