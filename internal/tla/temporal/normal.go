package temporal

// The constructors rewrite a formula so that as much of it as possible is a Limit formula. A search checks
// those on the cycles of a graph directly, whereas each [] and <> that is left may double the tableau.

import (
	"slices"

	"kinduct/internal/tla/core"
)

type shape struct {
	op      Op
	atom    *Atom
	negated bool
	local   *core.Local
	domain  *core.Expr
	parts   string
}

func (p *Parser) intern(f Formula) *Formula {
	s := shape{f.Op, f.Atom, f.Negated, f.Local, f.Domain, key(f.Parts)}
	if known := p.formulas[s]; known != nil {
		return known
	}
	f.id = len(p.formulas)
	switch f.Op {
	case Literal:
		f.Plain = true
	case Always, Eventually:
		f.Limit = f.Recurring() != nil || f.Lasting() != nil
	default:
		f.Plain = !slices.ContainsFunc(f.Parts, func(part *Formula) bool { return !part.Plain })
		f.Limit = !slices.ContainsFunc(f.Parts, func(part *Formula) bool { return !part.Limit })
	}
	p.formulas[s] = &f
	return &f
}

func (p *Parser) truth(holds bool) *Formula {
	if holds {
		return p.intern(Formula{Op: And})
	}
	return p.intern(Formula{Op: Or})
}

func (p *Parser) literal(e *core.Expr, negated bool) *Formula {
	e, stuttering := subscriptFirst(e)
	i := slices.IndexFunc(p.atoms, func(a *Atom) bool { return core.Equal(a.Expr, e) })
	if i < 0 {
		i = len(p.atoms)
		p.atoms = append(p.atoms, &Atom{Expr: e, Index: i, Stuttering: stuttering})
	}
	return p.intern(Formula{Op: Literal, Atom: p.atoms[i], Negated: negated})
}

// Join makes the And or the Or of formulas.
func (p *Parser) Join(op Op, formulas ...*Formula) *Formula {
	var parts []*Formula
	seen := map[*Formula]bool{}
	for _, f := range formulas {
		if f.isEmpty(dual(op)) {
			return f
		}
		for _, part := range f.Split(op) {
			if !seen[part] {
				seen[part] = true
				parts = append(parts, part)
			}
		}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return p.intern(Formula{Op: op, Parts: parts})
}

// modal makes []f or <>f.
func (p *Parser) modal(op Op, f *Formula) *Formula {
	// [] distributes over /\ and \A, and <> over \/ and \E.
	spreads, quantifier := And, Forall
	if op == Eventually {
		spreads, quantifier = Or, Exists
	}
	switch {
	case f.Limit || f.Op == op:
		return f
	case f.Plain:
	case f.Op == spreads:
		parts := make([]*Formula, len(f.Parts))
		for i, part := range f.Parts {
			parts[i] = p.modal(op, part)
		}
		return p.Join(spreads, parts...)
	case f.Op == quantifier:
		return p.intern(Formula{Op: f.Op, Local: f.Local, Domain: f.Domain, Parts: []*Formula{p.modal(op, f.Parts[0])}})
	case f.Op == dual(spreads):
		return p.modalAround(op, f)
	}
	return p.intern(Formula{Op: op, Parts: []*Formula{f}})
}

// modalAround makes [] of a disjunction or <> of a conjunction. A Limit part has one value all along a
// behaviour, so it moves out; and [](<>a \/ <>b) is []<>a \/ []<>b.
func (p *Parser) modalAround(op Op, f *Formula) *Formula {
	var outside, inside []*Formula
	for _, part := range f.Parts {
		if part.Limit {
			outside = append(outside, part)
		} else {
			inside = append(inside, part)
		}
	}
	switch {
	case !slices.ContainsFunc(inside, func(part *Formula) bool { return part.Op != dual(op) }):
		for _, part := range inside {
			outside = append(outside, p.modal(op, part))
		}
	case len(outside) > 0:
		outside = append(outside, p.modal(op, p.Join(f.Op, inside...)))
	default:
		return p.intern(Formula{Op: op, Parts: []*Formula{f}})
	}
	return p.Join(f.Op, outside...)
}

// Case is one way for a formula to hold: a behaviour satisfies Course and each of Limits.
type Case struct {
	Course *Formula
	Limits []*Formula
}

// Cases splits `wanted /\ assumed` at the disjunctions of wanted. Those of assumed, one for each strong
// fairness condition, stay whole: to multiply them out would take exponential time.
func (p *Parser) Cases(wanted, assumed *Formula) []Case {
	var cases []Case
	for _, alternative := range wanted.Split(Or) {
		var c Case
		var course []*Formula
		for _, part := range p.Join(And, alternative, assumed).Split(And) {
			if part.Limit {
				c.Limits = append(c.Limits, part)
			} else {
				course = append(course, part)
			}
		}
		c.Course = p.Join(And, course...)
		cases = append(cases, c)
	}
	return cases
}

// Consequence gives a formula that follows from a formula []f and has no [] around anything but a plain
// formula or a <>. For a response, [](p => <>q), it is <>[]~p \/ []<>q.
func (p *Parser) Consequence(always *Formula) *Formula {
	f := always.Parts[0]
	if f.Plain {
		return p.modal(Eventually, always)
	}
	if f.Op != Or {
		return f
	}
	var plain, ways []*Formula
	for _, part := range f.Parts {
		switch {
		case part.Plain:
			plain = append(plain, part)
		case part.Op == Eventually && part.Parts[0].Plain:
			ways = append(ways, p.modal(Always, part))
		default:
			ways = append(ways, p.modal(Eventually, part))
		}
	}
	return p.Join(Or, append(ways, p.modal(Eventually, p.modal(Always, p.Join(Or, plain...))))...)
}

// Stuttering gives the state predicate which says that f holds of the behaviour that stays in that state.
// An action that is not <<A>>_v or [A]_v counts as false there.
func (p *Parser) Stuttering(f *Formula) *Formula {
	switch f.Op {
	case Literal:
		if f.Atom.IsAction() {
			return p.truth((f.Atom.Stuttering == True) != f.Negated)
		}
		return f
	case Always, Eventually:
		return p.Stuttering(f.Parts[0])
	}
	parts := make([]*Formula, len(f.Parts))
	for i, part := range f.Parts {
		parts[i] = p.Stuttering(part)
	}
	if f.Local != nil {
		return p.intern(Formula{Op: f.Op, Local: f.Local, Domain: f.Domain, Parts: parts})
	}
	return p.Join(f.Op, parts...)
}
