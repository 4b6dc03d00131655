package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"kinduct/internal/cli/plot"
)

// bundled returns one of the three protocols: the original if the corpus is there, or else the text in specs/.
func (b *bench) bundled(name, original, size string) subject {
	base := filepath.Join("specs", name)
	if b.corpus != "" {
		base = filepath.Join(b.corpus, "originals", original)
	}
	return subject{name: name, spec: base + ".tla", config: base + ".cfg", sizes: []string{size}}
}

// enumerable returns the three protocols at sizes that take TLC many seconds.
func (b *bench) enumerable() []subject {
	return []subject{
		b.bundled("hpcha", "hpcha", "SERVER=14"),
		b.bundled("QuorumCoverageFencing", "QuorumCoverageFencing", "ALL_BOOKIES=8"),
		b.bundled("AsyncIsrBounded", "MCAsyncIsr", "Replicas=4"),
	}
}

func (b *bench) defaultEngine() section {
	s := section{text: "`kinduct check` with no `--engine`, on the three bundled protocols."}
	s.findMean(s.beside(b, b.enumerable()), "that TLC can still enumerate")
	return s
}

func (b *bench) explicitEngine() section {
	s := section{text: "`--engine explicit` on models of over 100,000 states. Both checkers visit the same states."}
	large := b.suite("explicit", func(c corpusCase) bool { return c.Expect.States > 100_000 })
	s.findMean(s.beside(b, append(b.enumerable(), large...), "--engine", "explicit"), "of over 100,000 states")
	return s
}

func (b *bench) temporal() section {
	const slowSeconds = 5
	s := section{text: "`--engine explicit` on the corpus's larger models that have temporal properties."}
	subjects := b.suite("temporal", func(c corpusCase) bool {
		return c.Expect.States > 3000 || c.Expect.States == 0 && strings.HasPrefix(c.Name, "examples/")
	})
	s.beside(b, subjects, "--engine", "explicit")
	var ratios []float64
	for _, subject := range subjects {
		ours, theirs := b.kinduct("check", subject, "--engine", "explicit"), b.tlc(subject)
		if theirs.decided() && theirs.seconds > slowSeconds {
			ratios = append(ratios, speedUp(ours, theirs))
		}
	}
	s.findMean(ratios, fmt.Sprintf("that take TLC over %d s", slowSeconds))
	return s
}

// speedUp is 0 if a checker reached no verdict, so that running out of time cannot pass for being quick.
func speedUp(ours, theirs figure) float64 {
	if !ours.decided() || !theirs.decided() {
		return 0
	}
	return theirs.seconds / ours.seconds
}

// beside fills the table with both checkers' figures, and returns the speed-ups where TLC reached a verdict.
func (s *section) beside(b *bench, subjects []subject, flags ...string) (ratios []float64) {
	s.row("model", "verdict", "states", "kinduct s", "TLC s", "speed-up", "kinduct MB", "TLC MB", "runs")
	var mostMemory float64
	for _, subject := range subjects {
		ours, theirs := b.kinduct("check", subject, flags...), b.tlc(subject)
		if theirs.decided() {
			ratios = append(ratios, speedUp(ours, theirs))
			mostMemory = max(mostMemory, ours.megabytes/theirs.megabytes)
		}
		s.row(subject.String(), ours.verdict.String(), count(max(ours.states, theirs.states)), ours.time(), theirs.time(),
			number(speedUp(ours, theirs)), number(ours.megabytes), number(theirs.megabytes), fmt.Sprintf("%d, %d", ours.runs, theirs.runs))
		s.judge(subject, ours, theirs)
		if ours.decided() && theirs.decided() && ours.verdict != theirs.verdict {
			b.err = fmt.Errorf("%s: kinduct says %s, but TLC says %s", subject, ours.verdict, theirs.verdict)
		}
	}
	if mostMemory > 0 {
		s.findf("kinduct's peak memory is at most %.0f%% of TLC's.", 100*mostMemory)
	}
	return ratios
}

func (s *section) findMean(ratios []float64, which string) {
	all := len(ratios)
	if ratios = slices.DeleteFunc(ratios, func(ratio float64) bool { return ratio == 0 }); len(ratios) == 0 {
		return
	}
	var logs float64
	for _, ratio := range ratios {
		logs += math.Log(ratio)
	}
	s.headline = fmt.Sprintf("On %d models %s, kinduct is %s to %s times as fast as TLC, and %s times in the geometric mean.",
		len(ratios), which, number(slices.Min(ratios)), number(slices.Max(ratios)), number(math.Exp(logs/float64(len(ratios)))))
	if all > len(ratios) {
		s.headline += fmt.Sprintf(" It does not decide %d more that TLC does.", all-len(ratios))
	}
}

func (b *bench) sizes() section {
	s := section{text: "The default engine on the three protocols, `AsyncIsr` with no bound on its offsets and versions. " +
		"The last column is `kinduct sweep` over the sizes 2 to 100."}
	s.row("model", "10: s", "100: s", "100: MB", "1,000: s", "`any`: s", "2..100: s")
	var growth, sweeping, memory, slowest float64
	for _, subject := range append(b.enumerable()[:2], b.bundled("AsyncIsr", "AsyncIsr", "Replicas=")) {
		at := func(command, size string) figure {
			f := b.kinduct(command, subject.at(size))
			s.judge(subject.at(size), f, figure{})
			return f
		}
		ten, hundred, thousand, all := at("check", "10"), at("check", "100"), at("check", "1000"), at("check", "any")
		swept := at("sweep", "2..100")
		s.row(subject.name, ten.time(), hundred.time(), number(hundred.megabytes), thousand.time(), all.time(), swept.time())
		growth = max(growth, thousand.seconds/ten.seconds, all.seconds/ten.seconds)
		sweeping, memory = max(sweeping, swept.seconds/ten.seconds), max(memory, hundred.megabytes)
		slowest = max(slowest, all.seconds)
	}
	if s.headline = "Not all three protocols are proved at each size."; len(s.losses) == 0 {
		s.headline = fmt.Sprintf("Each of the three protocols is proved for every size in at most %s s.", number(slowest))
	}
	s.findf("Size 1,000 and `any` take at most %s times as long as size 10.", number(growth))
	s.findf("The sweep of 99 sizes takes at most %s times as long as one check at size 10.", number(sweeping))
	s.findf("A proof at size 100 takes at most %s MB.", number(memory))
	return s
}

func (b *bench) growth() section {
	s := section{text: "`hpcha` with more and more servers. Enumeration doubles in cost with each one."}
	s.plot = &plot.Plot{Title: "Seconds to check hpcha", XLabel: "servers"}
	s.row("servers", "default engine s", "explicit s", "TLC s")
	for _, size := range []int{2, 6, 10, 12, 14, 16, 20, 30} {
		subject := b.enumerable()[0].at(strconv.Itoa(size))
		var explicit, theirs figure
		if size <= 16 {
			explicit = b.kinduct("check", subject, "--engine", "explicit")
		}
		if size <= 14 {
			theirs = b.tlc(subject)
		}
		ours := b.kinduct("check", subject)
		s.row(strconv.Itoa(size), ours.time(), explicit.time(), theirs.time())
		s.judge(subject, ours, theirs)
		for i, f := range []figure{ours, explicit, theirs} {
			name := []string{"kinduct", "kinduct --engine explicit", "TLC"}[i]
			s.plot.Add(name, plot.Point{X: float64(size), Y: f.seconds, Open: !f.decided()})
		}
	}
	return s
}

func (b *bench) protocols() section {
	s := section{text: "kinduct proves each protocol for every size, with no hints. TLC checks one small finite model of it.\n" +
		"In the median, a proof that was not found counts as endless."}
	s.row("protocol", "verdict", "kinduct, every size: s", "TLC, small model: s", "its states", "kinduct / TLC", "kinduct MB")
	var ratios []float64
	proved := 0
	subjects := b.suite("protocols", func(c corpusCase) bool { return strings.HasSuffix(c.Name, "/any") })
	for _, every := range subjects {
		every.name = strings.TrimSuffix(filepath.Base(every.spec), ".tla")
		small := subject{name: every.name, spec: every.spec, config: every.config}
		if bounded := strings.TrimSuffix(every.config, ".cfg") + "Bounded.cfg"; exists(bounded) {
			small.config = bounded
		}
		ours, theirs := b.kinduct("check", every), b.tlc(small)
		ratio := math.Inf(1)
		if ours.decided() {
			ratio, proved = ours.seconds/theirs.seconds, proved+1
		}
		if theirs.decided() {
			ratios = append(ratios, ratio)
		} else {
			ratio = 0
		}
		s.row(every.name, ours.verdict.String(), ours.time(), theirs.time(), count(theirs.states), number(ratio), number(ours.megabytes))
		s.judge(small, ours, theirs)
	}
	s.headline = fmt.Sprintf("%d of %d protocols are proved with no hints.", proved, len(subjects))
	if len(ratios) > 0 {
		s.headline += fmt.Sprintf(" The median proof takes %s times as long as TLC does on one small model.", number(median(ratios)))
	}
	return s
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (b *bench) loading() section {
	s := section{text: "`kinduct parse` on generated specs in which each action calls the one before it."}
	s.row("lines", "s", "MB")
	folder, err := os.MkdirTemp("", "kinduct-bench-")
	if err != nil {
		b.err = err
		return s
	}
	defer os.RemoveAll(folder)
	for _, lines := range []int64{1000, 10_000, 100_000} {
		var text strings.Builder
		text.WriteString("---- MODULE Large ----\nEXTENDS Integers\nVARIABLE x\nA0(n) == x' = n\n")
		for i := range lines / 2 {
			fmt.Fprintf(&text, "A%d(n) == A%d(n - 1) \\/\n    \\E k \\in 1..n : x' = [x EXCEPT ![k] = @ + 1]\n", i+1, i)
		}
		path := filepath.Join(folder, "Large.tla")
		f := b.repeat(fmt.Sprint("kinduct parse, lines: ", lines), func() (figure, error) {
			if err := os.WriteFile(path, []byte(text.String()+"====\n"), 0o666); err != nil {
				return figure{}, err
			}
			command := exec.CommandContext(b.ctx, b.binary, "parse", path)
			f, _, err := measure(command)
			if err == nil && !command.ProcessState.Success() {
				err = fmt.Errorf("the generated spec of %d lines does not load", lines)
			}
			return f, err
		})
		s.row(count(lines), f.time(), number(f.megabytes))
	}
	return s
}

// corpusCase is a line of one of the corpus's suites.
type corpusCase struct {
	Name, Spec, Config string
	Args               []string
	Expect             struct{ States int64 }
}

// cases reads a suite. It has none if there is no corpus.
func (b *bench) cases(suite string) (all []corpusCase) {
	if b.corpus == "" || b.err != nil {
		return nil
	}
	var data []byte
	data, b.err = os.ReadFile(filepath.Join(b.corpus, "suites", suite+".jsonl"))
	for line := range strings.Lines(string(data)) {
		var c corpusCase
		if b.err = json.Unmarshal([]byte(line), &c); b.err != nil {
			return nil
		}
		all = append(all, c)
	}
	return all
}

// suite returns the wanted cases of a suite.
func (b *bench) suite(name string, wanted func(corpusCase) bool) (subjects []subject) {
	for _, c := range b.cases(name) {
		if !wanted(c) {
			continue
		}
		s := subject{name: filepath.Base(c.Name), spec: filepath.Join(b.corpus, c.Spec), config: filepath.Join(b.corpus, c.Config)}
		s.noDeadlock = slices.Contains(c.Args, "--no-deadlock")
		for i, arg := range c.Args {
			if arg == "--size" {
				s.sizes = append(s.sizes, c.Args[i+1])
			}
		}
		subjects = append(subjects, s)
	}
	return subjects
}
