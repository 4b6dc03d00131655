// The search finds any cheapest lemma. The strongest of those like it is the likeliest to be inductive, and to hold
// the reason that larger instances need.

package lemma

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
)

// strengthen makes a true cube as wide as it can, so that its lemma is strong: it drops literals, puts weaker
// ones in their place, and lets a term that equals one string be any of several.
func (s *search) strengthen(cube []int) *clause {
	for i := len(cube) - 1; i >= 0; i-- {
		if shorter := slices.Delete(slices.Clone(cube), i, i+1); s.holds(shorter) {
			cube = shorter
		}
	}
	for i := range cube {
		for _, l := range slices.Concat(s.fullerMatches(cube[i]), s.tighterBounds(cube[i]), s.directForms(cube[i]), s.relaxations(cube[i])) {
			if other := replaced(cube, i, l); s.holds(other) {
				cube = other
				break
			}
		}
	}
	premises := s.premises(cube)
	cubes := [][]int{cube}
	for i := range cube {
		premises[i].expr, cubes = s.widen(cubes, i)
		premises[i].isWide = premises[i].expr != nil
	}
	e := s.write(premises)
	return &clause{expr: e, text: e.String(), cube: cube, table: s.table}
}

func replaced(cube []int, i, l int) []int {
	return slices.Replace(slices.Clone(cube), i, i+1, l)
}

// relaxations lists the literals over the same two terms that a literal implies.
func (s *search) relaxations(at int) []int {
	l := s.table.literal(at)
	var weaker []int
	for i, a := range s.atoms[:32*s.plainWords] {
		if a == nil || a == l.atom || l.b == nil {
			continue
		}
		same, opposite := a.a == l.a && a.b == l.b, a.a == l.b && a.b == l.a
		switch {
		case l.negated && l.relation == subset && a.relation == equal && (same || opposite),
			!l.negated && l.relation == less && (a.relation == less && opposite || a.relation == equal && (same || opposite)),
			!l.negated && l.relation == equal && a.relation == less && (same || opposite):
			weaker = append(weaker, 2*i+1)
		}
	}
	return weaker
}

// directForms lists, for a literal that compares a field with a part of the state, the like comparisons with another field.
// What was sent never changes, so a lemma that speaks of that alone is the easier to keep.
func (s *search) directForms(at int) (forms []int) {
	l := s.table.literal(at)
	if l.relation != equal || l.isDirect() {
		return nil
	}
	for i, a := range s.atoms[:32*s.plainWords] {
		shares := func(t *term) bool { return t.direct && t.owner != nil && (t == l.a || t == l.b) }
		if a != nil && a.relation == equal && a.a.direct && a.b.direct && (shares(a.a) || shares(a.b)) && !s.target.Has(2*i+at%2) {
			forms = append(forms, 2*i+at%2)
		}
	}
	return forms
}

// fullerMatches lists, for a literal that says that there is no message with some fields, those that give more of its
// fields, the most first. They turn "a vote was cast" into "this vote was cast", which is what carries to other sizes.
func (s *search) fullerMatches(at int) (weaker []int) {
	l := s.table.literal(at)
	if l.relation != matched || !l.negated {
		return nil
	}
	for i, a := range s.atoms {
		if a != nil && a.relation == matched && a.match.extends(l.match) {
			weaker = append(weaker, 2*i+1)
		}
	}
	slices.SortStableFunc(weaker, func(i, j int) int { return len(s.atoms[j/2].match.keys) - len(s.atoms[i/2].match.keys) })
	return weaker
}

// tighterBounds lists, for a literal that compares an integer with a constant, the comparisons of it with a variable's
// field that it implies in the samples. They turn `x > 0` into `x >= m.bal`, which a small instance may not ask for.
func (s *search) tighterBounds(at int) (weaker []int) {
	l := s.table.literal(at)
	if l.relation != less && l.relation != equal || !l.a.hasInt || !l.b.isConstant() && !l.a.isConstant() {
		return nil
	}
	for i := range s.within(tuning.PlainCost)[:s.plainWords].All() {
		other := s.table.literal(i)
		if other.relation != less || s.target.Has(i) {
			continue
		}
		if (other.a == l.a || other.a == l.b) && other.b.direct || (other.b == l.a || other.b == l.b) && other.a.direct {
			if !other.a.isConstant() && !other.b.isConstant() && s.holds([]int{at, i ^ 1}) {
				weaker = append(weaker, i)
			}
		}
	}
	return weaker
}

// widen takes cubes that are all false on the samples, and have the same literal i. If that is `t = "a"`, and other
// labels would do as well in them all, it gives a literal for all those, and the cubes with each. Otherwise it gives nil.
func (s *search) widen(cubes [][]int, i int) (e *core.Expr, all [][]int) {
	l := s.table.literal(cubes[0][i])
	isLabel := func(a *atom) bool {
		return a != nil && a.relation == equal && a.a == l.a && a.b.isConstant() && !a.b.hasInt && a.a.member == nil
	}
	if l.negated || !isLabel(l.atom) || len(cubes) > tuning.WidenedCubes {
		return nil, cubes
	}
	var in, out []*core.Expr
	for at, a := range s.atoms[:32*s.plainWords] {
		if !isLabel(a) {
			continue
		}
		if a != l.atom && slices.ContainsFunc(cubes, func(cube []int) bool { return !s.holds(replaced(cube, i, 2*at)) }) {
			out = append(out, a.b.expr)
			continue
		}
		in = append(in, a.b.expr)
		for _, cube := range cubes {
			all = append(all, replaced(cube, i, 2*at))
		}
	}
	switch {
	case len(in) == 1:
		return nil, cubes
	case len(out) == 1 && len(in)+1 == len(l.a.scalars) && l.a.records == 0:
		return core.Negate(core.New(core.Eq, l.a.expr, out[0])), all
	}
	return core.New(core.In, l.a.expr, core.New(core.SetLit, in...)), all
}
