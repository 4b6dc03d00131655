package eval

// Next is split into actions as TLC splits it: through \/, \E, LET and calls. Each piece is named for the
// last definition that was entered on the way to it. Next itself is also split through a conjunction of which
// only one part calls actions, as in `guard /\ (A \/ B) /\ UNCHANGED x`.

import (
	"slices"

	"kinduct/internal/tla/core"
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
	root  string // the name of Next itself
	names []string
	index map[string]int
	below map[*core.Def][]int
}

// ActionNames lists the actions of Next. The caller must not change the slice.
func (ev *Evaluator) ActionNames() []string { return ev.actionTable().names }

func (ev *Evaluator) actionTable() *actionTable {
	if ev.actions == nil {
		ev.actions = &actionTable{root: defaultAction, index: map[string]int{}, below: map[*core.Def][]int{}}
		if next := ev.instance.Next; next != nil {
			if next.Op == core.Call {
				ev.actions.root = next.Def.Name
			}
			ev.actions.within(next, defaultAction)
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

func callsAction(e *core.Expr) bool {
	if e.Op == core.Or || e.Op == core.Exists || e.Op == core.Let {
		return slices.ContainsFunc(e.Args, callsAction)
	}
	return namesAction(e) && e.Level == core.ActionLevel
}

// mainConjunct returns the place of the conjunct by which e is split, or -1.
func (t *actionTable) mainConjunct(e *core.Expr, name string) int {
	if e.Op != core.And || name != t.root {
		return -1
	}
	i := slices.IndexFunc(e.Args, callsAction)
	if slices.ContainsFunc(e.Args[i+1:], callsAction) {
		return -1
	}
	return i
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
	case t.mainConjunct(e, name) >= 0:
		return t.within(e.Args[t.mainConjunct(e, name)], name)
	}
	if _, known := t.index[name]; !known {
		t.index[name], t.names = len(t.names), append(t.names, name)
	}
	return []int{t.index[name]}
}

// branch compiles the part e of Next, to be followed by rest: all of it, or only the search's one action.
func (c env) branch(e *core.Expr, l *label, rest step) step {
	return marking(c.ev, e, c.unmarkedBranch(e, l, rest))
}

func (c env) unmarkedBranch(e *core.Expr, l *label, rest step) step {
	c.count(e)
	s, table := c.search, c.ev.actionTable()
	switch main := table.mainConjunct(e, l.name); {
	case e.Op == core.Or:
		var steps []step
		for _, arg := range e.Args {
			if s.action == everyAction || slices.Contains(table.within(arg, l.name), s.action) {
				steps = append(steps, c.branch(arg, l, rest))
			}
		}
		return s.either(steps)
	case e.Op == core.Exists:
		return c.forgiving(c.exists(e, func(inner env) step { return inner.branch(e.Args[1], l, rest) }))
	case e.Op == core.Let:
		return c.with(binding{defs: e.Defs}).branch(e.Args[0], l, rest)
	case namesAction(e):
		called := &label{name: e.Def.Name, at: e.Def.Body, args: e.Args, caller: c}
		return c.enter(e.Def, c.in(nil), e.Args).branch(e.Def.Body, called, rest)
	case main >= 0:
		return c.forgiving(c.conjunction(e.Args[:main], c.branch(e.Args[main], l, c.conjunction(e.Args[main+1:], rest))))
	}
	l.action = table.index[l.name]
	return c.forgiving(c.act(e, func() bool {
		s.label = l
		return rest()
	}))
}
