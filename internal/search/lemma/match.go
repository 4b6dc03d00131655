package lemma

import (
	"cmp"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// match says that a set has a record, or a tuple, with some fields given: that a message was sent.
type match struct {
	set    *term
	keys   []value.Value
	values []*term
	places []int // of the keys, among the fields of such a record
	arity  int
	whole  bool // all the fields are given
	direct bool // by variables and constants alone
}

func (m *match) in(w *world) truth {
	set, ok := m.set.in(w).(*value.Set)
	if !ok {
		return undefined
	}
	values := make([]value.Value, 0, 8)
	for _, t := range m.values {
		v := t.in(w)
		if v == nil {
			return undefined
		}
		values = append(values, v)
	}
members:
	for _, member := range set.Elems() {
		record, ok := member.(*value.Func)
		if !ok || record.Len() != m.arity {
			continue
		}
		for i, place := range m.places {
			if v := record.Vals()[place]; v != values[i] && (isScalar(v) || !value.Equal(v, values[i])) {
				continue members
			}
		}
		return isTrue
	}
	return isFalse
}

func (m *match) expr() *core.Expr {
	values := make([]*core.Expr, len(m.values))
	for i, t := range m.values {
		values[i] = t.expr
	}
	if m.whole && m.keys[0].Kind() == value.KindString {
		return core.New(core.In, core.Finish(&core.Expr{Op: core.Record, Fields: m.keys, Args: values}), m.set.expr)
	} else if m.whole {
		parts := make([]*core.Expr, len(values))
		for i, key := range m.keys {
			parts[key.(value.Int)-1] = values[i]
		}
		return core.New(core.In, core.New(core.Tuple, parts...), m.set.expr)
	}
	local := &core.Local{Name: "o"}
	for i, key := range m.keys {
		values[i] = core.New(core.Eq, core.New(core.Apply, core.Use(local), core.Literal(key)), values[i])
	}
	return core.Bind(core.Exists, local, m.set.expr, core.Conj(values...))
}

// extends says that a match gives all the fields of another in the same way, and more.
func (m *match) extends(other *match) bool {
	for i, key := range other.keys {
		if at := slices.Index(m.keys, key); at < 0 || m.values[at] != other.values[i] {
			return false
		}
	}
	return m.set == other.set && len(m.keys) > len(other.keys)
}

// sources counts the records, functions and lists of variables from which the fields are taken. A real message
// is put together from few.
func (m *match) sources() int {
	var owners []*term
	for _, t := range m.values {
		if !t.isConstant() && !slices.Contains(owners, t.owner) {
			owners = append(owners, t.owner)
		}
	}
	return len(owners)
}

// addMatches adds the matches on a set of records.
func (v *vocabulary) addMatches(set *term) {
	for _, kind := range set.member.split() {
		matches := v.matchesOf(set, kind)
		slices.SortStableFunc(matches, func(a, b *match) int { return cmp.Compare(a.rank(), b.rank()) })
		simple := 0
		for _, m := range matches[:min(len(matches), tuning.RecordMatches)] {
			a := &atom{relation: matched, match: m, vars: varsOf(append([]*term{set}, m.values...)...), cost: [2]int{never, tuning.RichCost}}
			if !m.whole {
				a.cost[1] = tuning.PartialCost
			}
			if m.whole && m.direct && simple < tuning.PlainMatches {
				simple++
				a.cost[0] = tuning.RichCost + 1
				v.plain = append(v.plain, v.charged(a, m.values))
			} else {
				a.cost[1]++
				v.existential = append(v.existential, v.charged(a, m.values))
			}
		}
	}
}

func (m *match) rank() int {
	if m.direct {
		return 2*m.sources() - 1
	}
	return 2 * m.sources()
}

func (v *vocabulary) matchesOf(set *term, kind variant) []*match {
	if !kind.isUniform() || kind.tag != nil && v.nameOf(kind.value) == nil {
		return nil
	}
	var matches []*match
	var grow func(m match, fields []layoutField)
	grow = func(m match, fields []layoutField) {
		if m.sources() > 2 && !m.direct || !m.whole && varying(m.values) > 2 || len(matches) > 10*tuning.RecordMatches {
			return
		}
		if len(fields) == 0 {
			if len(m.keys) > 0 {
				matches = append(matches, &m)
			}
			return
		}
		f := fields[0]
		if f.key == kind.tag {
			grow(m, fields[1:])
			return
		}
		for _, t := range v.fillers(set, f.layout) {
			grow(m.with(kind, f.key, t), fields[1:])
		}
		m.whole = false
		grow(m, fields[1:])
	}
	start := match{set: set, arity: len(kind.fields), whole: true, direct: true}
	if kind.tag != nil {
		start = start.with(kind, kind.tag, v.nameOf(kind.value))
	}
	grow(start, kind.fields)
	return matches
}

func (m match) with(kind variant, key value.Value, t *term) match {
	m.places = append(slices.Clip(m.places), slices.IndexFunc(kind.fields, func(f layoutField) bool { return f.key == key }))
	m.keys, m.values = append(slices.Clip(m.keys), key), append(slices.Clip(m.values), t)
	m.direct = m.direct && (t.direct || t.isConstant())
	return m
}

func varying(terms []*term) (n int) {
	for _, t := range terms {
		if !t.isConstant() {
			n++
		}
	}
	return n
}

// fillers lists what a field of a record may be given as.
func (v *vocabulary) fillers(set *term, field *layout) []*term {
	var fillers []*term
	for _, s := range field.scalars {
		if s.Kind() == value.KindBool || s.Kind() == value.KindString && v.scopeOf(field.sort) == nil {
			fillers = append(fillers, v.nameOf(s))
		}
	}
	for _, t := range v.terms {
		if t != set && t.meets(field) && !t.hasBool && !(t.direct && len(t.scalars) == 1 && len(fillers) > 0) {
			fillers = append(fillers, t)
		}
	}
	return fillers
}
