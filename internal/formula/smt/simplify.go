package smt

// Simplification in context: each part of a conjunction is simplified on the assumption that the parts before it hold,
// and likewise in a disjunction and in the branches of a condition. A comparison is decided if it is a sum of a few
// that are assumed. So the test that an index is in range vanishes under the quantifier that put it there.

import (
	"cmp"
	"slices"

	"kinduct/internal/base/tuning"
)

// assumptions is what is known at a place in a term.
type assumptions struct {
	outer  *assumptions
	truths map[*Term]bool
	bounds []bound
	done   map[*Term]*Term
}

type simplifier struct {
	*Builder
	work int // visits that are left; with none, a term stays as it is
}

// Simplify returns an equivalent term, in every interpretation that respects Symbol.Natural.
func (b *Builder) Simplify(t *Term) *Term {
	if b.simplified[t] == nil {
		s := &simplifier{b, tuning.SimplifyWork}
		b.simplified[t] = s.visit(t, s.assume(nil))
	}
	return b.simplified[t]
}

// Where is like Simplify, with less effort, but the result need only equal t where the assumption holds.
func (b *Builder) Where(assumed, t *Term) *Term {
	s := &simplifier{b, tuning.GuardWork}
	return s.visit(t, s.assume(nil, b.Conjuncts(assumed)...))
}

func (s *simplifier) assume(outer *assumptions, facts ...*Term) *assumptions {
	a := &assumptions{outer: outer, truths: map[*Term]bool{}, done: map[*Term]*Term{}}
	if outer != nil {
		a.bounds = slices.Clip(outer.bounds)
	}
	for _, fact := range facts {
		a.add(fact)
	}
	return a
}

func (a *assumptions) add(fact *Term) {
	holds := fact.Op != OpNot
	if !holds {
		fact = fact.Args[0]
	}
	a.truths[fact] = holds
	a.bounds = withComparison(a.bounds, fact, holds)
}

func (s *simplifier) decide(t *Term, a *assumptions) *Term {
	for known := a; known != nil; known = known.outer {
		if truth, ok := known.truths[t]; ok {
			return s.Bool(truth)
		}
	}
	if truth, ok := decideComparison(a.bounds, t); ok {
		return s.Bool(truth)
	}
	return nil
}

func (s *simplifier) visit(t *Term, a *assumptions) *Term {
	if t.Op == OpNot {
		return s.Not(s.visit(t.Args[0], a))
	} else if known := a.done[t]; known != nil {
		return known
	} else if s.work--; s.work < 0 {
		return t
	}
	result := s.decide(t, a)
	if result == nil {
		if result = s.visitParts(t, a); result != t && result.Sort == Bool {
			if result.Op != OpNot {
				result = cmp.Or(s.decide(result, a), result)
			} else if truth := s.decide(result.Args[0], a); truth != nil {
				result = s.Not(truth)
			}
		}
	}
	a.done[t] = result
	return result
}

func (s *simplifier) visitParts(t *Term, a *assumptions) *Term {
	switch t.Op {
	case OpAnd:
		return s.And(s.conjuncts(t, a)...)
	case OpOr:
		parts := s.conjuncts(s.Not(t), a)
		for i, part := range parts {
			parts[i] = s.Not(part)
		}
		return s.Or(parts...)
	case OpIte:
		condition := s.visit(t.Args[0], a)
		branch := func(i int, taken *Term) *Term {
			if len(t.Args[i].Args) == 0 || taken == s.False {
				return t.Args[i]
			}
			return s.visit(t.Args[i], s.assume(a, s.Conjuncts(taken)...))
		}
		return s.Ite(condition, branch(1, condition), branch(2, s.Not(condition)))
	case OpForall:
		if t.Triggers != nil {
			return t
		}
		vars, body := s.Open(t)
		return s.unshift(vars, s.visit(body, a), a, tuning.SplitsPerQuantifier)
	}
	args := make([]*Term, len(t.Args))
	for i, arg := range t.Args {
		args[i] = s.visit(arg, a)
	}
	return s.rebuild(t, args)
}

// conjuncts simplifies the conjuncts of t in turn, the plainest first.
func (s *simplifier) conjuncts(t *Term, outer *assumptions) []*Term {
	parts := s.Conjuncts(t)
	slices.SortStableFunc(parts, func(x, y *Term) int { return plainness(x) - plainness(y) })
	a := s.assume(outer)
	for i, part := range parts {
		if parts[i] = s.visit(part, a); parts[i] == s.False {
			return parts[i : i+1]
		}
		// What was simplified under fewer assumptions is still right, but may now be decided.
		clear(a.done)
		for _, fact := range s.Conjuncts(parts[i]) {
			a.add(fact)
		}
	}
	return parts
}

func plainness(t *Term) int {
	if t.Op == OpNot {
		t = t.Args[0]
	}
	switch {
	case t.Quantified:
		return 3
	case t.Op == OpAnd || t.Op == OpOr || t.Op == OpIte:
		return 2
	case t.Op == OpLe:
		return 0
	}
	return 1
}
