package eval

// Next is split into actions as TLC splits it: through \/, \E, LET and calls. Each piece is named for the
// last definition that was entered on the way to it.

import (
	"slices"

	"kinduct/internal/core"
)

const defaultAction = "Next"

// label is the call that a piece of Next belongs to.
type label struct {
	name   string
	action int
	at     *core.Expr
	args   []*core.Expr
	caller env
}

type actionTable struct {
	names []string
	index map[string]int
	below map[*core.Def][]int
}

// ActionNames lists the actions of Next. The caller must not change the slice.
func (ev *Evaluator) ActionNames() []string { return ev.actionTable().names }

func (ev *Evaluator) actionTable() *actionTable {
	if ev.actions == nil {
		ev.actions = &actionTable{index: map[string]int{}, below: map[*core.Def][]int{}}
		if ev.instance.Next != nil {
			ev.actions.within(ev.instance.Next, defaultAction)
		}
	}
	return ev.actions
}

func (ev *Evaluator) initName() string {
	if init := ev.instance.Init; init.Op == core.Call {
		return init.Def.Name
	}
	return "Init"
}

func namesAction(e *core.Expr) bool {
	return e.Op == core.Call && !e.Def.Recursive && !e.Def.Library && !e.Def.Local
}

// within returns the actions in e, which lies in the definition of this name.
func (t *actionTable) within(e *core.Expr, name string) (actions []int) {
	switch {
	case e.Op == core.Or:
		for _, arg := range e.Args {
			actions = union(actions, t.within(arg, name))
		}
		return actions
	case e.Op == core.Exists || e.Op == core.Let:
		return t.within(e.Args[len(e.Args)-1], name)
	case namesAction(e):
		if _, done := t.below[e.Def]; !done {
			t.below[e.Def] = t.within(e.Def.Body, e.Def.Name)
		}
		return t.below[e.Def]
	}
	if _, known := t.index[name]; !known {
		t.index[name], t.names = len(t.names), append(t.names, name)
	}
	return []int{t.index[name]}
}

// branch compiles the part e of Next: all of it, or only one action.
func (c env) branch(e *core.Expr, l *label, only int) step {
	c.count(e)
	table := c.ev.actionTable()
	switch {
	case e.Op == core.Or:
		var steps []step
		for _, arg := range e.Args {
			if only == everyAction || slices.Contains(table.within(arg, l.name), only) {
				steps = append(steps, c.branch(arg, l, only))
			}
		}
		return c.search.either(steps)
	case e.Op == core.Exists:
		return c.forgiving(c.exists(e, func(inner env) step { return inner.branch(e.Args[1], l, only) }))
	case e.Op == core.Let:
		return c.with(binding{defs: e.Defs}).branch(e.Args[0], l, only)
	case namesAction(e):
		called := &label{name: e.Def.Name, at: e.Def.Body, args: e.Args, caller: c}
		return c.enter(e.Def, c.in(nil), e.Args).branch(e.Def.Body, called, only)
	}
	l.action = table.index[l.name]
	return c.leaf(e, l)
}
