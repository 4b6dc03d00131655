package witness

import (
	"fmt"

	"kinduct/internal/kernel"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/sizing"
)

// Fault is a trace on which the evaluator has seen a goal fail. The zero Fault shows nothing.
type Fault struct {
	Trace *core.Trace
	// Err is the error of the spec at the trace's end, or nil if the goal is false there.
	Err error
	// OnView says that a lasso closes on equal views, and not on equal states.
	OnView bool
	Notes  []string

	goal     *kernel.Goal
	instance *core.Instance
}

// Shows says that the fault, which may be nil, is of this goal in one of these instances.
func (f *Fault) Shows(goal *kernel.Goal, family *sizing.Family) bool {
	return f != nil && f.goal == goal && family.Has(f.instance)
}

// IsFault is kernel.IsFault.
func IsFault(err error) bool { return kernel.IsFault(err) }

// failure is the fault of a trace that ends in err, if that is the spec's.
func failure(ev *eval.Evaluator, goal *kernel.Goal, trace *core.Trace, err error) (*Fault, error) {
	if !IsFault(err) {
		return nil, err
	}
	return &Fault{Trace: trace, Err: err, goal: goal, instance: ev.Instance()}, nil
}

func notReplayed(err error) error { return fmt.Errorf("a counterexample did not replay: %w", err) }
