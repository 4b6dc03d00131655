package lemma

import (
	"cmp"
	"slices"

	"kinduct/internal/core"
	"kinduct/internal/value"
)

// clause is a lemma that holds on all the samples.
type clause struct {
	expr *core.Expr
	text string
	// cube is the literals of the table that it was written from.
	cube  []int
	table *table
}

// strengthen makes a true cube as wide as it can, so that its lemma is strong: it drops literals, relaxes
// comparisons, and lets a term that equals one string be any of several.
func (s *search) strengthen(cube []int) *clause {
	for i := len(cube) - 1; i >= 0; i-- {
		if shorter := slices.Delete(slices.Clone(cube), i, i+1); s.holds(shorter) {
			cube = shorter
		}
	}
	for i := range cube {
		for _, l := range slices.Concat(s.fullerMatches(cube[i]), s.tighterBounds(cube[i]), s.relaxations(cube[i])) {
			if other := replaced(cube, i, l); s.holds(other) {
				cube = other
				break
			}
		}
	}
	premises := s.premises(cube)
	for i, widened := 0, false; i < len(cube) && !widened; i++ {
		premises[i].expr, widened = s.widen(cube, i)
	}
	e := s.write(premises)
	return &clause{e, e.String(), cube, s.table}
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
	for i := range s.within(plainCost)[:s.plainWords].all() {
		other := s.table.literal(i)
		if other.relation != less || s.target.has(i) {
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

// widen gives literal i of a cube, and if that is `t = "a"`, with the other strings for which the cube is false too.
func (s *search) widen(cube []int, i int) (e *core.Expr, widened bool) {
	l := s.table.literal(cube[i])
	isLabel := func(a *atom) bool {
		return a != nil && a.relation == equal && a.a == l.a && a.b.literal != nil && a.b.literal.Kind() == value.KindString
	}
	if l.negated || !isLabel(l.atom) {
		return l.expr(), false
	}
	var in, out []*core.Expr
	for at, a := range s.atoms[:32*s.plainWords] {
		if !isLabel(a) {
			continue
		}
		if a == l.atom || s.holds(replaced(cube, i, 2*at)) {
			in = append(in, a.b.expr)
		} else {
			out = append(out, a.b.expr)
		}
	}
	switch {
	case len(in) == 1:
		return l.expr(), false
	case len(out) == 1 && len(in)+1 == len(l.a.scalars):
		return core.Negate(core.New(core.Eq, l.a.expr, out[0])), true
	}
	return core.New(core.In, l.a.expr, core.New(core.SetLit, in...)), true
}

type premise struct {
	literal
	expr     *core.Expr
	failures int
}

// write puts a cube as `\A ... : premises => conclusion`. Literals that can fail to evaluate go after those that
// guard them.
func (s *search) write(premises []premise) *core.Expr {
	for i, p := range premises {
		premises[i].failures = s.failures(p.literal)
	}
	slices.SortStableFunc(premises, func(a, b premise) int {
		return cmp.Or(cmp.Compare(a.failures, b.failures), cmp.Compare(a.lateness(), b.lateness()))
	})
	var parts []*core.Expr
	for _, v := range s.vars {
		if v.variant.tag != nil {
			tag := core.New(core.Apply, v.names[len(v.names)-1].expr, core.Literal(v.variant.tag))
			parts = append(parts, core.New(core.Eq, tag, v.tagValue.expr))
		}
	}
	for _, p := range premises {
		parts = append(parts, p.expr)
	}
	body := core.Literal(value.Bool(false))
	if last := len(parts) - 1; last == 0 {
		body = core.Negate(parts[0])
	} else if last > 0 {
		body = core.New(core.Implies, core.Conj(parts[:last]...), core.Negate(parts[last]))
	}
	for _, v := range slices.Backward(s.vars) {
		for i, local := range slices.Backward(v.locals) {
			body = core.Bind(core.Forall, local, v.set(i, v.names).expr, body)
		}
	}
	return withLetters(body)
}

// withLetters gives the names that a lemma binds different letters, each near the one that it has. Names with
// digits would look like model values.
func withLetters(lemma *core.Expr) *core.Expr {
	lemma = core.Subst(lemma, nil) // for binders of its own
	taken := map[string]bool{"l": true}
	core.Walk(lemma, func(e *core.Expr) bool {
		for _, local := range e.Bound {
			for range 26 {
				if len(local.Name) > 1 || !taken[local.Name] || local.Name < "a" || local.Name > "z" {
					break
				}
				local.Name = string('a' + (rune(local.Name[0])-'a'+1)%26)
			}
			taken[local.Name] = true
		}
		return e.Op != core.Call && e.Op != core.Let
	})
	return lemma
}

// count tells how often a literal's atom has a value, in some of the samples.
func (s *search) count(l literal, value truth) (n int) {
	for _, w := range spread(s.worlds, 40) {
		s.assignments(w, l.vars, func() {
			if l.in(w) == value {
				n++
			}
		})
	}
	return n
}

// failures tells how often a literal has no value. It is not 0 if the last verification met such a place.
func (s *search) failures(l literal) int {
	if n := s.count(l, undefined); n > 0 || l.errors > 0 {
		return n + 1
	}
	return 0
}

// lateness orders literals for the reader: the conclusion is best a long atom that is not negated.
func (p premise) lateness() int {
	if p.negated {
		return 10 + p.price()
	}
	return p.price()
}
