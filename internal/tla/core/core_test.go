package core_test

import (
	"fmt"
	"testing"

	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
)

const header = `---- MODULE T ----
EXTENDS Integers, Sequences, FiniteSets, TLC
CONSTANT S
VARIABLES x, f
Twice(n) == 2 * n
a ++ b == a
LOCAL Some(set, P(_)) == \E e \in set : P(e)
RECURSIVE Count(_)
LOCAL Count(n) == IF n = 0 THEN 0 ELSE 1 + Count(n - 1)
`

// bodies elaborates expressions in one module.
func bodies(t *testing.T, texts ...string) []*core.Expr {
	t.Helper()
	spec := header
	for i, text := range texts {
		spec += fmt.Sprintf("D%d == %s\n", i, text)
	}
	m := modeltest.Load(t, spec+"====", "CONSTANT S = {s1, s2}")
	out := make([]*core.Expr, len(texts))
	for i := range texts {
		out[i] = modeltest.Def(t, m, fmt.Sprint("D", i)).Body
	}
	return out
}

func TestPrintedTextIsItsOwnSource(t *testing.T) {
	for _, text := range []string{
		`x # 1 /\ x \notin S /\ ~(x < 2)`,
		`(x = 1 \/ x = 2) /\ x > 0 => \A a, b \in S, c \in 1..3 : f[a, b].g = c`,
		`(\A a \in S : \A b \in f[a] : b) /\ TRUE`,
		`x - (1 - x) - 2 * (x + 1) = -x + (-1)^2`,
		`(x % 2) + (x \div 2) * 3`,
		`[f EXCEPT ![1].g = @ + 1, ![2] = <<>>]`,
		`{(e \in S) : e \in {c \in S : c # x}}`,
		`(DOMAIN f) \cup (SUBSET (S \ {x}))`,
		`(S \X S) \X S \subseteq [g : S, h : [S -> Nat]]`,
		`(IF x THEN 1 ELSE 2) + (CASE x -> 1 [] OTHER -> 2)`,
		`[][(x' = x + 1)]_<<x, f>> /\ WF_x(UNCHANGED f) /\ []<><<f' # f>>_f`,
		`(x + 1)' = Twice(x) /\ ENABLED (x' = 1)`,
		`x ++ (1 + 1)`,
		`SelectSeq(f, LAMBDA e : e > 0) \o <<"a \"b\"">>`,
		`LET g[n \in Nat] == IF n = 0 THEN 1 ELSE g[n - 1] IN g`,
		`f["IF"] = [e \in S |-> CHOOSE c : c \notin S]`,
	} {
		if got := bodies(t, text)[0].String(); got != text {
			t.Errorf("printed as\n%s, want\n%s", got, text)
		}
	}
}

func TestPrinterWritesOutWhatIsHidden(t *testing.T) {
	for text, want := range map[string]string{
		`LET y == x + 1 IN y * y`:                             `(x + 1) * (x + 1)`,
		`\A e \in S : Some(S, LAMBDA c : c = e)`:              `\A e \in S : \E e2 \in S : e2 = e`,
		`Count(x)`:                                            `LET RECURSIVE Count(_) Count(n) == IF n = 0 THEN 0 ELSE 1 + Count(n - 1) IN Count(x)`,
		`\E <<a, b>> \in f : a = b`:                           `\E a_b \in f : a_b[1] = a_b[2]`,
		`[f EXCEPT ![1] = LET o == @ IN [x EXCEPT ![2] = o]]`: `[f EXCEPT ![1] = [x EXCEPT ![2] = f[1]]]`,
	} {
		if got := bodies(t, text)[0].String(); got != want {
			t.Errorf("%s printed as\n%s, want\n%s", text, got, want)
		}
	}
}

func TestEqualIgnoresOnlyBoundNames(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{`\A a, b \in S : a < b`, `\A c, d \in S : c < d`, true},
		{`\A a, b \in S : a < b`, `\A c, d \in S : d < c`, false},
		{`\A a \in S : LET y == a IN y`, `\A c \in S : LET z == c IN z`, true},
		{`LET y == 1 IN y`, `LET y == 2 IN y`, false},
		{`[g |-> 1]`, `[h |-> 1]`, false},
	} {
		if es := bodies(t, c.a, c.b); core.Equal(es[0], es[1]) != c.same {
			t.Errorf("Equal(%s, %s) is not %v", c.a, c.b, c.same)
		}
	}
}

func TestSubstReachesLocalDefinitionsAndRaisesLevels(t *testing.T) {
	es := bodies(t,
		`\A a \in S : LET RECURSIVE G(_) G(n) == IF n = 0 THEN a ELSE G(n - 1) IN G(2)`,
		`LET RECURSIVE G(_) G(n) == IF n = 0 THEN x ELSE G(n - 1) IN G(2)`, `x`)
	bound, body := es[0].Bound[0], es[0].Args[1]
	if free := core.FreeLocals(body); len(free) != 1 || free[0] != bound {
		t.Fatalf("the free names are %v", free)
	}
	got := core.Subst(body, map[*core.Local]*core.Expr{bound: es[2]})
	if !core.Equal(got, es[1]) || got.Level != core.StateLevel || len(core.Variables(got)) != 1 {
		t.Errorf("got %s at level %d", got, got.Level)
	}
	if body.Level != core.ConstantLevel || len(core.Variables(body)) != 0 {
		t.Errorf("the original changed to %s", body)
	}
}

func TestUnfold(t *testing.T) {
	es := bodies(t, `Twice(x)`, `2 * x`, `LET G(n) == n + 1  y == G(x) IN G(y)`, `(x + 1) + 1`, `Count(1)`)
	for i := 0; i < 4; i += 2 {
		if got, ok := core.Unfold(es[i]); !ok || !core.Equal(got, es[i+1]) {
			t.Errorf("%s unfolds to %s", es[i], got)
		}
	}
	if _, ok := core.Unfold(es[4]); ok {
		t.Error("a recursive call was unfolded")
	}
}

func TestLevelsGoThroughParameters(t *testing.T) {
	for text, want := range map[string]core.Level{
		`Twice(1)`: core.ConstantLevel, `Count(x)`: core.StateLevel, `Twice(x')`: core.ActionLevel,
		`LET Can(A) == ENABLED A IN Can(x' = 1)`:        core.StateLevel,
		`LET Both(A) == A /\ ENABLED A IN Both(x' = 1)`: core.ActionLevel,
	} {
		if got := bodies(t, text)[0].Level; got != want {
			t.Errorf("%s is %s, want %s", text, got, want)
		}
	}
}
