package sym

import "kinduct/internal/formula/smt"

// Exclusive states that each union in v has exactly one alternative. That is so by construction, but a
// solver could only derive it by going back through every earlier step. Parts that v shares with the
// values in known, to which it adds its own, are left out.
func (c *Context) Exclusive(v *Value, known map[*Value]bool) *smt.Term {
	if v == nil || v.Known != nil || len(v.Alts) == 0 || known[v] {
		return c.True
	}
	known[v] = true
	var facts []*smt.Term
	earlier := c.False
	for _, a := range v.Alts {
		facts = append(facts, c.Not(c.And(earlier, a.Guard)))
		earlier = c.Or(earlier, a.Guard)
		for _, e := range a.Entries {
			if e.Vars == nil {
				inner := c.And(c.Exclusive(e.Key, known), c.Exclusive(e.Val, known))
				facts = append(facts, c.Implies(c.And(a.Guard, e.Guard), inner))
			}
		}
	}
	return c.And(append(facts, earlier)...)
}
