package syntax

import (
	"slices"
	"strconv"
	"strings"

	"kinduct/internal/tla/source"
)

// assertion reads what a theorem or a step claims.
func (p *parser) assertion() Expr {
	if p.peek().kind == nameToken && p.ahead(1).is("::") && p.ahead(2).is("ASSUME") {
		label := &Label{Node: p.node(), Name: p.name()}
		p.next()
		label.Body = p.assertion()
		return label
	}
	boxed := p.is("[]") && p.ahead(1).is("ASSUME")
	if !boxed && !p.is("ASSUME") {
		return p.expr()
	}
	p.enter()
	defer p.leave()
	e := &AssumeProve{Node: p.node()}
	p.accept("[]")
	opener := p.next()
	e.Assumptions = list(p, p.assumption)
	if boxed {
		p.expect("[]")
	}
	p.finish(opener, "PROVE")
	e.Goal = p.expr()
	return e
}

var newKinds = map[string]NewKind{
	"CONSTANT": NewConstant, "CONSTANTS": NewConstant, "VARIABLE": NewVariable, "VARIABLES": NewVariable,
	"STATE": NewState, "ACTION": NewAction, "ACTIONS": NewAction, "TEMPORAL": NewTemporal, "TEMPORALS": NewTemporal,
}

func (p *parser) assumption() Expr {
	e := &New{Node: p.node()}
	declares := p.accept("NEW")
	if kind, ok := newKinds[p.peek().text]; ok && p.peek().kind == keywordToken {
		p.next()
		e.Kind, declares = kind, true
	}
	if !declares {
		return p.assertion()
	}
	e.Param = p.param()
	if p.accept(`\in`) {
		e.Domain = p.expr()
	}
	return e
}

// noLevel is the level around the steps of a theorem's own proof.
const noLevel = -1

// skipProof reads the proof of a theorem, if it has one.
func (p *parser) skipProof() {
	p.inProof = true
	p.proof(noLevel)
	p.inProof = false
}

// proof reads the proof, if any, of a step at the given level.
func (p *parser) proof(outer int) {
	announced := p.accept("PROOF")
	switch {
	case p.accept("OBVIOUS", "OMITTED"):
	case p.accept("BY"):
		p.facts()
	case p.peek().kind == stepToken:
		// <*> is the level of the step before it, unless it must begin a proof.
		implied := outer
		if announced || outer == noLevel {
			implied++
		}
		if level := p.stepLevel(implied, outer+1); level > outer {
			p.steps(level)
		} else if announced {
			panic(p.unexpected("a step of a deeper level"))
		}
	case announced:
		panic(p.unexpected("BY, OBVIOUS, OMITTED or a step"))
	}
}

// stepLevel returns the level of the step ahead, given those that <*> and <+> stand for.
func (p *parser) stepLevel(star, plus int) int {
	text, _, _ := strings.Cut(p.peek().text[1:], ">")
	switch text {
	case "*":
		return star
	case "+":
		return plus
	}
	level, err := strconv.ParseInt(text, 10, 31)
	if err != nil {
		panic(source.Errorf(p.pos(), "the level of this step is too large"))
	}
	return int(level)
}

func (p *parser) steps(level int) {
	p.enter()
	defer p.leave()
	first := p.next()
	for !p.accept("QED") {
		if p.step() {
			p.proof(level)
		}
		if p.peek().kind != stepToken || p.stepLevel(level, level+1) != level {
			panic(p.unexpected("a step of level "+strconv.Itoa(level)).
				Hintf("the proof that starts on line %d must end with a QED step", first.line))
		}
		p.next()
	}
	p.proof(level)
}

// step reads a step after its name, and reports whether it may have a proof.
func (p *parser) step() bool {
	switch {
	case p.is("USE", "HIDE"):
		p.useOrHide()
		return false
	case p.is("INSTANCE"):
		p.instance(&Instance{})
		return false
	case p.accept("DEFINE"), p.atDefinition():
		for p.definition(false); p.atDefinition(); {
			p.definition(false)
		}
		return false
	case p.accept("HAVE", "CASE"):
		p.expr()
	case p.accept("WITNESS"):
		list(p, p.expr)
	case p.accept("TAKE"):
		p.quantifierBounds()
	case p.accept("PICK"):
		p.quantifierBounds()
		p.expect(":")
		p.expr()
	default:
		p.accept("SUFFICES")
		p.assertion()
	}
	return true
}

func (p *parser) useOrHide() {
	keyword := p.next()
	if facts := p.facts(); keyword.is("HIDE") {
		p.hidden = append(p.hidden, facts...)
	}
}

// facts reads what follows BY, USE or HIDE, and returns the expressions before DEF.
func (p *parser) facts() (facts []Expr) {
	fact := func() Expr {
		if p.accept("MODULE") {
			p.name()
			return nil
		}
		return p.argument()
	}
	p.accept("ONLY")
	if !p.is("DEF", "DEFS") {
		facts = slices.DeleteFunc(list(p, fact), func(e Expr) bool { return e == nil })
	}
	if p.accept("DEF", "DEFS") {
		list(p, func() Expr {
			if p.peek().op != nil {
				p.next()
				return nil
			}
			return fact()
		})
	}
	return facts
}
