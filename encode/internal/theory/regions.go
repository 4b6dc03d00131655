package theory

// What the solver is told about counters. A few sets that are counted together get a counter for each Venn
// region, positive exactly when the region has a member (after Kuncak, Nguyen and Rinard's BAPA). Sets that
// depend on bound variables have no fixed regions. They get the pigeonhole principle: k sets, or their
// complements, that together count more than k - 1 universes have a member in common.

import (
	"fmt"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
)

// counted is a set with its counter. With params it stands for all sets of a family.
type counted struct {
	members, params []*smt.Term
	holds, count    *smt.Term
	family          *family
	// inside, if set, says that the set lies in the universe of its group, which is then not evident.
	inside *smt.Term
}

func (th *Theory) instance(f *family, args []*smt.Term) counted {
	return counted{
		members: f.members,
		holds:   th.b.Substitution(f.params, args).Apply(f.holds),
		count:   th.b.App(f.symbol, args...),
		family:  f,
	}
}

func (th *Theory) generic(f *family) counted {
	params := th.b.VarsLike(f.params)
	c := th.instance(f, params)
	c.params = params
	return c
}

// forEvery states a fact of all the sets that the counted ones stand for.
func (th *Theory) forEvery(fact *smt.Term, sets ...counted) *smt.Term {
	var params, triggers []*smt.Term
	for _, s := range sets {
		if s.inside != nil {
			fact = th.b.Implies(s.inside, fact)
		}
		if s.params != nil {
			params, triggers = append(params, s.params...), append(triggers, s.count)
		}
	}
	return th.b.ForallOn(params, triggers, fact)
}

// countingFacts gives the facts about the counters of a query.
func (th *Theory) countingFacts(use *usage) []*smt.Term {
	slices.SortFunc(use.fixed, func(x, y *smt.Term) int { return x.ID - y.ID })
	var sets []counted
	for _, f := range use.open {
		sets = append(sets, th.generic(f))
	}
	for _, t := range use.fixed {
		sets = append(sets, th.instance(th.counters[t.Symbol], t.Args))
	}
	integers := slices.DeleteFunc(slices.Clone(sets), func(s counted) bool { return !s.isOfIntegers() })
	strays := slices.DeleteFunc(slices.Clone(integers), func(s counted) bool {
		return s.family.universe != nil || s.params != nil && !slices.Contains(use.thresholds, s.family)
	})
	var facts []*smt.Term
	if len(strays) > 0 && !slices.ContainsFunc(integers, func(s counted) bool { return s.family.universe != nil }) {
		for _, u := range use.ranges[:min(len(use.ranges), tuning.GuessedRanges)] {
			facts = append(facts, th.groupFacts(th.guests(&u, nil, strays, use), &u, use)...)
		}
	}
	for len(sets) > 0 {
		var group, others []counted
		for _, s := range sets {
			if countTogether(s.family, sets[0].family) {
				group = append(group, s)
			} else {
				others = append(others, s)
			}
		}
		u := group[0].family.universe
		if u != nil && group[0].isOfIntegers() {
			group = append(group, th.guests(u, group, strays, use)...)
		}
		facts, sets = append(facts, th.groupFacts(group, u, use)...), others
	}
	return facts
}

func countTogether(f, g *family) bool {
	return slices.Equal(f.members, g.members) && (f.universe == nil) == (g.universe == nil) &&
		(f.universe == nil || *f.universe == *g.universe)
}

func (th *Theory) groupFacts(group []counted, u *universe, use *usage) []*smt.Term {
	var facts []*smt.Term
	var fixed, sets, kinds []counted
	for _, s := range group {
		if s.params == nil {
			fixed = append(fixed, s)
		}
		isKind := s.params != nil || !slices.Contains(use.open, s.family)
		if isKind {
			kinds = append(kinds, s)
		}
		if isKind || use.pressures != nil {
			sets = append(sets, s)
		}
		if (isKind || use.pressures != nil) && !s.isRange() {
			facts = append(facts, th.bounds(s, u, use))
		}
	}
	// The regions of all the fixed sets say nothing unless the guests lie inside, so the universe's own have theirs too.
	own := slices.DeleteFunc(slices.Clone(fixed), counted.isGuest)
	fitsVenn := func(sets []counted) bool {
		return u != nil && 1 < len(sets) && len(sets) <= tuning.LargestVenn && !sets[0].isRange()
	}
	if fitsVenn(own) {
		facts = append(facts, th.venn(own, u))
	}
	if len(fixed) > len(own) && fitsVenn(fixed) {
		facts = append(facts, th.forEvery(th.venn(fixed, u), fixed...))
	}
	relate := func(tuple ...counted) {
		generics := 0
		for i, s := range tuple {
			if s.params != nil {
				generics++
				if tuple[i] = th.generic(s.family); s.inside != nil {
					tuple[i] = th.placedIn(u, tuple[i])[0]
				}
			} else if i > 0 && tuple[i-1].count == s.count {
				return
			}
		}
		if generics < 3 && !tuple[0].isRange() && (len(tuple) < 3 || !tuple[1].isRange()) && (generics > 0 || !fitsVenn(own) || slices.ContainsFunc(tuple, counted.isGuest)) {
			for _, fact := range th.pigeonholes(tuple, u, use.pressures) {
				// A query that has a fixed set is most likely about that one.
				if generics == 2 && len(fixed) > 0 && use.pressures != nil {
					fact = th.b.Late(fact)
				}
				facts = append(facts, fact)
			}
		}
	}
	for i, x := range sets {
		for _, y := range sets[i:] {
			relate(x, y)
		}
	}
	if u == nil || len(slices.DeleteFunc(slices.Clone(kinds), counted.isRange)) > tuning.TriplesAmong {
		return facts
	}
	// A fixed set may be pressed otherwise than the rest of its family.
	if len(sets) <= tuning.SetsInTriples {
		kinds = sets
	}
	for i, x := range kinds {
		for j, y := range kinds[i:] {
			for _, z := range kinds[i+j:] {
				relate(x, y, z)
			}
		}
	}
	return facts
}

// bounds ties a counter to its smallest and its largest values. Two witnesses are dear, so a whole
// family has them only if it is compared with a number.
func (th *Theory) bounds(s counted, u *universe, use *usage) *smt.Term {
	b, p := th.b, use.pressures.on(s)
	fact := b.And(b.Le(b.Num(0), s.count), th.atLeast(s, 1, p))
	if s.params == nil && p&down != 0 || use.withNumber[s.family] {
		fact = b.And(fact, th.atLeast(s, 2, p))
	}
	if u != nil {
		fact = b.And(fact, b.Le(s.count, u.size), th.atLeast(th.complement(s, u), 1, p.reversed()))
	}
	// That one element was taken out of a sequence shows in the complement.
	if u != nil && s.params == nil && s.isOfIntegers() && p == up|down {
		fact = b.And(fact, th.atLeast(th.complement(s, u), 2, p))
	}
	fact = th.forEvery(fact, s)
	if s.params != nil && use.withNumber[s.family] && p&down != 0 {
		// A hypothesis that each set has at most one member is only instantiated once a member has called up the counter.
		fact = b.And(fact, b.Forall(slices.Concat(s.params, s.members), b.Implies(s.holds, b.Lt(b.Num(0), s.count))))
	}
	return fact
}

func (th *Theory) complement(s counted, u *universe) counted {
	s.holds, s.count = th.b.And(u.holds, th.b.Not(s.holds)), th.b.Sub(u.size, s.count)
	return s
}

// atLeast says that a counter reaches k exactly when its set has k different members.
func (th *Theory) atLeast(s counted, k int, p pressure) *smt.Term {
	b := th.b
	vars, holds, distinct := th.atDistinct(s.members, s.holds, k)
	many, reached := b.Exists(vars, b.And(append(holds, distinct)...)), b.Le(b.Num(int64(k)), s.count)
	return b.And(b.Implies(b.And(b.Bool(p&down != 0), many), reached), b.Implies(b.And(b.Bool(p&up != 0), reached), many))
}

// atDistinct gives t at k new values of the members, and the condition that those differ.
func (th *Theory) atDistinct(members []*smt.Term, t *smt.Term, k int) (vars, copies []*smt.Term, distinct *smt.Term) {
	b := th.b
	var witnesses [][]*smt.Term
	var conditions []*smt.Term
	for range k {
		w := b.VarsLike(members)
		copies = append(copies, b.Substitution(members, w).Apply(t))
		for _, earlier := range witnesses {
			same := b.True
			for i := range w {
				same = b.And(same, b.Eq(w[i], earlier[i]))
			}
			conditions = append(conditions, b.Not(same))
		}
		witnesses = append(witnesses, w)
	}
	return slices.Concat(witnesses...), copies, b.And(conditions...)
}

// eachRegion visits each way to take some of the sets and the complements of the others.
func (th *Theory) eachRegion(sets []counted, u *universe, visit func(outside int, sides []counted, holds *smt.Term)) {
	for outside := range 1 << len(sets) {
		sides, holds := slices.Clone(sets), th.b.True
		for i := range sides {
			if outside>>i&1 == 1 {
				sides[i] = th.complement(sides[i], u)
			}
			holds = th.b.And(holds, sides[i].holds)
		}
		visit(outside, sides, holds)
	}
}

func (th *Theory) pigeonholes(sets []counted, u *universe, pressures pressures) []*smt.Term {
	b := th.b
	if u == nil {
		// With no universe, only the facts in which its size cancels out are left: a larger set is no subset.
		larger := func(x, y counted) *smt.Term {
			if pressures.on(x)&up == 0 || pressures.on(y)&down == 0 {
				return b.True
			}
			return th.forEvery(b.Implies(b.Lt(y.count, x.count), b.Exists(x.members, b.And(x.holds, b.Not(y.holds)))), x, y)
		}
		return []*smt.Term{larger(sets[0], sets[1]), larger(sets[1], sets[0])}
	}
	var facts []*smt.Term
	th.eachRegion(sets, u, func(outside int, sides []counted, holds *smt.Term) {
		excess := b.Mul(b.Num(int64(1-len(sets))), u.size)
		for i, s := range sides {
			if pressures.on(sets[i])&[...]pressure{up, down}[outside>>i&1] == 0 {
				return
			}
			excess = b.Add(excess, s.count)
		}
		facts = append(facts, th.forEvery(b.Implies(b.Lt(b.Num(0), excess), b.Exists(sets[0].members, holds)), sets...))
	})
	return facts
}

func (th *Theory) venn(sets []counted, u *universe) *smt.Term {
	b := th.b
	key := fmt.Sprint(u.holds.ID, " ")
	for _, s := range sets {
		key += fmt.Sprint(s.count.ID, " ")
	}
	if th.venns[key] != nil {
		return th.venns[key]
	}
	var facts, regions []*smt.Term
	within := make([][]*smt.Term, len(sets))
	th.eachRegion(sets, u, func(outside int, _ []counted, holds *smt.Term) {
		if holds == b.False {
			return
		}
		region := counted{members: sets[0].members, holds: holds, count: b.Fresh("region", smt.Int)}
		facts = append(facts, b.Le(b.Num(0), region.count), th.atLeast(region, 1, up|down))
		regions = append(regions, region.count)
		for i := range sets {
			if outside>>i&1 == 0 {
				within[i] = append(within[i], region.count)
			}
		}
	})
	for i, s := range sets {
		facts = append(facts, b.Eq(s.count, b.Add(within[i]...)))
	}
	th.venns[key] = b.And(append(facts, b.Eq(u.size, b.Add(regions...)))...)
	return th.venns[key]
}
