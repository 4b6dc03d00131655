// Package interp evaluates expressions of the core language on symbolic values. It follows the concrete
// evaluator's order, so that it also finds the condition under which evaluation fails.
package interp

import (
	"errors"

	"kinduct/encode/internal/sym"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/source"
)

// State holds a value for each variable, or nil for one that has none yet.
type State struct {
	Values []*sym.Value
	twin   *State // the same values, under which the results of exhaustive evaluations are remembered
}

// Interp evaluates the expressions of one instance.
type Interp struct {
	*sym.Context

	instance  *core.Instance
	concrete  *eval.Evaluator
	abstract  map[*core.Constant]*sym.Value
	frame     frame
	standIns  map[*core.Def]int // under ENABLED: see enabled.go
	globals   map[*core.Expr]*thunk
	free      map[*core.Expr][]*core.Local
	extrema   map[*core.Expr]*extremum
	tables    map[*core.Def]table
	library   map[*source.File]bool
	recursion recursion
	summaries summaries
}

// frame is the step in which evaluation takes place.
type frame struct {
	now, next *State
}

// New returns an interpreter. The abstract constants have the given values.
func New(c *sym.Context, concrete *eval.Evaluator, instance *core.Instance, abstract map[*core.Constant]*sym.Value) *Interp {
	return &Interp{
		Context: c, instance: instance, concrete: concrete, abstract: abstract,
		globals:   map[*core.Expr]*thunk{},
		free:      map[*core.Expr][]*core.Local{},
		extrema:   map[*core.Expr]*extremum{},
		tables:    map[*core.Def]table{},
		library:   map[*source.File]bool{},
		recursion: newRecursion(),
	}
}

// Holds evaluates a closed predicate on a state, or on a step if next is not nil.
func (in *Interp) Holds(e *core.Expr, now, next *State) (holds, fails *smt.Term) {
	in.within(frame{now, next}, func() { fails = in.Catch(func() { holds = in.truth(e, nil) }) })
	return holds, fails
}

func (in *Interp) within(f frame, evaluate func()) {
	outer := in.frame
	defer func() { in.frame = outer }()
	in.frame = f
	evaluate()
}

// attempt runs an evaluation, and says whether it was not refused.
func (in *Interp) attempt(evaluate func()) bool {
	err := in.Try(evaluate)
	if _, refused := errors.AsType[*system.Unsupported](err); err != nil && !refused {
		in.Stop(err)
	}
	return err == nil
}
