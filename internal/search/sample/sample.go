// Package sample gathers reachable states of one instance, for engines that guess from them: the nearest states
// breadth first, and then deep ones by random walks. As in a fuzzer, a state that shows something new is notable,
// and further walks start from it. SYMMETRY and VIEW play no part.
package sample

import (
	"context"
	"math/rand/v2"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/kernel/witness"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/lift"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// Sampler holds distinct reachable states within the constraints. It is used by one goroutine.
type Sampler struct {
	Evaluator *eval.Evaluator

	job     *engine.Job
	random  *rand.Rand
	novelty *novelty

	nodes    []node
	seen     map[uint64]int
	notable  []int
	starts   int  // how many of the first nodes are initial
	expanded int  // how many the breadth-first search has been through
	partial  bool // it has left something out
	heedless bool // of what is new in a state
	steps    int
	taken    []int // by action

	monitors map[*engine.Goal]*witness.Monitor
	faults   map[*engine.Goal][]core.State
}

type node struct {
	state      core.State
	parent     int // -1 for an initial state
	notable    bool
	approached bool
	gain       float64 // how much it showed that was new, less for each walk from it
}

// New makes a sampler with no states, which watches for faults of the job's goals.
func New(ctx context.Context, job *engine.Job, instance *core.Instance) *Sampler {
	s := &Sampler{
		Evaluator: eval.New(ctx, instance), job: job, random: rand.New(rand.NewPCG(uint64(job.Options.Seed), 1)),
		seen: map[uint64]int{}, monitors: map[*engine.Goal]*witness.Monitor{}, faults: map[*engine.Goal][]core.State{},
	}
	s.Evaluator.Pace = job.Pace
	s.novelty, s.taken = newNovelty(s.Evaluator), make([]int, len(s.Evaluator.ActionNames()))
	for _, goal := range job.Board.Goals() {
		if goal.Property != nil {
			s.monitors[goal] = witness.NewMonitor(s.Evaluator, goal.Property)
		}
	}
	return s
}

// Complete says that every reachable state is a sample.
func (s *Sampler) Complete() bool { return !s.partial && s.starts > 0 && s.expanded == len(s.nodes) }

// Steps counts the steps that Grow has taken.
func (s *Sampler) Steps() int { return s.steps }

// States lists all the samples, an initial one first.
func (s *Sampler) States() []core.State {
	states := make([]core.State, len(s.nodes))
	for i, n := range s.nodes {
		states[i] = n.state
	}
	return states
}

// Notable lists the samples that stand for the rest, an initial one first, but for so many. The list only grows.
func (s *Sampler) Notable(skip int) (states []core.State) {
	for _, at := range s.notable[skip:] {
		states = append(states, s.nodes[at].state)
	}
	return states
}

// Fault gives the states that lead to what looks like a fault of a goal, for engine.Confirm.
func (s *Sampler) Fault(goal *engine.Goal) (states []core.State, found bool) {
	states, found = s.faults[goal]
	return states, found
}

// HasFault says that Fault has found one.
func (s *Sampler) HasFault(goal *engine.Goal) bool {
	_, found := s.faults[goal]
	return found
}

// Grow takes about so many more steps.
func (s *Sampler) Grow(ctx context.Context, steps int) {
	defer s.job.Board.Stats().Time("sample")()
	end := s.steps + steps
	if s.steps == 0 {
		s.start(steps / 4)
	}
	for wide := s.steps + steps/3; s.steps < wide && s.expanded < len(s.nodes) && ctx.Err() == nil; s.expanded++ {
		// Successors come cheaper in bulk than one by one.
		s.steps += 1 + s.expand(s.expanded)/4
	}
	for s.steps < end && s.starts > 0 && !s.Complete() && ctx.Err() == nil {
		s.steps += 1 + s.walk()
	}
	if s.Complete() && len(s.nodes) <= steps {
		for at := range s.nodes {
			s.promote(at)
		}
	}
}

func (s *Sampler) start(most int) {
	err := s.Evaluator.Initial(func(state core.State) bool {
		s.add(-1, state)
		s.steps++
		return s.steps < most
	})
	if s.partial = err != nil || s.steps >= most; s.partial {
		for range most {
			if state, _ := s.Evaluator.RandomInitial(s.random); state != nil {
				s.add(-1, state)
			}
		}
	}
	s.noteError(err, -1, nil)
	s.starts = len(s.nodes)
}

// expand adds the successors of a sample, and counts them.
func (s *Sampler) expand(at int) (count int) {
	var successors []core.State
	err := s.Evaluator.Successors(s.nodes[at].state, func(_ int, next core.State) bool {
		successors = append(successors, next)
		return len(successors) < tuning.SampleBranching
	})
	for _, next := range successors {
		s.add(at, next)
	}
	s.partial = s.partial || err != nil || len(successors) == tuning.SampleBranching
	if s.noteError(err, at, nil); err == nil && len(successors) == 0 {
		s.note(engine.Deadlock, at, nil)
	}
	return len(successors)
}

// Approach searches for a state, best first, from the samples that are nearest to it. The nearest that it meets
// become notable.
func (s *Sampler) Approach(ctx context.Context, target core.State, expansions int) {
	defer s.job.Board.Stats().Time("sample")()
	type candidate struct{ at, gap int }
	var queue []candidate
	offer := func(at int) {
		if !s.nodes[at].approached {
			queue = append(queue, candidate{at, lift.Distance(s.nodes[at].state, target)})
		}
	}
	for _, at := range s.notable {
		offer(at)
	}
	for ; expansions > 0 && len(queue) > 0 && len(s.notable) < len(s.nodes) && ctx.Err() == nil; expansions-- {
		slices.SortStableFunc(queue, func(a, b candidate) int { return a.gap - b.gap })
		best, known := queue[0].at, len(s.nodes)
		queue = queue[1:min(len(queue), expansions)]
		s.nodes[best].approached = true
		s.promote(best)
		s.expand(best)
		for at := known; at < len(s.nodes); at++ {
			offer(at)
		}
	}
}

func (s *Sampler) promote(at int) {
	if !s.nodes[at].notable {
		s.nodes[at].notable, s.notable = true, append(s.notable, at)
	}
}

// add takes in the result of a step, and gives its index, or -1 if it is outside the constraints.
func (s *Sampler) add(parent int, state core.State) int {
	var before core.State
	if parent >= 0 {
		before = s.nodes[parent].state
	}
	key := state.Hash()
	at, known := s.seen[key]
	for goal, monitor := range s.monitors {
		violated, err := monitor.StepViolates(before, state)
		if !known && !violated && err == nil {
			violated, err = monitor.StateViolates(state)
		}
		if violated || witness.IsFault(err) {
			s.noteFault(goal, parent, state)
		}
	}
	if inside, err := s.Evaluator.InModel(before, state); !inside {
		s.noteError(err, parent, state)
		return -1
	}
	if !known {
		at, s.seen[key] = len(s.nodes), len(s.nodes)
		s.nodes = append(s.nodes, node{state: state, parent: parent})
		if !s.heedless {
			s.nodes[at].gain = s.novelty.gain(before, state)
		}
		if s.nodes[at].gain > 0 || at < tuning.FewStates {
			s.promote(at)
		}
	}
	return at
}

func (s *Sampler) noteError(err error, at int, next core.State) {
	if witness.IsFault(err) {
		s.note(engine.Evaluation, at, next)
	}
}

func (s *Sampler) note(kind engine.Kind, at int, next core.State) {
	for _, goal := range s.job.Board.Goals() {
		if goal.Kind == kind {
			s.noteFault(goal, at, next)
		}
	}
}

// noteFault keeps a goal's first fault: the states up to a sample, and then next unless that is nil.
func (s *Sampler) noteFault(goal *engine.Goal, at int, next core.State) {
	if _, known := s.faults[goal]; known {
		return
	}
	path := s.Trace(at)
	if next != nil {
		path = append(path, next)
	}
	s.faults[goal] = path
}
