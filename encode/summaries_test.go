package encode_test

// A fold, a recursion, a selection or a quantifier that is encoded for every size must allow the evaluator's value in
// each small state. The solver is told the state in full, and must not refute that value. Where it refutes another,
// the encoding has been pinned down, and the test has bitten.

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"kinduct/encode"
	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/model"
	"kinduct/internal/tla/sizing"
	"kinduct/internal/tla/value"
	"kinduct/solver"
)

// grammar has the ways to write each part of an integer expression. Some steps and some recursions are no folds.
var grammar = map[string][]string{
	"$E": {
		`FoldSet(LAMBDA n, r : $STEP, $K, $SET)`,
		`LET RECURSIVE F(_)  F(S) == IF $EMPTY THEN $K ELSE LET n == CHOOSE m \in S : TRUE  r == F($LESS) IN $STEP IN F($SET)`,
		`LET RECURSIVE F(_, _)  F(S, r) == IF $EMPTY THEN r ELSE LET n == CHOOSE m \in S : TRUE IN F($LESS, $STEP) IN F($SET, $K)`,
		`LET F[S \in SUBSET Node] == IF $EMPTY THEN $K ELSE LET n == CHOOSE m \in S : TRUE  r == F[$LESS] IN $STEP IN F[$SET]`,
		`LET RECURSIVE F(_)  F(u) == IF Len(u) = 0 THEN $K ELSE LET n == $END  r == F($SHORTER) IN $STEP IN F($SEQ)`,
		`LET RECURSIVE F(_)  F(i) == IF i $STOP THEN $K ELSE LET n == $SEQ[i]  r == F(i $BY) IN $STEP IN F($START)`,
		`LET F[i \in 0..Len(q)] == IF i = 0 THEN $K ELSE LET n == q[i]  r == F[i - 1] IN $STEP IN F[k]`,
		`FoldLeft(LAMBDA r, n : $STEP, $K, $SEQ)`,
		`IF FoldSet(LAMBDA n, r : $TEST, k > 0, $SET) THEN 1 ELSE 0`,
		`Len(SelectSeq($SEQ, LAMBDA n : f[n] > $K))`,
		`f[SelectSeq($SEQ, LAMBDA n : f[n] > $K)[$K]]`,
		`($K + k) % (Len(q) + $K)`,
	},
	"$STEP": {
		`r + $V`, `$V + r`, `r - $V`, `IF n \in s THEN r + $V ELSE r`, `$V - r`, `2 * r + $V`, `r + 1`,
		`IF f[n] > r THEN f[n] ELSE r`, `IF r <= f[n] THEN r ELSE f[n]`, `IF n \in s /\ f[n] >= r THEN f[n] ELSE r`,
		`IF f[n] > r + 1 THEN f[n] ELSE r`, `IF f[n] = r THEN 0 ELSE r`, `IF n = A THEN f[n] ELSE r`,
	},
	"$TEST":    {`r \/ f[n] > 0`, `f[n] > 0 /\ r`, `r = (f[n] > 0)`, `~r`},
	"$V":       {`f[n]`, `[f EXCEPT ![A] = k][n]`, `(2 * f[n] - k)`, `(6 \div f[n])`},
	"$K":       {`0`, `1`, `2`, `k`},
	"$SET":     {`Node`, `s`, `(s \cup {A})`, `(s \ {B})`, `{m \in Node : m = A \/ m = B}`},
	"$EMPTY":   {`S = {}`, `Cardinality(S) = 0`, `Cardinality(S) < 1`, `Cardinality(S) <= 1`},
	"$LESS":    {`S \ {n}`, `S \ {n}`, `S \ {n}`, `S \ {n, A}`},
	"$SEQ":     {`q`, `q`, `Append(q, B)`, `(<<A>> \o q)`, `SubSeq(q, 2, Len(q))`},
	"$END":     {`Head(u)`, `u[Len(u)]`},
	"$SHORTER": {`Tail(u)`, `SubSeq(u, 1, Len(u) - 1)`, `SubSeq(u, 3, Len(u))`},
	"$STOP":    {`= 0`, `< 1`, `<= 1`, `> Len(q)`, `>= Len(q)`},
	"$BY":      {`- 1`, `- 1`, `+ 1`, `+ 1`, `- 2`},
	"$START":   {`1`, `Len(q)`, `k`},
}

func expand(random *rand.Rand, text string) string {
	for at := strings.Index(text, "$"); at >= 0; at = strings.Index(text, "$") {
		name := text[at:][:1+strings.IndexFunc(text[at+1:]+" ", func(r rune) bool { return r < 'A' || r > 'Z' })]
		text = strings.Replace(text, name, grammar[name][random.IntN(len(grammar[name]))], 1)
	}
	return text
}

const summarySpec = `---- MODULE Test ----
EXTENDS Integers, FiniteSets, FiniteSetsExt, Sequences, SequencesExt, TLC
CONSTANTS Node, A, B, C
VARIABLES f, s, q, k
Init == f = [n \in Node |-> 0] /\ s = {} /\ q = <<>> /\ k = 0
Next == f' \in [Node -> Int] /\ s' \in SUBSET Node /\ k' \in Int /\ \E n \in Node : q' = Append(q, n)
State == <<A :> %d @@ B :> %d @@ C :> %d, %s, %s, %d>>
Pinned == Node = {A, B, C} /\ <<f, s, q, k>> = State
E == %s
====`

func TestSummariesAllowTheEvaluatorsValue(t *testing.T) {
	const cases = 100
	random, bitten := rand.New(rand.NewPCG(1, 13)), 0
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	for range cases {
		spec := fmt.Sprintf(summarySpec, random.IntN(6)-2, random.IntN(6)-2, random.IntN(6)-2, pick("{}", "{A}", "{C}", "{B, C}"),
			pick("<<>>", "<<B>>", "<<A, C>>", "<<C, B>>", "<<C, A, C>>"), random.IntN(4)-1, expand(random, "$E"))
		m := modeltest.LoadWith(t, spec, "CONSTANTS Node = {a, b, c} A = a B = b C = c INIT Init NEXT Next INVARIANT Pinned", model.Options{Open: []string{"Node"}})
		family := must(sizing.New(t.Context(), m, sizing.Setting{Name: "Node", IsSet: true}))
		ev, e := eval.New(t.Context(), family.Least()), modeltest.Def(t, m, "E").Body
		want, failure := ev.Compile(e).Eval(must(ev.Value(modeltest.Def(t, m, "State").Body)).(*value.Func).Vals(), nil)
		sys := must(encode.New(t.Context(), family.Least(), system.Options{Abstract: family.Abstract(), Depth: 2}))
		state, b := must(sys.Fresh()), sys.Terms()
		is, err := sys.Holds(core.New(core.Eq, e, core.Literal(cmp.Or(want, value.Value(value.Int(0))))), state, nil)
		if err != nil || sys.Truncated() != nil {
			continue
		}
		refuted := func(claim *smt.Term) bool {
			z3 := must(solver.Start(t.Context(), smt.Config{Workload: smt.Quantified}))
			defer z3.Close()
			z3.Assert(b.And(sys.Query(must(sys.Holds(modeltest.Def(t, m, "Pinned").Body, state, nil)).True, claim)...))
			return must(z3.Check(t.Context(), 10*tuning.Tick)) == smt.Unsat
		}
		switch {
		case failure != nil && refuted(is.Fails):
			t.Errorf("the encoding misses %v in\n%s", failure, spec)
		case failure == nil && refuted(b.Or(is.True, is.Fails)):
			t.Errorf("the encoding rules out %s in\n%s", want, spec)
		case failure == nil && refuted(b.Not(is.True)):
			bitten++
		}
	}
	if bitten < cases/5 {
		t.Errorf("only %d of %d values were pinned down", bitten, cases)
	}
}

// The value of a call in the argument of another is not the argument that it carries, so the recursion is unfolded.
func TestOnlyTailCallsCarryAResult(t *testing.T) {
	for step, isFold := range map[string]bool{
		`F(i - 1, r + 1)`:           true,
		`F(i - 1, F(i - 1, r) + 1)`: false,
		`IF F(i - 1, 0) > 5 THEN F(i - 1, r) ELSE F(i - 1, r + 1)`: false,
	} {
		spec := fmt.Sprintf(summarySpec, 0, 0, 0, "{}", "<<>>", 0, `LET RECURSIVE F(_, _)  F(i, r) == IF i <= 0 THEN r ELSE `+step+` IN F(k, 0) = k`)
		m := modeltest.LoadWith(t, spec, "CONSTANTS Node = {a, b, c} A = a B = b C = c INIT Init NEXT Next INVARIANT Pinned", model.Options{Open: []string{"Node"}})
		family := must(sizing.New(t.Context(), m, sizing.Setting{Name: "Node", IsSet: true}))
		sys := must(encode.New(t.Context(), family.Least(), system.Options{Abstract: family.Abstract(), Depth: 2}))
		must(sys.Holds(modeltest.Def(t, m, "E").Body, must(sys.Fresh()), nil))
		if cut := sys.Truncated(); (cut == nil) != isFold {
			t.Errorf("%s: the cut is %v", step, cut)
		}
	}
}
