package model_test

import (
	"testing"

	"kinduct/internal/core"
	"kinduct/internal/eval"
	"kinduct/internal/model"
	"kinduct/internal/value"
)

func TestLibraryValues(t *testing.T) {
	for _, path := range []string{"testdata/Library.tla", "testdata/Newer.tla"} {
		m, err := model.Load(path, model.Options{})
		if err != nil {
			t.Fatal(err)
		}
		ev := eval.New(t.Context(), &core.Instance{Model: m})
		for _, a := range m.Assumptions {
			if v, err := ev.Value(a.Expr); err != nil || v != value.Bool(true) {
				t.Errorf("%s is %v: %v", a.Name, v, err)
			}
		}
	}
}
