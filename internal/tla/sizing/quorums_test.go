package sizing_test

import (
	"slices"
	"strings"
	"testing"

	"kinduct/internal/testkit/modeltest"
	"kinduct/internal/tla/model"
	"kinduct/internal/tla/sizing"
)

func openFamily(t *testing.T, body, constants string, settings ...sizing.Setting) (*sizing.Family, error) {
	t.Helper()
	spec := "---- MODULE Test ----\nEXTENDS Integers, FiniteSets, Sequences, TLC\nVARIABLE x\n" + body + "\n===="
	var open []string
	for _, setting := range settings {
		open = append(open, setting.Name)
	}
	m := modeltest.LoadWith(t, spec, "CONSTANTS "+constants+" INIT Init NEXT Next", model.Options{Open: open})
	return sizing.New(t.Context(), m, settings...)
}

const idle = "\nInit == x = 0  Next == x' = x"

func TestEveryKindOfQuorumSystemOfThreeMembersIsAnInstance(t *testing.T) {
	f, err := openFamily(t, `CONSTANTS Node, Quorum  ASSUME \A P, Q \in Quorum : P \subseteq Node /\ P \cap Q # {}`+idle,
		"Node = {a, b, c} Quorum = {{a, b}}", sizing.Setting{Name: "Quorum"}, sizing.Setting{Name: "Node", IsSet: true, Min: new(3), Max: new(3)})
	if err != nil || f.Only() != nil {
		t.Fatalf("got %v, or a single instance", err)
	}
	instances := slices.Collect(f.Instances(t.Context()))
	// The empty system, 3 kinds with one quorum, 4 with two, 4 with three and 2 with four.
	if len(instances) != 14 || f.Describe(instances[0]) != "Node=3, Quorum={{a, b}, {a, c}, {b, c}}" {
		t.Errorf("got %d instances, from %s", len(instances), f.Describe(instances[0]))
	}
	for i := range instances[1:] {
		if f.Compare(instances[i], instances[i+1]) >= 0 {
			t.Errorf("%s is not before %s", f.Describe(instances[i]), f.Describe(instances[i+1]))
		}
	}
	if at := f.At(instances[1]); at.Abstract() != nil || len(slices.Collect(at.Small(t.Context()))) != 1 {
		t.Error("one value of Quorum is taken to have other sizes")
	}
}

func TestTheBaseOfASetOfSets(t *testing.T) {
	for _, c := range []struct{ assume, constants, want string }{
		{`\A Q \in Quorum : Q \subseteq Good \cup Bad`, "Good = {a, b} Bad = {c} Quorum = {{a}}", `Good \cup Bad`},
		{`Quorum \subseteq SUBSET (1..Bad)`, "Good = {a} Bad = 3 Quorum = {{1, 2}}", "1..Bad"},
		{`(\A Q \in Quorum : Q \cap Good # {}) /\ Quorum \subseteq SUBSET Bad`, "Good = {a, b} Bad = {a, b} Quorum = {{a}}", "Bad"},
		{`Quorum \in SUBSET ((SUBSET Bad) \ {{}})`, "Good = {a, b} Bad = {a} Quorum = {{a}}", "Bad"},
		{`\A Q \in Quorum : Q \cap Good # {}`, "Good = {a, b} Bad = {b, c} Quorum = {{a, b}}", `Good \cup Bad`},
		{`\E Q \in Quorum : Q \subseteq Good`, "Good = {a, b} Bad = {a, c} Quorum = {{a}}", `Good \cup Bad`},
		{`TRUE`, "Good = {a, b} Bad = {c} Quorum = {{a}}", "Good"},
		{`TRUE`, "Good = {a, b} Bad = {c} Quorum = {{d}}", "needs to know of which set"},
	} {
		f, err := openFamily(t, "CONSTANTS Good, Bad, Quorum  ASSUME "+c.assume+idle, c.constants, sizing.Setting{Name: "Quorum"})
		if err != nil && !strings.Contains(err.Error(), c.want) || err == nil && f.SetsOfSets[0].SubsetsOf.String() != c.want {
			t.Errorf("%s under %s: got %v, %v", c.assume, c.constants, f, err)
		}
	}
}

func TestMembersStayIntegersWhereTheyAreUsedAsSuch(t *testing.T) {
	for next, numeric := range map[string]bool{
		`\E n \in Node : x' = [x EXCEPT !.seen = @ \cup {n}, !.count[n] = @ + 1]`:                                 false,
		`\E n \in Node : x' = [x EXCEPT !.log = Append(@, <<n, Cardinality(x.seen)>>)]`:                           false,
		`\E n, m \in Node : n < m /\ x' = x`:                                                                      true,
		`\E n \in x.seen : n + 1 = 3 /\ x' = [x EXCEPT !.seen = Node]`:                                            true,
		`Len(x.count) > 0 /\ x' = x`:                                                                              true,
		`RandomElement(Node) = 2 /\ x' = x`:                                                                       true,
		`\E n \in Node : Twice(LAMBDA v : v, x.count)[Twice(LAMBDA v : v, n)] # Twice(LAMBDA v : v, 0) /\ x' = x`: false,
		`x.count[2] = 0 /\ x' = x`:                                                                                true,
		`Boss \in Node /\ x' = x`:                                                                                 true,
		`\E n \in Node : Head(x.log)[1] > 2 /\ x' = [x EXCEPT !.log = << <<n, 0>> >>]`:                            true,
		`\E n \in Node : Twice(LAMBDA i : i * 2, n) # n /\ x' = x`:                                                true,
	} {
		f, err := openFamily(t, `CONSTANTS Node, Boss  Twice(F(_), v) == F(F(v))
			Init == x = [seen |-> {}, count |-> [n \in Node |-> 0], log |-> <<>>]  Next == `+next,
			"Node = {2, 4} Boss = 2", sizing.Setting{Name: "Node", IsSet: true})
		if err != nil {
			t.Fatal(err)
		}
		if got := f.Instance(3).Values[f.Params[0].Const].String(); (got == "{2, 3, 4}") != numeric {
			t.Errorf("%s: Node is %s", next, got)
		}
	}
}
