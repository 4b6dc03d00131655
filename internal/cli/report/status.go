package report

import (
	"cmp"

	"kinduct/internal/base/fault"
	"kinduct/internal/check"
	"kinduct/internal/search/engine"
)

// Status is an exit status of the program. Those that TLC has too mean what they mean there.
type Status int

// The exit statuses.
const (
	StatusOK         Status = 0
	StatusMismatch   Status = 1 // engines disagree, or a stored trace does not fit the spec
	StatusCall       Status = 2
	StatusUnknown    Status = 3
	StatusAssumption Status = 10
	StatusDeadlock   Status = 11
	StatusInvariant  Status = 12
	StatusTemporal   Status = 13
	StatusAssert     Status = 14
	StatusEvaluation Status = 75
	StatusSpec       Status = 150
	StatusModelFile  Status = 151
	StatusSolver     Status = 153
	StatusInternal   Status = 255
)

var violationStatus = map[engine.Kind]Status{
	engine.Assumption: StatusAssumption,
	engine.Deadlock:   StatusDeadlock,
	engine.Invariant:  StatusInvariant,
	engine.Temporal:   StatusTemporal,
	engine.Evaluation: StatusAssert,
}

var faultStatus = map[fault.Kind]Status{
	fault.Call:      StatusCall,
	fault.Spec:      StatusSpec,
	fault.ModelFile: StatusModelFile,
	fault.Solver:    StatusSolver,
	fault.Trace:     StatusMismatch,
	fault.Stopped:   StatusUnknown,
	fault.Internal:  StatusInternal,
}

// ResultStatus returns the exit status of a result.
func ResultStatus(r *check.Result) Status {
	switch r.Verdict {
	case engine.Proved, engine.Bounded:
		return StatusOK
	case engine.Violated:
		return violationStatus[r.Decisive().Kind]
	case engine.Error:
		return StatusEvaluation
	}
	return StatusUnknown
}

// ErrorStatus returns the exit status of an error. One that is not the checker's is the call's: a flag that
// makes no sense, or a file that cannot be written.
func ErrorStatus(err error) Status { return faultStatus[cmp.Or(fault.Of(err), fault.Call)] }
