// Package engine holds what the engines have in common: the goals, the outcomes and the board on which
// they share them. Each engine is a package below it with one function Run(ctx, *Job) error.
package engine

import (
	"context"
	"errors"
	"runtime"
	"time"

	"kinduct/encode"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/kernel"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/sizing"
	"kinduct/internal/tla/value"
	"kinduct/solver"
)

// Name identifies an engine.
type Name uint8

// The engines. Auto and Symbolic are portfolios of the others.
const (
	Auto Name = iota
	Symbolic
	Explicit
	Simulate
	BMC
	Induction
	IC3
)

func (n Name) String() string {
	return [...]string{"auto", "symbolic", "explicit", "simulate", "bmc", "induction", "ic3"}[n]
}

// IsPortfolio says that the name stands for several engines that run side by side.
func (n Name) IsPortfolio() bool { return n == Auto || n == Symbolic }

// Options are the user's choices for a run.
type Options struct {
	// Engine is what the user asked for. Under Auto and Symbolic an engine runs beside others: it may go on
	// until its context ends, and should return as soon as it has nothing more to try.
	Engine Name
	// Depth is the steps of bmc and simulate and the largest k of induction. 0 leaves it to the engine.
	Depth     int
	Walks     int // of a simulation that is run alone; 0 leaves it to the engine
	Workers   int // the cores that the engine may use; NewJob makes it at least 1
	Seed      int64
	NoInfer   bool
	KeepGoing bool
	Evidence  bool // fill in Proof.Supports and Proof.Queries
	// MemoryMB bounds the explicit search and each solver process. 0 is a default.
	MemoryMB int
	Solver   string // the solver's command; empty is z3
	DumpSMT  string // a folder for the solver's input
	// Print receives what the spec prints during a search of its states, from any goroutine. It may be nil.
	Print       func(value.Value)
	Enumeration Enumeration
}

// Job is what an engine is given.
type Job struct {
	// Instance is the one instance to decide. It is nil where the Family has many, as under `any`.
	Instance *core.Instance
	Family   *sizing.Family
	Options  Options
	Board    *Board
	// Turn, if set, says whether the engine may use its cores now. See Pace.
	Turn func() bool
	// Width, if set, says how many of Options.Workers the engine should use now.
	Width func() int
	// Meter, if set, adds up the work of the job's solvers.
	Meter *Meter
}

// NewJob makes a job with a fresh board of all the model's goals but its assumptions.
func NewJob(family *sizing.Family, options Options) *Job {
	if options.Workers < 1 {
		options.Workers = runtime.GOMAXPROCS(0)
	}
	return &Job{
		Instance: family.Only(),
		Family:   family,
		Options:  options,
		Board:    NewBoard(family, Goals(family.Model), options.KeepGoing),
	}
}

// At makes a job for the open goals in one instance of the family. Its outcomes and invariants stay on a
// board of its own, since they say nothing of other sizes; candidate lemmas and statistics are shared.
func (j *Job) At(instance *core.Instance) *Job { return j.GoalsAt(instance, j.Board.Open()...) }

// GoalsAt is At for any goals.
func (j *Job) GoalsAt(instance *core.Instance, goals ...*Goal) *Job {
	at := *j
	at.Instance, at.Family = instance, j.Family.At(instance)
	at.Board = newBoard(j.Board.ledger, at.Family, goals, j.Board.keepGoing)
	return &at
}

// Pace waits for the engine's turn on the cores. An engine calls it, from any goroutine, after every few
// milliseconds of its own work. A solver from NewSolver does so by itself.
func (j *Job) Pace() {
	for j.Turn != nil && !j.Turn() {
		time.Sleep(3 * time.Millisecond)
	}
}

// Workers is the number of workers to put on the next piece of work.
func (j *Job) Workers() int {
	if j.Width != nil {
		return j.Width()
	}
	return j.Options.Workers
}

// NewSolver starts a session, which the caller closes.
func (j *Job) NewSolver(ctx context.Context, workload smt.Workload) (smt.Solver, error) {
	return solver.Start(ctx, j.solverConfig(workload))
}

// Kernel says how to run the kernel for this job.
func (j *Job) Kernel() kernel.Config {
	return kernel.Config{Solver: j.solverConfig(smt.Incremental), Workers: j.Options.Workers, Certify: j.Options.Evidence}
}

// OpenKernel has the kernel encode the job's family. The caller closes the prover.
func (j *Job) OpenKernel(ctx context.Context, style kernel.Style) (*kernel.Prover, error) {
	defer j.InKernel()()
	return kernel.Open(ctx, j.Family, style, j.Kernel())
}

// InKernel starts the phase of the statistics in which the kernel works, and returns the function that ends it.
func (j *Job) InKernel() (stop func()) { return j.Board.Stats().Time("kernel") }

// Refused says whether an error is the kernel's no. If that shows a bug, the user is told.
func (j *Job) Refused(err error) bool {
	if mismatch, ok := errors.AsType[*kernel.Mismatch](err); ok {
		j.Board.Alarm(mismatch.Error())
		return true
	}
	_, refused := errors.AsType[*kernel.Refusal](err)
	return refused
}

func (j *Job) solverConfig(workload smt.Workload) smt.Config {
	return smt.Config{
		Command:  j.Options.Solver,
		Workload: workload,
		Seed:     j.Options.Seed,
		MemoryMB: j.Options.MemoryMB,
		DumpDir:  j.Options.DumpSMT,
		Label:    j.Family.Model.Name,
		Turn:     j.Turn,
		Observe:  j.observe,
	}
}

func (j *Job) observe(effort smt.Effort) {
	stats := j.Board.Stats()
	stats.Spend("solve", effort.Time)
	stats.Add("solver work", int64(effort.Work))
	j.Meter.add(effort.Work)
	j.Board.Suffer(effort.Mishap)
	stats.Add("SMT-LIB bytes", int64(effort.Bytes))
	j.Pace()
}

// Encode makes the transition system of an instance.
func (j *Job) Encode(ctx context.Context, instance *core.Instance, options system.Options) (system.System, error) {
	defer j.Board.Stats().Time("encode")()
	return encode.New(ctx, instance, options)
}
