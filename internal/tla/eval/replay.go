package eval

import (
	"errors"
	"fmt"
	"strings"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// ErrNotBehaviour is wrapped by the error of a Replay whose states are not a behaviour of the model.
var ErrNotBehaviour = errors.New("not a behaviour of the model")

// Step is the action that took a step.
type Step struct {
	Action int // an index into ActionNames
	Name   string
	// Args is empty if some argument is an operator or has no value.
	Args []value.Value
}

// String writes the step as a call, such as Send(r1, 2).
func (s Step) String() string {
	if len(s.Args) == 0 {
		return s.Name
	}
	args := make([]string, len(s.Args))
	for i, arg := range s.Args {
		args[i] = arg.String()
	}
	return s.Name + "(" + strings.Join(args, ", ") + ")"
}

// Step finds the first action that leads from state to next, without enumerating the successors.
// It does not apply the model's constraints.
func (ev *Evaluator) Step(state, next core.State) (step Step, found bool, err error) {
	return ev.stepBy(everyAction, state, next)
}

// stepBy is Step, or for one action a quick try that enumerates no large set.
func (ev *Evaluator) stepBy(action int, state, next core.State) (step Step, found bool, err error) {
	err = ev.find(searchKey{mode: replaying, action: action}, request{from: state, target: next, found: func(l *label, _ core.State) bool {
		step, found = Step{Action: l.action, Name: l.name}, true
		var args []value.Value
		if ev.attempt(func() {
			for _, arg := range l.args {
				args = append(args, ev.listSmall(arg, l.caller.thunk(arg).get()))
			}
		}) == nil {
			step.Args = args
		}
		return true
	}})
	return step, found, err
}

// IsInitial says whether state satisfies Init.
func (ev *Evaluator) IsInitial(state core.State) (found bool, err error) {
	err = ev.find(searchKey{mode: replaying, initial: true}, request{target: state, found: func(*label, core.State) bool {
		found = true
		return true
	}})
	return found, err
}

// InModel says whether next satisfies CONSTRAINT, and the step to it ACTION_CONSTRAINT.
// For an initial state, state is nil.
func (ev *Evaluator) InModel(state, next core.State) (bool, error) {
	if e := ev.instance.Constraint; e != nil {
		if ev.constraint == nil {
			ev.constraint = ev.Compile(e)
		}
		if holds, err := ev.constraint.Holds(next, nil); !holds {
			return false, err
		}
	}
	if e := ev.instance.ActionConstraint; e != nil && state != nil {
		if ev.actionConstraint == nil {
			ev.actionConstraint = ev.Compile(e)
		}
		return ev.actionConstraint.Holds(state, next)
	}
	return true, nil
}

// Replay checks that states start a behaviour, and names its steps. The last state and the last step may
// be outside the constraints, since TLC checks those before it drops them.
func (ev *Evaluator) Replay(states []core.State) (*core.Trace, error) {
	if ev.Horizon != 0 {
		return nil, errors.New("an evaluator with a horizon cannot confirm a trace")
	}
	trace := &core.Trace{States: states}
	var before core.State
	var last Step
	for i, state := range states {
		var err error
		if last, err = ev.replayStep(before, state, i+1, last); err != nil {
			return nil, err
		}
		trace.Actions = append(trace.Actions, last.String())
		if i < len(states)-1 {
			if inside, err := ev.InModel(before, state); err != nil {
				return nil, err
			} else if !inside {
				return nil, fmt.Errorf("%w: state %d is outside the constraints", ErrNotBehaviour, i+1)
			}
		}
		before = state
	}
	return trace, nil
}

func (ev *Evaluator) replayStep(before, state core.State, number int, last Step) (Step, error) {
	if len(state) != len(ev.instance.Variables) || !allPlain(state) {
		return Step{}, fmt.Errorf("%w: state %d does not give each variable a value", ErrNotBehaviour, number)
	}
	if number == 1 {
		found, err := ev.IsInitial(state)
		if found {
			return Step{Name: ev.initName()}, nil
		}
		return Step{}, orElse(err, "state 1 is not an initial state")
	}
	if number > tuning.LongTrace {
		if step, found, _ := ev.stepBy(last.Action, before, state); found {
			return step, nil
		}
	}
	step, found, err := ev.Step(before, state)
	if found {
		return step, nil
	}
	return Step{}, orElse(err, fmt.Sprintf("no action leads from state %d to state %d", number-1, number))
}

func orElse(err error, reason string) error {
	if err != nil {
		return err
	}
	return fmt.Errorf("%w: %s", ErrNotBehaviour, reason)
}
