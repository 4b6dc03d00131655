package eval_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

const actionPrelude = `
VARIABLES x, y
vars == <<x, <<y>> >>
Set(v, e) == v' = e
Settled == TRUE \/ 1 \div 0 = 1
Both(A, B) == A /\ B
RECURSIVE Down(_)
Down(n) == n > 0 /\ (x' = n \/ Down(n - 1))
Init == x = 0 /\ y = 1
`

// The successors of x = 0, y = 1, or the start of an error.
var actionCases = []struct{ next, want string }{
	{`x' \in 1..2 /\ y' = x' * 2`, "[1 2] [2 4]"},
	{`x' \subseteq {1} /\ UNCHANGED y`, "[{1} 1] [{} 1]"},
	{`x' \in 1..3 /\ x' = 2 /\ UNCHANGED y`, "[2 1]"},
	{`UNCHANGED vars`, "[0 1]"},
	{`x' = 1 /\ UNCHANGED vars`, ""},
	{`x' \in 0..1 /\ y' \in 0..1 /\ UNCHANGED (x + y)`, "[0 1] [1 0]"},
	{`Both(Set(x, y), Set(y, x))`, "[1 0]"},
	{`LET d == x' + 1 IN x' \in 1..2 /\ y' = d`, "[1 2] [2 3]"},
	{`LET d == x + 1 IN x' = d /\ y' = d'`, "[1 2]"},
	{`Down(3) /\ y' = 0`, "[1 0] [2 0] [3 0]"},
	{`\A i \in 1..2 : IF i = 1 THEN x' = i \/ x' = 3 * i ELSE y' \in {i, 5}`, "[1 2] [1 5] [3 2] [3 5]"},
	{`(x = 0 => x' = 4) /\ CASE y = 0 -> y' = 7 [] OTHER -> y' = 8`, "[4 8]"},
	{`[x' = 1 /\ y' = 1]_vars`, "[0 1] [1 1]"},
	{`<<x' \in 0..1 /\ y' = y>>_vars`, "[1 1]"},
	{`x' = (ENABLED <<x' = x /\ y' = y>>_vars) /\ y' = (ENABLED (x' \in 1..3 /\ x' > 2))`, "[FALSE TRUE]"},
	{`x' = 5 /\ ENABLED (x' = 6) /\ y' = x'`, "[5 5]"},
	{`x = 0 /\ (Set(x, 1) \/ Down(2)) /\ y' = x'`, "[1 1] [2 2]"},
	{`x' = 1 /\ (\A i \in 1..30000 : x' < i \/ x' > 0) /\ y' = 1`, "[1 1]"},
	{`LET A[i \in 1..3] == IF i = 3 THEN A[1] ELSE x' = i IN y' = 0 /\ \E i \in 2..3 : A[i]`, "[1 0] [2 0]"},
	{`Settled /\ UNCHANGED vars`, "[0 1]"},
	{`(x' \in 1..2 /\ y' = y) \cdot (x' = 10 * x /\ y' = x + y)`, "[10 2] [20 3]"},
	{`LET A == x' = x + 1 /\ y' = 2 * y IN A \cdot A \cdot A \/ A \cdot (A \cdot UNCHANGED vars)`, "[2 4] [3 8]"},
	{`(x' \in 1..3 /\ y' = 0) \cdot (x > 1 /\ UNCHANGED vars)`, "[2 0] [3 0]"},
	{`LET d == x + 1 IN (x' = d /\ y' = d) \cdot (x' = d /\ y' = y)`, "[2 1]"},
	{`\E d \in {x + 1} : (x' = d /\ y' = d) \cdot (x' = d /\ y' = y)`, "[1 1]"},
	{`y' = 5 /\ (x' = 1 /\ y' = 2) \cdot (x' = x + 1)`, "[2 5]"},
	{`x' \in 0..4 /\ y' = 0 /\ ~((x' \in 1..2) \cdot (x' = 2 * x))`, "[0 0] [1 0] [3 0]"},
	{`x' = (ENABLED ((x' = 1) \cdot (x = 1))) /\ y' = (ENABLED <<(x' = 1) \cdot (x' = x - 1)>>_x)`, "[TRUE FALSE]"},
	{`LET RECURSIVE N(_, _) N(A, n) == IF n = 1 THEN A ELSE A \cdot N(A, n - 1) IN N(x' = x + y /\ y' = y + 1, 3)`, "[6 4]"},
	{`(x' = 1 /\ y' = 1) \cdot (x' = 2)`, "error: Next gives no next value to y"},
	{`(x' = 1) \cdot (x' = y /\ y' = 1)`, `unsupported: the action before \cdot gives no next value to y`},
	{`x' = 1`, "error: Next gives no next value to y"},
	{`y' = x' /\ x' = 1`, "error: x' is read before"},
	{`(x = 0 \/ 1 \div x = 1) /\ UNCHANGED vars`, "error: 1 is divided by zero"},
	{`UNCHANGED vars /\ (x = 0 \/ 1 \div x = 1)`, "[0 1]"},
	{`LET G(p) == p = TRUE /\ \E i \in 1..2 : p IN \E k \in 1..40 : G(k > 0 \/ 1 \div (40 - k) = 1) /\ k = 40 /\ UNCHANGED vars`, "error: 1 is divided by zero"},
	{`x' \in Nat /\ y' = 1`, "unsupported: cannot enumerate Nat"},
}

func TestActions(t *testing.T) {
	start := core.State{value.Int(0), value.Int(1)}
	for _, c := range actionCases {
		ev := eval.New(t.Context(), load(t, actionPrelude+"Next == "+c.next, "INIT Init NEXT Next"))
		var found []string
		err := ev.Successors(start, func(action int, next core.State) bool {
			found = append(found, fmt.Sprint(next))
			if _, err := ev.Replay([]core.State{start, next}); err != nil {
				t.Errorf("%s: the step to %v does not replay: %v", c.next, next, err)
			}
			return true
		})
		if err != nil {
			if got := outcome(nil, err); c.want == "" || !strings.HasPrefix(got, c.want) {
				t.Errorf("%s\ngot  %s\nwant %s", c.next, got, c.want)
			}
			if _, err := ev.RandomSuccessor(rand.New(rand.NewPCG(1, 2)), start, 0); err == nil && strings.HasPrefix(c.want, "error") {
				t.Errorf("%s: a random step meets no error", c.next)
			}
			continue
		}
		slices.Sort(found)
		if got := strings.Join(slices.Compact(found), " "); got != c.want {
			t.Errorf("%s\ngot  %s\nwant %s", c.next, got, c.want)
		}
		if _, err := ev.Replay([]core.State{start, {value.Int(9), value.Int(9)}}); err == nil {
			t.Errorf("%s: a step that is not one replays with %v", c.next, err)
		}
		next, err := ev.RandomSuccessor(rand.New(rand.NewPCG(1, 2)), start, 0)
		if err != nil || (next == nil) != (c.want == "") || next != nil && !slices.Contains(found, fmt.Sprint(next)) {
			t.Errorf("%s: a random successor is %v, %v", c.next, next, err)
		}
	}
}

func TestRandomWalkAndReplayDoNotEnumerateLargeSets(t *testing.T) {
	ev := eval.New(t.Context(), load(t, `
VARIABLES chosen, colour, log
Big == 1..300
Init == \E s \in SUBSET Big : chosen = s /\ colour \in [Big -> 1..3] /\ log = {}
Grow(s) == chosen' = chosen \cup s /\ UNCHANGED <<colour, log>>
Paint == colour' \in [Big -> 1..3] /\ UNCHANGED <<chosen, log>>
Vote(q, n) == log' = log \cup {[by |-> q, n |-> n]} /\ UNCHANGED <<chosen, colour>>
Next == \/ \E s \in SUBSET Big : s # {} /\ Grow(s)
        \/ Paint
        \/ \E q \in {s \in SUBSET Big : Cardinality(s) > 150}, n \in 1..2 : Vote(q, n)`, "INIT Init NEXT Next"))
	if got := fmt.Sprint(ev.ActionNames()); got != "[Grow Paint Vote]" {
		t.Fatalf("the actions are %s", got)
	}
	random := rand.New(rand.NewPCG(3, 4))
	state, err := ev.RandomInitial(random)
	states := []core.State{state}
	for action := 0; action < 3 && err == nil; action++ {
		state, err = ev.RandomSuccessor(random, state, action)
		states = append(states, state)
	}
	if err != nil {
		t.Fatal(err)
	}
	trace, err := ev.Replay(states[:2])
	if err != nil || trace.Actions[0] != "Init" {
		t.Fatalf("got %v, %v", trace, err)
	}
	trace, err = ev.Replay(states)
	if err != nil || trace.Actions[2] != "Paint" || !strings.HasPrefix(trace.Actions[3], "Vote({") {
		t.Fatalf("got %v, %v", trace, err)
	}
}

func TestReplayChecksConstraintsBeforeTheLastState(t *testing.T) {
	ev := eval.New(t.Context(), load(t, "VARIABLE x\nInit == x = 0\nNext == x' = x + 1\nSmall == x < 2", "INIT Init NEXT Next CONSTRAINT Small"))
	states := []core.State{{value.Int(0)}, {value.Int(1)}, {value.Int(2)}, {value.Int(3)}}
	if _, err := ev.Replay(states[:3]); err != nil {
		t.Error(err)
	}
	for _, wrong := range [][]core.State{states, states[1:2], {{nil}}} {
		if _, err := ev.Replay(wrong); !errors.Is(err, eval.ErrNotBehaviour) {
			t.Errorf("%v replays with %v", wrong, err)
		}
	}
}

func TestEnabledInsideAnInstanceUsesItsOwnVariables(t *testing.T) {
	instance := load(t, `
---- MODULE Inner ----
VARIABLES n, flag
Bump == n < 2 /\ n' = n + 1 /\ UNCHANGED flag /\ flag' = flag
CanBump == ENABLED <<Bump>>_<<n, flag>>
====
VARIABLE x
I == INSTANCE Inner WITH n <- 2 * x, flag <- TRUE
Init == x = 0
Next == x' = x + 1
E == <<I!CanBump, ENABLED (Next /\ I!Bump)>>`, "INIT Init NEXT Next")
	compiled := eval.New(t.Context(), instance).Compile(modeltest.Def(t, instance.Model, "E").Body)
	for x, want := range []string{"<<TRUE, FALSE>>", "<<FALSE, FALSE>>"} {
		if got := outcome(compiled.Eval(core.State{value.Int(x)}, nil)); got != want {
			t.Errorf("at x = %d got %s, want %s", x, got, want)
		}
	}
}

func TestLazyValuesKeepTheVariablesOfAnInstance(t *testing.T) {
	instance := load(t, `
---- MODULE Inner ----
EXTENDS Integers
VARIABLE n
Sees(k) == <<ENABLED (n' = 7 /\ <<[i \in Nat |-> i + n' + n]>>[1][0] = k + n),
             ENABLED (n' = 7 /\ (<<[i \in Nat |-> i + n]>>[1][0])' = k),
             ENABLED (n' = 7 /\ k \in <<{i \in Nat : i = n'}>>[1])>>
====
VARIABLE x
Fixed == INSTANCE Inner WITH n <- 1
Moving == INSTANCE Inner WITH n <- x + 1
Init == x = 0
Next == x' = x
E == <<Fixed!Sees(7), Moving!Sees(7), Fixed!Sees(1)>>`, "INIT Init NEXT Next")
	compiled := eval.New(t.Context(), instance).Compile(modeltest.Def(t, instance.Model, "E").Body)
	const want = "<<<<TRUE, TRUE, TRUE>>, <<TRUE, TRUE, TRUE>>, <<FALSE, FALSE, FALSE>>>>"
	if got := outcome(compiled.Eval(core.State{value.Int(0)}, nil)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// The hash of a successor that is not built must be that of the same successor when it is.
func TestExpanderAgreesWithSuccessors(t *testing.T) {
	ev := eval.New(t.Context(), load(t, `
VARIABLES f, s, copy
Init == f = [i \in 1..2 |-> [n |-> 0, set |-> {}]] /\ s = {} /\ copy = {}
Next == \E i \in 1..2, k \in 0..2 :
  \/ f' = [f EXCEPT ![i].n = k] /\ s' = s \cup {<<i, k % 2>>} /\ UNCHANGED copy
  \/ f' = [f EXCEPT ![i].set = @ \cup {k}] /\ s' = s \ {<<i, k>>} /\ copy' = {p[1] : p \in s'}
  \/ f' = [f EXCEPT ![i].set = SUBSET {}, ![i].set = {}] /\ s' = s \cup {<<1, 1>>} /\ UNCHANGED <<s, copy>>`, "INIT Init NEXT Next"))
	random := rand.New(rand.NewPCG(5, 6))
	state, err := ev.RandomInitial(random)
	for i := 0; i < 200 && err == nil; i++ {
		var want, hashes, built []uint64
		var successors []core.State
		err = ev.Successors(state, func(_ int, next core.State) bool {
			want, successors = append(want, next.Hash()), append(successors, next)
			return true
		})
		err = errors.Join(err, ev.Expander(
			func(_ int, hash uint64) bool { hashes = append(hashes, hash); return false },
			func(_ int, next core.State) bool {
				built = append(built, next.Hash())
				return !slices.ContainsFunc(next, func(v value.Value) bool { return !value.IsPlain(v) })
			})(state))
		if !slices.Equal(hashes, want) || !slices.Equal(built, want) {
			t.Fatalf("the successors of %v differ", state)
		}
		state = successors[random.IntN(len(successors))]
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestSharesHoldEachInitialStateOnce(t *testing.T) {
	ev := eval.New(t.Context(), load(t, "VARIABLES x, y\nInit == \\E n \\in 1..2 : x \\in 1..n*3 /\\ y \\in {n, 7 * n}\nNext == UNCHANGED <<x, y>>", "INIT Init NEXT Next"))
	var found []string
	for share := range 3 {
		if err := ev.VisitShare(share, 3, func(s core.State) bool { found = append(found, fmt.Sprint(s)); return true }); err != nil {
			t.Fatal(err)
		}
	}
	slices.Sort(found)
	if len(found) != 18 || len(slices.Compact(found)) != 18 {
		t.Errorf("got %v", found)
	}
}

// Only one of the workers lists Only in the first disjunct, and so learns that it has a single member.
func TestSharesAgreeWhateverTheirEvaluatorsHaveListed(t *testing.T) {
	instance := load(t, `VARIABLES x, y
Only == {n \in 1..70000 : n = 7}
Init == (y \in 1..3 /\ y = 2 /\ x \in Only) \/ (x \in Only /\ y \in 3..8)
Next == UNCHANGED <<x, y>>`, "INIT Init NEXT Next")
	var found []string
	for share := range 2 {
		err := eval.New(t.Context(), instance).VisitShare(share, 2, func(s core.State) bool { found = append(found, s[1].String()); return true })
		if err != nil {
			t.Fatal(err)
		}
	}
	if slices.Sort(found); fmt.Sprint(found) != "[2 3 4 5 6 7 8]" {
		t.Errorf("got %v", found)
	}
}
