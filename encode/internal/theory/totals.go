package theory

// What the solver is told about sums. A linear combination of sums and counts over the same variables is itself a
// sum, of that combination of their summands. Three facts hold of every finite sum:
//
//   - If it is positive, so is a summand.
//   - If no summand is negative, it is at least each of them, and at least any two together.
//   - It equals one summand, unless two are not zero.
//
// Said of the difference of two sums, these give equal sums for equal summands, order, and a range that grows by one.
// Said of one sum less two others, the first splits a sum over disjoint sets. Said of the combination that a
// comparison holds, it gives bounds such as sum <= K * size.

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
)

// total is a term that equals the sum of a summand over all values of the members. Its other variables stand for any
// value, and the triggers mention them.
type total struct {
	members  []*smt.Term
	sum      *smt.Term
	summand  *smt.Term
	triggers []*smt.Term
	family   *family
	running  *smt.Symbol // see prefix.go
}

// totalOf describes an application of a sum or a counter.
func (th *Theory) totalOf(f *family, args []*smt.Term) total {
	s := th.instance(f, args)
	t := total{members: f.members, sum: s.count, summand: s.holds, family: f}
	if t.summand.Sort == smt.Bool {
		t.summand = th.bit(t.summand)
	}
	if len(t.sum.Free) > 0 {
		t.triggers = []*smt.Term{t.sum}
	}
	return t
}

// renewed gives a total that stands for a whole family new variables.
func (th *Theory) renewed(t total) total {
	if t.triggers == nil {
		return t
	}
	return th.totalOf(t.family, th.b.VarsLike(t.family.params))
}

func (th *Theory) less(t total, others ...total) total {
	for _, other := range others {
		other = th.renewed(other)
		t.sum, t.summand = th.b.Sub(t.sum, other.sum), th.b.Sub(t.summand, other.summand)
		t.triggers = slices.Concat(t.triggers, other.triggers)
	}
	return t
}

func (th *Theory) isSum(t total) bool { return th.sums[t.family.symbol] != nil }

// summingFacts gives the facts about the sums of a query, and about the counts that the facts of regions do not relate.
func (th *Theory) summingFacts(use *usage) (facts []*smt.Term) {
	var totals []total
	for _, f := range slices.Concat(use.openSums, use.open) {
		totals = append(totals, th.totalOf(f, th.b.VarsLike(f.params)))
	}
	for _, t := range slices.Concat(use.fixedSums, use.fixed) {
		if f := th.aggregate(t); !slices.Contains(use.openSums, f) && !slices.Contains(use.open, f) {
			totals = append(totals, th.totalOf(f, t.Args))
		}
	}
	totals = slices.DeleteFunc(slices.Clone(totals), func(x total) bool {
		return !th.isSum(x) && !slices.ContainsFunc(totals, func(y total) bool { return th.areRelated(x, y) })
	})
	for i, x := range totals {
		var fact *smt.Term
		if totals[i].running, fact = th.running(x); fact != nil {
			facts = append(facts, fact)
		}
	}
	related := 0
	for i, x := range totals {
		if th.isSum(x) {
			facts = append(facts, th.signs(x), th.dominates(x))
		}
		if th.isSum(x) && x.running == nil {
			facts = append(facts, th.single(x))
		}
		// This is instantiated for all pairs of witnesses, of which each further sum brings many.
		if th.isSum(x) && len(totals) <= 2 {
			facts = append(facts, th.everywhere(x, th.atLeastAny(2, x.members, x.sum, x.summand)))
		}
		for _, y := range totals[i:] {
			if !th.areRelated(x, y) || related == tuning.PairsOfSums {
				continue
			}
			difference := th.less(x, y)
			facts, related = append(facts, th.signs(difference)), related+1
			if !runTogether(x, y) {
				facts = append(facts, th.dominates(difference))
			}
			if !runTogether(x, y) && sharesFunction(x.summand, y.summand) {
				facts = append(facts, th.single(difference))
			}
		}
	}
	for _, part := range use.fixedSums {
		for _, whole := range th.wholes[part] {
			facts = append(facts, th.signs(whole))
		}
	}
	for _, comparison := range use.comparisons {
		if t, ok := th.combination(comparison); ok {
			facts = append(facts, th.signs(t), th.dominates(t))
		}
	}
	return append(facts, th.splits(slices.DeleteFunc(totals, func(t total) bool { return !th.isSum(t) }))...)
}

func (th *Theory) areRelated(x, y total) bool {
	if !slices.Equal(x.members, y.members) || x.sum == y.sum && x.triggers == nil {
		return false
	}
	if th.isSum(x) || th.isSum(y) {
		return true
	}
	// Counts of one property over different ranges are those of a sequence before and after a step.
	isOverRange := func(t total) bool { return len(t.members) == 1 && th.rangeAround(t.members[0], t.family.holds) != nil }
	return x.sum != y.sum && (x.family.universe == nil || !countTogether(x.family, y.family)) &&
		isOverRange(x) && isOverRange(y) && sharesFunction(x.summand, y.summand)
}

func runTogether(x, y total) bool { return x.running != nil && x.running == y.running }

func sharesFunction(x, y *smt.Term) bool {
	return smt.Find(x, func(t *smt.Term) bool {
		return t.Op == smt.OpApp && len(t.Args) > 0 && smt.Find(y, func(u *smt.Term) bool { return u.Symbol == t.Symbol }) != nil
	}) != nil
}

// splits compares each sum with each two others: all of them if they are few, and else those of a common function.
func (th *Theory) splits(sums []total) (facts []*smt.Term) {
	fits := func(x, y total) bool {
		return slices.Equal(x.members, y.members) && (x.triggers == nil || y.triggers == nil) &&
			(len(sums) == 3 || sharesFunction(x.summand, y.summand))
	}
	for i, whole := range sums {
		for j, x := range sums {
			for k, y := range sums[:j] {
				if i != j && i != k && fits(whole, x) && fits(whole, y) && fits(x, y) &&
					!(runTogether(whole, x) && runTogether(whole, y)) && len(facts) < tuning.TriplesOfSums {
					rest := th.less(whole, x, y)
					if facts = append(facts, th.signs(rest)); len(sums) == 3 {
						facts = append(facts, th.dominates(rest))
					}
				}
			}
		}
	}
	return facts
}

// eitherSign states a fact of a total and of its negation.
func (th *Theory) eitherSign(t total, fact func(sum, summand *smt.Term) *smt.Term) *smt.Term {
	b := th.b
	return th.everywhere(t, b.And(fact(t.sum, t.summand), fact(b.Sub(b.Num(0), t.sum), b.Sub(b.Num(0), t.summand))))
}

// everywhere states a fact for all values of its variables.
func (th *Theory) everywhere(t total, fact *smt.Term) *smt.Term {
	return th.b.ForallOn(fact.Free, t.triggers, fact)
}

func (th *Theory) signs(t total) *smt.Term {
	b := th.b
	return th.eitherSign(t, func(sum, summand *smt.Term) *smt.Term {
		return b.Implies(b.Lt(b.Num(0), sum), b.Exists(t.members, b.Lt(b.Num(0), summand)))
	})
}

// dominates says that a sum with no negative summand is at least each of them, and its mirror image.
func (th *Theory) dominates(t total) *smt.Term {
	return th.eitherSign(t, func(sum, summand *smt.Term) *smt.Term { return th.atLeastAny(1, t.members, sum, summand) })
}

func (th *Theory) atLeastAny(k int, members []*smt.Term, sum, summand *smt.Term) *smt.Term {
	b := th.b
	vars, summands, distinct := th.atDistinct(members, summand, k)
	return b.Or(b.Exists(members, b.Lt(summand, b.Num(0))), b.Forall(vars, b.Implies(distinct, b.Le(b.Add(summands...), sum))))
}

func (th *Theory) single(t total) *smt.Term {
	b := th.b
	vars, nonzero, distinct := th.atDistinct(t.members, b.Not(b.Eq(t.summand, b.Num(0))), 2)
	return th.everywhere(t, b.Or(b.Exists(t.members, b.Eq(t.sum, t.summand)), b.Exists(vars, b.And(append(nonzero, distinct)...))))
}

// combination reads a total off the left side of a comparison, if it has more than one sum or count. It leaves out
// the other terms, but takes one that bounds the range of a sum, such as N, for the size of that range.
func (th *Theory) combination(side *smt.Term) (t total, ok bool) {
	b := th.b
	// A comparison in the formula of another count or sum speaks of that one's members, which these must not capture.
	side = b.Substitution(side.Free, b.VarsLike(side.Free)).Apply(side)
	first := th.firstSum(side)
	t.members = th.sums[first.Symbol].members
	x, parts, plain := t.members[0], 0, true
	whole := &universe{holds: b.True, size: th.sizes[x.Sort]}
	if summand := th.instance(th.sums[first.Symbol], first.Args).holds; x.Sort == smt.Int && summand.Op == smt.OpIte {
		whole = th.rangeAround(x, b.Ite(summand.Args[0], b.Bool(summand.Args[1] != b.Num(0)), b.Bool(summand.Args[2] != b.Num(0))))
	}
	var project func(part, factor *smt.Term) (sum, summand *smt.Term)
	project = func(part, factor *smt.Term) (sum, summand *smt.Term) {
		sum, summand = b.Num(0), b.Num(0)
		switch f := th.aggregate(part); {
		case f != nil && slices.Equal(f.members, t.members):
			one := th.totalOf(f, part.Args)
			parts, t.triggers = parts+1, append(t.triggers, one.triggers...)
			plain = plain && (one.triggers == nil || smt.Find(part, func(u *smt.Term) bool { return u.Op != smt.OpApp && len(u.Args) > 0 }) == nil)
			return b.Mul(factor, part), b.Mul(factor, one.summand)
		case len(t.members) == 1 && whole != nil && whole.size != nil && part.Op != smt.OpNum &&
			smt.Find(whole.size, func(u *smt.Term) bool { return u == part }) != nil:
			parts++
			return b.Mul(factor, whole.size), b.Ite(whole.holds, factor, b.Num(0))
		case part.Op == smt.OpSum:
			for i, arg := range part.Args {
				s, d := project(arg, b.Mul(factor, b.Big(part.Coefs[i])))
				sum, summand = b.Add(sum, s), b.Add(summand, d)
			}
		case part.Op == smt.OpIte && th.firstSum(part) != nil:
			yes, ifYes := project(part.Args[1], factor)
			no, ifNo := project(part.Args[2], factor)
			return b.Ite(part.Args[0], yes, no), b.Ite(part.Args[0], ifYes, ifNo)
		case part.Op == smt.OpMul:
			for i := 0; i < 2 && sum == b.Num(0); i++ {
				sum, summand = project(part.Args[i], b.Mul(factor, part.Args[1-i]))
			}
		}
		return sum, summand
	}
	t.sum, t.summand = project(side, b.Num(1))
	covered := !slices.ContainsFunc(slices.Concat(t.sum.Free, t.summand.Free), func(v *smt.Term) bool {
		return !slices.Contains(t.members, v) && !slices.ContainsFunc(t.triggers, func(trigger *smt.Term) bool { return trigger.Mentions(v) })
	})
	return t, parts > 1 && plain && covered
}

// firstSum finds a sum that an integer term is made of, or is nil.
func (th *Theory) firstSum(t *smt.Term) (found *smt.Term) {
	smt.Visit(func(part *smt.Term) bool {
		if found == nil && th.sums[part.Symbol] != nil {
			found = part
		}
		return found == nil && len(th.sums) > 0 && part.Sort == smt.Int
	}, t)
	return found
}

// aggregate is the family of an application of a sum or a counter, or nil.
func (th *Theory) aggregate(t *smt.Term) *family {
	if f := th.sums[t.Symbol]; f != nil {
		return f
	}
	return th.counters[t.Symbol]
}
