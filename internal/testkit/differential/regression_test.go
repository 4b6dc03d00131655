package differential

import (
	"path/filepath"
	"testing"

	"kinduct/internal/search/engine"
	"kinduct/internal/tla/model"
)

// TestRegressions checks each model in a folder of testdata that is named for a verdict.
func TestRegressions(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*/*.tla")
	if paths == nil {
		t.Fatal("no models")
	}
	for _, path := range paths {
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			m, err := model.Load(path, model.Options{})
			if err != nil {
				t.Fatal(err)
			}
			want := filepath.Base(filepath.Dir(path))
			var explicit run
			for _, options := range []engine.Options{
				{Engine: engine.Explicit}, {Engine: engine.Symbolic}, {Engine: engine.BMC, Depth: bmcDepth},
			} {
				r, failed := decideIn(t.Context(), m, options)
				if failed != nil {
					t.Fatal(failed)
				}
				if got := r.Verdict.String(); got != want && !(want == "proved" && r.Verdict == engine.Bounded) {
					t.Errorf("%s says %s", r.name, got)
				}
				if options.Engine == engine.Explicit {
					explicit = r
				} else if d := compare(explicit, r); d != nil {
					t.Error(d)
				}
			}
			if m.Next != nil {
				if d := checkSteps(m, 0, nil); d != nil {
					t.Error(d)
				}
			}
		})
	}
}
