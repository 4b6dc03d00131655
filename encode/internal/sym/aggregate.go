package sym

// A fold over a set that is not listed has an encoding if its result does not depend on the order. The step is
// evaluated once, on any member and a variable for the result so far. The term that comes out shows what the fold is:
// that variable plus a summand, the greater or lesser of it and a candidate, or a conjunction or disjunction.

import (
	"slices"

	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/value"
)

// Aggregate folds a set in no order. It is nil, and records no failure, if the step is none of those kinds.
func (c *Context) Aggregate(set *Item, base *Value, step func(member, sofar *Value) *Value) (result *Value) {
	kind, sort := value.KindInt, smt.Int
	if c.HasKind(base, value.KindBool) == c.True {
		kind, sort = value.KindBool, smt.Bool
	} else if c.HasKind(base, kind) != c.True {
		return nil
	}
	sofar, members, typed := c.Var(sort), c.distinct(set), true
	terms := make([]*smt.Term, len(members))
	fails := c.Catch(func() {
		for i, e := range members {
			terms[i] = sofar
			c.Under(e.Vars, e.Guard, func() {
				switch v := step(e.Key, c.Leaf(sofar)); {
				case v == None:
				case c.HasKind(v, kind) != c.True:
					typed = false
				case sort == smt.Bool:
					terms[i] = c.AsBool(v)
				default:
					terms[i] = c.Number(v)
				}
			})
		}
	})
	switch {
	case !typed:
	case sort == smt.Bool:
		result = c.junction(members, terms, sofar, c.AsBool(base))
	case !fails.Mentions(sofar):
		if result = c.total(members, terms, sofar, base); result == nil {
			result = c.extremum(members, terms, sofar, base)
		}
	}
	if result != nil {
		fails = c.Or(c.at(fails, sofar, c.True), c.at(fails, sofar, c.False))
		if c.Fail(fails); sort == smt.Bool {
			c.Overstate(fails) // a recursion stops at the first member that decides
		}
	}
	return result
}

func (c *Context) at(t, variable, to *smt.Term) *smt.Term {
	return c.Substitution([]*smt.Term{variable}, []*smt.Term{to}).Apply(t)
}

// junction takes steps that keep TRUE for a disjunction, and those that keep FALSE for a conjunction.
func (c *Context) junction(members []Entry, terms []*smt.Term, sofar, base *smt.Term) *Value {
	for _, decisive := range []*smt.Term{c.True, c.False} {
		if slices.ContainsFunc(terms, func(t *smt.Term) bool { return c.at(t, sofar, decisive) != decisive }) {
			continue
		}
		decided := c.Eq(base, decisive)
		for i, e := range members {
			decided = c.Or(decided, c.Theory.Exists(e.Vars, c.And(e.Guard, c.Eq(c.at(terms[i], sofar, c.Not(decisive)), decisive))))
		}
		return c.Bool(c.Eq(decided, decisive))
	}
	return nil
}

func (c *Context) total(members []Entry, terms []*smt.Term, sofar *smt.Term, base *Value) *Value {
	sum := c.Number(base)
	for i, e := range members {
		summand := c.increase(terms[i], sofar)
		if summand.Mentions(sofar) {
			return nil
		}
		sum = c.Add(sum, c.Theory.Sum(e.Vars, e.Guard, summand))
	}
	return c.Leaf(sum)
}

// increase is t - sofar, with the subtraction taken into the branches of a condition.
func (c *Context) increase(t, sofar *smt.Term) *smt.Term {
	if t.Op == smt.OpIte && t.Mentions(sofar) {
		return c.Ite(t.Args[0], c.increase(t.Args[1], sofar), c.increase(t.Args[2], sofar))
	}
	if t.Op == smt.OpSum {
		if i := slices.IndexFunc(t.Args, func(arg *smt.Term) bool { return arg.Mentions(sofar) }); i >= 0 {
			return c.Add(c.Sub(t, t.Args[i]), c.increase(t.Args[i], sofar))
		}
	}
	return c.Sub(t, sofar)
}

func (c *Context) extremum(members []Entry, terms []*smt.Term, sofar *smt.Term, base *Value) *Value {
	for _, sign := range []*smt.Term{c.Num(1), c.Num(-1)} {
		entries := []Entry{{Guard: c.True, Key: base}}
		for i, e := range members {
			if candidate, counts := c.candidate(terms[i], sofar, sign); counts != nil {
				entries = append(entries, Entry{Vars: e.Vars, Guard: c.And(e.Guard, counts), Key: c.Leaf(candidate)})
			}
		}
		if len(entries) > len(members) {
			set := c.Unchecked(entries)
			return c.arbitrary(set, c.least(set, func(v *Value) *smt.Term { return c.Mul(sign, c.Number(v)) }), true)
		}
	}
	return nil
}

// candidate finds the v such that t is v where counts holds and sign * v < sign * sofar, and is sofar everywhere else.
// It tries the three ways in which v and sofar can compare. If there is none, counts is nil.
func (c *Context) candidate(t, sofar, sign *smt.Term) (v, counts *smt.Term) {
	for v = t; v.Op == smt.OpIte && v.Mentions(sofar); {
		if v.Args[1] == sofar {
			v = v.Args[2]
		} else {
			v = v.Args[1]
		}
	}
	if v.Mentions(sofar) {
		return nil, nil
	}
	lead := c.Mul(sign, c.Sub(sofar, v))
	// where gives the condition for t to be v and not sofar, if lead has the sign of n. It is nil if t may be neither.
	where := func(n int64) *smt.Term {
		truths := map[*smt.Term]bool{c.Lt(lead, c.Num(0)): n < 0, c.Eq(lead, c.Num(0)): n == 0, c.Lt(c.Num(0), lead): n > 0}
		var takes func(t *smt.Term) *smt.Term
		takes = func(t *smt.Term) *smt.Term {
			if t == v || t == sofar {
				return c.Builder.Bool(t == v)
			} else if t.Op != smt.OpIte || t.Args[0].Mentions(sofar) {
				return nil
			} else if yes, no := takes(t.Args[1]), takes(t.Args[2]); yes != nil && no != nil {
				return c.Ite(t.Args[0], yes, no)
			}
			return nil
		}
		return takes(c.Rewrite(t, func(part *smt.Term) *smt.Term {
			if truth, known := truths[part]; known {
				return c.Builder.Bool(truth)
			} else if part.Op == smt.OpLe {
				if truth, known := truths[c.Not(part)]; known {
					return c.Builder.Bool(!truth)
				}
			}
			return nil
		}))
	}
	if where(-1) != c.False || where(0) == nil {
		return nil, nil
	}
	return v, where(1)
}
