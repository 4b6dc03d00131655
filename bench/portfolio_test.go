package main

import (
	"testing"

	"kinduct/internal/search/engine"
)

func TestWhatCountsAsLosingToAPart(t *testing.T) {
	proved := func(seconds, megabytes float64) figure {
		return figure{seconds: seconds, megabytes: megabytes, verdict: engine.Proved, runs: 1}
	}
	undecided := figure{seconds: 1, verdict: engine.Unknown, runs: 1}
	for name, c := range map[string]struct {
		whole, best figure
		want        bool
	}{
		"under a second more": {proved(1, 50), proved(0.1, 50), false},
		"under twice":         {proved(19, 50), proved(10, 50), false},
		"over both":           {proved(4.5, 50), proved(2, 50), true},
		"too much memory":     {proved(1, 3000), figure{}, true},
		"only a part decides": {undecided, proved(9, 50), true},
		"nothing decides":     {undecided, figure{}, false},
	} {
		if got := misses(c.whole, c.best); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
