package kinduct

import (
	"cmp"
	"context"
	"slices"
	"time"

	"kinduct/internal/check/itf"
	"kinduct/internal/check/portfolio"
	"kinduct/internal/check/trace"
	"kinduct/internal/private"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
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

	resultPart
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

	propertyPart
}

// Proof says that a property and its lemmas are K-inductive together.
type Proof struct {
	K        int
	Lemmas   []string // in TLA+, as a module that extends the spec would write them
	Fairness []string // the fairness conditions that a proof of liveness used
}

func newResult(ctx context.Context, m *Model, decided *portfolio.Result) *Result {
	model := private.Of(m)
	r := &Result{
		Spec:     model.Core.Name,
		Verdict:  Verdict(decided.Verdict),
		Params:   slices.Clone(model.Config.Params),
		Warnings: decided.Warnings,

		resultPart: private.New(resultDetail{Result: decided, Model: m}),
	}
	if search := decided.Search; search != nil && search.Complete {
		r.DistinctStates = &search.Distinct
	}
	for i, size := range decided.Sizes {
		if size.Value != nil {
			r.Params[i].Min, r.Params[i].Max = *size.Value, *size.Value
		}
	}
	for _, goal := range decided.Goals {
		r.Properties = append(r.Properties, newProperty(ctx, model, goal))
	}
	return r
}

func newProperty(ctx context.Context, model *modelDetail, d portfolio.Decision) Property {
	p := Property{
		Name:    d.Name,
		Kind:    Kind(d.Kind),
		Verdict: Verdict(d.Verdict),
		Engine:  Engine(d.Engine),
		Reason:  d.Reason,
		Notes:   d.Notes,
		Depth:   d.Depth,

		propertyPart: private.New(propertyDetail{Decision: d, StuckStep: stuckStep(model.Core, d.Stuck)}),
	}
	for _, name := range d.Assuming.Names() {
		p.Assuming = append(p.Assuming, Reliance(name))
	}
	if d.Verdict.Fault() {
		// A false assumption and an error in Init come before any state.
		shown := trace.New(model.Core, cmp.Or(d.Trace, &core.Trace{}), model.Core.Variables)
		shown.Label(d.Name, storedParams(model.Config.Params, d.Instance))
		shown.ApplyAlias(ctx, d.Instance)
		p.Trace = &Trace{tracePart: private.New(*shown)}
	}
	if d.Proof != nil {
		p.Proof = &Proof{K: d.Proof.K, Lemmas: core.Texts(d.Proof.Lemmas), Fairness: d.Proof.Fairness}
	}
	return p
}

func stuckStep(model *core.Model, stuck *engine.Stuck) *trace.Trace {
	if stuck == nil || stuck.Before == nil {
		return nil
	}
	step := &core.Trace{States: []core.State{stuck.Before}, Actions: []string{"", stuck.Action}}
	if stuck.After != nil {
		step.States = append(step.States, stuck.After)
	}
	return trace.New(model, step, stuck.Matter)
}

// storedParams returns the values that parameters have in an instance.
func storedParams(given []Param, instance *core.Instance) []itf.Param {
	if instance == nil {
		return nil
	}
	var params []itf.Param
	for _, p := range given {
		for constant, v := range instance.Values {
			if constant.Name != p.Name {
				continue
			}
			switch v := v.(type) {
			case *value.Set:
				params = append(params, itf.Param{Name: p.Name, IsSize: true, Value: v.Len()})
			case value.Int:
				params = append(params, itf.Param{Name: p.Name, Value: int(v)})
			}
		}
	}
	return params
}
