package eval

// A \cdot B is a search for the steps of A into a state of its own, from each of which B goes on. That state is bound,
// so it takes nothing from the conjuncts around the composition, and the next state takes nothing from it.

import "kinduct/internal/tla/core"

// composedAction compiles A \cdot B, to be followed by rest.
func (c env) composedAction(e *core.Expr, rest step) step {
	return c.compose(e, c.search.mode == random, func(second env) step { return second.act(e.Args[1], rest) })
}

// composedTest compiles A \cdot B where the next state is known. It may miss no step of A, even in a random search.
func (c env) composedTest(e *core.Expr) test {
	return c.compose(e, false, func(second env) step { return second.test(e.Args[1]) })
}

func (c env) compose(e *core.Expr, atRandom bool, compileSecond func(env) step) step {
	if c.reads(e).has(substitutes) {
		return func() bool {
			refuse(e, `\cdot is not supported on a variable for which an INSTANCE puts an expression`)
			return false
		}
	}
	between := c.ev.newBank(true)
	s := &search{state: between}
	if atRandom {
		s.mode = random
	}
	second := compileSecond(env{&frame{unit: c.unit, now: between, next: c.next, search: c.search, isSecond: true}, c.scope})
	needed := c.reads(e.Args[1]).vars
	first := env{&frame{unit: c.unit, now: c.now, next: between, search: s}, c.scope}.act(e.Args[0], func() bool {
		for _, i := range needed {
			if between.values[i] == nil {
				refuse(e, `the action before \cdot gives no next value to %s; set it, or add it to UNCHANGED`, c.ev.instance.Variables[i].Name)
			}
		}
		return second()
	})
	return func() bool {
		if atRandom {
			s.random = c.search.random
		}
		c.now.build()
		between.load(nil)
		return first()
	}
}
