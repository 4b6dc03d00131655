package kinduct

import (
	"fmt"
	"slices"
	"time"

	"kinduct/internal/core"
	"kinduct/internal/engine"
)

// Verdict is the answer for a property. Of several, the greatest stands for them all.
type Verdict uint8

// The verdicts, in order.
const (
	// Proved holds in every behaviour, at every depth, and no evaluation error is reachable.
	Proved = Verdict(engine.Proved)
	// Bounded means that BMC or Simulate found nothing within its depth.
	Bounded = Verdict(engine.Bounded)
	// Unknown means that time ran out or that a construct is not supported.
	Unknown = Verdict(engine.Unknown)
	// EvaluationError means that the trace leads to an expression with no value.
	EvaluationError = Verdict(engine.Error)
	// Violated comes with a trace that the evaluator has replayed.
	Violated = Verdict(engine.Violated)
)

func (v Verdict) String() string { return engine.Verdict(v).String() }

// MarshalText returns the verdict's name.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads a verdict's name.
func (v *Verdict) UnmarshalText(name []byte) error {
	return parseName(v, "verdict", name, Proved, Bounded, Unknown, EvaluationError, Violated)
}

// Kind is the sort of a property.
type Kind uint8

// The kinds of property.
const (
	Assumption = Kind(engine.Assumption)
	Invariant  = Kind(engine.Invariant)
	Deadlock   = Kind(engine.Deadlock)
	Temporal   = Kind(engine.Temporal)
	// Evaluation says that Init, Next and the constraints raise no error and fail no Assert.
	Evaluation = Kind(engine.Evaluation)
)

func (k Kind) String() string { return engine.Kind(k).String() }

// Engine is a way to decide properties.
type Engine uint8

// The engines.
const (
	// Auto runs the others together.
	Auto = Engine(engine.Auto)
	// Symbolic is Auto with no proof by enumeration.
	Symbolic  = Engine(engine.Symbolic)
	Explicit  = Engine(engine.Explicit)
	Simulate  = Engine(engine.Simulate)
	BMC       = Engine(engine.BMC)
	Induction = Engine(engine.Induction)
	IC3       = Engine(engine.IC3)
)

func (e Engine) String() string { return engine.Name(e).String() }

// MarshalText returns the engine's name.
func (e Engine) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText reads an engine's name.
func (e *Engine) UnmarshalText(name []byte) error {
	return parseName(e, "engine", name, Auto, Symbolic, Explicit, Simulate, BMC, Induction, IC3)
}

func parseName[T fmt.Stringer](into *T, what string, name []byte, all ...T) error {
	i := slices.IndexFunc(all, func(t T) bool { return t.String() == string(name) })
	if i < 0 {
		return fmt.Errorf("there is no %s %q: choose one of %v", what, name, all)
	}
	*into = all[i]
	return nil
}

// Reliance is something that a verdict rests on besides the spec.
type Reliance string

// What a verdict can rest on.
const (
	OnConstraint   Reliance = "constraint"
	OnSymmetry     Reliance = "symmetry"
	OnView         Reliance = "view"
	OnFingerprints Reliance = "fingerprints"
)

// Result is what a check found out.
type Result struct {
	Spec    string
	Verdict Verdict // the greatest of the properties' verdicts
	// Params are the model's. After a violation under Any, they hold the smallest values that fail.
	Params []Param
	// Constants are the other constants, with their values in TLA+.
	Constants  []Constant
	Properties []Property
	Search     *Search // nil unless the explicit engine ran
	// RuledOut says that no values within Params satisfy the ASSUMEs. The verdict is then Violated.
	RuledOut bool
	Warnings []string
	Stats    []Stat
	Elapsed  time.Duration
}

// Search is the account of an explicit search. States are counted as TLC counts them.
type Search struct {
	Complete  bool // every reachable state was seen
	Distinct  int64
	Generated int64
	Depth     int
	Collision float64 // the chance that two states shared a fingerprint
}

// DistinctStates returns the number of reachable states, or nil if they were not all enumerated.
func (r *Result) DistinctStates() *int64 {
	if r.Search == nil || !r.Search.Complete {
		return nil
	}
	return &r.Search.Distinct
}

// Decisive returns the first property that has the result's verdict, or nil if there are no properties.
func (r *Result) Decisive() *Property {
	for i := range r.Properties {
		if r.Properties[i].Verdict == r.Verdict {
			return &r.Properties[i]
		}
	}
	return nil
}

// Lemmas returns the lemmas of all the result's proofs, each once.
func (r *Result) Lemmas() []Lemma {
	var lemmas []Lemma
	for _, p := range r.Properties {
		if p.Proof == nil {
			continue
		}
		for _, lemma := range p.Proof.Lemmas {
			if !slices.ContainsFunc(lemmas, func(l Lemma) bool { return core.Equal(l.expr, lemma.expr) }) {
				lemmas = append(lemmas, lemma)
			}
		}
	}
	return lemmas
}

// Constant is a constant of the spec with its value.
type Constant struct {
	Name, Value string
}

// Stat is one measurement of a check, such as the time of a phase. Names may change between releases.
type Stat struct {
	Name  string
	Count int64
	Time  time.Duration
}

// Property is the verdict on one thing that was checked.
type Property struct {
	Name    string
	Kind    Kind
	Verdict Verdict
	Engine  Engine // the one that decided it; Auto if none did
	// Reason explains Unknown, EvaluationError and a failed Assert: what, where, and what to try.
	Reason   string
	Notes    []string
	Assuming []Reliance
	Depth    int // for Bounded and Unknown: the steps that were searched
	// Skipped says that the verdict is Unknown only because the check stopped at another property's fault.
	Skipped bool

	Trace *Trace // for Violated and EvaluationError
	Proof *Proof // for Proved by a solver
	Stuck *Stuck // for Unknown after a failed induction
}

// Proof says that the property and its lemmas are k-inductive together.
type Proof struct {
	K        int
	Lemmas   []Lemma
	Fairness []string // the fairness conditions that a proof of liveness used
	// Supports and Queries are there if Options.Evidence is set.
	Supports []Support
	Queries  []Query
}

// Lemma is a state predicate of one model.
type Lemma struct {
	expr *core.Expr
}

// String returns the lemma in TLA+, as a module that extends the spec would write it.
func (l Lemma) String() string { return l.expr.String() }

// Support says what the proof needed to show that Action keeps Lemma.
// Lemmas go by their index in the proof, and -1 is the property itself.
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

// Stuck tells where an induction failed.
type Stuck struct {
	Proved []Lemma // invariants that were proved on the way
	Lemma  string  // the one of Config.Lemmas at which it failed, or empty for the property itself
	Action string
	// Step is a counterexample to induction, cut to the variables that matter. Its first state may be
	// unreachable. It has a second unless the first is a deadlock or Action fails in it. It may be nil.
	Step *Trace
}
