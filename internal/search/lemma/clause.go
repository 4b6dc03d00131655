package lemma

import (
	"cmp"
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// clause is a lemma that holds on all the samples.
type clause struct {
	expr *core.Expr
	text string
	// cube is the literals of the table that it was written from.
	cube  []int
	table *table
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

func (s *search) premises(cube []int) []premise {
	premises := make([]premise, len(cube))
	for i, l := range s.literals(cube) {
		premises[i] = premise{literal: l, expr: l.expr()}
	}
	return premises
}
