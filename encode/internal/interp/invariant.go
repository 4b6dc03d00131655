package interp

// An induction shows a predicate of one encoding of a state, a successor, and then takes it as given of another, the
// arbitrary state. It may take "no failure" as given only if the first encoding had all the failures of the second.
// But a successor is often more concrete: its recursions end by themselves, and its sets have an order.
//
// So here every search tries all members, as it must in a set that is not listed. Any other failure that depends on
// the encoding is counted as overstated, and a predicate that has one is given only where it does not fail.

import (
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/core"
)

// Invariant evaluates a closed state predicate for an induction. If shown holds of any encoding of a state,
// the predicate is true there, and given holds of every encoding of that state.
func (in *Interp) Invariant(e *core.Expr, now *State) (shown, given *smt.Term) {
	if now.twin == nil {
		now.twin = &State{Values: now.Values}
	}
	in.Exhaustive = true
	defer func() { in.Exhaustive = false }()
	before := in.Overstated
	holds, fails := in.Holds(e, now.twin, nil)
	if shown = in.And(holds, in.Not(fails)); in.Overstated > before {
		return shown, in.Or(holds, fails)
	}
	return shown, shown
}
