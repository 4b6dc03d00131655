// Package native holds the operators of the standard and community modules that TLA+ cannot define: those on the
// text of values, on files, on the environment and on other programs. They take and return plain values.
package native

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"kinduct/internal/tla/value"
)

// Kind says what an operator's value depends on besides its arguments.
type Kind uint8

// The kinds.
const (
	Pure   Kind = iota
	Reads       // the files or the environment
	Writes      // it changes files, or runs a command
)

type operator struct {
	kind  Kind
	apply func(c call) value.Value
}

var operators = map[string]operator{
	"atoi": {Pure, atoi}, "TLCModelValue": {Pure, modelValue}, "TLCFP": {Pure, fingerprint},
	"ChiSquare": {Pure, chiSquare}, "NodeOfRingNetwork": {Pure, pointOnRing}, "SortByKeys": {Pure, sortByKeys},
	"ToJson": {Pure, toJSON}, "ToJsonArray": {Pure, toJSONArray}, "ToJsonObject": {Pure, toJSONObject},

	"IOEnv": {Reads, environment}, "IODeserialize": {Reads, readBinary}, "Deserialize": {Reads, readText},
	"JsonDeserialize": {Reads, readJSON}, "ndJsonDeserialize": {Reads, readJSONLines},
	"CSVRead": {Reads, readCSV}, "CSVRecords": {Reads, countCSV},

	"IOSerialize": {Writes, writeBinary}, "Serialize": {Writes, writeText},
	"JsonSerialize": {Writes, writeJSON}, "ndJsonSerialize": {Writes, writeJSONLines},
	"CSVWrite": {Writes, writeCSV}, "CSVWriteRecord": {Writes, writeCSVRecord},
	"IOExec": {Writes, execute}, "IOExecTemplate": {Writes, execute},
	"IOEnvExec": {Writes, executeWith}, "IOEnvExecTemplate": {Writes, executeWith},
}

// KindOf returns the kind of the named operator.
func KindOf(name string) Kind { return operators[name].kind }

// ErrLimit is wrapped by an error that is no fault of the spec.
var ErrLimit = errors.New("this is not supported")

// World is what one model sees of the outside. Until the spec writes something or runs a command, each read gives
// what it gave the first time, so that all engines check the same model. It is safe for concurrent use.
type World struct {
	Names *value.Names
	// FS, if it is not nil, is read in place of the disk.
	FS fs.FS

	mu    sync.Mutex
	reads map[string]outcome
	once  sync.Map
}

type outcome struct {
	value value.Value
	err   error
}

// Apply applies the named operator.
func (w *World) Apply(ctx context.Context, name string, args []value.Value) (value.Value, error) {
	op, c := operators[name], call{w, ctx, name, args}
	if op.kind == Pure {
		return c.run(op)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if op.kind == Writes || w.reads == nil {
		w.reads = map[string]outcome{}
	}
	if op.kind == Writes {
		return c.run(op)
	}
	key := name + value.NewTuple(args...).String()
	read, known := w.reads[key]
	if !known {
		read.value, read.err = c.run(op)
		w.reads[key] = read
	}
	return read.value, read.err
}

// Once returns the value that compute gave the first time that it returned for this key.
func (w *World) Once(key value.Value, compute func() value.Value) value.Value {
	type cell struct {
		sync.Mutex
		value value.Value
	}
	entry, _ := w.once.LoadOrStore(key, &cell{})
	c := entry.(*cell)
	c.Lock()
	defer c.Unlock()
	if c.value == nil {
		c.value = compute()
	}
	return c.value
}

// call is one application. Its methods report an error by a panic, which run ends.
type call struct {
	*World
	ctx  context.Context
	name string
	args []value.Value
}

type failure struct{ err error }

func (c call) run(op operator) (v value.Value, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case failure:
			err = fmt.Errorf("%s: %w", c.name, r.err)
		default:
			panic(r)
		}
	}()
	return op.apply(c), nil
}

func failf(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func failKind(wanted string, got value.Value) { failf("expected %s, but got %.200s", wanted, got) }

func text(v value.Value) string {
	if v.Kind() != value.KindString {
		failKind("a string", v)
	}
	return v.(*value.Atom).Text()
}

// unquoted writes a string as its content, and any other value in TLA+.
func unquoted(v value.Value) string {
	if v.Kind() == value.KindString {
		return text(v)
	}
	return v.String()
}

func truth(v value.Value) bool {
	b, ok := v.(value.Bool)
	if !ok {
		failKind("a Boolean", v)
	}
	return bool(b)
}

func number(v value.Value) float64 {
	if v.Kind() != value.KindInt {
		failKind("an integer", v)
	}
	n, _ := value.ToBig(v).Float64()
	return n
}

func function(v value.Value) *value.Func {
	f, ok := v.(*value.Func)
	if !ok {
		failKind("a function", v)
	}
	return f
}

func sequence(v value.Value) []value.Value {
	if f, ok := v.(*value.Func); !ok || !f.IsSeq() {
		failKind("a sequence", v)
	}
	return function(v).Vals()
}

func record(v value.Value) *value.Func {
	if f, ok := v.(*value.Func); !ok || f.Len() > 0 && f.Keys()[0].Kind() != value.KindString {
		failKind("a record", v)
	}
	return function(v)
}

func (c call) field(v value.Value, name string) value.Value {
	part, ok := record(v).At(c.Names.Str(name))
	if !ok {
		failKind("a record with the field "+name, v)
	}
	return part
}

// fields collects a function. Of two values for one key, the later counts.
type fields struct {
	keys, vals []value.Value
	places     map[string]int
}

func (f *fields) set(key, v value.Value) {
	if f.places == nil {
		f.places = map[string]int{}
	}
	if at, known := f.places[key.String()]; known {
		f.vals[at] = v
		return
	}
	f.places[key.String()], f.keys, f.vals = len(f.keys), append(f.keys, key), append(f.vals, v)
}

func (f *fields) function() value.Value { return value.NewFunc(f.keys, f.vals) }

func each[T any](vals []value.Value, convert func(value.Value) T) []T {
	out := make([]T, len(vals))
	for i, v := range vals {
		out[i] = convert(v)
	}
	return out
}
