// Package specgen makes random TLA+ specs that load and have finitely many states, and shrinks them, for tests
// that hold one engine against another.
//
// Expressions are made from a type downwards, so values of different kinds never meet by accident. An operator
// that can fail is put under a guard, except now and then in the specs that are picked to risk errors. A variable
// whose type can grow is bounded by a last conjunct of each action, or by a constraint.
//
// Some specs have several modules, and overrides in the model file. All that a module defines goes into the scope
// of the expressions that follow, so instances, overrides and recursion meet every other construct.
package specgen

import (
	"fmt"
	"math/rand/v2"
	"strconv"

	"kinduct/internal/tla/source"
)

// Family is a sort of spec.
type Family uint8

// The families.
const (
	// Safety specs use the whole language, and have invariants, action properties and constraints.
	Safety Family = iota
	// Resizable specs are mostly about the set Node, and stay small with up to four nodes.
	Resizable
	// Temporal specs are small, and have fairness and temporal properties. They raise no errors.
	Temporal
)

// binding is a name in scope, or an expression that cannot fail.
type binding struct {
	text string
	typ  *typ
}

// visible is what the module that is being written can use.
type visible struct {
	module    string
	tuple     string // the name of the tuple of its variables
	variables []binding
	bounds    []string // for each variable, what an action must add to keep it finite
	scope     []binding
	operators []operator
	actions   []string // each gives every variable a value
	relations []string // predicates of a step, for where every variable has a next value
	formulas  []string // temporal
}

type generator struct {
	*rand.Rand
	Family
	visible
	spec      Spec
	nodes     float64 // the most that the spec is meant for
	risky     bool
	iterates  bool // it may fold, or recur to a depth that the state sets, which is slow to encode
	names     int
	favourite binding // what an update should mostly start from
	targets   []target
}

// Generate returns the spec of a family for a seed.
func Generate(family Family, seed uint64) *Spec {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, uint64(family))), Family: family}
	g.spec.nodes = oneOf(g, 2, 2, 3)
	g.nodes = [...]float64{Safety: float64(g.spec.nodes), Resizable: 4, Temporal: 3}[family]
	g.risky = family != Temporal && g.chance(25)
	g.iterates = family != Temporal && g.chance(20)
	g.spec.typedValues = family == Safety && g.risky && g.chance(15)
	g.spec.deadlock = family != Temporal && g.chance(40)
	g.module, g.tuple = oneOf(g, Root, Root, Root, Root, base), "vars"

	g.declareVariables([...]float64{Safety: 3000, Resizable: 20000, Temporal: 150}[family])
	declared := g.visible
	g.helpers()
	if g.chance(35) {
		g.instantiateInner(1)
	}
	if g.module == base {
		g.helper()
		g.action()
		g.extendBase(len(declared.scope))
	}
	if g.targets != nil && g.chance(30) {
		g.override(declared)
	}
	for want := oneOf(g, 1, 2, 2, 3); len(g.actions) < want; {
		g.action()
	}
	if family == Temporal {
		for range 2 {
			g.define(propertyRole, "Live", g.temporal(g.IntN(2)))
		}
	} else {
		g.safetyProperties()
	}
	return &g.spec
}

func file(text string) *source.File { return &source.File{Path: "Generated.tla", Text: text} }

func oneOf[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

func (g *generator) fresh(prefix string) string {
	g.names++
	return prefix + strconv.Itoa(g.names)
}

func (g *generator) define(r role, prefix string, body *term) string {
	name := g.fresh(prefix)
	g.add(definition{role: r, head: name, body: body})
	return name
}

func (g *generator) add(d definition) {
	d.module = g.module
	g.spec.definitions = append(g.spec.definitions, d)
}

// under makes a term with more names in scope.
func (g *generator) under(body func() *term, names ...binding) *term {
	outer := g.scope
	g.scope = append(outer[:len(outer):len(outer)], names...)
	defer func() { g.scope = outer }()
	return body()
}

func initName(variable string) string  { return "Init_" + variable }
func unchanged(variable string) string { return "UNCHANGED " + variable }

// declareVariables picks variables whose values make up to about budget states.
func (g *generator) declareVariables(budget float64) {
	for _, name := range []string{"x", "y", "z"}[:oneOf(g, 1, 2, 2, 2, 3, 3)] {
		t := g.anyType(2, min(budget, 700))
		if name == "x" && g.Family != Temporal && g.chance(8) {
			t = g.nestedKeys()
		}
		budget /= t.count(g.nodes)
		init := &term{form: name + " = $1", kids: []*term{g.expr(t, g.IntN(2))}}
		if t.count(g.nodes) <= 16 && g.chance(25) {
			init = &term{form: name + ` \in ` + t.values(), simplest: name + " = " + t.simplest()}
		}
		g.add(definition{role: initRole, head: initName(name), body: init})
		g.spec.variables = append(g.spec.variables, name)
		g.variables = append(g.variables, binding{name, t})
		g.scope = append(g.scope, binding{name, t})

		bound := g.bound(binding{name, t})
		if bound != "" && g.Family == Safety && g.chance(25) {
			bound = ""
			g.define(constraintRole, "Within", &term{form: g.fits(name, t)})
		}
		g.bounds = append(g.bounds, bound)
	}
}

// bound is what an action must add to keep a variable finite.
func (g *generator) bound(v binding) string {
	if !v.typ.grows() {
		return ""
	}
	return ` /\ ` + g.fits(v.text+"'", v.typ)
}

func (g *generator) action() {
	if g.chance(35) {
		name := g.define(actionRole, "Act", g.actionBody())
		g.actions = append(g.actions, name)
		g.fairness("%s_vars(" + name + ")")
		g.targets = append(g.targets, target{module: g.module, name: name})
		return
	}
	param := binding{g.fresh("p"), g.memberType()}
	whole := param.typ.count(g.nodes) <= 4 && g.chance(70)
	domain := typed(setOf(param.typ), param.typ.values())
	if !whole {
		domain = g.expr(setOf(param.typ), 1)
	}
	call := g.fresh("Do") + "(" + param.text + ")"
	g.add(definition{head: call, body: g.under(g.actionBody, param)})
	name := g.define(actionRole, "Act", &term{form: `\E ` + param.text + ` \in $1 : ` + call, kids: []*term{domain}})
	g.actions = append(g.actions, name)
	if whole && g.chance(50) {
		g.fairness(`\A ` + param.text + ` \in ` + param.typ.values() + " : %s_vars(" + call + ")")
	} else {
		g.fairness("%s_vars(" + name + ")")
	}
}

func (g *generator) fairness(format string) {
	if g.Family == Temporal && g.chance(75) {
		g.define(fairnessRole, "Fair", &term{form: fmt.Sprintf(format, oneOf(g, "WF", "WF", "SF"))})
	}
}

func (g *generator) actionBody() *term {
	guard := typed(boolType, "TRUE")
	switch {
	case g.actions != nil && g.chance(8):
		guard = g.maybeNot(g.enabled())
	case g.chance(65):
		guard = g.expr(boolType, 1+g.IntN(2))
	}
	body := &term{form: "$1", kids: []*term{guard}}
	outer, moved := g.scope, g.IntN(len(g.variables))
	for i, v := range g.variables {
		update := &term{form: unchanged(v.text), simplest: unchanged(v.text)}
		if i == moved || g.chance(35) {
			update = &term{form: "$1" + g.bounds[i], kids: []*term{g.update(v, 1)}, simplest: update.simplest}
			if g.chance(20) {
				g.scope = append(g.scope[:len(g.scope):len(g.scope)], binding{v.text + "'", v.typ})
			}
		}
		body.kids = append(body.kids, update)
		body.form += ` /\ $` + strconv.Itoa(len(body.kids))
	}
	if g.scope = outer; g.chance(8) {
		body.kids = append(body.kids, g.motion())
		body.form += ` /\ $` + strconv.Itoa(len(body.kids))
	}
	return body
}

// update gives v its next value.
func (g *generator) update(v binding, depth int) *term {
	step := func(form string, kids ...*term) *term {
		return &term{form: form, kids: kids, simplest: unchanged(v.text)}
	}
	inner := func() *term { return g.update(v, depth-1) }
	if depth > 0 {
		name, t := g.fresh("u"), g.memberType()
		switch g.IntN(16) {
		case 0:
			return step("IF $1 THEN $2 ELSE $3", g.expr(boolType, 1), inner(), inner())
		case 1:
			return step(`$1 \/ ($2 /\ $3)`, inner(), g.expr(boolType, 1), inner())
		case 2:
			return step(`\E `+name+` \in $1 : $2`, g.expr(setOf(t), 1), g.under(inner, binding{name, t}))
		case 3:
			return step("LET "+name+" == $1 IN $2", g.expr(t, 1), g.under(inner, binding{name, t}))
		case 4:
			return step("CASE $1 -> $2 [] OTHER -> "+unchanged(v.text), g.expr(boolType, 1), inner())
		case 5:
			return step(v.text+`' \in $1`, g.expr(setOf(v.typ), 1))
		}
	}
	g.favourite = v
	defer func() { g.favourite = binding{} }()
	return step(v.text+"' = $1", g.construct(v.typ, 1+g.IntN(2)))
}
