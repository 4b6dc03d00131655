package theory

// The subsets of a sort are the members of another sort. A quantifier over them whose body only counts and
// combines sets is replaced by one over how many members the subset takes from each region. That is exact,
// and for a majority it simplifies to a bound on one counter. Any other quantifier stays as it is, which
// is sound: the solver is just not told that every subset exists.

import (
	"cmp"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
)

// AnySubset returns a new variable for a subset of x's sort, and the term that says that x is in it.
func (th *Theory) AnySubset(x *smt.Term) (subset, has *smt.Term) {
	b := th.b
	if th.subsets[x.Sort] == nil {
		th.subsets[x.Sort] = b.NewSymbol("has", smt.Bool, b.NewSort("Subset"), x.Sort)
	}
	subset = b.Var(th.subsets[x.Sort].Params[0])
	return subset, b.App(th.subsets[x.Sort], subset, x)
}

// Exists binds the variables in body, and eliminates those for subsets where it can.
func (th *Theory) Exists(vars []*smt.Term, body *smt.Term) *smt.Term {
	var others []*smt.Term
	for _, v := range vars {
		if counting := th.bySizes(v, body); counting != nil {
			body = counting
		} else {
			others = append(others, v)
		}
	}
	return th.b.Exists(others, body)
}

// subsetUse is a set of x that is counted or tested, as it is for x inside and outside the subset.
type subsetUse struct {
	term            *smt.Term
	inside, outside *smt.Term
}

// region holds the x that all uses treat alike. Its traits are their values, inside and outside in turn.
type region struct {
	traits string
	holds  *smt.Term
}

// bySizes rewrites "there is a subset with body", or returns nil.
func (th *Theory) bySizes(subset, body *smt.Term) *smt.Term {
	b := th.b
	var x, has *smt.Term
	for sort, symbol := range th.subsets {
		if symbol.Params[0] == subset.Sort && body.Mentions(subset) {
			x = b.Var(sort)
			has = b.App(symbol, subset, x)
		}
	}
	if has == nil {
		return nil
	}
	uses, ok := th.usesOf(subset, has, body)
	if !ok {
		return th.pastExistential(subset, body)
	}
	var sides []*smt.Term
	for _, u := range uses {
		sides = append(sides, u.inside, u.outside)
	}
	regions, ok := th.regions(sides, tuning.LargestSplit)
	if !ok {
		return nil
	}
	var taken, limits, sizes []*smt.Term
	shares := make([][]*smt.Term, len(uses))
	for _, r := range regions {
		size, take := th.Count([]*smt.Term{x}, r.holds), b.Var(smt.Int)
		taken, limits = append(taken, take), append(limits, b.Le(b.Num(0), take), b.Le(take, size))
		sizes = append(sizes, b.Le(b.Num(0), size))
		for i := range uses {
			switch r.traits[2*i : 2*i+2] {
			case "11":
				shares[i] = append(shares[i], size)
			case "10":
				shares[i] = append(shares[i], take)
			case "01":
				shares[i] = append(shares[i], b.Sub(size, take))
			}
		}
	}
	counting := b.Rewrite(body, func(t *smt.Term) *smt.Term {
		i := slices.IndexFunc(uses, func(u subsetUse) bool { return u.term == t })
		switch {
		case !t.Mentions(subset):
			return t
		case i < 0:
			return nil
		case t.Sort == smt.Int:
			return b.Add(shares[i]...)
		}
		empty := b.True
		for _, share := range shares[i] {
			empty = b.And(empty, b.Eq(share, b.Num(0)))
		}
		return empty
	})
	return b.Where(b.And(sizes...), b.Exists(taken, b.And(append(limits, counting)...)))
}

// pastExistential moves the subset inside an existential conjunct, where more of the body is fixed.
func (th *Theory) pastExistential(subset, body *smt.Term) *smt.Term {
	b := th.b
	conjuncts := b.Conjuncts(body)
	for i, t := range conjuncts {
		if t.Op == smt.OpNot && t.Args[0].Op == smt.OpForall && t.Mentions(subset) {
			vars, inner := b.Open(t.Args[0])
			conjuncts[i] = b.Not(inner)
			if counting := th.bySizes(subset, b.And(conjuncts...)); counting != nil {
				return b.Exists(vars, counting)
			}
			return nil
		}
	}
	return nil
}

// usesOf lists the parts of body that depend on the subset. A Boolean one says that its set is empty.
func (th *Theory) usesOf(subset, has, body *smt.Term) (uses []subsetUse, ok bool) {
	b, x := th.b, has.Args[1]
	ok = true
	smt.Visit(func(t *smt.Term) bool {
		var holds *smt.Term
		switch f := th.counters[t.Symbol]; {
		case !ok || !t.Mentions(subset):
			return false
		case t.Symbol == has.Symbol && t.Args[0] == subset:
			holds = b.And(b.Eq(x, t.Args[1]), b.Not(has))
		case f != nil && len(f.members) == 1 && f.members[0].Sort == x.Sort:
			holds = th.at(th.instance(f, t.Args).holds, f.members[0], x)
		case t.Op == smt.OpForall:
			vars, inner := b.Open(t)
			test := smt.Find(inner, func(u *smt.Term) bool {
				return u.Symbol == has.Symbol && u.Args[0] == subset && slices.Contains(vars, u.Args[1])
			})
			if ok = test != nil; !ok {
				return false
			}
			holds = b.Exists(vars, th.at(b.Not(inner), test.Args[1], x))
		default:
			ok = t != subset
			return true
		}
		holds = th.testingOnly(has, holds)
		u := subsetUse{term: t, inside: th.replace(holds, has, b.True), outside: th.replace(holds, has, b.False)}
		uses = append(uses, u)
		ok = !u.inside.Mentions(subset) && !u.outside.Mentions(subset)
		return false
	}, body)
	return uses, ok
}

// testingOnly rewrites a formula about x that asks whether some other term is in the subset only where x is that term,
// as it does once a message from that member has joined those from the subset.
func (th *Theory) testingOnly(has, holds *smt.Term) *smt.Term {
	b, x := th.b, has.Args[1]
	other := findOutsideQuantifiers(holds, func(t *smt.Term) bool {
		return t != has && t.Symbol == has.Symbol && t.Args[0] == has.Args[0]
	})
	if other == nil {
		return holds
	}
	same := b.Eq(x, other.Args[1])
	return b.Ite(same, th.replace(holds, other, has), th.replace(holds, same, b.False))
}

// regions splits on one atom after another until each formula is decided. It leaves out the region that
// is in no set, which over the integers is infinite.
func (th *Theory) regions(formulas []*smt.Term, splits int) (regions []region, ok bool) {
	b := th.b
	traits := make([]byte, len(formulas))
	for i, f := range formulas {
		switch f {
		case b.True:
			traits[i] = '1'
		case b.False:
			traits[i] = '0'
		default:
			return th.splitOn(firstAtom(f), formulas, splits)
		}
	}
	if !slices.Contains(traits, '1') {
		return nil, true
	}
	return []region{{string(traits), b.True}}, true
}

func (th *Theory) splitOn(atom *smt.Term, formulas []*smt.Term, splits int) (regions []region, ok bool) {
	if splits == 0 {
		return nil, false
	}
	b := th.b
	var halves [2]map[string]*smt.Term
	for side, truth := range []*smt.Term{b.True, b.False} {
		rest := make([]*smt.Term, len(formulas))
		for i, f := range formulas {
			rest[i] = th.replace(f, atom, truth)
		}
		parts, ok := th.regions(rest, splits-1)
		if !ok {
			return nil, false
		}
		halves[side] = map[string]*smt.Term{}
		for _, r := range parts {
			halves[side][r.traits] = r.holds
			if side == 0 || halves[0][r.traits] == nil {
				regions = append(regions, r)
			}
		}
	}
	for i, r := range regions {
		regions[i].holds = b.Ite(atom, cmp.Or(halves[0][r.traits], b.False), cmp.Or(halves[1][r.traits], b.False))
	}
	return regions, true
}

func firstAtom(t *smt.Term) *smt.Term {
	for t.Op == smt.OpNot || t.Op == smt.OpAnd || t.Op == smt.OpOr || t.Op == smt.OpIte {
		t = t.Args[0]
	}
	return t
}
