package eval

// ENABLED I!A, written outside the instance, asks for next values of the spec's variables that make the substitutes
// behave as A says. With n <- 3 - x, no conjunct of (3 - x)' = n + 1 gives x' a value, and TLC stops with an error.
// Here the answer is FALSE if A has no step even with the substitutes free, and TRUE if a next state is found that
// satisfies it. Both are exact. If neither shows, the result is Unsupported.

import (
	"errors"
	"iter"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// unboundSubstitutes lists the substitutes that the action of an ENABLED reaches, and that it does not bind.
func (c env) unboundSubstitutes(enabled *core.Expr) (found []*core.Def) {
	var visit func(e *core.Expr, c env)
	visit = func(e *core.Expr, c env) {
		if !c.reads(e).has(substitutes) {
			return
		}
		core.WalkCalls(e, func(e *core.Expr) bool {
			if e.Op == core.Call && e.Def.Substitute && !slices.Contains(enabled.Defs, e.Def) {
				found = union(found, []*core.Def{e.Def})
			}
			return e.Op != core.Call || !e.Def.Substitute
		})
		for _, local := range c.ev.analysis.of(e).locals {
			if b := c.scope.find(local); b != nil && b.expr != nil {
				visit(b.expr, c.in(b.scope))
			}
		}
	}
	visit(enabled.Args[0], c)
	return found
}

func (c env) throughMapping(e *core.Expr, mapped []*core.Def, search test) test {
	ev, next := c.ev, c.ev.newBank(true)
	// One slot cannot stand for a substitute at several arguments.
	free := slices.DeleteFunc(slices.Clone(mapped), func(def *core.Def) bool { return len(def.Params) > 0 })
	relaxed := deferred(func() test { return c.hasStep(e, slices.Concat(e.Defs, free)) })
	satisfies := deferred(func() test { return env{&frame{unit: c.unit, now: c.now, next: next}, c.scope}.test(e.Args[0]) })
	return func() (holds bool) {
		err := ev.attempt(func() { holds = search() })
		if failure, ok := errors.AsType[*Error](err); err == nil {
			return holds
		} else if !ok || !failure.unset {
			panic(err)
		}
		if ev.attempt(func() { holds = relaxed() }) == nil && !holds {
			return false
		}
		for candidate := range ev.candidates(slices.Clone(c.now.values)) {
			if next.load(candidate); ev.attempt(func() { holds = satisfies() }) == nil && holds {
				return true
			}
		}
		refuse(e, "cannot tell whether this action is enabled, since the instance maps its variables to expressions; "+
			"state the fairness or the ENABLED inside the instantiated module")
		return false
	}
}

// candidates yields likely next states: the successors of a state, the states that differ from it a little, and then
// the nearest that can be reached from it or from the start.
func (ev *Evaluator) candidates(from core.State) iter.Seq[core.State] {
	return func(yield func(core.State) bool) {
		if ev.isScout || slices.Contains(from, nil) {
			return
		}
		if ev.scout == nil {
			ev.scout = New(ev.ctx, ev.instance)
			ev.scout.isScout = true
		}
		queue, seen, going := []core.State{from}, map[uint64]bool{from.Hash(): true}, yield(from)
		offer := func(state core.State) bool {
			if going && !seen[state.Hash()] {
				seen[state.Hash()], queue = true, append(queue, state)
				going = yield(state) && len(queue) < tuning.MappedCandidates
			}
			return going
		}
		for i := 0; going && i < len(queue); i++ {
			// An error only ends the list of one state's successors.
			_ = ev.scout.Successors(queue[i], func(_ int, next core.State) bool { return offer(next) })
			if i > 0 {
				continue
			}
			for index, v := range from {
				for near := range nearby(v) {
					changed := slices.Clone(from)
					if changed[index] = near; going && !yield(changed) {
						return
					}
				}
			}
			_ = ev.scout.Initial(offer)
		}
	}
}

// nearby yields the values that differ from v in one Boolean, or by at most 2 in one integer.
func nearby(v value.Value) iter.Seq[value.Value] {
	return func(yield func(value.Value) bool) {
		switch v := v.(type) {
		case value.Bool:
			yield(!v)
		case value.Int:
			_ = yield(v+1) && yield(v-1) && yield(v+2) && yield(v-2)
		case *value.Func:
			for i, part := range v.Vals() {
				for near := range nearby(part) {
					if !yield(v.Replace(i, near)) {
						return
					}
				}
			}
		}
	}
}
