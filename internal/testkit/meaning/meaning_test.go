package meaning

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"kinduct/internal/check"
	"kinduct/internal/cli/tlc"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/source"
)

const defaultConfig = "SPECIFICATION Spec INVARIANT Inv CHECK_DEADLOCK FALSE"

type example struct {
	name  string
	want  map[string]string // by checker; "" is for the others
	files fstest.MapFS
}

var sharedModule = regexp.MustCompile(`(?ms)^---- MODULE (\w+) ----$.*?^====\n`)

func examples(t *testing.T) (all []example) {
	paths, _ := filepath.Glob("testdata/*.txt")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		parts := strings.Split(string(text), "\n@ ")
		start, constants, _ := strings.Cut(sharedModule.ReplaceAllString(parts[0], ""), "\nCONFIG ")
		for _, part := range parts[1:] {
			title, rest, _ := strings.Cut(part, "\n")
			body, config, _ := strings.Cut(rest, "\nCONFIG ")
			name, verdicts, _ := strings.Cut(title, ": ")
			e := example{strings.TrimSuffix(filepath.Base(path), ".txt") + "/" + name, map[string]string{}, fstest.MapFS{
				"Test.tla": {Data: []byte("---- MODULE Test ----\n" + start + "\n" + body + "\n====\n")},
				"Test.cfg": {Data: []byte(constants + cmp.Or(config, defaultConfig))},
			}}
			for _, module := range sharedModule.FindAllStringSubmatch(parts[0], -1) {
				e.files[module[1]+".tla"] = &fstest.MapFile{Data: []byte(module[0])}
			}
			for verdict := range strings.SplitSeq(verdicts, "; ") {
				if checker, own, ok := strings.Cut(verdict, ": "); ok {
					e.want[checker] = own
				} else {
					e.want[""] = verdict
				}
			}
			all = append(all, e)
		}
	}
	if all == nil {
		t.Fatal("no cases")
	}
	return all
}

func (e example) expect(t *testing.T, checker, got string, detail any) {
	t.Helper()
	if want := cmp.Or(e.want[checker], e.want[""]); got != want {
		t.Errorf("%s says %s, want %s: %v", checker, got, want, detail)
	}
}

func erasePositions(m *core.Model) {
	roots := append([]*core.Expr{m.Init, m.Next, m.Constraint, m.ActionConstraint}, m.Fairness...)
	for _, p := range m.Properties {
		roots = append(append(roots, p.Initially, p.Always, p.Step), p.Live...)
	}
	for _, root := range roots {
		core.WalkCalls(root, func(e *core.Expr) bool {
			if e.Pos = (source.Pos{}); e.Def != nil {
				e.Def.Pos = source.Pos{}
			}
			return true
		})
	}
}

func TestVerdicts(t *testing.T) {
	for _, e := range examples(t) {
		t.Run(e.name, func(t *testing.T) {
			t.Parallel()
			m, err := check.Load(t.Context(), "Test.tla", check.Config{FS: e.files})
			if err != nil {
				e.expect(t, "the loader", "invalid", err)
				return
			}
			erasePositions(m.Core)
			for checker, name := range map[string]engine.Name{"evaluator": engine.Explicit, "solver": engine.BMC} {
				r, err := m.Check(t.Context(), check.Options{Options: engine.Options{Engine: name, Workers: 1, Depth: 6}})
				if err != nil {
					t.Fatal(err)
				}
				if r.Verdict == engine.Bounded {
					r.Verdict = engine.Proved
				}
				e.expect(t, checker, r.Verdict.String(), r.Decisive())
			}
		})
	}
}

func TestTLCAgrees(t *testing.T) {
	if tlc.Jar() == "" || os.Getenv("KINDUCT_SOAK") == "" {
		t.Skip("this needs a soak run and TLA2TOOLS_JAR")
	}
	for _, e := range examples(t) {
		t.Run(e.name, func(t *testing.T) {
			dir := t.TempDir()
			if err := os.CopyFS(dir, e.files); err != nil {
				t.Fatal(err)
			}
			r, err := tlc.Job{Spec: filepath.Join(dir, "Test.tla"), ModelFile: string(e.files["Test.cfg"].Data), Workers: 1}.Run(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			got := r.Verdict.String()
			if r.Verdict == engine.Unknown { // TLC gave up, on the spec or on an expression
				if got = "error"; cmp.Or(e.want["TLC"], e.want[""]) == "invalid" {
					got = "invalid"
				}
			}
			e.expect(t, "TLC", got, r.Reason)
		})
	}
}
