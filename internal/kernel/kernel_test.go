package kernel_test

import (
	"errors"
	"os/exec"
	"strings"
	"testing"

	"kinduct/internal/kernel"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/model"
	"kinduct/internal/tla/sizing"
	"kinduct/internal/tla/value"
)

// task is a model whose one set is Node, with its first goal.
type task struct {
	*testing.T
	family *sizing.Family
	goal   *kernel.Goal
}

// newTask takes a size of Node, or 0 for every size.
func newTask(t *testing.T, body, config string, size int) task {
	t.Helper()
	if _, err := exec.LookPath("z3"); err != nil {
		t.Skip("z3 is not installed")
	}
	m := modeltest.LoadWith(t, "---- MODULE Test ----\nEXTENDS Integers, FiniteSets\nCONSTANT Node\n"+body+"\n====",
		"CONSTANT Node = {n1, n2} "+config, model.Options{Open: []string{"Node"}})
	setting := sizing.Setting{Name: "Node", IsSet: true}
	if size > 0 {
		setting.Min, setting.Max = &size, &size
	}
	family, err := sizing.New(t.Context(), m, setting)
	if err != nil {
		t.Fatal(err)
	}
	return task{t, family, kernel.Goals(m)[0]}
}

func (t task) def(name string) *core.Expr {
	return core.CallOf(modeltest.Def(t.T, t.family.Model, name))
}

func (t task) lemmas(names ...string) (claims []obligation.Claim) {
	for _, name := range names {
		claims = append(claims, obligation.Claim{Kind: obligation.Lemma, Expr: t.def(name)})
	}
	return claims
}

func (t task) open(style kernel.Style) *kernel.Prover {
	t.Helper()
	p, err := kernel.Open(t.Context(), t.family, style, kernel.Config{Certify: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return p
}

// induction says that the goal needs the lemmas, under every action.
func (t task) induction(lemmas ...obligation.Claim) kernel.Induction {
	claims := append(t.goal.Claims(), lemmas...)
	return kernel.Induction{Claims: claims, Hints: []kernel.Hint{{Claim: claims[0], Places: []int{0, 1, 2}, Needs: claims}}}
}

func (t task) proved(theorem *kernel.Theorem, err error) {
	t.Helper()
	part := kernel.Safety
	if t.goal.IsLive() {
		part = kernel.Live
	}
	if err != nil || !theorem.Covers(t.goal, part, t.family) {
		t.Fatalf("good evidence gives %v", err)
	}
	var scripts []string
	for _, query := range theorem.Proof().Queries {
		scripts = append(scripts, query.Script)
	}
	z3 := exec.CommandContext(t.Context(), "z3", "-in")
	z3.Stdin = strings.NewReader(strings.Join(scripts, "(reset)\n"))
	if out, _ := z3.Output(); len(scripts) == 0 || string(out) != strings.Repeat("unsat\n", len(scripts)) {
		t.Errorf("Z3 answers the %d obligations with %q", len(scripts), out)
	}
}

func (t task) refused(theorem *kernel.Theorem, err error) {
	t.Helper()
	if _, refused := errors.AsType[*kernel.Refusal](err); !refused || theorem != nil {
		t.Errorf("bad evidence gives %v, %v", theorem, err)
	}
}

func first(theorems []*kernel.Theorem, err error) (*kernel.Theorem, error) {
	return append(theorems, nil)[0], err
}

const counters = `VARIABLES x, y
Init == x = 0 /\ y = 0
Next == x' = x + 1 /\ y' = y + x
Divide == x' = 1 \div x /\ y' = y
Goal == y >= 0
Needed == x >= 0
Broken == x = 0
Unborn == x >= 1
Small == x <= 3`

func TestInductionNeedsInductiveLemmas(t *testing.T) {
	k := newTask(t, counters, "INIT Init NEXT Next INVARIANT Goal", 1)
	p := k.open(kernel.Style{})
	k.refused(p.Induct(t.Context(), k.goal, k.induction()))
	k.refused(p.Induct(t.Context(), k.goal, k.induction(k.lemmas("Broken")...)))
	k.refused(p.Induct(t.Context(), k.goal, k.induction(k.lemmas("Unborn")...)))
	// A claim that is proved of Init alone is no hypothesis.
	k.refused(p.Induct(t.Context(), k.goal, k.induction(obligation.Claim{Kind: obligation.Initially, Expr: k.def("Broken")})))
	k.proved(p.Induct(t.Context(), k.goal, k.induction(k.lemmas("Needed")...)))
}

func TestWhatWasRuledOutGivenALemmaIsNotKeptWithoutIt(t *testing.T) {
	k := newTask(t, counters, "INIT Init NEXT Next INVARIANT Goal", 1)
	p, evidence := k.open(kernel.Style{}), k.induction(k.lemmas("Broken")...)
	k.refused(p.Induct(t.Context(), k.goal, evidence))
	k.refused(p.Induct(t.Context(), k.goal, kernel.Induction{Claims: evidence.Claims[:1]}))
}

func TestEvidenceForAnotherGoalProvesNothing(t *testing.T) {
	k := newTask(t, counters, "INIT Init NEXT Next INVARIANT Goal Small", 1)
	p, evidence, small := k.open(kernel.Style{}), k.induction(k.lemmas("Needed")...), kernel.Goals(k.family.Model)[1]
	k.refused(p.Induct(t.Context(), small, evidence))
	theorem, _ := p.Induct(t.Context(), k.goal, evidence)
	if theorem.Covers(small, kernel.Safety, k.family) || theorem.Covers(k.goal, kernel.Live, k.family) {
		t.Error("a theorem covers more than its own part of its own goal")
	}
}

func TestEveryProofShowsThatNoStepFailsOrLeavesTheShapes(t *testing.T) {
	k := newTask(t, counters, "INIT Init NEXT Divide INVARIANT Broken", 1)
	k.refused(k.open(kernel.Style{}).Induct(t.Context(), k.goal, k.induction()))
	k = newTask(t, counters, "INIT Init NEXT Next INVARIANT Small", 1)
	samples := []core.State{{value.Int(0), value.Int(0)}, {value.Int(1), value.Int(0)}}
	k.refused(k.open(kernel.Style{Samples: samples}).Induct(t.Context(), k.goal, k.induction()))
}

const joining = `VARIABLE in
Init == in = {}
Next == \E n \in Node : in' = in \cup {n}
Few == Cardinality(in) < 9`

func TestEvidenceForAnotherSizeProvesNothing(t *testing.T) {
	const config = "INIT Init NEXT Next INVARIANT Few"
	small, large, every := newTask(t, joining, config, 2), newTask(t, joining, config, 9), newTask(t, joining, config, 0)
	theorem, err := small.open(kernel.Style{}).Induct(t.Context(), small.goal, small.induction())
	if small.proved(theorem, err); theorem.Covers(small.goal, kernel.Safety, large.family) || theorem.Covers(small.goal, kernel.Safety, every.family) {
		t.Error("a theorem covers other sizes than its own")
	}
	large.refused(large.open(kernel.Style{}).Induct(t.Context(), large.goal, large.induction()))
	large.refused(large.open(kernel.Style{Abstract: true}).Induct(t.Context(), large.goal, large.induction()))
	every.refused(every.open(kernel.Style{Abstract: true}).Induct(t.Context(), every.goal, every.induction()))
	_, err = kernel.Open(t.Context(), every.family, kernel.Style{}, kernel.Config{})
	every.refused(nil, err)
	_, err = kernel.NewCounting(t.Context(), every.family, every.goal)
	every.refused(nil, err)

	// The model file lists two members, and this family knows of its nine only by their value.
	large.family = sizing.Single(large.family.Only())
	large.refused(large.open(kernel.Style{Abstract: true, Listed: 2}).Induct(t.Context(), large.goal, large.induction()))
}

func TestInstancesMustBeTheKernelsOwn(t *testing.T) {
	k := newTask(t, counters, "INIT Init NEXT Next INVARIANT Goal", 1)
	evidence := k.induction(k.lemmas("Needed")...)
	var err error
	if evidence.Hints[0].Instances, err = k.open(kernel.Style{}).Instances(evidence.Claims[0], 0, nil); err != nil {
		t.Fatal(err)
	}
	k.refused(k.open(kernel.Style{}).Induct(t.Context(), k.goal, evidence))
}

func TestKInductionNeedsItsKAndItsBase(t *testing.T) {
	const body = `VARIABLES a, b, c
Init == a = 0 /\ b = 0 /\ c = 0
Late == a = 0 /\ b = 0 /\ c = -1
Next == a' = b /\ b' = c /\ c' = a + 1
Goal == a >= 0`
	for _, c := range []struct {
		init   string
		k      int
		proved bool
	}{{"Init", 3, true}, {"Init", 0, false}, {"Late", 3, false}, {"Late", 2, false}} {
		k := newTask(t, body, "INIT "+c.init+" NEXT Next INVARIANT Goal", 1)
		theorem, err := first(k.open(kernel.Style{}).KInduct(t.Context(), []*kernel.Goal{k.goal}, kernel.KInduction{K: c.k}))
		if c.proved {
			k.proved(theorem, err)
		} else {
			k.refused(theorem, err)
		}
	}
}

func TestABoundMustReachTheEndOfEveryBehaviour(t *testing.T) {
	const body = "VARIABLE x\nInit == x = 0\nNext == x' = IF x < 5 THEN x + 1 ELSE x\nTrue == x <= 5\nFalse == x < 5"
	for _, c := range []struct {
		goal   string
		steps  int
		proved bool
	}{{"True", 5, true}, {"True", 4, false}, {"True", -1, false}, {"False", 2, false}, {"False", 5, false}} {
		k := newTask(t, body, "INIT Init NEXT Next INVARIANT "+c.goal, 1)
		theorem, err := first(k.open(kernel.Style{}).Exhaust(t.Context(), []*kernel.Goal{k.goal}, kernel.Bound{Steps: c.steps}))
		if c.proved {
			k.proved(theorem, err)
		} else {
			k.refused(theorem, err)
		}
	}
}
