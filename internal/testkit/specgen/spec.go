package specgen

import (
	"fmt"
	"slices"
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

func (t *term) String() string { return t.fill((*term).String) }

func (t *term) fill(text func(*term) string) string {
	parts := strings.Split(t.form, "$")
	for i, part := range parts[1:] {
		parts[i+1] = "(" + text(t.kids[part[0]-'1']) + ")" + part[1:]
	}
	return strings.Join(parts, "")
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
	instanceRole
	overrideRole
	initRole
	actionRole
	fairnessRole
	constraintRole
	actionConstraintRole
	invariantRole
	relationRole // a predicate of a step, which a property says always holds
	propertyRole
)

// definition is a line of a module. The role says where else its name is listed.
type definition struct {
	role   role
	module string
	head   string // empty for an unnamed instance
	body   *term
	// preface is the line before it, or for an override what stands before its name in the model file.
	preface string
}

func (d definition) name() string {
	name, _, _ := strings.Cut(d.head, "(")
	return name
}

func (d definition) text() string {
	switch {
	case d.head == "":
		return d.body.fill((*term).text)
	case d.role == instanceRole:
		return d.head + " == " + d.body.fill((*term).text)
	case d.role == overrideRole:
		return d.head + " == " + d.body.text()
	}
	return d.preface + d.head + " == " + d.body.text()
}

// The modules whose names are fixed. Base, if there is one, declares the variables of Root, which extends it.
const (
	Root   = "Generated"
	base   = "Base"
	common = "Common"
)

// inner is a module that is only instantiated.
type inner struct {
	name      string
	constants []string
	variables []string
}

// Spec is the module Root, with its model file and the modules that it uses. It has the constants Node, a set
// of model values, Leader, which is one of them, and the model value Nil.
type Spec struct {
	variables   []string
	inners      []inner
	definitions []definition
	nodes       int
	typedValues bool // the model values have types, so that a comparison with Nil is an error
	deadlock    bool
}

// WithNodes returns the spec with a model file that lists so many nodes.
func (s *Spec) WithNodes(n int) *Spec {
	c := s.clone()
	c.nodes = n
	return c
}

// Nodes is how many nodes the model file lists.
func (s *Spec) Nodes() int { return s.nodes }

// WithOneProperty returns the spec with just one of its invariants and properties, which the number picks.
func (s *Spec) WithOneProperty(pick int) *Spec {
	c := s.clone()
	names := append(s.names(invariantRole), s.names(propertyRole)...)
	for i, d := range c.definitions {
		if slices.Contains(names, d.head) && d.head != names[pick%len(names)] {
			c.definitions[i].role = helperRole
		}
	}
	return c
}

// Reporting returns the spec with nothing that can be violated. In its place it prints, as strings that hold
// TLA+ expressions, each state with the values of the invariants, and each step with those of the relations.
func (s *Spec) Reporting() *Spec {
	c := s.clone()
	for i, d := range c.definitions {
		if d.role == invariantRole || d.role == propertyRole {
			c.definitions[i].role = helperRole
		}
	}
	report := func(r role, name, form string, values []string) {
		printed := fmt.Sprintf("PrintT(ToString(<<%q, %s>>))", name, strings.Join(values, ", "))
		c.definitions = append(c.definitions, definition{role: r, module: Root, head: name, body: &term{form: fmt.Sprintf(form, printed)}})
	}
	report(invariantRole, "States", "%s", append([]string{"vars"}, s.names(invariantRole)...))
	report(propertyRole, "Steps", "[][vars' = vars \\/ %s]_vars", append([]string{"vars", "vars'"}, s.names(relationRole)...))
	c.deadlock = false
	return c
}

func (s *Spec) names(r role) (names []string) {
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
