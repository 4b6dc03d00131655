package main

import (
	"fmt"
	"slices"
	"strings"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/engine"
)

// A case is lost if, without a source, it is not proved in this much more time than with them all.
const (
	lostSlowdown     = 3
	lostExtraSeconds = 3
)

func (b *bench) sources() section {
	s := section{text: fmt.Sprintf("The cases of `everyday` that `--engine induction` proves, with each source of candidates turned off by `%s`.\n"+
		"A case is lost if it is then not proved in %d times the time, and %d s more.", tuning.Without, lostSlowdown, lostExtraSeconds)}
	s.row("source", "cases lost", "which")
	trials, lost, proved := b.trials("everyday"), map[tuning.Source][]string{}, 0
	for _, t := range trials {
		flags := slices.Concat(t.flags, []string{"--engine", "induction"})
		whole := b.kinduct("check", t.subject, flags...)
		if whole.verdict != engine.Proved {
			continue
		}
		proved++
		flags = append(flags, "--timeout", fmt.Sprintf("%.2fs", lostSlowdown*whole.seconds+lostExtraSeconds))
		for _, t.without = range tuning.Sources {
			if b.kinduct("check", t.subject, flags...).verdict != engine.Proved {
				lost[t.without] = append(lost[t.without], strings.TrimPrefix(t.name, "everyday/"))
			}
		}
	}
	for _, source := range tuning.Sources {
		s.row(string(source), fmt.Sprint(len(lost[source])), strings.Join(lost[source], ", "))
	}
	s.findf("With all the sources, %d of %d cases are proved.", proved, len(trials))
	return s
}
