package specgen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"kinduct/internal/tla/syntax"
)

// term is a piece of a spec that can shrink. In form, $1 to $9 stand for kids.
type term struct {
	form string
	kids []*term
	// simplest is what the term shrinks to. A part of it with the same simplest and typ can take its place.
	simplest string
	typ      *typ
}

func (t *term) String() string {
	pairs := make([]string, 0, 2*len(t.kids))
	for i, kid := range t.kids {
		pairs = append(pairs, "$"+strconv.Itoa(i+1), "("+kid.String()+")")
	}
	return strings.NewReplacer(pairs...).Replace(t.form)
}

// text leaves out the parentheses that are not needed.
func (t *term) text() string {
	e, err := syntax.ParseExpr(file(t.String()))
	if err != nil {
		panic(err)
	}
	return syntax.Format(e)
}

type role uint8

const (
	helperRole role = iota
	initRole
	actionRole
	fairnessRole
	constraintRole
	actionConstraintRole
	invariantRole
	propertyRole
)

// definition is a line of a spec. The role says where else its name is listed.
type definition struct {
	role role
	head string
	body *term
}

// Spec is a module named Generated, with its model file. It has the constants Node, a set of model values,
// Leader, which is one of them, and the model value Nil.
type Spec struct {
	variables   []string
	definitions []definition
	nodes       int
	deadlock    bool
}

// prelude holds the definitions and modules that a spec gets if it mentions them.
var prelude = []struct{ mention, module, text string }{
	{mention: "Fold", module: "FiniteSetsExt, SequencesExt"},
	{mention: "Bag", module: "Bags"},
	{mention: "SeqsUpTo(", text: `SeqsUpTo(S, n) == UNION {[1..k -> S] : k \in 0..n}`},
	{mention: "Partial(", text: `Partial(S, T) == UNION {[D -> T] : D \in SUBSET S}`},
	{mention: "Always(", text: `Always(S, v) == [k \in S |-> v]`},
	{mention: "Twice(", text: `Twice(F(_), v) == F(F(v))`},
	{mention: "Largest(", text: `Largest(S) == CHOOSE m \in S : \A k \in S : k <= m`},
	{mention: "Total(", text: "RECURSIVE Total(_)\n" +
		`Total(S) == IF S = {} THEN 0 ELSE LET k == CHOOSE m \in S : TRUE IN k + Total(S \ {k})`},
	{mention: "Mirror(", text: "RECURSIVE Mirror(_)\nMirror(s) == IF s = <<>> THEN s ELSE Append(Mirror(Tail(s)), Head(s))"},
	{mention: "Repeat(", text: "RECURSIVE Repeat(_, _)\nRepeat(v, n) == IF n <= 0 THEN <<>> ELSE <<v>> \\o Repeat(v, n - 1)"},
}

// Module returns the text of Generated.tla.
func (s *Spec) Module() string {
	var body strings.Builder
	fmt.Fprintf(&body, "vars == <<%s>>\n", strings.Join(s.variables, ", "))
	for _, d := range s.definitions {
		fmt.Fprintf(&body, "%s == %s\n", d.head, d.body.text())
	}
	fmt.Fprintf(&body, "Init == %s\n", strings.Join(s.heads(initRole), ` /\ `))
	fmt.Fprintf(&body, "Next == %s\n", strings.Join(s.heads(actionRole), ` \/ `))
	fmt.Fprintf(&body, "Spec == %s\n", strings.Join(append([]string{`Init /\ [][Next]_vars`}, s.heads(fairnessRole)...), ` /\ `))

	var modules, helpers string
	for _, entry := range prelude {
		switch {
		case !strings.Contains(body.String(), entry.mention):
		case entry.module != "":
			modules += ", " + entry.module
		default:
			helpers += entry.text + "\n"
		}
	}
	return "---- MODULE Generated ----\nEXTENDS Integers, Sequences, FiniteSets, TLC" + modules +
		"\nCONSTANTS Node, Leader, Nil\nVARIABLES " + strings.Join(s.variables, ", ") + "\n" +
		helpers + body.String() + "====\n"
}

// Config returns the text of Generated.cfg.
func (s *Spec) Config() string {
	text := fmt.Sprintf("SPECIFICATION Spec\nCONSTANTS Node = {%s} Leader = n1 Nil = Nil\n",
		strings.Join([]string{"n1", "n2", "n3"}[:s.nodes], ", "))
	for r, keyword := range [...]string{
		constraintRole: "CONSTRAINT", actionConstraintRole: "ACTION_CONSTRAINT",
		invariantRole: "INVARIANT", propertyRole: "PROPERTY",
	} {
		if names := s.heads(role(r)); keyword != "" && names != nil {
			text += keyword + " " + strings.Join(names, " ") + "\n"
		}
	}
	if !s.deadlock {
		text += "CHECK_DEADLOCK FALSE\n"
	}
	return text
}

func (s *Spec) heads(r role) (names []string) {
	for _, d := range s.definitions {
		if d.role == r {
			names = append(names, d.head)
		}
	}
	return names
}

func (s *Spec) clone() *Spec {
	c := *s
	c.variables, c.definitions = slices.Clone(s.variables), slices.Clone(s.definitions)
	return &c
}
