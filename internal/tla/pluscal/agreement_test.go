package pluscal_test

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/model"
	"kinduct/internal/tla/pluscal"
)

var seeds = flag.Uint64("seeds", 60, "how many algorithms to generate")

func load(text string) (*core.Model, error) {
	return model.Load("T.tla", model.Options{FS: fstest.MapFS{"T.tla": {Data: []byte(text)}}})
}

// states lists the first few hundred states of a module, breadth first, with what goes wrong in them.
func states(t *testing.T, text string) []string {
	t.Helper()
	m, err := load(text)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	var (
		found []string
		queue []core.State
		seen  = map[string]bool{}
		ev    = eval.New(t.Context(), &core.Instance{Model: m})
	)
	visit := func(s core.State) bool {
		var parts []string
		for _, v := range m.Variables {
			parts = append(parts, v.Name+" = "+s[v.Index].String())
		}
		slices.Sort(parts)
		if shown := strings.Join(parts, ", "); !seen[shown] {
			seen[shown], found, queue = true, append(found, shown), append(queue, slices.Clone(s))
		}
		return true
	}
	if ev.Initial(visit) != nil {
		found = append(found, "error")
	}
	for ; len(queue) > 0 && len(found) < 300; queue = queue[1:] {
		if ev.Successors(queue[0], func(_ int, s core.State) bool { return visit(s) }) != nil {
			found = append(found, "error")
		}
	}
	return found
}

func TestSyntaxesAgree(t *testing.T) {
	compared := 0
	for seed := range *seeds {
		c, p := generate(seed, true), generate(seed, false)
		_, errC := pluscal.Rewrite("T.tla", []byte(c))
		written, errP := pluscal.Rewrite("T.tla", []byte(p))
		if (errC == nil) != (errP == nil) {
			t.Fatalf("seed %d: %v, and %v\n%s\n%s", seed, errC, errP, c, p)
		}
		if errC != nil {
			continue
		}
		if compared++; !slices.Equal(states(t, c), states(t, string(written.Data))) {
			t.Fatalf("seed %d: the states differ\n%s\n%s", seed, c, written.Data)
		}
	}
	if compared < int(*seeds)/2 {
		t.Errorf("only %d algorithms are valid", compared)
	}
}

func TestAgreesWithTLC(t *testing.T) {
	jar := os.Getenv("TLA2TOOLS_JAR")
	if jar == "" {
		t.Skip("TLA2TOOLS_JAR is not set")
	}
	folder := t.TempDir()
	var files []string
	for seed := range *seeds {
		files = append(files, filepath.Join(folder, fmt.Sprintf("G%d.tla", seed)))
		if err := os.WriteFile(files[seed], []byte(generate(seed, seed%2 == 0)), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	refused, err := exec.Command("java", append([]string{"-XX:TieredStopAtLevel=1", "-cp", jar, "testdata/TranslateAll.java"}, files...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	compared := 0
	for seed, file := range files {
		if strings.Contains(string(refused), file) {
			continue // it refuses some valid algorithms, where it loses track of what a `with` assigns
		}
		theirs, _ := os.ReadFile(file)
		update, err := pluscal.Rewrite("T.tla", theirs)
		if err != nil || update.Data != nil {
			t.Fatalf("seed %d: the translations differ: %v, %+v\n%s", seed, err, update.Stale, theirs)
		}
		if compared++; !slices.Equal(states(t, generate(uint64(seed), seed%2 == 0)), states(t, string(theirs))) {
			t.Fatalf("seed %d: the states differ\n%s", seed, theirs)
		}
	}
	if t.Logf("%d of %d compared", compared, *seeds); compared < len(files)/2 {
		t.Error("that is too few")
	}
}

// TestCorpus holds each translation in the corpus, made by whichever version of TLC's translator, to ours.
func TestCorpus(t *testing.T) {
	const corpus = "../../../../shared/corpus"
	if _, err := os.Stat(corpus); err != nil {
		t.Skip("there is no corpus")
	}
	algorithm := regexp.MustCompile(`--(fair )?algorithm`)
	err := filepath.WalkDir(corpus+"/", func(path string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); strings.HasSuffix(path, ".tla") && algorithm.Match(data) {
			if update, err := pluscal.Rewrite(path, data); err != nil || update.Stale != nil {
				t.Errorf("%s: %v, %+v", path, err, update)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
