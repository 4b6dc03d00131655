package sym

// Lists of entries, and substitution in them.

import (
	"slices"
	"strconv"

	"kinduct/internal/smt"
	"kinduct/internal/value"
)

// listedUpTo is the most possibilities of a symbolic key for which it is replaced by concrete keys.
const listedUpTo = 64

// Where the standard variables for each purpose start, downwards, so that they never meet.
const (
	identityVars = -1 << 16
	pickVars     = -2 << 16
	// ShapeVars is for templates of domains.
	ShapeVars = -3 << 16
)

// collect makes a set or a function of the entries, in the form that Item asks for.
func (c *Context) collect(form Form, entries []Entry) *Item {
	var listed []Entry
	var others groups[identity, Entry]
	for _, e := range entries {
		c.Tick()
		if form == Set {
			e = c.tighten(e)
		}
		if len(e.Vars) == 0 {
			e.Vars = nil
		}
		switch {
		case e.Guard == c.False || len(e.Key.Alts) == 0:
			continue
		case e.Key.Known != nil && e.Vars == nil:
			listed = append(listed, e)
			continue
		}
		if form == Set || e.Vars == nil {
			if keys, ok := c.Possibilities(e.Key, listedUpTo); ok {
				for _, key := range keys {
					if guard := c.Theory.Exists(e.Vars, c.And(e.Guard, key.Guard)); guard != c.False {
						listed = append(listed, Entry{Guard: guard, Key: c.Lift(key.Value), Val: e.Val})
					}
				}
				continue
			}
		}
		others.add(c.identify(e), e)
	}
	slices.SortStableFunc(listed, func(x, y Entry) int { return value.Compare(x.Key.Known, y.Key.Known) })
	it := &Item{Form: form}
	for len(listed) > 0 {
		n := 1
		for n < len(listed) && value.Equal(listed[0].Key.Known, listed[n].Key.Known) {
			n++
		}
		it.Entries, listed = append(it.Entries, c.unite(listed[:n])), listed[n:]
	}
	it.Listed = len(it.Entries)
	for _, id := range others.keys {
		it.Entries = append(it.Entries, c.unite(others.lists[id]))
	}
	it.Row = c.rowOf(it)
	return it
}

// tighten binds in the guard those variables of a set's entry that its key does not mention.
func (c *Context) tighten(e Entry) Entry {
	var used, idle []*smt.Term
	for _, v := range e.Vars {
		if slices.Contains(e.Key.free, v) {
			used = append(used, v)
		} else {
			idle = append(idle, v)
		}
	}
	e.Vars, e.Guard = used, c.Theory.Exists(idle, e.Guard)
	return e
}

// unite makes one entry of several with the same key.
func (c *Context) unite(same []Entry) Entry {
	if len(same) == 1 {
		return same[0]
	}
	// The variables are not opened from the first entry's, whose range may be too narrow for the others.
	vars := c.VarsLike(same[0].Vars)
	united := c.Instantiate(same[0], vars)
	united.Vars = vars
	guards := []*smt.Term{united.Guard}
	for _, e := range same[1:] {
		e = c.Instantiate(e, united.Vars)
		if guards = append(guards, e.Guard); e.Val != nil {
			united.Val = c.If(e.Guard, e.Val, united.Val)
		}
	}
	united.Guard = c.Or(guards...)
	return united
}

// withLen records the length of a range or a sequence that is not listed.
func (c *Context) withLen(it *Item, length *smt.Term) *Item {
	if length == nil || it.IsListed() {
		return it
	}
	sized := *it
	sized.Len = length
	return &sized
}

// identity is equal for entries whose keys are the same, up to the names of their variables.
type identity struct {
	key    *Value
	text   string
	repeat int
}

func (c *Context) identify(e Entry) identity {
	if e.Key.Known != nil && e.Vars == nil {
		return identity{key: c.Lift(e.Key.Known)}
	}
	standard := make([]*smt.Term, len(e.Vars))
	var text []byte
	for i, v := range e.Vars {
		standard[i] = c.Standard(v.Sort, identityVars-i)
		text = appendTerm(text, standard[i])
	}
	return identity{text: string(appendValue(text, c.substitute(e.Key, c.Substitution(e.Vars, standard), e.Vars)))}
}

func appendTerm(text []byte, t *smt.Term) []byte {
	if t != nil {
		text = strconv.AppendInt(text, int64(t.ID), 36)
	}
	return append(text, ' ')
}

// appendValue writes a text that only equal values have.
func appendValue(text []byte, v *Value) []byte {
	text = append(text, '(')
	for _, a := range v.Alts {
		text = appendTerm(appendTerm(append(text, '|', '0'+byte(a.Form)), a.Guard), a.Term)
		if a.Form == Constant {
			text = strconv.AppendQuote(append(text, '0'+byte(a.Const.Kind())), a.Const.String())
		}
		for _, e := range a.Entries {
			for _, variable := range e.Vars {
				text = appendTerm(text, variable)
			}
			if text = appendValue(appendTerm(append(text, ':'), e.Guard), e.Key); e.Val != nil {
				text = appendValue(text, e.Val)
			}
		}
	}
	return append(text, ')')
}

// Open gives the entry new variables. Every use of an entry opens it, so that no variable is captured.
func (c *Context) Open(e Entry) Entry {
	if e.Vars == nil {
		return e
	}
	vars := c.VarsLike(e.Vars)
	for i, v := range e.Vars {
		c.Within(vars[i], v)
	}
	e = c.Instantiate(e, vars)
	e.Vars = vars
	return e
}

// Instantiate puts terms for the entry's variables.
func (c *Context) Instantiate(e Entry, terms []*smt.Term) Entry {
	if e.Vars == nil {
		return e
	}
	return c.substituteEntry(e, c.Substitution(e.Vars, terms), e.Vars)
}

func (c *Context) substituteEntry(e Entry, s *smt.Substitution, vars []*smt.Term) Entry {
	result := Entry{Guard: s.Apply(e.Guard), Key: c.substitute(e.Key, s, vars)}
	if e.Val != nil {
		result.Val = c.substitute(e.Val, s, vars)
	}
	return result
}

// substitute applies s, which replaces the variables, to a value.
func (c *Context) substitute(v *Value, s *smt.Substitution, vars []*smt.Term) *Value {
	if !slices.ContainsFunc(v.free, func(free *smt.Term) bool { return slices.Contains(vars, free) }) {
		return v
	}
	c.Tick()
	alts, reclassed := make([]Alt, len(v.Alts)), false
	for i, a := range v.Alts {
		alts[i] = Alt{s.Apply(a.Guard), c.substituteItem(a.Item, s, vars)}
		reclassed = reclassed || alts[i].class() != a.class()
	}
	if !reclassed {
		return c.union(alts)
	}
	cases := make([]Case, len(alts))
	for i, a := range alts {
		cases[i] = Case{a.Guard, c.Of(a.Item)}
	}
	return c.Switch(cases)
}

func (c *Context) substituteItem(it *Item, s *smt.Substitution, vars []*smt.Term) *Item {
	if it.Form == Constant {
		return it
	} else if it.Term != nil {
		return c.Leaf(s.Apply(it.Term)).Alts[0].Item
	}
	entries := make([]Entry, len(it.Entries))
	for i, e := range it.Entries {
		inner, fresh := s.Under(e.Vars)
		entries[i] = c.substituteEntry(e, inner, slices.Concat(vars, e.Vars))
		entries[i].Vars = fresh
	}
	result := c.collect(it.Form, entries)
	if it.Len != nil {
		result = c.withLen(result, s.Apply(it.Len))
	}
	return result
}

// match says whether x is a key of the entry, and gives the entry's value there.
func (c *Context) match(e Entry, x *Value) (*smt.Term, *Value) {
	if e.Vars == nil {
		return c.And(e.Guard, c.Same(e.Key, x)), e.Val
	}
	solved := map[*smt.Term]*smt.Term{}
	if !c.solve(e.Key, x, solved) {
		return c.False, None
	}
	var unsolved []*smt.Term
	terms := make([]*smt.Term, len(e.Vars))
	for i, v := range e.Vars {
		if terms[i] = solved[v]; terms[i] == nil {
			terms[i] = c.Var(v.Sort)
			unsolved = append(unsolved, terms[i])
		}
	}
	if e.Val != nil && unsolved != nil {
		c.Refuse("this function's domain is too involved to be left unlisted")
	}
	e = c.Instantiate(e, terms)
	return c.Theory.Exists(unsolved, c.And(e.Guard, c.Same(e.Key, x))), e.Val
}

// solve finds the terms that variables must be for the pattern to equal x. It is false if none can do.
func (c *Context) solve(pattern, x *Value, solved map[*smt.Term]*smt.Term) bool {
	if len(pattern.Alts) != 1 {
		return true
	}
	p := pattern.Alts[0].Item
	if x = c.Narrow(x, p.Kind()); x == None {
		return false
	}
	switch {
	case pattern.Known != nil:
		return c.Same(pattern, x) != c.False
	case p.Form == Number && p.Term.Op == smt.OpVar:
		solved[p.Term] = c.Number(x)
	case p.Term != nil && p.Term.Op == smt.OpVar:
		i := slices.IndexFunc(x.Alts, func(a Alt) bool { return a.class() == p.class() })
		if i < 0 {
			return false
		}
		solved[p.Term] = x.Alts[i].Term
	case p.Row != "":
		for _, field := range p.Entries {
			var cases []Case
			for _, a := range x.Alts {
				if a.Row == p.Row || a.Row == "" {
					_, v := c.Lookup(a.Item, field.Key)
					cases = append(cases, Case{a.Guard, v})
				}
			}
			if !c.solve(field.Val, c.Switch(cases), solved) {
				return false
			}
		}
	}
	return true
}

// Patterns restates a set's entry as entries whose keys determine their variables.
func (c *Context) Patterns(e Entry) []Entry {
	if e.Vars == nil || isPattern(e) {
		return []Entry{e}
	}
	e = c.Open(e)
	patterns := c.generalise(e.Key)
	for i, p := range patterns {
		patterns[i].Guard = c.Theory.Exists(e.Vars, c.And(e.Guard, p.Guard))
	}
	return patterns
}

func isPattern(e Entry) bool {
	var found []*smt.Term
	var visit func(*Value)
	visit = func(v *Value) {
		if len(v.Alts) != 1 {
			return
		}
		if it := v.Alts[0]; it.Term != nil {
			found = append(found, it.Term)
		} else if it.Row != "" {
			for _, field := range it.Entries {
				visit(field.Val)
			}
		}
	}
	visit(e.Key)
	return !slices.ContainsFunc(e.Vars, func(v *smt.Term) bool { return !slices.Contains(found, v) })
}

// generalise lists the patterns that v may match, each with the condition that it does.
func (c *Context) generalise(v *Value) []Entry {
	var patterns []Entry
	if keys, ok := c.Possibilities(v, listedUpTo); ok {
		for _, key := range keys {
			patterns = append(patterns, Entry{Guard: key.Guard, Key: c.Lift(key.Value)})
		}
		return patterns
	}
	for _, a := range v.Alts {
		switch {
		case a.Form == Number || a.Form == Member:
			x := c.Var(a.Term.Sort)
			patterns = append(patterns, Entry{Vars: []*smt.Term{x}, Guard: c.And(a.Guard, c.Eq(x, a.Term)), Key: c.Leaf(x)})
		case a.Form == Constant || a.Form == Truth:
			for _, p := range c.generalise(c.Of(a.Item)) {
				patterns = append(patterns, Entry{Guard: c.And(a.Guard, p.Guard), Key: p.Key})
			}
		case a.Row != "":
			var keys []*Value
			var factors [][]Entry
			for _, field := range a.Entries {
				keys, factors = append(keys, field.Key), append(factors, c.generalise(field.Val))
			}
			for _, p := range c.Combine(keys, factors) {
				p.Guard = c.And(a.Guard, p.Guard)
				patterns = append(patterns, p)
			}
		default:
			c.Refuse("the members of this set hold sets or functions, and are not listed, so they cannot be counted or be a domain")
		}
	}
	return patterns
}
