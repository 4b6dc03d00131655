package liveness

import (
	"fmt"
	"sync/atomic"

	"kinduct/internal/core"
	"kinduct/internal/eval"
	"kinduct/internal/temporal"
)

// column holds the truths of one atom, in two bits for each node or, for an action, each step.
type column []atomic.Uint32

const truthsPerWord = 16

func (c column) get(i int32) temporal.Truth {
	return temporal.Truth(c[i/truthsPerWord].Load() >> (i % truthsPerWord * 2) & 3)
}

func (c column) set(i int32, truth temporal.Truth) {
	c[i/truthsPerWord].Or(uint32(truth) << (i % truthsPerWord * 2))
}

// table holds the truths of all atoms on a graph. Each is evaluated when it is first read.
type table struct {
	*graph
	atoms   []*temporal.Atom
	columns []column
}

// fit makes room for what the graph has gained.
func (t *table) fit() {
	for i, atom := range t.atoms {
		rows := len(t.nodes)
		if atom.IsAction() {
			rows = len(t.steps)
		}
		t.columns[i] = append(t.columns[i], make(column, rows/truthsPerWord+1-len(t.columns[i]))...)
	}
}

// reader reads the table for one goroutine.
type reader struct {
	*table
	ev       *eval.Evaluator
	compiled []*eval.Compiled
	// culprit is the condition that last ruled a component out. It is likely to rule out the next.
	culprit *temporal.Formula
}

func (r *reader) truth(atom *temporal.Atom, s int32) temporal.Truth {
	row := r.steps[s].from
	if atom.IsAction() {
		row = s
	}
	truth := r.columns[atom.Index].get(row)
	if truth == 0 {
		truth = temporal.TruthOf(r.evaluate(atom, s))
		r.columns[atom.Index].set(row, truth)
	}
	return truth
}

func (r *reader) evaluate(atom *temporal.Atom, s int32) (bool, error) {
	if op := atom.Expr.Op; (op == core.Angle || op == core.Square) && r.stutters(s) {
		return op == core.Square, nil
	}
	return r.holds(atom, r.source(s), r.target(s))
}

func (r *reader) holds(atom *temporal.Atom, state, next core.State) (bool, error) {
	if r.compiled[atom.Index] == nil {
		r.compiled[atom.Index] = r.ev.Compile(atom.Expr)
	}
	return r.compiled[atom.Index].Holds(state, next)
}

// satisfies evaluates a plain formula on a step. The error is a *failure.
func (r *reader) satisfies(f *temporal.Formula, s int32) (bool, error) {
	var failed *temporal.Atom
	truth := f.Value(func(atom *temporal.Atom) temporal.Truth {
		truth := r.truth(atom, s)
		if truth == temporal.Failed && failed == nil {
			failed = atom
		}
		return truth
	})
	if truth == temporal.Failed {
		return false, &failure{failed, s}
	}
	return truth == temporal.True, nil
}

// failure says that an atom cannot be evaluated on a step.
type failure struct {
	atom *temporal.Atom
	step int32
}

func (f *failure) Error() string { return fmt.Sprintf("%s cannot be evaluated", f.atom.Expr) }
