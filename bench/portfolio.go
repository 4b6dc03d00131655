package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"kinduct/internal/search/engine"
)

// trial is a case of a suite with all its flags, but for the engine and its depth.
type trial struct {
	subject
	flags []string
}

// quickCases is how many cases of a suite -quick takes, spread evenly.
const quickCases = 4

// trials lists the cases of some suites that -only and -quick allow. One that an earlier suite has is left out.
func (b *bench) trials(suites ...string) (all []trial) {
	seen := map[string]bool{}
	for _, suite := range suites {
		cases := slices.DeleteFunc(b.cases(suite), func(c corpusCase) bool {
			return c.Config == "" || b.only != nil && !b.only.MatchString(suite+"/"+c.Name)
		})
		for i, c := range cases {
			t := trial{subject: subject{name: suite + "/" + c.Name, spec: filepath.Join(b.corpus, c.Spec), config: filepath.Join(b.corpus, c.Config)}}
			for j := 0; j < len(c.Args); j++ {
				switch c.Args[j] {
				case "--engine", "--depth", "--workers", "--timeout":
					j++
				case "-I":
					t.flags, j = append(t.flags, "-I", filepath.Join(b.corpus, c.Args[j+1])), j+1
				default:
					t.flags = append(t.flags, c.Args[j])
				}
			}
			key := fmt.Sprint(t.spec, t.config, t.flags)
			if !seen[key] && (!b.quick || i%((len(cases)+quickCases-1)/quickCases) == 0) {
				seen[key], all = true, append(all, t)
			}
		}
	}
	return all
}

// What the default engine may take beside the best single one.
const (
	mostSlowdown     = 2
	mostExtraSeconds = 1
	mostMegabytes    = 2048
)

func (b *bench) portfolio() section {
	s := section{text: "Each case of the suites with no `--engine`, and with each single one. The default engine may take twice the time of the " +
		"best, or 1 s more, and 2 GB.\nThe table has the cases that miss that. `-quick` and `-only` choose a part of the cases."}
	s.row("case", "default: s", "best engine", "its s", "default: CPU s", "its CPU s", "default: MB")
	var slowdowns, burns []float64
	trials, missed := b.trials("originals", "sizes", "protocols", "everyday", "faults", "industry", "traps", "temporal", "explicit"), 0
	for _, t := range trials {
		whole := b.kinduct("check", t.subject, t.flags...)
		name, best := b.bestEngine(t, whole)
		if best.decided() && whole.decided() {
			slowdowns = append(slowdowns, whole.seconds/best.seconds)
			if best.seconds > mostExtraSeconds {
				burns = append(burns, whole.cpu/best.cpu)
			}
		}
		if misses(whole, best) {
			missed++
			s.row(t.name, whole.time(), name, best.time(), number(whole.cpu), number(best.cpu), number(whole.megabytes))
		}
	}
	s.findf("The default engine is within those limits on %d of %d cases.", len(trials)-missed, len(trials))
	if len(slowdowns) > 0 {
		s.findf("It takes %s times the time of the best engine in the median.", number(median(slowdowns)))
	}
	if len(burns) > 0 {
		s.findf("Where that needs over 1 s, it takes %s times its processor time in the median, and at most %s times.", number(median(burns)), number(slices.Max(burns)))
	}
	return s
}

func misses(whole, best figure) bool {
	slow := !whole.decided() || whole.seconds > max(mostSlowdown*best.seconds, best.seconds+mostExtraSeconds)
	return whole.megabytes > mostMegabytes || best.decided() && slow
}

// bestEngine gives each engine only the time in which it could still be the best.
func (b *bench) bestEngine(t trial, whole figure) (name string, best figure) {
	limit := b.timeout.Seconds()
	if whole.decided() {
		limit = whole.seconds + mostExtraSeconds
	}
	for _, e := range []engine.Name{engine.Induction, engine.Explicit, engine.IC3, engine.BMC, engine.Simulate} {
		flags := slices.Concat(t.flags, strings.Fields(fmt.Sprintf("--engine %s --timeout %.2fs", e, limit)))
		if f := b.kinduct("check", t.subject, flags...); f.verdict.Decisive() && (name == "" || f.seconds < best.seconds) {
			name, best, limit = e.String(), f, f.seconds
		}
	}
	return name, best
}
