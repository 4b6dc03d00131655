package shape

import (
	"slices"

	"kinduct/encode/internal/sym"
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/value"
)

// Fits says that Fresh can stand for the values. Inferred shapes cover every reachable state.
func (sp *Space) Fits(values []*sym.Value) *smt.Term {
	if !sp.sampled {
		return sp.c.True
	}
	parts := make([]*smt.Term, len(values))
	for i, v := range values {
		parts[i] = sp.fits(&sp.shapes[i], v)
	}
	return sp.c.And(parts...)
}

func (sp *Space) fits(s *Shape, v *sym.Value) *smt.Term {
	c := sp.c
	return c.Test(v, func(it *sym.Item) *smt.Term {
		var options []*smt.Term
		switch {
		case it.Form == sym.Truth:
			return c.Builder.Bool(s.truth)
		case it.Kind() == value.KindInt && s.integer:
			return c.True
		case it.Form == sym.Set && s.set != nil:
			return sp.setFits(s.set, it)
		case it.Form == sym.Function:
			for _, r := range s.rows {
				if it.Row == "" || it.Row == r.name {
					options = append(options, sp.fieldsFit(r.fields, it))
				}
			}
			if s.function != nil {
				options = append(options, sp.fieldsFit(s.function.fields, it))
			}
		case it.Form == sym.Constant:
			return c.Builder.Bool(slices.Contains(s.scalars, it.Const))
		default:
			for _, scalar := range s.scalars {
				options = append(options, c.Same(c.Of(it), c.Lift(scalar)))
			}
		}
		return c.Or(options...)
	})
}

func (sp *Space) setFits(set *collection, it *sym.Item) *smt.Term {
	c := sp.c
	if slots := sp.slots(set); slots > 0 {
		few := c.Not(c.Less(c.Int(int64(slots)), c.Cardinality(it)))
		return c.And(few, c.All(it, func(member *sym.Value) *smt.Term { return sp.fits(&set.member, member) }))
	}
	return c.Includes(sp.listOf(sp.universe(set)), it)
}

func (sp *Space) listOf(members []*sym.Value) *sym.Item {
	entries := make([]sym.Entry, len(members))
	for i, member := range members {
		entries[i] = sym.Entry{Guard: sp.c.True, Key: member}
	}
	return sp.c.Unchecked(entries)
}

func (sp *Space) fieldsFit(fields []*field, f *sym.Item) *smt.Term {
	c := sp.c
	var keys []*sym.Value
	var parts []*smt.Term
	for _, field := range fields {
		defined, v := c.Lookup(f, field.key)
		keys = append(keys, field.key)
		parts = append(parts, c.Ite(defined, sp.fits(&field.value, v), c.Builder.Bool(field.optional)))
	}
	return c.And(append(parts, c.Includes(sp.listOf(keys), f))...)
}
