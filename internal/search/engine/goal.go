package engine

import (
	"kinduct/internal/kernel"
	"kinduct/internal/tla/core"
)

// The kernel says what a goal is, since its theorems name one.
type (
	// Goal is one thing to decide.
	Goal = kernel.Goal
	// Kind is the sort of a goal.
	Kind = kernel.Kind
)

// The kinds of goal.
const (
	Assumption = kernel.Assumption
	Invariant  = kernel.Invariant
	Deadlock   = kernel.Deadlock
	Temporal   = kernel.Temporal
	Evaluation = kernel.Evaluation
)

// Goals is kernel.Goals.
func Goals(model *core.Model) []*Goal { return kernel.Goals(model) }
