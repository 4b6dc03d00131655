package lemma

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/value"
)

// layout sums up the values that a place has in the samples. A place may hold values of several kinds.
type layout struct {
	sort    *sort
	count   int
	scalars []value.Value
	hasInt  bool
	hasBool bool

	member *layout // of sets

	fields  []layoutField // of records and tuples
	records int           // how many of the values were those
	// variants splits records by a tag, if they do not all have the same fields. It is for members only.
	variants []variant
	distinct []value.Value

	key, entry  *layout    // of other functions
	domain      *value.Set // the last one seen in the current instance
	ownDomain   bool       // it depends on the state
	notSequence bool
}

type layoutField struct {
	key value.Value
	*layout
}

// variant is the records whose field tag has a value. With no tag it is all of them.
type variant struct {
	tag, value value.Value
	*layout
}

func isScalar(v value.Value) bool {
	switch v.(type) {
	case value.Int, *value.Atom, value.Bool:
		return true
	}
	return false
}

func has(list []value.Value, v value.Value) bool {
	return slices.ContainsFunc(list, func(x value.Value) bool { return x == v || value.Equal(x, v) })
}

func (l *layout) observe(v value.Value) {
	l.count++
	switch v := v.(type) {
	case *value.Set:
		if l.member == nil {
			l.member = &layout{sort: l.sort.members()}
		}
		for _, member := range v.Elems() {
			l.member.observeMember(member)
		}
	case *value.Func:
		if l.sort.root().entry == nil {
			l.observeRecord(v)
		} else {
			l.observeFunction(v)
		}
	default:
		l.hasInt, l.hasBool = l.hasInt || v.Kind() == value.KindInt, l.hasBool || v.Kind() == value.KindBool
		if isScalar(v) && len(l.scalars) < tuning.LayoutScalars && !slices.Contains(l.scalars, v) {
			l.scalars = append(l.scalars, v)
		}
	}
}

// observeMember also keeps the different records, for split.
func (l *layout) observeMember(v value.Value) {
	if v.Kind() == value.KindFunc {
		if has(l.distinct, v) {
			return
		}
		if len(l.distinct) < tuning.LayoutValues {
			l.distinct = append(l.distinct, v)
		}
	}
	l.observe(v)
}

func (l *layout) observeRecord(f *value.Func) {
	l.records++
	for i, key := range f.Keys() {
		at := slices.IndexFunc(l.fields, func(f layoutField) bool { return f.key == key })
		if at < 0 {
			if !isNameable(key) {
				continue
			}
			at, l.fields = len(l.fields), append(l.fields, layoutField{key, &layout{sort: l.sort.field(key)}})
		}
		l.fields[at].observe(f.Vals()[i])
	}
}

func (l *layout) observeFunction(f *value.Func) {
	if l.entry == nil {
		l.key, l.entry = &layout{sort: l.sort.keys()}, &layout{sort: l.sort.entries()}
	}
	l.ownDomain = l.ownDomain || l.domain != nil && !l.domain.Equal(f.Domain())
	l.domain = f.Domain()
	l.notSequence = l.notSequence || !f.IsSeq()
	for i, key := range f.Keys() {
		l.key.observeMember(key)
		l.entry.observe(f.Vals()[i])
	}
}

// isNameable says that TLA+ has a literal for a value, which a model value lacks.
func isNameable(v value.Value) bool {
	return v.Kind() == value.KindString || v.Kind() == value.KindInt || v.Kind() == value.KindBool
}

// isUniform says that all the records have all the fields.
func (l *layout) isUniform() bool {
	return !slices.ContainsFunc(l.fields, func(f layoutField) bool { return f.count < l.records })
}

// split gives the variants of a layout of members: by the tag with the fewest values that tells the fields.
func (l *layout) split() []variant {
	if l.variants != nil {
		return l.variants
	}
	l.variants = []variant{{layout: l}}
	if l.isUniform() {
		return l.variants
	}
	for _, f := range l.fields {
		if f.count < l.records || f.hasInt || len(f.scalars) < 2 {
			continue
		}
		variants := l.splitBy(f)
		uniform := !slices.ContainsFunc(variants, func(v variant) bool { return !v.isUniform() })
		if uniform && (l.variants[0].tag == nil || len(variants) < len(l.variants)) {
			l.variants = variants
		}
	}
	return l.variants
}

func (l *layout) splitBy(tag layoutField) []variant {
	var variants []variant
	for _, name := range tag.scalars {
		v := variant{tag.key, name, &layout{sort: l.sort}}
		for _, record := range l.distinct {
			if v.admits(record) {
				v.observe(record)
			}
		}
		variants = append(variants, v)
	}
	return variants
}

func (v variant) admits(member value.Value) bool {
	return v.tag == nil || apply(member, v.tag) == v.value
}

// apply gives f[key], or nil if there is none.
func apply(f, key value.Value) value.Value {
	if f, ok := f.(*value.Func); ok && key != nil {
		if v, ok := f.At(key); ok {
			return v
		}
	}
	return nil
}

// meets says that two places may hold the same value.
func (l *layout) meets(other *layout) bool {
	if !l.sort.is(other.sort) {
		return false
	}
	return l.hasInt && other.hasInt || l.member != nil && other.member != nil ||
		l.records > 0 && other.records > 0 || l.entry != nil && other.entry != nil ||
		slices.ContainsFunc(l.scalars, func(v value.Value) bool { return slices.Contains(other.scalars, v) })
}

// walk visits a layout and its parts.
func (l *layout) walk(visit func(*layout)) {
	if l == nil {
		return
	}
	visit(l)
	for _, f := range l.fields {
		f.walk(visit)
	}
	l.member.walk(visit)
	l.key.walk(visit)
	l.entry.walk(visit)
}
