package ic3

import (
	"context"
	"errors"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/proof"
	"kinduct/internal/tla/core"
)

// round is a run of IC3 on one encoding, for one set of goals. Its methods end it by a panic with an end.
type round struct {
	*search
	ctx     context.Context
	goals   []*engine.Goal
	sys     *obligation.Encoding
	b       *smt.Builder
	solver  smt.Solver
	queries int
	known   map[*smt.Term]bool // the terms whose background is asserted, and that background

	init, step system.Step
	now        system.State
	// starts says that init gives a state within the constraints, and moves that step does.
	starts, moves *smt.Term
	choices       []*smt.Term // the symbols of step that are not those of now
	faults        []fault
	anyFault      *smt.Term

	vocabulary
	frames
}

// end ends a round. Unless err is set, the search has what it needs to go on.
type end struct{ err error }

// fault is a way to go wrong from a state. A nil goal is a step out of the shapes.
type fault struct {
	goal   *engine.Goal
	term   *smt.Term
	onStep bool // it shows in the state after the step, and not in the one before
}

func (s *search) round(ctx context.Context) (err error) {
	r := &round{search: s, ctx: ctx, known: map[*smt.Term]bool{}}
	if r.sys, err = (proof.Domain{Instance: s.job.Instance, Options: s.options()}).Encode(ctx, s.job); err != nil {
		return err
	}
	if r.solver, err = s.job.NewSolver(ctx, smt.Incremental); err != nil {
		return err
	}
	defer r.solver.Close()
	defer func() {
		switch stop := recover().(type) {
		case nil:
		case end:
			r.bequeath()
			err = stop.err
		default:
			panic(stop)
		}
	}()
	s.job.Board.Stats().Add("ic3: rounds", 1)
	r.b = r.sys.Terms()
	r.encode()
	r.listAtoms()
	if s.sampler.Complete() {
		r.saturate()
	} else {
		r.converge()
	}
	return nil
}

// must ends the round on an error.
func must[T any](v T, err error) T {
	if err != nil {
		panic(end{err})
	}
	return v
}

func (r *round) encode() {
	b := r.b
	r.init = r.sys.Start
	r.chooseGoals()
	if len(r.states) == 0 {
		r.checkInitialStates(b.False)
		r.drop("no initial state lies within the constraints, so IC3 has no states to shape its own by; try --engine induction", r.open()...)
		panic(end{})
	}
	r.checkInitialStates(must(r.sys.Fits(r.init.Next)))

	r.now = must(r.sys.Fresh())
	firstChoice := b.Size()
	step, _, err := r.sys.AnyOf(must(r.sys.Steps(r.now)))
	r.step = must(step, err)
	lastChoice := b.Size()
	inside := r.inside(r.now, r.step.Next)
	r.moves = r.know(b.And(r.step.Guard, inside))
	r.faults = []fault{{term: b.And(r.moves, b.Not(must(r.sys.Fits(r.step.Next)))), onStep: true}}
	premise := []*smt.Term{r.inside(nil, r.now)}
	for _, goal := range r.goals {
		r.attempt(goal, func() {
			r.faults = append(r.faults, r.faultsOf(goal, &obligation.Frame{State: r.now, Steps: []system.Step{r.step}}, r.step)...)
			// The kernel takes no more of an invariant for given than this.
			for _, claim := range goal.Claims() {
				if claim.Kind == obligation.Always {
					premise = append(premise, must(r.sys.Predicate(claim, r.now)).Given)
				}
			}
		})
	}
	r.anyFault = r.union(r.faults)
	r.solver.Assert(r.know(b.And(premise...)))

	smt.Visit(func(t *smt.Term) bool {
		if t.Op == smt.OpApp && len(t.Args) == 0 && firstChoice <= t.ID && t.ID < lastChoice {
			r.choices = append(r.choices, t)
		}
		return t.ID >= firstChoice
	}, r.moves, r.anyFault, must(r.sys.Same(r.now, r.step.Next)))
}

// chooseGoals takes the open goals, and those that others have proved and on which a proof may rest.
func (r *round) chooseGoals() {
	r.goals = r.open()
	for _, goal := range r.job.Board.Goals() {
		if _, proved := r.job.Board.Safety(goal); proved && (goal.Kind == engine.Invariant || goal.Kind == engine.Evaluation) && !slices.Contains(r.dropped, goal) {
			r.goals = append(r.goals, goal)
		}
	}
}

// attempt encodes something of a goal. If that has no encoding, the next round goes without the goal.
func (r *round) attempt(goal *engine.Goal, encode func()) {
	defer func() {
		stop := recover()
		if e, ok := stop.(end); ok {
			if unsupported := new(system.Unsupported); errors.As(e.err, &unsupported) {
				r.drop(unsupported.Error(), goal)
				stop = end{}
			}
		}
		if stop != nil {
			panic(stop)
		}
	}()
	encode()
}

func (r *round) checkInitialStates(fits *smt.Term) {
	inside := r.inside(nil, r.init.Next)
	r.starts = r.know(r.b.And(r.init.Guard, inside))
	faults := []fault{{term: r.b.And(r.starts, r.b.Not(fits)), onStep: true}}
	for _, goal := range r.goals {
		r.attempt(goal, func() { faults = append(faults, r.faultsOf(goal, nil, r.init)...) })
	}
	if r.sat(r.union(faults)) {
		r.report(nil, r.init, faults)
	}
}

// faultsOf lists how the one step of a frame can break a goal. With no frame, the step is Init.
func (r *round) faultsOf(goal *engine.Goal, frame *obligation.Frame, step system.Step) (faults []fault) {
	for _, claim := range goal.Claims() {
		for _, o := range must(r.sys.At(claim, frame, false)) {
			if claim.Kind == obligation.Evaluates { // a step that fails has no result
				faults = append(faults, fault{goal, step.Fails, false})
				o.Broken = r.b.And(o.Broken, r.b.Not(step.Fails))
			}
			faults = append(faults, fault{goal, o.Broken, o.To != nil})
		}
	}
	return faults
}

func (r *round) union(faults []fault) *smt.Term {
	terms := make([]*smt.Term, len(faults))
	for i, f := range faults {
		terms[i] = r.know(f.term)
	}
	return r.b.Or(terms...)
}

// inside says that a state, and the step to it if there is a state before, pass the constraints without a failure.
func (r *round) inside(before, state system.State) *smt.Term {
	within := must(r.sys.Within(before, state))
	return r.b.And(within.True, r.b.Not(within.Fails))
}

// holds encodes a predicate so that it can be used in a query.
func (r *round) holds(e *core.Expr, state, next system.State) *smt.Term {
	return r.know(must(r.sys.Holds(e, state, next)).True)
}

// know tells the solver what the encoder's own symbols in a term mean.
func (r *round) know(t *smt.Term) *smt.Term {
	if r.known[t] {
		return t
	}
	for _, fact := range r.b.Conjuncts(r.sys.Background(t)) {
		if !r.known[fact] {
			r.known[fact] = true
			r.solver.Assert(fact)
		}
	}
	r.known[t] = true
	r.solver.Watch(t)
	return t
}

func (r *round) sat(assumptions ...*smt.Term) bool {
	if slices.Contains(assumptions, r.b.False) {
		return false
	}
	return r.ask(assumptions)
}

// ask always asks the solver, so that there is a core.
func (r *round) ask(assumptions []*smt.Term) bool {
	r.job.Board.Stats().Add("ic3: queries", 1)
	r.queries++
	var limit tuning.Work
	if r.job.Options.Engine != engine.IC3 {
		limit = tuning.IC3SharedLimit
	}
	answer := must(r.solver.Check(r.ctx, limit, assumptions...))
	if answer == smt.Unknown {
		panic(end{&system.Unsupported{Reason: "the solver gave up on a query of IC3; try --engine explicit"}})
	}
	return answer == smt.Sat
}

func (r *round) bools(terms []*smt.Term) []bool { return must(r.solver.Bools(r.ctx, terms)) }

func (r *round) decode(state system.State) core.State {
	return must(r.sys.Decode(r.ctx, r.solver, state))
}
