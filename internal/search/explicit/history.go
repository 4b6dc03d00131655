package explicit

import (
	"errors"
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

const noParent int32 = -1

// history holds the fingerprint and the parent of each state, by position. It grows only between levels.
type history struct {
	fingerprints []uint64
	parents      []int32
}

func (h *history) size() int { return len(h.parents) }

// add takes over the links of a chunk, and returns the position of its first state.
func (h *history) add(c *chunk) int32 {
	first := int32(h.size())
	h.fingerprints, h.parents = append(h.fingerprints, c.fingerprints...), append(h.parents, c.parents...)
	c.fingerprints, c.parents = nil, nil
	return first
}

// retrace rebuilds the states that led to a position. A state was recorded as the first successor of its
// parent that had its fingerprint, so under SYMMETRY and VIEW too this finds the very states that were expanded.
func (s *search) retrace(ev *eval.Evaluator, position int32) ([]core.State, error) {
	var path []uint64
	for ; position != noParent; position = s.history.parents[position] {
		path = append(path, s.history.fingerprints[position])
	}
	prints := newFingerprinter(ev, s.group)
	var states []core.State
	var before core.State
	for _, wanted := range slices.Backward(path) {
		var found core.State
		visit := func(next core.State) bool {
			if inside, _ := ev.InModel(before, next); inside {
				if fingerprint, err := prints(next); err == nil && fingerprint == wanted {
					found = slices.Clone(next)
				}
			}
			return found == nil
		}
		var err error
		if before == nil {
			err = ev.VisitInitial(visit)
		} else {
			err = ev.VisitSuccessors(before, func(_ int, next core.State) bool { return visit(next) })
		}
		if found == nil {
			return nil, errors.Join(errors.New("the trace to a fault could not be rebuilt"), err)
		}
		states, before = append(states, found), found
	}
	return states, nil
}
