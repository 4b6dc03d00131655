package engine

import (
	"slices"
	"strings"

	"kinduct/internal/kernel"
	"kinduct/internal/kernel/witness"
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

	Proof *kernel.Proof // nil for a proof by enumeration
	Stuck *Stuck
	Grid  []Cell // for an Unknown of induction

	// A board takes a decisive outcome only with these.
	fault        *witness.Fault
	safety, live *kernel.Theorem
}

// Stuck tells why an induction failed.
type Stuck struct {
	Lemma    string       // the --lemma at which it failed, or empty for the goal
	Conjunct string       // the part of it that fails, if that is known
	Proved   []*core.Expr // lemmas that are invariants
	Breach
}
