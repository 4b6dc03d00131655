package planted

import "fmt"

// mutation is code to run at the start of a function.
type mutation struct{ name, folder, function, code string }

// fault is a mutation, with the parts of a spec that it makes safe. The variable y ranges over values, and x grows
// on those steps of Earn where the condition holds. Most conditions hold of only some values.
type fault struct {
	mutation
	values, condition string
	flags             []string
}

const (
	sym    = "encode/internal/sym"
	interp = "encode/internal/interp"
)

var faults = []fault{
	{mutation{"less-or-equal", sym, "Less", `b = c.Plus(b, c.Int(1))`},
		`0..3`, `~(y < 3)`, nil},
	{mutation{"division-drops-the-sign", sym, "Quotient", `x = c.Ite(c.Lt(x, c.Num(0)), c.Sub(c.Num(0), x), x)`},
		`-1..2`, `y \div 2 = -1`, nil},
	{mutation{"except-changes-nothing", sym, "Except", `return f`},
		`[1..2 -> BOOLEAN]`, `[y EXCEPT ![1] = TRUE] # y`, nil},
	{mutation{"union-is-its-left-side", sym, "Union", `return a`},
		`SUBSET {1, 2}`, `y \cup {2} # y`, nil},
	{mutation{"count-skips-a-member", sym, "Cardinality", `set = c.Unchecked(set.Entries[min(1, len(set.Entries)):])`},
		`SUBSET {1, 2}`, `Cardinality(y) = 2`, nil},
	{mutation{"concatenation-is-swapped", sym, "Concat", `s, t = t, s`},
		`{<<1>>, <<2>>}`, `Head(y \o <<1>>) = 2`, nil},
	{mutation{"choose-skips-the-first", sym, "Choose", `set = c.Unchecked(set.Entries[min(1, len(set.Entries)):])`},
		`SUBSET {1, 2}`, `(CHOOSE m \in y \cup {3} : TRUE) = 1`, nil},
	{mutation{"choice-skips-the-last", sym, "Branches", `set = c.Unchecked(set.Entries[:max(1, len(set.Entries))-1])`},
		`0..3`, `y = 3`, nil},
	{mutation{"prime-is-ignored", interp, "primed", `return in.eval(e, en)`},
		`0..1`, `y' > y`, nil},
	{mutation{"nothing-is-enabled", interp, "enabled", `return in.False`},
		`0..3`, `ENABLED (y = 2 /\ y' = 0)`, nil},
	{mutation{"action-is-lost", "encode", "steps", `s.actions = s.actions[:1]`},
		`0..1`, `TRUE`, nil},
	{mutation{"shape-stops-growing", "encode/internal/shape", "addScalar", `if v == value.Value(value.Int(7)) { return }`},
		`{0, 7}`, `y = 7`, nil},
	{mutation{"every-size-is-one", "encode", "declare", `a.Max = new(1)`},
		`Node`, `Cardinality(Node) > 1`, []string{"--size", "Node=any"}},
}

// noAudit takes the audit out of the kernel.
var noAudit = []mutation{
	{"no-audit", "internal/kernel", "auditInduction", "return nil"},
	{"no-audit", "internal/kernel", "auditPath", "return nil"},
}

const config = "CONSTANT Node = {n1, n2}\nINIT Init\nNEXT Next\nINVARIANT Inv\nCHECK_DEADLOCK FALSE\n"

func (f fault) spec() string {
	return fmt.Sprintf(`---- MODULE Planted ----
EXTENDS Integers, Sequences, FiniteSets
CONSTANT Node
VARIABLES x, y
Init == x = 0 /\ y \in %[1]s
Spend == x > -100 /\ x' = x - 9 /\ y' = y
Earn == y' \in %[1]s /\ x' = IF %[2]s THEN x + 1 ELSE x
Next == Spend \/ Earn
Inv == x < 1000
====
`, f.values, f.condition)
}
