package sym

// What has no encoding at every size is encoded up to a capacity. Going past it counts as a failure of
// evaluation, so an engine has to prove that unreachable, or try again with more.

import (
	"fmt"

	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/tla/value"
)

// Cut records that the encoding gives out where the condition holds, and says why.
func (c *Context) Cut(condition *smt.Term, format string, args ...any) {
	if condition != c.False {
		c.Truncated = &system.Unsupported{Pos: c.Pos, Reason: fmt.Sprintf(format, args...)}
		c.Fail(condition)
		c.Overstate(condition)
	}
}

// Small gives an integer as a union of the constants from 0 to the capacity, and is cut where it is greater.
// It fails where the integer is negative.
func (c *Context) Small(n *smt.Term, what string) *Value {
	c.Fail(c.Lt(n, c.Num(0)))
	c.Cut(c.Lt(c.Num(int64(c.Capacity)), n), "%s may be greater than the %d that were encoded", what, c.Capacity)
	var alts []Alt
	for i := range int64(c.Capacity) + 1 {
		alts = append(alts, Alt{c.Eq(n, c.Num(i)), c.Int(i).Alts[0].Item})
	}
	return c.union(alts)
}

// asTuples gives a sequence of any length as a union of tuples.
func (c *Context) asTuples(s *Item) *Value {
	if s.IsTuple() {
		return c.Of(s)
	}
	var cases []Case
	var vals []*Value
	for _, length := range c.Small(s.Len, "the length of this sequence").Alts {
		for len(vals) < int(length.Const.(value.Int)) {
			vals = append(vals, c.element(s, c.Num(int64(len(vals)+1))))
		}
		cases = append(cases, Case{length.Guard, c.Tuple(vals...)})
	}
	return c.Switch(cases)
}
