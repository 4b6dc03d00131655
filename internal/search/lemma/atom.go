package lemma

import (
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// truth is the value of an atom. One that fails to evaluate is neither true nor false.
type truth uint8

const (
	undefined truth = iota
	isFalse
	isTrue
)

func truthOf(b bool) truth {
	if b {
		return isTrue
	}
	return isFalse
}

// relation is what an atom says of its terms.
type relation uint8

const (
	holds   relation = iota // a
	equal                   // a = b
	less                    // a < b
	inside                  // a \in b
	subset                  // a \subseteq b
	matched                 // see match
	quorate                 // see vote
	failing                 // the atom a.of has no value without its guard
)

// The costs of literals. A lemma's cost is their sum and the weights of its variables, and cheap lemmas are
// found first. An inclusion or a guard of the spec says more than a comparison, and so costs more.
const (
	never = 0
)

type atom struct {
	relation
	a, b  *term
	match *match
	vote  *vote
	of    *atom
	vars  []*variable
	// cost is that of the atom as a premise of a lemma, and as its conclusion.
	cost [2]int
	// defined, if set, says where its terms have values. Elsewhere the atom is false.
	defined []*core.Expr
	// errors counts the failures of evaluation in the last verification.
	errors int
}

// literal is a premise: a lemma says that its literals are never all true.
type literal struct {
	*atom
	negated bool
}

func (l literal) price() int {
	if l.negated {
		return l.cost[1]
	}
	return l.cost[0]
}

// refutation is the value of the atom that makes the literal false.
func (l literal) refutation() truth { return truthOf(l.negated) }

func (a *atom) in(w *world) truth {
	if t := a.unguarded(w); t != undefined || a.defined == nil {
		return t
	}
	return isFalse
}

func (a *atom) unguarded(w *world) truth {
	switch a.relation {
	case matched:
		return a.match.in(w)
	case quorate:
		return a.vote.in(w)
	case failing:
		return truthOf(a.of.unguarded(w) == undefined)
	}
	x := a.a.in(w)
	if a.relation == holds {
		if b, ok := x.(value.Bool); ok {
			return truthOf(bool(b))
		}
		return undefined
	}
	y := a.b.in(w)
	if x == nil || y == nil {
		return undefined
	}
	switch a.relation {
	case equal:
		return compare(x, y)
	case less:
		i, ok := x.(value.Int)
		if j, both := y.(value.Int); ok && both {
			return truthOf(i < j)
		}
	case inside:
		if set, ok := y.(*value.Set); ok {
			return truthOf(set.Has(x))
		}
	case subset:
		small, ok := x.(*value.Set)
		if large, both := y.(*value.Set); ok && both {
			return truthOf(!slices.ContainsFunc(small.Elems(), func(v value.Value) bool { return !large.Has(v) }))
		}
	}
	return undefined
}

func compare(x, y value.Value) truth {
	if x == y || value.Equal(x, y) {
		return isTrue
	}
	if _, _, clash := value.Clash(x, y); clash {
		return undefined
	}
	return isFalse
}

func (a *atom) expr() *core.Expr {
	switch a.relation {
	case holds:
		return a.a.expr
	case matched:
		return a.match.expr()
	case quorate:
		return a.vote.expr()
	case less:
		if a.a.isConstant() {
			return core.New(core.Greater, a.b.expr, a.a.expr)
		}
	}
	op := [...]core.Op{equal: core.Eq, less: core.Less, inside: core.In, subset: core.Subseteq}[a.relation]
	return core.New(op, a.a.expr, a.b.expr)
}

func (l literal) expr() *core.Expr { return l.under(l.defined) }

// under writes a literal with some guard for its atom.
func (l literal) under(defined []*core.Expr) *core.Expr {
	e := core.Conj(append(slices.Clip(defined), l.atom.expr())...)
	if l.negated {
		return core.Negate(e)
	}
	return e
}
