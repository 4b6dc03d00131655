package eval

import (
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/delta"
	"kinduct/internal/tla/value"
)

// question is locate for a path, and for a filter of a path or the size of one.
func (c env) question(e *core.Expr) func() *delta.Probe {
	switch e.Op {
	case core.Filter:
		return c.census(e, delta.Which, briefly)
	case core.Cardinality:
		if filter, home := c.open(e.Args[0]); filter.Op == core.Filter {
			return home.census(filter, delta.HowMany, briefly)
		}
		return nil
	}
	return c.locate(e)
}

// census compiles a filter of a path, a quantifier over one, or its inclusion in a constant set. It may return nil.
// The probe outlives this evaluation, so its condition has a frame of its own, and keeps the values of the names
// that are bound around it.
func (c env) census(e *core.Expr, tally delta.Tally, how manner) func() *delta.Probe {
	r := c.reads(e)
	if r.has(primes|prints|unkeyed|enables) || len(c.standIns) > 0 || e.Op == core.Subseteq && !c.reads(e.Args[1]).fixed() {
		return nil
	}
	set := c.locate(e.Args[0])
	if set == nil {
		return nil
	}
	own, recorder := c.ev.newEnv().in(c.scope), c.now.recorder
	own.now.recorder = recorder
	var test func(value.Value) bool
	compile := func() {
		if e.Op == core.Subseteq {
			test = own.member(e, e.Args[1])
			return
		}
		inner, slot := own.bind(e.Bound[0])
		body := inner.predicate(e.Args[1], how)
		test = func(member value.Value) bool {
			slot.set(member)
			return body()
		}
	}
	condition := func() delta.Condition {
		bound := make([]value.Value, len(r.cells))
		for i, cell := range r.cells {
			bound[i] = cell.value
		}
		return func(member value.Value) (holds, ok bool) {
			err := c.ev.attempt(func() {
				for i, cell := range r.cells {
					cell.set(bound[i])
				}
				if own.now.forget(); test == nil {
					compile()
				}
				holds = test(member)
			})
			return holds, err == nil
		}
	}
	recorder.polls++
	poll, salt := &delta.Poll{Tally: tally}, value.Mix(recorder.polls)
	return func() *delta.Probe {
		p := set()
		if p == nil || slices.ContainsFunc(r.cells, func(cell *cell) bool { return !value.IsPlain(cell.value) }) {
			return nil
		}
		name := salt
		for _, cell := range r.cells {
			name = value.Mix(name + value.Hash(cell.value))
		}
		return p.Census(poll, name, condition)
	}
}
