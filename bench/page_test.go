package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kinduct/internal/cli/tlc"
	"kinduct/internal/search/engine"
)

func TestAGroupReplacesOnlyItsOwnSection(t *testing.T) {
	folder := t.TempDir()
	for _, step := range []struct {
		group int
		text  string
	}{{1, "old second"}, {0, "first"}, {1, "new second"}} {
		s := section{text: step.text}
		s.judge(subject{name: "Slow"}, figure{seconds: 6, runs: 1}, figure{seconds: 2, runs: 1})
		if err := publish(folder, groups[step.group], s, "here"); err != nil {
			t.Fatal(err)
		}
	}
	page, _ := os.ReadFile(filepath.Join(folder, "performance.md"))
	const rest = "\n\n\n- Losses: Slow takes 3.0 times TLC's time.\n\nhere\n"
	want := "\n## " + groups[0].title + "\n\nfirst" + rest + "\n## " + groups[1].title + "\n\nnew second" + rest
	if got := strings.TrimPrefix(string(page), preface); got != want {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestMedian(t *testing.T) {
	if odd, even := median([]float64{9, 1, 2}), median([]float64{9, 1, 2, 4}); odd != 2 || even != 3 {
		t.Errorf("got %v and %v", odd, even)
	}
}

func TestARunWithNoVerdictIsNoSpeedUp(t *testing.T) {
	theirs := figure{seconds: 16, runs: 1}
	var s section
	s.findMean([]float64{
		speedUp(figure{seconds: 8, runs: 1}, theirs),
		speedUp(figure{seconds: 2, runs: 1}, theirs),
		speedUp(figure{seconds: 1, runs: 1, verdict: engine.Unknown}, theirs),
	}, "here")
	const want = "On 2 models here, kinduct is 2.0 to 8.0 times as fast as TLC, and 4.0 times in the geometric mean. " +
		"It does not decide 1 more that TLC does."
	if s.headline != want {
		t.Errorf("got %s", s.headline)
	}
}

func TestAFailureOfTLCIsNoTime(t *testing.T) {
	run, ours := figure{seconds: 0.6, runs: 1}, figure{seconds: 1, runs: 1, verdict: engine.Proved}
	failed := run.ofTLC(tlc.Result{Verdict: engine.Unknown, Reason: "no module M"})
	late := run.ofTLC(tlc.Result{Verdict: engine.Unknown, TimedOut: true})
	var s section
	s.judge(subject{name: "Spec"}, ours, failed)
	got := fmt.Sprint(failed.time(), "; ", late.time(), "; ", speedUp(ours, failed), s.findings)
	if want := "failed; > 0.6; 0 [TLC failed on Spec, which is in no ratio: no module M]"; got != want {
		t.Errorf("got %s", got)
	}
}
