package model

import (
	"fmt"
	"slices"
	"strings"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
	"kinduct/internal/tla/value"
)

func (m *module) expr(e syntax.Expr) *core.Expr {
	out := m.translate(e)
	if m.selection != nil && m.selection.wanted == e {
		m.selection.found = out
	}
	return out
}

func (m *module) exprs(es []syntax.Expr) []*core.Expr {
	out := make([]*core.Expr, len(es))
	for i, e := range es {
		out[i] = m.expr(e)
	}
	return out
}

var subscriptedOps = [...]core.Op{
	syntax.Square: core.Square, syntax.Angle: core.Angle, syntax.WeakFair: core.WeakFair, syntax.StrongFair: core.StrongFair,
}

func (m *module) translate(expr syntax.Expr) *core.Expr {
	pos := expr.Pos()
	switch e := expr.(type) {
	case *syntax.Number:
		return literal(value.FromBig(e.Value), pos)
	case *syntax.Decimal:
		return m.refuse(pos, core.ConstantLevel, "real numbers such as %s are not supported", e.Text)
	case *syntax.String:
		return literal(m.model.Names.Str(e.Value), pos)
	case *syntax.Apply:
		return m.apply(e)
	case *syntax.Path:
		return m.path(e)
	case *syntax.Junction:
		return m.junction(e)
	case *syntax.Quantifier:
		return m.quantifier(e)
	case *syntax.Choose:
		return m.chooseAsTLC(m.singleBinder(core.Choose, pos, []syntax.Bound{e.Bound}, e.Body), pos)
	case *syntax.SetFilter:
		filter := m.singleBinder(core.Filter, pos, []syntax.Bound{e.Bound}, e.Body)
		filter.Bound[0].Parts = 0 // here alone TLC lets a longer tuple pass
		return filter
	case *syntax.FuncLit:
		return m.singleBinder(core.Func, pos, e.Bounds, e.Body)
	case *syntax.SetMap:
		defer m.popTo(len(m.shadowed))
		locals, domains := m.bindEach(e.Bounds)
		return m.checked(&core.Expr{Op: core.Map, Bound: locals, Args: append(domains, m.expr(e.Body)), Pos: pos})
	case *syntax.SetLit:
		return m.node(core.SetLit, pos, m.exprs(e.Elems)...)
	case *syntax.Tuple:
		return m.node(core.Tuple, pos, m.exprs(e.Elems)...)
	case *syntax.FuncSet:
		return m.node(core.FuncSet, pos, m.expr(e.Domain), m.expr(e.Range))
	case *syntax.Select:
		return m.node(core.Apply, pos, m.expr(e.Base), m.key(e.Selector))
	case *syntax.Record:
		return m.record(e)
	case *syntax.Except:
		function := m.expr(e.Base)
		for _, update := range e.Updates {
			function = m.update(pos, function, update.Path, update.Value)
		}
		return function
	case *syntax.Old:
		if m.old == nil {
			m.failf(pos, "@ has a meaning only in the new value of an EXCEPT")
		}
		return &core.Expr{Op: core.LocalRef, Local: m.old, Pos: pos}
	case *syntax.If:
		return m.node(core.If, pos, m.expr(e.Cond), m.expr(e.Then), m.expr(e.Else))
	case *syntax.Case:
		return m.cases(e)
	case *syntax.Let:
		return m.let(e)
	case *syntax.Label:
		return m.label(e)
	case *syntax.Subscripted:
		return m.node(subscriptedOps[e.Kind], pos, m.expr(e.Action), m.expr(e.Sub))
	case *syntax.AssumeProve:
		return m.assumeProve(e)
	}
	m.failf(pos, "a LAMBDA can stand only where an operator is passed")
	return nil
}

func literal(v value.Value, pos source.Pos) *core.Expr {
	return &core.Expr{Op: core.Lit, Value: v, Pos: pos}
}

func (m *module) node(op core.Op, pos source.Pos, args ...*core.Expr) *core.Expr {
	return m.checked(&core.Expr{Op: op, Args: args, Pos: pos})
}

// refuse makes an expression that loads, and gives this reason if it is ever needed.
func (l *loader) refuse(pos source.Pos, level core.Level, format string, args ...any) *core.Expr {
	return &core.Expr{Op: core.Refused, Level: level, Value: l.model.Names.Str(fmt.Sprintf(format, args...)), Pos: pos}
}

func (m *module) junction(e *syntax.Junction) *core.Expr {
	switch {
	case len(e.Items) == 1:
		return m.expr(e.Items[0])
	case e.And:
		return m.node(core.And, e.Pos(), m.exprs(e.Items)...)
	}
	return m.node(core.Or, e.Pos(), m.exprs(e.Items)...)
}

func (m *module) cases(e *syntax.Case) *core.Expr {
	var args []*core.Expr
	for _, arm := range e.Arms {
		args = append(args, m.expr(arm.Guard), m.expr(arm.Value))
	}
	if e.Other != nil {
		args = append(args, m.expr(e.Other))
	}
	return m.node(core.Case, e.Pos(), args...)
}

func (m *module) record(e *syntax.Record) *core.Expr {
	out := &core.Expr{Op: core.Record, Pos: e.Pos()}
	if e.Set {
		out.Op = core.RecordSet
	}
	for _, field := range e.Fields {
		name := value.Value(m.model.Names.Str(field.Name.Text))
		if slices.Contains(out.Fields, name) {
			m.failf(field.Name.Pos, "the field %s is given twice", field.Name.Text)
		}
		out.Fields, out.Args = append(out.Fields, name), append(out.Args, m.expr(field.Value))
	}
	return m.checked(out)
}

func (m *module) key(s syntax.Selector) *core.Expr {
	switch len(s.Args) {
	case 0:
		return literal(m.model.Names.Str(s.Field.Text), s.Field.Pos)
	case 1:
		return m.expr(s.Args[0])
	}
	return m.node(core.Tuple, s.Args[0].Pos(), m.exprs(s.Args)...)
}

func (m *module) update(pos source.Pos, function *core.Expr, path []syntax.Selector, newValue syntax.Expr) *core.Expr {
	key, old := m.key(path[0]), m.newLocal("@", 0)
	var replacement *core.Expr
	if len(path) > 1 {
		replacement = m.update(pos, &core.Expr{Op: core.LocalRef, Local: old, Pos: pos}, path[1:], newValue)
	} else {
		outer := m.old
		m.old = old
		replacement = m.expr(newValue)
		m.old = outer
	}
	return m.checked(&core.Expr{Op: core.Except, Bound: []*core.Local{old}, Args: []*core.Expr{function, key, replacement}, Pos: pos})
}

func (m *module) binder(op core.Op, pos source.Pos, local *core.Local, domain, body *core.Expr) *core.Expr {
	return m.checked(&core.Expr{Op: op, Bound: []*core.Local{local}, Args: []*core.Expr{domain, body}, Pos: pos})
}

func (m *module) singleBinder(op core.Op, pos source.Pos, bounds []syntax.Bound, body syntax.Expr) *core.Expr {
	defer m.popTo(len(m.shadowed))
	local, domain := m.bindArgument(bounds, m.domains(bounds))
	return m.binder(op, pos, local, domain, m.expr(body))
}

func (m *module) quantifier(e *syntax.Quantifier) *core.Expr {
	defer m.popTo(len(m.shadowed))
	locals, domains := m.bindEach(e.Bounds)
	body := m.expr(e.Body)
	if e.Temporal {
		return m.refuse(e.Pos(), core.TemporalLevel, `the temporal quantifiers \EE and \AA are not supported`)
	}
	op := core.Exists
	if e.Forall {
		op = core.Forall
	}
	for i, local := range slices.Backward(locals) {
		body = m.binder(op, e.Pos(), local, domains[i], body)
	}
	return body
}

// domains elaborates the domains of a binder, none of which sees its names.
func (m *module) domains(bounds []syntax.Bound) []*core.Expr {
	domains := make([]*core.Expr, len(bounds))
	for i, b := range bounds {
		if b.Domain == nil {
			domains[i] = &core.Expr{Op: core.Universe, Pos: b.Names[0].Pos}
		} else {
			domains[i] = m.expr(b.Domain)
		}
	}
	return domains
}

// bindEach binds one local for each name or tuple of names.
func (m *module) bindEach(bounds []syntax.Bound) (locals []*core.Local, domains []*core.Expr) {
	for i, domain := range m.domains(bounds) {
		if b := bounds[i]; b.Tuple {
			tuple := m.tupleLocal(bounds[i : i+1])
			m.bindParts(b.Names, core.Use(tuple))
			requireParts(tuple, b, domain)
			locals, domains = append(locals, tuple), append(domains, domain)
			continue
		}
		for _, name := range bounds[i].Names {
			locals, domains = append(locals, m.bind(name, 0)), append(domains, domain)
		}
	}
	return locals, domains
}

// bindArgument binds one local for all the names, as the argument of a function is one tuple.
func (m *module) bindArgument(bounds []syntax.Bound, domains []*core.Expr) (*core.Local, *core.Expr) {
	first := bounds[0]
	if len(bounds) == 1 && !first.Tuple && len(first.Names) == 1 {
		return m.bind(first.Names[0], 0), domains[0]
	}
	tuple := m.tupleLocal(bounds)
	if len(bounds) == 1 && first.Tuple {
		m.bindParts(first.Names, core.Use(tuple))
		requireParts(tuple, first, domains[0])
		return tuple, domains[0]
	}
	var factors []*core.Expr
	for i, b := range bounds {
		if b.Tuple {
			m.bindParts(b.Names, part(core.Use(tuple), len(factors), b.Names[0].Pos))
			factors = append(factors, m.matching(b, domains[i]))
			continue
		}
		for _, name := range b.Names {
			m.alias(name, 0, part(core.Use(tuple), len(factors), name.Pos))
			factors = append(factors, domains[i])
		}
	}
	return tuple, m.node(core.Product, domains[0].Pos, factors...)
}

// requireParts notes the length of a pattern, unless the domain plainly has only tuples of that length.
func requireParts(tuple *core.Local, b syntax.Bound, domain *core.Expr) {
	if domain.Op != core.Product || len(domain.Args) != len(b.Names) {
		tuple.Parts, tuple.Pos = len(b.Names), b.Names[0].Pos
	}
}

// matching is a domain that fails on a member that does not fit its pattern.
func (m *module) matching(b syntax.Bound, domain *core.Expr) *core.Expr {
	tuple := m.tupleLocal([]syntax.Bound{b})
	if requireParts(tuple, b, domain); tuple.Parts == 0 {
		return domain
	}
	return m.binder(core.Filter, domain.Pos, tuple, domain, core.Conj())
}

func (m *module) tupleLocal(bounds []syntax.Bound) *core.Local {
	var names []string
	for _, name := range boundNames(bounds) {
		names = append(names, name.Text)
	}
	return m.newLocal(strings.Join(names, "_"), 0)
}

func boundNames(bounds []syntax.Bound) []syntax.Name {
	var names []syntax.Name
	for _, b := range bounds {
		names = append(names, b.Names...)
	}
	return names
}

func (m *module) bindParts(names []syntax.Name, tuple *core.Expr) {
	for i, name := range names {
		m.alias(name, 0, part(tuple, i, name.Pos))
	}
}

func part(tuple *core.Expr, i int, pos source.Pos) *core.Expr {
	return &core.Expr{Op: core.Apply, Args: []*core.Expr{tuple, literal(value.Int(i+1), pos)}, Pos: pos}
}

// assumeProve only checks the names of a theorem's statement.
func (m *module) assumeProve(e *syntax.AssumeProve) *core.Expr {
	defer m.popTo(len(m.shadowed))
	for _, assumption := range e.Assumptions {
		declaration, ok := assumption.(*syntax.New)
		if !ok {
			m.expr(assumption)
			continue
		}
		if declaration.Domain != nil {
			m.expr(declaration.Domain)
		}
		m.bind(declaration.Param.Name, declaration.Param.Arity)
	}
	return m.refuse(e.Pos(), m.expr(e.Goal).Level, "ASSUME ... PROVE has no value")
}
