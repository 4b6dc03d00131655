// Package kernel alone can say that a goal is proved, and its package witness that one is violated.
//
// A search hands over evidence: lemmas, a bound on the length of behaviours, or a derivation from fairness. The
// kernel encodes the model afresh, for the sizes that were asked for, states the obligations, has the solver rule out
// each as plain assertions, and audits its encoding against the evaluator. Wrong evidence gets a *Refusal.
// docs/trust.md says what all this rests on.
package kernel

import (
	"fmt"

	"kinduct/internal/formula/smt"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/sizing"
)

// Part is a half of a goal.
type Part uint8

// The parts.
const (
	Safety Part = iota + 1 // what a finite trace can violate
	Live                   // the rest
)

// Theorem says that a part of a goal holds in every instance of a family. The zero Theorem covers nothing.
type Theorem struct {
	goal   *Goal
	part   Part
	family *sizing.Family
	proof  *Proof
}

// Goal is the goal that the theorem is about.
func (t *Theorem) Goal() *Goal { return t.goal }

// Proof tells how the theorem was proved. It is nil if that was by enumeration.
func (t *Theorem) Proof() *Proof { return t.proof }

// Covers says that the theorem, which may be nil, is of this part of this goal, for just these instances.
func (t *Theorem) Covers(goal *Goal, part Part, family *sizing.Family) bool {
	return t != nil && t.goal == goal && t.part == part &&
		(t.family == family || family.Only() != nil && t.family.Only() == family.Only())
}

// Enumerated takes the word of a search that has checked a part of a goal on every reachable state of an instance,
// with the evaluator. There is no shorter evidence than that search, so its packages are trusted too, and a test
// holds the list of them.
func Enumerated(goal *Goal, part Part, instance *core.Instance) *Theorem {
	return &Theorem{goal: goal, part: part, family: sizing.Single(instance)}
}

// Proof is the account of a theorem that the solver has checked.
type Proof struct {
	K      int          // 0 where there is no induction
	Lemmas []*core.Expr // with the goal, they are inductive
	// Supports says which lemmas each obligation needed, if Config.Certify is set.
	Supports []Support
	Fairness []string // the fairness conditions that a proof of liveness used
	Queries  []Query  // every obligation, if Config.Certify is set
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

// Refusal says that some evidence does not prove its goal.
type Refusal struct {
	Reason string
	// Answer is the solver's, if it was asked.
	Answer smt.Answer
	// Obligation is the one of an induction that was not ruled out, or nil.
	Obligation *obligation.Obligation
}

func (r *Refusal) Error() string { return "the kernel refused a proof: " + r.Reason }

func refuse(format string, args ...any) *Refusal {
	return &Refusal{Reason: fmt.Sprintf(format, args...)}
}
