package sym

// The sets that are exponential in their parts. Each is listed up to a limit. Past it, it is one entry
// whose variables make the choices.

import (
	"slices"

	"kinduct/internal/formula/smt"
)

// mostListed bounds any list of entries.
const mostListed = 200_000

// Combine lists the functions that take each key to a member of its factor.
func (c *Context) Combine(keys []*Value, factors [][]Entry) []Entry {
	var all []Entry
	fields := make([]Entry, len(keys))
	var extend func(i int, vars []*smt.Term, guard *smt.Term)
	extend = func(i int, vars []*smt.Term, guard *smt.Term) {
		switch {
		case guard == c.False:
		case len(all) > mostListed:
			c.Refuse("this set has more than %d members to list", mostListed)
		case i == len(keys):
			all = append(all, Entry{Vars: vars, Guard: guard, Key: c.FunctionOf(fields)})
		default:
			for _, e := range factors[i] {
				e = c.Open(e)
				fields[i] = Entry{Guard: c.True, Key: keys[i], Val: e.Key}
				extend(i+1, slices.Concat(vars, e.Vars), c.And(guard, e.Guard))
			}
		}
	}
	extend(0, nil, c.True)
	return all
}

// Product is the set of the functions that take each key to a member of its factor.
func (c *Context) Product(keys []*Value, factors []*Item, limit int) *Item {
	size := 1
	lists := make([][]Entry, len(factors))
	for i, f := range factors {
		lists[i], size = f.Entries, min(size*len(f.Entries), limit+1)
	}
	if size <= limit {
		return c.unlisted(c.Combine(keys, lists))
	}
	for i, f := range factors {
		lists[i] = []Entry{c.Witness(f)}
	}
	return c.unlisted(c.Combine(keys, lists))
}

// unlisted makes a set of the entries, and leaves those with variables as they are.
func (c *Context) unlisted(entries []Entry) *Item {
	var fixed, varied []Entry
	for _, e := range entries {
		if len(e.Vars) == 0 {
			fixed = append(fixed, e)
		} else if e.Guard != c.False {
			varied = append(varied, e)
		}
	}
	it := c.collect(Set, fixed)
	it.Entries = append(it.Entries, varied...)
	return it
}

// PowerSet is SUBSET base.
func (c *Context) PowerSet(base *Item, limit int) *Item {
	if n := len(base.Entries); !base.HasVars() && n < 30 && 1<<n <= limit {
		var subsets []Entry
		for mask := range 1 << n {
			var members []Entry
			var guards []*smt.Term
			for i, e := range base.Entries {
				if mask>>i&1 == 1 {
					members, guards = append(members, Entry{Guard: c.True, Key: e.Key}), append(guards, e.Guard)
				}
			}
			subsets = append(subsets, Entry{Guard: c.And(guards...), Key: c.Of(c.collect(Set, members))})
		}
		return c.collect(Set, subsets)
	}
	var vars []*smt.Term
	var members []Entry
	for _, e := range c.absorbSingles(base) {
		e = c.Open(e)
		var chooser, taken *smt.Term
		switch len(e.Vars) {
		case 0:
			chooser = c.Var(smt.Bool)
			taken = chooser
		case 1:
			chooser, taken = c.Theory.AnySubset(e.Vars[0])
		default:
			chooser = c.Var(c.NewSort("Subset"))
			taken = c.Fresh("has", smt.Bool, append([]*smt.Term{chooser}, e.Vars...)...)
		}
		e.Guard = c.And(e.Guard, taken)
		vars, members = append(vars, chooser), append(members, e)
	}
	return c.unlisted([]Entry{{Vars: vars, Guard: c.True, Key: c.Of(c.collect(Set, members))}})
}

// SetOfSubsets is an arbitrary set of subsets of base: a sort with an element for each subset, a relation that gives
// its members, and a predicate that says which are in the set. Nothing else is known of them, not even their sizes.
func (c *Context) SetOfSubsets(name string, base *Item) *Value {
	e := c.Code(false, func(subset *smt.Term) *Value {
		var members []Entry
		for _, e := range c.absorbSingles(base) {
			e = c.Open(e)
			e.Guard = c.And(e.Guard, c.Fresh(name+".has", smt.Bool, append([]*smt.Term{subset}, e.Vars...)...))
			members = append(members, e)
		}
		return c.Of(c.collect(Set, members))
	})
	e.Guard = c.Fresh(name, smt.Bool, e.Vars...)
	return c.Of(c.unlisted([]Entry{e}))
}

// absorbSingles restates a set of the members of one sort as a single entry.
func (c *Context) absorbSingles(set *Item) []Entry {
	if !set.HasVars() {
		return set.Entries
	}
	first := set.Entries[len(set.Entries)-1].Key.Alts[0]
	if first.Form != Member || slices.ContainsFunc(set.Entries, func(e Entry) bool {
		return len(e.Key.Alts) != 1 || e.Key.Alts[0].class() != first.class()
	}) {
		return set.Entries
	}
	x := c.Var(first.Term.Sort)
	return []Entry{{Vars: []*smt.Term{x}, Guard: c.Has(set, c.Leaf(x)), Key: c.Leaf(x)}}
}

// FunctionSet is [domain -> codomain].
func (c *Context) FunctionSet(domain, codomain *Item, limit int) *Item {
	size := 1
	for _, e := range domain.Entries {
		options := len(codomain.Entries)
		if e.Guard != c.True {
			options++
		}
		size = min(size*options, limit+1)
	}
	if domains, ok := c.Possibilities(c.Of(domain), limit); ok && size <= limit {
		var all []Entry
		for _, d := range domains {
			var keys []*Value
			for _, e := range c.AsSet(c.Lift(d.Value)).Entries {
				keys = append(keys, e.Key)
			}
			for _, f := range c.Combine(keys, slices.Repeat([][]Entry{codomain.Entries}, len(keys))) {
				f.Guard = c.And(f.Guard, d.Guard)
				all = append(all, f)
			}
		}
		return c.unlisted(all)
	}
	var vars, guards []*smt.Term
	var entries []Entry
	for _, e := range c.DomainEntries(domain) {
		w := c.Witness(codomain)
		if e.Vars == nil {
			vars = append(vars, w.Vars...)
		} else {
			// The choices for each key are functions of the key, and of a variable for the whole function.
			whole := c.Var(c.NewSort("Function"))
			choices := make([]*smt.Term, len(w.Vars))
			for i, v := range w.Vars {
				choices[i] = c.Fresh("choice", v.Sort, append([]*smt.Term{whole}, e.Vars...)...)
			}
			vars, w = append(vars, whole), c.Instantiate(w, choices)
		}
		guards = append(guards, c.Forall(e.Vars, c.Implies(e.Guard, w.Guard)))
		// Entries may repeat a key, and then the first one gives the value.
		if e.Val = w.Key; !domain.IsListed() {
			e.Guard = c.And(e.Guard, c.Not(c.Has(&Item{Form: Function, Entries: entries}, e.Key)))
		}
		entries = append(entries, e)
	}
	function := c.Of(c.withLen(c.collect(Function, entries), domain.Len))
	return c.unlisted([]Entry{{Vars: vars, Guard: c.And(guards...), Key: function}})
}
