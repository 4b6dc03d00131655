package eval

import (
	"math/rand/v2"
	"slices"

	"kinduct/internal/tla/core"
)

// Initial yields the initial states, perhaps with repeats, until yield returns false.
func (ev *Evaluator) Initial(yield func(core.State) bool) error {
	return ev.VisitInitial(func(state core.State) bool { return yield(slices.Clone(state)) })
}

// VisitInitial is Initial with no allocation: a state is valid only until yield returns.
func (ev *Evaluator) VisitInitial(yield func(core.State) bool) error {
	return ev.VisitShare(0, 1, yield)
}

// VisitShare is VisitInitial for one of several shares, which together hold every initial state.
func (ev *Evaluator) VisitShare(share, shares int, yield func(core.State) bool) error {
	found := func(_ *label, state core.State) bool { return !yield(state) }
	return ev.find(searchKey{initial: true}, request{share: share, shares: shares, found: found})
}

// Successors yields the successors of state, perhaps with repeats, until yield returns false.
// It does not apply the model's constraints. An action is an index into ActionNames.
func (ev *Evaluator) Successors(state core.State, yield func(action int, next core.State) bool) error {
	return ev.VisitSuccessors(state, func(action int, next core.State) bool { return yield(action, slices.Clone(next)) })
}

// VisitSuccessors is Successors with no allocation: next is valid only until yield returns.
func (ev *Evaluator) VisitSuccessors(state core.State, yield func(action int, next core.State) bool) error {
	return ev.Expander(nil, yield)(state)
}

// Expander returns VisitSuccessors for any state. If known is not nil, it is first given the Hash of each
// successor, and if it returns true the successor is not even built.
func (ev *Evaluator) Expander(known func(action int, hash uint64) bool, yield func(action int, next core.State) bool) func(core.State) error {
	found := func(l *label, next core.State) bool { return !yield(l.action, next) }
	return func(state core.State) error {
		return ev.find(searchKey{action: everyAction, drafts: known != nil}, request{from: state, known: known, found: found})
	}
}

// RandomInitial returns some initial state, without enumerating large sets.
// It returns nil if it finds none, which does not show that there is none.
func (ev *Evaluator) RandomInitial(source *rand.Rand) (core.State, error) {
	return ev.findOne(searchKey{mode: random, initial: true}, nil, source)
}

// RandomSuccessor is RandomInitial for a successor of state by one action.
func (ev *Evaluator) RandomSuccessor(source *rand.Rand, state core.State, action int) (core.State, error) {
	return ev.findOne(searchKey{mode: random, action: action}, state, source)
}

func (ev *Evaluator) findOne(key searchKey, state core.State, source *rand.Rand) (one core.State, err error) {
	err = ev.find(key, request{from: state, random: source, found: func(_ *label, next core.State) bool {
		one = slices.Clone(next)
		return true
	}})
	return one, err
}
