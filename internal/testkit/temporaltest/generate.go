// Package temporaltest makes small specs with random fairness and temporal properties, for tests.
package temporaltest

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
)

// Config is the model file of every generated spec, with two processes. Their set is named P.
const Config = "CONSTANT P = {p1, p2}\nSPECIFICATION Spec\nPROPERTY Live\nCHECK_DEADLOCK FALSE\n"

// Spec gives the module Test for a seed, in the forms that TLC accepts. An even seed has a few variables
// of its own, and an odd one has processes.
func Spec(seed uint64) string {
	g := generator{rand.New(rand.NewPCG(seed, 7)), seed%2 == 1}
	init, parameter := `x = 0 /\ y \in `+g.pick("BOOLEAN", "{FALSE}"), ""
	if g.processes {
		init, parameter = `x = [p \in P |-> 0] /\ y = FALSE`, "(p)"
	}
	var text strings.Builder
	fmt.Fprintf(&text, "---- MODULE Test ----\nEXTENDS Integers\nCONSTANT P\nVARIABLES x, y\nvars == <<x, y>>\nInit == %s\n", init)
	var actions, fairness []string
	for i := range 2 + g.IntN(3) {
		actions = append(actions, fmt.Sprintf("A%d%s", i, parameter))
		fmt.Fprintf(&text, "%s == %s\n", actions[i], g.action(i))
	}
	for _, action := range actions {
		if g.IntN(4) > 0 {
			fairness = append(fairness, ` /\ `+g.fairness(action, actions))
		}
	}
	if g.IntN(8) == 0 {
		fairness = append(fairness, ` /\ `+g.quantified(g.pattern(actions)))
	}
	fmt.Fprintf(&text, "Next == \\E p \\in P : %s\n", strings.Join(actions, ` \/ `))
	fmt.Fprintf(&text, "Spec == Init /\\ [][Next]_vars%s\n", strings.Join(fairness, ""))
	fmt.Fprintf(&text, "Live == %s\n====\n", g.quantified(g.property(actions)))
	return text.String()
}

type generator struct {
	*rand.Rand
	processes bool
}

func (g generator) pick(options ...string) string { return options[g.IntN(len(options))] }

func (g generator) own() string {
	if g.processes {
		return "x[p]"
	}
	return "x"
}

func (g generator) predicate() string {
	comparison := fmt.Sprintf("%s %d", g.pick("=", "=", "#", ">="), g.IntN(3))
	switch n := g.IntN(8); {
	case n < 2:
		return g.pick("y", "~y")
	case n == 2 && g.processes:
		return fmt.Sprintf(`(%s q \in %s : x[q] %s)`, g.pick(`\A`, `\E`), g.pick("P", `P \ {p}`), comparison)
	case n == 3:
		return fmt.Sprintf("(%s %s %s)", g.predicate(), g.pick(`/\`, `\/`), g.predicate())
	}
	return fmt.Sprintf("(%s %s)", g.own(), comparison)
}

// action mostly moves on from the value i, so that the actions chain.
func (g generator) action(i int) string {
	guard, next := fmt.Sprintf("%s = %d", g.own(), i%3), fmt.Sprint((i+1)%3)
	switch g.IntN(6) {
	case 0:
		guard = g.predicate()
	case 1, 2:
		guard += ` /\ ` + g.predicate()
	}
	if g.IntN(3) == 0 {
		next = g.pick("0", "1", "2", g.own(), "("+g.own()+" + 1) % 3")
	}
	if g.processes {
		next = "[x EXCEPT ![p] = " + next + "]"
	}
	return fmt.Sprintf(`%s /\ x' = %s /\ %s`, guard, next, g.pick("y' = y", "y' = y", "y' = ~y", "y' = TRUE", "y' = FALSE", `y' \in BOOLEAN`))
}

func (g generator) fairness(action string, actions []string) string {
	if g.IntN(5) == 0 {
		action += ` \/ ` + g.pick(actions...)
	}
	kind := g.pick("WF_", "WF_", "SF_") + g.pick("vars", "vars", "vars", "x", "y")
	switch n := g.IntN(8); {
	case !g.processes:
		return fmt.Sprintf("%s(%s)", kind, action)
	case n < 2:
		return fmt.Sprintf(`%s(\E p \in P : %s)`, kind, action)
	case n == 2:
		return fmt.Sprintf(`(\E p \in P : %s(%s))`, kind, action)
	}
	return fmt.Sprintf(`(\A p \in P : %s(%s))`, kind, action)
}

func (g generator) quantified(formula string) string {
	if !g.processes {
		return "(" + formula + ")"
	}
	return fmt.Sprintf(`(%s p \in P : %s)`, g.pick(`\A`, `\A`, `\A`, `\E`), formula)
}

func (g generator) property(actions []string) string {
	switch g.IntN(6) {
	case 0:
		return fmt.Sprintf("(%s) %s (%s)", g.pattern(actions), g.pick(`\/`, `\/`, `/\`, "=>", "=>"), g.pattern(actions))
	case 1:
		return "<>" + g.nested(3)
	case 2:
		return fmt.Sprintf("%s ~> %s", g.nested(2), g.nested(2))
	}
	return g.pattern(actions)
}

func (g generator) pattern(actions []string) string {
	switch g.IntN(10) {
	case 0:
		return fmt.Sprintf("[]<><<%s>>_%s", g.pick(actions...), g.pick("vars", "x"))
	case 1:
		return fmt.Sprintf("<>[][%s]_%s", g.pick(actions...), g.pick("vars", "y"))
	case 2:
		return fmt.Sprintf("%s_vars(%s)", g.pick("WF", "SF"), g.pick(actions...))
	case 3, 4, 5, 6:
		return fmt.Sprintf("(%s ~> %s)", g.predicate(), g.predicate())
	}
	return g.pick("<>", "[]<>", "<>[]") + "(" + g.predicate() + ")"
}

func (g generator) nested(depth int) string {
	if depth == 0 || g.IntN(4) == 0 {
		return "(" + g.predicate() + ")"
	}
	if g.IntN(2) == 0 {
		return fmt.Sprintf("(%s%s)", g.pick("[]", "<>", "~"), g.nested(depth-1))
	}
	return fmt.Sprintf("(%s %s %s)", g.nested(depth-1), g.pick(`/\`, `\/`, "=>", "~>"), g.nested(depth-1))
}

// Seeds is how many specs a test tries: the usual number, or more if KINDUCT_SOAK asks for a long run.
func Seeds(usual uint64) uint64 {
	soak, _ := strconv.ParseUint(os.Getenv("KINDUCT_SOAK"), 10, 64)
	return max(usual, soak/10)
}
