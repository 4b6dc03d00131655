package theory

// Sets of integers have no sort around them. A set with no evident bounds, such as a variable that an invariant keeps
// within 1..N, is counted in a range on the condition that it lies there. So is another range, such as 1..F.

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
)

func (s counted) isOfIntegers() bool { return len(s.members) == 1 && s.members[0].Sort == smt.Int }

func (s counted) isGuest() bool { return s.inside != nil }

// isRange says that the set has no counter, since its size is known.
func (s counted) isRange() bool { return s.family == nil }

// constantRange finds the bounds on x, among the conjuncts of t, that are the same in all states.
func (th *Theory) constantRange(x, t *smt.Term) *universe {
	if x.Sort != smt.Int {
		return nil
	}
	b, member := th.b, th.b.Standard(smt.Int, -1)
	lo, hi, _ := th.span(x, b.And(slices.DeleteFunc(b.Conjuncts(t), func(conjunct *smt.Term) bool {
		return len(conjunct.Free) > 1 || smt.Find(conjunct, func(part *smt.Term) bool { return part.Symbol != nil && !th.constants[part.Symbol] }) != nil
	})...))
	if lo == nil || hi == nil {
		return nil
	}
	return &universe{holds: b.And(b.Le(lo, member), b.Le(member, hi)), size: th.sizeOf(lo, hi)}
}

// guests gives the sets with no bounds, as sets of a universe beside its own. If one of all those has a threshold,
// the other ranges of the query follow.
func (th *Theory) guests(u *universe, own, strays []counted, use *usage) []counted {
	sets := slices.Clone(strays)
	hasThreshold := slices.ContainsFunc(slices.Concat(own, strays), func(s counted) bool { return slices.Contains(use.thresholds, s.family) })
	for _, other := range use.ranges {
		if hasThreshold && other.holds != u.holds && len(sets) < len(strays)+tuning.GuessedRanges {
			sets = append(sets, counted{members: []*smt.Term{th.b.Standard(smt.Int, -1)}, holds: other.holds, count: other.size})
		}
	}
	return th.placedIn(u, sets...)
}

// placedIn lets sets be counted in a universe, on the condition that they lie in it.
func (th *Theory) placedIn(u *universe, sets ...counted) []counted {
	sets = slices.Clone(sets)
	for i, s := range sets {
		sets[i].inside = th.b.Forall(s.members, th.b.Implies(s.holds, u.holds))
	}
	return sets
}
