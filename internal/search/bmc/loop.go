package bmc

import (
	"context"
	"slices"

	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/tla/temporal"
)

// path is an unrolling with the atoms of temporal formulas on its steps.
type path struct {
	*unrolling
	atoms    map[atomAt]*smt.Term
	failures []*smt.Term // of the atoms
}

// atomAt is an atom on the step between two places of a path.
type atomAt struct {
	atom     *temporal.Atom
	from, to int
}

func (p *path) atom(atom *temporal.Atom, from, to int) (*smt.Term, error) {
	var next system.State
	if atom.IsAction() {
		next = p.states[to]
	} else {
		to = from
	}
	if term := p.atoms[atomAt{atom, from, to}]; term != nil {
		return term, nil
	}
	formula, err := p.sys.Holds(atom.Expr, p.states[from], next)
	if err == nil {
		p.atoms[atomAt{atom, from, to}], p.failures = formula.True, append(p.failures, formula.Fails)
	}
	return formula.True, err
}

// stuttering reads the path as the lasso that stays in its last state.
func (p *path) stuttering() *loop {
	inside := append(slices.Repeat([]*smt.Term{p.terms.False}, len(p.states)-1), p.terms.True)
	return &loop{path: p, inside: inside, closes: p.terms.True, known: map[*temporal.Formula][]*smt.Term{}}
}

// returning reads a path of two states or more as any lasso whose last state is one of the earlier ones.
func (p *path) returning() (*loop, error) {
	b, last := p.terms, len(p.states)-1
	l := &loop{path: p, closes: b.True, known: map[*temporal.Formula][]*smt.Term{}}
	started := b.False
	for _, state := range p.states[:last] {
		same, err := p.sys.Same(state, p.states[last])
		if err != nil {
			return nil, err
		}
		starts := b.Fresh("loop", smt.Bool)
		started, l.closes = b.Or(started, starts), b.And(l.closes, b.Implies(starts, same))
		l.inside = append(l.inside, started)
	}
	l.closes = b.And(l.closes, started)
	return l, nil
}

// loop is a way to read the path as a lasso. Its places are the steps; step i is in the loop if inside[i].
type loop struct {
	*path
	inside []*smt.Term
	closes *smt.Term
	known  map[*temporal.Formula][]*smt.Term
	err    error
}

// of encodes a formula at each place.
func (l *loop) of(f *temporal.Formula) []*smt.Term {
	if terms := l.known[f]; terms != nil {
		return terms
	}
	b, terms := l.terms, make([]*smt.Term, len(l.inside))
	switch f.Op {
	case temporal.Literal:
		for i := range terms {
			term, err := l.atom(f.Atom, i, min(i+1, len(l.states)-1))
			if err != nil {
				term, l.err = b.False, err
			}
			if terms[i] = term; f.Negated {
				terms[i] = b.Not(term)
			}
		}
	case temporal.Always:
		terms = l.always(l.of(f.Parts[0]))
	case temporal.Eventually:
		terms = l.not(l.always(l.not(l.of(f.Parts[0]))))
	default:
		for i := range terms {
			parts := make([]*smt.Term, len(f.Parts))
			for j, part := range f.Parts {
				parts[j] = l.of(part)[i]
			}
			if terms[i] = b.Or(parts...); f.Op == temporal.And {
				terms[i] = b.And(parts...)
			}
		}
	}
	if f.Limit && len(f.Parts) == 1 {
		// It has one value at all places, and the last has the smallest term.
		terms = slices.Repeat(terms[len(terms)-1:], len(terms))
	}
	l.known[f] = terms
	return terms
}

func (l *loop) not(terms []*smt.Term) []*smt.Term {
	negated := make([]*smt.Term, len(terms))
	for i, term := range terms {
		negated[i] = l.terms.Not(term)
	}
	return negated
}

func (l *loop) always(terms []*smt.Term) []*smt.Term {
	b, from := l.terms, make([]*smt.Term, len(terms))
	for i, term := range terms {
		from[i] = b.Implies(l.inside[i], term)
	}
	rest := b.And(from...)
	for i := len(terms) - 1; i >= 0; i-- {
		rest = b.And(terms[i], rest)
		from[i] = rest
	}
	return from
}

// start reads the first place of the loop from the solver's last model.
func (l *loop) start(ctx context.Context) (int, error) {
	inside, err := l.solver.Bools(ctx, l.inside)
	return slices.Index(inside, true), err
}
