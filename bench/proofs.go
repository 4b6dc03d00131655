package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func (b *bench) kernel() section {
	s := section{text: "`--engine induction` for every size. The kernel's time is that for which the run waits on it, as `--stats` gives it. " +
		"It encodes and audits on another core while the search goes on, and that is not in the figure."}
	s.row("model", "whole: s", "kernel: s", "it adds")
	subjects := append(b.enumerable()[:2], b.bundled("AsyncIsr", "AsyncIsr", "Replicas="))
	for i := range subjects {
		subjects[i] = subjects[i].at("any")
	}
	for _, every := range b.suite("protocols", func(c corpusCase) bool { return strings.HasSuffix(c.Name, "/any") }) {
		every.name = strings.TrimSuffix(filepath.Base(every.spec), ".tla")
		subjects = append(subjects, every)
	}
	var shares []float64
	var whole, kernel float64
	for _, subject := range subjects {
		f := b.kinduct("check", subject, "--engine", "induction", "--stats")
		if s.judge(subject, f, figure{}); f.decided() {
			shares, whole, kernel = append(shares, 100*f.kernel/(f.seconds-f.kernel)), whole+f.seconds, kernel+f.kernel
			s.row(subject.name, f.time(), number(f.kernel), fmt.Sprintf("%.0f%%", shares[len(shares)-1]))
		}
	}
	if len(shares) > 0 {
		s.findf("The kernel adds %.0f%% to the time of these proofs together, %.0f%% in the median, and at most %.0f%%.",
			100*kernel/(whole-kernel), median(shares), slices.Max(shares))
	}
	return s
}

func (b *bench) given() section {
	s := section{text: "A given invariant of Raft with logs, for every size, beside a script that states its obligations for Z3 by hand."}
	everyday := filepath.Join(b.corpus, "everyday")
	raft := subject{name: "RaftLog", spec: filepath.Join(everyday, "proofs", "RaftLogProof.tla"), config: filepath.Join(everyday, "RaftLog.cfg"), sizes: []string{"Server=any"}}
	ours := b.kinduct("check", raft, "-I", everyday, "--no-constraint", "--engine", "induction", "--lemma", "IndInv", "--no-infer")
	byHand := b.repeat("the obligations by hand", func() (figure, error) {
		f, _, err := measure(exec.CommandContext(b.ctx, "python3", filepath.Join(b.corpus, "..", "experiments", "raft_by_hand.py")))
		return f, err
	})
	s.row("model", "verdict", "kinduct s", "by hand s", "kinduct / by hand", "kinduct MB")
	s.row(raft.name, ours.verdict.String(), ours.time(), byHand.time(), number(speedUp(byHand, ours)), number(ours.megabytes))
	s.judge(raft, ours, figure{})
	return s
}
