package sample

import (
	"math"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// walk takes random steps, and says how many. It favours the actions that have seldom been taken and, as in Groce
// and others' swarm testing, shuns some at random, since any of them may be the one that spoils progress. Counters
// that can always grow would take up most of the steps, so most walks let the integers pass their peak only a few times.
func (s *Sampler) walk() (steps int) {
	at, length, rises := s.random.IntN(s.starts), 8+s.random.IntN(16+3*len(s.taken)), 1+s.random.IntN(3)
	if s.random.IntN(tuning.FreshWalkOdds) > 0 {
		at, length, rises = s.promising(), 4+s.random.IntN(8), s.random.IntN(4)/3
	}
	if s.random.IntN(tuning.RisingWalkOdds) == 0 {
		rises = length
	}
	favour := make([]float64, len(s.taken))
	for i := range favour {
		favour[i] = math.Exp(tuning.FavourSpread*s.random.NormFloat64()) / math.Sqrt(float64(1+s.taken[i]))
		if s.random.IntN(tuning.ShunOdds) == 0 {
			favour[i] /= tuning.LastResort
		}
	}
	ceiling := Peak(s.nodes[at].state, true)
	for ; steps < length && at >= 0; steps++ {
		action, next, err := s.step(s.nodes[at].state, favour, func(next core.State) bool { return rises > 0 || Peak(next, true) <= ceiling })
		if s.noteError(err, at, nil); next == nil {
			break
		}
		if height := Peak(next, true); height > ceiling {
			rises, ceiling = rises-1, height
		}
		s.taken[action]++
		known := len(s.notable)
		if at = s.add(at, next); len(s.notable) > known && length < tuning.LongestSampleWalk {
			length++
		}
	}
	return steps
}

// promising holds a tournament among the notable samples. Small states go further, since more can happen in them.
func (s *Sampler) promising() int {
	best, most := 0, -1.0
	for range tuning.Contestants {
		at := s.notable[s.random.IntN(len(s.notable))]
		if score := math.Log1p(s.nodes[at].gain) / float64(1+max(0, Peak(s.nodes[at].state, false)-2)); score > most {
			best, most = at, score
		}
	}
	s.nodes[best].gain /= 4
	return best
}

// step takes some action that changes the state, or gives nil.
func (s *Sampler) step(state core.State, favour []float64, allowed func(core.State) bool) (action int, next core.State, err error) {
	delays := make([]float64, len(favour))
	for i, weight := range favour {
		delays[i] = s.random.ExpFloat64() / weight
	}
	for range favour {
		action = slices.Index(delays, slices.Min(delays))
		delays[action] = math.Inf(1)
		// An action that has stuttered may do better at a second try.
		for range 2 {
			if next, err = s.Evaluator.RandomSuccessor(s.random, state, action); err != nil {
				return action, nil, err
			} else if next == nil {
				break
			} else if !state.Equal(next) && allowed(next) {
				return action, next, nil
			}
		}
	}
	return 0, nil, nil
}

// Wander gives states that follow from one that need not be reachable. They do not become samples.
func (s *Sampler) Wander(from core.State, steps int) (states []core.State) {
	favour := slices.Repeat([]float64{1}, len(s.taken))
	for state := from; len(states) < steps; {
		_, next, _ := s.step(state, favour, func(next core.State) bool {
			inside, _ := s.Evaluator.InModel(state, next) // a step that fails is as good as none
			return inside
		})
		if next == nil {
			break
		}
		state, states = next, append(states, next)
	}
	return states
}

// Peak is the greatest integer in the members of a state's sets, or everywhere in it.
func Peak(state core.State, everywhere bool) (most int64) {
	for _, v := range state {
		most = max(most, peakOf(v, everywhere))
	}
	return most
}

func peakOf(v value.Value, counts bool) (most int64) {
	switch v := v.(type) {
	case value.Int:
		if counts {
			return int64(v)
		}
	case *value.Set:
		for _, member := range v.Elems() {
			most = max(most, peakOf(member, true))
		}
	case *value.Func:
		for _, part := range v.Vals() {
			most = max(most, peakOf(part, counts))
		}
	}
	return most
}
