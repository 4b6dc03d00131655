package planted

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const root = "../../.."

// switches is added to each package that has a mutation.
const switches = `package %s

import ("os"; "slices"; "strings")

var plantedNames = strings.Fields(os.Getenv("KINDUCT_PLANTED"))

func planted(name string) bool { return slices.Contains(plantedNames, name) }
`

// mutate returns the text of each file that the mutations change or add, by its path.
func mutate(t *testing.T) map[string]string {
	mutations := slices.Clone(noAudit)
	for _, f := range faults {
		mutations = append(mutations, f.mutation)
	}
	texts := map[string]string{}
	for _, m := range mutations {
		folder, _ := filepath.Abs(filepath.Join(root, m.folder))
		paths, _ := filepath.Glob(filepath.Join(folder, "*.go"))
		places := 0
		for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
			text, changed := texts[path]
			if !changed {
				data, err := os.ReadFile(path)
				if err != nil {
					t.Fatal(err)
				}
				text = string(data)
			}
			if at := bodyOf(t, text, m.function); at >= 0 {
				texts[path] = text[:at] + fmt.Sprintf(" if planted(%q) { %s };", m.name, m.code) + text[at:]
				texts[filepath.Join(folder, "planted.go")] = fmt.Sprintf(switches, filepath.Base(folder))
				places++
			}
		}
		if places != 1 {
			t.Fatalf("%s has %d functions named %s; give the fault %s a new place", m.folder, places, m.function, m.name)
		}
	}
	return texts
}

// bodyOf gives the offset just inside the body of a function or method, or -1.
func bodyOf(t *testing.T, text, function string) int {
	file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	for _, declaration := range file.Decls {
		if f, ok := declaration.(*ast.FuncDecl); ok && f.Name.Name == function {
			return int(f.Body.Lbrace-file.FileStart) + 1
		}
	}
	return -1
}

func write(t *testing.T, path, text string) string {
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func build(t *testing.T, texts map[string]string) string {
	folder, replace := t.TempDir(), map[string]string{}
	for path, text := range texts {
		replace[path] = write(t, filepath.Join(folder, fmt.Sprint(len(replace), ".go")), text)
	}
	overlay, _ := json.Marshal(map[string]any{"Replace": replace})
	binary := filepath.Join(folder, "kinduct.exe")
	command := exec.Command("go", "build", "-overlay", write(t, filepath.Join(folder, "overlay.json"), string(overlay)), "-o", binary, "./cmd/kinduct")
	command.Dir = root
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("the faults no longer fit the code: %v\n%s", err, output)
	}
	return binary
}

// result is what the command prints.
type result struct {
	Properties []struct{ Name, Verdict string }
	Warnings   []string
}

func (r result) verdict() string {
	for _, p := range r.Properties {
		if p.Name == "Inv" {
			return p.Verdict
		}
	}
	return "missing"
}

func (r result) refused() bool {
	return strings.Contains(strings.Join(r.Warnings, " "), "the encoding and the evaluator disagree")
}

func TestNoFaultGivesAFalseProof(t *testing.T) {
	texts := mutate(t)
	if os.Getenv("KINDUCT_SOAK") == "" {
		t.Skip("each fault has its place; only a soak builds them")
	}
	binary := build(t, texts)
	for _, f := range faults {
		t.Run(f.name, func(t *testing.T) {
			folder := t.TempDir()
			write(t, filepath.Join(folder, "Planted.cfg"), config)
			spec := write(t, filepath.Join(folder, "Planted.tla"), f.spec())
			check := func(planted string, flags ...string) (r result) {
				command := exec.Command(binary, append([]string{"check", spec, "--json", "--workers", "1", "--timeout", "4s"}, flags...)...)
				command.Env = append(os.Environ(), "KINDUCT_PLANTED="+planted)
				output, _ := command.Output() // the exit status only repeats the verdict
				if err := json.Unmarshal(output, &r); err != nil {
					t.Fatalf("%v in %s", err, output)
				}
				return r
			}
			if r := check("", "--engine", "explicit"); r.verdict() != "violated" {
				t.Fatalf("the invariant is not false: %+v", r)
			}
			flags := append([]string{"--engine", "induction"}, f.flags...)
			if r := check(f.name+" no-audit", flags...); r.verdict() != "proved" {
				t.Fatalf("with no audit, there is no false proof: %+v", r)
			}
			if r := check(f.name, flags...); r.verdict() == "proved" || !r.refused() {
				t.Errorf("the audit does not refuse the proof: %+v", r)
			}
			// IC3 may come upon the violation by itself.
			if r := check(f.name, append([]string{"--engine", "ic3"}, f.flags...)...); r.verdict() == "proved" {
				t.Errorf("ic3 proves it: %+v", r)
			}
		})
	}
}
