package bmc

import (
	"context"
	"errors"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

// unrolling is a solver that knows the paths of some length from an initial state. All states of such a path
// but the last, and all steps but the last, are within the constraints: as in TLC, a state outside them is
// checked and then dropped.
type unrolling struct {
	model  *core.Model
	sys    system.System
	terms  *smt.Builder
	solver smt.Solver

	states  []system.State
	taken   [][]*smt.Term // taken[i][j] says that action j leads from states[i] to states[i+1]
	moves   []*smt.Term   // moves[i] says that states[i+1] differs from states[i]
	pending system.Step   // the step after the last state; before the first, the initial predicate
	choice  []*smt.Term   // which action pending takes
	within  system.Formula
	expired bool // pending and within are those of the state before the last
	// overstated says that some step so far has a failure that need not be real.
	overstated bool

	assumed []*smt.Term // in every query
}

func newUnrolling(ctx context.Context, job *engine.Job, options system.Options) (*unrolling, error) {
	solver, err := job.NewSolver(ctx, smt.Unrolling)
	if err != nil {
		return nil, err
	}
	u := &unrolling{model: job.Instance.Model, solver: solver}
	if u.sys, err = job.Encode(ctx, job.Instance, options); err == nil {
		u.terms = u.sys.Terms()
		u.within = system.Formula{True: u.terms.True, Fails: u.terms.False}
		u.pending, err = u.sys.Init()
		u.overstated = u.pending.Overstated
	}
	if err != nil {
		solver.Close()
		return nil, err
	}
	return u, nil
}

func (u *unrolling) assert(t *smt.Term) {
	u.solver.Assert(t)
	u.solver.Assert(u.sys.Background(t))
}

// extend makes the paths one state longer.
func (u *unrolling) extend() error {
	if err := u.lookAhead(); err != nil {
		return err
	}
	u.assert(u.terms.And(u.within.True, u.pending.Guard))
	if len(u.states) > 0 {
		u.taken = append(u.taken, u.choice)
	}
	u.states, u.expired = append(u.states, u.pending.Next), true
	return nil
}

// last gives the last state, and the one before it or nil.
func (u *unrolling) last() (before, state system.State) {
	n := len(u.states)
	if n > 1 {
		before = u.states[n-2]
	}
	return before, u.states[n-1]
}

// lookAhead encodes the constraints on the last state and the step from it.
func (u *unrolling) lookAhead() error {
	if !u.expired {
		return nil
	}
	before, state := u.last()
	within, err := u.conjoin(part{u.model.Constraint, state, nil}, part{u.model.ActionConstraint, before, state})
	if err != nil {
		return err
	}
	steps, err := u.sys.Steps(state)
	if err != nil {
		return err
	}
	step, choice, err := u.sys.AnyOf(steps)
	if err != nil {
		return err
	}
	u.overstated = u.overstated || slices.ContainsFunc(steps, func(s system.Step) bool { return s.Overstated })
	u.within, u.pending, u.choice, u.expired = within, step, choice, false
	return nil
}

// part is a predicate and where it applies. It is left out if it, or its state, is nil.
type part struct {
	expr        *core.Expr
	state, next system.State
}

// conjoin encodes the parts, of which each is evaluated only if those before it hold.
func (u *unrolling) conjoin(parts ...part) (system.Formula, error) {
	all := system.Formula{True: u.terms.True, Fails: u.terms.False}
	for _, p := range parts {
		if p.expr == nil || p.state == nil {
			continue
		}
		f, err := u.sys.Holds(p.expr, p.state, p.next)
		if err != nil {
			return all, err
		}
		all = system.Formula{True: u.terms.And(all.True, f.True), Fails: u.terms.Or(all.Fails, u.terms.And(all.True, f.Fails))}
	}
	return all, nil
}

// check encodes a goal at the end of the paths.
func (u *unrolling) check(goal *engine.Goal) (system.Formula, error) {
	b := u.terms
	if len(u.states) == 0 {
		if goal.Kind == engine.Evaluation {
			return system.Formula{True: b.Not(u.pending.Fails), Fails: u.pending.Fails}, nil
		}
		return u.conjoin()
	}
	before, state := u.last()
	if p := goal.Property; p != nil {
		parts := []part{{p.Always, state, nil}, {p.Step, before, state}}
		if before == nil {
			parts = append(parts, part{p.Initially, state, nil})
		}
		return u.conjoin(parts...)
	}
	if err := u.lookAhead(); err != nil {
		return system.Formula{}, err
	}
	if goal.Kind == engine.Evaluation {
		fails := b.Or(u.within.Fails, b.And(u.within.True, u.pending.Fails))
		return system.Formula{True: b.Not(fails), Fails: fails}, nil
	}
	enabled, err := u.sys.Enabled(state)
	if err != nil {
		return enabled, err
	}
	// Where computing the successors fails there is no deadlock, but an error, which is Evaluation's to find.
	return system.Formula{True: b.Or(b.Not(u.within.True), enabled.True, enabled.Fails), Fails: b.False}, nil
}

// hasEnded says that every path of the present length stutters somewhere.
func (u *unrolling) hasEnded(ctx context.Context) (bool, error) {
	for i := len(u.moves); i+1 < len(u.states); i++ {
		same, err := u.sys.Same(u.states[i], u.states[i+1])
		if err != nil {
			return false, ctx.Err()
		}
		u.solver.Assert(u.sys.Background(same))
		u.moves = append(u.moves, u.terms.Not(same))
	}
	answer, err := u.solver.Check(ctx, tuning.EndWork, slices.Concat(u.assumed, u.moves)...)
	return answer == smt.Unsat, err
}

// find looks for a path at whose end the term holds. Its states are nil if they cannot be read.
func (u *unrolling) find(ctx context.Context, t *smt.Term) (smt.Answer, []core.State, error) {
	if t == u.terms.False {
		return smt.Unsat, nil, nil
	}
	u.solver.Assert(u.sys.Background(t))
	answer, err := u.solver.Check(ctx, 0, append(slices.Clip(u.assumed), t)...)
	if answer != smt.Sat {
		return answer, nil, err
	}
	states := make([]core.State, len(u.states))
	for i, state := range u.states {
		states[i], err = u.sys.Decode(ctx, u.solver, state)
		if _, unreadable := errors.AsType[*system.Unsupported](err); unreadable {
			return answer, nil, nil
		} else if err != nil {
			return answer, nil, err
		}
	}
	return answer, states, nil
}
