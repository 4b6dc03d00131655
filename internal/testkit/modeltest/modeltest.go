// Package modeltest loads models from text, for tests.
package modeltest

import (
	"testing"
	"testing/fstest"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/model"
)

// Load loads a module under a model file. If that is empty, Init and Next are the behaviour.
func Load(t testing.TB, spec, config string) *core.Model {
	t.Helper()
	return LoadWith(t, spec, config, model.Options{})
}

// LoadWith is Load with options. If their FS is an fstest.MapFS, it holds further modules.
func LoadWith(t testing.TB, spec, config string, options model.Options) *core.Model {
	t.Helper()
	files := fstest.MapFS{"Test.tla": {Data: []byte(spec)}, "Test.cfg": {Data: []byte(config)}}
	if more, ok := options.FS.(fstest.MapFS); ok {
		for name, file := range more {
			files[name] = file
		}
	}
	options.FS = files
	m, err := model.Load("Test.tla", options)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// Def returns the definition that the root module sees under a name.
func Def(t testing.TB, m *core.Model, name string) *core.Def {
	t.Helper()
	for _, def := range m.Defs {
		if def.Name == name {
			return def
		}
	}
	t.Fatalf("module %s has no definition %s", m.Name, name)
	return nil
}
