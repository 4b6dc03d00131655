package encode_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"kinduct/encode"
	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/model"
	"kinduct/internal/tla/sizing"
	"kinduct/solver"
)

// aboutQuorums is a formula over the sets that are in scope.
func aboutQuorums(random *rand.Rand, sets []string, depth int) string {
	set := func() string { return sets[random.IntN(len(sets))] }
	if depth == 0 {
		forms := []string{`%s \subseteq %s`, `%s \cap %s # {}`, `%s = %s`, `%s \cup %s \in Quorum`, `Cardinality(%s) > Cardinality(%s)`, `%s \ %s \in Quorum`}
		return fmt.Sprintf(forms[random.IntN(len(forms))], set(), set())
	}
	name := fmt.Sprint("Q", depth)
	body := aboutQuorums(random, append(slices.Clip(sets), name, name), depth-1)
	return fmt.Sprintf(`%s %s \in Quorum : %s`, []string{`\A`, `\E`}[random.IntN(2)], name, body)
}

// With the sets pinned to an instance, the encoding must allow the evaluator's value, and mostly no other.
func TestAnOpenSetOfSetsAgreesWithTheEvaluator(t *testing.T) {
	const formulas = 30
	random, spec := rand.New(rand.NewPCG(1, 1)), "---- MODULE Test ----\nEXTENDS Integers, FiniteSets\nCONSTANTS Node, Quorum\nASSUME Quorum \\subseteq SUBSET Node\n"
	for i := range formulas {
		spec += fmt.Sprintf("F%d == %s\n", i, aboutQuorums(random, []string{"Node"}, 1+i%2))
	}
	m := modeltest.LoadWith(t, spec+"====", "CONSTANTS Node = {a, b} Quorum = {{a}}", model.Options{Open: []string{"Node", "Quorum"}})
	family, err := sizing.New(t.Context(), m, sizing.Setting{Name: "Node", IsSet: true, Max: new(3)}, sizing.Setting{Name: "Quorum"})
	if err != nil {
		t.Fatal(err)
	}
	instances, decided := slices.Collect(family.Instances(t.Context())), 0
	for i := range formulas {
		instance, formula := instances[random.IntN(len(instances))], modeltest.Def(t, m, fmt.Sprint("F", i)).Body
		sys := must(encode.New(t.Context(), instance, system.Options{Abstract: family.Abstract()}))
		z3 := must(solver.Start(t.Context(), smt.Config{Workload: smt.Quantified}))
		f, pinned := must(sys.Holds(formula, nil, nil)), must(sys.Pin(instance, nil, nil))
		right, wrong := sys.Terms().Or(f.True, f.Fails), sys.Terms().Not(f.True)
		if !must(eval.New(t.Context(), instance).Compile(formula).Holds(nil, nil)) {
			right, wrong = wrong, f.True
		}
		denies := func(value *smt.Term) bool {
			z3.Push()
			defer z3.Pop()
			z3.Assert(sys.Query(pinned, value)...)
			return must(z3.Check(t.Context(), 15*tuning.Tick)) == smt.Unsat
		}
		if denies(right) {
			t.Errorf("at %s, the encoding denies the value of %s", family.Describe(instance), formula)
		} else if denies(wrong) {
			decided++
		}
		z3.Close()
	}
	if decided < formulas/2 {
		t.Errorf("only %d of %d formulas are decided", decided, formulas)
	}
}
