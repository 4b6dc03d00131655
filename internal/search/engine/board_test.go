package engine_test

import (
	"testing"

	"kinduct/internal/kernel"
	"kinduct/internal/search/engine"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/model"
	"kinduct/internal/tla/sizing"
	"kinduct/internal/tla/value"
)

// newJob has the goals Positive, Settles and Evaluation, for some sizes of Node.
func newJob(t *testing.T, least, most int, keepGoing bool) *engine.Job {
	m := modeltest.LoadWith(t, `---- MODULE Test ----
EXTENDS Integers
CONSTANT Node
VARIABLE x
Spec == x = 0 /\ [][x' = x]_x
Positive == x > 0
Settles == x = 0 /\ <>[](x = 0)
====`, "SPECIFICATION Spec INVARIANT Positive PROPERTY Settles CHECK_DEADLOCK FALSE", model.Options{Open: []string{"Node"}})
	family, err := sizing.New(t.Context(), m, sizing.Setting{Name: "Node", IsSet: true, Min: &least, Max: &most})
	if err != nil {
		t.Fatal(err)
	}
	return engine.NewJob(family, engine.Options{KeepGoing: keepGoing})
}

func violation(t *testing.T, instance *core.Instance, goal *engine.Goal) engine.Outcome {
	outcome, confirmed := engine.Confirm(eval.New(t.Context(), instance), goal, []core.State{{value.Int(0)}})
	if !confirmed {
		t.Fatal(outcome.Reason)
	}
	return outcome
}

func TestFirstDecisiveOutcomeWins(t *testing.T) {
	for _, keepGoing := range []bool{false, true} {
		job := newJob(t, 2, 2, keepGoing)
		board, a, b := job.Board, job.Board.Goals()[0], job.Board.Goals()[1]
		ctx, cancel := board.While(t.Context(), a)
		defer cancel()
		board.Settle(a, engine.Outcome{Verdict: engine.Bounded})
		if !board.IsOpen(a) {
			t.Fatal("Bounded closed a goal")
		}
		board.Settle(a, violation(t, job.Instance, a))
		board.Prove(kernel.Enumerated(a, kernel.Safety, job.Instance), engine.Outcome{})
		<-ctx.Done()
		if got := board.Outcome(a).Verdict; got != engine.Violated || board.IsOpen(b) != keepGoing {
			t.Errorf("with keepGoing %v: a is %v, and b is open: %v", keepGoing, got, board.IsOpen(b))
		}
	}
}

func TestAGoalNeedsATheoremForEachPart(t *testing.T) {
	job := newJob(t, 2, 2, false)
	board, live := job.Board, job.Board.Goals()[1]
	board.Prove(kernel.Enumerated(live, kernel.Safety, job.Instance), engine.Outcome{})
	if _, known := board.Safety(live); !known || !board.IsOpen(live) {
		t.Errorf("safety is known: %v; the goal is open: %v", known, board.IsOpen(live))
	}
	if board.Prove(kernel.Enumerated(live, kernel.Live, job.Instance), engine.Outcome{}); board.Outcome(live).Verdict != engine.Proved {
		t.Errorf("with both parts it is %v", board.Outcome(live).Verdict)
	}
}

func TestABoardTakesNoVerdictWithoutItsEvidence(t *testing.T) {
	job := newJob(t, 2, 3, false)
	board, goal, other := job.Board, job.Board.Goals()[0], job.Board.Goals()[2]
	at := job.At(job.Family.Instance(2))
	at.Board.Prove(kernel.Enumerated(other, kernel.Safety, at.Instance), engine.Outcome{})
	for name, post := range map[string]func(){
		"a bare proved":               func() { board.Settle(goal, engine.Outcome{Verdict: engine.Proved}) },
		"a bare violated":             func() { board.Settle(goal, engine.Outcome{Verdict: engine.Violated, Instance: at.Instance}) },
		"the zero theorem":            func() { board.Prove(new(kernel.Theorem), engine.Outcome{}) },
		"a theorem for one size":      func() { board.Prove(kernel.Enumerated(goal, kernel.Safety, at.Instance), engine.Outcome{}) },
		"an outcome for one size":     func() { board.Settle(other, at.Board.Outcome(other)) },
		"the outcome of another goal": func() { at.Board.Settle(goal, at.Board.Outcome(other)) },
		"a fault at another size":     func() { board.Settle(goal, violation(t, job.Family.Instance(4), goal)) },
		"a fault of another goal":     func() { board.Settle(other, violation(t, at.Instance, goal)) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil || len(board.Open()) != 3 || !at.Board.IsOpen(goal) {
					t.Error("it was taken")
				}
			}()
			post()
		})
	}
}

func TestForkSharesOnlyCandidates(t *testing.T) {
	job := newJob(t, 2, 2, false)
	board, goal := job.Board, job.Board.Goals()[0]
	fork := board.Fork(board.Goals())
	fork.Share(core.Conj())
	fork.Establish(core.Conj())
	fork.Reach(goal, 5)
	fork.Settle(goal, violation(t, job.Instance, goal))
	if len(board.Lemmas()) != 1 || len(board.Invariants()) != 0 || board.Bound(goal) != -1 || !board.IsOpen(goal) {
		t.Error("a fork must pass on its candidates, and none of its facts")
	}
}
