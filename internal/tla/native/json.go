package native

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"kinduct/internal/tla/value"
)

// maxNesting bounds the depth of a value that is read.
const maxNesting = 1000

// writeJSONValue writes sets and sequences as arrays, other functions as objects, and model values as strings.
func writeJSONValue(b *strings.Builder, v value.Value) {
	list := func(brackets string, items []value.Value, key func(int)) {
		b.WriteByte(brackets[0])
		for i, item := range items {
			if i > 0 {
				b.WriteByte(',')
			}
			key(i)
			writeJSONValue(b, item)
		}
		b.WriteByte(brackets[1])
	}
	switch v := v.(type) {
	case *value.Atom:
		b.WriteString(jsonString(v.Text()))
	case *value.Set:
		list("[]", v.Elems(), func(int) {})
	case *value.Func:
		if v.IsSeq() {
			list("[]", v.Vals(), func(int) {})
		} else {
			list("{}", v.Vals(), func(i int) { b.WriteString(jsonString(unquoted(v.Keys()[i])) + ":") })
		}
	default:
		b.WriteString(strings.ToLower(v.String()))
	}
}

func jsonString(text string) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	check(encoder.Encode(text))
	return strings.TrimSuffix(b.String(), "\n")
}

func asJSON(v value.Value) string {
	var b strings.Builder
	writeJSONValue(&b, v)
	return b.String()
}

func toJSON(c call) value.Value { return c.Names.Str(asJSON(c.args[0])) }

func toJSONArray(c call) value.Value {
	if c.args[0].Kind() != value.KindSet {
		function(c.args[0])
	}
	return toJSON(c)
}

func toJSONObject(c call) value.Value {
	function(c.args[0])
	return toJSON(c)
}

func jsonLines(v value.Value) string {
	var b strings.Builder
	for _, item := range sequence(v) {
		writeJSONValue(&b, item)
		b.WriteByte('\n')
	}
	return b.String()
}

func writeJSON(c call) value.Value {
	if !function(c.args[1]).IsSeq() {
		record(c.args[1])
	}
	return replaceFile(text(c.args[0]), asJSON(c.args[1]))
}

func writeJSONLines(c call) value.Value { return replaceFile(text(c.args[0]), jsonLines(c.args[1])) }

func replaceFile(path, content string) value.Value {
	check(os.MkdirAll(filepath.Dir(path), 0o777))
	check(put(path, os.O_CREATE|os.O_TRUNC, []byte(content)))
	return value.Bool(true)
}

func readJSON(c call) value.Value {
	values := sequence(readJSONLines(c))
	if len(values) != 1 {
		failf("%s holds %d JSON values, not one; for one a line, use ndJsonDeserialize", c.args[0], len(values))
	}
	return values[0]
}

func readJSONLines(c call) value.Value {
	content, err := c.readString(text(c.args[0]))
	check(err)
	r := jsonReader{c, content, json.NewDecoder(strings.NewReader(content))}
	r.UseNumber()
	var values []value.Value
	for r.More() {
		values = append(values, r.value(0))
	}
	if _, err := r.Token(); err != io.EOF {
		r.fail(err)
	}
	return value.NewTuple(values...)
}

// jsonReader goes by tokens, because the order in which strings are first seen is their order for CHOOSE.
type jsonReader struct {
	call
	content string
	*json.Decoder
}

func (r jsonReader) fail(err error) {
	failf("%s, line %d: %w", text(r.args[0]), 1+strings.Count(r.content[:r.InputOffset()], "\n"), err)
}

func (r jsonReader) token() json.Token {
	t, err := r.Token()
	if err == io.EOF {
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		r.fail(err)
	}
	return t
}

func (r jsonReader) value(depth int) value.Value {
	if depth > maxNesting {
		failf("the JSON is nested more than %d deep: %w", maxNesting, ErrLimit)
	}
	switch t := r.token().(type) {
	case bool:
		return value.Bool(t)
	case string:
		return r.Names.Str(t)
	case json.Number:
		if n, ok := integer(string(t)); ok {
			return n
		}
		// As in TLC, a fraction is dropped.
		x, err := t.Float64()
		if err != nil {
			r.fail(err)
		}
		whole, _, _ := strings.Cut(strconv.FormatFloat(x, 'f', -1, 64), ".")
		n, _ := integer(whole)
		return n
	case json.Delim:
		var items []value.Value
		var object fields
		for r.More() {
			if t == '[' {
				items = append(items, r.value(depth+1))
			} else {
				object.set(r.value(depth+1), r.value(depth+1))
			}
		}
		if r.token(); t == '[' {
			return value.NewTuple(items...)
		}
		return object.function()
	}
	r.fail(errors.New("null stands for no value of TLA+"))
	return nil
}
