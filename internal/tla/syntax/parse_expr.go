package syntax

import "kinduct/internal/tla/source"

func (p *parser) expr() Expr { return p.operand(nil) }

// operand reads the right operand of left, or a whole expression if left is nil: all that binds tighter.
func (p *parser) operand(left *operator) Expr {
	p.tokens.dropBefore(p.at - 1) // a message may look at the token before
	outer := p.deepest
	p.deepest = 0
	p.enter()
	start := p.node()
	e := p.prefixed(left)
	var product *Apply
	for {
		t := p.peek()
		selects := t.is("[", ".")
		if !selects && !p.continues(left) {
			break
		}
		if e == Expr(product) && t.is(`\X`) {
			p.next()
			product.Args = append(product.Args, p.operand(t.op))
			continue
		}
		p.reach(p.deepest + 1) // all that was read so far moves one level down
		if selects {
			e = &Select{start, e, p.selector()}
			continue
		}
		apply := &Apply{Node: start, Name: p.take()}
		if t.has(infix) {
			apply.Args = []Expr{e, p.operand(t.op)}
		} else {
			apply.Args = []Expr{e}
		}
		if e = apply; t.is(`\X`) {
			product = apply
		}
	}
	p.leave()
	p.deepest = max(p.deepest, outer)
	return e
}

// continues reports whether an operator is ahead that belongs to the right operand of left.
func (p *parser) continues(left *operator) bool {
	op := p.peek().op
	switch {
	case op == nil || op.fixity == prefix:
		return false
	case left == nil || op.tighter(left):
		return true
	case left.tighter(op) || left == op && op.chains:
		return false
	}
	panic(p.conflict(left))
}

func (p *parser) selector() Selector {
	opener := p.next()
	if opener.is(".") {
		return Selector{Field: p.word("the name of a field")}
	}
	args := list(p, p.expr)
	p.finish(opener, "]")
	return Selector{Args: args}
}

// prefixed reads what can start an expression.
func (p *parser) prefixed(left *operator) Expr {
	t := p.peek()
	switch {
	case p.atDefinition():
		panic(p.unexpected("an expression"))
	case t.is(`/\`, `\/`):
		return p.junction()
	case t.is("-"), t.has(prefix):
		e := &Apply{Node: p.node(), Name: p.take()}
		if t.is("-") {
			e.Name.Text = "-."
		}
		e.Args = []Expr{p.operand(operators[e.Name.Text])}
		return e
	case t.op != nil && p.ahead(1).is("("):
		return p.nonfix()
	case t.kind == nameToken && (p.ahead(1).is("::") || p.ahead(1).is("(") && p.ahead(p.past(1)).is("::")):
		return p.label(left)
	}
	return p.primary()
}

// nonfix reads an infix or postfix operator that is applied as a name would be: \o(s, t).
func (p *parser) nonfix() Expr {
	op := p.peek().op
	e := &Apply{p.node(), p.take(), p.arguments()}
	if len(e.Args) != op.arity() {
		panic(source.Errorf(e.Start, "`%s` lacks its left operand", op.name))
	}
	return e
}

func (p *parser) junction() Expr {
	first, outer := p.peek(), p.bullet
	e := &Junction{Node: p.node(), And: first.is(`/\`)}
	for t := first; t.op == first.op && t.indent == first.indent; t = p.raw(0) {
		p.bullet = p.next()
		e.Items = append(e.Items, p.expr())
	}
	p.bullet = outer
	return e
}

func (p *parser) label(left *operator) Expr {
	e := &Label{Node: p.node(), Name: p.name()}
	if opener := p.peek(); p.accept("(") {
		e.Params = list(p, p.name)
		p.finish(opener, ")")
	}
	p.expect("::")
	e.Body = p.operand(left)
	if t := p.peek(); t.has(infix) && t.op != left {
		panic(source.Errorf(e.Start, "without the label %s, this expression would be grouped differently", e.Name.Text).
			Hintf("put the label and what it names in parentheses"))
	}
	return e
}

func (p *parser) primary() Expr {
	t := p.peek()
	switch t.kind {
	case nameToken:
		return p.path(false)
	case numberToken:
		return &Number{p.node(), p.number()}
	case decimalToken:
		return &Decimal{p.node(), p.next().text}
	case stringToken:
		return &String{p.node(), p.next().text}
	case stepToken:
		if p.inProof {
			return p.path(false)
		}
	case keywordToken, symbolToken:
		if form := formStartedBy(t.text); form != nil {
			return form(p)
		}
	}
	panic(p.unexpected("an expression"))
}

func (p *parser) startsOperand() bool {
	switch t := p.peek(); t.kind {
	case nameToken:
		return !p.atDefinition()
	case numberToken, decimalToken, stringToken:
		return true
	case operatorToken:
		return t.has(prefix) || t.is("-", `/\`, `\/`)
	case keywordToken, symbolToken:
		return formStartedBy(t.text) != nil
	}
	return false
}

// path reads a name, its arguments, and any steps after it. In the subscript of WF_ or SF_, the last
// parentheses hold the action and are left alone.
func (p *parser) path(beforeAction bool) Expr {
	start := p.node()
	named := func() Step {
		step := Step{Kind: NameStep, Name: p.take()}
		if p.is("(") && (!beforeAction || p.ahead(p.past(0)).is("(", "!")) {
			step.Args = p.arguments()
		}
		return step
	}
	first := named()
	if !p.is("!") {
		return &Apply{start, first.Name, first.Args}
	}
	steps := []Step{first}
	for p.accept("!") {
		t := p.peek()
		step := Step{Name: Name{Pos: p.pos()}}
		switch {
		case t.is("=") && !p.ahead(1).is("(", ",", ")"):
			panic(p.unexpected("a name after `!`"))
		case t.kind == nameToken || t.op != nil:
			step = named()
		case t.kind == numberToken:
			step.Kind, step.Index = IndexStep, p.operandIndex()
		case p.accept("<<"):
			step.Kind, step.Index = IndexStep, 1
		case p.accept(">>"):
			step.Kind = LastStep
		case p.accept(":"):
			step.Kind = BodyStep
		case p.accept("@"):
			step.Kind = OpStep
		case t.is("("):
			step.Kind, step.Args = ArgsStep, p.arguments()
		default:
			panic(p.unexpected("a name after `!`"))
		}
		steps = append(steps, step)
	}
	return &Path{start, steps}
}

func (p *parser) operandIndex() int {
	pos, n := p.pos(), p.number()
	if n.Sign() == 0 || n.BitLen() > 31 {
		panic(source.Errorf(pos, "there is no operand of this number").Hintf("operands count from 1"))
	}
	return int(n.Int64())
}

func (p *parser) arguments() []Expr {
	opener := p.next()
	if p.is(")") {
		panic(p.unexpected("an argument").Hintf("an operator with no arguments takes no parentheses"))
	}
	args := list(p, p.argument)
	p.finish(opener, ")")
	return args
}

// argument reads an expression, or the symbol of an operator that has no operand after it.
func (p *parser) argument() Expr {
	if p.peek().op != nil {
		e := &Apply{Node: p.node(), Name: p.take()}
		if !p.startsOperand() {
			return e
		}
		p.at--
	}
	return p.expr()
}
