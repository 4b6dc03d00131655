package lemma

import (
	"slices"

	"kinduct/internal/core"
)

// maxTypes bounds the result of Types.
const maxTypes = 60

// Types gives the simplest facts of the samples: the constants and sets that bound each place, and how the
// fields of one member of a set bear on each other. A search on the shapes of the samples takes them for
// granted, so it never asks for them.
func (m *Miner) Types() []*core.Expr {
	var lemmas []*core.Expr
	for _, vars := range m.typeLists() {
		t := m.tableOver(vars, plainTier)
		s := &search{Miner: m, table: t}
		var facts [][]int
		add := func(cube ...int) {
			implied := slices.ContainsFunc(facts, func(fact []int) bool { return s.implies(fact, cube) })
			if !implied && len(lemmas) < maxTypes && s.holds(cube) {
				facts = append(facts, cube)
				lemmas = append(lemmas, s.write(s.premises(cube)).expr)
			}
		}
		var open []int
		for _, i := range t.typeLiterals() {
			known := len(facts)
			if add(i); len(facts) == known && len(vars) == 1 && !vars[0].constant && t.literal(i).isDirect() {
				open = append(open, i)
			}
		}
		open = slices.DeleteFunc(open, func(i int) bool { return s.holds([]int{i}) || s.holds([]int{i ^ 1}) })
		for at, i := range open {
			for _, j := range open[:at] {
				if a, b := t.literal(i), t.literal(j); a.a != b.a && a.a != b.b && (a.b.isConstant() || a.a.isConstant()) && (b.b.isConstant() || b.a.isConstant()) {
					add(j, i)
				}
			}
		}
	}
	return lemmas
}

// typeLists lists no variable, each one, and each two over constant sets.
func (m *Miner) typeLists() [][]*variable {
	lists := [][]*variable{nil}
	for i, s := range m.scopes {
		lists = append(lists, []*variable{s.variable(0)})
		for _, other := range m.scopes[:i+1] {
			if s.constant && other == s {
				lists = append(lists, []*variable{s.variable(0), s.variable(1)})
			} else if s.constant && other.constant {
				lists = append(lists, []*variable{other.variable(0), s.variable(0)})
			}
		}
	}
	return lists
}

// typeLiterals lists the literals that use all of a table's variables, and compare one place with a constant or
// two fields of a member.
func (t *table) typeLiterals() (literals []int) {
	for i := range 2 * len(t.atoms) {
		l := t.literal(i)
		if l.atom == nil || l.price() == never || len(l.vars) != len(t.vars) || l.b == nil {
			continue
		}
		place, other := l.a, l.b
		if place.isConstant() {
			place, other = other, place
		}
		isBound := other.isConstant() && place.isPlace() && !(place.direct && t.vars[0].constant)
		if isBound || l.isDirect() && len(t.vars) == 1 && !t.vars[0].constant {
			literals = append(literals, i)
		}
	}
	return literals
}

// isDirect says that an atom compares only variables, their fields and constants.
func (a *atom) isDirect() bool {
	return a.b != nil && (a.a.direct || a.a.isConstant()) && (a.b.direct || a.b.isConstant())
}

// isPlace says that a term is a part of the state, reached by fields and by variables over constant sets.
func (t *term) isPlace() bool {
	switch {
	case t.direct, t.expr.Op == core.VarRef:
		return true
	case t.owner != nil:
		return t.owner.isPlace() && (t.key.literal != nil || t.key.expr.Op == core.LocalRef && t.key.vars[0].constant)
	}
	return t.expr.Op == core.Domain || t.expr.Op == core.Len
}

// implies says that the lemma of one cube makes that of another needless, since it is part of it.
func (s *search) implies(fact, cube []int) bool {
	return !slices.ContainsFunc(fact, func(l int) bool { return !slices.Contains(cube, l) })
}

func (s *search) premises(cube []int) []premise {
	premises := make([]premise, len(cube))
	for i, l := range s.literals(cube) {
		premises[i] = premise{literal: l, expr: l.expr()}
	}
	return premises
}
