package eval

import (
	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/delta"
	"kinduct/internal/tla/value"
)

// Successor is a step, told as the variables that it may change.
type Successor struct {
	Action  int
	Changes []Change
	// Mark is what the Stepper's Foresee gave.
	Mark uint64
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
func (s *Successor) Build(state, next core.State) {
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
	// Foresee, if set, is shown each step as soon as it is found, which may be well before it is yielded.
	Foresee func(*Successor) uint64

	yield   func([]Successor) bool
	batch   []Successor
	changes []Change // of the steps in the batch that were evaluated directly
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
	if in.runs < settledAfter && in.parts != nil {
		if in.runs++; in.runs == settledAfter {
			in.parts = flatten(in.parts)
		}
	}
	return false
}

// settledAfter is the runs of an instance after which most of its parts have been recorded.
const settledAfter = 2 * tuning.CacheAfter

// flatten takes the levels out of a choice among actions, and drops those that can never have a step.
func flatten(parts []*instance) []*instance {
	flat := []*instance{}
	for _, part := range parts {
		if r := part.tree.Constant(); r != nil && len(r.steps) == 0 {
			continue
		} else if part.kind != guarded && part.parts != nil {
			flat = append(flat, flatten(part.parts)...)
		} else {
			flat = append(flat, part)
		}
	}
	return flat
}

func (s *Stepper) replay(steps []recordedStep) bool {
	for _, step := range steps {
		for i := range step.changes {
			if change := &step.changes[i]; change.patch != nil {
				change.Hash = change.patch.Hash()
			}
		}
		s.collect(step.action, step.changes)
	}
	return len(s.batch) >= mostSteps && s.flush()
}

func (s *Stepper) collect(action int, changes []Change) {
	if s.batch = append(s.batch, Successor{Action: action, Changes: changes}); s.Foresee != nil {
		step := &s.batch[len(s.batch)-1]
		step.Mark = s.Foresee(step)
	}
}

func (s *Stepper) flush() (stop bool) {
	batch := s.batch
	s.batch, s.changes = s.batch[:0], s.changes[:0]
	return len(batch) > 0 && !s.yield(batch)
}

// yieldStep ends a step of the direct code. It cannot wait if it has drafts, which do not outlast it, or effects.
func (s *Stepper) yieldStep() bool {
	c := s.direct
	c.requireComplete()
	start, urgent := len(s.changes), s.roots[0].reads.has(prints)
	for i, v := range c.next.values {
		if value.Identical(v, s.state[i]) {
			continue
		}
		if hash, plain := value.Summary(v); hash != s.reader.Hash(i) {
			s.changes, urgent = append(s.changes, Change{Variable: i, Hash: hash, value: v}), urgent || !plain
		}
	}
	s.collect(c.search.label.action, s.changes[start:])
	return (urgent || len(s.batch) >= mostSteps) && s.flush()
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
