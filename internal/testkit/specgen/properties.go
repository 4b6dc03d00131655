package specgen

import (
	"fmt"
	"strings"
)

func (g *generator) maybeNot(p *term) *term {
	if g.chance(50) {
		return typed(boolType, "~$1", p)
	}
	return p
}

// enabled asks whether an action can be taken.
func (g *generator) enabled() *term {
	action := &term{form: oneOf(g, g.actions...)}
	switch g.IntN(8) {
	case 0:
		action = g.update(oneOf(g, g.variables...), 1) // which leaves the other variables open
		if !g.risky {
			return typed(boolType, "ENABLED $1", action)
		}
	case 1, 2:
		action = &term{form: `$1 /\ $2`, kids: []*term{action, g.motion()}}
	}
	if g.module == Root && g.chance(25) { // in an instantiated module, TLC gives this another meaning than TLA+
		return typed(boolType, "Can($1)", action)
	}
	return typed(boolType, oneOf(g, "ENABLED $1", "ENABLED $1", "ENABLED <<$1>>_"+g.tuple), action)
}

// probe compares something that was defined with another value, so that a wrong meaning shows in a verdict.
func (g *generator) probe() *term {
	if g.operators != nil && g.chance(40) {
		op := oneOf(g, g.operators...)
		return g.maybeNot(typed(boolType, "$1 = $2", g.rules(op.result, 1).call(op), g.leaf(op.result)))
	}
	b := oneOf(g, g.scope[len(g.scope)/2:]...)
	return g.maybeNot(typed(boolType, b.text+" = $1", g.leaf(b.typ)))
}

// relation is a predicate of a state and the next.
func (g *generator) relation() *term {
	if g.chance(55) {
		return g.motion()
	}
	var primed []binding
	for _, b := range g.scope {
		primed = append(primed, binding{b.text + "'", b.typ})
	}
	return g.under(func() *term {
		v := oneOf(g, g.variables...)
		return typed(boolType, v.text+"' = "+v.text+` \/ $1`, g.expr(boolType, 2))
	}, primed...)
}

// motion says that an expression changes, or does not, in ways that need arguments to be passed by name.
func (g *generator) motion() *term {
	if g.relations != nil && g.chance(60) {
		return g.maybeNot(typed(boolType, oneOf(g, g.relations...)))
	}
	form := oneOf(g, "$1' = $1", "UNCHANGED $1", "Same($1)", "Through(Same, 1, $1)", "Through(LAMBDA %v : %v' = %v, 2, $1)",
		"LET %v == $1 IN %v' = %v", "Carry(2, $1') = $1", "Carry(1, $1)' = $1", "Same(Carry(1, $1))")
	return g.maybeNot(g.rules(boolType, 1).make(form, g.expr(g.relevantType(), g.IntN(2))))
}

func (g *generator) safetyProperties() {
	var inits []string
	for _, v := range g.variables {
		inits = append(inits, initName(v.text))
	}
	for range 3 {
		p, v := g.expr(boolType, 2+g.IntN(2)), oneOf(g, g.variables...)
		switch g.IntN(8) {
		case 0, 1, 2: // true at first, so that a violation takes steps
			p = typed(boolType, "("+strings.Join(inits, ` /\ `)+`) \/ $1`, p)
		case 3, 4:
			p = typed(boolType, v.text+` # $1 \/ $2`, g.literal(v.typ), p)
		case 5:
			p = typed(boolType, "$1 => $2", p, g.enabled())
		case 6:
			p = g.probe()
		}
		g.define(invariantRole, "Inv", p)
	}
	if v := oneOf(g, g.variables...); g.chance(30) {
		g.define(invariantRole, "Typed", typed(boolType, v.text+` \in `+oneOf(g, v.typ.values(), v.typ.infinite())))
	}
	if g.chance(30) || g.relations != nil && g.chance(60) {
		g.define(propertyRole, "Prop", &term{form: "[][" + g.define(relationRole, "Rel", g.relation()) + "]_vars"})
	}
	if g.formulas != nil && g.chance(50) {
		g.define(propertyRole, "Refines", &term{form: oneOf(g, g.formulas...)})
	}
	if g.Family == Safety && g.chance(10) {
		g.define(actionConstraintRole, "Allowed", g.relation())
	}
}

// temporal keeps to the formulas that TLC can check.
func (g *generator) temporal(depth int) *term {
	formula := func(form string, kids ...*term) *term { return &term{form: form, kids: kids, simplest: "<>FALSE"} }
	inner := func() *term { return g.temporal(depth - 1) }
	state := func() *term {
		if v := oneOf(g, g.variables...); g.chance(50) {
			return typed(boolType, v.text+oneOf(g, " = ", " # ")+"$1", g.literal(v.typ))
		}
		if g.chance(20) { // true at one size, and not at another
			return typed(boolType, "Cardinality(Node) = "+oneOf(g, "2", "3")+` \/ $1`, g.expr(boolType, 1))
		}
		return g.expr(boolType, 1+g.IntN(2))
	}
	if depth > 0 {
		if n := g.fresh("n"); g.chance(30) {
			return formula(oneOf(g, `\A `, `\A `, `\E `)+n+` \in Node : $1`, g.under(inner, binding{n, nodeType}))
		}
		return formula(oneOf(g, `$1 /\ $2`, `$1 \/ $2`, `$1 => $2`, `~$1 \/ $2`), inner(), inner())
	}
	if g.formulas != nil && g.chance(50) {
		return formula(oneOf(g, g.formulas...))
	}
	switch g.IntN(6) {
	case 0:
		return formula(fmt.Sprintf(oneOf(g, "[]<><<%s>>_vars", "<>[][%s]_vars", "WF_vars(%s)", "SF_vars(%s)"), oneOf(g, g.actions...)))
	case 1, 2:
		return formula(oneOf(g, "$1 ~> $2", "$1 ~> $2", "[]($1 => []$2)", `<>($1 /\ <>$2)`), state(), state())
	}
	return formula(oneOf(g, "<>$1", "[]<>$1", "<>[]$1"), state())
}
