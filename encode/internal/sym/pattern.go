package sym

// Matching a value against an entry with variables, which is solved for them wherever its key is a pattern:
// a variable, a coded value, or a record or tuple of patterns.

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
)

// match says whether x is a key of the entry, and gives the entry's value there.
func (c *Context) match(e Entry, x *Value) (*smt.Term, *Value) {
	if e.Vars == nil {
		return c.And(e.Guard, c.Same(e.Key, x)), e.Val
	}
	solved := map[*smt.Term]*smt.Term{}
	if !c.solve(e.Key, x, e.Val != nil, solved) {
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
// Elements are found only where a function needs them: membership in a set proves more by their values.
func (c *Context) solve(pattern, x *Value, isKey bool, solved map[*smt.Term]*smt.Term) bool {
	if element := pattern.code; element != nil && element.Op == smt.OpVar && (isKey || c.codings[element.Sort].keys) {
		solved[element] = c.elementOf(x, element.Sort)
		return solved[element] != nil
	}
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
	case p.isText() && p.Term.Op == smt.OpVar:
		solved[p.Term] = c.textOf(x)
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
			if !c.solve(field.Val, c.Switch(cases), isKey, solved) {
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
		if v.code != nil {
			found = append(found, v.code)
		}
		if len(v.Alts) != 1 || v.code != nil {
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
	if keys, ok := c.Possibilities(v, tuning.ListedKeys); ok {
		for _, key := range keys {
			patterns = append(patterns, Entry{Guard: key.Guard, Key: c.Lift(key.Value)})
		}
		return patterns
	} else if v.code != nil {
		e := c.Open(c.codings[v.code.Sort].Entry)
		e.Guard = c.Eq(e.Vars[0], v.code)
		return []Entry{e}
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
