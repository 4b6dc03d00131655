package encode

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"kinduct/encode/internal/interp"
	"kinduct/encode/internal/shape"
	"kinduct/encode/internal/sym"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/tla/core"
)

// transitions implements system.System.
type transitions struct {
	in            *interp.Interp
	instance      *core.Instance
	actions       []core.Named
	samples       []core.State
	unread        []*core.Variable
	keepsDoubtful bool
	merged        map[*interp.State]merger
	space         *shape.Space
	slots         system.Slots
}

// merger is the states of which another is the one whose selector holds.
type merger struct {
	states    []*interp.State
	selectors []*smt.Term
}

type state struct{ *interp.State }

func (state) IsState() {}

func unwrap(s system.State) *interp.State {
	if s == nil {
		return nil
	}
	return s.(state).State
}

func (s *transitions) Terms() *smt.Builder { return s.in.Builder }

func (s *transitions) Truncated() *system.Unsupported { return s.in.Truncated }

func (s *transitions) Background(terms ...*smt.Term) *smt.Term {
	return s.in.Theory.Background(terms...)
}

func (s *transitions) Query(assertions ...*smt.Term) []*smt.Term {
	return s.in.Theory.Query(assertions...)
}

func (s *transitions) Assumed() (system.Formula, error) {
	in := s.in
	certain, possible := in.True, in.True
	for _, assumption := range s.instance.Assumptions {
		if !in.IsAbstract(assumption.Expr) {
			continue
		}
		f, err := s.Holds(assumption.Expr, nil, nil)
		if err != nil {
			return f, err
		}
		certain, possible = in.And(certain, f.True), in.And(possible, in.Or(f.True, f.Fails))
	}
	if possible == certain {
		return system.Formula{True: certain, Fails: in.False}, nil
	}
	return system.Formula{True: certain, Fails: in.And(possible, in.Not(certain))}, nil
}

// tidy simplifies what a solver will have to instantiate.
func (s *transitions) tidy(t *smt.Term) *smt.Term {
	if !t.Quantified || !s.in.Summarises {
		return t
	}
	return s.in.Simplify(t)
}

func (s *transitions) formula(encode func() (holds, fails *smt.Term)) (f system.Formula, err error) {
	err = s.in.Try(func() {
		holds, fails := encode()
		f = system.Formula{True: s.tidy(s.in.And(holds, s.in.Not(fails))), Fails: s.tidy(fails)}
	})
	return f, err
}

func (s *transitions) Enabled(now system.State) (system.Formula, error) {
	return s.formula(func() (_, _ *smt.Term) { return s.in.Steps(s.instance.Next, unwrap(now)) })
}

func (s *transitions) Holds(e *core.Expr, now, next system.State) (system.Formula, error) {
	return s.formula(func() (_, _ *smt.Term) { return s.holds(e, unwrap(now), unwrap(next)) })
}

// holds takes a formula with sums action by action. A sum after one action is the sum before it and a few terms, but
// one over a merged state is a new symbol.
func (s *transitions) holds(e *core.Expr, now, next *interp.State) (holds, fails *smt.Term) {
	in := s.in
	holds, fails = in.Holds(e, now, next)
	m, isMerged := s.merged[cmp.Or(next, now)]
	if !isMerged || !in.Theory.HasSum(holds) {
		return holds, fails
	}
	holds, fails = in.True, in.False
	for i, after := range m.states {
		from, to := now, after
		if next == nil {
			from, to = after, nil
		}
		h, f := in.Holds(e, from, to)
		holds, fails = in.And(holds, in.Implies(m.selectors[i], h)), in.Or(fails, in.And(m.selectors[i], f))
	}
	return holds, fails
}

func (s *transitions) Invariant(e *core.Expr, now system.State) (inv system.Invariant, err error) {
	err = s.in.Try(func() {
		shown, given := s.in.Invariant(e, unwrap(now))
		inv = system.Invariant{Shown: s.tidy(shown), Given: s.tidy(given)}
	})
	return inv, err
}

func (s *transitions) step(action core.Named, from *interp.State, choices interp.Choices) system.Step {
	overstated := s.in.Overstated
	outcome := s.in.Run(action.Expr, from, choices)
	step := system.Step{Name: action.Name, Guard: outcome.Guard, Next: state{outcome.State}, Fails: outcome.Fails, Overstated: s.in.Overstated > overstated}
	if !step.Overstated || !s.keepsDoubtful {
		step.Guard = s.in.And(step.Guard, s.in.Not(step.Fails))
	}
	return step
}

func (s *transitions) initial() system.Step {
	return s.step(core.Named{Name: "Init", Expr: s.instance.Init}, nil, interp.Choices{})
}

func (s *transitions) steps(from *interp.State) []system.Step {
	choices := interp.Choices{}
	steps := make([]system.Step, len(s.actions))
	for i, action := range s.actions {
		steps[i] = s.step(action, from, choices)
	}
	return steps
}

func (s *transitions) Init() (step system.Step, err error) {
	err = s.in.Try(func() { step = s.initial() })
	return step, err
}

func (s *transitions) Actions() (actions []*core.Expr) {
	for _, action := range s.actions {
		actions = append(actions, action.Expr)
	}
	return actions
}

func (s *transitions) Steps(from system.State) (steps []system.Step, err error) {
	err = s.in.Try(func() { steps = s.steps(unwrap(from)) })
	for i, step := range steps {
		steps[i].Guard, steps[i].Fails = s.tidy(step.Guard), s.tidy(step.Fails)
	}
	return steps, err
}

func (s *transitions) AnyOf(steps []system.Step) (system.Step, []*smt.Term, error) {
	in := s.in
	var possible []int
	var fails []*smt.Term
	taken := make([]*smt.Term, len(steps))
	for i, step := range steps {
		if taken[i], fails = in.False, append(fails, step.Fails); step.Guard != in.False {
			possible = append(possible, i)
		}
	}
	merged := system.Step{Name: "Next", Guard: in.False, Fails: in.Or(fails...)}
	if len(possible) == 0 {
		if len(steps) > 0 {
			merged.Next = steps[0].Next
		}
		return merged, taken, nil
	}
	selectors := in.Selectors(len(possible), func() *smt.Term { return in.Fresh("action", smt.Bool) })
	guards, states := make([]*smt.Term, len(possible)), make([]*interp.State, len(possible))
	for j, i := range possible {
		taken[i], guards[j], states[j] = selectors[j], in.Implies(selectors[j], steps[i].Guard), unwrap(steps[i].Next)
	}
	err := in.Try(func() {
		next, known := in.MergeStates(states, selectors), map[*sym.Value]bool{}
		if in.Summarises && next != states[0] {
			s.merged[next] = merger{states, selectors}
		}
		for _, v := range s.read(next) {
			guards = append(guards, in.Exclusive(v, known))
		}
		merged.Guard, merged.Next = in.And(guards...), state{next}
	})
	return merged, taken, err
}

// read gives the values of the variables that are not unread.
func (s *transitions) read(now *interp.State) (values []*sym.Value) {
	for _, v := range s.instance.Variables {
		if !slices.Contains(s.unread, v) {
			values = append(values, now.Values[v.Index])
		}
	}
	return values
}

func (s *transitions) Same(a, b system.State) (same *smt.Term, err error) {
	err = s.in.Try(func() {
		var parts []*smt.Term
		for i, v := range unwrap(a).Values {
			parts = append(parts, s.in.Same(v, unwrap(b).Values[i]))
		}
		same = s.in.And(parts...)
	})
	return same, err
}

func (s *transitions) Least(path []system.State) (least system.Ordering, err error) {
	var values []*sym.Value
	for _, state := range path {
		values = append(values, s.read(unwrap(state))...)
	}
	err = s.in.Try(func() { least.Switch, least.Facts = s.in.Least(values) })
	return least, err
}

// shapes returns the shapes of the variables, which are found when they are first needed.
func (s *transitions) shapes() *shape.Space {
	reached := func(step system.Step) shape.Reached {
		return shape.Reached{Guard: step.Guard, Values: unwrap(step.Next).Values}
	}
	switch {
	case s.space != nil:
	case len(s.samples) > 0:
		s.space = shape.OfSamples(s.in.Context, s.instance.Variables, s.samples, s.slots)
	default:
		s.in.Summarises = true // only a proof has inferred shapes
		s.space = shape.Infer(s.in.Context, s.instance.Variables, s.in.Theory.IsConstant, reached(s.initial()), func(from []*sym.Value) []shape.Reached {
			var all []shape.Reached
			for _, step := range s.steps(&interp.State{Values: from}) {
				all = append(all, reached(step))
			}
			return all
		})
	}
	return s.space
}

func (s *transitions) Fresh() (fresh system.State, err error) {
	err = s.in.Try(func() { fresh = state{&interp.State{Values: s.shapes().Fresh()}} })
	return fresh, err
}

func (s *transitions) Fits(now system.State) (fits *smt.Term, err error) {
	if len(s.samples) == 0 {
		return s.in.True, nil
	}
	err = s.in.Try(func() { fits = s.shapes().Fits(unwrap(now).Values) })
	return fits, err
}

func (s *transitions) Atoms() (atoms []*core.Expr, complete bool) {
	if len(s.samples) == 0 || s.in.Try(func() { atoms, complete = s.shapes().Atoms() }) != nil {
		return nil, false
	}
	return atoms, complete
}

func (s *transitions) Decode(ctx context.Context, solver smt.Solver, now system.State) (core.State, error) {
	values, err := s.in.Decode(ctx, solver, unwrap(now).Values)
	if errors.Is(err, sym.ErrNotDecodable) {
		err = &system.Unsupported{Reason: err.Error()}
	}
	return values, err
}
