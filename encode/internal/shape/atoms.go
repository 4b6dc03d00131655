package shape

import (
	"slices"

	"kinduct/encode/internal/sym"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// Atoms gives predicates on the variables that tell the values of sampled shapes apart, and says whether
// they all do. Each tests that the part it speaks of is there before it reads it.
func (sp *Space) Atoms() (atoms []*core.Expr, complete bool) {
	a := &atomLister{Space: sp, complete: sp.sampled}
	for i, v := range sp.vars {
		a.list(&sp.shapes[i], core.Ref(v), nil)
	}
	return a.atoms, a.complete
}

type atomLister struct {
	*Space
	atoms    []*core.Expr
	complete bool
}

func (a *atomLister) add(guard, atom *core.Expr) { a.atoms = append(a.atoms, core.Conj(guard, atom)) }

func equals(e *core.Expr, v value.Value) *core.Expr { return core.New(core.Eq, e, core.Literal(v)) }

func (a *atomLister) list(s *Shape, part, guard *core.Expr) {
	forms := len(s.rows)
	for _, has := range []bool{s.truth, s.integer, s.set != nil, s.function != nil} {
		if has {
			forms++
		}
	}
	a.complete = a.complete && !s.integer
	rest := guard
	for _, scalar := range s.scalars {
		is := equals(part, scalar)
		clashes := scalar.Kind() != value.KindModel && (forms > 0 || slices.ContainsFunc(s.scalars, func(other value.Value) bool {
			return other.Kind() != value.KindModel && other.Kind() != scalar.Kind()
		}))
		if clashes {
			is = core.Same(part, core.Literal(scalar))
		}
		if forms+len(s.scalars) > 1 {
			a.add(guard, is)
		}
		if clashes || scalar.Kind() == value.KindModel {
			rest = core.Conj(rest, core.Negate(is))
		}
	}
	if s.truth && forms+len(s.scalars) == 1 {
		a.add(guard, part)
	} else if s.truth {
		a.add(guard, equals(part, value.Bool(true)))
		a.add(guard, equals(part, value.Bool(false)))
	}
	if s.set != nil {
		a.complete = a.complete && a.slots(s.set) == 0
		if forms > 1 {
			a.add(rest, equals(part, value.NewSet()))
		}
		for _, member := range a.universe(s.set) {
			a.add(rest, core.New(core.In, core.Literal(member.Known), part))
		}
	}
	for _, r := range s.rows {
		is := rest
		if forms > 1 {
			is = core.Conj(rest, equals(core.New(core.Domain, part), a.domainOf(r.fields)))
			a.add(nil, is)
		}
		a.listFields(r.fields, part, is)
	}
	if s.function != nil {
		for _, f := range s.function.fields {
			f := *f
			f.optional = f.optional || forms > 1
			a.listFields([]*field{&f}, part, rest)
		}
	}
}

func (a *atomLister) domainOf(fields []*field) value.Value {
	keys := make([]*sym.Value, len(fields))
	for i, f := range fields {
		keys[i] = f.key
	}
	return a.c.Of(a.listOf(keys)).Known
}

func (a *atomLister) listFields(fields []*field, part, guard *core.Expr) {
	for _, f := range fields {
		key, defined := core.Literal(f.key.Known), guard
		if f.optional {
			defined = core.Conj(guard, core.New(core.In, key, core.New(core.Domain, part)))
			a.add(nil, defined)
		}
		a.list(&f.value, core.New(core.Apply, part, key), defined)
	}
}
