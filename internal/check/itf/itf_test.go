package itf

import (
	"encoding/json"
	"math/big"
	"slices"
	"strings"
	"testing"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

func read(text string, names *value.Names, modelValues ...string) (*core.Trace, error) {
	stored, err := Parse(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	return stored.Decode(names, []string{"x"}, modelValues)
}

func TestFormsAndRoundTrip(t *testing.T) {
	names := value.NewNames()
	one := value.Int(1)
	mapsToOne := func(key value.Value) value.Value { return value.NewFunc([]value.Value{key}, []value.Value{one}) }
	for want, v := range map[string]value.Value{
		`true`:                                value.Bool(true),
		`{"#bigint":"-3"}`:                    value.Int(-3),
		`{"#bigint":"18446744073709551616"}`:  value.FromBig(new(big.Int).Lsh(big.NewInt(1), 64)),
		`"a\"b"`:                              names.Str(`a"b`),
		`"r1"`:                                names.Model("r1"),
		`[]`:                                  value.NewTuple(),
		`{"#set":[]}`:                         value.NewSet(),
		`{"#set":[[{"#bigint":"1"}]]}`:        value.NewSet(value.NewTuple(one)),
		`{"f":{"#bigint":"1"}}`:               mapsToOne(names.Str("f")),
		`{"#map":[["r1",{"#bigint":"1"}]]}`:   mapsToOne(names.Model("r1")),
		`{"#map":[["#set",{"#bigint":"1"}]]}`: mapsToOne(names.Str("#set")),
		`["n",{"#unserializable":"n"}]`:       value.NewTuple(names.Str("n"), names.Model("n")),
	} {
		trace := core.Trace{States: []core.State{{v}}, Actions: []string{"Init"}, Lasso: true}
		data, err := json.Marshal(&Document{Vars: []string{"x"}, Trace: trace})
		if err != nil || !strings.Contains(string(data), `"x":`+want+`}],"loop":0`) {
			t.Errorf("%v was written as %s (%v), want %s", v, data, err, want)
		}
		back, err := read(string(data), names)
		if err != nil || !value.Equal(back.States[0][0], v) || !back.Lasso {
			t.Errorf("%s was read as %v (%v), want %v", data, back, err, v)
		}
	}
}

func TestStrictForm(t *testing.T) {
	names := value.NewNames()
	one, a, b, empty := value.Int(1), names.Str("a"), names.Str("b"), value.NewTuple()
	function := func(pairs ...value.Value) value.Value {
		return value.NewFunc(pairs[:len(pairs)/2], pairs[len(pairs)/2:])
	}
	for _, c := range []struct {
		values      []value.Value
		name, first string
	}{
		{[]value.Value{empty, value.NewTuple(one)}, "Seq(Int)", `[]`},
		{[]value.Value{empty, value.NewTuple(a), function(value.Int(2), b)}, "(Int -> Str)", `{"#map":[]}`},
		{[]value.Value{function(a, one), function(b, one)}, "(Str -> Int)", `{"#map":[["a",{"#bigint":"1"}]]}`},
		{[]value.Value{function(a, b, value.Bool(true), names.Model("n"))}, "{ a: Bool, b: Str }", `{"a":true,"b":"n"}`},
		{[]value.Value{value.NewTuple(a, value.NewSet())}, "<<Str, Set(Int)>>", `{"#tup":["a",{"#set":[]}]}`},
		{[]value.Value{names.Model("Nil"), function(a, one)}, "AsStr(Str) | AsFunction({ a: Int })", `{"tag":"AsStr","value":"Nil"}`},
		{[]value.Value{function(a, a), function(b, one)}, "AsRecord1({ a: Str }) | AsRecord2({ b: Int })", `{"tag":"AsRecord1","value":{"a":"a"}}`},
		{[]value.Value{names.Model("a"), a}, "AsModelValue(Str) | AsStr(Str)", `{"tag":"AsModelValue","value":"a"}`},
		{[]value.Value{one, names.Str("AsInt")}, "AsInt_(Int) | AsStr(Str)", `{"tag":"AsInt_","value":{"#bigint":"1"}}`},
	} {
		var trace core.Trace
		for _, v := range c.values {
			trace.States, trace.Actions = append(trace.States, core.State{v}), append(trace.Actions, "A")
		}
		data, _ := (&Document{Vars: []string{"x"}, Trace: trace}).MarshalStrict()
		var typed struct {
			Meta struct {
				VarTypes map[string]string
				Kinduct  string
			} `json:"#meta"`
			States []struct{ X json.RawMessage }
		}
		if err := json.Unmarshal(data, &typed); err != nil || typed.Meta.VarTypes["x"] != c.name || string(typed.States[0].X) != c.first {
			t.Errorf("%v was written as %s (%v), want %s and %s", c.values, data, err, c.name, c.first)
		}
		if back, err := read(string(data), names); err != nil || !slices.EqualFunc(back.States, trace.States, core.State.Equal) {
			t.Errorf("%s was read as %v (%v)", data, back, err)
		}
	}
}

func TestTraceOfAnotherTool(t *testing.T) {
	trace, err := read(`{"vars":["x","mbt::actionTaken"],"states":[{"x":{"#tup":[7,"r1","s"]}}]}`, value.NewNames(), "r1")
	if err != nil || trace.States[0][0].String() != `<<7, r1, "s">>` {
		t.Errorf("got %v, %v", trace, err)
	}
}

func TestRefusals(t *testing.T) {
	state := func(x string) string { return `{"vars":["x"],"states":[{"x":` + x + `}]}` }
	for text, want := range map[string]string{
		`{"vars":`:                              "not ITF JSON",
		`{}`:                                    `needs "vars"`,
		state(`1`) + `{}`:                       "more follows",
		`{"vars":[],"states":[{}]}`:             "no value for the variable x",
		`{"vars":[],"states":[],"loop":0}`:      `"loop" is 0`,
		`{"counterexample":{"state":[[2,{}]]}}`: "numbered from 1",
		state(`1.5`):                            "not an integer",
		state(`[null]`):                         "null",
		state(`{"#set":"a"}`):                   "not a form",
		state(`{"#map":[[1]]}`):                 "a key and a value",
		state(`{"#map":[[1,2],[1,3]]}`):         "same key twice",
		"\ufeff{\n\"vars\": [],\n}":             "line 3: invalid character '}'",
		"{\n\"vars\": 1}":                       "line 2: vars cannot be a JSON number",
		`{"#meta":{"kinduct":{"formatVersion":3}},"vars":[],"states":[]}`: "format version 3",
	} {
		if _, err := read(text, value.NewNames()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
