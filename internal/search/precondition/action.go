package precondition

import (
	"slices"

	"kinduct/internal/tla/core"
)

// follow takes the path through an action that the step took: its guards become literals, and its assignments give the
// next values.
func (c *cube) follow(e *core.Expr) {
	if c.fuel--; e == nil {
		c.fuel = 0
	}
	if c.fuel <= 0 {
		return
	}
	if e.Level < core.ActionLevel {
		c.explain(e, true)
		return
	}
	if body, ok := core.Unfold(e); ok {
		c.follow(body)
		return
	}
	switch v := c.assigned(e); {
	case e.Op == core.And:
		for _, arg := range e.Args {
			c.follow(arg)
		}
	case e.Op == core.Or:
		c.follow(c.first(e.Args, true))
	case e.Op == core.Exists:
		c.follow(c.choose(e, true))
	case e.Op == core.If, e.Op == core.Case:
		c.follow(c.branch(e))
	case e.Op == core.Unchanged:
		// A variable with no next value keeps its own.
	case v != nil && e.Op == core.Eq:
		c.next[v] = c.lower(e.Args[1], false)
	case v != nil:
		c.next[v] = c.member(v.Name[:1], c.lower(e.Args[1], false), c.After[v.Index])
	default:
		c.explain(c.lower(e, false), true)
	}
}

// assigned gives the variable that an expression gives its next value, or nil.
func (c *cube) assigned(e *core.Expr) *core.Variable {
	if e.Op != core.Eq && e.Op != core.In || e.Args[0].Op != core.Prime || e.Args[0].Args[0].Op != core.VarRef || c.next[e.Args[0].Args[0].Var] != nil {
		return nil
	}
	return e.Args[0].Args[0].Var
}

// first gives the first of some formulas that has a truth value, or nil.
func (c *cube) first(formulas []*core.Expr, truth bool) *core.Expr {
	if at := slices.IndexFunc(formulas, func(e *core.Expr) bool { return c.is(e, truth) }); at >= 0 {
		return formulas[at]
	}
	return nil
}

// branch gives the arm of an IF or a CASE that is taken, and notes why.
func (c *cube) branch(e *core.Expr) *core.Expr {
	for i := 0; i+1 < len(e.Args); i += 2 {
		if c.decide(c.lower(e.Args[i], false)) {
			return e.Args[i+1]
		}
	}
	return e.Args[len(e.Args)-1]
}

// decide gives the truth value of a condition, and notes why it has that.
func (c *cube) decide(condition *core.Expr) bool {
	truth := c.is(condition, true)
	c.explain(condition, truth)
	return truth
}

// lower writes an expression over the state before the step. A call stays a call if the step leaves its body alone.
func (c *cube) lower(e *core.Expr, primed bool) *core.Expr {
	changes := func(v *core.Variable) bool { return c.next[v] != nil }
	if c.fuel <= 0 || e.Level < core.ActionLevel && (!primed || !slices.ContainsFunc(core.Variables(e), changes)) {
		return e
	}
	switch e.Op {
	case core.VarRef:
		return c.next[e.Var]
	case core.Prime:
		return c.lower(e.Args[0], true)
	case core.Unchanged:
		return core.New(core.Eq, c.lower(e.Args[0], true), e.Args[0])
	case core.Square:
		return c.lower(e.Args[0], false)
	case core.Enabled, core.Angle, core.OpRef:
		c.fuel = 0
		return e
	}
	if e.Op == core.Let || e.Op == core.Call && (e.Def.Body.Level > core.ConstantLevel || e.Def.Local) {
		body, ok := core.Unfold(e)
		if c.fuel--; !ok {
			c.fuel = 0
		}
		return c.lower(body, primed)
	}
	args := make([]*core.Expr, len(e.Args))
	for i, arg := range e.Args {
		args[i] = c.lower(arg, primed)
	}
	return e.With(args...)
}
