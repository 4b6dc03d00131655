package compare

import (
	"strings"
	"testing"

	"kinduct/internal/search/engine"
)

func side(name string, verdict engine.Verdict, traceStates int, shortest bool) Column {
	return Column{Name: name, Verdict: verdict, Properties: []Cell{{"P", engine.Invariant, verdict, traceStates, shortest}}}
}

func TestDisagreements(t *testing.T) {
	proved, shortest := side("a", engine.Proved, 0, false), side("b", engine.Violated, 4, true)
	counted := func(n int64) *Column { return &Column{Verdict: engine.Proved, States: &n} }
	for _, test := range []struct {
		row  Row
		want string
	}{
		{Row{Explicit: proved, Symbolic: side("b", engine.Unknown, 0, false)}, ""},
		{Row{Explicit: shortest, Symbolic: side("c", engine.Error, 2, true)}, ""},
		{Row{Explicit: shortest, Symbolic: side("c", engine.Violated, 9, false)}, ""},
		{Row{Explicit: shortest, Symbolic: proved}, "P: a says proved, but b says violated"},
		{Row{Explicit: shortest, Symbolic: side("c", engine.Violated, 3, false)}, "P: the shortest trace of b has 4 states, but c has one of 3"},
		{Row{Explicit: proved, TLC: &Column{Name: "TLC", Verdict: engine.Violated}}, "a says proved, but TLC says violated"},
		{Row{Explicit: *counted(8), TLC: counted(9)}, "explicit counts 8 distinct states, but TLC counts 9"},
		{Row{Symbolic: proved, Lemmas: &shortest}, "a proves the lemma P, but a reachable state violates it"},
	} {
		if got := strings.Join(disagreements(test.row), "; "); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}
