package syntax

import "kinduct/internal/tla/source"

// formStartedBy returns the rule for the expressions that start with a keyword or symbol, or nil.
func formStartedBy(text string) func(*parser) Expr {
	switch text {
	case "(":
		return (*parser).parenthesised
	case "{":
		return (*parser).braces
	case "[":
		return (*parser).brackets
	case "<<":
		return (*parser).tuple
	case "@":
		return func(p *parser) Expr { return &Old{Node{p.take().Pos}} }
	case `\A`, `\E`, `\AA`, `\EE`:
		return (*parser).quantifier
	case "CHOOSE":
		return (*parser).choose
	case "IF":
		return (*parser).conditional
	case "CASE":
		return (*parser).cases
	case "LET":
		return (*parser).let
	case "LAMBDA":
		return (*parser).lambda
	case "WF_", "SF_":
		return (*parser).fairness
	}
	return nil
}

func (p *parser) parenthesised() Expr {
	opener := p.next()
	e := p.expr()
	p.finish(opener, ")")
	return e
}

// atPattern reports whether `x \in` or `<<x, y>> \in` is ahead.
func (p *parser) atPattern() bool {
	if !p.is("<<") {
		return p.peek().kind == nameToken && p.ahead(1).is(`\in`)
	}
	n := 1
	for p.ahead(n).kind == nameToken && p.ahead(n+1).is(",") {
		n += 2
	}
	return p.ahead(n).kind == nameToken && p.ahead(n+1).is(">>") && p.ahead(n+2).is(`\in`)
}

// pattern reads a name or a tuple of names.
func (p *parser) pattern() Bound {
	opener := p.peek()
	if !p.accept("<<") {
		return Bound{Names: []Name{p.name()}}
	}
	b := Bound{Names: list(p, p.name), Tuple: true}
	p.finish(opener, ">>")
	return b
}

func (p *parser) boundNames() Bound {
	if p.is("<<") {
		return p.pattern()
	}
	return Bound{Names: list(p, p.name)}
}

func (p *parser) bound() Bound {
	b := p.boundNames()
	p.expect(`\in`)
	b.Domain = p.expr()
	return b
}

// quantifierBounds reads bounds that all have domains, or names with none.
func (p *parser) quantifierBounds() []Bound {
	bounds := []Bound{p.boundNames()}
	if p.accept(`\in`) {
		bounds[0].Domain = p.expr()
		for p.accept(",") {
			bounds = append(bounds, p.bound())
		}
	}
	return bounds
}

func (p *parser) braces() Expr {
	start, opener := p.node(), p.next()
	if p.accept("}") {
		return &SetLit{Node: start}
	}
	var filter *SetFilter
	if at := p.at; p.atPattern() {
		filter = &SetFilter{Node: start, Bound: p.pattern()}
		p.at = at // only a colon tells {x \in S : p} from {x \in S}, so read on as an expression
	}
	elems := list(p, p.expr)
	var e Expr = &SetLit{start, elems}
	if p.is(":") && len(elems) > 1 {
		panic(p.unexpected("`}`").Hintf("one name can be bound before the colon; for more, write {<<x, y>> \\in S \\X T : p}"))
	}
	if p.accept(":") {
		if member, ok := elems[0].(*Apply); ok && filter != nil && member.Name.Text == `\in` {
			filter.Bound.Domain, filter.Body = member.Args[1], p.expr()
			e = filter
		} else {
			e = &SetMap{start, elems[0], list(p, p.bound)}
		}
	}
	p.finish(opener, "}")
	return e
}

func (p *parser) brackets() Expr {
	start, subscripted := p.node(), p.raw(p.past(0)-1).is("]_")
	opener := p.next()
	var e Expr
	switch {
	case subscripted:
		action := p.expr()
		p.finish(opener, "]_")
		return &Subscripted{start, Square, action, p.subscript(false)}
	case p.peek().isWord() && p.ahead(1).is("|->", ":"):
		e = p.record(start)
	case p.atPattern(), p.peek().kind == nameToken && p.ahead(1).is(","):
		bounds := list(p, p.bound)
		p.expect("|->")
		e = &FuncLit{start, bounds, p.expr()}
	default:
		first := p.expr()
		switch {
		case p.accept("->"):
			e = &FuncSet{start, first, p.expr()}
		case p.accept("EXCEPT"):
			e = &Except{start, first, list(p, p.update)}
		case p.is("]"):
			panic(p.unexpected("`->`, EXCEPT or `]_`").Hintf("an action in brackets needs a subscript, as in [Next]_vars"))
		default:
			panic(p.unexpected("`->`, EXCEPT or `]_`"))
		}
	}
	p.finish(opener, "]")
	return e
}

func (p *parser) record(start Node) Expr {
	separator := p.ahead(1).text
	return &Record{start, separator == ":", list(p, func() Field {
		name := p.word("the name of a field")
		p.expect(separator)
		return Field{name, p.expr()}
	})}
}

func (p *parser) update() Update {
	if !p.accept("!") {
		panic(p.unexpected("`!`").Hintf("each change is written as ![key] = value or !.field = value"))
	}
	var u Update
	outer := p.depth
	for p.is("[", ".") {
		p.enter()
		u.Path = append(u.Path, p.selector())
	}
	if u.Path == nil {
		panic(p.unexpected("`[` or `.`"))
	}
	p.expect("=")
	u.Value = p.expr()
	p.depth = outer
	return u
}

func (p *parser) tuple() Expr {
	start, opener := p.node(), p.next()
	if p.accept(">>") {
		return &Tuple{Node: start}
	}
	elems := list(p, p.expr)
	if len(elems) == 1 && p.accept(">>_") {
		return &Subscripted{start, Angle, elems[0], p.subscript(false)}
	}
	p.finish(opener, ">>")
	return &Tuple{start, elems}
}

func (p *parser) subscript(beforeAction bool) Expr {
	p.enter()
	defer p.leave()
	switch {
	case p.peek().kind == nameToken:
		return p.path(beforeAction)
	case p.is("(", "<<", "{", "["):
		return p.primary()
	}
	panic(p.unexpected("a subscript, such as vars or <<x, y>>"))
}

func (p *parser) fairness() Expr {
	e := &Subscripted{Node: p.node(), Kind: WeakFair}
	if p.next().is("SF_") {
		e.Kind = StrongFair
	}
	e.Sub = p.subscript(true)
	if !p.is("(") {
		panic(p.unexpected("an action in parentheses").Hintf("fairness is written as WF_vars(Action)"))
	}
	e.Action = p.parenthesised()
	return e
}

func (p *parser) quantifier() Expr {
	start, opener := p.node(), p.next()
	e := &Quantifier{Node: start, Forall: opener.is(`\A`, `\AA`), Temporal: opener.is(`\AA`, `\EE`)}
	if e.Temporal {
		e.Bounds = []Bound{{Names: list(p, p.name)}}
	} else {
		e.Bounds = p.quantifierBounds()
	}
	p.finish(opener, ":")
	e.Body = p.expr()
	return e
}

func (p *parser) choose() Expr {
	start, opener := p.node(), p.next()
	bound := p.pattern()
	if p.accept(`\in`) {
		bound.Domain = p.expr()
	}
	p.finish(opener, ":")
	return &Choose{start, bound, p.expr()}
}

func (p *parser) conditional() Expr {
	start, opener := p.node(), p.next()
	e := &If{Node: start, Cond: p.expr()}
	p.finish(opener, "THEN")
	e.Then = p.expr()
	p.finish(opener, "ELSE")
	e.Else = p.expr()
	return e
}

func (p *parser) cases() Expr {
	start, opener := p.node(), p.next()
	e := &Case{Node: start}
	for {
		guard := p.expr()
		p.finish(opener, "->")
		e.Arms = append(e.Arms, Arm{guard, p.expr()})
		if p.atDefinition() || p.ahead(1).is("PROVE") || !p.accept("[]") {
			return e
		}
		if p.accept("OTHER") {
			p.expect("->")
			e.Other = p.expr()
			return e
		}
	}
}

func (p *parser) let() Expr {
	start, opener := p.node(), p.next()
	e := &Let{Node: start}
	for {
		switch {
		case p.accept("RECURSIVE"):
			e.Units = append(e.Units, &Recursive{list(p, p.param)})
		case e.Units == nil, p.peek().kind == nameToken && p.ahead(1).is("="), p.peek() != endOfItem && p.atDefinition():
			e.Units = append(e.Units, p.definition(false))
		case p.is("LOCAL"):
			panic(source.Errorf(p.pos(), "a definition in a LET is local already").Hintf("remove LOCAL"))
		default:
			p.finish(opener, "IN")
			e.Body = p.expr()
			return e
		}
	}
}

func (p *parser) lambda() Expr {
	start, opener := p.node(), p.next()
	params := list(p, p.name)
	p.finish(opener, ":")
	return &Lambda{start, params, p.expr()}
}
