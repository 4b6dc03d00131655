package model

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

// maxModules bounds the work of instances within instances, which can double with each module.
const maxModules = 20_000

// moduleSource is a module that is ready to be elaborated.
type moduleSource struct {
	tree    *syntax.Module // nil for a built-in module of primitives
	library bool
	// outer and siblings are what a nested module sees of the module around it.
	outer    map[string]*symbol
	siblings map[string]moduleSource
}

// locate finds the module that a name means in a module with these nested ones.
func (l *loader) locate(name syntax.Name, nested map[string]moduleSource, fromLibrary bool) moduleSource {
	if src, ok := nested[name.Text]; ok {
		return src
	}
	if f := l.find(name, fromLibrary); f != nil {
		return moduleSource{tree: f.tree, library: f.library}
	}
	if _, ok := builtinModules[name.Text]; !ok {
		l.failNoModule(name)
	}
	return moduleSource{library: true}
}

// enter guards against a module that needs itself. The caller defers what it returns.
func (l *loader) enter(tree *syntax.Module, at source.Pos) (leave func()) {
	if slices.Contains(l.active, tree) {
		l.failf(at, "module %s needs itself, through EXTENDS or INSTANCE", tree.Name.Text)
	}
	l.active = append(l.active, tree)
	return func() { l.active = l.active[:len(l.active)-1] }
}

// require returns a module as it is under an instantiation.
func (l *loader) require(name syntax.Name, src moduleSource, in *instantiation) *module {
	if src.tree == nil {
		return l.builtin(name.Text)
	}
	if len(l.parametersOf(src, name.Pos)) == 0 && src.outer == nil {
		if l.shared[src.tree] == nil {
			l.shared[src.tree] = l.elaborateAt(name.Pos, src, &instantiation{})
		}
		return l.shared[src.tree]
	}
	if in.modules[src.tree] == nil {
		m := l.elaborateAt(name.Pos, src, in)
		if in.modules == nil {
			in.modules = map[*syntax.Module]*module{}
		}
		in.modules[src.tree] = m
	}
	return in.modules[src.tree]
}

func (l *loader) elaborate(src moduleSource, in *instantiation) *module {
	return l.elaborateAt(src.tree.Name.Pos, src, in)
}

func (l *loader) elaborateAt(at source.Pos, src moduleSource, in *instantiation) *module {
	defer l.enter(src.tree, at)()
	if len(l.modules) >= maxModules {
		l.failf(at, "the spec has more than %d instances of modules, which is the limit", maxModules)
	}
	m := &module{
		loader: l, moduleSource: src, name: src.tree.Name.Text, in: in,
		names: make(map[string]*symbol, len(src.outer)+len(src.tree.Units)+32), nested: map[string]moduleSource{},
	}
	l.modules = append(l.modules, m)
	maps.Copy(m.names, src.outer)
	maps.Copy(m.nested, src.siblings)
	for _, name := range src.tree.Extends {
		m.extend(l.require(name, l.locate(name, src.siblings, src.library), in), name.Pos)
	}
	group := recursiveGroup{units: src.tree.Units}
	for _, unit := range src.tree.Units {
		m.unit(unit, &group)
	}
	m.closeGroup(&group)
	return m
}

func (m *module) extend(base *module, at source.Pos) {
	for _, s := range base.exports {
		m.adopt(s, false, true, at)
	}
	maps.Copy(m.nested, base.nested)
	for _, a := range base.assumptions {
		if !slices.Contains(m.assumptions, a) {
			m.assumptions = append(m.assumptions, a)
		}
	}
}

func (m *module) unit(unit syntax.Unit, group *recursiveGroup) {
	switch u := unit.(type) {
	case *syntax.Variables:
		for _, name := range u.Names {
			m.declare(parameter{Param: syntax.Param{Name: name}, variable: true})
		}
	case *syntax.Constants:
		for _, p := range u.Params {
			m.declare(parameter{Param: p})
		}
	case *syntax.Assume:
		m.assume(u)
	case *syntax.Theorem:
		m.theorem(u)
	case *syntax.Hide:
		m.hide(u)
	case *syntax.Module:
		src := moduleSource{tree: u, library: m.library, outer: maps.Clone(m.names), siblings: maps.Clone(m.nested)}
		m.nested[u.Name.Text] = src
		if m.thorough {
			m.elaborate(src, &instantiation{leading: m.in.leading})
		}
	default:
		m.definition(unit, group)
	}
}

func (m *module) declare(p parameter) {
	s := &symbol{name: p.Name.Text, pos: p.Name.Pos, params: make([]int, p.Arity), declared: true, variable: p.variable, home: m, context: m.in}
	if m.repeats(p.Name, s.sort(), p.Arity) {
		return
	}
	switch s.expr = m.in.substitutes[s.name]; {
	case s.expr != nil:
	case p.variable && m.in.root:
		s.expr = core.Ref(m.rootVariable(s.name))
	case p.variable:
		s.expr = core.Ref(&core.Variable{Name: s.name})
	case p.Arity == 0 && m.in.root:
		s.expr = core.ConstOf(m.rootConstant(p.Name))
	case p.Arity == 0:
		s.expr = core.ConstOf(&core.Constant{Name: s.name, Pos: s.pos})
	default:
		s.def = &core.Def{Name: s.name, Params: freshParams(s.params), Pos: s.pos}
		s.def.Body = m.refuse(s.pos, core.ConstantLevel, "the constant operator %s has no value", s.name)
		if m.in.root {
			m.operators = append(m.operators, s)
		}
	}
	m.noteDeclared(s)
	m.add(s, false)
}

func (m *module) assume(u *syntax.Assume) {
	var e *core.Expr
	name := u.Name.Text
	if name == "" {
		name = fmt.Sprintf("ASSUME at %s:%d", filepath.Base(u.Name.Pos.File.Path), u.Name.Pos.Line)
		if !m.in.root && m.in.substitutes != nil && !m.thorough && !m.in.hasTemporalSubstitute() {
			return // TLC does not evaluate the assumptions of an instance, and their levels are right
		}
		e = m.body(u.Body)
	} else if m.repeats(u.Name, statementSort, 0) {
		e = m.body(u.Body)
	} else {
		s := m.newDefinition(u.Name, nil, false)
		s.unit = u
		m.complete(s, nil, m.body(u.Body))
		m.add(s, false)
		e = s.def.Body
	}
	if u.Axiom || m.in.substitutes != nil {
		return
	}
	if e.Level > core.ConstantLevel {
		m.failf(u.Body.Pos(), "an assumption must be constant, but this is %s", e.Level)
	}
	m.assumptions = append(m.assumptions, &core.Named{Name: name, Expr: e})
}

// theorem leaves a theorem alone until it is used: its statement may need a proof library's definitions.
func (m *module) theorem(u *syntax.Theorem) {
	if m.thorough || m.in.hasTemporalSubstitute() {
		m.body(u.Body)
	}
	if u.Name.Text != "" && !m.repeats(u.Name, statementSort, 0) {
		m.add(&symbol{name: u.Name.Text, pos: u.Name.Pos, theorem: u, unit: u, home: m, context: m.in, leading: m.in.leading}, false)
	}
}

// hide rejects a fact that is known to be no statement. The names that a proof introduces are not in scope here.
func (m *module) hide(u *syntax.Hide) {
	for _, fact := range u.Facts {
		e, ok := fact.(*syntax.Apply)
		if !ok {
			continue
		}
		s := cmp.Or(m.names[e.Name.Text], languageSymbols[e.Name.Text])
		if s != nil && s.sort() != statementSort && s.sort() != instanceSort && !m.isReusable(s) {
			m.fail(source.Errorf(e.Pos(), "HIDE takes only the names of theorems, assumptions and steps").
				Hintf("a definition is hidden with HIDE DEF"))
		}
	}
}

func (s *symbol) stateTheorem() {
	m, u := s.home, s.theorem
	if s.promised {
		m.failf(s.pos, "theorem %s is stated in terms of itself", s.name)
	}
	s.promised = true
	m.outOfTurn(nil, func() {
		body := m.body(u.Body)
		s.def = &core.Def{Name: m.in.prefix + s.name, Pos: s.pos}
		m.symbols = append(m.symbols, s)
		m.complete(s, nil, body)
	})
	s.theorem = nil
}

func (m *module) outOfTurn(sel *selection, elaborate func()) {
	revisit, selection, old := m.revisit, m.selection, m.old
	m.revisit, m.selection, m.old = true, sel, nil
	elaborate()
	m.revisit, m.selection, m.old = revisit, selection, old
}
