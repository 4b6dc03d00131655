package sym

// Lists of entries, and the form in which an item keeps them.

import (
	"slices"
	"strconv"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/value"
)

// Where the standard variables for each purpose start, downwards, so that they never meet.
const (
	identityVars  = -1 << 16
	pickVars      = -2 << 16
	selectionVars = -4 << 16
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
			if keys, ok := c.Possibilities(e.Key, tuning.ListedKeys); ok {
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
	// However the guard of a sequence came about, it says just this, and in this form it meets the test of an index.
	if e := it.Entries[0]; len(it.Entries) == 1 && len(e.Vars) == 1 && e.Key.Alts[0].Term == e.Vars[0] && len(e.Key.Alts) == 1 {
		e.Guard = c.And(c.Le(c.Num(1), e.Vars[0]), c.Le(e.Vars[0], length))
		sized.Entries = []Entry{e}
	}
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
	if v.code != nil {
		return appendTerm(append(text, '#'), v.code)
	}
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
