package precondition_test

import (
	"slices"
	"testing"

	"kinduct/internal/search/precondition"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

func TestAnErrorGivesThePreconditionOfItsOperator(t *testing.T) {
	for name, c := range map[string]struct{ next, want string }{
		"an index":            {`on /\ out' = tape[at + 1]`, `on => at + 1 <= Len(tape)`},
		"the head":            {`(~on /\ out' = 1 \div 0) \/ (on /\ out' = Head(Tail(tape)))`, `on => Len(tape) - 1 > 0`},
		"under a quantifier":  {`\E k \in 1..at : out' = IF k > 1 THEN tape[k] ELSE 0`, `\A k \in 1..at : k > 1 => k <= Len(tape)`},
		"a choice of nothing": {`out' = CHOOSE k \in 1..at : k > 5`, `\E k \in 1..at : k > 5`},
	} {
		t.Run(name, func(t *testing.T) {
			model := modeltest.Load(t, "---- MODULE Test ----\nEXTENDS Integers, Sequences\nVARIABLES on, at, tape, out\n"+
				"Init == on = FALSE /\\ at = 0 /\\ tape = <<>> /\\ out = 0\nNext == UNCHANGED <<on, at, tape>> /\\ ("+c.next+")\n====", "INIT Init NEXT Next")
			ev := eval.New(t.Context(), &core.Instance{Model: model})
			state := core.State{value.Bool(true), value.Int(2), value.NewTuple(value.Int(9)), value.Int(0)}
			// Only the first lemma, which has every literal, is said to hold.
			var whole *core.Expr
			lemmas := precondition.LemmasAgainstError(precondition.Step{Evaluator: ev, Before: state}, func(e *core.Expr) bool {
				if whole == nil {
					whole = e
				}
				return whole == e
			})
			if got := core.Texts(lemmas); !slices.Equal(got, []string{c.want}) {
				t.Errorf("got %q, want %s", got, c.want)
			}
		})
	}
}
