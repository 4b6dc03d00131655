package model

import (
	"maps"
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

// symbol is what a name stands for. One of expr, def, build, instance and theorem says how it is used.
type symbol struct {
	name   string
	pos    source.Pos
	params []int // the arity of each parameter

	// expr is a variable, a constant, a bound name or a substitute. If there are params, it is an OpRef.
	expr *core.Expr
	def  *core.Def
	// leading are the parameters of the enclosing instances, which def takes before its own.
	leading []*core.Local
	build   builder
	// instance is what a named INSTANCE offers, elaborated with arguments for its parameters.
	instance  *members
	arguments []*core.Local
	theorem   *syntax.Theorem // becomes def when it is first used

	// unit is the source of a definition. It is the same in every instance of its module.
	unit     syntax.Unit
	home     *module
	origin   origin
	context  *instantiation // the one under which a replacement of def is evaluated
	declared bool           // a parameter of its module, which an INSTANCE does not export
	variable bool
	library  bool
	promised bool // declared RECURSIVE and not yet defined
}

// module is an elaborated module, and while it is elaborated, the scope.
type module struct {
	*loader
	moduleSource
	name string
	in   *instantiation

	names       map[string]*symbol
	exports     []*symbol // in source order
	hidden      []*symbol // the LOCAL ones
	nested      map[string]moduleSource
	assumptions []*core.Named

	shadowed  []binding // how to take the names of binders and LETs out of scope again
	old       *core.Local
	labels    map[syntax.Expr][]*syntax.Label // by the body that they stand in
	owner     syntax.Expr                     // the innermost body of a definition or a label
	revisit   bool                            // a unit is elaborated out of turn, with later names in scope
	selection *selection
}

type binding struct {
	name string
	was  *symbol
}

func (m *module) lookup(name syntax.Name) *symbol {
	s := m.names[name.Text]
	if s == nil {
		s = languageSymbols[name.Text]
	}
	if s == nil {
		m.failUnknown(name)
	}
	return s
}

func (m *module) failUnknown(name syntax.Name) {
	err := source.Errorf(name.Pos, "%s is not defined", spelling(name.Text))
	switch home := builtinHome(name.Text); {
	case m.root == nil && slices.ContainsFunc(m.tree.Units, func(u syntax.Unit) bool { return definedName(u).Text == name.Text }):
		err.Hint = "a definition must come before its use, or be declared RECURSIVE"
	case home != "":
		err.Hintf("add %s to EXTENDS", home)
	default:
		err.Hint = didYouMean(name.Text, append(slices.Collect(maps.Keys(m.names)), "TRUE", "FALSE", "BOOLEAN", "STRING"))
	}
	m.fail(err)
}

func spelling(name string) string {
	if name == "-." {
		return "the prefix -"
	}
	return name
}

func definedName(unit syntax.Unit) syntax.Name {
	switch u := unit.(type) {
	case *syntax.OpDef:
		return u.Name
	case *syntax.FuncDef:
		return u.Name
	}
	return syntax.Name{}
}

// push puts a name in scope until popTo.
func (m *module) push(s *symbol) {
	m.shadowed = append(m.shadowed, binding{s.name, m.names[s.name]})
	m.names[s.name] = s
}

func (m *module) popTo(mark int) {
	for _, b := range slices.Backward(m.shadowed[mark:]) {
		if m.names[b.name] = b.was; b.was == nil {
			delete(m.names, b.name)
		}
	}
	m.shadowed = m.shadowed[:mark]
}

func (m *module) newLocal(name string, arity int) *core.Local {
	local := &core.Local{Name: name, Arity: arity}
	m.locals = append(m.locals, local)
	if m.selection != nil {
		m.selection.bound = append(m.selection.bound, local)
	}
	return local
}

// bind puts a bound name or a parameter in scope.
func (m *module) bind(name syntax.Name, arity int) *core.Local {
	local := m.newLocal(name.Text, arity)
	m.alias(name, arity, reference(local))
	return local
}

// alias puts a name for an expression in scope.
func (m *module) alias(name syntax.Name, arity int, e *core.Expr) {
	m.requireNew(name)
	if m.selection != nil {
		if given := m.selection.given[name.Text]; given != nil && operatorArity(given) == arity {
			e = given
		}
	}
	m.push(&symbol{name: name.Text, pos: name.Pos, params: make([]int, arity), expr: e})
}

func (m *module) bindParams(params []syntax.Param) []*core.Local {
	locals := make([]*core.Local, len(params))
	for i, p := range params {
		locals[i] = m.bind(p.Name, p.Arity)
	}
	return locals
}

func reference(local *core.Local) *core.Expr {
	if local.Arity > 0 {
		return &core.Expr{Op: core.OpRef, Local: local}
	}
	return core.Use(local)
}

func references(locals []*core.Local) []*core.Expr {
	refs := make([]*core.Expr, len(locals))
	for i, local := range locals {
		refs[i] = reference(local)
	}
	return refs
}

func operatorArity(e *core.Expr) int {
	switch {
	case e.Op != core.OpRef:
		return 0
	case e.Def != nil:
		return len(e.Def.Params)
	}
	return e.Local.Arity
}

func arities(params []syntax.Param) []int {
	out := make([]int, len(params))
	for i, p := range params {
		out[i] = p.Arity
	}
	return out
}

func freshParams(arities []int) []*core.Local {
	locals := make([]*core.Local, len(arities))
	for i, arity := range arities {
		locals[i] = &core.Local{Name: string(rune('a' + i%26)), Arity: arity}
	}
	return locals
}

// add puts a symbol at the top level of the module.
func (m *module) add(s *symbol, local bool) {
	if m.names[s.name] != nil {
		same := func(other *symbol) bool { return other.name == s.name }
		m.exports, m.hidden = slices.DeleteFunc(m.exports, same), slices.DeleteFunc(m.hidden, same)
	}
	m.names[s.name] = s
	if local {
		m.hidden = append(m.hidden, s)
	} else {
		m.exports = append(m.exports, s)
	}
}
