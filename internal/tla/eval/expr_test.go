package eval_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

func load(t testing.TB, body, config string) *core.Instance {
	t.Helper()
	text := "---- MODULE M ----\nEXTENDS Integers, Sequences, FiniteSets, TLC\n" + body + "\n====\n"
	return &core.Instance{Model: modeltest.Load(t, text, config)}
}

// outcome writes a value, or the sort of an error and its message.
func outcome(v value.Value, err error) string {
	var fault *eval.Error
	var unsupported *eval.Unsupported
	switch {
	case errors.As(err, &fault):
		return "error: " + fault.Message
	case errors.As(err, &unsupported):
		return "unsupported: " + unsupported.Message
	case err != nil:
		return err.Error()
	}
	return v.String()
}

const prelude = `
CONSTANT m
VARIABLE zero
RECURSIVE Sum(_, _), Fib(_), Forever(_), Pick(_, _), Above(_, _)
Sum(n, acc) == IF n = 0 THEN acc ELSE Sum(n - 1, acc + n)
Fib(n) == IF n < 2 THEN n ELSE Fib(n - 1) + Fib(n - 2)
Forever(n) == Forever(n + 1)
Pick(n, unused) == IF n = 0 THEN 0 ELSE Pick(n - 1, 1 \div 0)
Above(n, S) == IF n = 0 THEN S ELSE Above(n - 1, {k \in S : k # n})
fib[n \in Nat] == IF n < 2 THEN n ELSE fib[n - 1] + fib[n - 2]
Twice(F(_), a) == F(F(a))
First(a, b) == a
Init == zero = 0
Next == zero' = zero
`

// In a case, z is zero. An expected error is given by its start.
var expressionCases = []struct{ expr, want string }{
	{`<<-7 \div 2, (z-7) \div 2, 7 \div (z-2), (z-7) % 3, (z+2)^10>>`, "<<-3, -4, -4, 2, 1024>>"},
	{`(z+2)^64 * 2 - 2^65 + 9223372036854775807 + 1`, "9223372036854775808"},
	{`LET t[i \in 0..40] == [j \in 0..40 |-> IF i = 0 \/ j = 0 THEN z + 1 ELSE t[i - 1][j] + t[i][j - 1]] IN <<t[30][30], t[1][3]>>`, "<<118264581564861424, 4>>"},
	{`LET t[a, b \in 0..1] == [j \in 1..3 |-> IF j = 1 THEN a + z ELSE t[a, b][j - 1] + b] IN t[0, 1]`, "<<0, 1, 2>>"},
	{`LET t[i \in 0..1] == [j \in 1..2 |-> t[i][j + 1 + z]] IN t[0]`, "error: the function is applied to 3"},
	{`<<\E S \in {Nat, {-2}} : z - 2 \in S, \A S \in {Nat, Int} : z - 1 \in S, z - 1 \in CHOOSE S \in {Nat, Int} : -5 \in S>>`, "<<TRUE, FALSE, TRUE>>"},
	{`1 \in CHOOSE S \in {Nat, Int} : z \in S`, "unsupported: several members"},
	{`\E S \in {Nat, STRING} : z \in S`, "unsupported: the members of"},
	{`ToString({Nat, Int, Nat}) = ToString({Int, Nat})`, "TRUE"},
	{`Cardinality({Nat, Nat}) + z`, "unsupported: cannot enumerate"},
	{`(z + 2147483647) * 2147483647 * 8 - (z + 1) * 2147483648`, "36893488110911881224"},
	{`<<((z + 65536) * 65536) % 7, ((z - 7) * 1) % 3, (z + 1) * 2^64 > z + 1, z + 1 = 2^64, z + 1 = m, z + 1 = 1>>`, "<<4, 2, TRUE, FALSE, FALSE, TRUE>>"},
	{`(z + 1) * "a" = 2`, "error: expected an integer"},
	{`z + 1 = "a"`, "error: cannot compare"},
	{`(z + 1) % (z * 2) < 1`, "error: the second operand"},
	{`1 \div z`, "error: 1 is divided by zero"},
	{`1 % (z-1)`, "error: the second operand"},
	{`z^0`, "error: 0^0"},
	{`(z+2)^(2^40)`, "unsupported: the integer has more"},
	{`z = 0 \/ 1 \div z = 1`, "TRUE"},
	{`z = "a"`, "error: cannot compare"},
	{`<<z = m, m \in Nat, m \in {z}, z \in {m}>>`, "<<FALSE, FALSE, FALSE, FALSE>>"},
	{`<<z, 1>> = <<0, "a">>`, "error: cannot compare <<0, 1>> with"},
	{`{z, "a"}`, "error: a set cannot hold both"},
	{`"a" \in {z}`, "error: cannot look for"},
	{`IF z THEN 1 ELSE 2`, "error: expected a Boolean"},
	{`CASE z = 1 -> 1 [] z = 0 -> 2 [] z < 1 -> 3`, "2"},
	{`CASE z = 1 -> 1`, "error: no guard"},
	{`CHOOSE s \in SUBSET (z..40) : Cardinality(s) = 2 /\ 5 \in s`, "{0, 5}"},
	{`CHOOSE n \in {3, z, 2} : n > 7`, "error: no member"},
	{`SUBSET {z, 1}`, "{{}, {0}, {1}, {0, 1}}"},
	{`[{z, 1} -> {2, 3}] \ {[n \in {0, 1} |-> 2]}`, "{(0 :> 2 @@ 1 :> 3), (0 :> 3 @@ 1 :> 2), (0 :> 3 @@ 1 :> 3)}"},
	{`[{} -> z..1] = [{} -> z..2]`, "TRUE"},
	{`Cardinality([z..99 -> BOOLEAN]) = 2^100`, "TRUE"},
	{`[a |-> z, b |-> <<{1}>>] \in [b : Seq(SUBSET Nat), a : Int \ {1}]`, "TRUE"},
	{`<<z, z>> \in UNION {[1..n -> Nat] : n \in 0..3}`, "TRUE"},
	{`<<3>> \in Seq({n \in Nat : n > z + 3})`, "FALSE"},
	{`\A k \in z..3 : <<k + 1>> \in Seq({n \in Nat : n > k}) /\ <<k>> \notin Seq({n \in Nat : n > k})`, "TRUE"},
	{`<<2 \in Above(z + 3, Nat), 4 \in Above(z + 3, Nat)>>`, "<<FALSE, TRUE>>"},
	{`<<SUBSET (z..99) = {}, Nat = {z}, IsFiniteSet(Nat \ {z}), IsFiniteSet(SUBSET (z..9999))>>`, "<<FALSE, FALSE, FALSE, TRUE>>"},
	{`[a |-> SUBSET {z}] = [a |-> {{}, {0}}]`, "TRUE"},
	{`{SUBSET {z}, {{}, {0}}}`, "{{{}, {0}}}"},
	{`[a |-> {1}] \in [a : {s \in SUBSET {0, 1} : (CHOOSE n \in s : TRUE) >= z}]`, "TRUE"},
	{`{s \in SUBSET {0, 1} : (CHOOSE n \in s : TRUE) >= z}`, "error: no member"},
	{`<<[p \in {z, 1} \X {1} |-> 1 \div p[1]]>>[1][1, 1]`, "1"},
	{`\E n \in Nat : n < z`, "unsupported: cannot enumerate Nat"},
	{`{[z..999 -> 1..2]}`, "unsupported: this needs a value of more"},
	{`{a + b : a \in z..1, b \in {10, 11}}`, "{10, 11, 12}"},
	{`[<<1, 2>> EXCEPT ![z] = 1 \div z, ![2] = @ + 1, ![2] = @ * 2]`, "<<1, 6>>"},
	{`<<1>>[z]`, "error: the function <<1>> is applied to 0"},
	{`[a |-> z].b`, `error: the record [a |-> 0] has no field "b"`},
	{`[n \in z..2 |-> 2 \div n][2]`, "1"},
	{`[n \in z..2 |-> n][3]`, "error: the function is applied to 3"},
	{`[[n \in Nat |-> n + z] EXCEPT ![2] = @ + 5][2]`, "7"},
	{`fib[z + 90]`, "2880067194370816120"},
	{`{LET f[n \in 0..3] == IF n = 0 THEN k ELSE f[n - 1] + 1 IN f : k \in z..1} = {[n \in 0..3 |-> n + k] : k \in 0..1}`, "TRUE"},
	{`<<Sum(z + 2000, 0), Fib(z + 15), Pick(z + 3, 0), First(z, 1 \div z)>>`, "<<2001000, 610, 0, 0>>"},
	{`Forever(z)`, "unsupported: the recursion is more"},
	{`{Twice(LAMBDA n : n * k + 1, z) : k \in 1..3}`, "{2, 3, 4}"},
	{`{LET d == a * 10 IN {d + b : b \in 1..2} : a \in z..1}`, "{{1, 2}, {11, 12}}"},
	{`<<Tail(<<z, 1>>) \o Append(<<>>, 2), SubSeq(<<1, 2, 3>>, 2, 3), SubSeq(<<>>, 5, z), "a" \o "b">>`, `<<<<1, 2>>, <<2, 3>>, <<>>, "ab">>`},
	{`SelectSeq(<<1, z, 2>>, LAMBDA n : n > 0)`, "<<1, 2>>"},
	{`Head(Tail(<<z>>))`, "error: Head is applied"},
	{`Len(z :> 1)`, "error: expected a sequence"},
	{`(2 :> z @@ 1 :> 5 @@ 2 :> 9)`, "<<5, 0>>"},
	{`Cardinality(Permutations(z..3))`, "24"},
	{`<<ToString(z) = ToString("0"), ToString(m) = ToString("m"), ToString(SUBSET {z}) = ToString({{}, {0}}), ToString(Nat) = ToString({z})>>`, "<<FALSE, FALSE, TRUE, FALSE>>"},
	{`CHOOSE s \in UNION {[1..n -> z..9] : n \in {5, 2, 4}} : s[2] = 3 /\ Len(s) > 2`, "<<0, 3, 0, 0>>"},
	{`Cardinality({r \in [b : z..4999] \cup [a : 1..3] \cup [b : 4000..5999] : TRUE})`, "6003"},
	{`\E s \in UNION {[1..n -> z..9] : n \in 1..30} : s = <<7, 7>>`, "TRUE"},
	{`Assert(z = 1, "no")`, `error: Assert failed: "no"`},
}

// Each case runs as a constant, which is evaluated once, and as a function of the state, often enough to be remembered.
func TestExpressions(t *testing.T) {
	for _, c := range expressionCases {
		for _, z := range []string{"0", "zero"} {
			instance := load(t, prelude+"z == "+z+"\nE == "+c.expr, "CONSTANT m = m INIT Init NEXT Next")
			compiled := eval.New(t.Context(), instance).Compile(modeltest.Def(t, instance.Model, "E").Body)
			for range 12 {
				got := outcome(compiled.Eval(core.State{value.Int(0)}, nil))
				if got != c.want && !(strings.Contains(c.want, ": ") && strings.HasPrefix(got, c.want)) {
					t.Errorf("%s with z == %s\ngot  %s\nwant %s", c.expr, z, got, c.want)
					break
				}
				if strings.HasPrefix(got, "unsupported") {
					break
				}
			}
		}
	}
}

func TestRememberedResultsFollowTheState(t *testing.T) {
	instance := load(t, `VARIABLES x, y
Init == x = 0 /\ y = 0
Next == UNCHANGED <<x, y>>
Count(n) == Cardinality({k \in 0..20 : k < n})
E == Count(x) * 100 + Count(y)`, "INIT Init NEXT Next")
	compiled := eval.New(t.Context(), instance).Compile(modeltest.Def(t, instance.Model, "E").Body)
	for i := range 3000 {
		x, y := value.Int(i*7%20), value.Int(i/13%20)
		if got, err := compiled.Eval(core.State{x, y}, nil); err != nil || got != x*100+y {
			t.Fatalf("x = %v, y = %v gives %v, %v", x, y, got, err)
		}
	}
}

func TestAnArgumentThatEnabledPrimesIsNotKnownByItsValue(t *testing.T) {
	instance := load(t, `VARIABLE f
Init == f = [i \in 1..40 |-> 0]
Next == UNCHANGED f
Stays(a) == a = 0 /\ ENABLED (f' = [f EXCEPT ![40] = 1] /\ a' = 0)
E == {i \in 1..40 : ~Stays(f[i])}`, "INIT Init NEXT Next")
	compiled := eval.New(t.Context(), instance).Compile(modeltest.Def(t, instance.Model, "E").Body)
	f := value.NewTuple(slices.Repeat([]value.Value{value.Int(0)}, 40)...)
	if got := outcome(compiled.Eval(core.State{f}, nil)); got != "{40}" {
		t.Errorf("got %s", got)
	}
}

func BenchmarkRecursion(b *testing.B) {
	for name, expr := range map[string]string{"operator": "Sum(100, zero)", "function": "LET s[n \\in Nat] == IF n = 0 THEN zero ELSE s[n - 1] + n IN s[100]"} {
		b.Run(name, func(b *testing.B) {
			instance := load(b, prelude+"E == "+expr, "CONSTANT m = m INIT Init NEXT Next")
			compiled := eval.New(b.Context(), instance).Compile(modeltest.Def(b, instance.Model, "E").Body)
			for i := value.Int(0); b.Loop(); i++ {
				if got, err := compiled.Eval(core.State{i}, nil); got != i+5050 {
					b.Fatal(got, err)
				}
			}
		})
	}
}

func TestAnArgumentThatIsNoLongerNeededDoesNotFail(t *testing.T) {
	instance := load(t, `VARIABLE x
Init == x = 0
Next == x' = x
RECURSIVE Slow(_)
Slow(n) == IF n = 0 THEN 0 ELSE Slow(n - 1) + Slow(n - 1)
Has(S, n) == \E k \in S : k = n
E == Has({k \in 1..2 : x > 0}, 2 \div x) \/ Has({k \in 0..1 : x > 0}, Slow(IF x > 0 THEN 0 ELSE 99))`, "INIT Init NEXT Next")
	compiled := eval.New(t.Context(), instance).Compile(modeltest.Def(t, instance.Model, "E").Body)
	for x := 99; x >= 0; x-- {
		if holds, err := compiled.Holds(core.State{value.Int(x)}, nil); err != nil || holds != (x > 0) {
			t.Fatalf("x = %d gives %v, %v", x, holds, err)
		}
	}
}

func TestContextEndsOneLongEvaluation(t *testing.T) {
	instance := load(t, `E == PrintT(1) /\ \A s \in SUBSET (1..200) : Cardinality(s) >= 0`, "")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ev := eval.New(ctx, instance)
	ev.Print = func(value.Value) { cancel() }
	if _, err := ev.Value(modeltest.Def(t, instance.Model, "E").Body); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestApply(t *testing.T) {
	names := value.NewNames()
	nat, _ := eval.Apply(names, core.NatSet)
	if got := outcome(eval.Apply(names, core.Intersect, nat, value.Range(-2, 1))); got != "{0, 1}" {
		t.Errorf("got %s", got)
	}
	if got := outcome(eval.Apply(names, core.Add, value.Int(1), nat)); !strings.HasPrefix(got, "error: expected an integer") {
		t.Errorf("got %s", got)
	}
}
