package sym

// A string that is made of values with no end of possibilities is a term of a sort whose members are all strings.
// Nothing is said of it but that the same operands give the same string, so a proof holds whatever the text is.

import (
	"slices"

	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/value"
)

var textSort = &smt.Sort{Name: "Text"}

// Text is the string that an operator, which never fails, makes of its operands.
func (c *Context) Text(operator string, operands ...*Value) *Value {
	all := c.Tuple(operands...)
	key := operator + c.identify(Entry{Vars: all.free, Key: all}).text
	if c.texts[key] == nil {
		c.texts[key] = c.NewSymbol("text", textSort, smt.SortsOf(all.free)...)
	}
	return c.Leaf(c.App(c.texts[key], all.free...))
}

func (it *Item) isText() bool { return it.Form == Member && it.Term.Sort == textSort }

func hasText(v *Value) bool {
	return slices.ContainsFunc(v.Alts, func(a Alt) bool { return a.isText() })
}

// textOf is a value as one term, where it is a string. It must have such an alternative.
func (c *Context) textOf(v *Value) *smt.Term {
	return c.pickTerm(c.Narrow(v, value.KindString).Alts, func(it *Item) *smt.Term {
		if it.isText() {
			return it.Term
		}
		key := it.Const.String()
		if c.texts[key] == nil {
			c.texts[key] = c.NewSymbol("text", textSort)
		}
		return c.App(c.texts[key])
	})
}
