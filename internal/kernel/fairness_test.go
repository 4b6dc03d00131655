package kernel_test

import (
	"fmt"
	"testing"

	"kinduct/internal/kernel"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/kernel/scenario"
	"kinduct/internal/tla/core"
)

const fuel = `VARIABLE n
Down == n > 0 /\ n' = n - 1
Runs == n = 1000 /\ [][Down]_n /\ WF_n(Down)
Refills == n = 1000 /\ [][Down \/ n' = n + 1]_n /\ WF_n(Down)
Sinks == n = 1000 /\ [][n' = n - 1]_n /\ WF_n(n' = n - 1)
Empties == <>(n <= 0)
Never == <>(n = 1001)
Level == n
Low == n <= 0
Naturals == Nat`

// argue refutes the one scenario by a measure, and then by the one demand. Change may spoil that.
func (t task) argue(change func(*kernel.Argument)) (*kernel.Theorem, error) {
	t.Helper()
	l, err := kernel.NewLiveness(t.Context(), t.family, t.goal, kernel.Style{Abstract: t.family.Only() == nil}, kernel.Config{Certify: true})
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	inferences := []kernel.Inference{{Rule: kernel.Falls, Expr: t.def("Level")}}
	for _, e := range l.Scenarios()[0].Demands[0].Recurring {
		inferences = append(inferences, kernel.Inference{Rule: kernel.Never, Expr: e})
	}
	inferences = append(inferences, kernel.Inference{Rule: kernel.Lasts})
	argument := kernel.Argument{Refutations: []kernel.Refutation{{Derivation: kernel.Derivation{Inferences: inferences}}}}
	change(&argument)
	return l.Prove(t.Context(), argument)
}

func TestAWrongArgumentFromFairnessIsRefused(t *testing.T) {
	k := newTask(t, fuel, "SPECIFICATION Runs PROPERTY Empties", 1)
	k.proved(k.argue(func(*kernel.Argument) {}))
	steps := func(a *kernel.Argument) *[]kernel.Inference { return &a.Refutations[0].Inferences }
	for name, change := range map[string]func(*kernel.Argument){
		"a scenario is left out":      func(a *kernel.Argument) { a.Refutations = nil },
		"the measure is left out":     func(a *kernel.Argument) { *steps(a) = (*steps(a))[1:] },
		"no contradiction is reached": func(a *kernel.Argument) { *steps(a) = (*steps(a))[:1] },
		"a demand is cut short":       func(a *kernel.Argument) { *steps(a) = []kernel.Inference{{Rule: kernel.Lasts}} },
		"a demand does not exist":     func(a *kernel.Argument) { (*steps(a))[1].Demand = 7 },
		"a scope is infinite": func(a *kernel.Argument) {
			(*steps(a))[0].Scope = scenario.Scope(nil).With(&core.Local{Name: "i"}, k.def("Naturals"))
		},
		"a scope changes": func(a *kernel.Argument) {
			(*steps(a))[0].Scope = scenario.Scope(nil).With(&core.Local{Name: "i"}, core.New(core.SetLit, k.def("Level")))
		},
		"a lemma is false": func(a *kernel.Argument) { a.Lemmas, *steps(a) = k.lemmas("Low"), nil },
		"a lemma is no invariant": func(a *kernel.Argument) {
			a.Lemmas = []obligation.Claim{{Kind: obligation.Initially, Expr: core.Conj()}}
		},
		"a fact is not so at first": func(a *kernel.Argument) { a.Refutations[0] = kernel.Refutation{Kept: []*core.Expr{core.Disj()}} },
		"a split has one case": func(a *kernel.Argument) {
			a.Refutations[0].Split, a.Refutations[0].Cases = k.def("Low"), make([]kernel.Derivation, 1)
		},
		"a case is not refuted": func(a *kernel.Argument) {
			a.Refutations[0].Derivation = kernel.Derivation{Split: k.def("Low"), Cases: make([]kernel.Derivation, 2)}
		},
	} {
		t.Run(name, func(t *testing.T) {
			k := task{t, k.family, k.goal}
			k.refused(k.argue(change))
		})
	}
	for _, config := range []string{"SPECIFICATION Refills PROPERTY Empties", "SPECIFICATION Sinks PROPERTY Never"} {
		k := newTask(t, fuel, config, 1)
		k.refused(k.argue(func(*kernel.Argument) {}))
	}
}

// A sum is shown to fall action by action, so a rise must be seen wherever its action stands.
func TestASumThatRisesUnderAnyActionIsRefused(t *testing.T) {
	const body = `VARIABLES n, tank
RECURSIVE Sum(_)
Sum(S) == IF S = {} THEN 0 ELSE LET x == CHOOSE y \in S : TRUE IN (IF tank[x] > 0 THEN tank[x] ELSE 0) + Sum(S \ {x})
Level == n + Sum(Node)
Down == n > 0 /\ n' = n - 1 /\ UNCHANGED tank
Leak == \E x \in Node : n > 0 /\ tank[x] > 0 /\ tank' = [tank EXCEPT ![x] = @ - 1] /\ UNCHANGED n
Pump == \E x \in Node : n > 0 /\ tank' = [tank EXCEPT ![x] = @ + 1] /\ UNCHANGED n
Spec == n = 1000 /\ tank = [x \in Node |-> 3] /\ [][%s]_<<n, tank>> /\ WF_n(Down)
Empties == <>(n <= 0)`
	for next, falls := range map[string]bool{
		`Down \/ Leak`: true, `Pump \/ Down \/ Leak`: false, `Down \/ Pump \/ Leak`: false, `Down \/ Leak \/ Pump`: false,
	} {
		t.Run(next, func(t *testing.T) {
			k := newTask(t, fmt.Sprintf(body, next), "SPECIFICATION Spec PROPERTY Empties", 0)
			if theorem, err := k.argue(func(*kernel.Argument) {}); falls {
				k.proved(theorem, err)
			} else {
				k.refused(theorem, err)
			}
		})
	}
}

func TestCountingNeedsEveryPremise(t *testing.T) {
	k := newTask(t, fuel, "SPECIFICATION Runs PROPERTY Empties", 1)
	c, err := kernel.NewCounting(t.Context(), k.family, k.goal)
	if err != nil || c.Cases() != 1 {
		t.Fatal(err)
	}
	theoremsOf := func(p *kernel.Premise, instance *core.Instance) (all []*kernel.Theorem) {
		for _, goal := range p.Goals() {
			all = append(all, kernel.Enumerated(goal, kernel.Safety, instance))
		}
		return all
	}
	errorFree, bounded := theoremsOf(c.Evaluating(), c.Evaluating().Family().Only()), c.Bounded(0, 1)
	k.refused(c.Prove(errorFree))
	k.refused(c.Prove(theoremsOf(bounded, bounded.Family().Only())))
	k.refused(c.Prove(append(theoremsOf(bounded, k.family.Only()), errorFree...)))
	if theorem, err := c.Prove(append(theoremsOf(bounded, bounded.Family().Only()), errorFree...)); !theorem.Covers(k.goal, kernel.Live, k.family) {
		t.Errorf("with all its premises: %v", err)
	}
}
