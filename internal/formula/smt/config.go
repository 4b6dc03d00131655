package smt

import (
	"fmt"
	"time"

	"kinduct/internal/base/tuning"
)

// Workload tells a session what kind of queries to expect. It changes speed, never an answer.
type Workload uint8

// The workloads.
const (
	// Incremental is many small queries with few or no quantifiers, as in IC3 or Houdini on an instance.
	Incremental Workload = iota
	// Quantified is queries over uninterpreted sorts, each of which stands much on its own.
	Quantified
	// Unrolling is a few large queries over a growing formula, as in bounded model checking.
	Unrolling
)

// Config says how to run a solver.
type Config struct {
	Command  string // a program and its arguments; empty is z3 from PATH
	Workload Workload
	Seed     int64
	MemoryMB int    // 0 is a default
	DumpDir  string // if set, each session is written to a file there
	Label    string // names that file
	// Turn, if set, is asked every few milliseconds of a long Check whether the solver may use a core.
	// While it may not, the solver is suspended.
	Turn func() bool
	// Observe, if set, is called after each Check.
	Observe func(Effort)
}

// Effort is what one Check took.
type Effort struct {
	Answer Answer
	Work   tuning.Work
	Time   time.Duration // for statistics alone
	Bytes  int           // of SMT-LIB, sent since the Check before
	Mishap Mishaps       // why the answer is Unknown, if not for its limit
}

// Mishaps is a set of ways in which a solver fails through no fault of the query's logic.
type Mishaps uint8

// The mishaps.
const (
	OutOfMemory Mishaps = 1 << iota
	Died
)

// MissingError says that the solver's program cannot be started.
type MissingError struct {
	Command string
	Cause   error
}

func (e *MissingError) Error() string {
	return fmt.Sprintf("cannot start the solver %q: %v\n"+
		"Install Z3 (apt install z3, brew install z3, or conda install -c conda-forge z3-solver) or name it with --solver.\n"+
		"--engine explicit and --engine simulate need no solver.", e.Command, e.Cause)
}

func (e *MissingError) Unwrap() error { return e.Cause }

// BrokenError says that the solver died, hung or replied with something that is not SMT-LIB.
type BrokenError struct {
	Command string
	Problem string
}

func (e *BrokenError) Error() string {
	return fmt.Sprintf("the solver %q %s", e.Command, e.Problem)
}
