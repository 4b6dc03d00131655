package report

import (
	"strings"
	"testing"

	"kinduct/internal/check"
	"kinduct/internal/check/portfolio"
	"kinduct/internal/search/engine"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
)

func TestAStoppedRunShowsWhatToGoOnFrom(t *testing.T) {
	model := modeltest.Load(t, "---- MODULE M ----\nVARIABLE x\nInit == x = TRUE\nNext == x' = x\n====", "INIT Init NEXT Next")
	r := &check.Result{Spec: "M", Verdict: engine.Unknown, Model: &check.Model{Core: model}}
	r.Partial = &portfolio.Partial{Invariants: []*core.Expr{core.Ref(model.Variables[0])}, Closed: 7, Obligations: 12, Stopped: true}
	var out strings.Builder
	NewPrinter(&out).partial(r)
	for _, want := range []string{"7 of 12 obligations closed", "MLemmas.tla", "--lemma Proved", "\n---- MODULE MLemmas ----\n", "\nLemma1 == x\n"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("%q is not in\n%s", want, &out)
		}
	}
}
