package report

import (
	"cmp"

	"kinduct"
	"kinduct/internal/base/fault"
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

var violationStatus = map[kinduct.Kind]Status{
	kinduct.Assumption: StatusAssumption,
	kinduct.Deadlock:   StatusDeadlock,
	kinduct.Invariant:  StatusInvariant,
	kinduct.Temporal:   StatusTemporal,
	kinduct.Evaluation: StatusAssert,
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
func ResultStatus(r *kinduct.Result) Status {
	switch r.Verdict {
	case kinduct.Proved, kinduct.Bounded:
		return StatusOK
	case kinduct.Violated:
		return violationStatus[r.Decisive().Kind]
	case kinduct.EvaluationError:
		return StatusEvaluation
	}
	return StatusUnknown
}

// ErrorStatus returns the exit status of an error. One that is not the checker's is the call's: a flag that
// makes no sense, or a file that cannot be written.
func ErrorStatus(err error) Status { return faultStatus[cmp.Or(fault.Of(err), fault.Call)] }
