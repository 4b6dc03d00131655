package pluscal_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// generator writes a random algorithm with few states. One seed gives the same algorithm in both syntaxes.
type generator struct {
	*rand.Rand
	braces bool

	variables, readable []string // in scope, and holding 0 or 1
	labels              []string
	labelOdds           int // of 100
	callable            int // the procedures below this number
	procedure           string
	inMacro             bool
	macros, bound       int
}

func (g *generator) pick(options ...string) string { return options[g.IntN(len(options))] }

func (g *generator) in(c, p string) string {
	if g.braces {
		return c
	}
	return p
}

func (g *generator) number() string {
	v := g.pick(append(append([]string{"0", "1", "f[1]", "r.x", "Low"}, g.variables...), g.readable...)...)
	return g.pick(v, v, "1 - "+v, "[x |-> "+v+"].x", "IF y = 0 THEN "+v+" ELSE 0", "f["+v+"]")
}

func (g *generator) test() string {
	a, b := "("+g.number()+") = x", g.pick(g.variables...)+" # ("+g.number()+")"
	const margin = "\n      "
	return g.pick(a, b, a+` \/ `+b, `\E i, j \in 0..1 : i + j > `+g.pick(g.variables...),
		margin+`\/ `+a+margin+`\/ `+b,
		margin+`x + y >= 0 => /\ `+a+margin+`              /\ `+b)
}

func (g *generator) target() string {
	return g.pick(append([]string{"f[x]", "r.x"}, g.variables...)...)
}

func (g *generator) block(depth int, inWith bool) string {
	var b strings.Builder
	for range 1 + g.IntN(3) {
		b.WriteString(g.label(inWith) + g.statement(depth, inWith) + ";\n")
	}
	return g.in("{\n"+b.String()+"}", "\n"+b.String())
}

func (g *generator) label(inWith bool) string {
	if inWith || g.inMacro || g.IntN(100) >= g.labelOdds {
		return ""
	}
	name := fmt.Sprint("L", len(g.labels))
	g.labels = append(g.labels, name)
	return name + g.pick(": ", ": ", ": ", ": ", ":+ ", ":- ")
}

func (g *generator) statement(depth int, inWith bool) string {
	inner := func() string { return g.block(depth+1, inWith) }
	switch n := g.IntN(20); {
	case n < 2 && depth < 2:
		s := g.in("if (", "if ") + g.test() + g.in(") ", " then") + inner()
		if g.IntN(3) == 0 {
			s += g.in(" else if (", "elsif ") + g.test() + g.in(") ", " then") + inner()
		}
		if g.IntN(2) == 0 {
			s += " else " + inner()
		}
		return s + g.in("", "end if")
	case n < 4 && depth < 2:
		return "either " + inner() + " or " + inner() + g.in("", "end either")
	case n < 6 && depth < 2:
		g.bound += 2
		u, w := fmt.Sprint("u", g.bound), fmt.Sprint("w", g.bound)
		head, outer := u+` \in {0, `+g.number()+"}, "+w+" = 1 - "+u, g.readable
		g.readable = append(outer[:len(outer):len(outer)], u, w)
		defer func() { g.readable = outer }()
		body := g.target() + " := " + g.number() + g.pick(";", ";", "; await "+g.test()+";", "; goto Done;")
		return g.in("with ("+head+") {"+body+"}", "with "+head+" do "+body+" end with")
	case n < 8 && depth < 2 && !inWith && !g.inMacro:
		test := g.test()
		if g.labelOdds == 100 { // in the dead code after such a loop, TLC's translator can miss a label and not notice
			test = g.pick(test, "TRUE")
		}
		return g.in("while (", "while ") + test + g.in(") ", " do") + inner() + g.in("", "end while")
	case n < 10 && g.macros > 0:
		return fmt.Sprintf("m%d(%s, %s)", g.IntN(g.macros), g.target(), g.number())
	case n < 13 && g.callable > 0:
		call := fmt.Sprintf("call p%d(%s)", g.IntN(g.callable), g.number())
		if g.procedure != "" {
			return g.pick(call, call+"; return", "call "+g.procedure+"("+g.number()+"); return", "return")
		}
		return call
	case n == 13 && !g.inMacro:
		return "goto " + g.pick(append([]string{"Done"}, g.labels...)...)
	case n == 14:
		return g.pick("skip", "await "+g.test(), "when "+g.test(), "assert ("+g.number()+") < 2", "print x")
	case n == 15:
		return g.pick("x := y || y := x", "f[1] := x || r.x := y || f[0] := 1 - @")
	}
	return g.target() + " := " + g.number()
}

// body declares locals, and writes statements that can use them.
func (g *generator) body(end, declarations, last string, locals ...string) string {
	g.variables, g.labels = append([]string{"x", "y"}, locals...), nil
	first := g.label(false)
	block := g.block(0, false)
	if g.procedure == "" && !g.inMacro && g.IntN(4) == 0 {
		block = g.in("while (TRUE) "+block+";", "while TRUE do "+block+" end while;")
	} else {
		block = "skip;" + g.in(block+";", block)
	}
	return declarations + g.in(" {\n", " begin\n") + first + block + last + g.in("}\n", " end "+end+";\n")
}

func generate(seed uint64, braces bool) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), braces: braces}
	g.labelOdds = []int{0, 0, 30, 60, 100}[g.IntN(5)]
	options := g.pick("", "wf", "sf", "wfNext", "nof", "termination", "noDoneDisjunct", "labelRoot At")
	if g.labelOdds < 100 {
		options += " label"
	}
	var b strings.Builder
	fmt.Fprintf(&b, "---- MODULE G%d ----\nEXTENDS Naturals, Sequences, TLC\n(* PlusCal options (%s) *)\n", seed, options)
	b.WriteString("(* --" + g.pick("", "fair ") + "algorithm G" + g.in(" {", "") + "\n")
	b.WriteString("variables x \\in 0..1, y = x; f = [i \\in 0..1 |-> 0], r = [x |-> 0];\n")
	b.WriteString(g.in("define { Low == x * y }\n", "define Low == x * y end define;\n"))
	g.inMacro, g.readable = true, []string{"given"}
	for range g.IntN(3) {
		fmt.Fprintf(&b, "macro m%d(place, given)%s", g.macros, g.body("macro", "", "", "place"))
		g.macros++
	}
	g.inMacro, g.readable = false, nil
	for range g.IntN(2) * (1 + g.IntN(2)) {
		g.procedure = fmt.Sprint("p", g.callable)
		last := g.pick("End: return;", "End: return;", "")
		fmt.Fprintf(&b, "procedure %s(a%s)%s", g.procedure, g.pick("", " = 0"), g.body("procedure", " variable v = a;", last, "a", "v"))
		g.callable++
	}
	g.procedure = ""
	processes := g.IntN(3)
	if processes == 0 {
		b.WriteString(g.body("algorithm", "", "") + g.in("}", ""))
	}
	for i := range processes {
		head := g.pick(fmt.Sprintf(`P%d = %d + 1`, i, 5*i), fmt.Sprintf(`P%d \in {%d}`, i, 5*i), fmt.Sprintf(`P%d \in 10 + %d..10 + 1`, i, i*7))
		b.WriteString(g.pick("", "fair ", "fair+ ") + g.in("process ("+head+")", "process "+head))
		b.WriteString(g.body("process", g.pick(" variable v = y;", ` variable v \in {0};`), "", "v"))
		if i == processes-1 {
			b.WriteString(g.in("}", "end algorithm"))
		}
	}
	return b.String() + " *)\n====\n"
}
