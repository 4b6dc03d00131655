package ic3

import (
	"context"
	"math/rand/v2"
	"slices"

	"kinduct/internal/core"
	"kinduct/internal/engine"
	"kinduct/internal/engine/witness"
	"kinduct/internal/value"
)

// firstSamples is how many states the first exploration looks for. Breadth finds what is near, and walks what is far.
const (
	firstSamples = 2000
	walkLength   = 150
)

// samples are reachable states within the constraints, each with a way to it. The goals are checked on them.
type samples struct {
	ctx      context.Context
	search   *search
	random   *rand.Rand
	monitors map[*engine.Goal]*witness.Monitor
	goals    []*engine.Goal

	states      []core.State
	parents     []int // -1 for an initial state
	index       map[uint64]int
	expanded    int
	partial     bool
	mostChoices int
}

func newSamples(ctx context.Context, s *search) *samples {
	return &samples{
		ctx: ctx, search: s, random: rand.New(rand.NewPCG(uint64(s.job.Options.Seed), 3)),
		monitors: map[*engine.Goal]*witness.Monitor{}, index: map[uint64]int{},
	}
}

func (s *samples) trace(at int) []core.State {
	var states []core.State
	for ; at >= 0; at = s.parents[at] {
		states = append(states, s.states[at])
	}
	slices.Reverse(states)
	return states
}

func (s *samples) stateAt(at int) core.State {
	if at < 0 {
		return nil
	}
	return s.states[at]
}

// add takes in a successor of a sample, or an initial state. It returns its place, or -1 if it is not kept.
func (s *samples) add(parent int, state core.State) int {
	before := s.stateAt(parent)
	for _, goal := range s.goals {
		if goal.Property == nil {
			continue
		}
		if s.monitors[goal] == nil {
			s.monitors[goal] = witness.NewMonitor(s.search.ev, goal.Property)
		}
		if violated, err := s.monitors[goal].Violates(before, state); violated || err != nil {
			s.suspect(goal, append(s.trace(parent), state))
		}
	}
	if inside, _ := s.search.ev.InModel(before, state); !inside { // the solver finds a failure here again
		return -1
	}
	var key uint64
	for _, v := range state {
		key = value.Mix(key + value.Hash(v))
	}
	if at, ok := s.index[key]; ok {
		if !slices.EqualFunc(state, s.states[at], value.Equal) {
			return -1
		}
		return at
	}
	s.index[key] = len(s.states)
	s.states, s.parents = append(s.states, state), append(s.parents, parent)
	return len(s.states) - 1
}

// suspect has a fault confirmed. Either way, the goal is not looked at again.
func (s *samples) suspect(goal *engine.Goal, trace []core.State) {
	s.search.confirm(goal, trace)
	s.goals = slices.DeleteFunc(slices.Clone(s.goals), func(other *engine.Goal) bool { return other == goal })
}

func (s *samples) suspectKind(kind engine.Kind, at int) {
	if i := slices.IndexFunc(s.goals, func(goal *engine.Goal) bool { return goal.Kind == kind }); i >= 0 {
		s.suspect(s.goals[i], s.trace(at))
	}
}

// expand adds the successors of a sample, or with -1 the initial states, and says if that was all of them.
func (s *samples) expand(at int) bool {
	var found []core.State
	collect := func(state core.State) bool {
		found = append(found, state)
		return len(found) < s.mostChoices
	}
	var err error
	if at < 0 {
		err = s.search.ev.Initial(collect)
	} else {
		err = s.search.ev.Successors(s.states[at], func(_ int, next core.State) bool { return collect(next) })
	}
	if err != nil {
		s.suspectKind(engine.Evaluation, at)
	} else if len(found) == 0 && at >= 0 {
		s.suspectKind(engine.Deadlock, at)
	}
	for _, state := range found {
		s.add(at, state)
	}
	return err == nil && len(found) < s.mostChoices
}

func (s *samples) stopped() bool {
	s.search.job.Pace()
	return s.ctx.Err() != nil || len(s.search.job.Board.Open()) == 0
}

func (s *samples) complete() bool { return !s.partial && s.expanded == len(s.states) }

func (s *samples) explore(n int) {
	defer s.search.job.Board.Stats().Time("ic3: sample")()
	s.goals, s.mostChoices = s.search.open(), n/2
	if s.partial || len(s.states) == 0 {
		s.expanded, s.partial = 0, !s.expand(-1)
	}
	for ; s.expanded < len(s.states) && len(s.states) < n && !s.stopped(); s.expanded++ {
		s.partial = !s.expand(s.expanded) || s.partial
	}
	if !s.complete() {
		s.wander(min(n, 20000), 5*min(n, 20000), func() int {
			if len(s.states) > 0 && s.random.IntN(2) == 0 {
				return s.random.IntN(len(s.states))
			}
			if state, _ := s.search.ev.RandomInitial(s.random); state != nil {
				return s.add(-1, state)
			}
			return -1
		})
	}
}

// wander takes random walks until it has so many new states or has tried so many steps.
func (s *samples) wander(states, attempts int, start func() int) {
	ev := s.search.ev
	for states += len(s.states); len(s.states) < states && attempts > 0 && !s.stopped(); attempts-- {
		for at, steps := start(), 0; at >= 0 && steps < walkLength; steps++ {
			next := -1
			for _, action := range s.random.Perm(len(ev.ActionNames())) {
				attempts--
				state, err := ev.RandomSuccessor(s.random, s.states[at], action)
				if err != nil {
					s.suspectKind(engine.Evaluation, at)
				} else if state != nil {
					if next = s.add(at, state); next >= 0 && next != at {
						break
					}
				}
			}
			if next < 0 || next == at {
				break
			}
			at = next
		}
	}
}

// extend adds a behaviour and what lies beyond its end. It says whether anything was new.
func (s *samples) extend(trace []core.State) bool {
	if _, err := s.search.ev.Replay(trace); err != nil {
		return false
	}
	s.goals = s.search.open()
	known, at := len(s.states), -1
	for _, state := range trace {
		if at = s.add(at, state); at < 0 {
			return false
		}
	}
	isNew := len(s.states) > known
	s.wander(firstSamples/4, 2*firstSamples, func() int { return at })
	return isNew
}
