// Package replay validates a stored trace against a spec.
package replay

import (
	"context"
	"io"
	"maps"
	"slices"

	"kinduct/internal/base/fault"
	"kinduct/internal/check"
	"kinduct/internal/check/guard"
	"kinduct/internal/check/itf"
	"kinduct/internal/check/trace"
	"kinduct/internal/kernel/witness"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/temporal"
	"kinduct/internal/tla/value"
)

// Result is a stored trace that has been found to be a behaviour of the spec, or the start of one.
type Result struct {
	Trace *trace.Trace
	// Faults are the properties to which the trace is a counterexample.
	Faults []check.Property
	// Unfair says that the trace is a lasso that the spec's fairness rules out.
	Unfair bool
}

// Run loads a spec and validates against it a trace in the Informal Trace Format, or TLC's JSON dump. The sizes
// and constants that are stored with the trace stand in for those that config does not give.
func Run(ctx context.Context, spec string, config check.Config, file io.Reader) (*Result, error) {
	stored, err := itf.Parse(file)
	if err != nil {
		return nil, fault.Call.Wrap(err)
	}
	constants := constantsOf(stored, config)
	config.Params = slices.Clone(config.Params)
	config.Constants = maps.Collect(maps.All(config.Constants))
	for _, p := range stored.Params() {
		config.Params = slices.DeleteFunc(config.Params, func(given check.Param) bool { return given.Name == p.Name && !given.Fixed() })
		_, set := config.Constants[p.Name]
		switch {
		case set || slices.ContainsFunc(config.Params, func(given check.Param) bool { return given.Name == p.Name }):
		case p.Text != "":
			config.Constants[p.Name] = p.Text
		default:
			config.Params = append(config.Params, check.Param{Name: p.Name, IsSize: p.IsSize, Min: p.Value, Max: p.Value})
		}
	}
	m, err := load(ctx, spec, config, constants)
	if err != nil {
		return nil, err
	}
	if m.Core.Init == nil {
		return nil, fault.Call.Errorf("the model has no behaviour to replay a trace of")
	}
	return guard.Run(ctx, func() (*Result, error) { return validate(ctx, m, stored, constants) })
}

// instanceOf gives the instance in which a trace was made. Release 1 put model values in every sized set, and a
// trace of it shows that by naming one that the set no longer has.
func instanceOf(ctx context.Context, m *check.Model, stored *itf.Stored) (*core.Instance, error) {
	instance, err := m.Instance(ctx)
	if len(m.Config.Params) == 0 {
		return instance, err
	}
	replaced := m.ReplacedInstance(ctx)
	if replaced == nil {
		return instance, err
	}
	var present []string
	if err == nil {
		present = modelValues(instance)
	}
	for _, name := range modelValues(replaced) {
		if slices.Contains(stored.ModelValues(), name) && !slices.Contains(present, name) {
			return replaced, nil
		}
	}
	return instance, err
}

func validate(ctx context.Context, m *check.Model, stored *itf.Stored, constants []string) (*Result, error) {
	instance, err := instanceOf(ctx, m, stored)
	if err != nil {
		return nil, err
	}
	if stored.Len() == 0 {
		return nil, fault.Trace.Errorf("the trace has no states")
	}
	known := modelValues(instance)
	if instance, err = withConstants(ctx, instance, stored, constants); err != nil {
		return nil, fault.Trace.Wrap(err)
	}
	ev, r := eval.New(ctx, instance), &Result{}
	var read, followed *core.Trace
	var places []int
	if stored.IsDump() {
		read, err = recognise(ev, stored)
	} else {
		read, err = stored.Decode(instance.Names, trace.Names(instance.Variables), known)
	}
	if err == nil {
		followed, places, err = withoutStuttering(ev, read)
	}
	if err == nil {
		followed, err = r.follow(ev, followed)
	}
	for _, goal := range engine.Goals(instance.Model) {
		if err != nil || r.Unfair {
			break
		}
		if outcome, ok := findFault(ev, goal, followed); ok {
			r.Faults = append(r.Faults,
				check.Property{Name: goal.Name, Kind: engine.Kind(goal.Kind), Verdict: engine.Verdict(outcome.Verdict), Reason: outcome.Reason})
		}
	}
	if ctx.Err() != nil {
		return nil, guard.Stopped(ctx)
	}
	if err != nil {
		return nil, fault.Trace.Wrap(err)
	}
	r.Trace = trace.New(instance.Model, withStuttering(followed, read, places), instance.Variables)
	r.Trace.ApplyAlias(ctx, instance)
	return r, nil
}

// follow checks each step of a trace, and names it.
func (r *Result) follow(ev *eval.Evaluator, read *core.Trace) (*core.Trace, error) {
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
		return engine.Confirm(ev, goal, trace.States)
	}
	monitor := witness.NewMonitor(ev, goal.Property)
	var before core.State
	for i, state := range trace.States {
		if violated, err := monitor.Violates(before, state); violated || err != nil {
			return engine.Confirm(ev, goal, trace.States[:i+1])
		}
		before = state
	}
	switch {
	case !goal.IsLive():
		return engine.Outcome{}, false
	case trace.Lasso:
		return engine.ConfirmLasso(ev, goal, trace.States, trace.Loop)
	}
	return engine.Confirm(ev, goal, trace.States) // an error in a temporal formula needs no loop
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
