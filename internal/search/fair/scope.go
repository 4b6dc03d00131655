package fair

import (
	"slices"

	"kinduct/internal/tla/core"
)

// binder is a name with the set that it ranges over. To give a name one value, the set is a singleton:
// a bound name keeps its value under a prime and under ENABLED, which a variable put in its place would not.
type binder struct {
	local  *core.Local
	domain *core.Expr
}

// scope is the binders around an expression, the outermost first.
type scope []binder

func (s scope) with(local *core.Local, domain *core.Expr) scope {
	return append(slices.Clip(s), binder{local, domain})
}

// forall closes an expression.
func (s scope) forall(e *core.Expr) *core.Expr { return s.bind(core.Forall, e) }

func (s scope) bind(op core.Op, e *core.Expr) *core.Expr {
	for _, b := range slices.Backward(s) {
		e = core.Bind(op, b.local, b.domain, e)
	}
	return e
}

// around gives the binders that e needs, and whether they bind all its names.
func (s scope) around(e *core.Expr) (scope, bool) {
	free := core.FreeLocals(e)
	var needed scope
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

// isSingle says that each name has just one value.
func (s scope) isSingle() bool {
	return !slices.ContainsFunc(s, func(b binder) bool { return b.domain.Op != core.SetLit || len(b.domain.Args) != 1 })
}

func (s scope) isFinite(c constants) bool {
	return !slices.ContainsFunc(s, func(b binder) bool { return !c.isFinite(b.domain) })
}

// maxNarrowings bounds the special cases of one scope.
const maxNarrowings = 40

// narrowings lists s itself, then s with any of its domains replaced by the subsets that narrow offers.
func (s scope) narrowings(narrow func(domain *core.Expr) []*core.Expr) []scope {
	all := []scope{s}
	for i, b := range s {
		for _, wide := range slices.Clone(all) {
			for _, subset := range narrow(b.domain) {
				if len(all) < maxNarrowings {
					all = append(all, slices.Clone(wide))
					all[len(all)-1][i].domain = subset
				}
			}
		}
	}
	return all
}
