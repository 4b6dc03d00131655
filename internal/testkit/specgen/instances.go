package specgen

// Modules that are instantiated: Base, which Root also extends, and inner modules with variables of their own.

import (
	"slices"
	"strconv"
	"strings"
)

// twin names the instance of Base.
const twin = "Twin"

// substitution collects the WITH of an instance.
type substitution struct {
	parts []string
	kids  []*term
}

func (s *substitution) put(name, lambda string, value *term) {
	s.kids = append(s.kids, value)
	s.parts = append(s.parts, name+" <- "+lambda+"$"+strconv.Itoa(len(s.kids)))
}

func (s *substitution) instance(head, module string) definition {
	form := "INSTANCE " + module + " "
	if s.parts != nil {
		form += "WITH " + strings.Join(s.parts, ", ")
	}
	return definition{role: instanceRole, head: head, body: &term{form: form, kids: s.kids}}
}

func (g *generator) inInner() bool { return g.module != Root && g.module != base }

// constant makes an expression that sees only the given names.
func (g *generator) constant(t *typ, names ...binding) *term {
	outer := g.visible
	defer func() { g.visible = outer }()
	g.visible = visible{scope: names}
	return g.expr(t, 1)
}

// adopt makes the definitions of another module visible under a prefix. Its actions are only tests here.
func (g *generator) adopt(prefix string, from visible) {
	for _, b := range from.scope {
		g.scope = append(g.scope, binding{prefix + b.text, b.typ})
	}
	for _, op := range from.operators {
		g.operators = append(g.operators, operator{prefix + op.name, op.params, op.result})
	}
	for _, name := range slices.Concat(from.actions, from.relations) {
		g.relations = append(g.relations, prefix+name)
	}
	for _, name := range from.formulas {
		g.formulas = append(g.formulas, prefix+name)
	}
}

// exports adds what a module is instantiated for: questions about its actions, whose answers depend on what
// ENABLED binds and on what a prime reaches.
func (g *generator) exports() {
	g.relations = append(g.relations, g.define(helperRole, "Moves", g.motion()))
	g.scope = append(g.scope, binding{g.define(helperRole, "Able", g.enabled()), boolType})
	forms := []string{"[][%v]_%t"}
	if g.Family == Temporal {
		forms = []string{"WF_%t(%v)", "WF_%t(%v)", "SF_%t(%v)", "[]<><<%v>>_%t"}
	}
	form := strings.NewReplacer("%v", oneOf(g, g.actions...), "%t", g.tuple).Replace(oneOf(g, forms...))
	g.formulas = append(g.formulas, g.define(helperRole, "Formula", &term{form: form}))
}

// extendBase ends Base, whose first names are its variables, and starts Root with an instance of it.
func (g *generator) extendBase(declared int) {
	g.exports()
	from := g.visible
	from.scope, g.module = from.scope[declared:], Root
	var with substitution
	for _, v := range g.variables {
		if g.chance(50) {
			with.put(v.text, "", g.expr(v.typ, 1))
		}
	}
	if g.chance(25) {
		with.put("Leader", "", g.constant(nodeType))
	}
	g.add(with.instance(twin, base))
	g.adopt(twin+"!", from)
}

// instantiateInner writes a module with two variables, which may have inner modules to the depth, and adds
// one or two instances of it.
func (g *generator) instantiateInner(depth int) {
	// Each variable has the type of one of ours, so that ours can stand for it.
	models := []binding{oneOf(g, g.variables...), oneOf(g, g.variables...)}
	constant := binding{g.fresh("k"), g.scalarType()}
	op := operator{g.fresh("K"), []param{{typ: g.memberType()}}, g.scalarType()}
	from := g.writeInner(models, constant, op, depth)

	for i := range oneOf(g, 1, 1, 2) {
		var with substitution
		r := g.rules(op.result, 1)
		with.put(constant.text, "", g.constant(constant.typ))
		with.put(op.name, "LAMBDA "+r.bound+" : ", g.constant(op.result, binding{r.bound, op.params[0].typ}))

		head := g.fresh("I")
		prefix, plain := head+"!", g.chance(40)
		var params []binding
		if !plain && g.chance(35) {
			params = []binding{{g.fresh("q"), oneOf(g, models[0].typ, g.scalarType())}}
			argument := g.leaf(params[0].typ)
			if g.inInner() { // the prefix is also written in the modules outside
				argument = g.literal(params[0].typ)
			}
			prefix = head + "(" + argument.text() + ")!"
			head += "(" + params[0].text + ")"
		}
		if params == nil && i == 0 && g.chance(25) {
			head, prefix = "", ""
		}
		for j, v := range from.variables {
			value := typed(v.typ, models[j].text)
			if !plain && g.chance(75) {
				value = g.under(func() *term { return g.expr(v.typ, 1) }, params...)
			}
			with.put(v.text, "", value)
		}
		g.add(with.instance(head, from.module))
		g.adopt(prefix, from)
		if plain {
			g.borrowAction(prefix+from.actions[0], models)
		}
	}
}

// writeInner returns what the module defines.
func (g *generator) writeInner(models []binding, constant binding, op operator, depth int) visible {
	outer := g.visible
	defer func() { g.visible = outer }()
	m := inner{name: g.fresh("Inner"), constants: []string{constant.text, op.name + "(_)"}}
	g.visible = visible{module: m.name, scope: []binding{constant}, operators: []operator{op}}
	for _, model := range models {
		v := binding{g.fresh("a"), model.typ}
		m.variables = append(m.variables, v.text)
		g.variables, g.scope = append(g.variables, v), append(g.scope, v)
		g.bounds = append(g.bounds, g.bound(v))
	}
	g.spec.inners = append(g.spec.inners, m)
	g.tuple = g.define(helperRole, "vars", &term{form: "<<" + strings.Join(m.variables, ", ") + ">>"})
	declared := len(g.scope)

	g.helper()
	if depth > 0 && g.chance(20) {
		g.instantiateInner(depth - 1)
	}
	g.actions = append(g.actions, g.define(helperRole, "Step", g.actionBody()))
	g.exports()
	g.scope, g.operators = g.scope[declared:], g.operators[1:]
	return g.visible
}

// borrowAction makes an action of an instance, in which the given variables stand for its own, one of ours.
func (g *generator) borrowAction(action string, moved []binding) {
	body := &term{form: action}
	for _, v := range g.variables {
		if !slices.Contains(moved, v) {
			body.kids = append(body.kids, &term{form: unchanged(v.text), simplest: unchanged(v.text)})
			body.form += ` /\ $` + strconv.Itoa(len(body.kids))
		}
	}
	if g.inInner() {
		g.actions = append(g.actions, g.define(helperRole, "Step", body))
		return
	}
	g.actions = append(g.actions, g.define(actionRole, "Act", body))
	g.fairness("%s_vars(" + g.actions[len(g.actions)-1] + ")")
}
