package layout

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// wings are in the order in which imports may point: each to those before it.
var wings = []string{
	"internal/base", "internal/tla", "internal/formula", "encode", "solver", "internal/kernel", "internal/search", "specs",
	"internal/check", "internal/cli", ".", "cmd", "bench", "internal/testkit",
}

func wingOf(folder string) int {
	return slices.IndexFunc(wings, func(wing string) bool { return folder == wing || strings.HasPrefix(folder, wing+"/") })
}

// sources parses all but the tests, by their paths from the module's root.
func sources(t *testing.T) map[string]*ast.File {
	root, files := os.DirFS("../../.."), map[string]*ast.File{}
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || strings.Contains(name, "testdata/") {
			return err
		}
		text, err := fs.ReadFile(root, name)
		if err == nil {
			files[name], err = parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
		}
		return err
	})
	if err != nil || files["kinduct.go"] == nil {
		t.Fatalf("the module's source was not read: %v", err)
	}
	return files
}

func TestImportsPointOneWay(t *testing.T) {
	for name, file := range sources(t) {
		own := wingOf(path.Dir(name))
		if own < 0 {
			t.Errorf("%s is in no wing", name)
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			folder, ours := strings.CutPrefix(imported, "kinduct/")
			if imported == "kinduct" || ours && wingOf(folder) > own && !strings.HasSuffix(path.Dir(name), "test") {
				t.Errorf("%s imports %s", name, imported)
			}
		}
	}
}

// usesOnly fails for each file under the folders that names one of the selectors, unless it is allowed to.
func usesOnly(t *testing.T, folders, selectors, allowed []string) {
	under := func(name string, prefixes []string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	}
	for name, file := range sources(t) {
		ast.Inspect(file, func(node ast.Node) bool {
			if selector, ok := node.(*ast.SelectorExpr); ok && under(name, folders) && !under(name, allowed) {
				if pkg, ok := selector.X.(*ast.Ident); ok && slices.Contains(selectors, pkg.Name+"."+selector.Sel.Name) {
					t.Errorf("%s uses %s.%s", name, pkg.Name, selector.Sel.Name)
				}
			}
			return true
		})
	}
}

func TestOnlyEnumerationIsTakenAtItsWord(t *testing.T) {
	usesOnly(t, []string{""}, []string{"kernel.Enumerated"}, []string{"internal/search/explicit/", "internal/search/liveness/"})
}

func TestTheClockSteersNoSearch(t *testing.T) {
	usesOnly(t, []string{"internal/kernel/", "internal/search/", "internal/tla/sizing/", "internal/formula/", "encode/"},
		[]string{"time.Now", "time.Since", "time.Until", "time.After", "time.AfterFunc", "time.NewTimer", "time.NewTicker", "context.WithTimeout", "context.WithDeadline"},
		[]string{
			"internal/search/engine/stats.go",        // --stats
			"internal/search/explicit/meter.go",      // progress
			"internal/search/explicit/checkpoint.go", // when to save
			"internal/search/spill/array.go",         // when to give pages back
			"internal/search/simulate/simulate.go",   // --timeout
		})
}
