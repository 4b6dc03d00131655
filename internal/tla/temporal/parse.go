package temporal

import (
	"fmt"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

// maxExpansion bounds the members of all quantifiers, and the calls of recursive definitions, in one formula.
const maxExpansion = 20_000

// refusal says that a formula has a form that cannot be checked.
func refusal(at *core.Expr, reason string) error {
	return &eval.Unsupported{Pos: at.Pos, Message: reason}
}

// Parser makes formulas that share their atoms.
type Parser struct {
	constants Constants
	atoms     []*Atom
	formulas  map[shape]*Formula
	expanded  int
}

// NewParser makes a parser.
func NewParser(constants Constants) *Parser {
	return &Parser{constants: constants, formulas: map[shape]*Formula{}}
}

// Atoms lists the atoms of all formulas so far, by Index.
func (p *Parser) Atoms() []*Atom { return p.atoms }

// Parse makes the formula which says that all of the expressions hold.
func (p *Parser) Parse(conjuncts ...*core.Expr) (*Formula, error) { return p.whole(conjuncts, false) }

// Violation makes the two formulas that a counterexample satisfies: the negation of the property, and the
// fairness. Both are given by their conjuncts.
func (p *Parser) Violation(fairness, property []*core.Expr) (negation, fair *Formula, err error) {
	if fair, err = p.Parse(fairness...); err != nil {
		return nil, nil, err
	}
	negation, err = p.whole(property, true)
	return negation, fair, err
}

func (p *Parser) whole(conjuncts []*core.Expr, negated bool) (*Formula, error) {
	p.expanded = 0
	return p.junction(And, conjuncts, negated)
}

func signed(op Op, negated bool) Op {
	if negated {
		return dual(op)
	}
	return op
}

func (p *Parser) parse(e *core.Expr, negated bool) (*Formula, error) {
	if e.Op == core.Not {
		return p.parse(e.Args[0], !negated)
	}
	if e.Level < core.TemporalLevel {
		return p.atom(e, negated), nil
	}
	switch e.Op {
	case core.And:
		return p.junction(And, e.Args, negated)
	case core.Or:
		return p.junction(Or, e.Args, negated)
	case core.Always:
		return p.temporal(Always, e.Args[0], negated)
	case core.Eventually:
		return p.temporal(Eventually, e.Args[0], negated)
	case core.Forall:
		return p.quantifier(And, Forall, e, negated)
	case core.Exists:
		return p.quantifier(Or, Exists, e, negated)
	case core.WeakFair, core.StrongFair:
		return p.fairness(e, negated), nil
	}
	if err := p.expand(e, 1); err != nil {
		return nil, err
	}
	simpler, err := simplify(e)
	if err != nil {
		return nil, err
	}
	return p.parse(simpler, negated)
}

func (p *Parser) expand(e *core.Expr, by int) error {
	if p.expanded += by; p.expanded > maxExpansion {
		return refusal(e, fmt.Sprintf("this temporal formula has more than %d parts when it is written out", maxExpansion))
	}
	return nil
}

// simplify writes the outermost operator of a temporal formula in terms of the basic ones.
func simplify(e *core.Expr) (*core.Expr, error) {
	a := e.Args
	switch e.Op {
	case core.Implies:
		return core.New(core.Or, core.New(core.Not, a[0]), a[1]), nil
	case core.Iff:
		return core.New(core.If, a[0], a[1], core.New(core.Not, a[1])), nil
	case core.If:
		return core.New(core.Or, core.New(core.And, a[0], a[1]), core.New(core.And, core.New(core.Not, a[0]), a[2])), nil
	case core.LeadsTo:
		return core.New(core.Always, core.New(core.Implies, a[0], core.New(core.Eventually, a[1]))), nil
	case core.Call:
		return core.Instantiate(e.Def, a), nil
	case core.Let:
		return a[0], nil // a call carries its definition, so the body needs no scope
	case core.Refused:
		return nil, refusal(e, e.Value.(*value.Atom).Text())
	}
	return nil, refusal(e, "a temporal formula cannot stand here: combine temporal formulas with "+
		`/\, \/, ~, =>, <=>, IF, and \A or \E over constant sets`)
}

func isClosedConstant(e *core.Expr) bool {
	return e.Level == core.ConstantLevel && len(core.FreeLocals(e)) == 0
}

func (p *Parser) atom(e *core.Expr, negated bool) *Formula {
	if isClosedConstant(e) {
		if truth := p.constants.Decide(e); truth != Failed {
			return p.truth((truth == True) != negated)
		}
	}
	return p.literal(e, negated)
}

func (p *Parser) junction(op Op, es []*core.Expr, negated bool) (*Formula, error) {
	op = signed(op, negated)
	var parts []*Formula
	for _, e := range es {
		part, err := p.parse(e, negated)
		if err != nil || part.isEmpty(dual(op)) {
			return part, err
		}
		parts = append(parts, part)
	}
	return p.Join(op, parts...), nil
}

func (p *Parser) temporal(op Op, e *core.Expr, negated bool) (*Formula, error) {
	f, err := p.parse(e, negated)
	if err != nil {
		return nil, err
	}
	return p.modal(signed(op, negated), f), nil
}

func (p *Parser) quantifier(junction, op Op, e *core.Expr, negated bool) (*Formula, error) {
	local, domain, body := e.Bound[0], e.Args[0], e.Args[1]
	if domain.Level > core.ConstantLevel {
		return nil, refusal(domain, "a quantifier around a temporal formula must range over a constant set")
	}
	if local.Parts > 0 && isClosedConstant(domain) {
		// Writing the body out drops the pattern, so the members are matched against it here.
		domain = core.Bind(core.Filter, local, domain, core.Conj())
	}
	if isClosedConstant(domain) {
		members, listed, err := p.constants.List(domain)
		if err != nil {
			return nil, err
		}
		if listed {
			if err := p.expand(e, len(members)); err != nil {
				return nil, err
			}
			return p.junction(junction, instances(e, members), negated)
		}
	}
	// A definition that is called twice binds one Local twice, and the two must not be confused.
	fresh := &core.Local{Name: local.Name}
	f, err := p.parse(core.Subst(body, map[*core.Local]*core.Expr{local: core.Use(fresh)}), negated)
	if err != nil {
		return nil, err
	}
	return p.intern(Formula{Op: signed(op, negated), Local: fresh, Domain: domain, Parts: []*Formula{f}}), nil
}

// instances gives the body of a quantifier at each of the members.
func instances(quantifier *core.Expr, members []value.Value) []*core.Expr {
	bodies := make([]*core.Expr, len(members))
	for i, member := range members {
		bodies[i] = core.Subst(quantifier.Args[1], map[*core.Local]*core.Expr{quantifier.Bound[0]: core.Literal(member)})
	}
	return bodies
}

// fairness makes WF as []<>(~enabled \/ taken), and SF as <>[]~enabled \/ []<>taken.
func (p *Parser) fairness(e *core.Expr, negated bool) *Formula {
	step, enabled := core.FairStep(e)
	disabled, taken := p.literal(enabled, !negated), p.literal(step, negated)
	or, always, eventually := signed(Or, negated), signed(Always, negated), signed(Eventually, negated)
	if e.Op == core.WeakFair {
		return p.modal(always, p.modal(eventually, p.Join(or, disabled, taken)))
	}
	return p.Join(or, p.modal(eventually, p.modal(always, disabled)), p.modal(always, p.modal(eventually, taken)))
}
