package temporal

// A lasso is checked from the definitions of the operators alone. This file uses neither the normal form
// nor the tableau, so that a fault in those cannot make a false counterexample.

import (
	"fmt"
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// Lasso is an infinite behaviour of a model's Init and Next, within its constraints.
type Lasso struct {
	Trace *core.Trace
	// OnView says that the loop closes on a state that equals its start only under the model's VIEW.
	OnView bool

	ev *eval.Evaluator
	// after[i] is the state after Trace.States[i].
	after []core.State
}

// Replay checks that the states are a path of the model, and gives the ways in which the last leads back to
// states[loop]. There is one, a step or stuttering, but under a VIEW any step to an equal view is another.
// If there is none, the error wraps eval.ErrNotBehaviour.
func Replay(ev *eval.Evaluator, states []core.State, loop int) ([]*Lasso, error) {
	last := len(states) - 1
	if loop < 0 || loop > last {
		return nil, fmt.Errorf("%w: the loop starts at state %d, which the trace does not have", eval.ErrNotBehaviour, loop+1)
	}
	ends, err := closings(ev, states[last], states[loop])
	if err != nil {
		return nil, err
	}
	var lassos []*Lasso
	for _, end := range ends {
		path := states
		if !states[last].Equal(end) {
			path = append(slices.Clip(states), end)
		}
		trace, err := replayWithin(ev, path)
		if err != nil {
			return nil, err
		}
		if len(path) > len(states) {
			trace.States, trace.Actions, trace.LoopAction = states, trace.Actions[:last+1], trace.Actions[last+1]
		}
		trace.Lasso, trace.Loop = true, loop
		lassos = append(lassos, &Lasso{trace, !end.Equal(states[loop]), ev, append(slices.Clone(states[1:]), end)})
	}
	if len(lassos) == 0 {
		return nil, fmt.Errorf("%w: no action leads from state %d back to state %d", eval.ErrNotBehaviour, last+1, loop+1)
	}
	return lassos, nil
}

// closings lists the states after last that stand for first.
func closings(ev *eval.Evaluator, last, first core.State) ([]core.State, error) {
	view := ev.Instance().View
	if view == nil {
		return []core.State{first}, nil
	}
	candidates := []core.State{last}
	err := ev.Successors(last, func(_ int, next core.State) bool {
		candidates = append(candidates, slices.Clone(next))
		return true
	})
	if err != nil {
		return nil, err
	}
	var ends []core.State
	sameView := ev.Compile(core.New(core.Unchanged, view))
	for i, next := range candidates {
		closes, err := sameView.Holds(first, next)
		if closes && i > 0 {
			closes, err = ev.InModel(last, next)
		}
		if err != nil {
			return nil, err
		}
		if closes {
			ends = append(ends, next)
		}
	}
	return ends, nil
}

// replayWithin applies the constraints to the last step too, which the evaluator lets go beyond them.
func replayWithin(ev *eval.Evaluator, path []core.State) (*core.Trace, error) {
	trace, err := ev.Replay(path)
	if err != nil {
		return nil, err
	}
	var before core.State
	if len(path) > 1 {
		before = path[len(path)-2]
	}
	within, err := ev.InModel(before, path[len(path)-1])
	if err == nil && !within {
		err = fmt.Errorf("%w: the loop leaves the constraints", eval.ErrNotBehaviour)
	}
	return trace, err
}

// Holds says that the behaviour satisfies all of the closed formulas. Given the model's Fairness, it says
// that the behaviour is fair.
func (l *Lasso) Holds(formulas ...*core.Expr) (bool, error) {
	verdict := l.every(formulas)[0]
	return verdict.holds, verdict.err
}

// result is a formula's value at one place. An error counts only where no other part settles the value.
type result struct {
	holds bool
	err   error
}

func (r result) not() result { return result{!r.holds && r.err == nil, r.err} }

func (r result) and(s result) result {
	switch {
	case r.holds:
		return s
	case r.err != nil && (s.holds || s.err != nil):
		return r
	}
	return result{}
}

// course holds a formula's value at each state of the lasso.
type course []result

func (l *Lasso) constant(r result) course { return slices.Repeat(course{r}, len(l.after)) }

func (c course) not() course {
	out := make(course, len(c))
	for i, r := range c {
		out[i] = r.not()
	}
	return out
}

func (c course) and(d course) course {
	out := make(course, len(c))
	for i, r := range c {
		out[i] = r.and(d[i])
	}
	return out
}

func (c course) or(d course) course      { return c.not().and(d.not()).not() }
func (c course) implies(d course) course { return c.not().or(d) }

func (l *Lasso) always(c course) course {
	rest := result{holds: true}
	for _, r := range c[l.Trace.Loop:] {
		rest = rest.and(r)
	}
	out := l.constant(rest)
	for i := l.Trace.Loop - 1; i >= 0; i-- {
		out[i] = c[i].and(out[i+1])
	}
	return out
}

func (l *Lasso) eventually(c course) course { return l.always(c.not()).not() }

func (l *Lasso) every(es []*core.Expr) course {
	c := l.constant(result{holds: true})
	for _, e := range es {
		if !l.isEverywhere(c, false) {
			c = c.and(l.of(e))
		}
	}
	return c
}

func (l *Lasso) some(es []*core.Expr) course {
	c := l.constant(result{})
	for _, e := range es {
		if !l.isEverywhere(c, true) {
			c = c.or(l.of(e))
		}
	}
	return c
}

func (l *Lasso) isEverywhere(c course, holds bool) bool {
	return !slices.ContainsFunc(c, func(r result) bool { return r != result{holds: holds} })
}

func (l *Lasso) of(e *core.Expr) course {
	if e.Level < core.TemporalLevel {
		return l.predicate(e)
	}
	a := e.Args
	switch e.Op {
	case core.Not:
		return l.of(a[0]).not()
	case core.And:
		return l.every(a)
	case core.Or:
		return l.some(a)
	case core.Implies:
		return l.some([]*core.Expr{core.New(core.Not, a[0]), a[1]})
	case core.Iff:
		left, right := l.of(a[0]), l.of(a[1])
		return left.implies(right).and(right.implies(left))
	case core.If:
		return l.every([]*core.Expr{core.New(core.Implies, a[0], a[1]), core.New(core.Or, a[0], a[2])})
	case core.Always:
		return l.always(l.of(a[0]))
	case core.Eventually:
		return l.eventually(l.of(a[0]))
	case core.LeadsTo:
		return l.always(l.of(a[0]).implies(l.eventually(l.of(a[1]))))
	case core.WeakFair, core.StrongFair:
		return l.fair(e)
	case core.Forall, core.Exists:
		return l.quantified(e)
	}
	simpler, err := simplify(e)
	if err != nil {
		return l.constant(result{err: err})
	}
	return l.of(simpler)
}

func (l *Lasso) predicate(e *core.Expr) course {
	e, _ = subscriptFirst(e)
	compiled := l.ev.Compile(e)
	c := make(course, len(l.after))
	for i, next := range l.after {
		holds, err := compiled.Holds(l.Trace.States[i], next)
		c[i] = result{holds && err == nil, err}
	}
	return c
}

func (l *Lasso) fair(e *core.Expr) course {
	step, possible := core.FairStep(e)
	enabled := l.predicate(possible)
	due := l.eventually(l.always(enabled))
	if e.Op == core.StrongFair {
		due = l.always(l.eventually(enabled))
	}
	return due.implies(l.always(l.eventually(l.predicate(step))))
}

func (l *Lasso) quantified(e *core.Expr) course {
	members, _, err := Listed(l.ev).List(e.Args[0])
	if err != nil {
		return l.constant(result{err: err})
	}
	if e.Op == core.Forall {
		return l.every(instances(e, members))
	}
	return l.some(instances(e, members))
}
