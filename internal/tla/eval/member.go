package eval

import (
	"kinduct/internal/base/tuning"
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
	part, inPart := c.open(e.Args[0])
	if whole, inWhole := c.open(e.Args[1]); part.Op == core.PowerSet && whole.Op == core.PowerSet {
		ev, a, b := c.ev, inPart.value(part.Args[0]), inWhole.value(whole.Args[0])
		return func() bool {
			members := anySet(e, a.get())
			return ev.includes(e, anySet(e, b.get()), members)
		}
	}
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
	if c.size > tuning.InlineLimit && set.Op == core.Call {
		return nil
	}
	e, c := c.open(set)
	switch e.Op {
	case core.Union, core.Intersect, core.Diff:
		// As in TLC both operands are evaluated, and so may fail, even if the first decides.
		a, b, second := c.member(at, e.Args[0]), c.member(at, e.Args[1]), c.operands(e.Args[1])
		decides, wanted := e.Op == core.Union, e.Op != core.Diff
		return func(v value.Value) bool {
			if a(v) != decides {
				return b(v) == wanted
			}
			for _, o := range second {
				o.get()
			}
			return decides
		}
	case core.Filter:
		// TLC filters a listed set whole, and any other only at the value that it looks for.
		a, keeps := c.member(at, e.Args[0]), c.condition(e)
		if c.isConstructed(e.Args[0]) {
			return func(v value.Value) bool { return a(v) && keeps(v) }
		}
		ev, base, whole := c.ev, c.thunk(e.Args[0]), c.thunk(e)
		return func(v value.Value) bool {
			if _, listed := base.get().(*value.Set); listed {
				return ev.contains(at, whole.get(), v)
			}
			return a(v) && keeps(v)
		}
	case core.Range:
		lo, hi := c.value(e.Args[0]), c.value(e.Args[1])
		return func(v value.Value) bool { return inRange(at, v, lo.get(), hi.get()) }
	}
	return nil
}

// operands compiles the sets that unions, intersections and differences make e from.
func (c env) operands(set *core.Expr) []operand {
	c.count(set)
	switch e, home := c.open(set); {
	case c.size < tuning.InlineLimit && (e.Op == core.Union || e.Op == core.Intersect || e.Op == core.Diff):
		return append(home.operands(e.Args[0]), home.operands(e.Args[1])...)
	case e.Op == core.Range:
		return home.values(e.Args)
	}
	return []operand{c.thunk(set)}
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

// contains is `v \in set`.
func (ev *Evaluator) contains(at *core.Expr, set, v value.Value) bool {
	listed, ok := set.(*value.Set)
	if !ok {
		return ev.lazyContains(at, toLazy(at, set), v)
	}
	if listed.Has(v) {
		return true
	}
	if listed.Len() == 0 {
		return false
	}
	if !value.IsPlain(v) {
		if last := listed.Elems()[listed.Len()-1]; last.Kind() != v.Kind() {
			return last.Kind() != value.KindModel && admits(at, v, last.Kind())
		}
		return ev.contains(at, listed, ev.plain(at, v))
	}
	ev.requireComparable(at, listed, v)
	return false
}
