package syntax

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kinduct/internal/tla/source"
)

const corpus = "../../../../shared/corpus"

func needCorpus(t *testing.T) {
	if _, err := os.Stat(corpus); err != nil {
		t.Skip("the corpus is not beside the project")
	}
}

func parsePath(path string) error {
	f, err := source.Read(path)
	if err != nil {
		return err
	}
	if filepath.Ext(path) == ".cfg" {
		_, err = ParseConfig(f)
	} else {
		_, err = ParseModule(f)
	}
	return err
}

func TestCorpusSyntaxSuite(t *testing.T) {
	needCorpus(t)
	suite, err := os.ReadFile(filepath.Join(corpus, "suites", "syntax.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(suite)) {
		var c struct {
			Name, Spec string
			Expect     struct{ Parses bool }
		}
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		if err := parsePath(filepath.Join(corpus, c.Spec)); (err == nil) != c.Expect.Parses {
			t.Errorf("%s: should parse is %v, error is %v", c.Name, c.Expect.Parses, err)
		}
	}
}

func TestCorpusModelsParse(t *testing.T) {
	needCorpus(t)
	err := filepath.WalkDir(corpus, func(path string, d fs.DirEntry, err error) error {
		if err == nil && d.Name() == "syntax" {
			return fs.SkipDir
		}
		if ext := filepath.Ext(path); ext == ".tla" || ext == ".cfg" {
			if err := parsePath(path); err != nil {
				t.Error(err)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
