package model

import (
	"math"
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

// recursiveGroup follows the definitions of one module or LET, and the RECURSIVE declarations among them.
type recursiveGroup struct {
	inLet    bool
	units    []syntax.Unit
	defs     []*core.Def
	promised []*symbol
	open     int // how many of promised are not yet defined
	first    int // the first of defs that may have called one of those
	symbols  int // likewise of the loader's symbols, which include the definitions of instances
}

// definition elaborates a unit that a module and a LET can both have.
func (m *module) definition(unit syntax.Unit, group *recursiveGroup) {
	switch u := unit.(type) {
	case *syntax.Recursive:
		m.promise(u, group)
	case *syntax.OpDef:
		m.define(u, u.Name, arities(u.Params), u.Local, group)
	case *syntax.FuncDef:
		m.define(u, u.Name, nil, u.Local, group)
	case *syntax.Instance:
		m.instantiate(u, group.inLet)
	}
}

func (m *module) newDefinition(name syntax.Name, params []int, inLet bool) *symbol {
	s := &symbol{name: name.Text, pos: name.Pos, params: params, home: m, context: m.in, library: m.library}
	s.def = &core.Def{Name: name.Text, Local: inLet, Library: m.library, Pos: name.Pos}
	if !inLet {
		s.def.Name, s.leading = m.in.prefix+name.Text, m.in.leading
		m.symbols = append(m.symbols, s)
		m.noteOverridden(s)
	}
	return s
}

func (m *module) introduce(s *symbol, local, inLet bool) {
	if inLet {
		m.push(s)
	} else {
		m.add(s, local)
	}
}

func (m *module) promise(u *syntax.Recursive, group *recursiveGroup) {
	m.recursion = true
	if group.open == 0 {
		group.first, group.symbols = len(group.defs), len(m.symbols)
	}
	for _, p := range u.Params {
		m.requireNew(p.Name)
		s := m.newDefinition(p.Name, group.paramsOf(p), group.inLet)
		s.promised, s.def.Recursive = true, true
		s.def.Params = append(slices.Clip(s.leading), freshParams(s.params)...)
		m.introduce(s, false, group.inLet)
		group.promised = append(group.promised, s)
		group.open++
	}
}

// paramsOf looks ahead for the parameters of a recursive operator, since RECURSIVE does not say which are operators.
func (g *recursiveGroup) paramsOf(p syntax.Param) []int {
	for _, unit := range g.units {
		if def, ok := unit.(*syntax.OpDef); ok && def.Name.Text == p.Name.Text && len(def.Params) == p.Arity {
			return arities(def.Params)
		}
	}
	return make([]int, p.Arity)
}

func (m *module) define(unit syntax.Unit, name syntax.Name, params []int, local bool, group *recursiveGroup) {
	s := m.names[name.Text]
	promised := s != nil && s.promised && slices.Contains(group.promised, s)
	if !promised {
		m.requireNew(name)
		s = m.newDefinition(name, params, group.inLet)
	} else if !slices.Equal(params, s.params) {
		m.fail(source.Errorf(name.Pos, "%s does not have the parameters that RECURSIVE declared at %s", s.name, s.pos).
			Hintf("it was declared with %s", count(len(s.params), "parameter")))
	}
	s.unit, s.promised, s.def.Pos = unit, false, name.Pos
	locals, body := m.definitionBody(unit)
	m.complete(s, locals, m.asInTLC(s, locals, body))
	if !promised || local { // RECURSIVE has introduced it, but not as LOCAL
		m.introduce(s, local, group.inLet)
	}
	group.defs = append(group.defs, s.def)
	if promised {
		if group.open--; group.open == 0 {
			core.Relevel(append(defsOf(m.symbols[group.symbols:]), group.defs[group.first:]...)...)
		}
	}
}

func defsOf(symbols []*symbol) []*core.Def {
	defs := make([]*core.Def, len(symbols))
	for i, s := range symbols {
		defs[i] = s.def
	}
	return defs
}

func (m *module) definitionBody(unit syntax.Unit) (params []*core.Local, body *core.Expr) {
	defer m.popTo(len(m.shadowed))
	switch u := unit.(type) {
	case *syntax.OpDef:
		params = m.bindParams(u.Params)
		return params, m.body(u.Body)
	case *syntax.FuncDef:
		return nil, m.functionDefinition(u)
	}
	return nil, m.body(bodyOf(unit))
}

// body elaborates an expression that has labels of its own.
func (m *module) body(e syntax.Expr) *core.Expr {
	outer := m.owner
	m.owner = e
	defer func() { m.owner = outer }()
	return m.expr(e)
}

// complete gives a definition its body. The parameters of enclosing instances become its own first ones.
func (m *module) complete(s *symbol, params []*core.Local, body *core.Expr) {
	if len(s.leading) > 0 {
		own := make([]*core.Local, len(s.leading))
		renaming := map[*core.Local]*core.Expr{}
		for i, local := range s.leading {
			own[i] = m.newLocal(local.Name, local.Arity)
			renaming[local] = reference(own[i])
		}
		params, body = append(own, params...), core.Subst(body, renaming)
	}
	s.def.Params, s.def.Body = params, body
}

func (m *module) closeGroup(group *recursiveGroup) {
	for _, s := range group.promised {
		if s.promised {
			m.failf(s.pos, "%s is declared RECURSIVE but never defined", s.name)
		}
		if group.inLet {
			s.def.Recursive = false
			core.Walk(s.def.Body, func(e *core.Expr) bool {
				s.def.Recursive = s.def.Recursive || e.Def == s.def
				return !s.def.Recursive
			})
		}
	}
}

func (m *module) functionDefinition(u *syntax.FuncDef) *core.Expr {
	domains := m.domains(u.Bounds)
	self := m.newLocal(u.Name.Text, 0)
	m.push(&symbol{name: self.Name, pos: u.Name.Pos, expr: core.Use(self)})
	argument, domain := m.bindArgument(u.Bounds, domains)
	e := m.binder(core.Func, u.Name.Pos, argument, domain, m.body(u.Body))
	core.Walk(e.Args[1], func(part *core.Expr) bool {
		if part.Local == self {
			e.Op, e.Local = core.RecFunc, self
		}
		return e.Op == core.Func
	})
	return e
}

func (m *module) let(e *syntax.Let) *core.Expr {
	defer m.popTo(len(m.shadowed))
	found := m.selection != nil && m.selection.found != nil
	group := recursiveGroup{inLet: true, units: e.Units}
	for _, unit := range e.Units {
		m.definition(unit, &group)
	}
	m.closeGroup(&group)
	wrap := func(body *core.Expr) *core.Expr {
		if len(group.defs) == 0 {
			return body
		}
		return core.Finish(&core.Expr{Op: core.Let, Defs: group.defs, Args: []*core.Expr{body}, Pos: e.Pos()})
	}
	body := m.expr(e.Body)
	if sel := m.selection; sel != nil && sel.found != nil && !found {
		sel.found = wrap(sel.found)
	}
	return wrap(body)
}

// markRecursion sets Recursive on just the definitions that lie on a cycle of calls, by Tarjan's algorithm.
func (l *loader) markRecursion() {
	const done = math.MaxInt
	low := map[*core.Def]int{}
	var stack []*core.Def
	var visit func(def *core.Def)
	visit = func(def *core.Def) {
		index := len(stack)
		low[def], def.Recursive = index, false
		stack = append(stack, def)
		core.Walk(def.Body, func(e *core.Expr) bool {
			if callee := e.Def; callee != nil && !callee.Local {
				if _, seen := low[callee]; !seen {
					visit(callee)
				}
				def.Recursive = def.Recursive || low[callee] != done
				low[def] = min(low[def], low[callee])
			}
			return true
		})
		if low[def] == index {
			for _, member := range stack[index:] {
				low[member] = done
			}
			stack = stack[:index]
		}
	}
	for _, s := range slices.Concat(l.symbols, l.operators) {
		if _, seen := low[s.def]; !seen {
			visit(s.def)
		}
	}
}
