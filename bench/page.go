package main

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"kinduct/internal/base/wholefile"
	"kinduct/internal/cli/plot"
	"kinduct/internal/cli/report"
	"kinduct/internal/cli/tlc"
)

const preface = "# Performance\n\n" +
	"`make bench` writes this page. It runs TLC too if `TLA2TOOLS_JAR` names its jar, and takes more models from the\n" +
	"test corpus if that is at `../shared/corpus`. `go run ./bench -help` lists its flags, which go in `BENCH`.\n\n" +
	"Both checkers are measured in the same run, one after the other, with the same number of workers. A time is that of\n" +
	"the whole process by the wall clock, so it includes starting Z3 or the JVM. TLC runs with `-XX:+UseParallelGC` and\n" +
	"the JVM's default heap. Memory is the largest sum of the peak resident sizes of a process and its living children,\n" +
	"sampled from `/proc`, so it includes the solvers. Each figure is a median; a slow command may have one run only.\n" +
	"A time after `>` is that of a run that reached no verdict. A run of TLC that ends in an error of its own has none.\n" +
	"Some models extend the modules of TLAPS. TLC's jar needs those, or stand-ins that only define their names.\n"

// section is what a group found.
type section struct {
	text             string
	headline         string     // the README has it too
	table            [][]string // the first row holds the headings
	findings, losses []string
	plot             *plot.Plot
}

func (s *section) row(cells ...string) { s.table = append(s.table, cells) }

func (s *section) findf(format string, args ...any) {
	s.findings = append(s.findings, fmt.Sprintf(format, args...))
}

// judge records the ways in which kinduct lost, and a failure of TLC.
func (s *section) judge(subject subject, ours, theirs figure) {
	if theirs.failure != "" {
		s.findf("TLC failed on %s, which is in no ratio: %s", subject, theirs.failure)
	}
	switch {
	case !ours.decided():
		s.losses = append(s.losses, fmt.Sprintf("%s is not decided", subject))
	case !theirs.decided():
	case ours.seconds > theirs.seconds:
		s.losses = append(s.losses, fmt.Sprintf("%s takes %s times TLC's time", subject, number(ours.seconds/theirs.seconds)))
	case ours.megabytes > theirs.megabytes:
		s.losses = append(s.losses, fmt.Sprintf("%s takes %s times TLC's memory", subject, number(ours.megabytes/theirs.megabytes)))
	}
}

func (f figure) time() string {
	switch {
	case f.failure != "":
		return "failed"
	case f.runs > 0 && !f.decided():
		return "> " + number(f.seconds)
	}
	return number(f.seconds)
}

// number writes two or three significant digits, which is all that these measurements have.
func number(x float64) string {
	switch {
	case x == 0 || math.IsInf(x, 0) || math.IsNaN(x):
		return "-"
	case x >= 20:
		return count(int64(math.Round(x)))
	case x >= 1:
		return fmt.Sprintf("%.1f", x)
	}
	return fmt.Sprintf("%.2g", x)
}

func count(n int64) string {
	if n == 0 {
		return "-"
	}
	return report.Number(n)
}

// setting says how and on what a group was measured.
func (b *bench) setting(g group) string {
	find := func(text []byte, pattern string) string {
		if match := regexp.MustCompile(pattern).FindSubmatch(text); match != nil {
			return string(match[1]) + ", "
		}
		return ""
	}
	cpus, _ := os.ReadFile("/proc/cpuinfo")
	versions, _ := exec.Command(b.binary, "version").Output()
	tools := find(versions, `(go[\d.]+)`) + find(versions, `(Z3 version \S+)`)
	if tlc.Jar() != "" {
		banner, _ := exec.Command("java", "-showversion", "-cp", tlc.Jar(), "tlc2.TLC").CombinedOutput()
		tools += find(banner, `(TLC2 Version \S+)`) + find(banner, `(\w+ version "[^"]+")`)
	}
	protocols := "the texts in `specs/`"
	if b.corpus != "" {
		protocols = "the corpus's originals"
	}
	if g.needsCorpus || g.name == "loading" {
		protocols = ""
	} else {
		protocols = " The bundled protocols are " + protocols + "."
	}
	flags := g.name
	if b.quick {
		flags += " -quick"
	}
	if b.only != nil {
		flags += fmt.Sprintf(" -only %q", b.only)
	}
	return fmt.Sprintf("`make bench BENCH='-groups %s'` on %s%d cores, %s/%s, with %s%d workers, and up to %d runs of a command within %v.%s",
		flags, find(cpus, `model name\s*: (.*)`), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, tools, b.workers, b.runs, b.patience, protocols)
}

func (s section) markdown(g group, setting string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n\n%s\n\n", g.title, s.text)
	if s.plot != nil {
		fmt.Fprintf(&b, "![%s](%s.svg)\n\n", s.plot.Title, g.name)
	}
	for i, cells := range s.table {
		fmt.Fprintf(&b, "| %s |\n", strings.Join(cells, " | "))
		if i == 0 {
			fmt.Fprintf(&b, "| --- |%s\n", strings.Repeat(" ---: |", len(cells)-1))
		}
	}
	b.WriteString("\n")
	if len(s.losses) > 0 {
		s.findf("Losses: %s.", strings.Join(s.losses, "; "))
	}
	for _, finding := range append([]string{s.headline}, s.findings...) {
		if finding != "" {
			fmt.Fprintf(&b, "- %s\n", finding)
		}
	}
	return fmt.Sprintf("%s\n\n%s\n", strings.TrimSpace(b.String()), setting)
}

// publish replaces a group's section of the page.
func publish(folder string, g group, s section, setting string) error {
	const heading = "\n## "
	path := filepath.Join(folder, "performance.md")
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	sections := map[string]string{}
	for _, text := range strings.Split(string(old), heading)[1:] {
		title, _, _ := strings.Cut(text, "\n")
		sections[title] = text
	}
	sections[g.title] = s.markdown(g, setting)
	page := preface
	for _, each := range groups {
		if text, ok := sections[each.title]; ok {
			page += heading + text
		}
	}
	if s.plot != nil {
		if err := wholefile.Write(filepath.Join(folder, g.name+".svg"), []byte(s.plot.SVG())); err != nil {
			return err
		}
	}
	return wholefile.Write(path, []byte(page))
}

// announce puts a section's headline into the README, in the item that starts with the group's title.
func announce(readme string, g group, s section) error {
	text, err := os.ReadFile(readme)
	if err != nil || s.headline == "" {
		return err
	}
	item := "- **" + g.title + ".** "
	line := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(item) + `.*$`)
	return wholefile.Write(readme, line.ReplaceAllLiteral(text, []byte(item+s.headline)))
}
