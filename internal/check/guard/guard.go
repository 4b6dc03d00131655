// Package guard stands between the checker and its callers: every error gets a kind of fault, and neither a
// panic nor a loop that ignores its context gets through.
package guard

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime/debug"
	"time"

	"kinduct/internal/base/fault"
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/sizing"
)

// WindDown is how long work may take to sum up what it knows once its context has ended.
const WindDown = 2 * time.Second

// Run runs work, and leaves it behind if it outlasts ctx by WindDown.
func Run[T any](ctx context.Context, work func() (T, error)) (T, error) {
	type outcome struct {
		result T
		err    error
	}
	done := make(chan outcome, 1)
	go func() {
		var o outcome
		defer func() {
			if p := recover(); p != nil {
				o.err = Panicked(p)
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
		case <-time.After(WindDown):
			o.err = Stopped(ctx)
		}
	}
	return o.result, classify(ctx, o.err)
}

func classify(ctx context.Context, err error) error {
	switch {
	case err == nil || fault.Of(err) != 0:
		return err
	case is[*smt.MissingError](err) || is[*smt.BrokenError](err):
		return fault.Solver.Wrap(err)
	case is[*sizing.Error](err) || is[*fs.PathError](err):
		return fault.Call.Wrap(err)
	case ctx.Err() != nil:
		return Stopped(ctx)
	}
	return bug(err)
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

// Panicked returns the error for a panic that the caller has just recovered.
func Panicked(p any) error { return bug(fmt.Errorf("%v\n\n%s", p, debug.Stack())) }

func bug(err error) error {
	return fault.Internal.Errorf("internal error, which is a bug in kinduct and says nothing of the spec: %w", err)
}

// Stopped returns the error of work whose context has ended. It wraps the context's error.
func Stopped(ctx context.Context) error { return fault.Stopped.Wrap(stopped{ctx.Err()}) }

type stopped struct{ cause error }

func (s stopped) Unwrap() error { return s.cause }

func (s stopped) Error() string {
	if errors.Is(s.cause, context.DeadlineExceeded) {
		return "time ran out before anything was known: raise the time limit"
	}
	return "interrupted before anything was known"
}
