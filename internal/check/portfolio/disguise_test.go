package portfolio_test

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"kinduct/internal/check/portfolio"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/model"
	"kinduct/internal/tla/sizing"
	"kinduct/specs"
)

var (
	// word matches a backslash too, so that \in and its like are seen whole.
	word     = regexp.MustCompile(`\\?[A-Za-z][A-Za-z0-9_]*`)
	reserved = strings.Fields(`ASSUME BOOLEAN CASE CHECK_DEADLOCK CHOOSE CONSTANT CONSTANTS CONSTRAINT Cardinality DOMAIN
		ELSE EXCEPT EXTENDS FALSE FiniteSets IF IN INVARIANT INVARIANTS Int Integers IsFiniteSet LET MODULE Nat Naturals
		OTHER SPECIFICATION SUBSET THEN THEOREM TRUE UNCHANGED UNION VARIABLE VARIABLES`)
)

// rename mirrors the alphabet in every name and string, which also reverses their order. Columns stay as they are.
func rename(text string) string {
	return word.ReplaceAllStringFunc(text, func(name string) string {
		if name[0] == '\\' || slices.Contains(reserved, name) {
			return name
		}
		kept := ""
		if strings.HasPrefix(name, "WF_") || strings.HasPrefix(name, "SF_") {
			kept, name = name[:3], name[3:]
		}
		return kept + strings.Map(func(r rune) rune {
			switch {
			case 'a' <= r && r <= 'z':
				return 'a' + 'z' - r
			case 'A' <= r && r <= 'Z':
				return 'A' + 'Z' - r
			}
			return r
		}, name)
	})
}

func renamedSpecs(t *testing.T) fs.FS {
	entries, err := fs.ReadDir(specs.FS(), ".")
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for _, entry := range entries {
		text, err := fs.ReadFile(specs.FS(), entry.Name())
		if err != nil {
			t.Fatal(err)
		}
		name, extension, _ := strings.Cut(entry.Name(), ".")
		files[rename(name)+"."+extension] = &fstest.MapFile{Data: []byte(rename(string(text)))}
	}
	return files
}

func reverseActions(next *core.Expr) *core.Expr {
	if next.Op == core.Call {
		next, _ = core.Unfold(next)
	}
	return core.Rewrite(next, func(e *core.Expr) *core.Expr {
		if e.Op != core.Or || e.Level != core.ActionLevel {
			return e
		}
		actions := slices.Clone(e.Args)
		slices.Reverse(actions)
		return e.With(actions...)
	})
}

func TestNamesAndOrderChangeNoVerdict(t *testing.T) {
	renamed := renamedSpecs(t)
	for name, set := range map[string]string{"AsyncIsr": "Replicas", "hpcha": "SERVER", "QuorumCoverageFencing": "ALL_BOOKIES"} {
		for variant, want := range map[string]engine.Verdict{"": engine.Proved, "Faulty": engine.Violated} {
			check := func(t *testing.T, files fs.FS, name, set string, reorder bool) {
				m, err := model.Load(name+".tla", model.Options{FS: files, Open: []string{set}})
				if err != nil {
					t.Fatal(err)
				}
				if before := m.Next; reorder {
					if m.Next = reverseActions(m.Next); core.Equal(m.Next, reverseActions(reverseActions(before))) {
						t.Fatal("the actions are in their old order")
					}
				}
				result, err := portfolio.Check(t.Context(), m, portfolio.Request{
					Options:  engine.Options{Engine: engine.Symbolic},
					Settings: []sizing.Setting{{Name: set, IsSet: true, Min: new(100), Max: new(100)}},
				})
				if err != nil {
					t.Fatal(err)
				}
				if result.Verdict != want {
					t.Errorf("got %s, want %v: %s", summary(result), want, result.Goals[0].Reason)
				}
			}
			t.Run(name+variant+"/renamed", func(t *testing.T) { check(t, renamed, rename(name+variant), rename(set), false) })
			t.Run(name+variant+"/reordered", func(t *testing.T) { check(t, specs.FS(), name+variant, set, true) })
		}
	}
}
