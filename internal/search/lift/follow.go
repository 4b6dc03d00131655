package lift

// For each step of the small trace, a follower takes the same action to the successor that is nearest to the
// target. Then it goes on for as long as a step gets nearer: by the same action if it can, and else by any,
// since a member with a role of its own is copied by other actions than it takes itself.

import (
	"math/rand/v2"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

// stage is a state of the small trace as it would look in the large instance, and the action that led to it.
type stage struct {
	target core.State
	action int
}

// follower walks through the large instance by one guide.
type follower struct {
	guide
	ev     *eval.Evaluator
	random *rand.Rand
	stages []stage // those that are left

	states []core.State
	work   uint64
	// The first of the stages has begun if gap is positive.
	gap  int // from the last state to its target
	gain int // how much nearer the last step got
}

func (f *follower) hasArrived() bool { return len(f.stages) == 0 }

func (f *follower) isLike(other *follower) bool {
	sameTarget := func(a, b stage) bool { return a.target.Equal(b.target) }
	return len(f.hidden) == len(other.hidden) && slices.EqualFunc(f.stages, other.stages, sameTarget)
}

// advance takes a step, or ends a stage. It returns false if the follower is lost.
func (f *follower) advance() bool {
	defer func(before uint64) { f.work += f.ev.Work() - before }(f.ev.Work())
	var found *nearest
	switch {
	case len(f.states) == 0:
		found = f.initial()
	case f.gap == 0:
		found = f.successor(f.stages[0].action, 0, tuning.ManyOrders)
	default:
		if found = f.nearer(); found == nil {
			f.stages, f.gap = f.stages[1:], 0
			return true
		}
	}
	if found.best == nil {
		return false
	}
	f.states, f.gap, f.gain = append(f.states, found.best), found.gap, found.start-found.gap
	if f.gap == 0 || len(f.states) == 1 {
		f.stages, f.gap = f.stages[1:], 0
	}
	return true
}

func (f *follower) initial() *nearest {
	n := &nearest{guide: f.guide, target: f.stages[0].target}
	f.ev.Budget(tuning.LiftInitialWork)
	defer f.ev.Budget(0)
	if initial, _ := f.ev.IsInitial(n.target); initial {
		n.best = n.target
	} else {
		_ = f.ev.VisitInitial(n.offer) // the states before a failure serve as well
	}
	return n
}

// nearer finds a step that gets nearer to the target, or nil. Where each of a thousand members takes the same
// step, the first that gains as much as the last will do.
func (f *follower) nearer() *nearest {
	current, count := &f.stages[0], len(f.ev.ActionNames())
	for i := range count {
		action := (current.action + i) % count
		if n := f.successor(action, f.gap-max(f.gain, 1), tuning.FewOrders); n.best != nil && n.gap < f.gap {
			current.action = action
			return n
		}
	}
	return nil
}

// successor looks for the successor that is nearest to the target, or the first that is within enough.
func (f *follower) successor(action, enough, orders int) *nearest {
	n := &nearest{guide: f.guide, target: f.stages[0].target, enough: max(enough, 0)}
	n.measureFrom(f.states[len(f.states)-1])
	for range orders {
		if err := f.ev.VisitLikely(f.random, n.from, action, n.offer); err == nil || n.best != nil {
			break
		}
	}
	return n
}

// nearest keeps the best of the states that it is offered.
type nearest struct {
	guide
	target core.State
	enough int

	from  core.State // nil for initial states
	gaps  []int      // of each variable in from
	start int        // their sum

	best        core.State
	gap, offers int
}

func (n *nearest) measureFrom(from core.State) {
	n.from, n.gaps = from, make([]int, len(from))
	for i, v := range from {
		n.gaps[i] = n.distance(v, n.target[i])
		n.start += n.gaps[i]
	}
}

func (n *nearest) offer(state core.State) (more bool) {
	gap, moved := 0, false
	for i, v := range state {
		if n.from != nil && value.Equal(v, n.from[i]) {
			gap += n.gaps[i]
		} else {
			gap, moved = gap+n.distance(v, n.target[i]), true
		}
	}
	if moved && (n.best == nil || gap < n.gap) {
		n.best, n.gap = slices.Clone(state), gap
	}
	n.offers++
	return (n.best == nil || n.gap > n.enough) && n.offers < tuning.LiftChoices
}
