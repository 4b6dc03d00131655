package specs_test

import (
	"os"
	"testing"

	"kinduct/internal/check/portfolio"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/model"
	"kinduct/internal/tla/sizing"
	"kinduct/specs"
)

func enumerate(t *testing.T, path string, options model.Options, set string, size int) *portfolio.Result {
	t.Helper()
	options.Open = []string{set}
	m, err := model.Load(path, options)
	if err != nil {
		t.Fatal(err)
	}
	result, err := portfolio.Check(t.Context(), m, portfolio.Request{
		Options:  engine.Options{Engine: engine.Explicit},
		Settings: []sizing.Setting{{Name: set, IsSet: true, Min: &size, Max: &size}},
	})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		module, config, set string
		want                engine.Verdict
	}{
		{"AsyncIsrBounded", "AsyncIsrBounded", "Replicas", engine.Proved},
		{"AsyncIsrFaulty", "AsyncIsrFaulty", "Replicas", engine.Violated},
		{"hpcha", "hpcha", "SERVER", engine.Proved},
		{"hpcha", "hpchaFair", "SERVER", engine.Proved},
		{"hpchaFaulty", "hpchaFaulty", "SERVER", engine.Violated},
		{"QuorumCoverageFencing", "QuorumCoverageFencing", "ALL_BOOKIES", engine.Proved},
		{"QuorumCoverageFencingFaulty", "QuorumCoverageFencingFaulty", "ALL_BOOKIES", engine.Violated},
	} {
		options := model.Options{FS: specs.FS(), Config: c.config + ".cfg"}
		if got := enumerate(t, c.module+".tla", options, c.set, 3).Verdict; got != c.want {
			t.Errorf("%s is %v, want %v", c.config, got, c.want)
		}
	}
}

func TestStateCountsAreTheOriginals(t *testing.T) {
	const originals = "../../shared/corpus/originals/"
	if _, err := os.Stat(originals); err != nil {
		t.Skip("the corpus is not beside the project")
	}
	for _, c := range []struct {
		module, original, set string
		largest               int
	}{
		{"AsyncIsrBounded", "MCAsyncIsr", "Replicas", 3},
		{"hpcha", "hpcha", "SERVER", 6},
		{"QuorumCoverageFencing", "QuorumCoverageFencing", "ALL_BOOKIES", 5},
	} {
		for size := 1; size <= c.largest; size++ {
			got := enumerate(t, c.module+".tla", model.Options{FS: specs.FS()}, c.set, size).Search
			want := enumerate(t, originals+c.original+".tla", model.Options{}, c.set, size).Search
			if !got.Complete || !want.Complete || got.Distinct != want.Distinct || got.Depth != want.Depth {
				t.Errorf("%s at size %d: %+v, and the original %+v", c.module, size, got, want)
			}
		}
	}
}
