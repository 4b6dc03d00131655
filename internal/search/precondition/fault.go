package precondition

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// LemmasAgainstError is Lemmas for a state in which the evaluation of a step fails, so that there is none after it.
// The cube has the guards on the way to the operator that fails, and what is wrong with its operands.
func LemmasAgainstError(step Step, holds func(*core.Expr) bool) []*core.Expr {
	c := &cube{Step: step, fuel: tuning.PreconditionFuel}
	if !c.reachError(step.Evaluator.Instance().Next) {
		return nil
	}
	return c.lemmas(holds)
}

// reachError says whether it has found an error in an expression. If not, it leaves the cube as it was.
func (c *cube) reachError(e *core.Expr) bool {
	if c.fuel <= 0 || e.Level < core.ActionLevel && c.valueOf(e) != nil {
		return false
	}
	names, literals := len(c.names), len(c.literals)
	if c.descend(e) {
		return true
	}
	c.names, c.literals = c.names[:names], c.literals[:literals]
	return false
}

func (c *cube) descend(e *core.Expr) bool {
	if body, ok := core.Unfold(e); ok {
		return c.reachError(body)
	}
	switch e.Op {
	case core.Prime, core.Unchanged, core.Enabled:
		return false
	case core.Implies:
		return c.descend(core.New(core.Or, core.Negate(e.Args[0]), e.Args[1]))
	case core.And, core.Or:
		return c.inJunction(e)
	case core.If, core.Case:
		for i := 0; i+1 < len(e.Args); i += 2 {
			if c.valueOf(e.Args[i]) == nil {
				return c.reachError(e.Args[i])
			} else if c.decide(e.Args[i]) {
				return c.reachError(e.Args[i+1])
			}
		}
		return len(e.Args)%2 == 0 || c.reachError(e.Args[len(e.Args)-1])
	case core.Except:
		old := map[*core.Local]*core.Expr{e.Bound[0]: core.New(core.Apply, e.Args[0], e.Args[1])}
		return slices.ContainsFunc([]*core.Expr{e.Args[0], e.Args[1], core.Subst(e.Args[2], old)}, c.reachError)
	}
	if len(e.Bound) > 0 {
		return c.inBinder(e)
	}
	return slices.ContainsFunc(e.Args, c.reachError) || e.Level < core.ActionLevel && c.blame(e)
}

// inJunction goes as far as the evaluator does. That takes every disjunct of an action.
func (c *cube) inJunction(e *core.Expr) bool {
	for _, arg := range e.Args {
		if c.reachError(arg) {
			return true
		} else if goesOn := e.Op == core.And; arg.Level < core.ActionLevel && (goesOn || e.Level < core.ActionLevel) {
			if c.decide(arg) != goesOn {
				return false
			}
		} else if e.Op == core.And && !c.assume(arg) {
			return false
		}
	}
	return false
}

// assume notes the guards among an action's conjuncts, and says whether they hold.
func (c *cube) assume(action *core.Expr) bool {
	if action.Level < core.ActionLevel {
		return c.decide(action)
	} else if body, ok := core.Unfold(action); ok {
		return c.assume(body)
	}
	return action.Op != core.And || !slices.ContainsFunc(action.Args, func(e *core.Expr) bool { return !c.assume(e) })
}

func (c *cube) inBinder(e *core.Expr) bool {
	set, ok := c.valueOf(e.Args[0]).(*value.Set)
	if !ok || len(e.Bound) > 1 {
		return c.reachError(e.Args[0])
	}
	local := &core.Local{Name: e.Bound[0].Name}
	body := core.Subst(e.Args[1], map[*core.Local]*core.Expr{e.Bound[0]: core.Use(local)})
	for _, member := range set.Elems() {
		if c.names = append(c.names, name{local, e.Args[0], member}); c.reachError(body) {
			return true
		}
		c.names = c.names[:len(c.names)-1]
	}
	if e.Op == core.Choose && set.Len() == 0 {
		c.explain(core.New(core.Eq, e.Args[0], core.Literal(set)), true)
	} else if e.Op == core.Choose {
		c.explain(core.Bind(core.Exists, local, e.Args[0], body), false)
	}
	return e.Op == core.Choose
}

// blame notes why an operator fails on operands that have values.
func (c *cube) blame(e *core.Expr) bool {
	if len(e.Args) == 0 {
		return false
	}
	zero, first := core.Literal(value.Int(0)), e.Args[0]
	var needs []*core.Expr
	switch f, _ := c.valueOf(first).(*value.Func); {
	case e.Op == core.Head, e.Op == core.Tail:
		needs = append(needs, core.New(core.Greater, core.New(core.Len, first), zero))
	case e.Op == core.Div, e.Op == core.Mod:
		needs = append(needs, core.New(core.Greater, e.Args[1], zero))
	case f != nil && f.IsSeq() && (e.Op == core.Apply || e.Op == core.SubSeq):
		needs = append(needs, core.New(core.Greater, e.Args[1], zero), core.New(core.LessEq, e.Args[len(e.Args)-1], core.New(core.Len, first)))
	case f == nil && e.Op == core.Apply:
		if scalar, ok := c.valueOf(first).(*value.Atom); ok {
			needs = append(needs, core.Negate(core.New(core.Eq, first, c.nameOf(scalar))))
		}
	}
	if e.Op == core.Apply {
		needs = append(needs, core.New(core.In, e.Args[1], core.New(core.Domain, first)))
	}
	unmet := c.first(needs, false)
	if unmet != nil {
		c.explain(unmet, false)
	}
	return unmet != nil
}

// nameOf gives the constant that stands for a value such as Nil, or else the value.
func (c *cube) nameOf(v value.Value) *core.Expr {
	for _, constant := range c.Evaluator.Instance().Constants {
		if e := core.ConstOf(constant); c.valueOf(e) == v {
			return e
		}
	}
	return core.Literal(v)
}
