package kinduct

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime/debug"
	"time"

	"kinduct/internal/model"
	"kinduct/internal/sizing"
	"kinduct/internal/smt"
)

// Fault says what an Error is to be blamed on.
type Fault uint8

// The faults.
const (
	BadCall      Fault = iota + 1 // an option does not fit the model
	BadSpec                       // a module does not load
	BadModelFile                  // the model file does not load
	BadSolver                     // the solver is missing or broken
	BadTrace                      // a stored trace is not a behaviour of the spec
	Stopped                       // the context ended before anything was known
	Internal                      // a bug in kinduct
)

// Error is the type of every error of this package. A fault in the system that a spec describes is never
// an Error, but a Verdict.
type Error struct {
	Fault Fault
	Err   error
}

func (e *Error) Error() string { return e.Err.Error() }

func (e *Error) Unwrap() error { return e.Err }

func errorf(fault Fault, format string, args ...any) *Error {
	return &Error{fault, fmt.Errorf(format, args...)}
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

var loadFaults = map[model.Fault]Fault{model.BadSpec: BadSpec, model.BadConfig: BadModelFile, model.BadCall: BadCall}

func classify(ctx context.Context, err error) error {
	switch loading, ok := errors.AsType[*model.Error](err); {
	case err == nil || is[*Error](err):
		return err
	case ok:
		return &Error{loadFaults[loading.Fault], err}
	case is[*smt.MissingError](err) || is[*smt.BrokenError](err):
		return &Error{BadSolver, err}
	case is[*sizing.Error](err) || is[*fs.PathError](err):
		return &Error{BadCall, err}
	case ctx.Err() != nil:
		return stopped(ctx)
	}
	return errorf(Internal, "internal error, which is a bug in kinduct and says nothing of the spec: %w", err)
}

func stopped(ctx context.Context) *Error {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return errorf(Stopped, "time ran out before anything was known: raise the time limit")
	}
	return errorf(Stopped, "interrupted before anything was known")
}

// windDown is how long work may take to sum up what it knows once its context has ended.
const windDown = 2 * time.Second

// guard runs work so that neither a panic nor a loop that ignores ctx reaches the caller.
func guard[T any](ctx context.Context, work func() (T, error)) (T, error) {
	type outcome struct {
		result T
		err    error
	}
	done := make(chan outcome, 1)
	go func() {
		var o outcome
		defer func() {
			if p := recover(); p != nil {
				o.err = classify(context.Background(), fmt.Errorf("%v\n\n%s", p, debug.Stack()))
			}
			done <- o
		}()
		o.result, o.err = work()
	}()
	var o outcome
	select {
	case o = <-done:
	case <-ctx.Done():
		select {
		case o = <-done:
		case <-time.After(windDown):
			o.err = stopped(ctx)
		}
	}
	return o.result, classify(ctx, o.err)
}
