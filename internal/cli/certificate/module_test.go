package certificate

import (
	"testing"

	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
)

func TestTheModuleDeclaresWhatItsLemmasUse(t *testing.T) {
	model := modeltest.Load(t, "---- MODULE M ----\nVARIABLE x\nInit == x = {}\nNext == x' = x\nLemma1 == TRUE\n====", "INIT Init NEXT Next")
	x := core.Ref(model.Variables[0])
	lemmas := []*core.Expr{core.New(core.IsFiniteSet, x), core.New(core.In, core.Literal(model.Names.Model("n1")), x)}
	const want = `---- MODULE MProof ----
\* Written by kinduct, which proved IndInv for S=2.
EXTENDS M, FiniteSets

CONSTANTS n1

Lemma1_ == IsFiniteSet(x)

Lemma2 == n1 \in x

IndInv ==
    /\ Safe
    /\ Lemma1_
    /\ Lemma2
====
`
	if got := newModule(model, model.Name+"Proof", "IndInv", lemmas, []string{"Safe"}, " for S=2").Text; got != want {
		t.Errorf("got\n%s", got)
	}
}
