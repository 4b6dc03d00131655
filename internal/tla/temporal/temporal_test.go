package temporal_test

import (
	"errors"
	"strings"
	"testing"

	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/temporal"
	"kinduct/internal/tla/value"
)

// load gives an evaluator of a model in which x climbs to 3 and may fall back to 1, and a formula about it.
func load(t *testing.T, formula, config string) (*eval.Evaluator, *core.Expr) {
	t.Helper()
	model := modeltest.Load(t, `---- MODULE Test ----
EXTENDS Integers
VARIABLE x
Init == x = 0
Up == x < 3 /\ x' = x + 1
Fall == x > 1 /\ x' = 1
Next == Up \/ Fall
Low == x < 3
Rising == x' > x
RECURSIVE Endless(_)
Endless(n) == <>(x = n) /\ Endless(n + 1)
F == `+formula+"\n====\n", "INIT Init\nNEXT Next\n"+config)
	return eval.New(t.Context(), &core.Instance{Model: model}), modeltest.Def(t, model, "F").Body
}

func states(values ...int) []core.State {
	var path []core.State
	for _, v := range values {
		path = append(path, core.State{value.Int(v)})
	}
	return path
}

func TestFormulasOnALasso(t *testing.T) {
	for formula, want := range map[string]bool{
		`<>(x = 0)`:                            true,
		`[]<>(x = 0)`:                          false,
		`<>[](x > 0)`:                          true,
		`[](x > 0)`:                            false,
		`x = 2 ~> x = 1`:                       true,
		`x = 1 ~> x = 0`:                       false,
		`[]<><<Fall>>_x`:                       true,
		`<>[][Up]_x`:                           false,
		`WF_x(x = 2 /\ Up)`:                    true,
		`SF_x(x = 2 /\ Up)`:                    false,
		`WF_x(x' = 7)`:                         false,
		`WF_x(x' = x)`:                         true,
		`\A n \in 1..2 : []<>(x = n)`:          true,
		`\E n \in {0, 3} : []<>(x = n)`:        false,
		`IF x = 0 THEN <>(x = 2) ELSE []FALSE`: true,
		`<>(x = 3) <=> [](x = 0)`:              true,
		`[](x > 0 => <>(2 \div x = 1))`:        true,
	} {
		ev, e := load(t, formula, "")
		lassos, err := temporal.Replay(ev, states(0, 1, 2), 1)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := lassos[0].Holds(e); got != want || err != nil {
			t.Errorf("%s is %v (%v) on 0 [1 2], want %v", formula, got, err, want)
		}
	}
}

func TestReplayRejectsWhatIsNoLasso(t *testing.T) {
	for _, c := range []struct {
		why, config string
		path        []core.State
		loop        int
	}{
		{"no step back", "", states(0, 1, 2), 0},
		{"no such state", "", states(0, 1), 2},
		{"no initial state", "", states(1, 2), 0},
		{"it stutters outside the constraint", "CONSTRAINT Low", states(0, 1, 2, 3), 3},
		{"it closes by a forbidden step", "ACTION_CONSTRAINT Rising", states(0, 1, 2), 1},
	} {
		ev, _ := load(t, "TRUE", c.config)
		if _, err := temporal.Replay(ev, c.path, c.loop); !errors.Is(err, eval.ErrNotBehaviour) {
			t.Errorf("%s: the error is %v", c.why, err)
		}
	}
}

func TestFairnessStaysOutOfTheTableau(t *testing.T) {
	for formula, limits := range map[string]int{
		`\A n \in 1..30 : SF_x(x = n /\ Up)`:           30,
		`\A n \in 1..3 : n > 1 => WF_x(x = n /\ Up)`:   2,
		`[](<>(x = 1) /\ (<>(x = 2) \/ <>[](x = 3)))`:  2,
		`<>(\E n \in 1..2 : [](x = n) /\ []<>(x # n))`: 1,
	} {
		ev, e := load(t, formula, "")
		parser := temporal.NewParser(temporal.Listed(ev))
		negation, fairness, err := parser.Violation([]*core.Expr{e}, []*core.Expr{core.Disj()})
		if err != nil {
			t.Fatal(err)
		}
		cases := parser.Cases(negation, fairness)
		if len(cases) != 1 || len(cases[0].Limits) != limits || len(cases[0].Course.Parts) != 0 {
			t.Errorf("%s gives %+v, want one case of %d limits alone", formula, cases, limits)
		}
	}
}

func TestUnsupportedFormsAreRefusedWithTheirPlace(t *testing.T) {
	for formula, reason := range map[string]string{
		`\A n \in 0..x : <>(x = n)`:         "constant set",
		`\A n \in 1..50000 : <>(x = n)`:     "more than",
		`CASE x = 0 -> <>Low [] OTHER -> x`: "cannot stand here",
	} {
		ev, e := load(t, formula, "")
		_, err := temporal.NewParser(temporal.Listed(ev)).Parse(e)
		if err == nil || !strings.Contains(err.Error(), reason) || !strings.HasPrefix(err.Error(), "Test.tla:") {
			t.Errorf("%s gives the error %v, want %q", formula, err, reason)
		}
	}
}
