package itf

// Typed readers want one shape for each variable. So a type is inferred from all the values that stand in one place,
// and each is written by that type: an empty function as a map if the others are maps, and values of several kinds
// as the cases of a variant.

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"kinduct/internal/tla/value"
)

// modelValueTag marks a model value that is spelt like a string of the same trace.
const modelValueTag = "AsModelValue"

// shape is a type in Apalache's syntax, with the way to write its values.
type shape struct {
	name   string
	encode func(value.Value) any
}

type strictWriter struct {
	writer
	tags map[string]bool
}

// MarshalStrict returns the document as ITF with varTypes, in which each variable keeps to its type.
func (d *Document) MarshalStrict() ([]byte, error) {
	w := strictWriter{d.writer(), map[string]bool{}}
	shapes, types := make([]shape, len(d.Vars)), map[string]string{}
	for j, name := range d.Vars {
		var values []value.Value
		for _, state := range d.Trace.States {
			values = append(values, state[j])
		}
		shapes[j] = w.infer(values)
		types[name] = shapes[j].name
	}
	out := d.file(w.writer, func(j int, v value.Value) any { return shapes[j].encode(v) })
	out.Meta.VarTypes, out.Meta.Kinduct.asText = types, true
	if out.Meta.Kinduct.Variants = slices.Sorted(maps.Keys(w.tags)); len(w.tags) > 0 {
		out.Meta.Kinduct.Version = variantsVersion
	}
	return json.Marshal(out)
}

func isRecord(v value.Value) bool {
	f, ok := v.(*value.Func)
	return ok && f.IsRecord() && !slices.ContainsFunc(f.Keys(), func(key value.Value) bool { return !value.IsName(key.(*value.Atom).Text()) })
}

// kindOf names the case of a variant that a value belongs to, if functions are not told apart.
func (w strictWriter) kindOf(v value.Value) string {
	if atom, ok := v.(*value.Atom); ok && atom.Kind() == value.KindModel && w.strings[atom.Text()] {
		return modelValueTag
	}
	return map[value.Kind]string{
		value.KindBool: "AsBool", value.KindInt: "AsInt", value.KindString: "AsStr", value.KindModel: "AsStr",
		value.KindSet: "AsSet", value.KindFunc: "AsFunction",
	}[v.Kind()]
}

func (w strictWriter) alike(values []value.Value) bool {
	return !slices.ContainsFunc(values, func(v value.Value) bool { return w.kindOf(v) != w.kindOf(values[0]) })
}

func parts(values []value.Value, of func(*value.Func) []value.Value) (all []value.Value) {
	for _, v := range values {
		if f, ok := v.(*value.Func); ok {
			all = append(all, of(f)...)
		}
	}
	return all
}

func (w strictWriter) infer(values []value.Value) shape {
	if len(values) == 0 {
		return shape{name: "Int"} // any type would do
	}
	oneMap := w.alike(parts(values, (*value.Func).Keys)) && w.alike(parts(values, (*value.Func).Vals))
	caseOf := func(v value.Value) string {
		if isRecord(v) && !oneMap {
			return v.(*value.Func).Domain().String()
		}
		return w.kindOf(v)
	}
	var order []string
	cases := map[string][]value.Value{}
	for _, v := range values {
		c := caseOf(v)
		if cases[c] == nil {
			order = append(order, c)
		}
		cases[c] = append(cases[c], v)
	}
	if len(order) == 1 && order[0] != modelValueTag {
		return w.inferOneKind(values)
	}
	shapes, tags := map[string]shape{}, map[string]string{}
	var names []string
	for i, c := range order {
		tag := c
		if c[0] == '{' {
			tag = fmt.Sprint("AsRecord", i+1)
		}
		for w.strings[tag] {
			tag += "_"
		}
		shapes[c], tags[c], w.tags[tag] = w.inferOneKind(cases[c]), tag, true
		names = append(names, tag+"("+shapes[c].name+")")
	}
	return shape{strings.Join(names, " | "), func(v value.Value) any {
		return object{"tag": tags[caseOf(v)], "value": shapes[caseOf(v)].encode(v)}
	}}
}

func (w strictWriter) inferOneKind(values []value.Value) shape {
	switch first := values[0].(type) {
	case value.Bool:
		return shape{"Bool", w.encode}
	case *value.Atom:
		if w.kindOf(first) == modelValueTag {
			return shape{"Str", func(v value.Value) any { return v.(*value.Atom).Text() }}
		}
		return shape{"Str", w.encode}
	case *value.Set:
		var members []value.Value
		for _, v := range values {
			members = append(members, v.(*value.Set).Elems()...)
		}
		member := w.infer(members)
		return shape{"Set(" + member.name + ")", func(v value.Value) any { return object{"#set": member.all(v.(*value.Set).Elems())} }}
	case *value.Func:
		return w.inferFunction(first, values)
	}
	return shape{"Int", w.encode}
}

func (s shape) all(values []value.Value) []any {
	encoded := make([]any, len(values))
	for i, v := range values {
		encoded[i] = s.encode(v)
	}
	return encoded
}

func (w strictWriter) inferFunction(first *value.Func, values []value.Value) shape {
	oneDomain := !slices.ContainsFunc(values, func(v value.Value) bool { return !v.(*value.Func).Domain().Equal(first.Domain()) })
	results := parts(values, (*value.Func).Vals)
	if oneDomain && (isRecord(first) || first.IsSeq() && !w.alike(results)) {
		return w.inferRow(first, values)
	}
	result := w.infer(results)
	if !slices.ContainsFunc(values, func(v value.Value) bool { return !v.(*value.Func).IsSeq() }) {
		return shape{"Seq(" + result.name + ")", func(v value.Value) any { return result.all(v.(*value.Func).Vals()) }}
	}
	key := w.infer(parts(values, (*value.Func).Keys))
	return shape{"(" + grouped(key.name) + " -> " + grouped(result.name) + ")", func(v value.Value) any {
		f := v.(*value.Func)
		pairs := make([][2]any, f.Len())
		for i := range pairs {
			pairs[i] = [2]any{key.encode(f.Keys()[i]), result.encode(f.Vals()[i])}
		}
		return object{"#map": pairs}
	}}
}

// grouped puts a variant in parentheses.
func grouped(name string) string {
	if strings.HasPrefix(name, "As") {
		return "(" + name + ")"
	}
	return name
}

// inferRow is for records with the same fields, or tuples of one length.
func (w strictWriter) inferRow(first *value.Func, values []value.Value) shape {
	shapes, names := make([]shape, first.Len()), make([]string, first.Len())
	for i, key := range first.Keys() {
		shapes[i] = w.infer(parts(values, func(f *value.Func) []value.Value { return f.Vals()[i : i+1] }))
		if names[i] = shapes[i].name; !first.IsSeq() {
			names[i] = key.(*value.Atom).Text() + ": " + names[i]
		}
	}
	if first.IsSeq() {
		return shape{"<<" + strings.Join(names, ", ") + ">>", func(v value.Value) any {
			items := make([]any, len(shapes))
			for i, item := range v.(*value.Func).Vals() {
				items[i] = shapes[i].encode(item)
			}
			return object{"#tup": items}
		}}
	}
	return shape{"{ " + strings.Join(names, ", ") + " }", func(v value.Value) any {
		fields := object{}
		for i, item := range v.(*value.Func).Vals() {
			fields[first.Keys()[i].(*value.Atom).Text()] = shapes[i].encode(item)
		}
		return fields
	}}
}
