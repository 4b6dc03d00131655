package native

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"kinduct/internal/tla/value"
)

func read(t *testing.T, operator, content string, more ...value.Value) (value.Value, error) {
	w := &World{Names: value.NewNames(), FS: fstest.MapFS{"f": {Data: []byte(content)}}}
	return w.Apply(t.Context(), operator, append([]value.Value{w.Names.Str("f")}, more...))
}

func TestJSON(t *testing.T) {
	for content, want := range map[string]string{
		"\ufeff{\"b\": 1, \"a\": [], \"b\": 2}\r\n": "[b |-> 2, a |-> <<>>]",
		`[1e3, -2.5, 99999999999999999999]`:         "<<1000, -2, 99999999999999999999>>",
		"[1,\n2":                                    "f, line 2: unexpected",
		`1 2`:                                       "holds 2 JSON values",
		``:                                          "holds 0 JSON values",
		`[] ]`:                                      "invalid character",
		`1e999`:                                     "out of range",
	} {
		if v, err := read(t, "JsonDeserialize", content); err != nil && !strings.Contains(err.Error(), want) || err == nil && v.String() != want {
			t.Errorf("%q: got %v, %v", content, v, err)
		}
	}
	if _, err := read(t, "JsonDeserialize", strings.Repeat("[", 2*maxNesting)); !errors.Is(err, ErrLimit) {
		t.Error(err)
	}
}

// TestBinary reads the forms that only TLC writes, and every way to cut them short.
func TestBinary(t *testing.T) {
	const (
		name    = "\x03\xff\xff\xff\xff\xff\xff\xff\xff\x00\x00\x00\x01k"
		record  = "\x04\xff\xff\xff\xff" + name + "\x17\x00\x00\x00\x01\x00\x00\x00\x02"
		onRange = "\x09\x00\x01\x00\x00\x00\x00\x05\x00\x00\x00\x05" + "\x1a\x00\x02"
		content = "\x07\x00\x02" + record + onRange
	)
	if v, err := read(t, "IODeserialize", content, value.Bool(false)); err != nil || v.String() != `<<[k |-> {1, 2}], (5 :> "k")>>` {
		t.Errorf("got %v, %v", v, err)
	}
	for n := range len(content) {
		if v, err := read(t, "IODeserialize", content[:n], value.Bool(false)); err == nil {
			t.Errorf("%d bytes were read as %v", n, v)
		}
	}
}

func TestAReadStaysTheSame(t *testing.T) {
	files := fstest.MapFS{"f": {Data: []byte("1")}}
	w := &World{Names: value.NewNames(), FS: files}
	for range 2 {
		if v, err := w.Apply(t.Context(), "JsonDeserialize", []value.Value{w.Names.Str("f")}); err != nil || v.String() != "1" {
			t.Errorf("got %v, %v", v, err)
		}
		files["f"].Data = []byte("2")
	}
}
