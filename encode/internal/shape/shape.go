// Package shape describes the values that a variable takes, with no annotations, and makes an arbitrary
// symbolic value of such a description.
//
// A shape grows by absorbing values. Absorbing Init, and then the successors of an arbitrary state until
// nothing grows, gives shapes that cover every reachable state by construction. What keeps growing is
// widened: integers to all of them, tuples to sequences of any length, keys to a pattern.
package shape

import (
	"slices"

	"kinduct/encode/internal/sym"
	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

const (
	deepest = 10
)

// Shape is a union of descriptions. The zero Shape has no values.
type Shape struct {
	truth    bool
	scalars  []value.Value // integers, strings and model values, in order
	integer  bool          // any integer
	sorts    []*smt.Sort
	set      *collection
	rows     []*row // records and tuples
	sequence *Shape // of the elements of a sequence of any length
	function *function

	integers, tuples, keys growth
}

// collection describes sets.
type collection struct {
	member Shape
	// Of samples: the members that were seen, and the most in one set.
	seen     []*sym.Value
	hasSeen  map[*sym.Value]bool
	largest  int
	universe []*sym.Value // what may be a member, once it is worked out; nil if that is too much
}

type row struct {
	name   string
	fields []*field
}

type field struct {
	key      *sym.Value
	value    Shape
	optional bool
}

// function describes the other functions: by their concrete keys, or else by the shape of their keys.
type function struct {
	fields     []*field
	key, value *Shape
	// domain is the domain of them all, if it is one that no state changes.
	domain *template
}

// template is the keys of one entry, over a standard variable.
type template struct {
	variable, guard, length *smt.Term
}

// growth counts the rounds in which something grew.
type growth struct{ rounds, last int }

// Space holds the shapes of a model's variables.
type Space struct {
	c      *sym.Context
	vars   []*core.Variable
	shapes []Shape
	// sampled says that the shapes come from concrete states, and are not widened.
	sampled    bool
	mostSlots  system.Slots
	round      int
	grew       bool
	isConstant func(*smt.Symbol) bool
}

func (sp *Space) note(g *growth) (exhausted bool) {
	sp.grew = true
	if g.last != sp.round {
		g.rounds, g.last = g.rounds+1, sp.round
	}
	return !sp.sampled && g.rounds > tuning.ShapePatience
}

// absorb makes the shape cover v, wherever the guard holds.
func (sp *Space) absorb(s *Shape, v *sym.Value, guard *smt.Term, depth int) {
	c := sp.c
	c.Tick()
	if depth > deepest {
		c.Refuse("a variable's values are nested ever more deeply, so they have no shape")
	}
	for _, a := range v.Alts {
		taken := c.And(guard, a.Guard)
		switch {
		case taken == c.False:
		case a.Form == sym.Truth:
			sp.grew, s.truth = sp.grew || !s.truth, true
		case a.Form == sym.Constant:
			sp.addScalar(s, a.Const)
		case a.Form == sym.Number:
			sp.widenIntegers(s)
		case a.Form == sym.Member:
			sp.addSort(s, a.Term.Sort)
		case a.Form == sym.Set:
			sp.absorbSet(s, a.Item, taken, depth+1)
		default:
			sp.absorbFunction(s, a.Item, taken, depth+1)
		}
	}
}

func (sp *Space) addSort(s *Shape, sort *smt.Sort) {
	if !slices.Contains(s.sorts, sort) {
		s.sorts, sp.grew = append(s.sorts, sort), true
	}
}

func isInteger(v value.Value) bool { return v.Kind() == value.KindInt }

func (sp *Space) addScalar(s *Shape, v value.Value) {
	at, known := slices.BinarySearchFunc(s.scalars, v, value.Compare)
	if known || s.integer && isInteger(v) {
		return
	}
	s.scalars, sp.grew = slices.Insert(s.scalars, at, v), true
	if isInteger(v) && (sp.note(&s.integers) || len(s.scalars) > tuning.MostConstants) {
		sp.widenIntegers(s)
	}
}

func (sp *Space) widenIntegers(s *Shape) {
	sp.grew = sp.grew || !s.integer
	s.integer, s.scalars = true, slices.DeleteFunc(s.scalars, isInteger)
}

func (sp *Space) absorbSet(s *Shape, set *sym.Item, guard *smt.Term, depth int) {
	if s.set == nil {
		s.set, sp.grew = &collection{hasSeen: map[*sym.Value]bool{}}, true
	}
	s.set.largest = max(s.set.largest, len(set.Entries))
	for _, e := range set.Entries {
		if sp.sampled {
			if s.set.hasSeen[e.Key] {
				continue
			}
			s.set.seen, s.set.hasSeen[e.Key] = append(s.set.seen, e.Key), true
		}
		sp.absorb(&s.set.member, e.Key, sp.c.And(guard, e.Guard), depth)
	}
}

func (sp *Space) absorbFunction(s *Shape, f *sym.Item, guard *smt.Term, depth int) {
	switch {
	case f.Len != nil && sp.templateOf(f) == nil || f.IsTuple() && s.sequence != nil:
		sp.widenTuples(s, depth)
		for _, e := range f.Entries {
			sp.absorb(s.sequence, e.Val, guard, depth)
		}
	case f.Row != "":
		i := slices.IndexFunc(s.rows, func(r *row) bool { return r.name == f.Row })
		if i < 0 {
			i, s.rows, sp.grew = len(s.rows), append(s.rows, &row{name: f.Row, fields: fieldsOf(f)}), true
			if f.IsTuple() && sp.note(&s.tuples) {
				defer sp.widenTuples(s, depth)
			}
		}
		for j, e := range f.Entries {
			sp.absorb(&s.rows[i].fields[j].value, e.Val, guard, depth)
		}
	default:
		sp.absorbMap(s, f, guard, depth)
	}
}

func fieldsOf(f *sym.Item) []*field {
	fields := make([]*field, f.Listed)
	for i := range fields {
		fields[i] = &field{key: f.Entries[i].Key}
	}
	return fields
}

// widenTuples replaces the tuples by sequences of any length.
func (sp *Space) widenTuples(s *Shape, depth int) {
	if s.sequence != nil {
		return
	}
	s.sequence, sp.grew = &Shape{}, true
	s.rows = slices.DeleteFunc(s.rows, func(r *row) bool {
		if r.name[0] != '<' {
			return false
		}
		for _, f := range r.fields {
			sp.include(s.sequence, &f.value, depth)
		}
		return true
	})
}

// include makes one shape cover another.
func (sp *Space) include(s, other *Shape, depth int) {
	sp.absorb(s, sp.fresh(other, newPlace("")), sp.c.True, depth)
}

func (sp *Space) absorbMap(s *Shape, f *sym.Item, guard *smt.Term, depth int) {
	c := sp.c
	domain := sp.templateOf(f)
	if s.function == nil {
		s.function, sp.grew = &function{fields: fieldsOf(f), domain: domain}, true
	}
	fn := s.function
	if fn.domain != nil && (domain == nil || *domain != *fn.domain) {
		fn.domain, sp.grew = nil, true
	}
	if fn.key == nil && (!f.IsListed() || sp.addKeys(s, f) || sp.isLargeBag(fn)) {
		fn.key, fn.value, sp.grew = &Shape{}, &Shape{}, true
		for _, known := range fn.fields {
			sp.absorb(fn.key, known.key, c.True, depth)
			sp.include(fn.value, &known.value, depth)
		}
		fn.fields = nil
	}
	for _, e := range f.Entries {
		if present := c.And(guard, e.Guard); fn.key != nil {
			sp.absorb(fn.key, e.Key, present, depth)
			sp.absorb(fn.value, e.Val, present, depth)
		} else {
			at, _ := findField(fn.fields, e.Key)
			sp.absorb(&fn.fields[at].value, e.Val, present, depth)
		}
	}
}

func (sp *Space) isLargeBag(fn *function) bool {
	return sp.mostSlots.OfBags > 0 && len(fn.fields) > tuning.SlottedKeys && value.IsRecord(fn.fields[0].key.Known)
}

func findField(fields []*field, key *sym.Value) (int, bool) {
	return slices.BinarySearchFunc(fields, key.Known, func(f *field, key value.Value) int { return value.Compare(f.key.Known, key) })
}

// addKeys gives each key of a listed function a field, and says whether the keys have grown too often.
func (sp *Space) addKeys(s *Shape, f *sym.Item) (exhausted bool) {
	fn := s.function
	for _, e := range f.Entries {
		if at, known := findField(fn.fields, e.Key); !known {
			fn.fields = slices.Insert(fn.fields, at, &field{key: e.Key, optional: true})
			exhausted = sp.note(&s.keys)
		}
	}
	for _, known := range fn.fields {
		if !known.optional && sp.c.Has(f, known.key) != sp.c.True {
			known.optional, sp.grew = true, true
		}
	}
	return exhausted
}

// templateOf describes a function's domain if it is one unlisted set that depends on constants alone.
func (sp *Space) templateOf(f *sym.Item) *template {
	c := sp.c
	if len(f.Entries) != 1 || len(f.Entries[0].Vars) != 1 {
		return nil
	}
	t := &template{variable: c.Standard(f.Entries[0].Vars[0].Sort, sym.ShapeVars), length: f.Len}
	e := c.Instantiate(sym.Entry{Vars: f.Entries[0].Vars, Guard: f.Entries[0].Guard, Key: f.Entries[0].Key}, []*smt.Term{t.variable})
	t.guard = e.Guard
	if len(e.Key.Alts) != 1 || e.Key.Alts[0].Term != t.variable {
		return nil
	}
	for _, term := range []*smt.Term{t.guard, t.length} {
		if term != nil && (slices.ContainsFunc(term.Free, func(v *smt.Term) bool { return v != t.variable }) ||
			smt.Find(term, func(part *smt.Term) bool { return part.Symbol != nil && !sp.isConstant(part.Symbol) }) != nil) {
			return nil
		}
	}
	return t
}
