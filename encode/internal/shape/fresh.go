package shape

// An arbitrary value of a shape. Under the variables of an unlisted set or function, its symbols are
// functions of them. Every interpretation of the symbols with finite sets is a value, and every value is one.

import (
	"slices"
	"strconv"

	"kinduct/encode/internal/sym"
	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/value"
)

// place is where in a state a value stands.
type place struct {
	path    string
	vars    []*smt.Term
	symbols map[symbolKey]*smt.Symbol
}

// symbolKey lets the alternatives of a union share symbols: the head of a sequence is one term, whatever
// the length.
type symbolKey struct {
	path, params string
	sort         *smt.Sort
}

func newPlace(name string) place { return place{path: name, symbols: map[symbolKey]*smt.Symbol{}} }

// at is a part of the place. Steps are quoted, so that different parts have different paths.
func (p place) at(step string, vars ...*smt.Term) place {
	p.path, p.vars = p.path+"."+strconv.Quote(step), slices.Concat(p.vars, vars)
	return p
}

func (p place) key(key *sym.Value) place {
	return p.at("=" + key.Known.String() + "/" + strconv.Itoa(int(key.Known.Kind())))
}

func (sp *Space) leaf(p place, sort *smt.Sort) *smt.Term {
	key := symbolKey{path: p.path, sort: sort}
	for _, v := range p.vars {
		key.params += v.Sort.Name + " "
	}
	if p.symbols[key] == nil {
		p.symbols[key] = sp.c.NewSymbol(p.path, sort, smt.SortsOf(p.vars)...)
	}
	return sp.c.App(p.symbols[key], p.vars...)
}

// Fresh makes an arbitrary value for each variable.
func (sp *Space) Fresh() []*sym.Value {
	values := make([]*sym.Value, len(sp.shapes))
	for i := range values {
		values[i] = sp.fresh(&sp.shapes[i], newPlace(sp.vars[i].Name))
	}
	return values
}

func (sp *Space) fresh(s *Shape, p place) *sym.Value {
	c := sp.c
	options := sp.freshLeaves(s, func(sort *smt.Sort) *smt.Term { return sp.leaf(p, sort) })
	if s.set != nil {
		options = append(options, c.Of(c.Unchecked(sp.freshMembers(s.set, p))))
	}
	for _, r := range s.rows {
		options = append(options, sp.freshFields(r.fields, p))
	}
	if s.sequence != nil {
		length := sp.leaf(p.at("len"), smt.Int)
		c.Theory.Natural(length.Symbol)
		options = append(options, c.Sequence(length, func(i *smt.Term) *sym.Value {
			return sp.fresh(s.sequence, p.at("at", i))
		}))
	}
	if s.function != nil {
		options = append(options, sp.freshFunction(s.function, p))
	}
	bits := 0
	cases := make([]sym.Case, len(options))
	for i, guard := range c.Selectors(len(options), func() *smt.Term {
		bits++
		return sp.leaf(p.at("bit"+strconv.Itoa(bits)), smt.Bool)
	}) {
		cases[i] = sym.Case{Guard: guard, Value: options[i]}
	}
	return c.Switch(cases)
}

// freshLeaves lists the alternatives that have no parts.
func (sp *Space) freshLeaves(s *Shape, term func(*smt.Sort) *smt.Term) []*sym.Value {
	var options []*sym.Value
	for _, v := range s.scalars {
		options = append(options, sp.c.Lift(v))
	}
	sorts := slices.Clone(s.sorts)
	if s.truth {
		sorts = append(sorts, smt.Bool)
	}
	if s.integer {
		sorts = append(sorts, smt.Int)
	}
	for _, sort := range sorts {
		options = append(options, sp.c.Leaf(term(sort)))
	}
	return options
}

func (sp *Space) freshFields(fields []*field, p place) *sym.Value {
	entries := make([]sym.Entry, len(fields))
	for i, f := range fields {
		entries[i] = sym.Entry{Guard: sp.c.True, Key: f.key, Val: sp.fresh(&f.value, p.key(f.key))}
		if f.optional {
			entries[i].Guard = sp.leaf(p.key(f.key).at("defined"), smt.Bool)
		}
	}
	return sp.c.FunctionOf(entries)
}

func (sp *Space) freshFunction(fn *function, p place) *sym.Value {
	c := sp.c
	if fn.key == nil {
		return sp.freshFields(fn.fields, p)
	}
	if sp.sampled {
		return c.FunctionOf(sp.freshSlots(fn, p))
	}
	if t := fn.domain; t != nil {
		x := c.Var(t.variable.Sort)
		guard := c.Substitution([]*smt.Term{t.variable}, []*smt.Term{x}).Apply(t.guard)
		entry := sym.Entry{Vars: []*smt.Term{x}, Guard: guard, Key: c.Leaf(x), Val: sp.fresh(fn.value, p.at("at", x))}
		return c.Of(&sym.Item{Form: sym.Function, Entries: []sym.Entry{entry}, Len: t.length})
	}
	entries := sp.allValues(fn.key, p, true)
	for i, e := range entries {
		at := p.at("key"+strconv.Itoa(i), e.Vars...)
		entries[i].Guard, entries[i].Val = sp.leaf(at.at("defined"), smt.Bool), sp.fresh(fn.value, at)
		if e.Key.IsCoded() {
			c.Theory.Define(entries[i].Guard.Symbol, c.OneToOne(e))
		}
	}
	return c.FunctionOf(entries)
}

// freshSlots gives a few entries with arbitrary keys, no two of which are the same.
func (sp *Space) freshSlots(fn *function, p place) (entries []sym.Entry) {
	for i := range sp.mostSlots.OfBags {
		at := p.at("slot" + strconv.Itoa(i))
		e := sym.Entry{Guard: sp.leaf(at.at("used"), smt.Bool), Key: sp.fresh(fn.key, at), Val: sp.fresh(fn.value, at.at("value"))}
		for _, earlier := range entries {
			e.Guard = sp.c.And(e.Guard, earlier.Guard, sp.c.Not(sp.c.Same(e.Key, earlier.Key)))
		}
		entries = append(entries, e)
	}
	return entries
}

func (sp *Space) freshMembers(set *collection, p place) []sym.Entry {
	var entries []sym.Entry
	if sp.sampled {
		for _, member := range sp.universe(set) {
			entries = append(entries, sym.Entry{Guard: sp.leaf(p.at("has").key(member), smt.Bool), Key: member})
		}
		for i := range sp.slots(set) {
			at := p.at("slot" + strconv.Itoa(i))
			entries = append(entries, sym.Entry{Guard: sp.leaf(at.at("used"), smt.Bool), Key: sp.fresh(&set.member, at)})
		}
		return entries
	}
	entries = sp.allValues(&set.member, p, false)
	for i, e := range entries {
		entries[i].Guard = sp.leaf(p.at("has"+strconv.Itoa(i), e.Vars...), smt.Bool)
	}
	return entries
}

// allValues gives entries for the values of a shape: patterns where it has them, and else coded values.
func (sp *Space) allValues(s *Shape, p place, keys bool) (entries []sym.Entry) {
	for i, part := range s.parts() {
		if patterns, ok := sp.patterns(part); ok && (!keys || len(patterns) <= tuning.KeyPatterns) {
			entries = append(entries, patterns...)
		} else {
			entries = append(entries, sp.c.Code(keys, func(element *smt.Term) *sym.Value {
				return sp.fresh(part, newPlace(p.path).at("part"+strconv.Itoa(i), element))
			}))
		}
	}
	return entries
}

// parts splits a shape so that each kind of record stands alone.
func (s *Shape) parts() []*Shape {
	rest := *s
	rest.rows = nil
	parts := []*Shape{&rest}
	for _, r := range s.rows {
		parts = append(parts, &Shape{rows: []*row{r}})
	}
	return parts
}

// universe lists what may be a member of a sampled set: all values of the members' shape, or else the
// members that were seen. It is empty if both are too many.
func (sp *Space) universe(set *collection) []*sym.Value {
	if set.universe != nil || set.member.hasIntegers() {
		return set.universe
	}
	patterns, ok := sp.patterns(&set.member)
	if sp.mostSlots.OfSets > 0 && set.member.rows != nil && (!ok || len(patterns) > tuning.SlottedMembers) {
		return nil
	}
	for _, e := range patterns {
		set.universe = append(set.universe, e.Key)
	}
	if !ok && len(set.seen) <= tuning.SetPatterns {
		set.universe = set.seen
	}
	return set.universe
}

// slots is the number of arbitrary members of a sampled set that has no universe.
func (sp *Space) slots(set *collection) int {
	switch {
	case len(sp.universe(set)) > 0:
		return 0
	case sp.mostSlots.OfSets > 0 && set.member.rows != nil:
		return min(set.largest, sp.mostSlots.OfSets)
	case set.member.hasIntegers():
		return min(set.largest, tuning.SetSlotsWithIntegers)
	}
	return min(set.largest, tuning.SetSlots)
}

// hasIntegers says that a sampled shape has unbounded integers somewhere.
func (s *Shape) hasIntegers() bool {
	inFields := func(fields []*field) bool {
		return slices.ContainsFunc(fields, func(f *field) bool { return f.value.hasIntegers() })
	}
	return s.integer || s.set != nil && s.set.member.hasIntegers() || s.function != nil && inFields(s.function.fields) ||
		slices.ContainsFunc(s.rows, func(r *row) bool { return inFields(r.fields) })
}

// patterns lists the values of a shape, with a variable for each unbounded integer and abstract member.
// It fails if they are too many, or hold something unlisted.
func (sp *Space) patterns(s *Shape) (entries []sym.Entry, ok bool) {
	c := sp.c
	for _, v := range sp.freshLeaves(s, c.Var) {
		switch leaf := v.Alts[0]; leaf.Form {
		case sym.Constant:
			entries = append(entries, sym.Entry{Guard: c.True, Key: v})
		case sym.Truth:
			entries = append(entries, sym.Entry{Guard: c.True, Key: c.Bool(c.False)}, sym.Entry{Guard: c.True, Key: c.Bool(c.True)})
		default:
			entries = append(entries, sym.Entry{Vars: []*smt.Term{leaf.Term}, Guard: c.True, Key: v})
		}
	}
	for _, r := range s.rows {
		size := 1
		keys, factors := make([]*sym.Value, len(r.fields)), make([][]sym.Entry, len(r.fields))
		for i, f := range r.fields {
			keys[i] = f.key
			factors[i], ok = sp.patterns(&f.value)
			if size *= len(factors[i]); !ok || size > tuning.SetPatterns {
				return nil, false
			}
		}
		entries = append(entries, c.Combine(keys, factors)...)
	}
	if s.set != nil || s.function != nil || s.sequence != nil {
		others := sp.fresh(&Shape{set: s.set, function: s.function, sequence: s.sequence}, newPlace(""))
		all, ok := c.Possibilities(others, tuning.SetPatterns)
		if !ok {
			return nil, false
		}
		slices.SortFunc(all, func(x, y sym.Possibility) int { return value.Compare(x.Value, y.Value) })
		for _, p := range all {
			entries = append(entries, sym.Entry{Guard: c.True, Key: c.Lift(p.Value)})
		}
	}
	if len(entries) > tuning.SetPatterns {
		return nil, false
	}
	return entries, true
}
