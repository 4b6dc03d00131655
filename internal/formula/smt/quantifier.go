package smt

// A quantifier is simplified in three ways before it is made: what does not mention its variables moves
// out, a variable that an equation defines is replaced, and an integer that is only bounded is eliminated
// (Fourier and Motzkin). What is left gets standard variables, so that the names do not tell terms apart.

import (
	"kinduct/internal/base/tuning"
	"math/big"
	"slices"
)

type boundKey struct {
	sort  *Sort
	index int
}

// Forall binds the variables in body.
func (b *Builder) Forall(vars []*Term, body *Term) *Term { return b.Not(b.Exists(vars, b.Not(body))) }

// ForallOn binds the variables in body, to be instantiated on the triggers. If there are any,
// they mention all the variables.
func (b *Builder) ForallOn(vars, triggers []*Term, body *Term) *Term {
	if !all(vars, body.Mentions) || len(triggers) == 0 {
		return b.Forall(vars, body)
	}
	return b.bind(vars, triggers, body)
}

// Late gives a quantifier with triggers as one that is instantiated last. Any other term stays as it is.
func (b *Builder) Late(t *Term) *Term {
	if t.Triggers == nil {
		return t
	}
	return b.intern(Term{Op: OpForall, Sort: Bool, Args: t.Args, Vars: t.Vars, Triggers: t.Triggers, Late: true})
}

// Exists binds the variables in body.
func (b *Builder) Exists(vars []*Term, body *Term) *Term {
	vars = slices.DeleteFunc(slices.Clone(vars), func(v *Term) bool { return !body.Mentions(v) })
	if len(vars) == 0 {
		return body
	}
	var outside, inside []*Term
	for _, t := range b.Conjuncts(body) {
		if slices.ContainsFunc(vars, t.Mentions) {
			inside = append(inside, t)
		} else {
			outside = append(outside, t)
		}
	}
	return b.And(append(outside, b.existsAll(vars, inside))...)
}

func (b *Builder) existsAll(vars, conjuncts []*Term) *Term {
	if len(conjuncts) == 1 {
		if refuters := b.Conjuncts(b.Not(conjuncts[0])); len(refuters) > 1 {
			for i, t := range refuters {
				refuters[i] = b.Exists(vars, b.Not(t))
			}
			return b.Or(refuters...)
		}
	}
	for _, v := range vars {
		for _, t := range conjuncts {
			if solution := b.Solve(t, v); solution != nil {
				return b.Exists(vars, b.Substitution([]*Term{v}, []*Term{solution}).Apply(b.And(conjuncts...)))
			}
		}
	}
	for _, v := range vars {
		if rest := b.eliminateBounded(v, conjuncts); rest != nil {
			return b.Exists(vars, rest)
		}
	}
	for i, t := range conjuncts {
		if t.Op == OpNot && t.Args[0].Op == OpForall && t.Args[0].Triggers == nil {
			inner, body := b.Open(t.Args[0])
			conjuncts[i] = b.Not(body)
			return b.Exists(append(vars, inner...), b.And(conjuncts...))
		}
	}
	return b.Not(b.bind(vars, nil, b.Not(b.And(conjuncts...))))
}

// Solve returns the value that the literal t forces on v, or nil.
func (b *Builder) Solve(t, v *Term) *Term {
	switch {
	case t == v:
		return b.True
	case opposite(t, v):
		return b.False
	case t.Op != OpEq || !t.Mentions(v):
		return nil
	case t.Args[0].Sort == Int:
		if coef, rest, ok := b.isolate(b.Sub(t.Args[0], t.Args[1]), v); ok && coef.CmpAbs(one) == 0 {
			return b.Mul(b.Big(new(big.Int).Neg(coef)), rest)
		}
		return nil
	}
	for i, side := range t.Args {
		if other := t.Args[1-i]; side == v && !other.Mentions(v) {
			return other
		}
	}
	return nil
}

// Edge returns the value of v at which the two sides of a comparison, or of its negation, are equal. It may be nil.
func (b *Builder) Edge(t, v *Term) *Term {
	if t.Op == OpNot {
		t = t.Args[0]
	}
	if t.Op != OpLe && t.Op != OpEq || t.Args[0].Sort != Int {
		return nil
	}
	return b.Solve(b.Eq(t.Args[0], t.Args[1]), v)
}

// eliminateBounded removes an integer that occurs only in linear bounds, or returns nil. Over the integers
// this is exact if, of each pair of a lower and an upper bound, one has the coefficient 1.
func (b *Builder) eliminateBounded(v *Term, conjuncts []*Term) *Term {
	if v.Sort != Int {
		return nil
	}
	var result []*Term
	var lower, upper []monomial // coef * v + term <= 0
	for _, t := range conjuncts {
		var excess *Term
		switch {
		case !t.Mentions(v):
			result = append(result, t)
			continue
		case t.Op == OpLe:
			excess = b.Sub(t.Args[0], t.Args[1])
		case t.Op == OpNot && t.Args[0].Op == OpLe:
			excess = b.Add(b.Sub(t.Args[0].Args[1], t.Args[0].Args[0]), b.Num(1))
		default:
			return nil
		}
		switch coef, rest, ok := b.isolate(excess, v); {
		case !ok:
			return nil
		case coef.Sign() > 0:
			upper = append(upper, monomial{coef, rest})
		default:
			lower = append(lower, monomial{new(big.Int).Neg(coef), rest})
		}
	}
	for _, lo := range lower {
		for _, hi := range upper {
			if lo.coef.Cmp(one) != 0 && hi.coef.Cmp(one) != 0 {
				return nil
			}
			result = append(result, b.Le(b.sum(newLinear().add(hi.coef, lo.term).add(lo.coef, hi.term)), b.Num(0)))
		}
	}
	return b.And(result...)
}

// bind makes the quantifier. Its variables are numbered from the body's height up, above those of the
// quantifiers inside, and skip any that is free in the body.
func (b *Builder) bind(vars, triggers []*Term, body *Term) *Term {
	standard := make([]*Term, len(vars))
	index := body.height
	for i, v := range vars {
		for standard[i] == nil || body.Mentions(standard[i]) {
			standard[i] = b.Standard(v.Sort, index)
			index++
		}
	}
	rename := b.Substitution(vars, standard)
	body = rename.Apply(body)
	if !slices.ContainsFunc(standard, body.Mentions) {
		return body
	}
	return b.intern(Term{Op: OpForall, Sort: Bool, Args: []*Term{body}, Vars: standard, Triggers: rename.ApplyAll(triggers)})
}

// Standard returns the same variable for the same sort and index. Quantifiers use the indexes from 0 up.
func (b *Builder) Standard(sort *Sort, index int) *Term {
	key := boundKey{sort, index}
	if b.bound[key] == nil {
		b.bound[key] = b.Var(sort)
	}
	return b.bound[key]
}

// Open returns the body of a quantifier, over new variables.
func (b *Builder) Open(forall *Term) (vars []*Term, body *Term) {
	vars = b.VarsLike(forall.Vars)
	return vars, b.Substitution(forall.Vars, vars).Apply(forall.Args[0])
}

// weight is how long Z3 puts off the instances of a quantifier with triggers.
func (t *Term) weight() int {
	if t.Late {
		return tuning.LateWeight
	}
	return tuning.TriggerWeight * min(len(t.Triggers), 2)
}
