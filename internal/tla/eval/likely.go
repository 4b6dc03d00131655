package eval

import (
	"math/rand/v2"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
)

// VisitLikely is VisitSuccessors for one action, in a random order, for an instance in which not all can be
// enumerated. Of a large set that is not listed it tries only samples and guesses. Where those leave a
// quantifier undecided it ends with an *Unsupported, and another order may get further.
func (ev *Evaluator) VisitLikely(source *rand.Rand, state core.State, action int, yield func(next core.State) bool) error {
	key := searchKey{mode: random, action: action}
	unit := ev.idleSearch(key).env.unit
	defer func(usual float64) { unit.patience = usual }(unit.patience)
	unit.patience = tuning.EagerLimit
	return ev.find(key, request{from: state, random: source, found: func(_ *label, next core.State) bool { return !yield(next) }})
}
