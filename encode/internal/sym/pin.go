package sym

import (
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/value"
)

// NameAll gives a term to each member of a set, if the abstract value is a whole sort, and says that they differ.
// Forget takes the new names back.
func (c *Context) NameAll(abstract *Value, set value.Value) (distinct *smt.Term, forget func()) {
	var added []value.Value
	var terms, apart []*smt.Term
	if sort := sortOfMembers(abstract); sort != nil {
		for _, member := range set.(*value.Set).Elems() {
			if c.members[member] == nil {
				c.members[member], added = c.Fresh(member.String(), sort), append(added, member)
			}
			for _, other := range terms {
				apart = append(apart, c.Not(c.Eq(c.members[member], other)))
			}
			terms = append(terms, c.members[member])
		}
	}
	return c.And(apart...), func() {
		for _, member := range added {
			delete(c.members, member)
		}
	}
}

func sortOfMembers(set *Value) *smt.Sort {
	if len(set.Alts) == 1 && len(set.Alts[0].Entries) == 1 {
		if key := set.Alts[0].Entries[0].Key; len(key.Alts) == 1 && key.Alts[0].Form == Member {
			return key.Alts[0].Term.Sort
		}
	}
	return nil
}
