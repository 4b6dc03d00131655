package kinduct

import (
	"context"
	"slices"
	"time"

	"kinduct/internal/core"
	"kinduct/internal/engine"
	"kinduct/internal/engine/portfolio"
	"kinduct/internal/itf"
	"kinduct/internal/value"
)

// Options say how to check. The zero Options run all engines on all cores.
type Options struct {
	Engine Engine
	// Depth is the steps of BMC and Simulate, and the largest k of Induction. 0 leaves it to the engine.
	Depth   int
	Workers int // the cores to use; 0 is all
	Seed    int64
	// NoInfer infers no lemmas.
	NoInfer bool
	// KeepGoing decides the other properties after a violation.
	KeepGoing bool
	// Evidence records the Supports and Queries of each Proof.
	Evidence bool
	// Candidates are lemmas to try first, from another check of this model. They are proved again.
	Candidates []Lemma
	// MemoryMB bounds the explicit search and each solver process. 0 is a default.
	MemoryMB int
	Solver   string // the solver's command; the default is z3
	DumpSMT  string // a folder for all that is sent to the solver
	// Progress, if set, is called a few times a second, one call at a time.
	Progress func(Progress)
	// Print, if set, gets what the spec prints in its ASSUMEs and while states are searched, from any goroutine.
	Print func(Value)
}

// Progress is a sign of life from an engine. Fields that mean nothing to it are zero.
type Progress struct {
	Engine Engine
	Phase  string
	Depth  int
	States int64 // distinct so far
	Queued int64
	Lemmas int
}

// Check decides the model's properties. When ctx ends, it returns what is known.
func (m *Model) Check(ctx context.Context, options Options) (*Result, error) {
	if options.Depth < 0 || options.Workers < 0 || options.MemoryMB < 0 {
		return nil, errorf(BadCall, "the depth, the workers and the memory cannot be negative")
	}
	start := time.Now()
	return guard(ctx, func() (*Result, error) {
		decided, err := portfolio.Check(ctx, m.core, m.request(options))
		if err != nil {
			return nil, err
		}
		// What is known is reported even if ctx has ended, and that takes a little evaluation.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), windDown/2)
		defer cancel()
		result := m.result(ctx, decided)
		result.Elapsed = time.Since(start)
		return result, nil
	})
}

func (m *Model) request(o Options) portfolio.Request {
	request := portfolio.Request{
		Options: engine.Options{
			Engine:    engine.Name(o.Engine),
			Depth:     o.Depth,
			Workers:   o.Workers,
			Seed:      o.Seed,
			NoInfer:   o.NoInfer,
			KeepGoing: o.KeepGoing,
			Evidence:  o.Evidence,
			MemoryMB:  o.MemoryMB,
			Solver:    o.Solver,
			DumpSMT:   o.DumpSMT,
		},
		Settings:   settings(m.config.Params),
		Candidates: expressions(o.Candidates),
	}
	if o.Progress != nil {
		request.Progress = func(p engine.Progress) {
			o.Progress(Progress{Engine(p.Engine), p.Phase, p.Depth, p.Distinct, p.Queued, p.Lemmas})
		}
	}
	if o.Print != nil {
		request.Print = func(v value.Value) { o.Print(Value{v}) }
	}
	return request
}

func (m *Model) result(ctx context.Context, decided *portfolio.Result) *Result {
	r := &Result{
		Spec:     m.core.Name,
		Verdict:  Verdict(decided.Verdict),
		Params:   slices.Clone(m.config.Params),
		Search:   (*Search)(decided.Search),
		RuledOut: decided.RuledOut,
		Warnings: decided.Warnings,
	}
	for i, size := range decided.Sizes {
		if size.Value != nil {
			r.Params[i].Min, r.Params[i].Max = *size.Value, *size.Value
		}
	}
	for _, c := range m.core.Constants {
		if c.Value != nil && !slices.ContainsFunc(r.Params, func(p Param) bool { return p.Name == c.Name }) {
			r.Constants = append(r.Constants, Constant{c.Name, c.Value.String()})
		}
	}
	for _, goal := range decided.Goals {
		r.Properties = append(r.Properties, m.property(ctx, goal))
	}
	for _, figure := range decided.Stats {
		r.Stats = append(r.Stats, Stat(figure))
	}
	return r
}

func (m *Model) property(ctx context.Context, d portfolio.Decision) Property {
	p := Property{
		Name:    d.Name,
		Kind:    Kind(d.Kind),
		Verdict: Verdict(d.Verdict),
		Engine:  Engine(d.Engine),
		Reason:  d.Reason,
		Notes:   d.Notes,
		Depth:   d.Depth,
		Skipped: d.Skipped,
	}
	for _, name := range d.Assuming.Names() {
		p.Assuming = append(p.Assuming, Reliance(name))
	}
	if d.Verdict.Fault() {
		// A false assumption and an error in Init come before any state.
		trace := d.Trace
		if trace == nil {
			trace = &core.Trace{}
		}
		p.Trace = newTrace(m.core, trace, m.core.Variables)
		p.Trace.stored.Property, p.Trace.stored.Params = d.Name, m.paramsOf(d.Instance)
		p.Trace.applyAlias(ctx, d.Instance)
	}
	if proof := d.Proof; proof != nil {
		p.Proof = &Proof{K: proof.K, Lemmas: lemmasOf(proof.Lemmas), Fairness: proof.Fairness}
		for _, support := range proof.Supports {
			p.Proof.Supports = append(p.Proof.Supports, Support(support))
		}
		for _, query := range proof.Queries {
			p.Proof.Queries = append(p.Proof.Queries, Query(query))
		}
	}
	if stuck := d.Stuck; stuck != nil {
		p.Stuck = &Stuck{Proved: lemmasOf(stuck.Proved), Lemma: stuck.Lemma, Action: stuck.Action}
		if stuck.Before != nil {
			step := &core.Trace{States: []core.State{stuck.Before}, Actions: []string{"", stuck.Action}}
			if stuck.After != nil {
				step.States = append(step.States, stuck.After)
			}
			p.Stuck.Step = newTrace(m.core, step, stuck.Matter)
		}
	}
	return p
}

// paramsOf returns the values that the model's parameters have in an instance.
func (m *Model) paramsOf(instance *core.Instance) []itf.Param {
	if instance == nil {
		return nil
	}
	var params []itf.Param
	for _, p := range m.config.Params {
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

func lemmasOf(exprs []*core.Expr) []Lemma {
	lemmas := make([]Lemma, len(exprs))
	for i, e := range exprs {
		lemmas[i] = Lemma{e}
	}
	return lemmas
}

func expressions(lemmas []Lemma) []*core.Expr {
	exprs := make([]*core.Expr, len(lemmas))
	for i, lemma := range lemmas {
		exprs[i] = lemma.expr
	}
	return exprs
}
