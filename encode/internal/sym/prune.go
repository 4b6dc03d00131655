package sym

// After x > 0 /\ x' = x - 1, the value of x' has an alternative -1 whose guard contradicts the step's. The
// solver would see that, but such alternatives breed with every step, so the evident ones are dropped.

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
)

// Prune gives v as it is where the guard holds. Parts that it shares with old, which may be nil, stay.
func (c *Context) Prune(v, old *Value, guard *smt.Term) *Value {
	if v == old || v.Known != nil || guard == c.True {
		return v
	}
	if len(v.Alts) == 1 && v.Alts[0].Form == Function && v.Alts[0].IsListed() {
		return c.pruneFields(v, old, guard)
	}
	if !slices.ContainsFunc(v.Alts, func(a Alt) bool { return a.Form == Constant }) {
		return v
	}
	alts := slices.DeleteFunc(slices.Clone(v.Alts), func(a Alt) bool { return c.given(guard, a, v, tuning.PruneDepth) == c.False })
	if len(alts) == len(v.Alts) {
		return v
	}
	return c.union(alts)
}

func (c *Context) pruneFields(v, old *Value, guard *smt.Term) *Value {
	f, changed := *v.Alts[0].Item, false
	f.Entries = slices.Clone(f.Entries)
	for i, e := range f.Entries {
		var before *Value
		if old != nil && len(old.Alts) == 1 && old.Alts[0].find(e.Key.Known) != nil {
			before = old.Alts[0].find(e.Key.Known).Val
		}
		f.Entries[i].Val = c.Prune(e.Val, before, guard)
		changed = changed || f.Entries[i].Val != e.Val
	}
	if !changed {
		return v
	}
	return c.Of(&f)
}

// given evaluates t where v is its alternative a: to True, to False, or to nil if that does not tell.
func (c *Context) given(t *smt.Term, a Alt, v *Value, depth int) *smt.Term {
	switch {
	case t == a.Guard || a.Guard.Op == smt.OpAnd && slices.Contains(a.Guard.Args, t):
		return c.True
	case a.Guard.Op == smt.OpAnd && slices.Contains(a.Guard.Args, c.Not(t)):
		return c.False
	case slices.ContainsFunc(v.Alts, func(other Alt) bool {
		return other.Guard == t || other.Guard != a.Guard && other.Guard.Op == smt.OpOr && slices.Contains(other.Guard.Args, t)
	}):
		return c.False
	case depth == 0:
	case t.Op == smt.OpNot:
		if inner := c.given(t.Args[0], a, v, depth); inner != nil {
			return c.Not(inner)
		}
	case t.Op == smt.OpAnd || t.Op == smt.OpOr:
		result := c.Builder.Bool(t.Op == smt.OpAnd)
		decisive := c.Not(result)
		for _, arg := range t.Args {
			if part := c.given(arg, a, v, depth-1); part == decisive {
				return decisive
			} else if part == nil {
				result = nil
			}
		}
		return result
	}
	return nil
}
