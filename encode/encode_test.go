package encode_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"kinduct/encode"
	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/model"
	"kinduct/internal/tla/sizing"
	"kinduct/solver"
)

// abstractly encodes a module for every size of Node and every N. Boss is a member of Node.
func abstractly(t *testing.T, body string) (system.System, *core.Model) {
	t.Helper()
	spec := "---- MODULE Test ----\nEXTENDS Integers, FiniteSets, FiniteSetsExt, Sequences, SequencesExt, TLC\nCONSTANTS Node, Boss, N, Nil\nVARIABLE x\n" + body + "\n===="
	config := "CONSTANTS Node = {a, b} Boss = a N = 2 Nil = Nil INIT Init NEXT Next INVARIANT Inv"
	m := modeltest.LoadWith(t, spec, config, model.Options{Open: []string{"Node", "N"}})
	family, err := sizing.New(t.Context(), m, sizing.Setting{Name: "Node", IsSet: true}, sizing.Setting{Name: "N"})
	if err != nil {
		t.Fatal(err)
	}
	for instance := range family.Small(t.Context()) {
		return must(encode.New(t.Context(), instance, system.Options{Abstract: family.Abstract()})), m
	}
	t.Fatal("the family has no instance")
	return nil, nil
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// breach asks whether Init or a step from a state of Inv can fail or leave Inv.
func breach(t *testing.T, body string) smt.Answer {
	t.Helper()
	return breachWithin(t, body, 1000*tuning.Tick)
}

func breachWithin(t *testing.T, body string, limit tuning.Work) smt.Answer {
	t.Helper()
	sys, m := abstractly(t, body)
	b, inv := sys.Terms(), m.Properties[0].Always
	breaks := func(step system.Step) *smt.Term {
		return b.Or(step.Fails, b.And(step.Guard, b.Not(must(sys.Invariant(inv, step.Next)).Shown)))
	}
	state, broken := must(sys.Fresh()), breaks(must(sys.Init()))
	for _, step := range must(sys.Steps(state)) {
		broken = b.Or(broken, b.And(must(sys.Invariant(inv, state)).Given, breaks(step)))
	}
	z3 := must(solver.Start(t.Context(), smt.Config{Workload: smt.Quantified}))
	defer z3.Close()
	z3.Assert(b.And(sys.Query(broken, must(sys.Assumed()).True)...))
	return must(z3.Check(t.Context(), limit))
}

// Each case is inductive with its first filling, and is not with its second.
func TestInductionOnAbstractDomains(t *testing.T) {
	for _, c := range []struct{ name, body, right, wrong string }{
		{"a named member", `Init == x = Node  Next == \E n \in Node : ? /\ x' = x \ {n}  Inv == Boss \in x`, `n # Boss`, `TRUE`},
		{"a union with Nil", `Init == x = Nil  Next == \E n \in Node : x' = [to |-> n]  Inv == ? \/ x.to \in Node`, `x = Nil`, `FALSE`},
		{"a count", `Init == x = {}  Next == \E n \in Node : Cardinality(x) < 2 /\ x' = x \cup {n}  Inv == Cardinality(x) <= ?`, `2`, `1`},
		{"the size", `Init == x = 0  Next == x < Cardinality(Node) /\ x' = x + 1  Inv == x <= ?`, `Cardinality(Node)`, `40`},
		{"a least member", `Init == x = [n \in Node |-> 0]  Least(S) == CHOOSE i \in S : \A j \in S : i <= j
			Next == \E n \in Node : x' = [x EXCEPT ![n] = Least({x[m] : m \in ?}) + 1]  Inv == \A n \in Node : x[n] >= 0`, `Node`, `Node \ {n}`},
		{"one pick for one set", `Init == x = CHOOSE n \in Node : TRUE  Next == UNCHANGED x  Inv == x = ?`, `CHOOSE n \in Node : TRUE`, `Boss`},
		{"a queue of any length", `Init == x = <<>>  Next == x' = Append(x, Boss) \/ (? /\ x' = Tail(x))  Inv == x \in Seq({Boss})`, `x # <<>>`, `TRUE`},
		{"records that hold sets", `Init == x = {}  Next == \E S \in SUBSET Node : x' = x \cup {[who |-> ?]}
			Inv == \A m \in x : Boss \in m.who`, `S \cup {Boss}`, `S`},
		{"a bag of records that hold sequences", `Init == x = <<>>  Add(m) == IF m \in DOMAIN x THEN [x EXCEPT ![m] = @ + 1] ELSE x @@ (m :> 1)
			Next == x' = Add([log |-> <<>>]) \/ \E m \in DOMAIN x : x' = Add([log |-> Append(m.log, 1)]) \/ (? /\ x' = [x EXCEPT ![m] = @ - 1])
			Inv == \A m \in DOMAIN x : x[m] > 0`, `x[m] > 1`, `x[m] > 0`},
		{"a function of sets", `Init == x = <<>>  Next == \E S \in SUBSET Node : x' = (S :> (Boss \in S)) @@ x \/ x' = [T \in DOMAIN x \ {S} |-> ?]
			Inv == \A S \in DOMAIN x : x[S] = (Boss \in S)`, `x[T]`, `TRUE`},
		{"a count of records that hold sets", `Init == x = {}  Next == \E S \in SUBSET Node : x' = {[who |-> S]} \/ x' = {m \in x : Boss \in m.who}
			Inv == Cardinality(x) <= ?`, `1`, `0`},
		{"a function of a range", `Init == x = [i \in 1..N |-> 0]  Next == \E i \in ? : x[i] < 9 /\ x' = [x EXCEPT ![i] = @ + 1]
			Inv == \A i \in DOMAIN x : x[i] >= 0`, `1..N`, `0..N`},
		{"an arbitrary function", `Init == x \in [Node -> ?]  Next == UNCHANGED x  Inv == \A n \in Node : x[n] # Boss`, `Node \ {Boss}`, `Node`},
		{"two wide ranges", `Init == x = {}  Next == \E i \in (1..60) \cup (200..260) : x' = {i}  Inv == x \subseteq 1..?`, `260`, `60`},
		{"a fold within the capacity", `Init == x = <<>>  Next == Len(x) < ? /\ x' = Append(x, 1)
			Inv == x \in Seq({1}) /\ Len(x) <= 8 /\ FoldSet(LAMBDA i, s : s + x[i], 0, DOMAIN x) = Len(x)`, `8`, `9`},
		{"a power", `Init == x = 0  Next == x' = x + 1  Inv == x \in 0..3 => 2^x <= ?`, `8`, `7`},
		{"a quorum", `Init == x = Node  Quorums == {Q \in SUBSET Node : 2 * Cardinality(Q) ? Cardinality(Node)}
			Next == x' \in Quorums  Inv == x \in Quorums /\ \A Q \in Quorums : Q \cap x # {}`, `>`, `>=`},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := breach(t, strings.Replace(c.body, "?", c.right, 1)); got != smt.Unsat {
				t.Errorf("with %s the solver says %v, want unsat", c.right, got)
			}
			if got := breach(t, strings.Replace(c.body, "?", c.wrong, 1)); got != smt.Sat {
				t.Errorf("with %s the solver says %v, want sat", c.wrong, got)
			}
		})
	}
}

// In each case, v grows until its shape is widened, and is then given a concrete value at which Also is true, although
// it may fail in the arbitrary state. One more step breaks the invariant.
func TestAnInvariantDoesNotRuleOutAFailureThatIsNotReal(t *testing.T) {
	const body = `Init == x = [v |-> %s, n |-> 0]
		Next == \/ x.n \in 0..5 /\ x' = [v |-> %s, n |-> x.n + 1]
		        \/ x.n = 6 /\ x' = [v |-> %s, n |-> -1]
		        \/ x.n = -1 /\ ToString(x.v) = ToString(%[3]s) /\ x' = [x EXCEPT !.n = -2]
		RECURSIVE Sum(_), Skip(_, _)
		Sum(k) == IF k <= 0 THEN 0 ELSE k + Sum(k - 1)
		Skip(k, unread) == k = 0 \/ Skip(k - 1, unread)
		Total == Sum(x.v)
		Inv == x.n # -2 /\ (x.n = -1 => %s)`
	for _, c := range []struct{ name, first, next, last, also string }{
		{"a cut recursion", "0", "x.v + 1", "20", `Total > 0`},
		{"a cut selection", "<<>>", "Append(x.v, 1)", "[i \\in 1..20 |-> 1]", `SelectSeq(x.v, LAMBDA i : i = 2) = <<>>`},
		{"a search that stops early", "{1}", "{i + 1 : i \\in x.v}", "{-1, 0}", `\E i \in x.v : 1 \div i < 0`},
		{"a comparison that stops early", "<<>>", "Append(x.v, 1)", `<<2, "a">>`, `x.v # <<3, 3>>`},
		{"an argument that is not read", "0", "1", "0", `Skip(1, <<5>>[x.v])`},
	} {
		if got := breachWithin(t, fmt.Sprintf(body, c.first, c.next, c.last, c.also), 50*tuning.Tick); got == smt.Unsat {
			t.Errorf("%s: the solver says unsat", c.name)
		}
	}
}

func TestCountingInARangeThatMoves(t *testing.T) {
	body := `Init == x = 0  Next == UNCHANGED x  Inv == \A n \in 1..N : Cardinality({i \in n..(n + 10) : i % 2 = 0}) >= 0`
	if got := breach(t, body); got != smt.Unsat {
		t.Errorf("the solver says %v, want unsat", got)
	}
}

func TestARefusalNamesThePlace(t *testing.T) {
	for next, reason := range map[string]string{
		`x' = {n + 1 : n \in Nat}`:                   "Nat is infinite",
		`x' = FoldSet(LAMBDA n, s : 2 * s, 1, Node)`: "a fold needs",
	} {
		sys, _ := abstractly(t, "Init == x = 0\nNext == "+next+"\nInv == TRUE")
		_, err := sys.Fresh()
		if refusal := new(system.Unsupported); !errors.As(err, &refusal) || !strings.HasPrefix(err.Error(), "Test.tla:6:") || !strings.Contains(refusal.Reason, reason) {
			t.Errorf("%s: got %v", next, err)
		}
	}
}

func TestAMemberThatOnlySomeSizesHaveIsRefused(t *testing.T) {
	sys, m := abstractly(t, "Init == x = Node\nNext == UNCHANGED x\nInv == Boss # Nil")
	state := must(sys.Fresh())
	for name, refused := range map[string]bool{"a": false, "Nil": false, "b": true, "b7": true} {
		_, err := sys.Holds(core.New(core.In, core.Literal(m.Names.Model(name)), core.Ref(m.Variables[0])), state, nil)
		if _, is := errors.AsType[*system.Unsupported](err); is != refused {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
