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
	visible     map[string]*symbol // what a nested module sees of the module around it
	standIns    []*core.Def        // the substitutes that are definitions of their own
	declared    []declaration
}

// hasTemporalSubstitute says that a statement whose levels are right in its own module may have wrong ones here.
func (in *instantiation) hasTemporalSubstitute() bool {
	for _, e := range in.substitutes {
		if e.Level == core.TemporalLevel {
			return true
		}
	}
	return false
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
		params = append(params, l.parametersOf(l.locate(name, src.siblings, src.library), name.Pos)...)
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
	seen := map[string]bool{}
	params = slices.DeleteFunc(params, func(p parameter) (again bool) {
		again, seen[p.Name.Text] = seen[p.Name.Text], true
		return again
	})
	l.parameters[src.tree] = params
	return params
}

func (m *module) instantiate(u *syntax.Instance, inLet bool) {
	src := m.locate(u.Module, m.nested, m.library)
	set(&m.instantiated, src.tree, true)
	in := &instantiation{outer: m.in, prefix: m.in.prefix, visible: src.outer}
	if u.Name.Text != "" {
		if m.repeats(u.Name, instanceSort, len(u.Params)) {
			return
		}
		in.prefix += u.Name.Text + "!"
	}
	mark := len(m.shadowed)
	arguments := m.bindParams(u.Params)
	in.leading = slices.Concat(m.in.leading, arguments)
	m.substitute(u, m.parametersOf(src, u.Module.Pos), in, inLet)
	m.popTo(mark)

	instance := m.require(u.Module, src, in)
	members := m.export(u, instance.exports, len(in.substitutes) > 0)
	if u.Name.Text != "" {
		for i, s := range members {
			// The substitutions of a named instance also stand around what it has from a shared module.
			if s.def != nil && !m.replaced[s.name] && len(s.leading) == 0 && instance.in == in && instance.isResubstituted(s) {
				members[i] = instance.crossing(s)
			}
		}
		s := &symbol{name: u.Name.Text, pos: u.Name.Pos, params: arities(u.Params), unit: u, home: m}
		s.instance, s.arguments = newMembers(instance.name, members, m.replaced), arguments
		m.introduce(s, u.Local, inLet)
		return
	}
	for _, s := range members {
		m.adopt(s, u.Local, false, u.Module.Pos)
	}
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
	m.nameSubstitutes(params, in)
}

// nameSubstitutes makes a definition of each substitute that ENABLED must tell from the variables in it.
func (m *module) nameSubstitutes(params []parameter, in *instantiation) {
	var taken []*core.Expr // the variables that stand for themselves or for a parameter
	for _, s := range in.visible {
		if s.declared && s.expr != nil {
			taken = append(taken, s.expr)
		}
	}
	for _, p := range params {
		name, e := p.Name.Text, in.substitutes[p.Name.Text]
		isVariable := e.Op == core.VarRef || e.Op == core.Call && e.Def.Substitute
		same := func(other *core.Expr) bool { return other.Var == e.Var && other.Def == e.Def }
		switch {
		case !p.variable:
		case isVariable && !slices.ContainsFunc(taken, same):
			taken = append(taken, e)
		default:
			s := &symbol{name: name, leading: in.leading, def: &core.Def{Name: in.prefix + name, Substitute: true, Pos: e.Pos}}
			m.symbols, in.standIns = append(m.symbols, s), append(in.standIns, s.def)
			m.complete(s, nil, e)
			in.substitutes[name] = m.use(s, e.Pos, nil, nil)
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
