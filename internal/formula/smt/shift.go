package smt

// A solver instantiates a quantifier by matching, and s(i + 1) matches no s(k). After Tail or \o, that is how a bound
// index occurs. So the quantifier is split on the conditions that select such terms, and in each part its variable is
// replaced by the index itself.

import "slices"

// Unshift returns a term over y to put for the integer x, such that y itself is the argument of a function where t had
// the likes of s(x + 1) alone. It is nil if there is nothing to gain. Each of x and y determines the other.
func (b *Builder) Unshift(t, x, y *Term) (old *Term) {
	if x.Sort != Int || Find(t, func(app *Term) bool { return app.Op == OpApp && slices.Contains(app.Args, x) }) != nil {
		return nil
	}
	Find(t, func(app *Term) bool {
		if i := shiftedArg(app, x); i >= 0 && all(app.Args[i].Free, t.Mentions) {
			old = b.Solve(b.Eq(app.Args[i], y), x)
		}
		return old != nil
	})
	return old
}

// realigned restates a quantifier that relates s(i) to t(i + c) over the index of t, so that a t(k) finds it too. Since
// each index determines the other, it means the same. It is TRUE for any other quantifier, and for one that relates
// a function to itself, whose instances would never end.
func (b *Builder) realigned(forall *Term) *Term {
	vars, body := b.Open(forall)
	for i, x := range vars {
		isAt := func(app *Term) bool { return app.Op == OpApp && slices.Contains(app.Args, x) }
		shifted := Find(body, func(app *Term) bool {
			at := shiftedArg(app, x)
			return at >= 0 && all(app.Args[at].Free, body.Mentions) &&
				Find(body, func(other *Term) bool { return isAt(other) && other.Symbol == app.Symbol }) == nil
		})
		if shifted == nil || Find(body, isAt) == nil {
			continue
		}
		y := b.Var(Int)
		if old := b.Solve(b.Eq(shifted.Args[shiftedArg(shifted, x)], y), x); old != nil {
			vars[i] = y
			return b.Forall(vars, b.Substitution([]*Term{x}, []*Term{old}).Apply(body))
		}
	}
	return b.True
}

func shiftedArg(app, x *Term) int {
	return slices.IndexFunc(app.Args, func(arg *Term) bool { return app.Op == OpApp && arg.Op == OpSum && slices.Contains(arg.Args, x) })
}

// unshift binds the variables in body.
func (s *simplifier) unshift(vars []*Term, body *Term, a *assumptions, splits int) *Term {
	isShifted := func(app *Term) bool {
		return slices.ContainsFunc(vars, func(x *Term) bool { return shiftedArg(app, x) >= 0 })
	}
	if Find(body, isShifted) == nil {
		return s.Forall(vars, body)
	}
	var condition *Term
	Visit(func(t *Term) bool {
		if condition == nil && t.Op == OpIte && (Find(t.Args[1], isShifted) != nil || Find(t.Args[2], isShifted) != nil) {
			condition = t.Args[0]
		}
		return condition == nil && t.Op != OpForall
	}, body)
	if condition != nil && splits > 0 && s.work > 0 {
		part := func(taken *Term) *Term {
			inner := s.assume(a, append(s.Conjuncts(taken), taken)...)
			return s.unshift(vars, s.Implies(taken, s.visit(body, inner)), a, splits-1)
		}
		return s.And(part(condition), part(s.Not(condition)))
	}
	vars = slices.Clone(vars)
	for i, x := range vars {
		y := s.Var(Int)
		if old := s.Unshift(body, x, y); old != nil {
			vars[i], body = y, s.Substitution([]*Term{x}, []*Term{old}).Apply(body)
		}
	}
	return s.Forall(vars, body)
}
