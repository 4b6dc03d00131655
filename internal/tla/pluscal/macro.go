package pluscal

// A macro is expanded where its call is parsed. So one that calls another holds that one's text, and the free names
// there can be its own parameters, as with TLC's translator.

import (
	"slices"

	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

type macro struct {
	params []syntax.Name
	body   []*stmt
}

func (p *parser) macro() {
	p.expect("macro")
	name, m := p.name(), &macro{}
	if p.macros[name.Text] != nil {
		failf(name.Pos, "there is already a macro %s", name.Text)
	}
	p.parenthesised(func() { m.params = append(m.params, p.name()) })
	p.routine = nil
	m.body = p.body("macro")
	p.accept(";")
	p.macros[name.Text] = m
}

type expansion struct {
	*parser
	call syntax.Lexeme
	args map[string]*expr
}

func (p *parser) macroCall() []*stmt {
	x := expansion{p, p.next(), map[string]*expr{}}
	args, m := p.arguments(), p.macros[x.call.Text]
	if m == nil {
		panic(source.Errorf(x.call.Pos, "there is no macro %s", x.call.Text).
			Hintf("a macro is defined before its use, and a procedure is called with `call %s(...)`", x.call.Text))
	}
	if len(args) != len(m.params) {
		failf(x.call.Pos, "the macro %s takes %s, not %d", x.call.Text, countArguments(len(m.params)), len(args))
	}
	for i, param := range slices.Backward(m.params) {
		x.args[param.Text] = args[i]
	}
	p.semicolon()
	return x.statements(m.body)
}

func (x expansion) statements(body []*stmt) []*stmt {
	x.enter(x.call.Pos)
	defer x.leave()
	var out []*stmt
	for _, old := range body {
		x.spend(x.call.Pos, 1)
		s := *old
		s.caller, s.value, s.bound.value, s.args = &x.call, x.expr(s.value), x.expr(s.bound.value), x.exprs(s.args)
		s.assignments, s.branches = nil, nil
		for _, a := range old.assignments {
			s.assignments = append(s.assignments, x.assignment(a))
		}
		for _, branch := range old.branches {
			s.branches = append(s.branches, x.statements(branch))
		}
		out = append(out, &s)
	}
	return out
}

func (x expansion) assignment(a assignment) assignment {
	a.path, a.value = x.exprs(a.path), x.expr(a.value)
	arg := x.args[a.name.Text]
	if arg == nil {
		return a
	}
	head := arg.items[0]
	if head.role != nameRole || arg.size > 1 && arg.items[1].text != "[" && arg.items[1].text != "." {
		failf(head.pos, "the macro %s assigns to its parameter %s, so this must be a variable or a part of one", x.call.Text, a.name.Text)
	}
	a.name = syntax.Name{Text: head.text, Pos: head.pos}
	if arg.size > 1 {
		x.spend(x.call.Pos, arg.size)
		a.path = slices.Insert(a.path, 0, &expr{items: arg.items[1:], size: arg.size - 1})
	}
	return a
}

func (x expansion) exprs(list []*expr) []*expr {
	var out []*expr
	for _, e := range list {
		out = append(out, x.expr(e))
	}
	return out
}

func (x expansion) expr(e *expr) *expr {
	if e == nil {
		return nil
	}
	x.spend(x.call.Pos, len(e.items))
	out := &expr{items: slices.Clone(e.items), loose: e.loose}
	for i := range out.items {
		it := &out.items[i]
		switch arg := x.args[it.text]; {
		case it.nested != nil:
			it.nested = x.expr(it.nested)
		case it.role != nameRole || arg == nil:
		case arg.size == 1:
			it.text, it.role, it.pos = arg.items[0].text, arg.items[0].role, arg.items[0].pos
		default:
			x.spend(x.call.Pos, arg.size)
			if e.size == 1 {
				return arg
			}
			it.text, it.role, it.nested = "", verbatim, arg
		}
		if out.size++; it.nested != nil {
			out.size += it.nested.size
		}
	}
	return out
}
