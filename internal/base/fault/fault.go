// Package fault says what an error is to be blamed on. A fault in the system that a spec describes is never
// an error, but a verdict.
package fault

import (
	"errors"
	"fmt"
)

// Kind is a sort of fault. As an error it is a target for errors.Is.
type Kind uint8

// The kinds.
const (
	Call Kind = iota + 1
	Spec
	ModelFile
	Solver
	Trace
	Stopped
	Internal
)

var descriptions = [...]string{
	Call:      "an option does not fit the model",
	Spec:      "the spec does not load",
	ModelFile: "the model file does not load",
	Solver:    "the solver is missing or broken",
	Trace:     "the trace is not a behaviour of the spec",
	Stopped:   "stopped before anything was known",
	Internal:  "a bug in kinduct",
}

func (k Kind) Error() string { return descriptions[k] }

// Wrap blames an error on this kind of fault.
func (k Kind) Wrap(err error) error { return &blamed{k, err} }

// Errorf returns a new error of this kind.
func (k Kind) Errorf(format string, args ...any) error { return k.Wrap(fmt.Errorf(format, args...)) }

type blamed struct {
	kind Kind
	err  error
}

func (b *blamed) Error() string { return b.err.Error() }

func (b *blamed) Unwrap() []error { return []error{b.kind, b.err} }

// Of returns the kind of an error, or 0 if it has none.
func Of(err error) Kind {
	kind, _ := errors.AsType[Kind](err)
	return kind
}
