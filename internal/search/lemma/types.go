package lemma

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
)

// Types gives the simplest facts of the samples: the constants and sets that bound each place, and how the
// fields of one member of a set bear on each other. A search on the shapes of the samples takes them for
// granted, so it never asks for them.
func (m *Miner) Types() []*core.Expr {
	var lemmas []*core.Expr
	for _, root := range m.roots {
		if root.entry != nil && !root.ownDomain && !root.derived && m.isKeyedByConstants(root.layout) {
			lemmas = append(lemmas, m.totality(root))
		}
	}
	for _, vars := range m.typeLists() {
		s := &search{Miner: m, table: m.tableOver(vars, plainTier)}
		for _, cube := range s.typeCubes() {
			if lemma := s.write(s.premises(cube)); !hasIdleName(lemma) {
				lemmas = append(lemmas, lemma)
			}
		}
	}
	return lemmas[:min(len(lemmas), tuning.MostTypes)]
}

// totality says that a function of several arguments has a value for them all, which no inferred shape does.
func (m *Miner) totality(f *term) *core.Expr {
	var sets []*core.Expr
	for _, field := range f.layout.key.fields {
		sets = append(sets, m.scopeOf(field.sort).set(0, nil).expr)
	}
	return core.New(core.Eq, core.New(core.Domain, f.expr), core.New(core.Product, sets...))
}

// hasIdleName says that a lemma has a quantifier only to say that a set has members.
func hasIdleName(e *core.Expr) bool {
	return e.Op == core.Forall && (!slices.Contains(core.FreeLocals(e.Args[1]), e.Bound[0]) || hasIdleName(e.Args[1]))
}

// typeCubes lists the strongest literals that are never true, and pairs of tests of a member's fields.
func (s *search) typeCubes() (cubes [][]int) {
	var never, tests []int
	for _, i := range s.typeLiterals(s.facts) {
		if l := s.table.literal(i); s.holds([]int{i}) {
			never = append(never, i)
		} else if l.relation == equal && l.isDirect() && l.b.isConstant() && !s.holds([]int{i ^ 1}) {
			tests = append(tests, i)
		}
	}
	for _, i := range never {
		if !slices.ContainsFunc(s.relaxations(i), func(j int) bool { return slices.Contains(never, j) }) {
			cubes = append(cubes, []int{i})
		}
	}
	for at, i := range tests {
		for _, j := range tests[:at] {
			if s.table.literal(i).a != s.table.literal(j).a && s.holds([]int{j, i}) {
				cubes = append(cubes, []int{j, i})
			}
		}
	}
	return cubes
}

// typeLists lists no variable, each one, and each two over constant sets.
func (m *Miner) typeLists() [][]*variable {
	lists := [][]*variable{nil}
	for i, s := range m.scopes {
		if s.set(0, s.probe.names).expr.Op == core.Range && !s.constant || s.isPair {
			continue
		}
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
// two fields of a member. With no variable, the spec's own predicates count too.
func (t *table) typeLiterals(facts []*term) (literals []int) {
	for i := range 2 * len(t.atoms) {
		l := t.literal(i)
		if l.atom == nil || l.price() == never || len(l.vars) != len(t.vars) {
			continue
		}
		if l.b == nil {
			if len(t.vars) == 0 && l.relation == holds && l.a.expr.Op != core.In && l.a.operands == nil && !slices.Contains(facts, l.a) {
				literals = append(literals, i)
			}
			continue
		}
		place, other := l.a, l.b
		if place.isConstant() {
			place, other = other, place
		}
		isBound := other.isConstant() && place.isPlace() && !place.isOnDiagonal() && !(place.direct && t.vars[0].constant)
		if isBound || l.isDirect() && len(t.vars) == 1 && !t.vars[0].constant {
			literals = append(literals, i)
		}
	}
	return literals
}

// isOnDiagonal says that a term has one key twice, as in `next[n][n]`.
func (t *term) isOnDiagonal() bool {
	return t.owner != nil && !t.direct && (t.key.literal == nil && t.owner.uses(t.key) || t.owner.isOnDiagonal())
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
		return t.owner.isPlace() && !t.isAtEnd() && (t.key.literal != nil || t.key.expr.Op == core.LocalRef && (t.key.vars[0].constant || t.key.vars[0].isIndex || t.key.slot < len(t.key.vars[0].names)-1))
	}
	return t.expr.Op == core.Domain || t.expr.Op == core.Len
}
