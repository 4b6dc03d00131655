package model_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kinduct/internal/base/fault"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/model"
)

const corpus = "../../../../shared/corpus"

type corpusModel struct{ Spec, Config string }

func corpusModels(t testing.TB) []corpusModel {
	if _, err := os.Stat(corpus); err != nil {
		t.Skip("the corpus is not beside the project")
	}
	var models []corpusModel
	seen := map[corpusModel]bool{}
	for _, suite := range []string{"originals", "explicit", "symbolic", "protocols", "traps", "temporal", "everyday"} {
		text, err := os.ReadFile(filepath.Join(corpus, "suites", suite+".jsonl"))
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			var c corpusModel
			if err := json.Unmarshal([]byte(line), &c); err != nil {
				t.Fatal(err)
			}
			if c.Config != "" && !seen[c] {
				seen[c] = true
				models = append(models, corpusModel{filepath.Join(corpus, c.Spec), filepath.Join(corpus, c.Config)})
			}
		}
	}
	return models
}

func TestCorpusLoads(t *testing.T) {
	for _, c := range corpusModels(t) {
		m, err := model.Load(c.Spec, model.Options{Config: c.Config})
		if err == nil {
			err = model.Parse(c.Spec, nil)
		}
		if err != nil {
			t.Errorf("%s: %v", c.Config, err)
			continue
		}
		for _, def := range m.Defs {
			if free := core.FreeLocals(&core.Expr{Op: core.Map, Bound: def.Params, Args: []*core.Expr{def.Body}}); len(free) > 0 {
				t.Errorf("%s: %s is free in %s", c.Spec, free[0].Name, def.Name)
			}
		}
	}
}

// Each definition is printed into a module that extends the spec, and must load and print the same again.
func TestCorpusPrintsBack(t *testing.T) {
	folder := t.TempDir()
	for _, c := range corpusModels(t) {
		m, err := model.Load(c.Spec, model.Options{Config: c.Config})
		if err != nil {
			t.Fatal(err)
		}
		var printed []string
		text := "---- MODULE Printed ----\nEXTENDS " + m.Name + ", Integers, Sequences, FiniteSets, TLC\n"
		for _, def := range m.Defs {
			if len(def.Params) == 0 && !def.Library {
				text += fmt.Sprintf("Printed%d == %s\n", len(printed), def.Body)
				printed = append(printed, def.Body.String())
			}
		}
		path := filepath.Join(folder, "Printed.tla")
		if err := os.WriteFile(path, []byte(text+"===="), 0o600); err != nil {
			t.Fatal(err)
		}
		again, err := model.Load(path, model.Options{Config: c.Config, Include: []string{filepath.Dir(c.Spec)}})
		if errors.Is(err, fault.ModelFile) {
			continue // the model file names a LOCAL definition
		} else if err != nil {
			t.Errorf("%s: %v", c.Spec, err)
			continue
		}
		for i, want := range printed {
			if got := modeltest.Def(t, again, fmt.Sprint("Printed", i)).Body.String(); got != want {
				t.Errorf("%s: printed as\n%s\nand then as\n%s", c.Spec, want, got)
			}
		}
	}
}

func BenchmarkLoadCorpus(b *testing.B) {
	models := corpusModels(b)
	for i := 0; b.Loop(); i++ {
		c := models[i%len(models)]
		if _, err := model.Load(c.Spec, model.Options{Config: c.Config}); err != nil {
			b.Fatal(err)
		}
	}
}
