package eval

import (
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/delta"
	"kinduct/internal/tla/value"
)

// Successor is a step, told as the variables that it may change.
type Successor struct {
	Action  int
	Changes []Change
}

// Change is the next value of a variable, which is built only on demand.
type Change struct {
	Variable int
	Hash     uint64
	patch    *delta.Patch
	value    value.Value // perhaps a draft; nil if there is a patch
}

// Value builds the next value.
func (c *Change) Value() value.Value {
	if c.patch != nil {
		return c.patch.Value()
	}
	c.value = value.Build(c.value)
	return c.value
}

// Build writes the successor of state into next.
func (s Successor) Build(state, next core.State) {
	copy(next, state)
	for i := range s.Changes {
		next[s.Changes[i].Variable] = s.Changes[i].Value()
	}
}

type recordedStep struct {
	action  int
	changes []Change
}

// mostSteps is the most that one result holds, and about the most that is yielded at a time.
const mostSteps = 256

// Stepper finds the successors of one state after another, in the order of Successors. It trusts that values with one
// hash are equal.
type Stepper struct {
	*cache
	yield   func([]Successor) bool
	batch   []Successor
	changes []Change
}

// Stepper makes a cache of about so many bytes. Successors are valid until yield returns, and false stops them.
func (ev *Evaluator) Stepper(room int, yield func([]Successor) bool) *Stepper {
	s := &Stepper{cache: ev.newCache(room), yield: yield}
	for _, c := range []env{s.direct, s.recording} {
		c.search, c.next.drafts = &search{searchKey: searchKey{action: everyAction}, state: c.next}, true
	}
	s.finishDirect, s.finishRecording = s.yieldStep, s.keepStep
	s.add(ev.instance.Next, role{label: &label{name: defaultAction, at: ev.instance.Next}, naming: true})
	return s
}

// Expand yields the successors of a state, and then any error.
func (s *Stepper) Expand(state core.State) error {
	s.load(state)
	stopped, err := s.expand()
	if !stopped {
		s.flush()
	}
	return err
}

func (s *Stepper) expand() (stopped bool, err error) {
	defer s.ev.catch(s.ev.mark(), &err)
	s.ev.tick()
	return s.run(s.roots[0]), nil
}

// run returns true to stop.
func (s *Stepper) run(in *instance) bool {
	if !in.ready {
		s.prepare(in)
	}
	switch in.kind {
	case leaf:
		r := s.lookUp(in)
		if r == nil {
			return s.evaluate(in)
		}
		return len(r.steps) > 0 && s.replay(r.steps)
	case guarded:
		return s.holds(in.parts[0]) && s.run(in.parts[1])
	}
	parts := in.parts
	if parts == nil {
		parts = s.bodies(in)
	}
	for _, part := range parts {
		if s.run(part) {
			return true
		}
	}
	return false
}

func (s *Stepper) replay(steps []recordedStep) bool {
	for _, step := range steps {
		for i := range step.changes {
			if change := &step.changes[i]; change.patch != nil {
				change.Hash = change.patch.Hash()
			}
		}
		s.batch = append(s.batch, Successor{step.action, step.changes})
	}
	return len(s.batch) >= mostSteps && s.flush()
}

func (s *Stepper) flush() (stop bool) {
	batch := s.batch
	s.batch = s.batch[:0]
	return len(batch) > 0 && !s.yield(batch)
}

// yieldStep ends a step of the direct code, whose drafts do not outlast it.
func (s *Stepper) yieldStep() bool {
	c := s.direct
	c.requireComplete()
	s.changes = s.changes[:0]
	for i, v := range c.next.values {
		if hash := value.Hash(v); hash != s.reader.Hash(i) {
			s.changes = append(s.changes, Change{Variable: i, Hash: hash, value: v})
		}
	}
	s.batch = append(s.batch, Successor{c.search.label.action, s.changes})
	return s.flush()
}

// keepStep ends a step of a recording. A value is kept even if it is the old one, which it may not be next time.
func (s *Stepper) keepStep() bool {
	const bytes = 96
	c := s.recording
	c.requireComplete()
	var changes []Change
	for i, v := range c.next.values {
		if draft, ok := v.(*value.Draft); !ok {
			changes = append(changes, Change{Variable: i, Hash: value.Hash(v), value: v})
			s.reader.Size += delta.Weight(v)
		} else if patch := draft.Promise().(promise).Patch; !patch.IsEmpty() {
			changes = append(changes, Change{Variable: i, patch: patch})
		}
	}
	s.reader.Size += bytes * (1 + len(changes))
	s.recorded = append(s.recorded, recordedStep{c.search.label.action, changes})
	return len(s.recorded) > mostSteps
}

func (c env) requireComplete() {
	if c.next.unassigned > 0 {
		c.failIncomplete(c.search.label)
	}
}
