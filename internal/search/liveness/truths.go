package liveness

import (
	"sync/atomic"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/temporal"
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
		truth = r.evaluate(atom, s)
		r.columns[atom.Index].set(row, truth)
	}
	return truth
}

func (r *reader) evaluate(atom *temporal.Atom, s int32) temporal.Truth {
	if atom.Stuttering != 0 && r.stutters(s) {
		return atom.Stuttering
	}
	return temporal.TruthOf(r.holds(atom, r.source(s), r.target(s)))
}

func (r *reader) holds(atom *temporal.Atom, state, next core.State) (bool, error) {
	if r.compiled[atom.Index] == nil {
		r.compiled[atom.Index] = r.ev.Compile(atom.Expr)
	}
	return r.compiled[atom.Index].Holds(state, next)
}

// satisfies evaluates a plain formula on a step.
func (r *reader) satisfies(f *temporal.Formula, s int32) bool {
	return f.Value(func(atom *temporal.Atom) temporal.Truth { return r.truth(atom, s) }) == temporal.True
}

// fails says that an atom raises an error on a step. Each state has one stuttering step.
func (r *reader) fails(e temporal.Evaluation, s int32) bool {
	return r.stutters(s) && !r.satisfies(e.State, s) || !r.satisfies(e.Step, s)
}
