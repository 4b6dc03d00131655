package lemma

import (
	"slices"
	"strings"
	"unicode"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// scope is what a variable of a lemma ranges over: a constant set, or the members of a set in the state. A set
// that lies inside functions takes a name for each key too, as in `\A n \in Node : \A m \in inbox[n]`.
type scope struct {
	id      int
	name    string
	layouts []*layout // for each name
	// set gives the set of name i, in terms of the names before it.
	set      func(i int, names []*term) *term
	variant  variant
	tagValue *term
	constant bool
	// isIndex says that its last name ranges over the indexes of a sequence, and isPair that the one before does too.
	isIndex, isPair bool
	weight          int
	vars            []*variable
	probe           *variable // finds the members
}

// member holds a value for each name of a scope.
type member []value.Value

// variable ranges over a scope. It stands at one of the members that the scope has in the current world.
type variable struct {
	*scope
	locals  []*core.Local
	names   []*term
	members []member
	at      int
}

func (s *scope) newVariable() *variable {
	v := &variable{scope: s}
	for i, l := range s.layouts {
		name := s.name
		if i < len(s.layouts)-1 && !(s.isPair && i == len(s.layouts)-2) {
			name = "i"
		}
		local := &core.Local{Name: name}
		v.locals = append(v.locals, local)
		v.names = append(v.names, &term{expr: core.Use(local), layout: l, vars: []*variable{v}, slot: i, direct: true})
	}
	return v
}

// newTransient makes a variable whose members change in place.
func (s *scope) newTransient() *variable {
	v := s.newVariable()
	for _, name := range v.names {
		name.transient = true
	}
	return v
}

// variable gives the scope's variable number n, from 0. That of -1 is for quantifiers inside an atom.
func (s *scope) variable(n int) *variable {
	for len(s.vars) <= n+1 {
		s.vars = append(s.vars, s.newVariable())
	}
	return s.vars[n+1]
}

func (s *scope) membersIn(w *world) []member {
	if len(w.members) <= s.id {
		w.members = append(w.members, make([][]member, s.id+1-len(w.members))...)
	}
	if w.members[s.id] == nil {
		w.members[s.id] = s.collect(w, []member{}, make(member, len(s.layouts)), 0)
	}
	return w.members[s.id]
}

func (s *scope) collect(w *world, found []member, values member, i int) []member {
	s.probe.members = []member{values}
	set, ok := s.set(i, s.probe.names).in(w).(*value.Set)
	if !ok {
		return found
	}
	for _, values[i] = range set.Elems() {
		if i+1 < len(values) {
			found = s.collect(w, found, values, i+1)
		} else if len(found) < tuning.ScopeMembers && s.variant.admits(values[i]) {
			found = append(found, slices.Clone(values))
		}
	}
	return found
}

// assignments stands the variables at each combination of members in turn.
func (m *Miner) assignments(w *world, vars []*variable, visit func()) {
	if len(vars) == 0 {
		visit()
		return
	}
	v := vars[0]
	v.members = v.membersIn(w)
	for v.at = range v.members {
		m.assignments(w, vars[1:], visit)
	}
}

func (m *Miner) addScope(s *scope) {
	if len(m.scopes) < tuning.MostScopes {
		s.id, s.probe = len(m.scopes), s.newTransient()
		m.scopes = append(m.scopes, s)
	}
}

// scopeOf gives the constant scope of a sort, or nil.
func (m *Miner) scopeOf(sort *sort) *scope {
	for _, s := range m.scopes {
		if s.constant && s.layouts[0].sort.is(sort) {
			return s
		}
	}
	return nil
}

// closed makes a term of an expression with no holes, and finds its layout.
func (m *Miner) closed(e *core.Expr) *term {
	t := &term{expr: e, layout: &layout{sort: m.sorter.of(e)}}
	worlds := m.instances
	if e.Level > core.ConstantLevel {
		worlds = spread(m.worlds, 60)
	}
	for _, w := range worlds {
		if set, ok := t.in(w).(*value.Set); ok && set.Len() > 4*tuning.ScopeMembers {
			return &term{expr: e, layout: &layout{sort: t.sort}}
		} else if v := t.in(w); v != nil {
			t.observe(v)
		}
	}
	return t
}

// findConstantScopes makes a scope of each constant set whose members occur in the state, unless a larger one
// holds it. The rest are terms, as are the sets of sets that serve as quorums.
func (m *Miner) findConstantScopes(domains []*core.Expr) {
	var sets []*term
	for _, domain := range domains {
		if domain.Level == core.ConstantLevel && domain.Op != core.PowerSet && m.isModest(domain) {
			if t := m.closed(domain); t.member != nil && t.count == len(m.instances) {
				sets = append(sets, t)
			}
		}
	}
	slices.SortStableFunc(sets, func(a, b *term) int { return len(b.member.scalars) - len(a.member.scalars) })
	for _, t := range sets {
		if t.member.member != nil {
			m.families = append(m.families, t)
		}
		if len(t.member.scalars) == 0 || len(t.member.scalars) >= tuning.LayoutScalars || t.member.hasBool || !m.occurs(t.member.sort) ||
			slices.ContainsFunc(m.constantSets, func(o *term) bool { return o.sort.members().is(t.member.sort) && m.agree(t, o) }) {
			continue
		}
		m.constantSets = append(m.constantSets, t)
		if !m.isCovered(t.member) && !m.isAllNamed(t.member) {
			m.addScope(&scope{
				name: initial(t.expr), layouts: []*layout{t.member}, constant: true, weight: 1,
				set: func(int, []*term) *term { return t },
			})
		}
	}
}

// isAllNamed says that the spec singles out every member of a set as a key, so that a variable over it says nothing more.
func (m *Miner) isAllNamed(members *layout) (named bool) {
	for _, root := range m.roots {
		root.walk(func(l *layout) {
			named = named || l.entry != nil && l.key.sort.is(members.sort) && len(l.namedKeys()) >= max(1, len(members.scalars))
		})
	}
	return named
}

// isModest says that a constant set is not one of functions, which can be vast.
func (m *Miner) isModest(set *core.Expr) bool {
	return m.sorter.of(set).members().entry == nil
}

// agree says that two constant terms have the same value in every instance.
func (m *Miner) agree(a, b *term) bool {
	return !slices.ContainsFunc(m.instances, func(w *world) bool {
		x, y := a.in(w), b.in(w)
		return x == nil || y == nil || !value.Equal(x, y)
	})
}

// occurs says that some place in the state has a sort.
func (m *Miner) occurs(sort *sort) (found bool) {
	for _, root := range m.roots {
		root.walk(func(l *layout) { found = found || l.sort.is(sort) })
	}
	return found
}

// isCovered says that a constant scope holds all the values of a place.
func (m *Miner) isCovered(l *layout) bool {
	return l.records == 0 && l.member == nil && l.entry == nil && slices.ContainsFunc(m.scopes, func(s *scope) bool {
		own := s.layouts[0]
		return s.constant && own.sort.is(l.sort) && !slices.ContainsFunc(l.scalars, func(v value.Value) bool { return !has(own.scalars, v) })
	})
}

// path finds a place of the state, given terms for the names of a scope.
type path func(names []*term) *term

// findStateScopes makes scopes of the sets and domains at and below a place. Outer lists the sets of the keys
// that lead there.
func (m *Miner) findStateScopes(name string, l *layout, place path, outer []path, layouts []*layout) {
	if l.member != nil && !m.isCovered(l.member) {
		m.addStateScopes(name, append(slices.Clip(outer), place), layouts, l.member)
	}
	for _, f := range l.fields {
		field := func(names []*term) *term { return m.applied(place(names), m.literal(f.key), f.layout) }
		m.findStateScopes(name, f.layout, field, outer, layouts)
	}
	if l.entry == nil || len(outer) == 2 {
		return
	}
	domain := func(names []*term) *term { return m.domainOf(place(names)) }
	if s := m.scopeOf(l.key.sort); s != nil && m.isCovered(l.key) && !l.ownDomain && len(s.layouts[0].scalars) == len(l.key.scalars) {
		domain = func([]*term) *term { return s.set(0, nil) }
	} else if (l.isSequence() || !m.isCovered(l.key)) && !m.isKeyedByConstants(l) && !m.isAllNamed(l.key) {
		if l.isSequence() {
			m.addIndexScopes(append(slices.Clip(outer), domain), append(slices.Clip(layouts), l.key))
		} else {
			m.addStateScopes("k", append(slices.Clip(outer), domain), layouts, l.key)
		}
	}
	entry := func(names []*term) *term { return m.applied(place(names), names[len(outer)], l.entry) }
	m.findStateScopes(name, l.entry, entry, append(slices.Clip(outer), domain), append(slices.Clip(layouts), l.key))
}

// isKeyedByConstants says that a function's keys are tuples over constant scopes, which terms build themselves.
func (m *Miner) isKeyedByConstants(l *layout) bool {
	fields := l.key.fields
	return len(fields) > 1 && len(fields) <= tuning.PatternHoles && fields[0].key == value.Value(value.Int(1)) &&
		!slices.ContainsFunc(fields, func(f layoutField) bool { return !m.isCovered(f.layout) })
}

func (m *Miner) addStateScopes(name string, sets []path, outer []*layout, members *layout) {
	for _, v := range members.split() {
		s := &scope{
			name: name, layouts: append(slices.Clip(outer), v.layout), variant: v, weight: 2,
			set: func(i int, names []*term) *term { return sets[i](names) },
		}
		if v.tag != nil {
			if s.tagValue = m.nameOf(v.value); s.tagValue == nil {
				continue
			}
			s.name = initial(s.tagValue.expr)
		}
		if v.count > 0 {
			m.addScope(s)
		}
	}
}

// addIndexScopes adds the indexes of a sequence. Where each member has one, pairs of indexes into the same are a scope too.
func (m *Miner) addIndexScopes(sets []path, layouts []*layout) {
	last := len(sets) - 1
	set := func(i int, names []*term) *term { return sets[min(i, last)](names) }
	m.addScope(&scope{name: "k", layouts: layouts, set: set, isIndex: true, weight: min(len(sets), 2)})
	if last > 0 {
		m.addScope(&scope{name: "k", layouts: append(slices.Clip(layouts), layouts[last]), set: set, isIndex: true, isPair: true, weight: 3})
	}
}

// initial gives a letter that stands for an expression.
func initial(e *core.Expr) string {
	for _, r := range e.String() {
		if r < unicode.MaxASCII && unicode.IsLetter(r) {
			return strings.ToLower(string(r))
		}
	}
	return "x"
}
