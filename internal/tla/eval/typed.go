package eval

import (
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// typed is a direct-mapped table of values that were found in sets such as [a : S] and Seq(S). A type invariant asks
// that of every part of every state, and a step changes few of the parts.
type typed [1 << 12]struct {
	set    lazySet
	member value.Value
}

// typedAfter is the questions before there is a table.
const typedAfter = 1 << 10

func (ev *Evaluator) lazyContains(at *core.Expr, set lazySet, v value.Value) bool {
	hash, plain := value.Summary(v)
	if !plain || v.Kind() < value.KindSet {
		return set.has(ev, at, v)
	}
	if ev.typed == nil {
		if ev.typedAsked++; ev.typedAsked < typedAfter {
			return set.has(ev, at, v)
		}
		ev.typed = new(typed)
	}
	slot := &ev.typed[hash%uint64(len(ev.typed))]
	if slot.set == set && value.Equal(slot.member, v) {
		return true
	}
	holds := set.has(ev, at, v)
	if holds {
		slot.set, slot.member = set, v
	}
	return holds
}
