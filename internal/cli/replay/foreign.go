package replay

// What the traces of other tools have and kinduct's lack: constants, stuttering steps, and TLC's untyped values.

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"kinduct/internal/base/fault"
	"kinduct/internal/check"
	"kinduct/internal/check/itf"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

// constantsOf lists the constants that take their values from the trace: those that no flag sets.
func constantsOf(stored *itf.Stored, config check.Config) []string {
	return slices.DeleteFunc(slices.Clone(stored.Constants()), func(name string) bool {
		_, set := config.Constants[name]
		return set || slices.ContainsFunc(config.Params, func(p check.Param) bool { return p.Name == name })
	})
}

// load loads a model whose model file need not set the given constants.
func load(ctx context.Context, spec string, config check.Config, constants []string) (*check.Model, error) {
	config.AllowTrivial = true // the trace may have other constants than the model file
	m, err := check.Load(ctx, spec, config)
	if fault.Of(err) != fault.ModelFile || len(constants) == 0 {
		return m, err
	}
	config.Constants = maps.Clone(config.Constants)
	for _, name := range constants {
		config.Constants[name] = "{}" // until withConstants
	}
	return check.Load(ctx, spec, config)
}

// withConstants returns the instance with the trace's values for some constants. They must meet the assumptions.
func withConstants(ctx context.Context, instance *core.Instance, stored *itf.Stored, names []string) (*core.Instance, error) {
	if len(names) == 0 {
		return instance, nil
	}
	values, err := stored.DecodeState(0, instance.Names, names, modelValues(instance))
	if err != nil {
		return nil, err
	}
	changed := &core.Instance{Model: instance.Model, Values: map[*core.Constant]value.Value{}}
	maps.Copy(changed.Values, instance.Values)
	for _, c := range instance.Constants {
		if at := slices.Index(names, c.Name); at >= 0 {
			changed.Values[c] = values[at]
		}
	}
	ev := eval.New(ctx, changed)
	for _, a := range changed.Assumptions {
		if holds, err := ev.Compile(a.Expr).Holds(nil, nil); err != nil {
			return nil, err
		} else if !holds {
			return nil, fmt.Errorf("%s: the trace's constants make this assumption false", a.Expr.Pos)
		}
	}
	return changed, nil
}

// recognise finds a behaviour that TLC would have dumped as the stored one. Several states may be dumped alike.
func recognise(ev *eval.Evaluator, stored *itf.Stored) (*core.Trace, error) {
	type path struct {
		state  core.State
		before *path
	}
	found := []*path{nil}
	for i := range stored.Len() {
		var longer []*path
		var missing error
		for _, before := range found {
			try := func(state core.State) bool {
				for _, v := range ev.Instance().Variables {
					var shown bool
					if shown, missing = stored.Shows(i, v.Name, state[v.Index]); !shown {
						return missing == nil
					}
				}
				if !slices.ContainsFunc(longer, func(p *path) bool { return p.state.Equal(state) }) {
					longer = append(longer, &path{slices.Clone(state), before})
				}
				return true
			}
			var err error
			if before == nil {
				err = ev.Initial(try)
			} else if try(before.state) {
				err = ev.Successors(before.state, func(_ int, next core.State) bool { return try(next) })
			}
			if missing != nil {
				return nil, missing
			} else if err != nil && longer == nil {
				return nil, err
			}
		}
		if found = longer; found == nil && i == 0 {
			return nil, fmt.Errorf("%w: state 1 is not an initial state", eval.ErrNotBehaviour)
		} else if found == nil {
			return nil, noStep(i)
		}
	}
	trace := stored.Outline()
	for p := found[0]; p != nil; p = p.before {
		trace.States = append(trace.States, p.state)
	}
	slices.Reverse(trace.States)
	return trace, nil
}

func noStep(to int) error {
	return fmt.Errorf("%w: no action leads from state %d to state %d", eval.ErrNotBehaviour, to, to+1)
}

const stuttering = "(stuttering)"

// withoutStuttering drops each state that repeats the one before by no action. It also returns, for each state, its
// place in what is left.
func withoutStuttering(ev *eval.Evaluator, read *core.Trace) (*core.Trace, []int, error) {
	short, places := &core.Trace{Lasso: read.Lasso}, make([]int, len(read.States))
	for i, state := range read.States {
		if repeats := i > 0 && state.Equal(read.States[i-1]); repeats || len(short.States) < i {
			// Once a state is dropped, only here can a message give the numbers that the file has.
			_, found, err := ev.Step(read.States[i-1], state)
			switch {
			case !found && repeats:
				places[i] = places[i-1]
				continue
			case !found && err != nil:
				return nil, nil, err
			case !found:
				return nil, nil, noStep(i)
			}
		}
		places[i], short.States = len(short.States), append(short.States, state)
	}
	short.Loop = places[read.Loop]
	return short, places, nil
}

// withStuttering puts back what withoutStuttering dropped.
func withStuttering(followed, read *core.Trace, places []int) *core.Trace {
	whole := *followed
	whole.States, whole.Loop, whole.Actions = read.States, read.Loop, nil
	for i, place := range places {
		if i > 0 && place == places[i-1] {
			whole.Actions = append(whole.Actions, stuttering)
		} else {
			whole.Actions = append(whole.Actions, followed.Actions[place])
		}
	}
	return &whole
}
