package engine

import (
	"slices"
	"strings"

	"kinduct/internal/tla/core"
)

// Verdict is the answer for a goal. Of several, the greatest stands for them all.
type Verdict uint8

// The verdicts.
const (
	Proved Verdict = iota + 1
	Bounded
	Unknown
	Error
	Violated
)

func (v Verdict) String() string {
	return [...]string{"open", "proved", "bounded", "unknown", "error", "violated"}[v]
}

// Decisive says that the verdict closes a goal.
func (v Verdict) Decisive() bool { return v == Proved || v.Fault() }

// Fault says that the verdict is Violated or Error.
func (v Verdict) Fault() bool { return v == Violated || v == Error }

// Reliance is the set of things that a verdict rests on besides the spec.
type Reliance uint8

// The members of a Reliance.
const (
	OnConstraint Reliance = 1 << iota
	OnSymmetry
	OnView
	OnFingerprints
)

// Names lists the members of the set.
func (r Reliance) Names() []string {
	var names []string
	for i, name := range []string{"constraint", "symmetry", "view", "fingerprints"} {
		if r&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// Sorted lists the members of the set in alphabetical order.
func (r Reliance) Sorted() []string { return slices.Sorted(slices.Values(r.Names())) }

func (r Reliance) String() string { return strings.Join(r.Names(), ", ") }

// Outcome is what an engine found out about a goal.
type Outcome struct {
	Verdict  Verdict
	Engine   Name
	Reason   string   // for Unknown, Error and a failed Assert: what, where, and what to try
	Notes    []string // whole sentences for the reader
	Assuming Reliance
	Depth    int // for Bounded and Unknown: the steps searched

	// Trace has been replayed by the evaluator in Instance, which under `any` is the smallest that fails.
	Trace    *core.Trace
	Instance *core.Instance

	Proof *Proof
	Stuck *Stuck
}

// Proof is the evidence of a symbolic Proved.
type Proof struct {
	K      int
	Lemmas []*core.Expr // with the goal, they are inductive
	// Supports says which lemmas each obligation needed, if Options.Evidence is set.
	Supports []Support
	Fairness []string // the fairness conditions that a liveness proof used
	Queries  []Query  // if Options.Evidence is set
}

// Support is one obligation of a proof. Lemmas go by their index; -1 is the goal itself.
type Support struct {
	Lemma  int
	Action string
	Needs  []int
}

// Query is a self-contained SMT-LIB script, every check-sat of which is unsat.
type Query struct {
	Name   string
	Script string
}

// Stuck tells why an induction failed.
type Stuck struct {
	Lemma         string       // the --lemma at which it failed, or empty for the goal
	Proved        []*core.Expr // lemmas that are invariants
	Action        string
	Before, After core.State       // a counterexample to induction, which may be unreachable; may be nil
	Matter        []*core.Variable // the variables that the action and the goal read
}
