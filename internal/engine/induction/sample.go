package induction

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"kinduct/internal/core"
	"kinduct/internal/engine"
	"kinduct/internal/engine/lift"
	"kinduct/internal/engine/witness"
	"kinduct/internal/eval"
	"kinduct/internal/value"
)

// sampler gathers reachable states of one instance: the nearest ones breadth first, and then the deep ones by
// random walks. Each walk favours some actions at random, and all favour those that have seldom been possible.
type sampler struct {
	job    *engine.Job
	ev     *eval.Evaluator
	random *rand.Rand

	states     []core.State // within the constraints
	parents    []int        // -1 for an initial state
	seen       map[uint64]int
	expanded   int          // by the breadth-first search
	starts     int          // how many of the first states are initial
	partial    bool         // the breadth-first search has left something out
	approached map[int]bool // the states that approach has expanded
	taken      []int

	monitors map[*engine.Goal]*witness.Monitor
	// faults holds, for a goal, states that lead to what looks like a fault.
	faults map[*engine.Goal][]core.State
}

func newSampler(ctx context.Context, job *engine.Job, instance *core.Instance) *sampler {
	s := &sampler{
		job: job, ev: eval.New(ctx, instance), random: rand.New(rand.NewPCG(uint64(job.Options.Seed), 1)),
		seen: map[uint64]int{}, approached: map[int]bool{}, monitors: map[*engine.Goal]*witness.Monitor{}, faults: map[*engine.Goal][]core.State{},
	}
	s.taken = make([]int, len(s.ev.ActionNames()))
	for _, goal := range job.Board.Goals() {
		if goal.Property != nil {
			s.monitors[goal] = witness.NewMonitor(s.ev, goal.Property)
		}
	}
	return s
}

// isComplete says that every reachable state is a sample.
func (s *sampler) isComplete() bool {
	return !s.partial && s.starts > 0 && s.expanded == len(s.states)
}

// grow gathers about n more states.
func (s *sampler) grow(ctx context.Context, n int) {
	defer s.job.Board.Stats().Time("sample")()
	goal := len(s.states) + n
	if len(s.states) == 0 {
		s.start(n / 4)
	}
	for wide := len(s.states) + n/5; len(s.states) < wide && s.expanded < len(s.states) && ctx.Err() == nil; s.expanded++ {
		s.expand(s.expanded, n)
	}
	for steps := 0; len(s.states) < goal && steps < 3*n && s.starts > 0 && !s.isComplete() && ctx.Err() == nil; {
		steps += 1 + s.walk()
		s.job.Pace()
	}
}

func (s *sampler) start(most int) {
	count := 0
	err := s.ev.Initial(func(state core.State) bool {
		s.add(-1, state)
		count++
		return count < most
	})
	if s.partial = err != nil || count >= most; s.partial {
		for range most {
			if state, _ := s.ev.RandomInitial(s.random); state != nil {
				s.add(-1, state)
			}
		}
	}
	s.noteError(err, -1, nil)
	s.starts = len(s.states)
}

func (s *sampler) expand(at, most int) {
	count := 0
	err := s.ev.Successors(s.states[at], func(_ int, next core.State) bool {
		s.add(at, next)
		count++
		return count < most
	})
	s.partial = s.partial || err != nil || count >= most
	if s.noteError(err, at, nil); err == nil && count == 0 {
		s.note(engine.Deadlock, at, nil)
	}
}

// approach searches for a state, best first, from the samples that are nearest to it. It gives the nearest of
// the new states.
func (s *sampler) approach(ctx context.Context, target core.State, expansions int) (near []core.State) {
	if s.isComplete() {
		return nil
	}
	defer s.job.Board.Stats().Time("sample")()
	type candidate struct{ at, gap int }
	var queue, met []candidate
	measure := func(from int) (found []candidate) {
		for at := from; at < len(s.states); at++ {
			if !s.approached[at] {
				found = append(found, candidate{at, lift.Distance(s.states[at], target)})
			}
		}
		return found
	}
	nearest := func(list []candidate, n int) []candidate {
		slices.SortStableFunc(list, func(a, b candidate) int { return a.gap - b.gap })
		return list[:min(n, len(list))]
	}
	queue = nearest(measure(s.expanded), expansions)
	known := len(s.states)
	for ; expansions > 0 && len(queue) > 0 && ctx.Err() == nil; expansions-- {
		from := len(s.states)
		s.approached[queue[0].at] = true
		s.expand(queue[0].at, maxBranching)
		found := measure(from)
		met, queue = append(met, found...), nearest(append(found, queue[1:]...), expansions)
	}
	// The others are forgotten, but for the parents that paths go through.
	keep := map[int]bool{}
	for _, c := range nearest(met, 2*len(met)/10+20) {
		for at := c.at; at >= known && !keep[at]; at = s.parents[at] {
			keep[at] = true
		}
	}
	s.forget(known, keep)
	return s.states[known:]
}

// forget removes the states from an index on, other than those to keep.
func (s *sampler) forget(from int, keep map[int]bool) {
	states, parents := slices.Clone(s.states[from:]), slices.Clone(s.parents[from:])
	s.states, s.parents = s.states[:from], s.parents[:from]
	moved := map[int]int{}
	for i, state := range states {
		delete(s.seen, state.Hash())
		delete(s.approached, from+i)
		if !keep[from+i] {
			continue
		}
		parent := parents[i]
		if parent >= from {
			parent = moved[parent]
		}
		moved[from+i], s.seen[state.Hash()] = len(s.states), len(s.states)
		s.states, s.parents = append(s.states, state), append(s.parents, parent)
	}
}

const maxBranching = 60

// walk takes random steps from a sample, mostly an initial one, and says how many. Counters that can always grow
// would take up most of the steps, so most walks let the integers pass their peak only a few times.
func (s *sampler) walk() (steps int) {
	at := s.random.IntN(s.starts)
	if s.random.IntN(3) == 0 {
		at = s.random.IntN(len(s.states))
	}
	favour := make([]float64, len(s.taken))
	for i := range favour {
		favour[i] = math.Exp(1.2*s.random.NormFloat64()) / math.Sqrt(float64(1+s.taken[i]))
	}
	rises, ceiling := []int{1, 2, 2, 3, 3, 4, math.MaxInt}[s.random.IntN(7)], peak(s.states[at], true)
	if at >= s.starts && rises < math.MaxInt {
		rises /= 3
	}
	for length := 8 + s.random.IntN(16+3*len(favour)); steps < length && at >= 0; steps++ {
		action, next, err := s.step(s.states[at], favour, func(next core.State) bool { return rises > 0 || peak(next, true) <= ceiling })
		if s.noteError(err, at, nil); next == nil {
			break
		}
		if height := peak(next, true); height > ceiling {
			rises, ceiling = rises-1, height
		}
		s.taken[action]++
		at = s.add(at, next)
	}
	return steps
}

// step takes some action that changes the state, or gives nil.
func (s *sampler) step(state core.State, favour []float64, allowed func(core.State) bool) (action int, next core.State, err error) {
	left, total := slices.Clone(favour), 0.0
	for _, weight := range left {
		total += weight
	}
	for range favour {
		pick := s.random.Float64() * total
		for i, weight := range left {
			if weight > 0 {
				if action, pick = i, pick-weight; pick < 0 {
					break
				}
			}
		}
		// An action that has stuttered may do better at a second try.
		for range 2 {
			if next, err = s.ev.RandomSuccessor(s.random, state, action); next == nil {
				break
			} else if !slices.EqualFunc(state, next, value.Equal) && allowed(next) {
				return action, next, nil
			}
		}
		if err != nil {
			break
		}
		total, left[action] = total-left[action], 0
	}
	return 0, nil, err
}

// add takes in the result of a step, and gives its index, or -1 if it is outside the constraints.
func (s *sampler) add(parent int, state core.State) int {
	var before core.State
	if parent >= 0 {
		before = s.states[parent]
	}
	key := state.Hash()
	at, known := s.seen[key]
	for goal, monitor := range s.monitors {
		violated, err := monitor.StepViolates(before, state)
		if !known && !violated && err == nil {
			violated, err = monitor.StateViolates(state)
		}
		if (violated || err != nil) && s.faults[goal] == nil {
			s.faults[goal] = s.pathTo(parent, state)
		}
	}
	if inside, err := s.ev.InModel(before, state); !inside {
		s.noteError(err, parent, state)
		return -1
	}
	if !known {
		at, s.seen[key] = len(s.states), len(s.states)
		s.states, s.parents = append(s.states, state), append(s.parents, parent)
	}
	return at
}

func (s *sampler) noteError(err error, at int, next core.State) {
	if _, isFault := err.(*eval.Error); isFault {
		s.note(engine.Evaluation, at, next)
	}
}

func (s *sampler) note(kind engine.Kind, at int, next core.State) {
	for _, goal := range s.job.Board.Goals() {
		if goal.Kind == kind && s.faults[goal] == nil {
			s.faults[goal] = s.pathTo(at, next)
		}
	}
}

// pathTo gives the states up to a sample, and then next unless that is nil. The result is never nil.
func (s *sampler) pathTo(at int, next core.State) []core.State {
	path := []core.State{}
	if next != nil {
		path = append(path, next)
	}
	for ; at >= 0; at = s.parents[at] {
		path = append(path, s.states[at])
	}
	slices.Reverse(path)
	return path
}

// wander gives states that follow from one that need not be reachable.
func (s *sampler) wander(from core.State, walks, length int) (states []core.State) {
	favour := make([]float64, len(s.taken))
	for range walks {
		for i := range favour {
			favour[i] = math.Exp(s.random.NormFloat64())
		}
		state := from
		for range length {
			_, next, _ := s.step(state, favour, func(core.State) bool { return true }) // a step that fails ends the walk, as does none
			if next == nil {
				break
			}
			if inside, _ := s.ev.InModel(state, next); !inside {
				break
			}
			state, states = next, append(states, next)
		}
	}
	return states
}
