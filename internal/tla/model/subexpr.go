package model

// A name such as Op(a)!2!label(b) selects a part of a definition. The steps are followed on the syntax tree,
// noting the values that they give to bound names. The definition is then elaborated once more with those
// values, and the part is picked up on the way.

import (
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

type selection struct {
	wanted syntax.Expr
	given  map[string]*core.Expr
	bound  []*core.Local // all that the elaboration binds
	found  *core.Expr
	open   *core.Def // see target
}

func (m *module) label(e *syntax.Label) *core.Expr {
	if m.labels == nil {
		m.labels = map[syntax.Expr][]*syntax.Label{}
	}
	if !slices.Contains(m.labels[m.owner], e) {
		m.labels[m.owner] = append(m.labels[m.owner], e)
	}
	return m.body(e.Body)
}

func bodyOf(unit syntax.Unit) syntax.Expr {
	switch u := unit.(type) {
	case *syntax.OpDef:
		return u.Body
	case *syntax.FuncDef:
		return u.Body
	case *syntax.Assume:
		return u.Body
	case *syntax.Theorem:
		return u.Body
	}
	return nil
}

func (m *module) subexpression(t target) *core.Expr {
	args := m.stepArguments(t.open, t.symbol, t.at.Pos, t.args)
	if len(t.rest) == 1 && t.rest[0].Kind == syntax.BodyStep {
		return m.use(t.symbol, t.at.Pos, t.given, args)
	}
	if t.theorem != nil {
		t.stateTheorem()
	}
	t.symbol = t.original()
	sel := &selection{wanted: bodyOf(t.unit), given: map[string]*core.Expr{}, open: t.open}
	if sel.wanted == nil || t.def.Body == nil {
		m.failf(t.at.Pos, "%s has no parts to select with !", t.name)
	}
	switch u := t.unit.(type) {
	case *syntax.OpDef:
		for i, p := range u.Params {
			sel.given[p.Name.Text] = args[i]
		}
	case *syntax.FuncDef:
		if t.rest[0].Kind != syntax.NameStep {
			sel.wanted = &syntax.FuncLit{Bounds: u.Bounds, Body: u.Body}
		}
	}
	for _, step := range t.rest {
		m.descend(t.home, sel, step)
	}
	if field, ok := sel.wanted.(*syntax.String); ok { // it may be the f of r.f, which is no expression of its own
		return m.expr(field)
	}
	t.home.outOfTurn(sel, func() { t.home.definitionBody(t.unit) })
	if sel.found == nil || slices.ContainsFunc(core.FreeLocals(sel.found), func(l *core.Local) bool { return slices.Contains(sel.bound, l) }) {
		return m.refuse(t.at.Pos, t.def.Body.Level, "selecting this part of %s is not supported", t.name)
	}
	if t.given != nil {
		return core.Subst(sel.found, t.given)
	}
	return sel.found
}

func (m *module) descend(home *module, sel *selection, step syntax.Step) {
	var params []syntax.Param
	plain := func(names []syntax.Name) {
		for _, name := range names {
			params = append(params, syntax.Param{Name: name})
		}
	}
	var next syntax.Expr
	switch e := unlabelled(sel.wanted); step.Kind {
	case syntax.BodyStep:
		return
	case syntax.NameStep:
		for _, label := range home.labels[sel.wanted] {
			if label.Name.Text == step.Name.Text {
				plain(label.Params)
				next = label.Body
			}
		}
		if let, ok := e.(*syntax.Let); ok && next == nil {
			for _, unit := range let.Units {
				if def, ok := unit.(*syntax.OpDef); ok && def.Name.Text == step.Name.Text {
					params, next = def.Params, def.Body
				}
			}
		}
	case syntax.IndexStep, syntax.LastStep:
		parts, index := operands(e), step.Index
		if step.Kind == syntax.LastStep {
			index = len(parts)
		}
		if 1 <= index && index <= len(parts) {
			next = parts[index-1]
		}
	default:
		var bounds []syntax.Bound
		if bounds, next = binderParts(e); step.Kind == syntax.ArgsStep || sel.open != nil {
			plain(boundNames(bounds))
		}
	}
	if next == nil {
		m.failf(step.Name.Pos, "the expression has no such part")
	}
	selector := &symbol{name: "this selector", params: arities(params)}
	for i, arg := range m.stepArguments(sel.open, selector, step.Name.Pos, step.Args) {
		sel.given[params[i].Name.Text] = arg
	}
	sel.wanted = next
}

// stepArguments elaborates the arguments of a step. In a path that is passed as an operator none are written, and
// they become parameters of that operator.
func (m *module) stepArguments(open *core.Def, s *symbol, at source.Pos, args []syntax.Expr) []*core.Expr {
	if open == nil || len(args) > 0 {
		return m.arguments(s, at, args)
	}
	params := freshParams(s.params)
	open.Params = append(open.Params, params...)
	return references(params)
}

func unlabelled(e syntax.Expr) syntax.Expr {
	for {
		label, ok := e.(*syntax.Label)
		if !ok {
			return e
		}
		e = label.Body
	}
}

func binderParts(expr syntax.Expr) ([]syntax.Bound, syntax.Expr) {
	switch e := expr.(type) {
	case *syntax.Quantifier:
		return e.Bounds, e.Body
	case *syntax.Choose:
		return []syntax.Bound{e.Bound}, e.Body
	case *syntax.SetFilter:
		return []syntax.Bound{e.Bound}, e.Body
	case *syntax.SetMap:
		return e.Bounds, e.Body
	case *syntax.FuncLit:
		return e.Bounds, e.Body
	}
	return nil, nil
}

// operands lists what !1, !2 and so on select. A field or an arm of a CASE counts as a pair.
func operands(expr syntax.Expr) (parts []syntax.Expr) {
	pair := func(a, b syntax.Expr) { parts = append(parts, &syntax.Tuple{Elems: []syntax.Expr{a, b}}) }
	switch e := expr.(type) {
	case *syntax.Apply:
		return e.Args
	case *syntax.Path:
		for _, step := range e.Steps {
			parts = append(parts, step.Args...)
		}
	case *syntax.Junction:
		return e.Items
	case *syntax.SetLit:
		return e.Elems
	case *syntax.Tuple:
		return e.Elems
	case *syntax.FuncSet:
		return []syntax.Expr{e.Domain, e.Range}
	case *syntax.Select:
		switch len(e.Args) {
		case 0:
			return []syntax.Expr{e.Base, &syntax.String{Node: e.Node, Value: e.Field.Text}}
		case 1:
			return []syntax.Expr{e.Base, e.Args[0]}
		}
		return []syntax.Expr{e.Base}
	case *syntax.Record:
		for _, field := range e.Fields {
			parts = append(parts, field.Value)
		}
	case *syntax.Except:
		parts = append(parts, e.Base)
		for _, update := range e.Updates {
			parts = append(parts, update.Value)
		}
	case *syntax.If:
		return []syntax.Expr{e.Cond, e.Then, e.Else}
	case *syntax.Case:
		for _, arm := range e.Arms {
			pair(arm.Guard, arm.Value)
		}
		if e.Other != nil {
			pair(nil, e.Other)
		}
	case *syntax.Let:
		return []syntax.Expr{e.Body}
	case *syntax.Subscripted:
		if e.Kind == syntax.WeakFair || e.Kind == syntax.StrongFair {
			return []syntax.Expr{e.Sub, e.Action}
		}
		return []syntax.Expr{e.Action, e.Sub}
	case *syntax.AssumeProve:
		return append(slices.Clone(e.Assumptions), e.Goal)
	}
	bounds, _ := binderParts(expr)
	for _, b := range bounds {
		parts = append(parts, b.Domain)
	}
	return parts
}
