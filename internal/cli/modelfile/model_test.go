package modelfile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kinduct/internal/check"
	"kinduct/internal/tla/core"
)

// outline prints what a model file decides of a model.
func outline(m *core.Model) string {
	text := fmt.Sprint(m.CheckDeadlock, m.Fairness)
	for _, e := range []*core.Expr{m.Init, m.Next, m.Constraint, m.ActionConstraint, m.Symmetry, m.View, m.Alias} {
		if e != nil {
			text += e.String() + "\n"
		}
	}
	for _, c := range m.Constants {
		text += c.Name + " = " + c.Value.String() + "\n"
	}
	for _, p := range m.Properties {
		text += p.Name + "\n"
	}
	return text
}

func TestAWrittenModelFileGivesTheSameModel(t *testing.T) {
	bundled, _ := filepath.Glob("../../../specs/*.cfg")
	corpus, _ := filepath.Glob("../../../../shared/corpus/examples/*/*.cfg")
	written, compared := filepath.Join(t.TempDir(), "written.cfg"), 0
	for _, path := range append(bundled, corpus...) {
		spec := strings.TrimSuffix(path, ".cfg") + ".tla"
		if _, err := os.Stat(spec); err != nil {
			continue
		}
		original, err := check.Load(t.Context(), spec, check.Config{})
		if err != nil {
			t.Fatal(err)
		}
		text, err := Of(t.Context(), original)
		if err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(written, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		again, err := check.Load(t.Context(), spec, check.Config{ModelFile: written})
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		if got, want := outline(again.Core), outline(original.Core); got != want {
			t.Errorf("%s gives\n%s\nbut its rewriting gives\n%s", path, want, got)
		}
		compared++
	}
	if compared == 0 {
		t.Error("found no model file")
	}
}
