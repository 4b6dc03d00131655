package fair

// The quantities of which measures are made are read off the places of the sampled states: each variable, and each
// entry, field or member inside it. None can be negative, so a sum of them has a floor that needs no invariant.

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// binder is a name with the set that it ranges over, which may depend on the state.
type binder struct {
	local  *core.Local
	domain *core.Expr
}

// quantity is a natural number for each value of some names: the amount where the condition holds, and otherwise 0.
type quantity struct {
	binders   []binder
	condition *core.Expr // nil for TRUE
	amount    *core.Expr // nil for 1
	// subject, if set, is a name over which a sum says nothing, as the target of a distance.
	subject *core.Local
}

// place is an expression that has a value wherever its guard holds.
type place struct {
	binders []binder
	guard   *core.Expr
	expr    *core.Expr
	seen    []sighting
}

// sighting is a value of a place.
type sighting struct {
	*world
	value.Value
}

// survey collects the quantities of one model.
type survey struct {
	worlds     []*world
	domains    []*core.Expr // closed constant sets
	bounds     []*core.Expr // closed integers
	members    map[*core.Expr]map[*world]*value.Set
	quantities []quantity
}

var zero, one = core.Literal(value.Int(0)), core.Literal(value.Int(1))

// around is the distance from a to b on the ring of a range.
func around(a, b, ring *core.Expr) *core.Expr {
	size := core.New(core.Cardinality, ring)
	ahead := core.New(core.Sub, b, a)
	return core.New(core.If, core.New(core.LessEq, a, b), ahead, core.New(core.Add, ahead, size))
}

// asRange gives the a..b that a constant set is written as, or nil.
func asRange(set *core.Expr) *core.Expr {
	for unfolded := true; unfolded; {
		set, unfolded = core.Unfold(set)
	}
	if set.Op != core.Range || set.Level > core.ConstantLevel {
		return nil
	}
	return set
}

func (s *survey) add(p place, condition, amount *core.Expr) {
	s.quantities = append(s.quantities, quantity{binders: p.binders, condition: core.Conj(p.guard, condition), amount: amount})
}

// addFor adds a quantity about the last of a place's names.
func (s *survey) addFor(p place, condition, amount *core.Expr) {
	s.add(p, condition, amount)
	s.quantities[len(s.quantities)-1].subject = p.binders[len(p.binders)-1].local
}

func (s *survey) addBoth(p place, condition *core.Expr) {
	s.add(p, condition, nil)
	s.add(p, core.Negate(condition), nil)
}

// under gives the place with one more name, and that name.
func (p place) under(name string, domain *core.Expr) (place, *core.Expr) {
	local := &core.Local{Name: name}
	if p.guard != nil && domain.Level > core.ConstantLevel {
		domain = core.New(core.If, p.guard, domain, core.New(core.SetLit))
	}
	p.binders = append(slices.Clip(p.binders), binder{local, domain})
	return p, core.Use(local)
}

// inner gives a place inside p, whose values are some parts of p's.
func (p place) inner(e *core.Expr, parts func(value.Value) []value.Value) place {
	inner := place{binders: p.binders, guard: p.guard, expr: e}
	for _, outer := range p.seen {
		for _, part := range parts(outer.Value) {
			inner.see(sighting{outer.world, part})
		}
	}
	return inner
}

func (p *place) see(s sighting) {
	count := 0
	for _, old := range p.seen {
		if old.world != s.world {
			continue
		} else if count++; count == tuning.PlaceValues || value.Hash(old.Value) == value.Hash(s.Value) {
			return
		}
	}
	p.seen = append(p.seen, s)
}

func (p place) always(holds func(sighting) bool) bool {
	return !slices.ContainsFunc(p.seen, func(s sighting) bool { return !holds(s) })
}

// setOf gives the value of a domain, which is empty if it cannot be listed.
func (s *survey) setOf(domain *core.Expr, w *world) *value.Set {
	if s.members[domain] == nil {
		s.members[domain] = map[*world]*value.Set{}
	}
	if s.members[domain][w] == nil {
		s.members[domain][w] = listed(w, domain, nil)
	}
	return s.members[domain][w]
}

// listed evaluates a set, and gives the empty one if it cannot.
func listed(w *world, set *core.Expr, state core.State) *value.Set {
	w.ev.Budget(tuning.TailEvaluation)
	if v, err := w.ev.Compile(set).Eval(state, nil); err == nil {
		if members, ok := v.(*value.Set); ok {
			return members
		}
	}
	return value.NewSet()
}

// visit adds the quantities of a place, and of those inside it.
func (s *survey) visit(p place) {
	if p = s.withoutLabels(p); len(p.seen) == 0 {
		return
	}
	kind := p.seen[0].Kind()
	if !p.always(func(v sighting) bool { return v.Kind() == kind }) {
		return
	}
	switch p.seen[0].Value.(type) {
	case value.Bool:
		s.addBoth(p, p.expr)
	case value.Int:
		s.number(p)
		s.member(p)
	case *value.Atom:
		s.member(p)
	case *value.Set:
		s.set(p)
	case *value.Func:
		s.function(p)
	}
}

// withoutLabels counts each string or named model value of a place, and gives the place where it has none of them.
func (s *survey) withoutLabels(p place) place {
	rest := p
	rest.seen = nil
	var labels []*core.Expr
	for _, v := range p.seen {
		if label := labelOf(v); label == nil {
			rest.seen = append(rest.seen, v)
		} else if is := core.New(core.Eq, p.expr, label); !slices.ContainsFunc(labels, func(e *core.Expr) bool { return core.Equal(e, is) }) {
			labels = append(labels, is)
		}
	}
	for _, is := range labels[:min(len(labels), tuning.PlaceLabels)] {
		s.addBoth(p, is)
		rest.guard = core.Conj(rest.guard, core.Negate(is))
	}
	return rest
}

// labelOf names a value that means the same in every instance, or gives nil.
func labelOf(v sighting) *core.Expr {
	if v.Kind() == value.KindString {
		return core.Literal(v.Value)
	}
	for _, c := range v.ev.Instance().Constants {
		if v.Kind() == value.KindModel && c.Value != nil && c.Value.Op == core.Lit && c.Value.Value == v.Value {
			return core.ConstOf(c)
		}
	}
	return nil
}

// number adds the distances to each bound.
func (s *survey) number(p place) {
	for _, bound := range s.bounds {
		if !core.Equal(bound, p.expr) {
			s.distance(p, p.expr, bound)
			s.distance(p, bound, p.expr)
		}
	}
}

// distance adds how far a is above b.
func (s *survey) distance(p place, a, b *core.Expr) {
	above, amount := core.New(core.Greater, a, b), core.New(core.Sub, a, b)
	if b == zero {
		amount = a
	}
	if len(p.binders) > 0 {
		s.add(p, nil, onePlus(above, amount))
	}
	s.add(p, above, amount)
}

// onePlus is 1 more than an amount that counts only under a condition. An item then counts for as long as it is there.
// And the encoder leaves such a summand whole, where it would take a sum of differences apart and lose their signs.
func onePlus(condition, amount *core.Expr) *core.Expr {
	return core.New(core.If, condition, core.New(core.Add, amount, one), one)
}

// member adds, for each set that the place stays in, which member it is, and how far round a ring each other is.
func (s *survey) member(p place) {
	for _, domain := range s.domains {
		if !p.always(func(v sighting) bool { return s.setOf(domain, v.world).Has(v.Value) }) {
			continue
		}
		each, m := p.under("m", domain)
		is := core.New(core.Eq, p.expr, m)
		s.addFor(each, is, nil)
		s.addFor(each, core.Negate(is), nil)
		if ring := asRange(domain); ring != nil {
			s.addFor(each, nil, around(p.expr, m, ring))
			s.addFor(each, nil, around(m, p.expr, ring))
		}
		if n := len(p.binders); n > 0 && p.binders[n-1].domain.Op == core.Domain && p.binders[n-1].local.Name == position {
			s.addFor(each, is, core.Use(p.binders[n-1].local))
		}
	}
}

func (s *survey) set(p place) {
	s.add(p, nil, core.New(core.Cardinality, p.expr))
	for _, domain := range s.domains {
		if p.always(func(v sighting) bool {
			return !slices.ContainsFunc(v.Value.(*value.Set).Elems(), func(e value.Value) bool { return !s.setOf(domain, v.world).Has(e) })
		}) {
			each, m := p.under("m", domain)
			s.addBoth(each, core.New(core.In, m, p.expr))
			return
		}
	}
	each, m := p.under("m", p.expr)
	s.visit(each.inner(m, func(v value.Value) []value.Value { return v.(*value.Set).Elems() }))
}

// position is the name of an index into a sequence.
const position = "i"

func (s *survey) function(p place) {
	entries := func(name string, domain *core.Expr) {
		each, key := p.under(name, domain)
		s.visit(each.inner(core.New(core.Apply, p.expr, key), func(v value.Value) []value.Value { return v.(*value.Func).Vals() }))
	}
	for _, domain := range s.domains {
		if p.always(func(v sighting) bool { return v.Value.(*value.Func).Domain().Equal(s.setOf(domain, v.world)) }) {
			entries("k", domain)
			return
		}
	}
	first := p.seen[0].Value.(*value.Func)
	switch keys := core.New(core.Domain, p.expr); {
	case p.always(func(v sighting) bool { return v.Value.(*value.Func).IsRecord() }),
		p.always(func(v sighting) bool { return v.Value.(*value.Func).Domain().Equal(first.Domain()) }) && first.IsSeq():
		s.fields(p)
	case p.always(func(v sighting) bool { return v.Value.(*value.Func).IsSeq() }):
		s.add(p, nil, core.New(core.Len, p.expr))
		entries(position, keys)
	default:
		s.add(p, nil, core.New(core.Cardinality, keys))
		entries("k", keys)
	}
}

// fields visits those of a record, or the parts of a tuple.
func (s *survey) fields(p place) {
	names := value.NewSet()
	for _, v := range p.seen {
		names = names.Union(v.Value.(*value.Func).Domain())
	}
	for _, name := range names.Elems() {
		everywhere := true
		field := p.inner(core.New(core.Apply, p.expr, core.Literal(name)), func(v value.Value) []value.Value {
			if part, has := v.(*value.Func).At(name); has {
				return []value.Value{part}
			}
			everywhere = false
			return nil
		})
		if !everywhere {
			field.guard = core.Conj(field.guard, core.New(core.In, core.Literal(name), core.New(core.Domain, p.expr)))
		}
		s.visit(field)
	}
}
