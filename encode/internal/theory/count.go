package theory

// The number of x that satisfy a formula is an uninterpreted function, one for each form of formula. The
// parts of the formula that do not mention x are its arguments. Single members and conditions that do not
// depend on x are first taken out exactly, so that Cardinality(S \cup {n}) is Cardinality(S) or one more.

import (
	"cmp"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
)

// family is the counter of one form of formula, or the sum of one form of summand.
type family struct {
	symbol          *smt.Symbol
	running         *smt.Symbol // see prefix.go
	members, params []*smt.Term // standard variables
	holds           *smt.Term   // the formula or the summand
	universe        *universe   // nil if no finite set around the members is known
}

// universe is a finite set in which complements are taken: a sort, or a range of integers.
type universe struct {
	holds, size *smt.Term
}

// Count is the number of values of the variables that satisfy holds, which must be finite.
func (th *Theory) Count(vars []*smt.Term, holds *smt.Term) *smt.Term {
	return th.count(vars, holds, tuning.SplitsPerCount)
}

func (th *Theory) count(vars []*smt.Term, holds *smt.Term, splits int) *smt.Term {
	b := th.b
	if len(vars) == 0 || holds == b.False {
		return th.bit(holds)
	}
	for _, t := range b.Conjuncts(holds) {
		for i, v := range vars {
			if solution := b.Solve(t, v); solution != nil {
				return th.count(slices.Delete(slices.Clone(vars), i, i+1), th.at(holds, v, solution), splits)
			}
		}
	}
	if condition := th.findCondition(vars, holds); condition != nil && splits > 0 {
		return b.Ite(condition,
			th.count(vars, th.replace(holds, condition, b.True), splits-1),
			th.count(vars, th.replace(holds, condition, b.False), splits-1))
	}
	if point, member := th.findPoint(vars, holds); point != nil {
		// Dropping the equation changes the set at that one point, so it stays finite.
		at, others := b.Substitution(vars, member), th.replace(holds, point, b.False)
		return b.Add(th.count(vars, others, splits), b.Sub(th.bit(at.Apply(holds)), th.bit(at.Apply(others))))
	}
	if x := vars[0]; len(vars) == 1 {
		if size := th.sizes[x.Sort]; size != nil && holds == b.True {
			return size
		} else if size != nil && holds.Op == smt.OpNot {
			return b.Sub(size, th.count(vars, holds.Args[0], splits))
		}
		if lo, hi, rest := th.span(x, holds); lo != nil && hi != nil && rest == b.True {
			return th.sizeOf(lo, hi)
		}
	}
	return th.counter(th.unshifted(vars, holds))
}

// findCondition finds a part of t that does not depend on the variables.
func (th *Theory) findCondition(vars []*smt.Term, t *smt.Term) *smt.Term {
	return findOutsideQuantifiers(t, func(t *smt.Term) bool {
		return t.Sort == smt.Bool && t != th.b.True && !slices.ContainsFunc(vars, t.Mentions)
	})
}

// findPoint finds a part of t that holds of at most one value of the variables, and that value.
func (th *Theory) findPoint(vars []*smt.Term, t *smt.Term) (point *smt.Term, member []*smt.Term) {
	point = findOutsideQuantifiers(t, func(t *smt.Term) bool {
		equations := []*smt.Term{t}
		if t.Op == smt.OpAnd && len(vars) > 1 {
			equations = t.Args
		}
		member = make([]*smt.Term, len(vars))
		for i, v := range vars {
			for _, equation := range equations {
				if solution := th.b.Solve(equation, v); equation.Op == smt.OpEq && solution != nil && !slices.ContainsFunc(vars, solution.Mentions) {
					member[i] = solution
				}
			}
		}
		return !slices.Contains(member, nil)
	})
	return point, member
}

// familyOf gives the family of a formula or a summand, and the arguments that make it that. A new one has no symbol.
func (th *Theory) familyOf(vars []*smt.Term, holds *smt.Term) (*family, []*smt.Term) {
	b := th.b
	f := &family{}
	for i, v := range vars {
		f.members = append(f.members, b.Standard(v.Sort, -1-i))
	}
	var args []*smt.Term
	isOuter := func(v *smt.Term) bool { return holds.Mentions(v) && !slices.Contains(vars, v) }
	f.holds = b.Rewrite(holds, func(t *smt.Term) *smt.Term {
		if i := slices.Index(vars, t); i >= 0 {
			return f.members[i]
		}
		if slices.ContainsFunc(t.Free, func(v *smt.Term) bool { return !isOuter(v) }) {
			return nil
		}
		if t.Op == smt.OpNum || t == b.True || len(t.Free) == 0 && isOperandOfRange(t, vars, holds) {
			return t
		}
		args = append(args, t)
		f.params = append(f.params, b.Standard(t.Sort, -len(vars)-len(args)))
		return f.params[len(args)-1]
	})
	// The formula alone would not tell two families apart if it did not mention all their variables.
	if !slices.ContainsFunc(slices.Concat(f.members, f.params), func(v *smt.Term) bool { return !f.holds.Mentions(v) }) {
		if known := th.families[f.holds]; known != nil && len(known.members) == len(vars) {
			return known, args
		}
		th.families[f.holds] = f
	}
	return f, args
}

// counter applies the family of the formula.
func (th *Theory) counter(vars []*smt.Term, holds *smt.Term) *smt.Term {
	b := th.b
	f, args := th.familyOf(vars, holds)
	if f.symbol != nil {
		return b.App(f.symbol, args...)
	}
	f.symbol = b.NewSymbol("count", smt.Int, smt.SortsOf(args)...)
	f.symbol.Natural, f.symbol.Counts = true, true
	if x := f.members[0]; len(vars) == 1 && th.sizes[x.Sort] != nil {
		f.universe = &universe{holds: b.True, size: th.sizes[x.Sort]}
	} else if len(vars) == 1 {
		f.universe = th.rangeAround(x, f.holds)
		// A range that moves with a parameter is no universe of the whole family, even if its size is fixed.
		if f.universe != nil && slices.ContainsFunc(f.params, f.universe.holds.Mentions) {
			f.universe = nil
		}
	}
	th.counters[f.symbol] = f
	return b.App(f.symbol, args...)
}

// isOperandOfRange says that t is part of a bound on a counted integer. It stays in the family's formula,
// so that the families within one range share it as their universe.
func isOperandOfRange(t *smt.Term, vars []*smt.Term, holds *smt.Term) bool {
	return t.Sort == smt.Int && findOutsideQuantifiers(holds, func(sum *smt.Term) bool {
		return sum.Op == smt.OpSum && slices.Contains(sum.Args, t) && slices.Contains(sum.Args, vars[0])
	}) != nil
}

// rangeAround finds a lower and an upper bound on x among the conjuncts of holds.
func (th *Theory) rangeAround(x, holds *smt.Term) *universe {
	b := th.b
	var lo, hi *smt.Term
	for _, t := range b.Conjuncts(holds) {
		least, most := th.boundIn(t, x)
		lo, hi = cmp.Or(least, lo), cmp.Or(most, hi)
	}
	if lo == nil || hi == nil {
		return nil
	}
	return &universe{holds: b.And(b.Le(lo, x), b.Le(x, hi)), size: th.sizeOf(lo, hi)}
}

func (th *Theory) sizeOf(lo, hi *smt.Term) *smt.Term {
	b := th.b
	return b.Ite(b.Le(lo, hi), b.Add(b.Sub(hi, lo), b.Num(1)), b.Num(0))
}

// boundIn gives the least or the greatest x that a comparison allows. What it does not give is nil.
func (th *Theory) boundIn(t, x *smt.Term) (least, most *smt.Term) {
	b := th.b
	switch edge := b.Edge(t, x); {
	case edge == nil:
	case t == b.Le(x, edge):
		most = edge
	case t == b.Lt(x, edge):
		most = b.Sub(edge, b.Num(1))
	case t == b.Le(edge, x):
		least = edge
	case t == b.Lt(edge, x):
		least = b.Add(edge, b.Num(1))
	}
	return least, most
}

func (th *Theory) bit(t *smt.Term) *smt.Term { return th.b.Ite(t, th.b.Num(1), th.b.Num(0)) }

func (th *Theory) at(t, variable, value *smt.Term) *smt.Term {
	return th.b.Substitution([]*smt.Term{variable}, []*smt.Term{value}).Apply(t)
}

func (th *Theory) replace(t, part, by *smt.Term) *smt.Term {
	return th.b.Rewrite(t, func(u *smt.Term) *smt.Term {
		if u == part {
			return by
		}
		return nil
	})
}

func findOutsideQuantifiers(t *smt.Term, matches func(*smt.Term) bool) (found *smt.Term) {
	smt.Visit(func(part *smt.Term) bool {
		if found == nil && matches(part) {
			found = part
		}
		return found == nil && part.Op != smt.OpForall
	}, t)
	return found
}
