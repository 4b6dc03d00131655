// Package witness is the only maker of a fault. The evaluator replays the states and
// decides for itself what is wrong with the last of them, so no engine can report a fault that is not there.
package witness

import (
	"errors"
	"math/rand/v2"

	"kinduct/internal/base/tuning"
	"kinduct/internal/kernel"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// Confirm says whether states start a behaviour whose last state or step violates the goal, deadlocks, or
// raises an error. No states stand for an error in Init, or in a constant of a temporal formula.
// If they do not, the error says why.
func Confirm(ev *eval.Evaluator, goal *kernel.Goal, states []core.State) (*Fault, error) {
	trace, err := ev.Replay(states)
	if err != nil {
		return nil, notReplayed(err)
	}
	var violated bool
	switch {
	case goal.Kind == kernel.Evaluation:
		err = provokeError(ev, states)
	case len(states) == 0:
	case goal.Kind == kernel.Deadlock:
		violated, err = deadlocks(ev, states)
	default:
		violated, err = NewMonitor(ev, goal.Property).Violates(lastStep(states))
	}
	if goal.IsLive() && !violated && err == nil {
		err = evaluateLive(ev, goal, states)
	}
	switch {
	case err != nil && goal.Kind == kernel.Deadlock: // the error is the Evaluation goal's
		return nil, err
	case err != nil:
		return failure(ev, goal, trace, err)
	case !violated:
		return nil, errors.New("a counterexample replayed, but shows no fault")
	}
	return &Fault{Trace: trace, goal: goal, instance: ev.Instance()}, nil
}

// lastStep gives a nil state before an initial one.
func lastStep(states []core.State) (before, last core.State) {
	if len(states) > 1 {
		before = states[len(states)-2]
	}
	return before, states[len(states)-1]
}

func deadlocks(ev *eval.Evaluator, states []core.State) (bool, error) {
	before, last := lastStep(states)
	if inside, err := ev.InModel(before, last); !inside {
		return false, err
	}
	stuck := true
	err := ev.VisitSuccessors(last, func(int, core.State) bool {
		stuck = false
		return false
	})
	return stuck, err
}

// provokeError evaluates the constraints on the last step, and then all steps from the last state.
func provokeError(ev *eval.Evaluator, states []core.State) error {
	var last core.State
	if len(states) > 0 {
		var before core.State
		before, last = lastStep(states)
		if inside, err := ev.InModel(before, last); !inside {
			return err
		}
	}
	if ended, err := takeSteps(ev, last, tuning.QuickSteps); ended {
		return err
	}
	if err := takeRandomSteps(ev, last); err != nil {
		return err
	}
	_, err := takeSteps(ev, last, -1)
	return err
}

// takeSteps enumerates the steps from state, or the initial states if it is nil, up to a limit if that is positive.
func takeSteps(ev *eval.Evaluator, state core.State, limit int) (ended bool, err error) {
	var constraintErr error
	visit := func(next core.State) bool {
		limit--
		_, constraintErr = ev.InModel(state, next)
		return constraintErr == nil && limit != 0
	}
	if state == nil {
		err = ev.VisitInitial(visit)
	} else {
		err = ev.VisitSuccessors(state, func(_ int, next core.State) bool { return visit(next) })
	}
	err = errors.Join(err, constraintErr)
	return err != nil || limit != 0, err
}

func takeRandomSteps(ev *eval.Evaluator, state core.State) error {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 64 * len(ev.ActionNames()) {
		var next core.State
		var err error
		if state == nil {
			next, err = ev.RandomInitial(random)
		} else {
			next, err = ev.RandomSuccessor(random, state, i%len(ev.ActionNames()))
		}
		if next != nil {
			_, err = ev.InModel(state, next)
		}
		if IsFault(err) {
			return err
		}
	}
	return nil
}
