package simulate

import (
	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/delta"
	"kinduct/internal/tla/value"
)

// Beside other engines, and unless --depth says otherwise, one walk is taken up again and again, and doubled in length,
// for as long as it does not merely go round. It finds what lies too deep for any breadth-first search, such as the
// end of a counter. The short walks keep a share of the steps.

type longWalk struct {
	path   []core.State
	bytes  int
	length int // to which it is taken next; 0 if there is no long walk
	steps  int // so far, with those of the long walks that have ended
}

func (s *simulation) longWalkIsDue() bool {
	l := &s.long
	return l.length > 0 && s.walks >= tuning.WalksBeforeLong && l.steps <= tuning.LongStepsPerShort*(s.steps-l.steps)
}

// walkFurther doubles the long walk, or starts another if that has ended. It returns false if there is no state to start from.
func (s *simulation) walkFurther() bool {
	l, before := &s.long, s.steps
	if s.path, s.bytes = l.path, l.bytes; !s.walk(l.length) {
		return false
	}
	s.seekLassos()
	l.path, l.bytes, l.steps = s.path, s.bytes, l.steps+s.steps-before
	distinct := map[uint64]bool{}
	for _, state := range l.path {
		distinct[state.Hash()] = true
	}
	switch s.path = nil; {
	case l.bytes > tuning.LongWalkBytes || l.length >= tuning.LongestWalk || len(distinct)*tuning.LongWalkRepeats < len(l.path):
		l.path, l.length = nil, 0
	case len(l.path) <= l.length:
		l.path, l.bytes = nil, 0
	default:
		l.length *= 2
	}
	return true
}

// bytesAdded estimates what a step adds to the memory of a path.
func bytesAdded(state, next core.State) (bytes int) {
	const pointer = 16
	for i, v := range next {
		if bytes += pointer; !value.Identical(v, state[i]) {
			bytes += delta.Weight(v)
		}
	}
	return bytes
}
