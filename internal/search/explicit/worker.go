package explicit

import (
	"slices"

	"kinduct/internal/kernel/witness"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/spill"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

// worker expands states, with an evaluator of its own.
type worker struct {
	*search
	tally
	number     int // from 0
	ev         *eval.Evaluator
	stepper    *eval.Stepper
	predicates *eval.Predicates
	prints     *fingerprinter
	hand       *spill.Hand
	constraint int // among the predicates
	stepLimit  *eval.Compiled
	checks     []check
	lookouts   []lookout
	run        *eval.Run // nil unless the spec can ask how far the search has got
	// skipsKnown says that a step to a state that has been seen needs no look.
	skipsKnown bool
	// outside holds states that were checked and then dropped by the constraint. It is nil until there is one.
	outside *recentHashes

	// The state that is being expanded, which is nil for the initial states.
	node       Node
	position   int64 // in the history
	successors int

	note, dump   Noter // either may be nil
	needsTargets bool
	noted, drawn []byte
	targets      core.State

	out          batch
	codec        codec
	next         core.State
	fingerprints []uint64
	known        []bool
}

type check struct {
	goal   *watched
	always int // among the predicates, or -1
	*witness.Monitor
}

func newWorker(s *search, number int) *worker {
	model, options := s.job.Instance, s.job.Options
	ev := eval.New(s.ctx, model)
	w := &worker{search: s, number: number, ev: ev, tally: newTally(ev), hand: s.seen.Hand(), next: make(core.State, len(model.Variables))}
	if ev.Pace, ev.Print = w.measure, options.Print; options.Enumeration.Coverage {
		ev.Reached = eval.Reached{}
	}
	room := s.budget.cache
	w.stepper, w.predicates, w.prints = ev.Stepper(room*2/3, w.visitAll), ev.Predicates(room/3), newFingerprinter(ev, s.group, room/4)
	w.codec.names = model.Names
	// Two states with one VIEW may differ in the constraint, and one that is outside must still be checked.
	w.skipsKnown = model.ActionConstraint == nil && (model.View == nil || model.Constraint == nil)
	if isOrdered(model) {
		w.skipsKnown, w.run = false, eval.RunOf(s.ctx)
	}
	if model.Constraint != nil {
		w.constraint = w.predicates.Add(model.Constraint)
	}
	if model.ActionConstraint != nil {
		w.stepLimit = ev.Compile(model.ActionConstraint)
	}
	for _, goal := range s.goals {
		if p := goal.Property; p != nil {
			c := check{goal, -1, witness.NewMonitor(ev, p)}
			if p.Always != nil {
				c.always = w.predicates.Add(p.Always)
			}
			w.checks, w.skipsKnown = append(w.checks, c), w.skipsKnown && p.Step == nil
		}
	}
	if w.skipsKnown {
		w.stepper.Foresee = w.foresee
	}
	for _, p := range s.premises {
		w.lookouts = append(w.lookouts, lookout{p, w.predicates.Add(core.Negate(p.Expr))})
	}
	if s.observer != nil {
		w.note, w.needsTargets = s.observer.Noter(ev, room/4)
	}
	if options.Enumeration.Dump != nil {
		w.dump = dump(ev)
	}
	return w
}

// isOrdered says that the spec can tell how often, and in what order, it is evaluated.
func isOrdered(model *core.Instance) bool {
	return model.DependsOnRun != nil && model.DependsOnRun.Ordered
}

// start records a share of the initial states, and says whether it got to the end within the limit.
func (w *worker) start(share, shares int, limit int64) (ended bool) {
	defer w.handOver()
	w.position = noParent
	w.tellRun()
	err := w.ev.VisitShare(share, shares, func(state core.State) bool {
		w.count()
		return w.visit(state, nil, 0) && w.Generated < limit
	})
	if err != nil {
		w.failStep(err)
	}
	w.obeyExit()
	return w.Generated < limit
}

func (w *worker) count() {
	w.successors++
	if w.Generated++; w.Generated%meterEvery == 0 {
		w.measure()
	}
	w.tellRun()
}

// tellRun serves TLCGet. There is then just one worker.
func (w *worker) tellRun() {
	if w.run != nil {
		distinct := w.seen.Len()
		w.run.SetCounts(eval.Counts{Generated: w.Generated, Distinct: distinct, Queue: distinct - w.position - 1, Diameter: int64(w.depth) + 1})
	}
}

// obeyExit ends the search if the spec has asked for that, which a property may do too.
func (w *worker) obeyExit() {
	if w.run != nil && w.run.Exit() != nil {
		w.giveUp(w.run.Exit().Error())
	}
}

// drain expands chunks of the current level. It takes one even if a checkpoint is due, so as always to get on.
func (w *worker) drain() {
	defer w.handOver()
	width := len(w.next)
	for more := true; more; more = !w.keeper.isDue() {
		c := w.queue.take(w.number)
		if c == nil {
			return
		}
		values, err := w.open(c)
		if err != nil {
			w.fail(err)
			return
		}
		for i := range c.size {
			if w.ctx.Err() != nil {
				return
			}
			for _, v := range values[min((i+1)*width, len(values)):min((i+2)*width, len(values))] {
				value.Prefetch(v)
			}
			w.expandState(values[i*width:][:width:width], c.first+int64(i))
		}
	}
}

func (w *worker) expandState(state core.State, position int64) {
	w.position, w.successors, w.targets = position, 0, w.targets[:0]
	w.node = Node{State: state, Initial: position < w.history.initial, Edges: w.node.Edges[:0]}
	w.tellRun()
	var err error
	if w.node.Fingerprint, err = w.prints.load(state); err == nil {
		err = w.stepper.Expand(state)
	}
	if err != nil {
		w.failStep(err)
	} else if w.successors == 0 {
		w.fault(w.goalOfKind(engine.Deadlock), nil)
	}
	if w.dump != nil {
		w.drawn = w.dump(w.drawn, &w.node)
	}
	if w.note != nil {
		if noted := w.note(w.noted, &w.node); w.ctx.Err() == nil { // else they may tell of an interrupted evaluation
			w.noted = noted
		}
	}
	if len(w.noted)+len(w.drawn) > mostNotes {
		w.handOverNotes()
	}
	w.obeyExit()
}

// visitAll takes steps from the state that is being expanded. Most lead to known states, which are never built.
func (w *worker) visitAll(steps []eval.Successor) bool {
	if w.skipsKnown {
		w.recall(steps)
	}
	for i := range steps {
		step := &steps[i]
		w.Actions[step.Action].Steps++
		w.count()
		var fingerprint uint64
		if w.skipsKnown {
			// The state itself may be on disk, where Recall does not look.
			if fingerprint = w.fingerprints[i]; w.known[i] || fingerprint == w.node.Fingerprint {
				w.addEdge(step, fingerprint)
				continue
			} else if w.outside.has(fingerprint) {
				continue
			}
		}
		if step.Build(w.node.State, w.next); !w.visit(w.next, step, fingerprint) {
			return false
		}
	}
	return true
}

// foresee gives the fingerprint at the end of a step, or 0 where the VIEW fails.
func (w *worker) foresee(step *eval.Successor) uint64 {
	fingerprint, _ := w.prints.after(w.node.State, step)
	w.hand.Expect(fingerprint)
	w.outside.expect(fingerprint)
	return fingerprint
}

// recall sets fingerprints and known.
func (w *worker) recall(steps []eval.Successor) {
	w.fingerprints, w.known = w.fingerprints[:0], slices.Grow(w.known[:0], len(steps))[:len(steps)]
	for i := range steps {
		w.fingerprints = append(w.fingerprints, steps[i].Mark)
	}
	w.hand.Recall(w.fingerprints, w.known)
}

func (w *worker) addEdge(step *eval.Successor, to uint64) {
	if w.note == nil && w.dump == nil {
		return
	}
	edge := Edge{To: to, Action: step.Action}
	if w.needsTargets {
		w.targets = append(w.targets, w.node.State...)
		edge.State = slices.Clip(w.targets[len(w.targets)-len(w.next):])
		step.Build(w.node.State, edge.State)
	}
	w.node.Edges = append(w.node.Edges, edge)
}

// visit takes a step to next, or starts there if step is nil. The fingerprint is 0 if it is not known yet.
// As in TLC, a state outside the constraints is checked and then dropped.
func (w *worker) visit(next core.State, step *eval.Successor, fingerprint uint64) bool {
	if step == nil {
		w.predicates.Load(next)
	} else {
		w.predicates.LoadSuccessor(next, step) // a state is expanded only once the constraint and the open invariants hold of it
	}
	inside, err := w.isInside(next)
	unseen := true
	if inside {
		unseen, err = w.record(next, step, fingerprint)
	}
	if err != nil {
		w.failStep(err)
		return w.ctx.Err() == nil
	}
	if !inside && fingerprint != 0 {
		w.outside = w.outside.with(fingerprint)
	}
	if inside && unseen && len(w.lookouts) > 0 {
		w.lookOut()
	}
	for i := range w.checks {
		c := &w.checks[i]
		if c.goal.dropped.Load() {
			continue
		}
		holds, violated := true, false
		if unseen && c.always >= 0 {
			holds, err = w.predicates.Holds(c.always)
		}
		if holds {
			violated, err = c.StepViolates(w.node.State, next)
		}
		if !holds || violated || err != nil {
			w.failProperty(c.goal, next, err)
		}
	}
	return true
}

func (w *worker) isInside(next core.State) (inside bool, err error) {
	if inside = true; w.job.Instance.Constraint != nil {
		inside, err = w.predicates.Holds(w.constraint)
	}
	if inside && w.stepLimit != nil && w.node.State != nil {
		return w.stepLimit.Holds(w.node.State, next)
	}
	return inside, err
}

// record adds a state to those seen and, if it is new, to the next level.
func (w *worker) record(next core.State, step *eval.Successor, fingerprint uint64) (unseen bool, err error) {
	switch {
	case step == nil:
		fingerprint, err = w.prints.load(next)
	case fingerprint == 0:
		fingerprint, err = w.prints.after(w.node.State, step)
	}
	if err != nil {
		return false, err
	}
	if unseen, err = w.hand.Add(fingerprint); err != nil {
		w.fail(err)
		return false, w.ctx.Err()
	}
	if step != nil {
		if w.addEdge(step, fingerprint); unseen {
			w.Actions[step.Action].Distinct++
		}
	}
	if unseen {
		w.enqueue(next, fingerprint)
	}
	return unseen, nil
}

const mostNotes = 64 << 10 // bytes that a worker holds

// handOver leaves the worker with nothing that the search does not have.
func (w *worker) handOver() {
	w.seal()
	w.handOverNotes()
}

func (w *worker) handOverNotes() {
	if len(w.noted) > 0 {
		if _, err := w.notes.log.Append(w.noted); err != nil {
			w.fail(err)
		}
	}
	if len(w.drawn) > 0 {
		w.mu.Lock()
		w.job.Options.Enumeration.Dump.Write(w.drawn) // its owner reports an error, beside the verdict
		w.mu.Unlock()
	}
	w.noted, w.drawn = w.noted[:0], w.drawn[:0]
}
