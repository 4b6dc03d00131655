package eval

import (
	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// test is a compiled predicate.
type test = func() bool

// manner says whether \/ and \E stop at their first true case. In the guard of an action TLC does not: it
// follows each case as a branch of its own, and so meets the errors of them all.
type manner bool

const (
	briefly    manner = false
	thoroughly manner = true
)

func (c env) test(e *core.Expr) test { return c.predicate(e, briefly) }

func (c env) predicate(e *core.Expr, how manner) test {
	c.count(e)
	r := c.reads(e)
	if !r.has(branches) {
		how = briefly
	}
	if r.fixed() && how == briefly && !r.has(prints) {
		return c.truth(e)
	}
	return marking(c.ev, e, c.logic(e, how))
}

func (c env) truth(e *core.Expr) test {
	o := c.value(e)
	return func() bool { return toBool(e, o.get()) }
}

func toBool(at *core.Expr, v value.Value) bool {
	b, ok := v.(value.Bool)
	if !ok {
		failKind(at, "a Boolean", v)
	}
	return bool(b)
}

func (c env) logic(e *core.Expr, how manner) test {
	switch e.Op {
	case core.Let:
		return c.with(binding{defs: e.Defs}).predicate(e.Args[0], how)
	case core.LocalRef:
		if b := c.lookup(e); how == thoroughly && b.expr != nil && c.size < tuning.InlineLimit {
			return c.in(b.scope).predicate(b.expr, how)
		}
	case core.Call, core.CallParam:
		if def, home := c.callee(e); c.inlines(def) && (len(e.Args) > 0 || how == thoroughly && !c.isConstantDef(e)) {
			return c.enter(def, home, e.Args).predicate(def.Body, how)
		}
	case core.And:
		return all(c.predicates(e.Args, how))
	case core.Or:
		return some(c.predicates(e.Args, how), how)
	case core.Not:
		a := c.test(e.Args[0])
		return func() bool { return !a() }
	case core.Implies:
		a, b := c.test(e.Args[0]), c.predicate(e.Args[1], how)
		return func() bool { return !a() || b() }
	case core.Iff:
		a, b := c.test(e.Args[0]), c.test(e.Args[1])
		return func() bool { return a() == b() }
	case core.If:
		return conditional(c.test(e.Args[0]), c.predicate(e.Args[1], how), c.predicate(e.Args[2], how))
	case core.Case:
		pick, arms := c.cases(e)
		tests := c.predicates(arms, how)
		return func() bool { return tests[pick()]() }
	case core.Forall, core.Exists:
		return c.notedTest(e, how, func() test { return remember(c, e, c.quantifier(e, how)) })
	case core.Eq:
		if a, b, ok := core.SameOperands(e); ok {
			return c.sameness(e, a, b)
		} else if holds := c.compareCalculations(e); holds != nil {
			return holds
		}
		return c.equality(e, c.value(e.Args[0]), c.value(e.Args[1]))
	case core.In:
		return c.notedTest(e, how, func() test { return c.membership(e) })
	case core.Subseteq:
		return c.notedTest(e, how, func() test { return remember(c, e, c.inclusion(e)) })
	case core.Less, core.LessEq, core.Greater, core.GreaterEq:
		return c.comparison(e)
	case core.Unchanged:
		return c.unchanged(e.Args[0])
	case core.Square:
		a, same := c.test(e.Args[0]), c.unchanged(e.Args[1])
		return func() bool { return a() || same() }
	case core.Angle:
		a, same := c.test(e.Args[0]), c.unchanged(e.Args[1])
		return func() bool { return a() && !same() }
	case core.Enabled:
		return remember(c, e, c.enabled(e))
	}
	return c.truth(e)
}

// isConstantDef says that e is a definition that TLC evaluates before it starts, and so briefly.
func (c env) isConstantDef(e *core.Expr) bool {
	return e.Def != nil && !e.Def.Local && c.reads(e).fixed()
}

func (c env) predicates(es []*core.Expr, how manner) []test {
	tests := make([]test, len(es))
	for i, e := range es {
		tests[i] = c.predicate(e, how)
	}
	return tests
}

func conditional(cond, then, otherwise test) test {
	return func() bool {
		if cond() {
			return then()
		}
		return otherwise()
	}
}

func all(tests []test) test {
	switch len(tests) {
	case 1:
		return tests[0]
	case 2:
		a, b := tests[0], tests[1]
		return func() bool { return a() && b() }
	}
	return func() bool {
		for _, t := range tests {
			if !t() {
				return false
			}
		}
		return true
	}
}

func some(tests []test, how manner) test {
	return func() (holds bool) {
		for _, t := range tests {
			if t() {
				if how == briefly {
					return true
				}
				holds = true
			}
		}
		return holds
	}
}

func (c env) quantifier(e *core.Expr, how manner) test {
	ev, domain := c.ev, c.domain(e.Args[0])
	inner, slot := c.bind(e.Bound[0])
	body, exists := inner.predicate(e.Args[1], how), e.Op == core.Exists
	stopsEarly := !exists || how == briefly
	// A random search cannot afford to be thorough in a set that is not listed.
	hurries := stopsEarly || c.search != nil && c.search.mode == random
	// A member decides the quantifier if it is a witness of \E or a counterexample to \A.
	var decided bool
	visit := func(v value.Value) bool {
		slot.set(v)
		decided = body() == exists || decided
		return decided && hurries
	}
	return func() bool {
		set := domain.get()
		decided = false
		if listed, ok := set.(*value.Set); ok {
			for _, v := range listed.Elems() {
				ev.tick()
				slot.set(v)
				if body() == exists {
					if decided = true; stopsEarly {
						break
					}
				}
			}
		} else if sets, ok := set.(*collection); ok {
			decided = sets.those(ev, e, func(v value.Value) bool { slot.set(v); return body() == exists }) != nil
		} else if !hurries || !c.guess(e, set, visit) {
			if c.postpones(e, set) {
				refuse(e, "the set is too large to enumerate")
			}
			ev.each(e.Args[0], set, visit)
		}
		return decided == exists
	}
}

func (c env) equality(at *core.Expr, a, b operand) test {
	ev := c.ev
	if atom, ok := (*b.at).(*value.Atom); ok && at.Op == core.Eq && b.at == &at.Args[1].Value {
		return func() bool {
			v := a.get()
			if other, ok := v.(*value.Atom); ok && (other == atom || other.Class() == atom.Class()) {
				return other == atom
			}
			return ev.equal(at, v, atom)
		}
	}
	return func() bool { return ev.equal(at, a.get(), b.get()) }
}

// sameness compiles ToString(a) = ToString(b). Each plain value has a text of its own, so none need be written.
func (c env) sameness(at, a, b *core.Expr) test {
	ev, left, right := c.ev, c.value(a), c.value(b)
	return func() bool {
		x := ev.listSmall(at, left.get())
		y := ev.listSmall(at, right.get())
		if value.IsPlain(x) && value.IsPlain(y) {
			return value.Equal(x, y)
		}
		return x.String() == y.String()
	}
}

// unchanged compiles e' = e, part by part.
func (c env) unchanged(e *core.Expr) test {
	var tests []test
	for part, home := range c.parts(e) {
		tests = append(tests, home.equality(e, home.value(part), home.prime().value(part)))
	}
	return all(tests)
}

// parts yields the leaves of a nest of tuples, such as the variables in `vars`.
func (c env) parts(e *core.Expr) func(yield func(*core.Expr, env) bool) {
	return func(yield func(*core.Expr, env) bool) {
		c.count(e)
		tuple, home := c.open(e)
		if tuple.Op != core.Tuple {
			yield(e, c)
			return
		}
		for _, arg := range tuple.Args {
			for part, scope := range home.parts(arg) {
				if !yield(part, scope) {
					return
				}
			}
		}
	}
}

func (c env) comparison(e *core.Expr) test {
	if holds := c.compareCalculations(e); holds != nil {
		return holds
	}
	a, b := c.value(e.Args[0]), c.value(e.Args[1])
	accepts := orderings[e.Op]
	return func() bool { return accepts[1+compareInts(e, a.get(), b.get())] }
}

// orderings says which of less, equal and greater make each comparison true.
var orderings = map[core.Op][3]bool{
	core.Eq:        {false, true, false},
	core.Less:      {true, false, false},
	core.LessEq:    {true, true, false},
	core.Greater:   {false, false, true},
	core.GreaterEq: {false, true, true},
}

// equal is `a = b`.
func (ev *Evaluator) equal(at *core.Expr, a, b value.Value) bool {
	switch x := a.(type) {
	case *value.Atom:
		if y, ok := b.(*value.Atom); ok && x.Class() == y.Class() {
			return x == y
		}
	case value.Int:
		if y, ok := b.(value.Int); ok {
			return x == y
		}
	case *value.Set:
		if y, ok := b.(*value.Set); ok && x.Len() != y.Len() {
			return false
		}
	}
	if a.Kind() == b.Kind() && !(value.IsPlain(a) && value.IsPlain(b)) {
		if a.Kind() == value.KindSet {
			return ev.equalSets(at, a, b)
		}
		a, b = ev.plain(at, a), ev.plain(at, b)
	}
	if value.Equal(a, b) {
		return true
	}
	if _, _, clash := value.Clash(a, b); clash {
		failClash(at, a, b)
	}
	return false
}
