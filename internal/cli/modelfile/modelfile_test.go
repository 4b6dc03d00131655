package modelfile

import (
	"strings"
	"testing"

	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

func TestWrite(t *testing.T) {
	const original = `CONSTANTS S = {a, b} F(1, "x") = TRUE N = [M] -2 Nat <- [M] Small K <- Big
		SPECIFICATION Spec CONSTRAINTS Cut VIEW V INVARIANTS I J PROPERTIES P`
	config, err := syntax.ParseConfig(&source.File{Text: original})
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		config  *syntax.Config
		changes Changes
		want    string
	}{
		{config, Changes{HasBehaviour: true}, original},
		{config, Changes{Values: map[string]string{"S": "{a}", "K": "3"}, Checks: &Checks{Invariants: []string{"L"}}, NoConstraint: true},
			`CONSTANTS S = {a} F(1, "x") = TRUE N = [M] -2 K = 3 Nat <- [M] Small
			SPECIFICATION Spec VIEW V INVARIANTS L CHECK_DEADLOCK FALSE`},
		{&syntax.Config{}, Changes{HasBehaviour: true, NoDeadlock: true}, "INIT Init NEXT Next CHECK_DEADLOCK FALSE"},
	} {
		got := write(test.config, test.changes)
		if strings.Join(strings.Fields(got), " ") != strings.Join(strings.Fields(test.want), " ") {
			t.Errorf("got\n%swant\n%s", got, test.want)
		}
	}
}
