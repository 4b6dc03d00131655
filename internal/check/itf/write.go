// Package itf writes and reads traces in the Informal Trace Format of Apalache and Quint.
//
// ITF has no model values, so they are written as strings, and the trace's #meta lists them. A model value
// that is spelt like a string of the same trace is written as #unserializable, which keeps the two apart.
package itf

import (
	"encoding/json"
	"maps"
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// A format version is raised when a reader of the earlier one would misread what is written.
const (
	plainVersion    = 1
	variantsVersion = 2 // the strict form, if it has variants
)

// Document is a trace with what is needed to replay it.
type Document struct {
	Source   string // the root module
	Property string // the one that the trace violates
	Params   []Param
	Vars     []string
	Trace    core.Trace
}

// Param is the size of a constant set, or the value of an integer constant, in the trace.
type Param struct {
	Name   string `json:"name"`
	IsSize bool   `json:"isSize"`
	Value  int    `json:"value"`
	// Text, if there is any, is the whole value as a model file would write it.
	Text string `json:"text,omitempty"`
}

type file[State any] struct {
	Meta   meta     `json:"#meta"`
	Params []string `json:"params,omitempty"` // constants, whose values are in the first state
	Vars   []string `json:"vars"`
	States []State  `json:"states"`
	Loop   *int     `json:"loop,omitempty"`
}

type meta struct {
	Format   string            `json:"format"`
	Source   string            `json:"source"`
	VarTypes map[string]string `json:"varTypes,omitempty"`
	Kinduct  *extension        `json:"kinduct"`
}

// extension is the part of #meta that other tools do not write.
type extension struct {
	Version     int      `json:"formatVersion"`
	Property    string   `json:"property,omitempty"`
	Params      []Param  `json:"params,omitempty"`
	ModelValues []string `json:"modelValues,omitempty"`
	LoopAction  string   `json:"loopAction,omitempty"`
	// Variants lists the tags under which the strict form has wrapped values.
	Variants []string `json:"variants,omitempty"`

	asText bool // it is JSON inside a string, since typed readers allow no other field in #meta
}

type extensionFields extension

func (e *extension) MarshalJSON() ([]byte, error) {
	data, err := json.Marshal((*extensionFields)(e))
	if err == nil && e.asText {
		return json.Marshal(string(data))
	}
	return data, err
}

func (e *extension) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		data = []byte(text)
	}
	return json.Unmarshal(data, (*extensionFields)(e))
}

type object = map[string]any

// MarshalJSON returns the document as ITF.
func (d *Document) MarshalJSON() ([]byte, error) {
	w := d.writer()
	return json.Marshal(d.file(w, func(_ int, v value.Value) any { return w.encode(v) }))
}

func (d *Document) writer() writer {
	w := writer{strings: map[string]bool{}, models: map[string]bool{}}
	for _, state := range d.Trace.States {
		for _, v := range state {
			value.Walk(v, func(part value.Value) {
				if a, ok := part.(*value.Atom); ok && a.Kind() == value.KindString {
					w.strings[a.Text()] = true
				}
			})
		}
	}
	return w
}

// file takes the way to write each variable, by its place in Vars.
func (d *Document) file(w writer, encode func(variable int, v value.Value) any) file[object] {
	out := file[object]{Vars: append([]string{}, d.Vars...), States: []object{}}
	for i, state := range d.Trace.States {
		fields := object{"#meta": object{"index": i, "action": d.Trace.Actions[i]}}
		for j, name := range d.Vars {
			fields[name] = encode(j, state[j])
		}
		out.States = append(out.States, fields)
	}
	if d.Trace.Lasso {
		out.Loop = &d.Trace.Loop
	}
	out.Meta = meta{Format: "ITF", Source: d.Source, Kinduct: &extension{
		Version:     plainVersion,
		Property:    d.Property,
		Params:      d.Params,
		ModelValues: slices.Sorted(maps.Keys(w.models)),
		LoopAction:  d.Trace.LoopAction,
	}}
	return out
}

type writer struct {
	strings, models map[string]bool
}

func (w writer) encode(v value.Value) any {
	switch v := v.(type) {
	case value.Bool:
		return bool(v)
	case value.Int, *value.BigInt:
		return object{"#bigint": v.String()}
	case *value.Atom:
		if v.Kind() == value.KindModel {
			if w.strings[v.Text()] {
				break
			}
			w.models[v.Text()] = true
		}
		return v.Text()
	case *value.Set:
		return object{"#set": w.encodeAll(v.Elems())}
	case *value.Func:
		return w.encodeFunc(v)
	}
	return object{"#unserializable": v.String()}
}

func (w writer) encodeAll(values []value.Value) []any {
	encoded := make([]any, len(values))
	for i, v := range values {
		encoded[i] = w.encode(v)
	}
	return encoded
}

func (w writer) encodeFunc(f *value.Func) any {
	values := w.encodeAll(f.Vals())
	if f.IsSeq() {
		return values
	}
	if f.IsRecord() && !slices.ContainsFunc(f.Keys(), isReserved) {
		fields := object{}
		for i, key := range f.Keys() {
			fields[key.(*value.Atom).Text()] = values[i]
		}
		return fields
	}
	pairs := make([][2]any, f.Len())
	for i, key := range f.Keys() {
		pairs[i] = [2]any{w.encode(key), values[i]}
	}
	return object{"#map": pairs}
}

func isReserved(field value.Value) bool {
	name := field.(*value.Atom).Text()
	return name != "" && name[0] == '#'
}
