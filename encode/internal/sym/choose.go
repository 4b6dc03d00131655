package sym

// CHOOSE and folds, which depend on the order of a set's members.

import (
	"slices"

	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/value"
)

// Measure is the integer that a CHOOSE is known to make least.
type Measure func(member *Value) *smt.Term

// Choose is CHOOSE x \in set : holds(x). Where members have an order it takes the first, as TLC does.
// Otherwise it takes any, but the same for the same formula. The measure may be nil.
func (c *Context) Choose(set *Item, holds func(*Value) *smt.Term, measure Measure) *Value {
	var fit []Entry
	var found []*smt.Term
	c.search(set, true, holds, func(e Entry) {
		fit, found = append(fit, e), append(found, c.Theory.Exists(e.Vars, e.Guard))
	})
	if measure == nil || set.IsListed() {
		c.Fail(c.Not(c.Or(found...)))
	} else {
		// A finite set has a least member if it has any, which the solver cannot find out.
		c.Fail(c.Not(c.Some(set, func(*Value) *smt.Term { return c.True })))
	}
	if c.takesFirst(&Item{Entries: fit}) {
		if firsts := c.firsts(fit, set.IsListed()); firsts != nil || len(fit) == 0 {
			return c.Switch(firsts)
		}
	}
	if measure != nil {
		fit = c.least(set, measure)
	}
	return c.arbitrary(set, fit, measure != nil)
}

// takesFirst says that a CHOOSE may go by the order of the members that fit. Where the choice is sure to be
// among several that are alike, telling them apart is better than to make a constant symbolic.
func (c *Context) takesFirst(fit *Item) bool {
	if len(fit.Entries) < 2 || !c.Unordered(fit) {
		return true
	}
	if first := slices.IndexFunc(fit.Entries, c.isSure); first >= 0 && slices.ContainsFunc(fit.Entries[first+1:], c.isSure) {
		c.FixOrder(fit)
		return true
	}
	return false
}

func (c *Context) isSure(e Entry) bool { return e.Guard == c.True }

// firsts gives each entry the condition that it is the first, or is nil if they have no order.
func (c *Context) firsts(entries []Entry, sorted bool) []Case {
	if slices.ContainsFunc(entries, func(e Entry) bool { return e.Vars != nil }) {
		return nil
	}
	var cases []Case
	none := c.True
	for i, e := range entries {
		first := c.And(e.Guard, none)
		if sorted {
			none = c.And(none, c.Not(e.Guard))
		}
		for j := 0; !sorted && j < len(entries); j++ {
			if j == i {
				continue
			}
			before := c.precedes(entries[j].Key, e.Key)
			if before == nil {
				return nil
			} else if j < i {
				before = c.Or(before, c.Same(entries[j].Key, e.Key))
			}
			first = c.And(first, c.Not(c.And(entries[j].Guard, before)))
		}
		cases = append(cases, Case{first, e.Key})
	}
	return cases
}

// least gives the entries of the members whose measure is least. It compares plain terms, so that there
// is such a member even where the values mean nothing.
func (c *Context) least(set *Item, measure Measure) (entries []Entry) {
	c.Catch(func() {
		entries = c.Filter(set, func(x *Value) *smt.Term {
			mine := measure(x)
			return c.All(set, func(y *Value) *smt.Term { return c.Le(mine, measure(y)) })
		}).Entries
	})
	return entries
}

// pick is the Skolem functions of one CHOOSE: a value for the variables of each entry, and the entry.
type pick struct {
	params    []*smt.Term
	witnesses [][]*smt.Term
	selectors []*smt.Term
}

// arbitrary picks a key of the entries. If certain, there is one whenever the set is not empty.
func (c *Context) arbitrary(set *Item, entries []Entry, certain bool) *Value {
	source := c.Of(set).free
	args := appendMissing((&Item{Entries: entries}).appendFree(nil), source, nil)
	slices.SortFunc(args, func(x, y *smt.Term) int { return x.ID - y.ID })
	params := make([]*smt.Term, len(args))
	var text []byte
	for i, arg := range args {
		params[i] = c.Standard(arg.Sort, pickVars-i)
		text = appendTerm(text, params[i])
	}
	forms := make([]Entry, len(entries))
	for i, e := range entries {
		forms[i].Vars = make([]*smt.Term, len(e.Vars))
		for j, v := range e.Vars {
			forms[i].Vars[j] = c.Standard(v.Sort, pickVars-len(args)-j)
		}
		from := slices.Concat(args, e.Vars)
		form := c.substituteEntry(e, c.Substitution(from, slices.Concat(params, forms[i].Vars)), from)
		forms[i].Guard, forms[i].Key = form.Guard, form.Key
		text = appendValue(appendTerm(text, form.Guard), form.Key)
	}
	p := c.picks[string(text)]
	if p == nil {
		var exists *smt.Term
		if certain {
			exists = c.Substitution(args, params).Apply(c.Some(set, func(*Value) *smt.Term { return c.True }))
		}
		p = c.newPick(params, forms, exists)
		c.picks[string(text)] = p
	}
	s := c.Substitution(p.params, args)
	cases := make([]Case, len(entries))
	for i, e := range entries {
		cases[i] = Case{s.Apply(p.selectors[i]), c.Instantiate(e, s.ApplyAll(p.witnesses[i])).Key}
	}
	return c.Switch(cases)
}

func (c *Context) newPick(params []*smt.Term, forms []Entry, exists *smt.Term) *pick {
	p := &pick{params: params}
	var skolems, options, possible []*smt.Term
	skolem := func(sort *smt.Sort) *smt.Term {
		skolems = append(skolems, c.Fresh("chosen", sort, params...))
		return skolems[len(skolems)-1]
	}
	p.selectors = c.Selectors(len(forms), func() *smt.Term { return skolem(smt.Bool) })
	for i, e := range forms {
		witnesses := make([]*smt.Term, len(e.Vars))
		for j, v := range e.Vars {
			witnesses[j] = skolem(v.Sort)
		}
		p.witnesses = append(p.witnesses, witnesses)
		options = append(options, c.And(p.selectors[i], c.Substitution(e.Vars, witnesses).Apply(e.Guard)))
		possible = append(possible, c.Exists(e.Vars, e.Guard))
	}
	if exists == nil {
		exists = c.Or(possible...)
	}
	fact := c.Forall(params, c.Implies(exists, c.Or(options...)))
	for _, s := range skolems {
		c.Theory.Define(s.Symbol, fact)
	}
	return p
}

// Extreme is the least or the greatest of a set of integers, as a running minimum. It is nil for a set
// whose entries have variables, or whose members may be no integers.
func (c *Context) Extreme(set *Item, greatest bool) *Value {
	if set.HasVars() || set.IsListed() || slices.ContainsFunc(set.Entries, func(e Entry) bool {
		return c.HasKind(e.Key, value.KindInt) != c.True
	}) {
		return nil
	}
	best, some := c.Number(set.Entries[0].Key), set.Entries[0].Guard
	for _, e := range set.Entries[1:] {
		n := c.Number(e.Key)
		better := c.Lt(n, best)
		if greatest {
			better = c.Lt(best, n)
		}
		best, some = c.Ite(c.And(e.Guard, c.Or(c.Not(some), better)), n, best), c.Or(some, e.Guard)
	}
	c.Fail(c.Not(some))
	return c.Leaf(best)
}

// Fold adds the members of a set to a sum, in order.
func (c *Context) Fold(set *Item, sum *Value, add func(member, sum *Value) *Value) *Value {
	step := func(present *smt.Term, member *Value) {
		c.Under(nil, present, func() { sum = c.If(present, add(member, sum), sum) })
	}
	if !set.IsListed() && (c.Summarises || set.Len == nil) {
		if v := c.Aggregate(set, sum, add); v != nil {
			return v
		}
	}
	c.FixOrder(set)
	if set.Len != nil {
		set = c.Range(c.Int(1), c.Small(set.Len, "the number of steps of this fold"), c.Capacity)
	}
	if set.IsListed() {
		for _, e := range set.Entries {
			step(e.Guard, e.Key)
		}
		return sum
	}
	left := slices.Clone(set.Entries)
	for range left {
		firsts := c.firsts(left, false)
		if firsts == nil {
			c.Refuse("a fold needs a set whose members can be listed in order, unless it is a sum, a minimum, a maximum or a test of all members")
		}
		member, present := c.Switch(firsts), c.False
		for i, e := range left {
			present = c.Or(present, e.Guard)
			left[i].Guard = c.And(e.Guard, c.Not(c.Same(e.Key, member)))
		}
		step(present, member)
	}
	return sum
}
