package eval

import (
	"cmp"
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/source"
)

// Reached says of expressions whether they were evaluated.
type Reached map[*core.Expr]*bool

// marking makes code record that it is run, if the evaluator keeps such a record.
func marking[T any](ev *Evaluator, e *core.Expr, run func() T) func() T {
	if ev.Reached == nil {
		return run
	}
	reached := ev.Reached.mark(e)
	return func() T {
		*reached = true
		return run()
	}
}

func (r Reached) mark(e *core.Expr) *bool {
	if r[e] == nil {
		r[e] = new(bool)
	}
	return r[e]
}

// Add includes what another evaluator reached.
func (r Reached) Add(other Reached) {
	for e, reached := range other {
		mark := r.mark(e)
		*mark = *mark || *reached
	}
}

// Missed lists, in source order, the outermost expressions below the roots that were never reached. Of the operands of
// /\ and \/, which are evaluated in turn, it lists the first.
func (r Reached) Missed(roots ...*core.Expr) (missed []*core.Expr) {
	// An INSTANCE copies expressions, so they are told apart by their places.
	type place struct {
		pos source.Pos
		op  core.Op
	}
	done := map[place]bool{}
	for e, reached := range r {
		done[place{e.Pos, e.Op}] = done[place{e.Pos, e.Op}] || *reached
	}
	isMissed := func(e *core.Expr) bool { return !done[place{e.Pos, e.Op}] }
	core.WalkCalls(core.New(core.Tuple, slices.DeleteFunc(roots, func(e *core.Expr) bool { return e == nil })...), func(e *core.Expr) bool {
		if r[e] != nil && *r[e] && chooses(e.Op) {
			for _, part := range e.Args {
				if isMissed(part) && part.Pos.File != nil {
					missed = append(missed, part)
					if e.Op == core.And || e.Op == core.Or {
						break
					}
				}
			}
		}
		return e.Def == nil || !e.Def.Library
	})
	slices.SortFunc(missed, func(a, b *core.Expr) int {
		return cmp.Or(cmp.Compare(a.Pos.File.Path, b.Pos.File.Path), cmp.Compare(a.Pos.Line, b.Pos.Line), cmp.Compare(a.Pos.Column, b.Pos.Column))
	})
	return slices.CompactFunc(missed, func(a, b *core.Expr) bool { return a.Pos == b.Pos })
}

// chooses says that an operator may leave some of its operands unevaluated.
func chooses(op core.Op) bool {
	switch op {
	case core.And, core.Or, core.Implies, core.If, core.Case, core.Forall, core.Exists, core.Filter, core.Map, core.Func:
		return true
	}
	return false
}
