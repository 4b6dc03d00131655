package explicit

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"kinduct/internal/search/spill"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

const noParent int64 = -1

// history has a link of 8 bytes for each state, by position. That of an initial state is its fingerprint. That of
// another is how far back its parent is, and the low half of its fingerprint, which tells it from its siblings.
type history struct {
	log     *spill.Log
	size    int64 // states
	initial int64 // of them
}

const (
	linkBytes = 8
	lowHalf   = math.MaxUint32
)

var errTooWide = errors.New("two levels of the search have more than 4 billion states")

// add returns the position of the first state of a batch. The queue's lock is held.
func (h *history) add(b *batch) (first int64, err error) {
	first, b.bytes = h.size, b.bytes[:0]
	for i, link := range b.fingerprints {
		if parent := b.parents[i]; parent != noParent {
			distance := uint64(first + int64(i) - parent)
			if distance > lowHalf {
				return 0, errTooWide
			}
			link = distance<<32 | link&lowHalf
		}
		b.bytes = binary.LittleEndian.AppendUint64(b.bytes, link)
	}
	h.size += int64(len(b.fingerprints))
	_, err = h.log.Append(b.bytes)
	return first, err
}

// retrace rebuilds the states that led to a position. A state was recorded as the first successor of its
// parent that had its fingerprint, so under SYMMETRY and VIEW too this finds the very states that were expanded.
func (s *search) retrace(ev *eval.Evaluator, position int64) ([]core.State, error) {
	if err := s.admitTrace(s.depth + 1); err != nil {
		return nil, err
	}
	var path []uint64
	for bytes := make([]byte, linkBytes); position != noParent; {
		if _, err := s.history.log.ReadAt(bytes, linkBytes*position); err != nil {
			return nil, err
		}
		link := binary.LittleEndian.Uint64(bytes)
		if path = append(path, link); position < s.history.initial {
			break
		}
		position -= int64(link >> 32)
	}
	slices.Reverse(path)
	prints := newFingerprinter(ev, s.group, 0)
	return follow(ev, len(path), func(i int, before, next core.State) match {
		if i == 0 {
			return matchIf(prints.isWithin(nil, next, path[i], math.MaxUint64))
		}
		return matchIf(prints.isWithin(before, next, path[i], lowHalf))
	})
}

// match says how well a state fits a place in a trace.
type match uint8

const (
	noMatch match = iota
	passable
	exact
)

func matchIf(fits bool) match {
	if fits {
		return exact
	}
	return noMatch
}

// ErrNoSuchStep says that no step has the fingerprint that a trace should go on with.
var ErrNoSuchStep = errors.New("the trace to a fault could not be rebuilt")

// follow makes a behaviour of so many states, each the first that fits best.
func follow(ev *eval.Evaluator, length int, fits func(i int, before, next core.State) match) ([]core.State, error) {
	states := make([]core.State, 0, length+1)
	var before core.State
	for i := range length {
		var found core.State
		best := noMatch
		visit := func(next core.State) bool {
			if m := fits(i, before, next); m > best {
				best, found = m, slices.Clone(next)
			}
			return best != exact
		}
		var err error
		if i == 0 {
			err = ev.VisitInitial(visit)
		} else {
			err = ev.VisitSuccessors(before, func(_ int, next core.State) bool { return visit(next) })
		}
		if best == noMatch {
			return nil, errors.Join(ErrNoSuchStep, err)
		}
		states, before = append(states, found), found
	}
	return states, nil
}
