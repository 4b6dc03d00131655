// Package trace holds traces as they are shown and stored: by the names of variables, and under ALIAS.
package trace

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"kinduct/internal/check/itf"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/value"
)

// Trace is a behaviour, or the start of one.
type Trace struct {
	States []State
	// Loop is nil unless the trace is a lasso.
	Loop *Loop

	stored itf.Document
}

// State is a state of a trace.
type State struct {
	// Action led to the state, as in "Send(r1, 2)". In the first state it names the initial predicate.
	Action string
	// Label is the place of that action in a PlusCal algorithm, or the zero Pos.
	Label source.Pos
	// Variables are the spec's, or the fields of the model file's ALIAS if it has one.
	Variables []Variable
}

// Variable is a variable with its value in one state.
type Variable struct {
	Name  string
	Value Value
}

// Loop closes a lasso: the last state steps to States[To] by Action, or stutters for ever if Action is empty.
type Loop struct {
	To     int
	Action string
}

// MarshalJSON returns the trace in the Informal Trace Format, with the spec's variables and no ALIAS.
func (t *Trace) MarshalJSON() ([]byte, error) { return t.stored.MarshalJSON() }

// MarshalStrict is MarshalJSON for typed readers: each variable has a type, and keeps to it.
func (t *Trace) MarshalStrict() ([]byte, error) { return t.stored.MarshalStrict() }

// New returns a trace of the model, cut to some of its variables.
func New(model *core.Model, trace *core.Trace, variables []*core.Variable) *Trace {
	t := &Trace{stored: itf.Document{Source: model.Name + ".tla", Vars: Names(variables), Trace: *trace}}
	t.stored.Trace.States = nil
	for i, state := range trace.States {
		name, _, _ := strings.Cut(trace.Actions[i], "(")
		shown := State{Action: trace.Actions[i], Label: model.Labels[name]}
		var stored core.State
		for _, v := range variables {
			shown.Variables = append(shown.Variables, Variable{v.Name, Value{state[v.Index]}})
			stored = append(stored, state[v.Index])
		}
		t.States = append(t.States, shown)
		t.stored.Trace.States = append(t.stored.Trace.States, stored)
	}
	if trace.Lasso {
		t.Loop = &Loop{To: trace.Loop, Action: trace.LoopAction}
	}
	return t
}

// Names returns the names of variables.
func Names(variables []*core.Variable) []string {
	names := make([]string, len(variables))
	for i, v := range variables {
		names[i] = v.Name
	}
	return names
}

// Label records what a replay needs to know: the property that the trace violates, and its sizes.
func (t *Trace) Label(property string, params []itf.Param) {
	t.stored.Property, t.stored.Params = property, params
}

// ApplyAlias shows each state as the record that ALIAS gives for it and its successor. As in TLC, a state
// for which that fails is shown as it is.
func (t *Trace) ApplyAlias(ctx context.Context, instance *core.Instance) {
	if instance == nil || instance.Alias == nil {
		return
	}
	alias := eval.New(ctx, instance).Compile(instance.Alias)
	states := t.stored.Trace.States
	for i, state := range states {
		next := states[min(i+1, len(states)-1)]
		if i == len(states)-1 && t.Loop != nil {
			next = states[t.Loop.To]
		}
		shown, _ := alias.Eval(state, next)
		if record, ok := shown.(*value.Func); ok && record.IsRecord() {
			t.States[i].Variables = nil
			for j, field := range record.Keys() {
				t.States[i].Variables = append(t.States[i].Variables,
					Variable{field.(*value.Atom).Text(), Value{record.Vals()[j]}})
			}
		}
	}
}

// Place returns the file and line of the state's Label, or nothing.
func (s State) Place() string {
	if s.Label.File == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d", filepath.Base(s.Label.File.Path), s.Label.Line)
}

// Lookup returns the value of the named variable, if the state shows one.
func (s State) Lookup(name string) (Value, bool) {
	i := slices.IndexFunc(s.Variables, func(v Variable) bool { return v.Name == name })
	if i < 0 {
		return Value{}, false
	}
	return s.Variables[i].Value, true
}
