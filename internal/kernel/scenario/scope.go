package scenario

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// binder is a name with the set that it ranges over. To give a name one value, the set is a singleton:
// a bound name keeps its value under a prime and under ENABLED, which a variable put in its place would not.
type binder struct {
	local  *core.Local
	domain *core.Expr
}

// Scope is the binders around an expression, the outermost first.
type Scope []binder

// With adds a binder.
func (s Scope) With(local *core.Local, domain *core.Expr) Scope {
	return append(slices.Clip(s), binder{local, domain})
}

// Forall closes an expression.
func (s Scope) Forall(e *core.Expr) *core.Expr { return s.bind(core.Forall, e) }

func (s Scope) bind(op core.Op, e *core.Expr) *core.Expr {
	for _, b := range slices.Backward(s) {
		e = core.Bind(op, b.local, b.domain, e)
	}
	return e
}

// Around gives the binders that e needs, and whether they bind all its names.
func (s Scope) Around(e *core.Expr) (Scope, bool) {
	free := core.FreeLocals(e)
	var needed Scope
	for _, b := range slices.Backward(s) {
		if slices.Contains(free, b.local) {
			free = slices.DeleteFunc(free, func(l *core.Local) bool { return l == b.local })
			free = append(free, core.FreeLocals(b.domain)...)
			needed = append(needed, b)
		}
	}
	slices.Reverse(needed)
	return needed, len(free) == 0
}

// IsSingle says that each name has just one value.
func (s Scope) IsSingle() bool {
	return !slices.ContainsFunc(s, func(b binder) bool { return b.domain.Op != core.SetLit || len(b.domain.Args) != 1 })
}

// IsFinite says that every domain is sure to be finite.
func (s Scope) IsFinite(c Constants) bool {
	return !slices.ContainsFunc(s, func(b binder) bool { return !c.IsFinite(b.domain) })
}

// Narrowings lists s itself, then s with any of its domains replaced by the subsets that narrow offers.
func (s Scope) Narrowings(narrow func(domain *core.Expr) []*core.Expr) []Scope {
	all := []Scope{s}
	for i, b := range s {
		for _, wide := range slices.Clone(all) {
			for _, subset := range narrow(b.domain) {
				if len(all) < tuning.MostNarrowings {
					all = append(all, slices.Clone(wide))
					all[len(all)-1][i].domain = subset
				}
			}
		}
	}
	return all
}

// Rises says that no step makes a predicate false.
func (s Scope) Rises(p *core.Expr) *core.Expr { return s.Forall(core.New(core.Implies, p, prime(p))) }

// Settled says that no step changes a predicate.
func (s Scope) Settled(p *core.Expr) *core.Expr { return s.Forall(core.New(core.Iff, p, prime(p))) }

// Falls says that a step which changes a measure makes it less, and that it was then not negative.
func (s Scope) Falls(measure *core.Expr) *core.Expr {
	shrinks := core.Conj(core.New(core.Less, prime(measure), measure), core.New(core.GreaterEq, measure, core.Literal(value.Int(0))))
	return s.Forall(core.Disj(becomes(measure, measure), shrinks))
}

// Still says that no step changes a measure.
func (s Scope) Still(measure *core.Expr) *core.Expr { return s.Forall(becomes(measure, measure)) }
