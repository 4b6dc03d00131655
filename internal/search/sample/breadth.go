package sample

import (
	"context"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
)

// Widen fills the sampler breadth first, until it is complete or has so many states. To tell what is new in a state takes
// longer than to find it, so only the first can be notable.
func (s *Sampler) Widen(ctx context.Context, states int) {
	defer s.job.Board.Stats().Time("sample")()
	if s.starts == 0 {
		s.start(states / 2)
	}
	defer func() { s.heedless = false }()
	for ; len(s.nodes) < states && s.expanded < len(s.nodes) && len(s.faults) == 0 && ctx.Err() == nil; s.expanded++ {
		s.heedless = len(s.nodes) > tuning.IC3FirstStates
		s.expand(s.expanded)
	}
}

// Follow takes in the states of a behaviour, and the successors of its last. The caller has replayed it.
func (s *Sampler) Follow(states []core.State) {
	at := -1
	for _, state := range states {
		if at = s.add(at, state); at < 0 {
			return
		}
	}
	s.promote(at)
	s.expand(at)
}

// Trace gives a behaviour that ends in a sample, by its index in States. For -1 it is empty.
func (s *Sampler) Trace(at int) (states []core.State) {
	for ; at >= 0; at = s.nodes[at].parent {
		states = append(states, s.nodes[at].state)
	}
	slices.Reverse(states)
	return states
}
