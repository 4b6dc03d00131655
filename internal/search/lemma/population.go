package lemma

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// population is a set over whose members a lemma counts, sums or looks for one: a constant set, a set of records in the
// state, or the indexes of a sequence.
type population struct {
	member *variable
	set    *term
	all    int     // the test that every member passes
	tests  []*test // each an atom about the member
	labels [][]*test
	// weights holds the member's numbers, and amounts their values in the last survey.
	weights []*term
	amounts [][]int64
}

// test is a literal about the member of a population.
type test struct {
	literal
	at int // in a row
	// isLabel says that it compares a part of the member with one of a few constants.
	isLabel bool
}

func (s *sheet) findPopulations(v *vocabulary) {
	for _, scope := range s.scopes {
		if !scope.constant {
			continue
		}
		x := newMember(scope.name, scope.set(0, nil), variant{layout: scope.layouts[0]})
		var parts []*term
		for _, root := range slices.Concat(x.names, s.roots) {
			parts = s.expand(parts, root, append(slices.Clip(x.names), namesOf(s.vars)...))
		}
		s.addPopulation(v, x, parts)
	}
	for _, t := range v.terms {
		if !t.isPlace() {
			continue
		}
		if t.member != nil && !s.isCovered(t.member) {
			for _, kind := range t.member.split() {
				if x := newMember("m", t, kind); kind.count > 0 && (kind.tag == nil || s.nameOf(kind.value) != nil) {
					s.addPopulation(v, x, s.expand(nil, x.names[0], []*term{}))
				}
			}
		} else if t.entry != nil && t.ownDomain {
			x := newMember("k", s.domainOf(t), variant{layout: t.layout.key})
			s.addPopulation(v, x, s.expand(s.expand(nil, s.applied(t, x.names[0], t.entry), []*term{}), x.names[0], []*term{}))
		}
	}
}

func namesOf(vars []*variable) (names []*term) {
	for _, v := range vars {
		names = append(names, v.names...)
	}
	return names
}

// newMember makes the variable of a population. Its set may depend on the lemma's variables.
func newMember(name string, set *term, kind variant) *variable {
	s := &scope{name: name, layouts: []*layout{kind.layout}, variant: kind, set: func(int, []*term) *term { return set }}
	return s.newTransient()
}

func (s *sheet) addPopulation(outer *vocabulary, x *variable, parts []*term) {
	p := &population{member: x, set: x.set(0, nil), all: s.tests}
	v := &vocabulary{Miner: s.Miner, terms: outer.terms}
	for _, part := range parts {
		if !slices.Contains(part.vars, x) {
			continue
		}
		v.describe(part)
		for _, other := range outer.terms {
			v.relate(other, part)
		}
		if part.hasInt && part.sort.root().ordered && part != x.names[0] || part.expr.Op == core.Len {
			p.weights = append(p.weights, part)
		} else if part.member != nil && part != x.names[0] {
			p.weights = append(p.weights, s.sizeOf(part))
		}
	}
	slices.SortStableFunc(v.plain, func(a, b *atom) int { return testRank(a) - testRank(b) })
	for _, a := range v.plain {
		if testRank(a) < noTest && len(p.tests) < tuning.PopulationTests {
			p.addTests(a)
		}
	}
	if len(s.populations) < tuning.MostPopulations {
		p.amounts = make([][]int64, len(p.weights))
		s.populations, s.tests = append(s.populations, p), s.tests+1+len(p.tests)
	}
}

const noTest = 4

func testRank(a *atom) int {
	switch {
	case a.saysEmpty():
		return 2
	case a.cost[1] > tuning.PlainCost:
		return noTest
	case isLabel(a), a.relation == holds:
		return 0
	case a.relation != less:
		return 1
	}
	return 3
}

func (a *atom) saysEmpty() bool {
	return a.relation == equal && a.b.literal != nil && a.a.member != nil
}

func isLabel(a *atom) bool {
	return a.relation == equal && a.b.isConstant() && a.a.member == nil && !a.a.sort.root().ordered && a.a.expr.Op != core.LocalRef
}

func (p *population) addTests(a *atom) {
	add := func(negated bool) *test {
		p.tests = append(p.tests, &test{literal: literal{a, negated}, at: p.all + 1 + len(p.tests)})
		return p.tests[len(p.tests)-1]
	}
	// A place that has more than labels, such as Nil or a member, is also asked whether it is not the label.
	positive := add(false)
	if !isLabel(a) || a.a.records > 0 || len(a.a.scalars) < 2 || a.b.expr.Op != core.Lit && len(a.a.sort.root().marks) < len(a.a.scalars) {
		add(true)
		return
	}
	positive.isLabel = true
	if at := slices.IndexFunc(p.labels, func(group []*test) bool { return group[0].a == a.a }); at >= 0 {
		p.labels[at] = append(p.labels[at], positive)
	} else {
		p.labels = append(p.labels, []*test{positive})
	}
}

// survey notes in a row which members pass each test.
func (p *population) survey(w *world, r *row) {
	for i := range p.amounts {
		p.amounts[i] = p.amounts[i][:0]
	}
	set, ok := p.set.in(w).(*value.Set)
	if !ok {
		return
	}
	x, count := p.member, 0
	x.members, x.at = []member{{nil}}, 0
	for _, v := range set.Elems() {
		if count == 64 || !x.variant.admits(v) {
			continue
		}
		x.members[0][0] = v
		r.passed[p.all] |= 1 << count
		var last truth
		for _, t := range p.tests {
			if !t.negated {
				last = t.unguarded(w)
			}
			if last == truthOf(!t.negated) {
				r.passed[t.at] |= 1 << count
			}
		}
		for i, weight := range p.weights {
			n, _ := weight.in(w).(value.Int) // one that has no value is left out by whereDefined
			p.amounts[i] = append(p.amounts[i], int64(n))
		}
		count++
	}
}

// selection is the members of a population that pass some tests, and have one of some labels if there are any.
type selection struct {
	*population
	given, labels []*test
}

func (c selection) in(r *row) uint64 {
	members := r.passed[c.all]
	for _, t := range c.given {
		members &= r.passed[t.at]
	}
	if c.labels == nil {
		return members
	}
	labelled := uint64(0)
	for _, t := range c.labels {
		labelled |= r.passed[t.at]
	}
	return members & labelled
}

// condition says that the member is selected. It has a value for every member.
func (m *Miner) condition(c selection, more ...*core.Expr) *core.Expr {
	var parts []*core.Expr
	if x := c.member; x.variant.tag != nil {
		parts = append(parts, core.New(core.Eq, core.New(core.Apply, x.names[0].expr, core.Literal(x.variant.tag)), m.nameOf(x.variant.value).expr))
	}
	if c.labels != nil {
		var labels []*core.Expr
		for _, t := range c.labels {
			labels = append(labels, t.b.expr)
		}
		parts = append(parts, m.whereDefined(c.labels[0].a)...)
		parts = append(parts, oneOf(c.labels[0].a.expr, labels))
	}
	for _, t := range c.given {
		parts = appendDistinct(parts, m.whereDefined(t.a, t.b)...)
		if t.relation == less {
			parts = appendDistinct(parts, slices.Concat(m.notScalar(t.a), m.notScalar(t.b))...)
		}
		parts = append(parts, t.under(nil))
	}
	return core.Conj(appendDistinct(parts, more...)...)
}

func oneOf(e *core.Expr, labels []*core.Expr) *core.Expr {
	if len(labels) == 1 {
		return core.New(core.Eq, e, labels[0])
	}
	return core.New(core.In, e, core.New(core.SetLit, labels...))
}
