package theory

// What the solver is told about counters. A few sets that are counted together get a counter for each Venn
// region, positive exactly when the region has a member (after Kuncak, Nguyen and Rinard's BAPA). Sets that
// depend on bound variables have no fixed regions. They get the pigeonhole principle: k sets, or their
// complements, that together count more than k - 1 universes have a member in common.

import (
	"fmt"
	"slices"

	"kinduct/internal/formula/smt"
)

const (
	largestVenn  = 5
	triplesAmong = 4 // with more counted sets than this, the principle is stated for pairs only
)

// counted is a set with its counter. With params it stands for all sets of a family.
type counted struct {
	members, params []*smt.Term
	holds, count    *smt.Term
	family          *family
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
		if s.params != nil {
			params, triggers = append(params, s.params...), append(triggers, s.count)
		}
	}
	return th.b.ForallOn(params, triggers, fact)
}

// usage is how a query uses counters.
type usage struct {
	fixed      []*smt.Term // the applications with no variables
	open       []*family   // the families that have other applications
	withNumber map[*family]bool
}

func (th *Theory) note(use *usage, t *smt.Term) {
	f := th.counters[t.Symbol]
	switch {
	case f != nil && len(t.Free) == 0:
		use.fixed = append(use.fixed, t)
	case f != nil && !slices.Contains(use.open, f):
		use.open = append(use.open, f)
	case (t.Op == smt.OpLe || t.Op == smt.OpEq) && t.Args[0].Sort == smt.Int:
		var compared []*family
		withOthers := false
		smt.Visit(func(part *smt.Term) bool {
			if f := th.counters[part.Symbol]; f != nil {
				compared = append(compared, f)
			} else if part.Op == smt.OpApp && part.Sort == smt.Int {
				withOthers = true
			}
			return part.Op == smt.OpSum || part.Op == smt.OpIte
		}, t.Args[0])
		for _, f := range compared {
			use.withNumber[f] = use.withNumber[f] || !withOthers && (t.Args[1].Num.Sign() > 0 || t.Args[0].Op != smt.OpApp)
		}
	}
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
	var facts []*smt.Term
	for len(sets) > 0 {
		var group, others []counted
		for _, s := range sets {
			if countTogether(s.family, sets[0].family) {
				group = append(group, s)
			} else {
				others = append(others, s)
			}
		}
		facts, sets = append(facts, th.groupFacts(group, use)...), others
	}
	return facts
}

func countTogether(f, g *family) bool {
	return slices.Equal(f.members, g.members) && (f.universe == nil) == (g.universe == nil) &&
		(f.universe == nil || *f.universe == *g.universe)
}

func (th *Theory) groupFacts(group []counted, use *usage) []*smt.Term {
	u := group[0].family.universe
	var facts []*smt.Term
	var fixed, sets []counted
	for _, s := range group {
		if s.params == nil {
			fixed = append(fixed, s)
		}
		if s.params != nil || !slices.Contains(use.open, s.family) {
			sets = append(sets, s)
			facts = append(facts, th.bounds(s, u, s.params == nil || use.withNumber[s.family]))
		}
	}
	hasVenn := u != nil && 1 < len(fixed) && len(fixed) <= largestVenn
	if hasVenn {
		facts = append(facts, th.venn(fixed, u))
	}
	relate := func(tuple ...counted) {
		generics := 0
		for i, s := range tuple {
			if s.params != nil {
				generics++
				tuple[i] = th.generic(s.family)
			} else if i > 0 && tuple[i-1].count == s.count {
				return
			}
		}
		if generics < 3 && (generics > 0 || !hasVenn) {
			facts = append(facts, th.pigeonholes(tuple, u)...)
		}
	}
	for i, x := range sets {
		for j, y := range sets[i:] {
			relate(x, y)
			if u != nil && len(sets) <= triplesAmong {
				for _, z := range sets[i+j:] {
					relate(x, y, z)
				}
			}
		}
	}
	return facts
}

// bounds ties a counter to its smallest and its largest values. Two witnesses are dear, so a whole
// family has them only if it is compared with a number.
func (th *Theory) bounds(s counted, u *universe, upToTwo bool) *smt.Term {
	b := th.b
	fact := b.And(b.Le(b.Num(0), s.count), th.atLeast(s, 1))
	if upToTwo {
		fact = b.And(fact, th.atLeast(s, 2))
	}
	if u != nil {
		fact = b.And(fact, b.Le(s.count, u.size), th.atLeast(th.complement(s, u), 1))
	}
	return th.forEvery(fact, s)
}

func (th *Theory) complement(s counted, u *universe) counted {
	s.holds, s.count = th.b.And(u.holds, th.b.Not(s.holds)), th.b.Sub(u.size, s.count)
	return s
}

// atLeast says that a counter reaches k exactly when its set has k different members.
func (th *Theory) atLeast(s counted, k int) *smt.Term {
	b := th.b
	var witnesses [][]*smt.Term
	var conditions []*smt.Term
	for range k {
		w := b.VarsLike(s.members)
		conditions = append(conditions, b.Substitution(s.members, w).Apply(s.holds))
		for _, earlier := range witnesses {
			same := b.True
			for i := range w {
				same = b.And(same, b.Eq(w[i], earlier[i]))
			}
			conditions = append(conditions, b.Not(same))
		}
		witnesses = append(witnesses, w)
	}
	many, reached := b.Exists(slices.Concat(witnesses...), b.And(conditions...)), b.Le(b.Num(int64(k)), s.count)
	return b.And(b.Implies(many, reached), b.Implies(reached, many))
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

func (th *Theory) pigeonholes(sets []counted, u *universe) []*smt.Term {
	b := th.b
	if u == nil {
		// With no universe, only the facts in which its size cancels out are left: a larger set is no subset.
		larger := func(x, y counted) *smt.Term {
			return th.forEvery(b.Implies(b.Lt(y.count, x.count), b.Exists(x.members, b.And(x.holds, b.Not(y.holds)))), x, y)
		}
		return []*smt.Term{larger(sets[0], sets[1]), larger(sets[1], sets[0])}
	}
	var facts []*smt.Term
	th.eachRegion(sets, u, func(_ int, sides []counted, holds *smt.Term) {
		excess := b.Mul(b.Num(int64(1-len(sets))), u.size)
		for _, s := range sides {
			excess = b.Add(excess, s.count)
		}
		facts = append(facts, th.forEvery(b.Implies(b.Lt(b.Num(0), excess), b.Exists(sets[0].members, holds)), sets...))
	})
	return facts
}

func (th *Theory) venn(sets []counted, u *universe) *smt.Term {
	b := th.b
	key := ""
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
		facts = append(facts, b.Le(b.Num(0), region.count), th.atLeast(region, 1))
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
