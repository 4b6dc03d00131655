package bmc_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"kinduct/internal/search/engine"
)

const (
	symmetry = "bmc: symmetry constraints"
	order    = "bmc: order constraints"
	slicing  = "bmc: steps sliced away"
	givenUp  = "bmc: reductions given up"
)

func used(job *engine.Job, reduction string) bool {
	return slices.ContainsFunc(job.Board.Stats().Figures(), func(f engine.Figure) bool { return f.Name == reduction })
}

// counters has a counter for each node, and room for definitions.
const counters = `---- MODULE Test ----
EXTENDS Integers, Sequences, FiniteSets, FiniteSetsExt, TLC
CONSTANTS Node, First
VARIABLE c
Init == c = [n \in Node |-> 0]
%s
Next == \E n \in Node : c' = [c EXCEPT ![n] = @ + 1] /\ Also
====`

func TestSymmetryLosesNoFault(t *testing.T) {
	for _, c := range []struct{ name, defs, want, uses string }{
		{"alike nodes", `Also == TRUE A == \E n \in Node : c[n] = 0`, "A violated 4, Evaluation bounded", symmetry},
		{"no fault", `Also == TRUE A == \A n \in Node : c[n] < 6`, "A bounded, Evaluation bounded", symmetry},
		{"a node that a constant names", `Also == TRUE A == c[First] < 3`, "A violated 4, Evaluation bounded", symmetry},
		{"a node that is first named after some steps", `Also == TRUE A == (\A n \in Node : c[n] < 3) \/ c[First] < 3`,
			"A violated 4, Evaluation bounded", symmetry},
		{"a constant CHOOSE", `Also == TRUE Some == CHOOSE n \in Node : n # First A == c[Some] < 3`, "A violated 4, Evaluation bounded", ""},
		{"a CHOOSE is not any member", `Also == TRUE Up == {n \in Node : c[n] > 0} ` +
			`A == Up = Node => (CHOOSE n \in Up : TRUE) = CHOOSE n \in Up : c[n] < 2 \/ c[n] >= 2 \/ n = n`, "A bounded, Evaluation bounded", symmetry},
		{"a node's name", `Also == TRUE A == \A n \in Node : ToString(n) \in {"n2", "\"n2\""} => c[n] < 3`, "A violated 4, Evaluation bounded", ""},
	} {
		for _, nodes := range [][]string{{"n1", "n2", "n3"}, {`"n1"`, `"n2"`, `"n3"`}} {
			for _, first := range nodes {
				t.Run(c.name+" "+first, func(t *testing.T) {
					job := search(t, fmt.Sprintf(counters, c.defs),
						fmt.Sprintf("CONSTANTS Node = {%s} First = %s INVARIANT A CHECK_DEADLOCK FALSE", strings.Join(nodes, ", "), first))
					if got := verdicts(job); got != c.want {
						t.Errorf("got  %s\nwant %s", got, c.want)
					}
					if c.uses != "" && !used(job, c.uses) {
						t.Errorf("no %s", c.uses)
					}
				})
			}
		}
	}
}

// mirrored has two initial states that are each other's mirror image, and each case has a fault in only one of
// them. Which one depends on P, so whichever is kept, the other is needed too.
const mirrored = `---- MODULE Test ----
EXTENDS Integers, Sequences, FiniteSetsExt
CONSTANTS Node, P
VARIABLE c
Init == c \in [Node -> 0..2] /\ {c[n] : n \in Node} = {1, 2}
Fail == 1 \div 0 = 0
Next == %s
A == %s
====`

func TestTheOrderOfAlikeMembersCounts(t *testing.T) {
	const violated, errs = "A violated 1, Evaluation bounded", "A error 1, Evaluation bounded"
	for _, c := range []struct{ name, next, invariant, want string }{
		{"CHOOSE", "c' = c", `c[CHOOSE n \in Node : c[n] > 0] # P`, violated},
		{"a CHOOSE that is sure", "c' = c", `c[CHOOSE n \in DOMAIN c : TRUE] # P`, violated},
		{"a fold", "c' = c", `FoldSet(LAMBDA n, last : c[n], 0, Node) # P`, violated},
		{"a quantifier that stops early", "c' = c", `\E n \in Node : c[n] # P \/ Fail`, errs},
		{"a comparison", "c' = c", `[n \in Node |-> IF c[n] = P THEN "s" ELSE 1] # [n \in Node |-> 2]`, errs},
		{"a comparison of concrete functions", "c' = c", `\A m \in Node : c[m] = P => [n \in Node |-> IF n = m THEN "s" ELSE 1] # [n \in Node |-> 2]`, errs},
		{"a set of functions", "c' = c", `[n \in Node |-> IF c[n] = P THEN "s" ELSE -1] \notin [Node -> Nat]`, errs},
		{"a quantifier in an action", `\A n \in Node : c' = c /\ c[n] = P /\ Fail`, "TRUE", "A bounded, Evaluation error 1"},
	} {
		for _, p := range []string{"1", "2"} {
			job := search(t, fmt.Sprintf(mirrored, c.next, c.invariant), "CONSTANTS Node = {n1, n2} P = "+p+" INVARIANT A CHECK_DEADLOCK FALSE")
			if got := verdicts(job); got != c.want {
				t.Errorf("%s with P = %s:\ngot  %s\nwant %s", c.name, p, got, c.want)
			}
		}
	}
}

// pair has room for an action Z, which is tried before and after X.
const pair = `---- MODULE Test ----
EXTENDS Integers, Sequences
VARIABLES x, y, z
Init == x = 0 /\ y = 0 /\ z = 0
X == x' = x + 1 /\ UNCHANGED <<y, z>>
Y == y' = y + 1 /\ x' = x /\ UNCHANGED z
%s
Next == %s
====`

// The property fails to evaluate only on the third action, which leaves x alone and needs the first.
func TestSlicingKeepsTheWayToAStepThatChangesNothing(t *testing.T) {
	job := search(t, fmt.Sprintf(pair, `A == [][x = 1 => 1 \div (x' - x) > 0]_x`, `(x = 0 /\ Y) \/ (x = 0 /\ X) \/ (y = 1 /\ Y)`),
		"PROPERTY A CHECK_DEADLOCK FALSE")
	if got, want := verdicts(job), "A error 4, Evaluation bounded"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestOrderAndSlicingLoseNoFault(t *testing.T) {
	for _, c := range []struct{ name, defs, config, want, uses string }{
		{"independent actions", `Z == Y A == x < 2 \/ y < 2`, "INVARIANT A", "A violated 5, Evaluation bounded", order},
		{"an action outside the cone", `Z == Y A == x < 4`, "INVARIANT A", "A violated 5, Evaluation bounded", slicing},
		{"a guard", `Z == x = 2 /\ Y A == y < 2 \/ x < 3`, "INVARIANT A", "A violated 6, Evaluation bounded", ""},
		{"a guard brings its variable into the cone", `Z == x = 2 /\ Y A == y < 2`, "INVARIANT A", "A violated 5, Evaluation bounded", ""},
		{"a value flows into the cone", `Z == z' = x /\ UNCHANGED <<x, y>> A == z # 2 \/ x < 4`, "INVARIANT A", "A violated 6, Evaluation bounded", ""},
		{"a second value is a guard", `Z == z' = x /\ z' = 2 /\ y' = y + 1 /\ UNCHANGED x A == y < 2`, "INVARIANT A", "A violated 5, Evaluation bounded", ""},
		{"UNCHANGED is a guard", `Z == z' = x - 2 /\ Y A == y < 2`, "INVARIANT A", "A violated 5, Evaluation bounded", ""},
		{"a set to pick from", `Z == \E i \in 2..x : Y A == y < 2`, "INVARIANT A", "A violated 5, Evaluation bounded", ""},
		{"a change in one branch", `Z == IF y = 1 THEN x' = x + 9 /\ y' = 5 /\ z' = z ELSE Y A == x < 10`, "INVARIANT A", "A violated 4, Evaluation bounded", ""},
		{"a variable as an argument", `Up(v) == v' = v + 2 Z == Up(y) /\ UNCHANGED <<x, z>> A == y < 6`, "INVARIANT A", "A violated 4, Evaluation bounded", slicing},
		{"a constraint on both", `Z == Y Near == x - y \in 0..1 A == y < 3`, "CONSTRAINT Near INVARIANT A", "A violated 6, Evaluation bounded", ""},
		{"an action constraint", `Z == Y Turns == (x' # x) <=> (x = y) A == y < 3`, "ACTION_CONSTRAINT Turns INVARIANT A", "A violated 6, Evaluation bounded", ""},
		{"a last step outside the constraint", `Z == Y Low == x < 2 A == x < 2 \/ y < 2`, "CONSTRAINT Low INVARIANT A", "A violated 5, Evaluation bounded", order},
		{"a property of the last step", `Z == Y A == [][x' = x \/ y < 3]_x`, "PROPERTY A", "A violated 5, Evaluation bounded", order},
		{"an error that only a detour avoids", `Z == y' = y + 1 /\ z' = 1 \div x /\ UNCHANGED x A == y < 2`, "INVARIANT A",
			"A violated 4, Evaluation error 1", givenUp},
	} {
		for _, next := range []string{`X \/ Z`, `Z \/ X`} {
			t.Run(c.name+" "+next, func(t *testing.T) {
				job := search(t, fmt.Sprintf(pair, c.defs, next), c.config+" CHECK_DEADLOCK FALSE")
				if got := verdicts(job); got != c.want {
					t.Errorf("got  %s\nwant %s", got, c.want)
				}
				if c.uses != "" && !used(job, c.uses) {
					t.Errorf("no %s", c.uses)
				}
			})
		}
	}
}
