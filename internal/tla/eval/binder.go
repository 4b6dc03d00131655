package eval

import (
	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// domain compiles a set that is going to be enumerated.
func (c env) domain(e *core.Expr) operand {
	ev, set := c.ev, c.value(e)
	if c.isConstructed(e) {
		return computed(remember(c, e, func() value.Value { return ev.listSmall(e, set.get()) }))
	}
	if set.at == &nowhere || c.reads(e).fixed() {
		return computed(func() value.Value {
			v := set.get()
			if _, listed := v.(*value.Set); listed {
				return v
			}
			return ev.listSmall(e, v)
		})
	}
	return set
}

// isConstructed says that e is a set such as SUBSET S or [S -> T].
func (c env) isConstructed(e *core.Expr) bool {
	e, _ = c.open(e)
	return e.Op == core.PowerSet || e.Op == core.Product || e.Op == core.FuncSet || e.Op == core.RecordSet || e.Op == core.SeqSet
}

func (c env) binder(e *core.Expr) func() value.Value {
	switch e.Op {
	case core.Choose:
		return c.choose(e)
	case core.Filter:
		return c.subsetsOfSize(e, c.filter(e))
	case core.Map:
		ev, collect := c.ev, c.collect(e)
		return func() value.Value { return ev.makeSet(e, collect()) }
	case core.BigUnion:
		return c.bigUnion(e)
	case core.Func:
		return c.tabulation(e)
	case core.RecFunc:
		return c.recursiveTabulation(e)
	case core.SelectSeq:
		return c.selectSeq(e)
	}
	return c.fold(e)
}

func (c env) choose(e *core.Expr) func() value.Value {
	ev, domain, suits := c.ev, c.domain(e.Args[0]), c.condition(e)
	var last value.Value
	visit := func(v value.Value) bool {
		last = v
		return suits(v)
	}
	return func() value.Value {
		set := domain.get()
		if sets, ok := set.(*collection); ok {
			return sets.choose(ev, e, suits)
		}
		if !ev.each(e.Args[0], set, visit) {
			fail(e, "no member of %s satisfies this CHOOSE", brief(set))
		}
		return last
	}
}

func (c env) filter(e *core.Expr) func() value.Value {
	ev, domain, keeps := c.ev, c.domain(e.Args[0]), c.condition(e)
	eager := func(set value.Value) value.Value { return ev.selection(e, set, keeps) }
	return c.eagerOrLazy(e, domain, eager, func(set value.Value) value.Value {
		return &subset{base: set, keeps: c.freeze(e).condition(e), text: e.String}
	})
}

// eagerOrLazy compiles a filter or a function over a domain. Over a set such as SUBSET S, TLC evaluates the body
// only where it is asked to. That shows only if the set is large or the body fails, so only then is it done here.
func (c env) eagerOrLazy(e *core.Expr, domain operand, eager, lazy func(set value.Value) value.Value) func() value.Value {
	ev, constructed := c.ev, c.isConstructed(e.Args[0])
	return func() (v value.Value) {
		set := domain.get()
		_, listed := set.(*value.Set)
		if listed && !constructed {
			return eager(set)
		}
		if (listed || sizeBound(e, set) <= tuning.EagerLimit) && ev.attempt(func() { v = eager(set) }) == nil {
			return v
		}
		return lazy(set)
	}
}

// collect compiles the list of the values that the body of a Map takes. The list is valid until the next push.
func (c env) collect(e *core.Expr) func() []value.Value {
	ev, n := c.ev, len(e.Bound)
	domains, slots := make([]operand, n), make([]*cell, n)
	for i, local := range e.Bound {
		domains[i] = c.domain(e.Args[i])
		c, slots[i] = c.bind(local)
	}
	var start int
	body := c.value(e.Args[n])
	loop := func() bool {
		ev.push(body.get())
		if len(ev.stack)-start > 2*MaxSize {
			ev.stack = append(ev.stack[:start], ev.makeSet(e, ev.pop(start)).Elems()...)
		}
		return false
	}
	for i := n - 1; i >= 0; i-- {
		inner, slot := loop, slots[i]
		visit := func(v value.Value) bool {
			slot.set(v)
			return inner()
		}
		loop = func() bool { return ev.each(e.Args[i], domains[i].get(), visit) }
	}
	return func() []value.Value {
		start = len(ev.stack)
		loop()
		return ev.pop(start)
	}
}

// bigUnion does not build the set of sets if it can help it, since they may be too large to list.
func (c env) bigUnion(e *core.Expr) func() value.Value {
	ev := c.ev
	switch sets, home := c.open(e.Args[0]); sets.Op {
	case core.Map:
		collect := home.collect(sets)
		return func() value.Value { return ev.unionOf(e, collect()) }
	case core.SetLit:
		list := home.list(sets.Args)
		return func() value.Value { return ev.unionOf(e, list()) }
	}
	return c.strict(e)
}

func (c env) selectSeq(e *core.Expr) func() value.Value {
	ev, seq, keeps := c.ev, c.value(e.Args[0]), c.condition(e)
	return func() value.Value {
		vals := ev.toSeq(e, seq.get()).Vals()
		start := len(ev.stack)
		for _, v := range vals {
			if keeps(v) {
				ev.push(v)
			}
		}
		return value.NewTuple(ev.pop(start)...)
	}
}

func (c env) fold(e *core.Expr) func() value.Value {
	ev, domain, base := c.ev, c.domain(e.Args[0]), c.value(e.Args[1])
	inner, member := c.bind(e.Bound[0])
	inner, sum := inner.bind(e.Bound[1])
	body := inner.value(e.Args[2])
	visit := func(v value.Value) bool {
		member.set(v)
		sum.stamp++
		sum.set(body.get())
		return false
	}
	return func() value.Value {
		set := domain.get()
		sum.set(base.get())
		ev.each(e.Args[0], set, visit)
		return sum.value
	}
}
