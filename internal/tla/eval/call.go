package eval

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// clock tells when what an expression reads may have changed. Of its cells only the innermost is watched:
// whenever an outer one changes, that one is bound again before the expression is next reached.
type clock struct{ cell, now, next *uint64 }

// stopped is zero for good.
var stopped uint64

func (c env) clock(r reads) clock {
	k := clock{&stopped, &stopped, &stopped}
	if len(r.cells) > 0 {
		k.cell = &slices.MaxFunc(r.cells, func(a, b *cell) int { return a.serial - b.serial }).stamp
	}
	if r.readsState() {
		k.now = &c.now.stamp
		if r.has(primes) {
			k.next = &c.next.stamp
		}
	}
	return k
}

// time is never zero.
func (k clock) time() uint64 { return 1 + *k.cell + *k.now + *k.next }

// thunk is an argument or a definition with no parameters. All its uses share one value, which is computed
// when it is first needed.
type thunk struct {
	operand
	clock clock
	last  value.Value
	at    uint64 // the time of last; zero until there is one
}

func (t *thunk) fresh() bool { return t.at == t.clock.time() }

func (c env) thunk(e *core.Expr) operand {
	key := site{e, c.scope}
	if t, ok := c.thunks[key]; ok {
		return t.operand
	}
	t := &thunk{operand: c.value(e), clock: c.clock(c.reads(e))}
	if compute := t.compute; t.operand.at == &nowhere && !c.reads(e).has(runs) {
		t.compute = func() value.Value {
			if now := t.clock.time(); t.at != now {
				t.last = compute()
				t.at = now
			}
			return t.last
		}
	}
	keep(&c.thunks, key, t)
	return t.operand
}

func keep[T any](table *map[site]T, key site, v T) {
	if *table == nil {
		*table = map[site]T{}
	}
	(*table)[key] = v
}

func (c env) call(e *core.Expr) operand {
	if slot := c.standIn(e); slot != nil && c.isPrimed {
		return unknown(e, slot, e.Def.Name+"'")
	}
	def, home := c.callee(e)
	if !def.Recursive && len(e.Args) == 0 {
		return home.thunk(def.Body)
	}
	if c.inlines(def) {
		return c.enter(def, home, e.Args).value(def.Body)
	}
	takesOperator := slices.ContainsFunc(def.Params, func(p *core.Local) bool { return p.Arity > 0 })
	if takesOperator || !c.ev.passing.ByValue(def, home, e.Args, c) {
		// An argument may be primed or called, so each call needs code of its own.
		return computed(unfold(c, e, func() func() value.Value { return c.enter(def, home, e.Args).value(def.Body).get }))
	}
	r, args := home.routine(def), make([]operand, len(e.Args))
	for i, arg := range e.Args {
		args[i] = c.thunk(arg)
	}
	return computed(remember(c, e, func() value.Value { return r.call(e, args) }))
}

func (c env) inlines(def *core.Def) bool {
	return !def.Recursive && !def.Substitute && c.size < tuning.InlineLimit
}

// unfold inlines the call e when it is first reached.
func unfold[T any](c env, e *core.Expr, compile func() func() T) func() T {
	ev, run := c.ev, deferred(compile)
	return func() T {
		ev.descend(e)
		result := run()
		ev.depth--
		return result
	}
}

// copies is a stack of compiled copies of one body, a copy for each call that is in progress. So an argument
// still finds its caller's cells unchanged whenever it is evaluated.
type copies[T any] struct {
	ev      *Evaluator
	compile func() *T
	all     []*T
	active  int
}

// enter returns an idle copy. The caller defers leave, since a failure may unwind it.
func (c *copies[T]) enter(at *core.Expr) *T {
	c.ev.descend(at)
	if c.active == len(c.all) {
		c.all = append(c.all, c.compile())
	}
	c.active++
	return c.all[c.active-1]
}

func (c *copies[T]) leave() {
	c.active--
	c.ev.depth--
}

// routine is a definition that is called and not inlined.
type routine struct{ copies[activation] }

type activation struct {
	entry *cell
	args  []operand
	body  operand
}

func (c env) routine(def *core.Def) *routine {
	key := site{def.Body, c.scope}
	if c.routines[key] == nil {
		keep(&c.routines, key, &routine{copies[activation]{ev: c.ev, compile: func() *activation { return c.activation(def) }}})
	}
	return c.routines[key]
}

func (r *routine) call(at *core.Expr, args []operand) value.Value {
	a := r.enter(at)
	defer r.leave()
	copy(a.args, args)
	a.entry.stamp++
	return a.body.get()
}

func (c env) activation(def *core.Def) *activation {
	a := &activation{entry: c.newCell(), args: make([]operand, len(def.Params))}
	entered := &reads{cells: []*cell{a.entry}, traits: unkeyed}
	for i, param := range def.Params {
		c = c.with(binding{local: param, param: &a.args[i], reads: entered})
	}
	a.body = c.value(def.Body)
	return a
}
