package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"kinduct/internal/search/engine"
)

func (b *bench) certificates() section {
	s := section{text: "Each case is proved with `--certificate`. Z3 alone then gets each query, and kinduct the module, with " +
		"`--engine induction --lemma IndInv --no-infer`.\nThat is for the invariants: a measure is not in the module."}
	s.row("case", "proof: s", "queries", "`unsat`", "`IndInv`", "its s")
	proved := 0
	for _, t := range b.trials("everyday", "industry") {
		folder, err := os.MkdirTemp("", "kinduct-bench-")
		if err != nil {
			b.err = err
			break
		}
		if b.certificate(&s, t, folder) {
			proved++
		}
		os.RemoveAll(folder)
	}
	s.findf("Of %d proofs, %d have a certificate that passes both checks.", proved, proved-len(s.losses))
	return s
}

var invariantOfModule = regexp.MustCompile(`which proved (\w+)`)

// certificate adds the row of a case, and says whether it was proved.
func (b *bench) certificate(s *section, t trial, folder string) bool {
	first := b.kinduct("check", t.subject, slices.Concat(t.flags, []string{"--certificate", folder})...)
	modules, _ := filepath.Glob(filepath.Join(folder, "*.tla"))
	if first.verdict != engine.Proved || len(modules) != 1 {
		return false
	}
	queries, _ := filepath.Glob(filepath.Join(folder, "*.smt2"))
	unsat := len(slices.DeleteFunc(slices.Clone(queries), func(path string) bool { return !b.isUnsat(path) }))
	text, err := os.ReadFile(modules[0])
	if err != nil {
		b.err = err
		return false
	}
	invariant := string(invariantOfModule.FindSubmatch(text)[1])
	again := subject{name: t.name + " IndInv", spec: modules[0], config: strings.TrimSuffix(modules[0], ".tla") + ".cfg"}
	flags := slices.Concat(t.flags, []string{"-I", filepath.Dir(t.spec), "--engine", "induction", "--lemma", invariant, "--no-infer"})
	if config, _ := os.ReadFile(again.config); strings.Contains(string(config), "PROPERTIES") {
		flags = append(flags, "--inv", invariant)
	}
	second := b.kinduct("check", again, flags...)
	verdict := second.verdict.String()
	if second.failure != "" {
		verdict = second.failure
	}
	s.row(t.name, first.time(), fmt.Sprint(len(queries)), fmt.Sprint(unsat), verdict, second.time())
	if unsat < len(queries) || second.verdict != engine.Proved {
		s.losses = append(s.losses, t.name)
	}
	return true
}

func (b *bench) isUnsat(path string) bool {
	ctx, cancel := context.WithTimeout(b.ctx, b.timeout)
	defer cancel()
	output, err := exec.CommandContext(ctx, "z3", path).Output()
	return err == nil && slices.Equal(slices.Compact(strings.Fields(string(output))), []string{"unsat"})
}
