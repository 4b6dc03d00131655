package simulate

import (
	"cmp"
	"context"
	"slices"

	"kinduct/internal/core"
	"kinduct/internal/engine/witness"
	"kinduct/internal/eval"
)

// SampleOptions says how to sample. The zero value is usable.
type SampleOptions struct {
	Limit int // the most states; 0 is 5,000
	Seed  int64
	Pace  func() // called now and then; may be nil
}

// Samples are distinct reachable states within the constraints. SYMMETRY and VIEW play no part.
type Samples struct {
	// States starts with a breadth-first prefix, and a state's parent comes before it.
	States []core.State
	// Exhaustive says that these are all such states, and that no step from them fails to evaluate.
	Exhaustive bool
	// Err is the first error met, or else a limit, and ErrAt the state whose steps raised it: -1 for Init.
	Err   error
	ErrAt int

	parents []int
}

// Path returns a behaviour that ends in States[i], which is empty for -1.
func (s *Samples) Path(i int) (path []core.State) {
	for ; i >= 0; i = s.parents[i] {
		path = append(path, s.States[i])
	}
	slices.Reverse(path)
	return path
}

const (
	// workPerState bounds the evaluator's work, for each state that is asked for, in each of the two stages.
	workPerState  = 4000
	stepsPerState = 64 // bounds the steps in the same way
	longestWalk   = 48
)

// Sample returns diverse reachable states, at a cost in proportion to the limit. If a breadth-first search does
// not end within it, a third of the states are its first, and the rest lie on random walks. The error is the context's.
func Sample(ctx context.Context, instance *core.Instance, options SampleOptions) (*Samples, error) {
	ev := eval.New(ctx, instance)
	ev.Pace = options.Pace
	s := &sampler{ctx: ctx, walker: newWalker(ev, options.Seed), limit: cmp.Or(options.Limit, 5000), index: map[uint64]int{}}
	ev.Budget(uint64(s.limit) * workPerState)
	if s.Exhaustive = s.searchBreadthFirst(); !s.Exhaustive {
		ev.Budget(uint64(s.limit) * workPerState)
		s.truncate(s.limit / 3)
		s.wander()
	}
	return &s.Samples, ctx.Err()
}

type sampler struct {
	Samples
	*walker
	ctx   context.Context
	limit int
	index map[uint64]int
	spent bool // the budget of the stage is used up
}

// add returns the place of next, a successor of the state at parent, or -1 if it is outside the constraints.
func (s *sampler) add(parent int, next core.State) int {
	var state core.State
	if parent >= 0 {
		state = s.States[parent]
	}
	if inside, err := s.ev.InModel(state, next); !inside {
		s.note(parent, err)
		return -1
	}
	hash := next.Hash()
	at, known := s.index[hash]
	if !known {
		at = len(s.States)
		s.index[hash], s.States, s.parents = at, append(s.States, slices.Clone(next)), append(s.parents, parent)
	}
	return at
}

func (s *sampler) note(at int, err error) {
	switch {
	case err == nil:
	case err == eval.ErrBudget || s.ctx.Err() != nil:
		s.spent = true
	case s.Err == nil || witness.IsFault(err) && !witness.IsFault(s.Err):
		s.Err, s.ErrAt = err, at
	}
}

func (s *sampler) searchBreadthFirst() (complete bool) {
	at, steps := -1, 0
	visit := func(next core.State) bool {
		s.add(at, next)
		steps++
		s.spent = s.spent || len(s.States) > s.limit || steps > stepsPerState*s.limit
		return !s.spent
	}
	s.note(at, s.ev.VisitInitial(visit))
	for at = 0; at < len(s.States) && !s.spent; at++ {
		s.note(at, s.ev.VisitSuccessors(s.States[at], func(_ int, next core.State) bool { return visit(next) }))
	}
	return !s.spent && s.Err == nil
}

func (s *sampler) truncate(size int) {
	size = min(max(size, s.ErrAt+1), len(s.States))
	for _, state := range s.States[size:] {
		delete(s.index, state.Hash())
	}
	s.States, s.parents, s.spent = s.States[:size], s.parents[:size], false
}

// wander starts each walk from an initial state or, as often, from a state that it already has.
func (s *sampler) wander() {
	for steps := 0; len(s.States) < s.limit && steps < 8*s.limit && !s.spent; steps++ {
		at := -1
		if len(s.States) > 0 && s.random.IntN(2) == 0 {
			at = s.random.IntN(len(s.States))
		} else if state, err := s.start(); state != nil {
			at = s.add(-1, state)
		} else {
			s.note(-1, err)
		}
		for length := s.random.IntN(longestWalk); at >= 0 && length >= 0 && len(s.States) < s.limit; length-- {
			from, to := at, -1
			taken := s.step(s.States[from], func(err error) { s.note(from, err) }, func(next core.State) bool {
				to = s.add(from, next)
				return to >= 0 && to != from
			})
			if steps, at = steps+1, to; taken == nil {
				break
			}
		}
	}
}
