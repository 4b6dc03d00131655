package eval

import (
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

func (c env) membership(e *core.Expr) test {
	var holds test
	if has := c.byParts(e, e.Args[1]); has != nil {
		x := c.value(e.Args[0])
		holds = func() bool { return has(x.get()) }
	} else {
		x, own := c.probe(e.Args[0])
		ev, set := c.ev, c.value(e.Args[1])
		holds = func() bool {
			v, s := x.get(), set.get()
			if _, listed := s.(*value.Set); !listed {
				v = own(v)
			}
			return ev.contains(e, s, v)
		}
	}
	if c.isConstructed(e.Args[1]) {
		return remember(c, e, holds)
	}
	return holds
}

func (c env) inclusion(e *core.Expr) test {
	ev, subset, has := c.ev, c.value(e.Args[0]), c.member(e, e.Args[1])
	outside := func(v value.Value) bool { return !has(v) }
	return func() bool { return !ev.each(e.Args[0], subset.get(), outside) }
}

// member compiles the test for membership in set. Errors are reported at `at`.
func (c env) member(at, set *core.Expr) func(value.Value) bool {
	if has := c.byParts(at, set); has != nil {
		return has
	}
	ev, s := c.ev, c.thunk(set)
	return func(v value.Value) bool { return ev.contains(at, s.get(), v) }
}

// byParts compiles a test for membership that does not build the set, or returns nil if there is none.
func (c env) byParts(at, set *core.Expr) func(value.Value) bool {
	c.count(set)
	if c.size > inlineLimit && set.Op == core.Call {
		return nil
	}
	e, c := c.open(set)
	switch e.Op {
	case core.Union:
		a, b := c.member(at, e.Args[0]), c.member(at, e.Args[1])
		return func(v value.Value) bool { return a(v) || b(v) }
	case core.Intersect:
		a, b := c.member(at, e.Args[0]), c.member(at, e.Args[1])
		return func(v value.Value) bool { return a(v) && b(v) }
	case core.Diff:
		a, b := c.member(at, e.Args[0]), c.member(at, e.Args[1])
		return func(v value.Value) bool { return a(v) && !b(v) }
	case core.Filter:
		a, keeps := c.member(at, e.Args[0]), c.condition(e)
		return func(v value.Value) bool { return a(v) && keeps(v) }
	case core.Range:
		lo, hi := c.value(e.Args[0]), c.value(e.Args[1])
		return func(v value.Value) bool { return inRange(at, v, lo.get(), hi.get()) }
	}
	return nil
}

// condition compiles the body of a binder of one name as a test of a value for that name.
func (c env) condition(e *core.Expr) func(value.Value) bool {
	inner, slot := c.bind(e.Bound[0])
	ev, body := c.ev, inner.test(e.Args[1])
	return func(v value.Value) bool {
		ev.tick()
		slot.set(v)
		return body()
	}
}

func inRange(at *core.Expr, v, lo, hi value.Value) bool {
	if compareInts(at, lo, hi) > 0 || !admits(at, v, value.KindInt) {
		return false
	}
	return compareInts(at, lo, v) <= 0 && compareInts(at, v, hi) <= 0
}

// admits says whether v can be in a set whose members are of this kind. It fails if v cannot be compared with them.
func admits(at *core.Expr, v value.Value, kind value.Kind) bool {
	k := v.Kind()
	if k != kind && k != value.KindModel && kind != value.KindModel {
		fail(at, "cannot look for %s, which is %s, in a set where a member is %s", brief(v), k, kind)
	}
	return k == kind
}

// contains is `v \in set`.
func (ev *Evaluator) contains(at *core.Expr, set, v value.Value) bool {
	listed, ok := set.(*value.Set)
	if !ok {
		return toLazy(at, set).has(ev, at, v)
	}
	if listed.Has(v) {
		return true
	}
	elems := listed.Elems()
	if len(elems) == 0 || !admits(at, v, elems[len(elems)-1].Kind()) {
		return false
	}
	return !value.IsPlain(v) && listed.Has(ev.plain(at, v))
}
