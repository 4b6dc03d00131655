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
	// anticipated says that it has, or is, a version with a wider quorum.
	anticipated bool
}

type premise struct {
	literal
	expr     *core.Expr // if it is wide: it lets a term be any of several labels
	isWide   bool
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
	var before []literal
	for i, p := range premises {
		// An atom needs no guard of its own if the literals before it are one.
		var defined []*core.Expr
		if p.defined != nil && (p.isWide || slices.ContainsFunc(premises[:i], func(o premise) bool { return o.isWide }) ||
			s.witness(s.vars, append(slices.Clip(before), literal{atom: &atom{relation: failing, of: p.atom, vars: p.vars}})) != nil) {
			defined = p.defined
		}
		switch before = append(before, p.literal); {
		case p.isWide:
			parts = append(appendDistinct(parts, defined...), p.expr)
		case p.negated:
			parts = append(parts, p.under(defined))
		default:
			parts = append(appendDistinct(parts, defined...), p.under(nil))
		}
	}
	if last := len(parts) - 1; last >= 0 {
		return s.quantified(s.vars, parts[:last], core.Negate(parts[last]))
	}
	return s.quantified(s.vars, nil, core.Literal(value.Bool(false)))
}

func implication(premises []*core.Expr, conclusion *core.Expr) *core.Expr {
	if len(premises) == 0 {
		return conclusion
	}
	return core.New(core.Implies, core.Conj(premises...), conclusion)
}

// quantified says that for all members of the variables' scopes some premises imply a conclusion.
func (m *Miner) quantified(vars []*variable, premises []*core.Expr, conclusion *core.Expr) *core.Expr {
	var tags []*core.Expr
	for _, v := range vars {
		if v.variant.tag != nil {
			tag := core.New(core.Apply, v.names[len(v.names)-1].expr, core.Literal(v.variant.tag))
			tags = append(tags, core.New(core.Eq, tag, v.tagValue.expr))
		}
	}
	body := implication(append(tags, premises...), conclusion)
	for _, v := range slices.Backward(vars) {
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
	if l.defined != nil {
		return 1 + s.count(literal{atom: &atom{relation: failing, of: l.atom, vars: l.vars}}, isTrue)
	}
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
		premises[i] = premise{literal: l}
	}
	return premises
}
