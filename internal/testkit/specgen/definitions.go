package specgen

// Definitions with parameters, and the model file's overrides of definitions.

import (
	"slices"
	"strconv"
	"strings"
)

// operator is a definition with parameters, or a parameter that is itself an operator.
type operator struct {
	name   string
	params []param
	result *typ
}

type param struct {
	typ   *typ
	takes *typ // not nil for an operator from takes to typ
	depth bool // it counts down a recursion, so it should be small
}

// target is a definition that a model file can override. An action has no result.
type target struct {
	module, name string
	params       []param
	result       *typ
}

func (g *generator) helpers() {
	for range g.IntN(3) {
		g.helper()
	}
}

// helper adds a definition: plain, with a parameter, with an operator for a parameter, or recursive.
func (g *generator) helper() {
	t, other := g.relevantType(), g.relevantType()
	var params []param
	switch g.IntN(7) {
	case 0:
		params = []param{{typ: other}}
	case 1:
		params = []param{{typ: t, takes: other}, {typ: other}}
	case 2:
		g.recursive(t, other)
		return
	}
	name := g.fresh("Def")
	g.add(g.abstraction(name, params, func() *term { return g.expr(t, 2) }))
	g.targets = append(g.targets, target{g.module, name, params, t})
	if params == nil {
		g.scope = append(g.scope, binding{name, t})
	} else {
		g.operators = append(g.operators, operator{name, params, t})
	}
}

// abstraction makes a definition whose body sees the parameters.
func (g *generator) abstraction(head string, params []param, body func() *term) definition {
	outer := g.visible
	defer func() { g.visible = outer }()
	var names []string
	for _, p := range params {
		name := g.fresh("q")
		if p.takes == nil {
			g.scope = append(slices.Clip(g.scope), binding{name, p.typ})
		} else {
			g.operators = append(slices.Clip(g.operators), operator{name, []param{{typ: p.takes}}, p.typ})
			name += "(_)"
		}
		names = append(names, name)
	}
	if names != nil {
		head += "(" + strings.Join(names, ", ") + ")"
	}
	return definition{head: head, body: body()}
}

// recursive adds an operator that counts its first argument down.
func (g *generator) recursive(t, other *typ) {
	name, params := g.fresh("Rec"), []param{{typ: intType, depth: true}, {typ: other}}
	d := g.abstraction(name, params, func() *term {
		n, r := g.scope[len(g.scope)-2].text, g.rules(t, 2)
		return r.make("IF "+n+" <= 0 THEN $1 ELSE LET %v == "+name+"("+n+" - 1, $2) IN $3", r.sub(t), r.leaf(other), r.body(t, t))
	})
	d.preface = "RECURSIVE " + name + "(_, _)\n"
	g.add(d)
	g.operators = append(g.operators, operator{name, params, t})
}

// apply calls an operator in scope. It returns nil if none has the type.
func (r rules) apply() *term {
	fitting := slices.DeleteFunc(slices.Clone(r.operators), func(op operator) bool { return !op.result.is(r.t) })
	if len(fitting) == 0 {
		return nil
	}
	return r.call(oneOf(r.generator, fitting...))
}

func (r rules) call(op operator) *term {
	var kids []*term
	kid := func(t *term) string {
		kids = append(kids, t)
		return "$" + strconv.Itoa(len(kids))
	}
	var args []string
	for _, p := range op.params {
		switch named := r.operatorNamed(p); {
		case named != "":
			args = append(args, named)
		case p.takes != nil:
			args = append(args, "LAMBDA %v : "+kid(r.under(func() *term { return r.sub(p.typ) }, binding{r.bound, p.takes})))
		case p.depth && r.iterates:
			args = append(args, kid(r.leaf(intType))+" % 3")
		case p.depth:
			args = append(args, r.oneOf("1", "2"))
		default:
			args = append(args, kid(r.sub(p.typ)))
		}
	}
	return r.make(op.name+"("+strings.Join(args, ", ")+")", kids...)
}

// operatorNamed finds an operator that can stand for a parameter, if there is one.
func (g *generator) operatorNamed(p param) string {
	for _, op := range g.operators {
		if first := op.params[0]; len(op.params) == 1 && first.typ.is(p.takes) && op.result.is(p.typ) && !strings.Contains(op.name, "(") {
			return op.name
		}
	}
	return ""
}

// override has the model file replace a definition. The replacement sees only the variables, and at times the
// original through an instance, so that it cannot come to call itself.
func (g *generator) override(declared visible) {
	t, outer := oneOf(g, g.targets...), g.visible
	defer func() { g.visible = outer }()
	g.visible = declared
	g.module = Root
	where := ""
	if t.module != Root && (t.module != base || g.chance(35)) {
		where = "[" + t.module + "] "
	} else if t.module == base && t.params == nil && t.result != nil {
		g.scope = append(slices.Clip(g.scope), binding{twin + "!" + t.name, t.result})
	}
	d := g.abstraction(g.fresh("Alt"), t.params, func() *term {
		if t.result == nil {
			return g.actionBody()
		}
		return g.expr(t.result, 1)
	})
	d.role, d.preface = overrideRole, t.name+" <- "+where
	g.add(d)
}
