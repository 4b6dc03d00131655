package syntax

import (
	"regexp"

	"kinduct/internal/tla/source"
)

var moduleStart = regexp.MustCompile(`-{4,}\s*MODULE\b`)

// ParseModule parses the first module of a file. Text before and after it is skipped.
func ParseModule(f *source.File) (*Module, error) {
	s := newScanner(f)
	start := moduleStart.FindStringIndex(f.Text)
	if start == nil {
		return nil, source.Errorf(s.pos(), "this file holds no TLA+ module").
			Hintf("a module starts with a line such as `---- MODULE Name ----`, and ends with `====`")
	}
	return parseModuleAt(s, start[0])
}

// ParseLaterModule parses the module of this name that follows another in a file. It returns nil if there is none.
func ParseLaterModule(f *source.File, name string) (*Module, error) {
	start := sectionHeader("MODULE", name).FindStringIndex(f.Text)
	if start == nil {
		return nil, nil
	}
	return parseModuleAt(newScanner(f), start[0])
}

// sectionHeader matches a line such as `---- MODULE Name ----`. The name is a regular expression.
func sectionHeader(keyword, name string) *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[\r\n])-{4,}[ \t]*` + keyword + `[ \t]+(?:` + name + `)[ \t]*-{3,}`)
}

func parseModuleAt(s *scanner, offset int) (*Module, error) {
	s.advance(offset)
	tokens := newStream(s)
	m, err := run(tokens, (*parser).module)
	if err == nil {
		m.Words, m.Strings = tokens.words.list, tokens.strings.list
	}
	return m, err
}

func (p *parser) module() *Module {
	p.enter()
	defer p.leave()
	p.expect("----")
	p.expect("MODULE")
	m := &Module{Name: p.name()}
	p.expect("----")
	if p.accept("EXTENDS") {
		m.Extends = list(p, p.declaredName)
	}
	for !p.accept("====") {
		if p.peek().kind == endToken {
			panic(source.Errorf(m.Name.Pos, "the module %s has no end", m.Name.Text).
				Hintf("end it with a line of four or more `=`"))
		}
		if u := p.unit(); u != nil {
			m.Units = append(m.Units, u)
		}
		if p.hidden != nil {
			m.Units, p.hidden = append(m.Units, &Hide{p.hidden}), nil
		}
	}
	return m
}

// unit returns nil for what leaves no trace in the tree.
func (p *parser) unit() Unit {
	switch {
	case p.is("----") && p.ahead(1).is("MODULE"):
		return p.module()
	case p.accept("----"):
		return nil
	case p.accept("VARIABLE", "VARIABLES"):
		return &Variables{list(p, p.declaredName)}
	case p.accept("CONSTANT", "CONSTANTS"):
		return &Constants{list(p, p.param)}
	case p.accept("RECURSIVE"):
		return &Recursive{list(p, p.param)}
	case p.is("ASSUME", "ASSUMPTION", "AXIOM"):
		axiom := p.is("AXIOM")
		return &Assume{Axiom: axiom, Name: p.statementName(), Body: p.expr()}
	case p.is("THEOREM", "LEMMA", "PROPOSITION", "COROLLARY"):
		t := &Theorem{Name: p.statementName(), Body: p.assertion()}
		p.skipProof()
		return t
	case p.is("USE", "HIDE"):
		p.useOrHide()
		return nil
	case p.is("EXTENDS"):
		panic(source.Errorf(p.pos(), "EXTENDS must come first in a module, and only once").
			Hintf("list all the modules in one EXTENDS, just under the module's first line"))
	}
	local := p.accept("LOCAL")
	if p.is("INSTANCE") {
		return p.instance(&Instance{Local: local, Name: Name{Pos: p.pos()}})
	}
	return p.definition(local)
}

// statementName reads the keyword of an assumption or a theorem, and its name if it has one.
func (p *parser) statementName() Name {
	keyword := p.take()
	if !p.ahead(1).is("==") {
		return Name{Pos: keyword.Pos}
	}
	name := p.name()
	p.expect("==")
	return name
}

// atDefinition reports whether the tokens ahead are the left side of a definition and its ==.
func (p *parser) atDefinition() bool {
	first, second := p.raw(0), p.raw(1)
	n := 1
	switch {
	case first.has(prefix) && second.kind == nameToken:
		n = 2
	case first.kind != nameToken:
		return false
	case second.has(infix) && p.raw(2).kind == nameToken:
		n = 3
	case second.has(postfix), second.is("(", "["):
		n = p.past(1)
	}
	return p.raw(n).is("==")
}

func (p *parser) definition(local bool) Unit {
	if !p.atDefinition() && !(p.peek().kind == nameToken && p.ahead(1).is("(", "[") && p.tokens.partner(p.ahead(1)) == 0) {
		panic(p.notDefinition())
	}
	def := &OpDef{Local: local}
	operand := func() { def.Params = append(def.Params, Param{Name: p.name()}) }
	switch second := p.ahead(1); {
	case p.peek().has(prefix):
		def.Name = p.take()
		operand()
	case second.op != nil:
		operand()
		def.Name = p.take()
		if second.has(infix) {
			operand()
		}
	case second.is("["):
		f := &FuncDef{Local: local, Name: p.name()}
		p.next()
		f.Bounds = list(p, p.bound)
		p.finish(second, "]")
		p.expect("==")
		f.Body = p.expr()
		return f
	default:
		def.Name = p.name()
		if p.accept("(") {
			def.Params = list(p, p.param)
			p.finish(second, ")")
		}
	}
	p.expect("==")
	if p.is("INSTANCE") {
		return p.instance(&Instance{Local: local, Name: def.Name, Params: def.Params})
	}
	def.BodyStart = p.pos()
	def.Body = p.expr()
	last := p.raw(-1)
	def.End = p.tokens.file.At(last.line, last.end)
	return def
}

func (p *parser) notDefinition() *source.Error {
	err := p.unexpected("a definition")
	t, after := p.peek(), p.raw(1)
	if after.is("(") {
		after = p.raw(p.past(1))
	}
	switch {
	case err == p.tokens.err || err.Hint != "":
	case after.kind == badToken:
		return p.tokens.err
	case t.kind == nameToken && after.is("=", ":="):
		err.Hintf("a definition is written with `==`")
	case t.isWord() && after.is("=="):
		err.Hintf("%s is reserved in TLA+; choose another name", t.text)
	case t.is(")", "]", "}", ">>"):
		err.Hintf("this bracket closes nothing")
	case p.raw(-1).is("LOCAL"):
		err.Hintf("only a definition or an INSTANCE can be LOCAL")
	case p.startsOperand():
		err.Hintf("if this continues what comes before it, an operator or a comma is missing")
	}
	return err
}

// declaredName keeps a comma at the end of a declaration from taking the name of the next definition.
func (p *parser) declaredName() Name {
	if p.atDefinition() {
		panic(p.unexpected("a name"))
	}
	return p.name()
}

// param reads x, F(_, _), _ + _, ~ _ or _ ^+.
func (p *parser) param() Param {
	if p.peek().has(prefix) && p.ahead(1).is("_") {
		name := p.take()
		p.next()
		return Param{name, 1}
	}
	if p.accept("_") {
		op := p.peek().op
		if op == nil || op.fixity == prefix {
			panic(p.unexpected("an infix or postfix operator"))
		}
		name := p.take()
		if op.fixity == infix {
			p.expect("_")
		}
		return Param{name, op.arity()}
	}
	param := Param{Name: p.declaredName()}
	if opener := p.peek(); p.accept("(") {
		param.Arity = len(list(p, func() bool { p.expect("_"); return true }))
		p.finish(opener, ")")
	}
	return param
}

func (p *parser) instance(inst *Instance) *Instance {
	p.expect("INSTANCE")
	inst.Module = p.name()
	if p.accept("WITH") {
		inst.With = list(p, func() Substitution {
			name := p.nameOrOperator()
			p.expect("<-")
			return Substitution{name, p.argument()}
		})
	}
	return inst
}

func (p *parser) nameOrOperator() Name {
	if p.peek().op != nil {
		return p.take()
	}
	return p.name()
}
