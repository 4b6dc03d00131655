package smt

import "slices"

// Substitution replaces variables by terms, with no capture. It remembers its results.
type Substitution struct {
	b        *Builder
	from, to []*Term
	done     map[*Term]*Term
}

// Substitution replaces each variable of from by the term at its place in to.
func (b *Builder) Substitution(from, to []*Term) *Substitution {
	return &Substitution{b: b, from: from, to: to, done: map[*Term]*Term{}}
}

// Under returns the substitution for the inside of a binder, and the new variables that replace its own.
func (s *Substitution) Under(vars []*Term) (*Substitution, []*Term) {
	if len(vars) == 0 {
		return s, nil
	}
	fresh := s.b.VarsLike(vars)
	return s.b.Substitution(slices.Concat(vars, s.from), slices.Concat(fresh, s.to)), fresh
}

// Apply substitutes in t.
func (s *Substitution) Apply(t *Term) *Term {
	if len(t.Free) == 0 || !slices.ContainsFunc(s.from, t.Mentions) {
		return t
	}
	if t.Op == OpVar {
		return s.to[slices.Index(s.from, t)]
	}
	result := s.done[t]
	if result != nil {
		return result
	}
	switch {
	case t.Op != OpForall:
		result = s.b.rebuild(t, s.ApplyAll(t.Args))
	case s.renamesAround(t):
		// Opening and closing it again would take time exponential in the nesting, and gain nothing.
		result = s.b.intern(Term{Op: OpForall, Sort: Bool, Args: s.ApplyAll(t.Args), Vars: t.Vars, Triggers: s.ApplyAll(t.Triggers)})
	default:
		inner, vars := s.Under(t.Vars)
		result = s.b.ForallOn(vars, inner.ApplyAll(t.Triggers), inner.Apply(t.Args[0]))
	}
	s.done[t] = result
	return result
}

// renamesAround says that s only gives new names to variables that are free in the quantifier.
func (s *Substitution) renamesAround(forall *Term) bool {
	for i, to := range s.to {
		clashes := to.Op != OpVar || slices.Contains(forall.Vars, to) || forall.Mentions(to) || slices.Contains(s.to[:i], to)
		if slices.Contains(forall.Vars, s.from[i]) || clashes && forall.Mentions(s.from[i]) {
			return false
		}
	}
	return true
}

// ApplyAll substitutes in each of the terms.
func (s *Substitution) ApplyAll(terms []*Term) []*Term {
	var results []*Term
	for _, t := range terms {
		results = append(results, s.Apply(t))
	}
	return results
}

// Rewrite replaces the outermost parts of t for which replace returns a term. Quantifiers are opened on
// the way down, so replace may return terms with any variables.
func (b *Builder) Rewrite(t *Term, replace func(*Term) *Term) *Term {
	done := map[*Term]*Term{}
	var visit func(*Term) *Term
	visit = func(t *Term) *Term {
		result := done[t]
		if result != nil {
			return result
		}
		switch result = replace(t); {
		case result != nil:
		case t.Op == OpForall:
			vars, body := b.Open(t)
			result = b.Forall(vars, visit(body))
		default:
			args := make([]*Term, len(t.Args))
			for i, a := range t.Args {
				args[i] = visit(a)
			}
			result = b.rebuild(t, args)
		}
		done[t] = result
		return result
	}
	return visit(t)
}

// rebuild makes a term like t, which is no quantifier, with other arguments.
func (b *Builder) rebuild(t *Term, args []*Term) *Term {
	if slices.Equal(args, t.Args) {
		return t
	}
	switch t.Op {
	case OpNot:
		return b.Not(args[0])
	case OpAnd:
		return b.And(args...)
	case OpOr:
		return b.Or(args...)
	case OpIte:
		return b.Ite(args[0], args[1], args[2])
	case OpEq:
		return b.Eq(args[0], args[1])
	case OpLe:
		return b.Le(args[0], args[1])
	case OpMul:
		return b.Mul(args[0], args[1])
	case OpDiv:
		return b.Div(args[0], args[1])
	case OpMod:
		return b.Mod(args[0], args[1])
	case OpSum:
		l := newLinear()
		l.constant.Set(t.Num)
		for i, a := range args {
			l.add(t.Coefs[i], a)
		}
		return b.sum(l)
	}
	return b.App(t.Symbol, args...)
}

// Visit calls enter once on each distinct part of the roots, parents first. It does not go below a part
// for which enter returns false.
func Visit(enter func(*Term) bool, roots ...*Term) {
	seen := map[*Term]bool{}
	stack := slices.Clone(roots)
	for len(stack) > 0 {
		t := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if !seen[t] {
			seen[t] = true
			if enter(t) {
				stack = append(stack, t.Args...)
			}
		}
	}
}

// Find returns a part of t that matches, or nil.
func Find(t *Term, matches func(*Term) bool) (found *Term) {
	Visit(func(part *Term) bool {
		if found == nil && matches(part) {
			found = part
		}
		return found == nil
	}, t)
	return found
}
