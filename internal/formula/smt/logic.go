package smt

import (
	"slices"

	"kinduct/internal/base/tuning"
)

// Not negates t.
func (b *Builder) Not(t *Term) *Term {
	switch t.Op {
	case OpTrue:
		return b.False
	case OpFalse:
		return b.True
	case OpNot:
		return t.Args[0]
	}
	negation := b.negations[t]
	if negation == nil {
		negation = b.intern(Term{Op: OpNot, Sort: Bool, Args: []*Term{t}})
		b.negations[t] = negation
	}
	return negation
}

// And is the conjunction of the terms.
func (b *Builder) And(terms ...*Term) *Term { return b.junction(OpAnd, b.True, b.False, terms) }

// Or is the disjunction of the terms.
func (b *Builder) Or(terms ...*Term) *Term { return b.junction(OpOr, b.False, b.True, terms) }

// Implies is p => q.
func (b *Builder) Implies(p, q *Term) *Term { return b.Or(b.Not(p), q) }

func (b *Builder) junction(op Op, unit, zero *Term, terms []*Term) *Term {
	only, several := unit, false
	for _, t := range terms {
		switch {
		case t == zero:
			return zero
		case t == unit || t == only:
		case only == unit:
			only = t
		default:
			several = true
		}
	}
	if !several {
		return only
	}
	args := make([]*Term, 0, len(terms))
	for _, t := range terms {
		if t.Op == op && len(t.Args) <= tuning.FlattenUpTo {
			args = append(args, t.Args...)
		} else if t != unit {
			args = append(args, t)
		}
	}
	slices.SortFunc(args, byID)
	args = slices.Compact(args)
	has := func(t *Term) bool {
		_, found := slices.BinarySearchFunc(args, t, byID)
		return found
	}
	hasOpposite := func(t *Term) bool {
		if t.Op == OpNot {
			return has(t.Args[0])
		}
		return b.negations[t] != nil && has(b.negations[t])
	}
	dual := OpAnd + OpOr - op
	kept := make([]*Term, 0, len(args))
	for _, t := range args {
		switch {
		case t.Op == OpNot && has(t.Args[0]):
			return zero
		case t.Op == OpNot && t.Args[0].Op == op && all(t.Args[0].Args, has):
			return zero
		case t.Op == dual && all(t.Args, hasOpposite):
			return zero
		case t.Op == dual && len(t.Args) <= tuning.FlattenUpTo && slices.ContainsFunc(t.Args, has):
			continue // absorbed by one of its own parts, which stays
		}
		kept = append(kept, t)
	}
	if len(kept) == 1 {
		return kept[0]
	}
	if len(kept) == 2 {
		if common := b.resolvent(dual, kept[0], kept[1]); common != nil {
			return common
		}
	}
	return b.intern(Term{Op: op, Sort: Bool, Args: kept})
}

// resolvent finds p in (p /\ q) \/ (p /\ ~q), or in its dual. It is nil if the terms are not of that form.
func (b *Builder) resolvent(op Op, x, y *Term) *Term {
	if x.Op != op || y.Op != op || len(x.Args) != len(y.Args) || len(x.Args) > tuning.FlattenUpTo {
		return nil
	}
	var common []*Term
	for _, t := range x.Args {
		if slices.Contains(y.Args, t) {
			common = append(common, t)
		} else if !slices.ContainsFunc(y.Args, func(u *Term) bool { return opposite(t, u) }) {
			return nil
		}
	}
	switch {
	case len(common) != len(x.Args)-1:
		return nil
	case op == OpAnd:
		return b.And(common...)
	}
	return b.Or(common...)
}

func opposite(x, y *Term) bool {
	return x.Op == OpNot && x.Args[0] == y || y.Op == OpNot && y.Args[0] == x
}

func all(terms []*Term, holds func(*Term) bool) bool {
	return !slices.ContainsFunc(terms, func(t *Term) bool { return !holds(t) })
}

// Ite is x if c holds and y otherwise.
func (b *Builder) Ite(c, x, y *Term) *Term {
	if c.Op == OpNot {
		c, x, y = c.Args[0], y, x
	}
	if x.Op == OpIte && x.Args[0] == c {
		x = x.Args[1]
	}
	if y.Op == OpIte && y.Args[0] == c {
		y = y.Args[2]
	}
	switch {
	case c == b.True || x == y:
		return x
	case c == b.False:
		return y
	case x == b.True || x == c:
		return b.Or(c, y)
	case y == b.False || y == c:
		return b.And(c, x)
	case x == b.False:
		return b.And(b.Not(c), y)
	case y == b.True:
		return b.Or(b.Not(c), x)
	}
	return b.intern(Term{Op: OpIte, Sort: x.Sort, Args: []*Term{c, x, y}})
}

// Eq says that two terms of one sort are equal.
func (b *Builder) Eq(x, y *Term) *Term {
	if x.ID > y.ID {
		x, y = y, x
	}
	switch {
	case x == y:
		return b.True
	case x.Sort == Int:
		return b.isZero(b.Sub(x, y))
	case x == b.True:
		return y
	case x == b.False:
		return b.Not(y)
	case x.Op == OpNot:
		return b.Not(b.Eq(x.Args[0], y))
	case y.Op == OpNot:
		return b.Not(b.Eq(x, y.Args[0]))
	}
	return b.intern(Term{Op: OpEq, Sort: Bool, Args: []*Term{x, y}})
}

// Conjuncts lists the terms whose conjunction t is, through any nesting and negation.
func (b *Builder) Conjuncts(t *Term) []*Term {
	var parts []*Term
	seen := map[*Term]bool{}
	var visit func(*Term)
	visit = func(t *Term) {
		if seen[t] {
			return
		}
		seen[t] = true
		switch {
		case t.Op == OpAnd:
			for _, a := range t.Args {
				visit(a)
			}
		case t.Op == OpNot && t.Args[0].Op == OpOr:
			for _, a := range t.Args[0].Args {
				visit(b.Not(a))
			}
		case t != b.True:
			parts = append(parts, t)
		}
	}
	visit(t)
	return parts
}
