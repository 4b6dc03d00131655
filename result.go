package kinduct

import (
	"time"

	"kinduct/internal/check"
	"kinduct/internal/tla/core"
)

// Result is what a check found out.
type Result struct {
	Spec    string  // the name of the root module
	Verdict Verdict // the worst of the properties' verdicts
	// Params are the model's. After a fault within a range, they hold the smallest values that have one.
	Params     []Param
	Properties []Property
	// DistinctStates is the number of reachable states as TLC counts them, or nil if not all were enumerated.
	DistinctStates *int64
	Warnings       []string
	Elapsed        time.Duration

	_ [0]func() // forbids ==, and a literal without field names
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

// Property is the verdict on one thing that was checked.
type Property struct {
	Name    string
	Kind    Kind
	Verdict Verdict
	Engine  Engine // the one that gave the verdict, or else the one that was asked for
	// Reason explains Unknown, EvaluationError and a failed Assert: what, where, and what to try.
	Reason   string
	Notes    []string // further sentences for the reader
	Assuming []Reliance
	Depth    int // for Bounded and Unknown: the steps that were searched

	Trace *Trace // for Violated and EvaluationError
	Proof *Proof // for Proved by a solver

	_ [0]func()
}

// Proof says that a property and its lemmas are K-inductive together.
type Proof struct {
	K        int
	Lemmas   []string // in TLA+, as a module that extends the spec would write them
	Fairness []string // the fairness conditions that a proof of liveness used
}

func newResult(found *check.Result) *Result {
	r := &Result{
		Spec:           found.Spec,
		Verdict:        Verdict(found.Verdict),
		DistinctStates: found.DistinctStates,
		Warnings:       found.Warnings,
		Elapsed:        found.Elapsed,
	}
	for _, p := range found.Params {
		r.Params = append(r.Params, Param(p))
	}
	for _, p := range found.Properties {
		r.Properties = append(r.Properties, newProperty(p))
	}
	return r
}

func newProperty(found check.Property) Property {
	p := Property{
		Name:    found.Name,
		Kind:    Kind(found.Kind),
		Verdict: Verdict(found.Verdict),
		Engine:  Engine(found.Engine),
		Reason:  found.Reason,
		Notes:   found.Notes,
		Depth:   found.Depth,
	}
	for _, name := range found.Assuming.Names() {
		p.Assuming = append(p.Assuming, Reliance(name))
	}
	if found.Trace != nil {
		p.Trace = &Trace{trace: *found.Trace}
	}
	if proof := found.Proof; proof != nil {
		p.Proof = &Proof{K: proof.K, Lemmas: core.Texts(proof.Lemmas), Fairness: proof.Fairness}
	}
	return p
}
