package model

import (
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

// instantiation is what an INSTANCE gives to its module and to those that the module extends.
type instantiation struct {
	root        bool
	outer       *instantiation
	prefix      string
	substitutes map[string]*core.Expr
	leading     []*core.Local // the bound names that the substitutes may use
	modules     map[*syntax.Module]*module
}

// parameter is a constant or a variable that a module declares.
type parameter struct {
	syntax.Param
	variable bool
}

func (l *loader) parametersOf(src moduleSource, at source.Pos) []parameter {
	if known, ok := l.parameters[src.tree]; ok || src.tree == nil {
		return known
	}
	defer l.enter(src.tree, at)()
	var params []parameter
	for _, name := range src.tree.Extends {
		for _, p := range l.parametersOf(l.locate(name, src.siblings, src.library), name.Pos) {
			if !slices.Contains(params, p) {
				params = append(params, p)
			}
		}
	}
	for _, unit := range src.tree.Units {
		switch u := unit.(type) {
		case *syntax.Variables:
			for _, name := range u.Names {
				params = append(params, parameter{Param: syntax.Param{Name: name}, variable: true})
			}
		case *syntax.Constants:
			for _, p := range u.Params {
				params = append(params, parameter{Param: p})
			}
		}
	}
	l.parameters[src.tree] = params
	return params
}

func (m *module) instantiate(u *syntax.Instance, inLet bool) {
	src := m.locate(u.Module, m.nested, m.library)
	in := &instantiation{outer: m.in, prefix: m.in.prefix}
	if u.Name.Text != "" {
		m.requireNew(u.Name)
		in.prefix += u.Name.Text + "!"
	}
	mark := len(m.shadowed)
	arguments := m.bindParams(u.Params)
	in.leading = slices.Concat(m.in.leading, arguments)
	m.substitute(u, m.parametersOf(src, u.Module.Pos), in, inLet)
	m.popTo(mark)

	instance := m.require(u.Module, src, in)
	if u.Name.Text != "" {
		s := &symbol{name: u.Name.Text, pos: u.Name.Pos, params: arities(u.Params), unit: u, home: m}
		s.instance, s.arguments = instance, arguments
		m.introduce(s, u.Local, inLet)
		return
	}
	for _, s := range instance.exports {
		if s.declared {
			continue
		}
		if m.replaced[s.name] && s.def != nil && s.home.in == in {
			s = m.forwarder(s)
		}
		m.adopt(s, u.Local, u.Module.Pos)
	}
}

// forwarder stands for a definition that an INSTANCE brings in. As in TLC, replacing it in the model file
// leaves the uses inside the instance alone; the form [Module] reaches those.
func (m *module) forwarder(inner *symbol) *symbol {
	s := m.newDefinition(syntax.Name{Text: inner.name, Pos: inner.pos}, inner.params, false)
	params := freshParams(inner.params)
	m.complete(s, params, m.use(inner, inner.pos, nil, references(params)))
	return s
}

// substitute finds what each parameter stands for: what WITH says, or else the name as it is here.
func (m *module) substitute(u *syntax.Instance, params []parameter, in *instantiation, inLet bool) {
	given := map[string]syntax.Expr{}
	for _, with := range u.With {
		if !slices.ContainsFunc(params, func(p parameter) bool { return p.Name.Text == with.Name.Text }) {
			var names []string
			for _, p := range params {
				names = append(names, p.Name.Text)
			}
			err := source.Errorf(with.Name.Pos, "module %s has no constant or variable %s", u.Module.Text, with.Name.Text)
			m.fail(err.Hintf("%s", didYouMean(with.Name.Text, names)))
		}
		if given[with.Name.Text] != nil {
			m.failf(with.Name.Pos, "%s is substituted twice", with.Name.Text)
		}
		given[with.Name.Text] = with.Value
	}
	hasVariables := slices.ContainsFunc(params, func(p parameter) bool { return p.variable })
	in.substitutes = map[string]*core.Expr{}
	for _, p := range params {
		name, with := p.Name.Text, given[p.Name.Text]
		if with == nil {
			if m.names[name] == nil {
				m.fail(source.Errorf(u.Module.Pos, "nothing stands for %s of module %s", name, u.Module.Text).
					Hintf("define %s here, or add WITH %s <- ...", name, name))
			}
			with = &syntax.Apply{Node: syntax.Node{Start: u.Module.Pos}, Name: syntax.Name{Text: name, Pos: u.Module.Pos}}
		}
		e := m.argument(with, p.Arity)
		if p.variable && e.Level > core.StateLevel || !p.variable && hasVariables && e.Level > core.ConstantLevel {
			m.failf(with.Pos(), "%s cannot stand for %s of module %s", e.Level, name, u.Module.Text)
		}
		if inLet {
			e = m.lift(e, in)
		}
		in.substitutes[name] = e
	}
	for _, p := range params {
		name := p.Name.Text
		if e := in.substitutes[name]; p.variable && e.Op != core.VarRef && (e.Op != core.Call || !e.Def.Substitute) {
			s := &symbol{name: name, leading: in.leading, def: &core.Def{Name: in.prefix + name, Substitute: true, Pos: e.Pos}}
			m.symbols = append(m.symbols, s)
			m.complete(s, nil, e)
			in.substitutes[name] = m.use(s, e.Pos, nil, nil)
		}
	}
}

// noteEnabled records, for the instances around it, that ENABLED is said of an action.
func (m *module) noteEnabled(action *core.Expr) {
	for in := m.in; in != nil; in = in.outer {
		for _, e := range in.substitutes {
			if e.Op == core.Call && e.Def.Substitute && !slices.Contains(e.Def.EnabledIn, action.Pos.File) {
				e.Def.EnabledIn = append(e.Def.EnabledIn, action.Pos.File)
			}
		}
	}
}

// lift lets the definitions of an instance in a LET stand outside it: its definitions are written out in a
// substitute, and the bound names that are left become parameters.
func (m *module) lift(e *core.Expr, in *instantiation) *core.Expr {
	e = core.Rewrite(e, func(part *core.Expr) *core.Expr {
		if part.Op == core.Call && part.Def.Local && part.Def.Body != nil {
			part, _ = core.Unfold(part)
		}
		return part
	})
	for _, local := range core.FreeLocals(e) {
		if !slices.Contains(in.leading, local) {
			in.leading = append(in.leading, local)
		}
	}
	return e
}
