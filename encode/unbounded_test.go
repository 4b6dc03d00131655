package encode_test

import (
	"strings"
	"testing"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/testkit/modeltest"
	"kinduct/solver"
)

// Each case is inductive with its first filling, and is not with its second. Where sums and sequences have any
// size the solver may find no model, so a brief look for a false proof has to do.
func TestInductionWithNoBoundOnSizes(t *testing.T) {
	const (
		ledger = `Init == x = [n \in Node |-> 1]  Next == \E a, b \in Node : x[a] > 0 /\ ? /\ x' = [x EXCEPT ![a] = x[a] - 1, ![b] = x[b] + 1]`
		queue  = `Init == x = [q |-> <<>>, n |-> 0]
			Next == \/ \E v \in 1..N : x' = [q |-> Append(x.q, v), n |-> x.n + v]
			        \/ x.q # <<>> /\ x' = [q |-> Tail(x.q), n |-> x.n - ?]`
	)
	for _, c := range []struct{ name, body, right, wrong string }{
		{"a sum by a fold", ledger + ` Inv == FoldSet(LAMBDA n, s : s + x[n], 0, Node) = Cardinality(Node)`, `a # b`, `TRUE`},
		{"a sum by a recursion", ledger + ` RECURSIVE Sum(_, _)
			Sum(f, S) == IF S = {} THEN 0 ELSE LET n == CHOOSE n \in S : TRUE IN f[n] + Sum(f, S \ {n})
			Inv == Sum(x, Node) = Cardinality(Node)`, `a # b`, `TRUE`},
		{"a sum by a recursive function", ledger + `
			Inv == LET sum[S \in SUBSET Node] == IF S # {} THEN LET n == CHOOSE n \in S : TRUE IN sum[S \ {n}] + x[n] ELSE 0
			       IN sum[Node] = Cardinality(Node)`, `a # b`, `TRUE`},
		{"a sum by MapThenFoldSet", ledger + `
			Inv == MapThenFoldSet(+, 0, LAMBDA n : x[n], LAMBDA S : CHOOSE n \in S : TRUE, Node) = Cardinality(Node)`, `a # b`, `TRUE`},
		{"a sum bounds its summands", `Init == x = [n \in Node |-> 0]  Sum == FoldFunction(+, 0, x)
			Next == \E n \in Node : Sum < 1 /\ x' = [x EXCEPT ![n] = @ + 1]
			Inv == Sum <= 1 /\ \A m, n \in Node : x[n] >= 0 /\ (m # n => x[m] + x[n] <= ?)`, `1`, `0`},
		{"bounded summands bound a sum", `Init == x = [n \in Node |-> 0]  Next == x' \in [Node -> 0..N]  ASSUME N >= 0
			Inv == FoldFunction(+, 0, x) <= ? * Cardinality(Node)`, `N`, `1`},
		{"bounded summands of a range", `Init == x = [n \in 1..N |-> 0]  Next == x' \in [1..N -> 0..70]  ASSUME N >= 0
			Inv == FoldFunction(+, 0, x) <= ? * N`, `70`, `69`},
		{"what is left of a budget", `Init == x = <<>>  Next == \E v \in 0..N : x' = Append(x, v)
			Inv == x \in Seq(0..N) /\ FoldLeft(LAMBDA sum, v : sum + 2 * (N - v) + ?, 0, x) >= 0`, `0`, `(-1)`},
		{"a sum splits", `Init == x = [f |-> [n \in Node |-> 0], s |-> {}]  Next == x' \in [f : [Node -> Int], s : SUBSET Node]
			Sum(S) == FoldFunctionOnSet(+, 0, x.f, S)  Inv == Sum(x.s) + Sum(?) = Sum(Node)`, `Node \ x.s`, `Node`},
		{"a sum for each member", `Init == x = [m \in Node |-> [n \in Node |-> 0]]
			Next == \E m, a, b \in Node : x' = [[x EXCEPT ![m][a] = @ - 1] EXCEPT ![?][b] = @ + 1]
			Inv == \A m \in Node : FoldFunction(+, 0, x[m]) = 0`, `m`, `a`},
		{"a sum over records", `Init == x = [s |-> {}, n |-> 0]
			Next == \/ \E m \in [to : Node, v : Nat] \ x.s : x' = [s |-> x.s \cup {m}, n |-> x.n + m.v]
			        \/ \E m \in x.s : x' = [s |-> x.s \ {m}, n |-> x.n - ?]
			Inv == x.n = FoldSet(LAMBDA m, s : m.v + s, 0, x.s)`, `m.v`, `1`},
		{"a queue by a fold", queue + ` Inv == x.n = FoldLeft(+, 0, x.q)`, `Head(x.q)`, `Last(x.q)`},
		{"a queue by a recursion", queue + ` RECURSIVE Sum(_)  Sum(s) == IF s = <<>> THEN 0 ELSE Head(s) + Sum(Tail(s))
			Inv == x.n = Sum(x.q)`, `Head(x.q)`, `Last(x.q)`},
		{"a queue by its indexes", queue + ` RECURSIVE Sum(_, _)  Sum(i, n) == IF i > Len(x.q) THEN n ELSE Sum(i + 1, n + x.q[i])
			Inv == x.n = Sum(1, 0)`, `Head(x.q)`, `Last(x.q)`},
		{"sums that are compared within a count", `Init == x = [m \in Node |-> [n \in Node |-> 0]]  Next == x' \in [Node -> [Node -> Int]]
			Out(m) == FoldSet(LAMBDA n, s : s + x[m][n], 0, Node)  In(m) == FoldSet(LAMBDA n, s : s + x[n][m], 0, Node)
			Inv == Cardinality({m \in Node : Out(m) > ?}) = 0`, `Out(m)`, `In(m)`},
		{"a maximum by a fold", `Init == x = [n \in Node |-> 0]  Most == FoldFunction(LAMBDA a, b : IF a ? b THEN a ELSE b, 0, x)
			Next == \E n \in Node : x' = [x EXCEPT ![n] = @ + 1]  Inv == \A n \in Node : x[n] <= Most`, `>`, `<`},
		{"a selection of any length", `Init == x = <<>>  Next == x' = Append(x, 1) \/ x' = Append(x, ?)
			Inv == x \in Seq({1}) /\ SelectSeq(x, LAMBDA v : v = 1) = x`, `1`, `2`},
		{"a selection keeps the order", `Init == x = <<>>  Next == \E v \in Nat : x' = SelectSeq(x, LAMBDA w : w < v) \o <<?>>
			Inv == \A i, j \in DOMAIN x : i < j => x[i] < x[j]`, `v`, `v - 1`},
		{"the length of a selection", `Init == x = [q |-> <<>>, n |-> 0]  One(v) == IF v = Boss THEN 1 ELSE 0
			Next == \/ \E v \in Node : x' = [q |-> Append(x.q, v), n |-> x.n + One(v)]
			        \/ x.q # <<>> /\ x' = [q |-> Tail(x.q), n |-> x.n - ?]
			Inv == x.n = Len(SelectSeq(x.q, LAMBDA v : v = Boss))`, `One(Head(x.q))`, `0`},
		{"a witness that moves up a queue", `Init == x = <<Boss>>  Next == (\E n \in Node : x' = <<n>> \o x) \/ (? /\ x' = Tail(x))
			Inv == \E i \in DOMAIN x : x[i] = Boss`, `Head(x) # Boss`, `TRUE`},
		{"a ring", `Init == x = 1  Next == x' = (x % N) + 1 \/ x' = ((x + N - 2) % N) + ?  ASSUME N > 0  Inv == x \in 1..N`, `1`, `2`},
		{"every natural number", `Init == x = {}  Next == \E n \in Nat \ {0} : x' = x \cup {n}  Inv == \A n \in Int : n \in x => n > ?`, `0`, `1`},
		{"thresholds on sets with no evident bounds", `Init == x = [a |-> {}, b |-> {}]  Next == x' \in [a : SUBSET (1..N), b : SUBSET (1..N)]  ASSUME N > 0
			Inv == x.a \cup x.b \subseteq 1..N /\ (Cardinality(x.a) + Cardinality(x.b) ? N => x.a \cap x.b # {})`, `>`, `>=`},
		{"a remainder of any size", `Init == x = 0  Next == UNCHANGED x
			Inv == \A i \in 1..N : \A k \in 2147483640..((-1) % i) : k < ?`, `i`, `2147483647`},
		{"a ring buffer", `Init == x = [r |-> 0, w |-> 0, at |-> [i \in 0..N-1 |-> 0]]  ASSUME N > 0
			Next == (x.w - x.r ? N /\ x' = [x EXCEPT !.w = @ + 1, !.at[x.w % N] = x.w]) \/ (x.r < x.w /\ x' = [x EXCEPT !.r = @ + 1])
			Inv == \A i \in x.r..x.w-1 : x.at[i % N] = i`, `<`, `<=`},
		{"a threshold past a range", `Init == x = {}  Next == x' \in SUBSET (1..3*N)  ASSUME N > 0
			Inv == Cardinality({i \in 1..3*N : i \in x}) ? N => \E i \in (N + 1)..3*N : i \in x`, `>`, `>=`},
		{"a sequence that is built by its indexes", `Init == x = <<>>  Next == Len(x) < 2 /\ \E n \in 0..2 : x' = [i \in ?..n |-> 0]
			Inv == Len(x) <= 2`, `1`, `2`},
		{"a text in the state", `Init == x = {"none"}  Next == \E n \in Node : x' = x \cup {"at " \o ToString(n)}
			Inv == x \subseteq STRING /\ ?`, `"none" \in x`, `"at b" \notin x`},
		{"Byzantine quorums", `R == 1..(3 * N + 1)  ASSUME N >= 0  IsQuorum(S) == Cardinality(S) > ? * N
			Init == x = [r \in R |-> {}]  Next == \E r \in R, v \in Node : (r <= N \/ x[r] = {}) /\ x' = [x EXCEPT ![r] = @ \cup {v}]
			Inv == /\ \A r \in R : r > N => Cardinality(x[r]) <= 1
			       /\ \A v, w \in Node : IsQuorum({r \in R : v \in x[r]}) /\ IsQuorum({r \in R : w \in x[r]}) => v = w`, `2`, `1`},
		{"a text", `Init == x = [n \in Node |-> 0]  Next == \E n \in Node : PrintT("at " \o ToString(x[?]) \o ToString(x)) /\ x' = [x EXCEPT ![n] = @ + 1]
			Inv == Assert(x[Boss] >= 0, ToString(x))`, `n`, `Nil`},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := breach(t, strings.Replace(c.body, "?", c.right, 1)); got != smt.Unsat {
				t.Errorf("with %s the solver says %v, want unsat", c.right, got)
			}
			if got := breachWithin(t, strings.Replace(c.body, "?", c.wrong, 1), 25*tuning.Tick); got == smt.Unsat {
				t.Errorf("with %s the solver says unsat", c.wrong)
			}
		})
	}
}

// An argument from fairness asks about one step that may be of any action.
func TestASumFallsOnAStepOfAnyAction(t *testing.T) {
	for weight, falls := range map[string]bool{"N + 1": true, "N": false} {
		sys, m := abstractly(t, `ASSUME N > 0  Init == x = [left |-> Node, work |-> [n \in Node |-> 0]]
			Next == \E n \in Node : \/ n \in x.left /\ x' = [left |-> x.left \ {n}, work |-> [x.work EXCEPT ![n] = @ + N]]
			                        \/ x' = [x EXCEPT !.work[n] = @ - 1]
			Rank == (`+weight+`) * Cardinality(x.left) + FoldFunction(+, 0, x.work)  Falls == Rank' < Rank  Inv == TRUE`)
		b, state := sys.Terms(), must(sys.Fresh())
		step, _, err := sys.AnyOf(must(sys.Steps(state)))
		if err != nil {
			t.Fatal(err)
		}
		z3 := must(solver.Start(t.Context(), smt.Config{Workload: smt.Quantified}))
		z3.Assert(b.And(step.Guard, b.Not(must(sys.Holds(modeltest.Def(t, m, "Falls").Body, state, step.Next)).True)))
		if got := must(z3.Check(t.Context(), 50*tuning.Tick)); (got == smt.Unsat) != falls {
			t.Errorf("with the weight %s the solver says %v", weight, got)
		}
		z3.Close()
	}
}
