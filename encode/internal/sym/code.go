package sym

// Values that hold unlisted sets or functions have no pattern. They are coded instead: a sort has exactly one
// element for each such value, and functions of the element give the value's parts. A value that is known to be
// that of some element carries the element with it. For any other, a Skolem function finds the element.

import "kinduct/internal/formula/smt"

// coding is the value for each element of a sort.
type coding struct {
	Entry
	// keys says that the values are keys of a function. Its domain is then tested by elements, as it is applied.
	keys bool
}

// Code makes an entry for all the values that a function of an element can give.
func (c *Context) Code(keys bool, at func(element *smt.Term) *Value) Entry {
	element := c.Var(c.NewSort("Element"))
	e := Entry{Vars: []*smt.Term{element}, Guard: c.True, Key: at(element).codedBy(element)}
	c.codings[element.Sort] = coding{e, keys}
	return e
}

// IsCoded says that the value carries its element.
func (v *Value) IsCoded() bool { return v.code != nil }

func (v *Value) codedBy(element *smt.Term) *Value {
	if v.Known != nil || v == None {
		return v
	}
	return &Value{Alts: v.Alts, free: appendMissing(append([]*smt.Term{}, v.free...), element.Free, nil), code: element}
}

// OneToOne says that different elements of an entry from Code have different values.
func (c *Context) OneToOne(e Entry) *smt.Term {
	x, y := c.Open(e), c.Open(e)
	return c.Forall(append(x.Vars, y.Vars...), c.Implies(c.Same(x.Key, y.Key), c.Eq(x.Vars[0], y.Vars[0])))
}

// elementOf is the element of the sort whose value is v, if there is one. It is nil if there evidently is none.
func (c *Context) elementOf(v *Value, sort *smt.Sort) *smt.Term {
	if v.code != nil && v.code.Sort == sort {
		return v.code
	}
	e := c.Open(c.codings[sort].Entry)
	if e.Guard = c.Same(e.Key, v); e.Guard == c.False {
		return nil
	}
	e.Key = c.Leaf(e.Vars[0])
	return c.arbitrary(&Item{Form: Set}, []Entry{e}, false).Alts[0].Term
}
