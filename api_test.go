package kinduct_test

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"kinduct/internal/testkit/surface"
)

// TestTheExportedNamesAreThoseThatWereReleased covers every package that another module can import.
func TestTheExportedNamesAreThoseThatWereReleased(t *testing.T) {
	listing, err := exec.Command("go", "list", "-export", "-f", `{{if ne .Name "main"}}{{.ImportPath}} {{.Export}}{{end}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for line := range strings.Lines(string(listing)) {
		path, compiled, ok := strings.Cut(strings.TrimSpace(line), " ")
		if !ok || strings.Contains(path, "/internal/") {
			continue
		}
		open := func(string) (io.ReadCloser, error) { return os.Open(compiled) }
		pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", open).Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				names = append(names, describe(object)...)
			}
		}
	}
	surface.Check(t, "testdata/api.txt", names)
}

func describe(object types.Object) []string {
	short := (*types.Package).Name
	switch object := object.(type) {
	case *types.Const:
		return []string{types.ObjectString(object, short) + " = " + object.Val().String()}
	case *types.TypeName:
		name := types.TypeString(object.Type(), short)
		lines := []string{"type " + name + " " + object.Type().Underlying().String()}
		if s, ok := object.Type().Underlying().(*types.Struct); ok {
			lines = []string{fmt.Sprintf("type %s struct, comparable: %t", name, types.Comparable(s))}
			for _, field := range exportedFields(s) {
				lines = append(lines, "field "+name+"."+field.Name()+" "+types.TypeString(field.Type(), short))
			}
		}
		for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
			if method.Obj().Exported() {
				lines = append(lines, types.ObjectString(method.Obj(), short))
			}
		}
		return lines
	}
	return []string{types.ObjectString(object, short)}
}

// exportedFields includes those that embedding promotes.
func exportedFields(s *types.Struct) (fields []*types.Var) {
	for field := range s.Fields() {
		if field.Exported() {
			fields = append(fields, field)
		}
		inner := field.Type()
		if pointer, ok := inner.(*types.Pointer); ok {
			inner = pointer.Elem()
		}
		if embedded, ok := inner.Underlying().(*types.Struct); ok && field.Embedded() {
			fields = append(fields, exportedFields(embedded)...)
		}
	}
	return fields
}
