package check

import (
	"cmp"
	"context"
	"slices"
	"time"

	"kinduct/internal/check/itf"
	"kinduct/internal/check/portfolio"
	"kinduct/internal/check/trace"
	"kinduct/internal/kernel"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/sizing"
	"kinduct/internal/tla/value"
)

// Result is what a check found out.
type Result struct {
	Spec    string         // the name of the root module
	Verdict engine.Verdict // the worst of the properties' verdicts
	// Params are the model's. After a fault within a range, they hold the smallest values that have one.
	Params     []Param
	Properties []Property
	// DistinctStates is the number of reachable states as TLC counts them, or nil if not all were enumerated.
	DistinctStates *int64
	Warnings       []string
	Elapsed        time.Duration

	Model *Model
	// Values holds, after a fault, the value in TLA+ of each of Params that is a set of sets.
	Values map[string]string
	// From holds the least size of each set among Params, where that is more than was asked for.
	From map[string]int
	// RuledOut says that the ASSUMEs exclude every value of the Params.
	RuledOut bool
	Search   *engine.Search     // what enumeration covered, if it ran
	Lemmas   []*core.Expr       // those of all the proofs
	Partial  *portfolio.Partial // nil unless the verdict is Unknown
	Stats    []engine.Figure
	// Unlucky says that a solver died, so that another try may decide more.
	Unlucky bool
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
	Kind    engine.Kind
	Verdict engine.Verdict
	Engine  engine.Name // the one that gave the verdict, or else the one that was asked for
	// Reason explains Unknown, Error and a failed Assert: what, where, and what to try.
	Reason   string
	Notes    []string // further sentences for the reader
	Assuming engine.Reliance
	Depth    int // for Bounded and Unknown: the steps that were searched

	Trace *trace.Trace  // for Violated and Error
	Proof *kernel.Proof // for Proved by a solver

	// Skipped says that the run stopped at another property's fault.
	Skipped bool
	Stuck   *engine.Stuck
	// StuckStep is the counterexample to induction of Stuck, if it has one. It has a second state unless
	// the first is a deadlock or the action fails in it.
	StuckStep *trace.Trace
	// Obligations is the grid of an induction that did not succeed.
	Obligations []Obligation
}

// Obligation is a cell of a grid, with its counterexample to induction if it fails.
type Obligation struct {
	engine.Cell
	Step *trace.Trace
}

func newResult(ctx context.Context, model *Model, decided *portfolio.Result) *Result {
	r := &Result{
		Spec:     model.Core.Name,
		Verdict:  decided.Verdict,
		Params:   slices.Clone(model.Config.Params),
		Warnings: decided.Warnings,

		Model:    model,
		Values:   map[string]string{},
		RuledOut: decided.RuledOut,
		Search:   decided.Search,
		Lemmas:   decided.Lemmas,
		Partial:  decided.Partial,
		Stats:    decided.Stats,
		Unlucky:  decided.Unlucky,
	}
	if search := decided.Search; search != nil && search.Complete {
		r.DistinctStates = &search.Distinct
	}
	for i, size := range decided.Sizes {
		if size.Value != nil {
			r.Params[i].Min, r.Params[i].Max = *size.Value, *size.Value
		} else if size.Sets != "" {
			r.Values[size.Name] = size.Sets
		}
	}
	r.From = leastSizes(ctx, decided.Family, r.Params)
	for _, goal := range decided.Goals {
		r.Properties = append(r.Properties, newProperty(ctx, model, goal))
	}
	return r
}

func newProperty(ctx context.Context, model *Model, d portfolio.Decision) Property {
	p := Property{
		Name:    d.Name,
		Kind:    d.Kind,
		Verdict: d.Verdict,
		Engine:  d.Engine,
		Reason:  withLabel(model.Core, d.Reason),
		Notes:   d.Notes,
		Depth:   d.Depth,

		Assuming: d.Assuming,
		Proof:    d.Proof,
		Skipped:  d.Skipped,
		Stuck:    d.Stuck,
	}
	if d.Stuck != nil {
		p.StuckStep = stepOf(model.Core, &d.Stuck.Breach)
	}
	for _, cell := range d.Grid {
		p.Obligations = append(p.Obligations, Obligation{cell, stepOf(model.Core, cell.Breach)})
	}
	if d.Verdict.Fault() {
		// A false assumption and an error in Init come before any state.
		shown := trace.New(model.Core, cmp.Or(d.Trace, &core.Trace{}), model.Core.Variables)
		shown.Label(d.Name, storedParams(model.Config.Params, d.Instance))
		shown.ApplyAlias(ctx, d.Instance)
		p.Trace = shown
	}
	return p
}

// leastSizes tells where a range of sizes really starts: other constants may name members, and with one
// parameter, the ASSUMEs rule out a run of sizes.
func leastSizes(ctx context.Context, family *sizing.Family, params []Param) map[string]int {
	from := map[string]int{}
	for i, param := range family.Params {
		at := slices.IndexFunc(params, func(p Param) bool { return p.Name == param.Const.Name && p.IsSize && !p.Fixed() })
		if at < 0 {
			continue
		}
		least := *param.Min
		if len(params) == 1 {
			for instance := range family.Candidates(ctx) {
				least = family.Sizes(instance)[i]
				break
			}
		}
		if least > max(1, params[at].Min) {
			from[param.Const.Name] = least
		}
	}
	return from
}

// stepOf gives the states that a counterexample to induction has, or nil.
func stepOf(model *core.Model, b *engine.Breach) *trace.Trace {
	step := &core.Trace{}
	if b != nil && b.Before != nil {
		step.States, step.Actions = []core.State{b.Before}, []string{""}
	}
	if b != nil && b.After != nil {
		step.States, step.Actions = append(step.States, b.After), append(step.Actions, b.Action)
	}
	if step.States == nil {
		return nil
	}
	return trace.New(model, step, b.Matter)
}

// storedParams returns the values that parameters have in an instance.
func storedParams(given []Param, instance *core.Instance) []itf.Param {
	if instance == nil {
		return nil
	}
	var params []itf.Param
	var texts []string
	hasSets := false
	for _, p := range given {
		for constant, v := range instance.Values {
			if constant.Name != p.Name {
				continue
			}
			texts = append(texts, v.String())
			switch v := v.(type) {
			case *value.Set:
				hasSets = hasSets || !p.IsSize
				params = append(params, itf.Param{Name: p.Name, IsSize: true, Value: v.Len()})
			case value.Int:
				params = append(params, itf.Param{Name: p.Name, Value: int(v)})
			}
		}
	}
	// A set of sets names members, so a size alone would not bring them back.
	for i := range params {
		if hasSets {
			params[i].Text = texts[i]
		}
	}
	return params
}
