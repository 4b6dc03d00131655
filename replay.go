package kinduct

import (
	"context"
	"io"
	"slices"

	"kinduct/internal/core"
	"kinduct/internal/engine"
	"kinduct/internal/engine/witness"
	"kinduct/internal/eval"
	"kinduct/internal/itf"
	"kinduct/internal/temporal"
	"kinduct/internal/value"
)

// Replayed is a stored trace that has been found to be a behaviour of the spec, or the start of one.
type Replayed struct {
	Trace  *Trace
	Params []Param
	// Faults are the properties to which the trace is a counterexample.
	Faults []Property
	// Unfair says that the trace is a lasso that the spec's fairness rules out.
	Unfair bool
}

// Replay loads a spec and validates a trace in the Informal Trace Format against it. The sizes that kinduct
// stored with the trace stand in for those that config does not give.
func Replay(ctx context.Context, spec string, config Config, trace io.Reader) (*Replayed, error) {
	stored, err := itf.Parse(trace)
	if err != nil {
		return nil, &Error{BadCall, err}
	}
	config.Params = slices.Clone(config.Params)
	for _, p := range stored.Params() {
		config.Params = slices.DeleteFunc(config.Params, func(given Param) bool { return given.Name == p.Name && !given.Fixed() })
		_, set := config.Constants[p.Name]
		if !set && !slices.ContainsFunc(config.Params, func(given Param) bool { return given.Name == p.Name }) {
			config.Params = append(config.Params, Param{p.Name, p.IsSize, p.Value, p.Value})
		}
	}
	m, err := Load(ctx, spec, config)
	if err != nil {
		return nil, err
	}
	if m.core.Init == nil {
		return nil, errorf(BadCall, "the model has no behaviour to replay a trace of")
	}
	return guard(ctx, func() (*Replayed, error) { return m.replay(ctx, stored) })
}

func (m *Model) replay(ctx context.Context, stored *itf.Stored) (*Replayed, error) {
	instance, err := m.instance(ctx)
	if err != nil {
		return nil, err
	}
	read, err := stored.Decode(m.core.Names, variableNames(m.core.Variables), modelValues(instance))
	if err != nil {
		return nil, &Error{BadTrace, err}
	}
	if len(read.States) == 0 {
		return nil, errorf(BadTrace, "the trace has no states")
	}
	ev := eval.New(ctx, instance)
	r := &Replayed{Params: m.config.Params}
	trace, err := r.follow(ev, read)
	for _, goal := range engine.Goals(m.core) {
		if err != nil || r.Unfair {
			break
		}
		if outcome, ok := findFault(ev, goal, trace); ok {
			r.Faults = append(r.Faults,
				Property{Name: goal.Name, Kind: Kind(goal.Kind), Verdict: Verdict(outcome.Verdict), Reason: outcome.Reason})
		}
	}
	if ctx.Err() != nil {
		return nil, stopped(ctx)
	}
	if err != nil {
		return nil, &Error{BadTrace, err}
	}
	r.Trace = newTrace(m.core, trace, m.core.Variables)
	r.Trace.applyAlias(ctx, instance)
	return r, nil
}

// follow checks each step of a trace, and names it.
func (r *Replayed) follow(ev *eval.Evaluator, read *core.Trace) (*core.Trace, error) {
	if !read.Lasso {
		return ev.Replay(read.States)
	}
	lassos, err := temporal.Replay(ev, read.States, read.Loop)
	if err != nil {
		return nil, err
	}
	for _, lasso := range lassos {
		if fair, err := lasso.Holds(ev.Instance().Fairness...); fair || err != nil {
			return lasso.Trace, err
		}
	}
	r.Unfair = true
	return lassos[0].Trace, nil
}

func findFault(ev *eval.Evaluator, goal *engine.Goal, trace *core.Trace) (engine.Outcome, bool) {
	if goal.Property == nil {
		return witness.Confirm(ev, goal, trace.States)
	}
	monitor := witness.NewMonitor(ev, goal.Property)
	var before core.State
	for i, state := range trace.States {
		if violated, err := monitor.Violates(before, state); violated || err != nil {
			return witness.Confirm(ev, goal, trace.States[:i+1])
		}
		before = state
	}
	if trace.Lasso && goal.IsLive() {
		return witness.ConfirmLasso(ev, goal, trace.States, trace.Loop)
	}
	return engine.Outcome{}, false
}

// modelValues returns the names of the model values that the constants and the actions mention.
func modelValues(instance *core.Instance) []string {
	var names []string
	collect := func(v value.Value) {
		if atom, ok := v.(*value.Atom); ok && atom.Kind() == value.KindModel {
			names = append(names, atom.Text())
		}
	}
	roots := []*core.Expr{instance.Init, instance.Next}
	for _, c := range instance.Constants {
		if v, ok := instance.Values[c]; ok {
			value.Walk(v, collect)
		} else if c.Value != nil {
			roots = append(roots, c.Value)
		}
	}
	core.WalkCalls(core.New(core.Tuple, roots...), func(e *core.Expr) bool {
		if e.Op == core.Lit {
			value.Walk(e.Value, collect)
		}
		return true
	})
	return names
}
