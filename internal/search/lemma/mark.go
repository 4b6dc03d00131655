// A mark is a constant that the spec puts in a place or compares it with, and so one that a lemma may name.

package lemma

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// isLimit says that a constant is no more to a place than the end of its range, so that no lemma need single it out.
func (l *layout) isLimit(mark *term) bool {
	isIt := func(e *core.Expr) bool { return core.Equal(e, mark.expr) }
	return mark.hasInt && !slices.ContainsFunc(l.sort.root().marks, isIt)
}

// marksOf lists the constants with which a place is worth comparing.
func (m *Miner) marksOf(l *layout) []*term {
	if marks, ok := m.marks[l]; ok {
		return marks
	}
	var marks []*term
	add := func(t *term) {
		if t != nil && !slices.ContainsFunc(marks, func(o *term) bool { return m.agree(t, o) }) {
			marks = append(marks, t)
		}
	}
	sort := l.sort.root()
	exprs := sort.marks
	if sort.ordered {
		// The 1 of 1..n says nothing that a 0 does not.
		exprs = slices.Concat(exprs, slices.DeleteFunc(slices.Clone(sort.limits), func(e *core.Expr) bool {
			return e.Value == value.Value(value.Int(1)) && slices.ContainsFunc(sort.marks, isZero)
		}))
	}
	for _, e := range exprs {
		t := m.mark(e)
		if t.hasInt && l.hasInt && len(marks) < tuning.MarkNumbers || !t.hasInt && !t.hasBool && slices.ContainsFunc(t.scalars, l.has) {
			add(t)
		}
	}
	for _, v := range l.scalars {
		if v.Kind() == value.KindModel || v.Kind() == value.KindString && m.scopeOf(sort) == nil {
			add(m.nameOf(v))
		}
	}
	m.marks[l] = marks
	return marks
}

func isZero(e *core.Expr) bool { return e.Value == value.Value(value.Int(0)) }

func (l *layout) has(v value.Value) bool { return slices.Contains(l.scalars, v) }

// mark gives the term of a constant scalar.
func (m *Miner) mark(e *core.Expr) *term {
	for _, t := range m.constants {
		if core.Equal(t.expr, e) {
			return t
		}
	}
	t := m.closed(e)
	if e.Op == core.Lit {
		t.literal = e.Value
	}
	m.constants = append(m.constants, t)
	return t
}

// nameOf gives a term for a scalar, or nil for a model value that no constant names.
func (m *Miner) nameOf(v value.Value) *term {
	if isNameable(v) {
		return m.mark(core.Literal(v))
	}
	for _, c := range m.model.Constants {
		if e := core.ConstOf(c); m.sorter.isMark(e) && m.mark(e).has(v) {
			return m.mark(e)
		}
	}
	return nil
}
