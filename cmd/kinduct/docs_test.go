package main

// The commands of the docs are run as a reader would run them: a page from top to bottom, in a new folder.
//
//   - A tla block that holds a module, or a cfg block that starts with `\* NAME.cfg`, is saved as that file.
//   - A diff block is applied to the module that was saved last.
//   - In a console block, each line after "$ " is run. Of the output that the page shows, the verdict lines must
//     be printed. The rest, such as times and the choice of lemmas, may differ from run to run.

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"kinduct/internal/cli/report"
	"kinduct/specs"
)

var (
	fenced      = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	fileName    = regexp.MustCompile(`\A(?:-+ MODULE (\w+)|\\\* (\w+\.cfg))`)
	verdictLine = regexp.MustCompile(`(?m)^(?:(?:proved|bounded|unknown|violated|error) +\w|Proved |Violated |Not decided |\d+ points?: |The checkers |It is a |The induction for )[^(\n]*`)
)

func TestCommandsOfTheDocs(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(string(text), "```console") {
			continue
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			r := reader{T: t, folder: t.TempDir()}
			r.must(os.CopyFS(filepath.Join(r.folder, "specs"), specs.FS()))
			for _, block := range fenced.FindAllStringSubmatch(string(text), -1) {
				r.follow(block[1], block[2])
			}
		})
	}
}

type reader struct {
	*testing.T
	folder, lastModule string
}

func (r *reader) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *reader) follow(language, block string) {
	switch name := fileName.FindStringSubmatch(block); {
	case language == "console":
		for _, step := range strings.Split("\n"+block, "\n$ ")[1:] {
			command, shown, _ := strings.Cut(step, "\n")
			r.run(command, shown)
		}
	case language == "diff":
		r.patch(block)
	case name != nil && name[1] != "":
		r.lastModule = filepath.Join(r.folder, name[1]+".tla")
		r.must(os.WriteFile(r.lastModule, []byte(block), 0o666))
	case name != nil:
		r.must(os.WriteFile(filepath.Join(r.folder, name[2]), []byte(block), 0o666))
	}
}

func (r *reader) patch(diff string) {
	var before, after string
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			before += line[1:]
		}
		if line[0] != '-' {
			after += line[1:]
		}
	}
	text, err := os.ReadFile(r.lastModule)
	r.must(err)
	if !strings.Contains(string(text), before) {
		r.Fatalf("this diff does not apply:\n%s", diff)
	}
	r.must(os.WriteFile(r.lastModule, []byte(strings.Replace(string(text), before, after, 1)), 0o666))
}

func (r *reader) run(line, shown string) {
	if _, err := exec.LookPath("parallel"); err != nil && strings.HasPrefix(line, "parallel ") {
		r.Skip("the rest of the page needs GNU parallel")
	}
	command := exec.Command("sh", "-c", strings.TrimPrefix(line, "bin/"))
	command.Dir, command.Env = r.folder, append(os.Environ(), "TLA2TOOLS_JAR=")
	output, err := command.CombinedOutput()
	verdicts := verdictLine.FindAllString(shown, -1)
	// A command may end in a verdict other than proved only if the page shows one.
	allowed := []report.Status{report.StatusUnknown, report.StatusDeadlock, report.StatusInvariant, report.StatusTemporal}
	exit, exited := errors.AsType[*exec.ExitError](err)
	if err != nil && !(exited && len(verdicts) > 0 && slices.Contains(allowed, report.Status(exit.ExitCode()))) {
		r.Fatalf("$ %s\n%s%v", line, output, err)
	}
	for _, verdict := range verdicts {
		if !strings.Contains(string(output), strings.TrimSpace(verdict)) {
			r.Errorf("$ %s\n%sThe page shows %q.", line, output, verdict)
		}
	}
}
