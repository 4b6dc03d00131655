package eval

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// guard compiles a part of an action that assigns nothing. TLC follows every branch of it, unless all the
// variables have their values. The branches all lead to the same place, so here that is reached only once.
func (c env) guard(e *core.Expr) test {
	if c.search.mode == existence || c.search.mode == replaying || !c.reads(e).has(branches) {
		return c.test(e)
	}
	state := c.search.state
	brief := deferred(func() test { return c.test(e) })
	thorough := deferred(func() test { return c.predicate(e, thoroughly) })
	return func() bool {
		if state.unassigned == 0 {
			return brief()
		}
		return thorough()
	}
}

// repeats says that each true branch of e must lead on by itself, as in TLC, because the spec can count them.
func (c env) repeats(e *core.Expr) bool {
	use := c.ev.instance.DependsOnRun
	return use != nil && use.Ordered && c.search.mode == exhaustive && c.reads(e).has(branches) && !c.isConstantDef(e)
}

// unlessAssigned makes e a mere guard whenever the variables that it could assign already have their values.
func (c env) unlessAssigned(e *core.Expr, rest step, compileSearch func() step) step {
	var slots []*value.Value
	if c.repeats(e) || !c.assignable(e, &slots) {
		if c.search.mode == existence {
			return compileSearch()
		}
		slots = nil
		for i := range c.search.state.values {
			slots = append(slots, &c.search.state.values[i])
		}
	}
	if len(slots) == 0 {
		return then(c.guard(e), rest)
	}
	search, holds := compileSearch(), deferred(func() test { return c.guard(e) })
	return func() bool {
		for _, slot := range slots {
			if *slot == nil {
				return search()
			}
		}
		return holds() && rest()
	}
}

// assignable adds the slots that e may assign, or returns false if it cannot tell.
func (c env) assignable(e *core.Expr, slots *[]*value.Value) bool {
	if c.count(e); !c.search.canAssign(c.reads(e)) {
		return true
	}
	add := func(slot *value.Value, _ int) {
		if slot != nil && !slices.Contains(*slots, slot) {
			*slots = append(*slots, slot)
		}
	}
	e, c = c.open(e)
	parts := e.Args
	switch e.Op {
	case core.Call, core.CallParam:
		return false
	case core.Eq, core.In, core.Subseteq:
		add(c.assignee(e.Args[0]))
		return true
	case core.Unchanged, core.Square:
		for part, home := range c.parts(e.Args[len(e.Args)-1]) {
			add(home.slotOf(part))
		}
		parts = e.Args[:len(e.Args)-1]
	case core.Forall, core.Exists:
		c, _ = c.bind(e.Bound[0])
		parts = e.Args[1:]
	case core.Apply:
		f, _ := c.open(e.Args[0])
		return f.Op != core.Func && f.Op != core.RecFunc
	case core.Angle:
		return false
	case core.Refused:
		return !e.IsComposition()
	case core.And, core.Or, core.Implies, core.If, core.Case:
	default:
		return true
	}
	return c.size < tuning.InlineLimit && !slices.ContainsFunc(parts, func(part *core.Expr) bool { return !c.assignable(part, slots) })
}
