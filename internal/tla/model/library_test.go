package model_test

import (
	"testing"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/model"
	"kinduct/internal/tla/value"
)

func TestLibraryValues(t *testing.T) {
	for _, path := range []string{"testdata/Library.tla", "testdata/Newer.tla", "testdata/Community.tla"} {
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
