package explicit

import (
	"slices"

	"kinduct/internal/kernel/witness"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// worker expands states, with an evaluator of its own.
type worker struct {
	*search
	ev     *eval.Evaluator
	checks []check
	prints fingerprinter
	out    packer
	// outside holds states that were checked and then dropped by the constraint. It is nil until there is one.
	outside *recentHashes

	// The state that is being expanded, which is nil for the initial states.
	state      core.State
	position   int32 // in the history
	successors int
	edges      []Edge
	edgeValues core.State

	fresh     core.State
	taken     []bool // by action
	generated int64
}

type check struct {
	goal *watched
	*witness.Monitor
}

func newWorker(s *search) *worker {
	ev := eval.New(s.ctx, s.job.Instance)
	w := &worker{search: s, ev: ev, taken: make([]bool, len(ev.ActionNames()))}
	ev.Pace, ev.Print = w.measure, s.job.Options.Print
	w.fresh = make(core.State, len(s.job.Instance.Variables))
	w.prints = newFingerprinter(ev, s.group)
	for _, goal := range s.goals {
		if goal.Property != nil {
			w.checks = append(w.checks, check{goal, witness.NewMonitor(ev, goal.Property)})
		}
	}
	return w
}

// start records a share of the initial states, and says whether it got to the end within the limit.
func (w *worker) start(share, shares int, limit int64) (ended bool) {
	w.prints, w.position = newFingerprinter(w.ev, w.group), noParent
	err := w.ev.VisitShare(share, shares, func(state core.State) bool { return w.visit(state) && w.generated < limit })
	if err != nil {
		w.failStep(err)
	}
	return w.generated < limit
}

// known accounts for a step to a state that has been seen, where nothing else is to be checked of the step.
func (w *worker) known(action int, hash uint64) bool {
	if hash != w.history.fingerprints[w.position] && !w.outside.has(hash) && !w.seen.has(hash) {
		return false
	}
	w.taken[action] = true
	w.count()
	return true
}

func (w *worker) count() {
	w.successors++
	if w.generated++; w.generated%meterEvery == 0 {
		w.measure()
	}
}

func (w *worker) drain(l *level) {
	w.state = make(core.State, len(w.fresh))
	known := w.known
	if w.needsEveryStep() {
		known = nil
	}
	expand := w.ev.Expander(known, func(action int, next core.State) bool {
		w.taken[action] = true
		return w.visit(next)
	})
	for {
		c, from, to := l.take()
		if c == nil {
			return
		}
		for i := from; i < to; i++ {
			if w.ctx.Err() != nil {
				return
			}
			c.unpack(i, w.state)
			w.position, w.successors, w.edges, w.edgeValues = c.first+int32(i), 0, w.edges[:0], w.edgeValues[:0]
			if err := expand(w.state); err != nil {
				w.failStep(err)
			} else if w.successors == 0 {
				w.fault(w.goalOfKind(engine.Deadlock), nil)
			}
			if w.observer != nil {
				w.observer.Expanded(c.ids[i], w.edges)
			}
		}
	}
}

// visit takes a step to next. As in TLC, a state outside the constraints is checked and then dropped.
func (w *worker) visit(next core.State) bool {
	w.count()
	inside, err := w.ev.InModel(w.state, next)
	unseen := true
	if inside {
		next, unseen, err = w.record(next)
	}
	if err != nil {
		w.failStep(err)
		return w.ctx.Err() == nil
	}
	if !inside {
		w.outside = w.outside.with(next.Hash())
	}
	for _, c := range w.checks {
		if c.goal.dropped.Load() {
			continue
		}
		var violated bool
		if unseen {
			violated, err = c.StateViolates(next)
		}
		if !violated && err == nil {
			violated, err = c.StepViolates(w.state, next)
		}
		if violated || err != nil {
			w.failProperty(c.goal, next, err)
			err = nil
		}
	}
	return true
}

// record adds a state to those seen. It returns an equal state, whose values are shared if it is new.
func (w *worker) record(next core.State) (same core.State, unseen bool, err error) {
	fingerprint, err := w.prints(next)
	if err != nil {
		return nil, false, err
	}
	id, unseen := w.seen.add(fingerprint)
	if unseen {
		c := w.out.pack(next, w.fresh)
		c.fingerprints, c.parents = append(c.fingerprints, fingerprint), append(c.parents, w.position)
		if next = w.fresh; w.observer != nil {
			c.ids = append(c.ids, id)
		}
	}
	switch {
	case w.observer == nil:
	case w.state != nil:
		start := len(w.edgeValues)
		w.edgeValues = append(w.edgeValues, next...)
		w.edges = append(w.edges, Edge{id, slices.Clip(w.edgeValues[start:])})
	case unseen:
		w.observer.Initial(id, next)
	}
	return next, unseen, nil
}

// needsEveryStep says that the hash of a successor is not enough to tell that it can be passed over.
func (s *search) needsEveryStep() bool {
	watchesSteps := func(goal *watched) bool { return goal.Property != nil && goal.Property.Step != nil }
	return s.observer != nil || s.mergesStates() || s.job.Instance.ActionConstraint != nil || slices.ContainsFunc(s.goals, watchesSteps)
}

func (s *search) mergesStates() bool { return s.group != nil || s.job.Instance.View != nil }

func (s *search) goalOfKind(kind engine.Kind) *watched {
	for _, goal := range s.goals {
		if goal.Kind == kind {
			return goal
		}
	}
	return nil
}

// failStep handles an error of Init, Next, a constraint or the view.
func (w *worker) failStep(err error) {
	if !witness.IsFault(err) {
		w.giveUp(err.Error())
		return
	}
	w.miss("the search could not get past an error: " + err.Error())
	w.fault(w.goalOfKind(engine.Evaluation), nil)
}

func (w *worker) failProperty(goal *watched, next core.State, err error) {
	if err == nil || witness.IsFault(err) {
		w.fault(goal, next)
	} else if !goal.dropped.Swap(true) && w.ctx.Err() == nil {
		postUnknown(w.job, goal.Goal, err.Error())
	}
}

// fault reports the trace to the state that is being expanded, and on to next unless that is nil.
func (w *worker) fault(goal *watched, next core.State) {
	if goal == nil || w.ctx.Err() != nil || goal.dropped.Swap(true) {
		return
	}
	ev := eval.New(w.ctx, w.job.Instance)
	states, err := w.retrace(ev, w.position)
	if err != nil {
		postUnknown(w.job, goal.Goal, err.Error())
		return
	}
	if next != nil {
		states = append(states, slices.Clone(next))
	}
	postFault(w.job, ev, goal.Goal, states)
}
