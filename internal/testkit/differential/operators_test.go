package differential

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// operatorSpec applies an expression to the variables a, b and c, each of which starts as any member of its set.
// A predicate is also a guard and a negated guard, since quantifiers are encoded by their polarity.
func operatorSpec(prelude, expr string, domains []string, predicate bool) string {
	variables := []string{"a", "b", "c"}[:len(domains)]
	init, next := "result = Nil", "result' = ("+expr+")"
	for i, domain := range domains {
		init += fmt.Sprintf(` /\ %s \in %s`, variables[i], domain)
	}
	if predicate {
		next += fmt.Sprintf(` \/ ((%s) /\ result' = "yes") \/ (~(%[1]s) /\ result' = "no")`, expr)
	}
	return fmt.Sprintf("%s\nVARIABLES result, %s\nInit == %s\nNext == result = Nil /\\ UNCHANGED <<%[2]s>> /\\ (%[4]s)\n====",
		prelude, strings.Join(variables, ", "), init, next)
}

func TestOperatorsOnAllSmallValues(t *testing.T) {
	table, err := os.ReadFile("testdata/operators.txt")
	if err != nil {
		t.Fatal(err)
	}
	prelude, rows, _ := strings.Cut(string(table), "====\n")
	counts := newTally(t)
	var domains []string
	for row := range strings.Lines(rows) {
		row = strings.TrimSpace(row)
		if sets, ok := strings.CutPrefix(row, "WITH "); ok {
			domains = strings.Fields(sets)
			continue
		}
		expr, predicate := strings.CutPrefix(row, "? ")
		if expr == "" {
			continue
		}
		spec := operatorSpec(prelude, expr, domains, predicate)
		t.Run(expr, func(t *testing.T) {
			t.Parallel()
			instance := &core.Instance{Model: modeltest.Load(t, spec, "INIT Init NEXT Next CONSTANTS Nil = Nil Node = {n1, n2}")}
			var states []core.State
			err := eval.New(t.Context(), instance).Initial(func(s core.State) bool {
				states = append(states, slices.Clone(s))
				return true
			})
			if err != nil {
				t.Fatal(err)
			}
			for _, from := range []origin{fromInit, fromSamples, fromShapes} {
				decided := &tally{counts: map[string]int{}}
				if d := checkPinned(t.Context(), instance, states, from, decided); d != nil {
					t.Fatal(d)
				}
				if from != fromShapes && decided.counts["states "+from.String()] != len(states) {
					t.Fatalf("%v, not all is encoded: %v", from, decided.counts)
				}
				counts.add("operators", from.String())
			}
		})
	}
}
