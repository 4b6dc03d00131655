package itf

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/big"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

const maxMB = 256

// Stored is an ITF trace whose values are not decoded yet, since they depend on the model.
type Stored struct {
	file   file[object]
	isDump bool
}

// Parse reads the structure of a trace in ITF, or of a dump of TLC's.
func Parse(r io.Reader) (*Stored, error) {
	var s Stored
	limited := &io.LimitedReader{R: r, N: maxMB << 20}
	text, err := io.ReadAll(transform.NewReader(limited, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	}
	if limited.N == 0 {
		return nil, fmt.Errorf("the trace is over %d MiB, which is the limit", maxMB)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var either struct {
		file[object]
		dump                 // as older versions of TLC write it
		Counterexample *dump `json:"counterexample"`
	}
	if err := decoder.Decode(&either); err != nil {
		return nil, fmt.Errorf("this is not ITF JSON: %s", explain(err, text))
	}
	s.file = either.file
	if d := cmp.Or(either.Counterexample, &either.dump); d.State != nil && s.file.States == nil {
		if s.file, err = d.asFile(); err != nil {
			return nil, err
		}
		s.isDump = true
	}
	switch f := s.file; {
	case decoder.More():
		return nil, errors.New("this is not ITF JSON: more follows the trace")
	case f.Vars == nil || f.States == nil:
		return nil, errors.New(`this is not an ITF trace: it needs "vars" and "states"`)
	case f.Meta.Kinduct != nil && f.Meta.Kinduct.Version > variantsVersion:
		return nil, fmt.Errorf("the trace has format version %d, and this kinduct reads up to %d: upgrade it",
			f.Meta.Kinduct.Version, variantsVersion)
	case f.Loop != nil && (*f.Loop < 0 || *f.Loop >= len(f.States)):
		return nil, fmt.Errorf(`"loop" is %d, but the trace has %d states`, *f.Loop, len(f.States))
	}
	return &s, nil
}

// explain says where in the text a decoder failed, and why.
func explain(err error, text []byte) string {
	line := func(offset int64) int { return 1 + bytes.Count(text[:min(int(offset), len(text))], []byte("\n")) }
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Sprintf("line %d: %v", line(e.Offset-1), err)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Sprintf("line %d: %s cannot be a JSON %s", line(e.Offset), cmp.Or(strings.TrimPrefix(e.Field, "file."), "a trace"), e.Value)
	}
	return "it ends too soon"
}

// Params returns the sizes and integer constants that kinduct stored with the trace.
func (s *Stored) Params() []Param {
	if s.file.Meta.Kinduct == nil {
		return nil
	}
	return s.file.Meta.Kinduct.Params
}

// ModelValues returns the names of those that kinduct stored in the trace.
func (s *Stored) ModelValues() []string {
	if s.file.Meta.Kinduct == nil {
		return nil
	}
	return s.file.Meta.Kinduct.ModelValues
}

// Constants returns the constants to which another tool's trace gives values in its first state.
func (s *Stored) Constants() []string { return s.file.Params }

// Len returns the number of states.
func (s *Stored) Len() int { return len(s.file.States) }

// Outline returns the trace with its loop and no states.
func (s *Stored) Outline() *core.Trace {
	if s.file.Loop == nil {
		return &core.Trace{}
	}
	return &core.Trace{Lasso: true, Loop: *s.file.Loop}
}

// Decode returns the trace with the variables in the order of vars; others in the file are left out.
// In a trace of another tool, the strings among modelValues stand for model values.
func (s *Stored) Decode(names *value.Names, vars, modelValues []string) (*core.Trace, error) {
	trace, r := s.Outline(), s.reader(names, modelValues)
	for i := range s.file.States {
		state, err := s.decodeState(r, i, vars)
		if err != nil {
			return nil, err
		}
		trace.States = append(trace.States, state)
	}
	return trace, nil
}

// DecodeState is Decode for state i alone.
func (s *Stored) DecodeState(i int, names *value.Names, vars, modelValues []string) (core.State, error) {
	return s.decodeState(s.reader(names, modelValues), i, vars)
}

func (s *Stored) decodeState(r reader, i int, vars []string) (core.State, error) {
	state := make(core.State, len(vars))
	for j, name := range vars {
		field, err := s.field(i, name)
		if err != nil {
			return nil, err
		}
		if state[j], err = r.decode(field); err != nil {
			return nil, fmt.Errorf("state %d, variable %s: %w", i+1, name, err)
		}
	}
	return state, nil
}

func (s *Stored) field(i int, name string) (any, error) {
	field, ok := s.file.States[i][name]
	if !ok {
		return nil, fmt.Errorf("state %d has no value for the variable %s", i+1, name)
	}
	return field, nil
}

func (s *Stored) reader(names *value.Names, modelValues []string) reader {
	r := reader{names: names, models: map[string]bool{}}
	if own := s.file.Meta.Kinduct; own != nil {
		modelValues, r.variants = own.ModelValues, own.Variants
	}
	for _, name := range modelValues {
		r.models[name] = true
	}
	return r
}

type reader struct {
	names    *value.Names
	models   map[string]bool
	variants []string
}

func (r reader) decode(node any) (value.Value, error) {
	switch node := node.(type) {
	case bool:
		return value.Bool(node), nil
	case json.Number:
		return integer(string(node))
	case string:
		if r.models[node] {
			return r.names.Model(node), nil
		}
		return r.names.Str(node), nil
	case []any:
		items, err := r.decodeAll(node)
		if err != nil {
			return nil, err
		}
		return value.NewTuple(items...), nil
	case object:
		if tag, _ := node["tag"].(string); slices.Contains(r.variants, tag) {
			if name, ok := node["value"].(string); ok && strings.HasPrefix(tag, modelValueTag) {
				return r.names.Model(name), nil
			}
			return r.decode(node["value"])
		}
		for tag, content := range node {
			if len(node) == 1 && strings.HasPrefix(tag, "#") {
				return r.decodeTagged(tag, content)
			}
		}
		return r.decodeRecord(node)
	}
	return nil, errors.New("null is not a value")
}

func (r reader) decodeAll(nodes []any) ([]value.Value, error) {
	values := make([]value.Value, len(nodes))
	for i, node := range nodes {
		var err error
		if values[i], err = r.decode(node); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (r reader) decodeTagged(tag string, content any) (value.Value, error) {
	switch content := content.(type) {
	case string:
		switch tag {
		case "#bigint":
			return integer(content)
		case "#unserializable":
			return r.names.Model(content), nil
		}
	case []any:
		switch tag {
		case "#tup":
			return r.decode(content)
		case "#map":
			return r.decodeMap(content)
		case "#set":
			members, err := r.decodeAll(content)
			if err != nil {
				return nil, err
			}
			return value.NewSet(members...), nil
		}
	}
	return nil, fmt.Errorf("%q with this content is not a form of ITF", tag)
}

func (r reader) decodeMap(pairs []any) (value.Value, error) {
	var keys, values []value.Value
	for _, node := range pairs {
		pair, _ := node.([]any)
		if len(pair) != 2 {
			return nil, errors.New(`an entry of a "#map" must be a key and a value`)
		}
		entry, err := r.decodeAll(pair)
		if err != nil {
			return nil, err
		}
		keys, values = append(keys, entry[0]), append(values, entry[1])
	}
	f := value.NewFunc(keys, values)
	if f.Len() < len(pairs) {
		return nil, errors.New(`a "#map" has the same key twice`)
	}
	return f, nil
}

func (r reader) decodeRecord(fields object) (value.Value, error) {
	var keys, values []value.Value
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		v, err := r.decode(fields[name])
		if err != nil {
			return nil, err
		}
		keys, values = append(keys, r.names.Str(name)), append(values, v)
	}
	return value.NewFunc(keys, values), nil
}

func integer(digits string) (value.Value, error) {
	n, ok := new(big.Int).SetString(digits, 10)
	if !ok {
		return nil, fmt.Errorf("%q is not an integer", digits)
	}
	return value.FromBig(n), nil
}
