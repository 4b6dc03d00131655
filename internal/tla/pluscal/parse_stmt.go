package pluscal

import (
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

// statements reads one or more, up to the end of their block.
func (p *parser) statements() []*stmt {
	body := p.labelled()
	for !p.atBlockEnd() {
		body = append(body, p.labelled()...)
	}
	return body
}

func (p *parser) atBlockEnd() bool { return p.is("}", "end", "else", "elsif", "or") }

// branch reads the body of a compound statement.
func (p *parser) branch() []*stmt {
	if p.braces {
		return p.labelled()
	}
	return p.statements()
}

// labelled reads a statement with its label. A block or a macro call is several statements.
func (p *parser) labelled() []*stmt {
	p.enter(p.peek(0).Pos)
	defer p.leave()
	l := p.label()
	var body []*stmt
	switch {
	case p.braces && p.accept("{"):
		body = p.statements()
		p.expect("}")
		p.semicolon()
	case p.atName() && is(p.peek(1), "("):
		body = p.macroCall()
	default:
		body = []*stmt{p.statement()}
	}
	if l.Text != "" {
		if other := body[0].label; other.Text != "" {
			failf(other.Pos, "this statement already has the label %s", l.Text)
		}
		body[0].label = l
	}
	return body
}

// atName reports whether an identifier that starts no statement of its own is ahead.
func (p *parser) atName() bool {
	t := p.peek(0)
	return t.Kind == syntax.Identifier && !endsExpression[t.Text] && !p.is("await", "when")
}

func (p *parser) label() (l label) {
	if !p.atName() || !is(p.peek(1), ":") {
		return l
	}
	l.Name = p.name()
	p.next()
	switch {
	case p.routine == nil:
		panic(source.Errorf(l.Pos, "a macro cannot hold a label").Hintf("make it a procedure"))
	case l.Text == doneLabel || l.Text == errorLabel:
		panic(source.Errorf(l.Pos, "the label %s is reserved", l.Text).Hintf("choose another name"))
	}
	l.plus = p.accept("+")
	l.minus = !l.plus && p.accept("-")
	p.labels[l.Text], p.marksFairness = true, p.marksFairness || l.plus || l.minus
	return l
}

var simpleStatements = map[string]stmtKind{
	"await": awaitStmt, "when": awaitStmt, "print": printStmt, "assert": assertStmt, "skip": skipStmt, "return": returnStmt,
}

func (p *parser) statement() *stmt {
	s := &stmt{first: p.peek(0)}
	kind, simple := simpleStatements[s.first.Text]
	switch {
	case simple:
		p.next()
		if s.kind = kind; kind != skipStmt && kind != returnStmt {
			s.value = p.expr()
		}
		p.semicolon()
	case p.is("if"):
		s = p.conditional()
		p.endCompound("if")
	case p.accept("while"):
		s.kind, s.value = whileStmt, p.condition("do")
		s.branches = [][]*stmt{p.branch()}
		p.endCompound("while")
	case p.accept("either"):
		s.kind, s.branches = eitherStmt, [][]*stmt{p.branch()}
		for p.expect("or"); ; {
			if s.branches = append(s.branches, p.branch()); !p.accept("or") {
				break
			}
		}
		p.endCompound("either")
	case p.accept("with"):
		if p.braces {
			p.expect("(")
		}
		s = p.with(s.first)
		p.endCompound("with")
	case p.accept("call"):
		p.call(s)
	case p.accept("goto"):
		s.kind, s.target = gotoStmt, p.target()
	case p.atName():
		for more := true; more; more = p.accept("||") {
			s.assignments = append(s.assignments, p.assignment())
		}
		p.semicolon()
	default:
		err := p.unexpected("a statement")
		if p.atBlockEnd() && err.Hint == "" {
			err.Hintf("to do nothing, write `skip`")
		}
		panic(err)
	}
	return s
}

func (p *parser) endCompound(keyword string) {
	if !p.braces {
		p.close(keyword)
		p.semicolon()
	}
}

func (p *parser) condition(keyword string) (e *expr) {
	if p.head(func() { e = p.expr() }); !p.braces {
		p.expect(keyword)
	}
	return e
}

// conditional reads from an `if` or an `elsif`.
func (p *parser) conditional() *stmt {
	s := &stmt{kind: ifStmt, first: p.next(), value: p.condition("then")}
	s.branches = [][]*stmt{p.branch(), nil}
	switch {
	case !p.braces && p.is("elsif"):
		p.enter(s.first.Pos)
		s.branches[1] = []*stmt{p.conditional()}
		p.leave()
	case p.accept("else") && (p.braces || !p.is("end")):
		s.branches[1] = p.branch()
	}
	return s
}

// with reads the rest of a list of bindings as one statement inside another.
func (p *parser) with(first syntax.Lexeme) *stmt {
	s := &stmt{kind: withStmt, first: first, bound: p.binding()}
	end := "do"
	if p.braces {
		end = ")"
	}
	switch separated := p.accept(",", ";"); {
	case p.accept(end):
		s.branches = [][]*stmt{p.branch()}
	case separated:
		p.enter(first.Pos)
		s.branches = [][]*stmt{{p.with(first)}}
		p.leave()
	default:
		panic(p.unexpected("`" + end + "`"))
	}
	return s
}

func (p *parser) call(s *stmt) {
	s.kind, s.callee, s.args = callStmt, p.name(), p.arguments()
	if p.routine != nil {
		p.routine.calls = append(p.routine.calls, s.callee.Text)
	}
	p.semicolon()
	if s.returns = p.accept("return"); s.returns {
		p.semicolon()
	} else if p.accept("goto") {
		s.target = p.target()
	}
}

func (p *parser) target() (name syntax.Name) {
	if t := p.peek(0); t.Kind == syntax.Literal {
		name = syntax.Name{Text: p.next().Canonical, Pos: t.Pos}
	} else {
		name = p.name()
	}
	p.usesGoto, p.jumpsToDone = true, p.jumpsToDone || name.Text == doneLabel
	p.semicolon()
	return name
}

func (p *parser) assignment() assignment {
	a := assignment{name: p.name()}
	if p.is("[", ".") {
		a.path = []*expr{p.expr()}
	}
	if !p.accept(":=") {
		err := p.unexpected("`:=`")
		if err.Hint == "" && (p.is("=") || a.path != nil && a.path[0].loose) {
			err.Hintf("an assignment is written with `:=`")
		}
		panic(err)
	}
	a.value = p.expr()
	return a
}
