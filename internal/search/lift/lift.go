// Package lift carries a counterexample from a small instance to a large one, where no search would find it.
//
// The small trace serves as a map. In the large instance the extra members either stay out of the way, or each
// copies a member of the small trace, as they must where a step waits for all members or for a share of them.
// Each such guide says what the small states would look like, and has a follower that walks towards them. The
// followers take turns by the work that they have done, so the cheapest trace is found first. This is only a
// heuristic, but every step is one that the evaluator made, and the evaluator judges the result.
package lift

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// Trace looks in the job's instance for a fault like one found in a smaller instance.
func Trace(ctx context.Context, job *engine.Job, goal *engine.Goal, fault engine.Outcome) (engine.Outcome, bool) {
	defer job.Board.Stats().Time("lift")()
	if fault.Trace == nil {
		return engine.Outcome{}, false
	}
	ev := eval.New(ctx, job.Instance)
	ev.Pace = job.Pace
	for followers := newFollowers(ctx, job, ev, fault); len(followers) > 0 && ctx.Err() == nil; job.Pace() {
		f := slices.MinFunc(followers, func(a, b *follower) int { return cmp.Compare(a.work, b.work) })
		if !f.hasArrived() && f.advance() {
			continue
		}
		followers = slices.DeleteFunc(followers, func(other *follower) bool { return other == f })
		if !f.hasArrived() {
			continue
		}
		if outcome, ok := confirm(ev, goal, fault.Trace, f.states); ok {
			note := fmt.Sprintf("The fault was first found at %s, where the trace may be shorter.", job.Family.Describe(fault.Instance))
			outcome.Engine, outcome.Notes = fault.Engine, append(outcome.Notes, note)
			return outcome, true
		}
	}
	return engine.Outcome{}, false
}

// newFollowers makes one for each guide that asks for other states than the guides before it.
func newFollowers(ctx context.Context, job *engine.Job, ev *eval.Evaluator, fault engine.Outcome) (followers []*follower) {
	small := fault.Trace.States
	if fault.Trace.LoopAction != "" {
		small = append(slices.Clip(small), small[fault.Trace.Loop])
	}
	actions := actionsOf(eval.New(ctx, fault.Instance), small)
	for _, g := range guides(job.Family.Params, fault.Instance, job.Instance) {
		f := &follower{guide: g, ev: ev, random: rand.New(rand.NewPCG(uint64(job.Options.Seed), 0))}
		for i, state := range small {
			f.stages = append(f.stages, stage{g.target(state), actions[i]})
		}
		if !slices.ContainsFunc(followers, f.isLike) {
			followers = append(followers, f)
		}
	}
	return followers
}

// actionsOf gives, for each state of a trace but the first, an action that leads to it.
func actionsOf(ev *eval.Evaluator, states []core.State) []int {
	actions := make([]int, len(states))
	for i := 1; i < len(states); i++ {
		step, _, _ := ev.Step(states[i-1], states[i]) // the trace has been replayed
		actions[i] = step.Action
	}
	return actions
}

// confirm judges the states that follow a small trace. Those of a lasso end with the step that closes it.
func confirm(ev *eval.Evaluator, goal *engine.Goal, small *core.Trace, states []core.State) (engine.Outcome, bool) {
	if !small.Lasso {
		return engine.Confirm(ev, goal, states)
	}
	last := len(states) - 1
	loop := slices.IndexFunc(states, func(state core.State) bool { return state.Equal(states[last]) })
	if small.LoopAction == "" || loop == last {
		return engine.ConfirmLasso(ev, goal, states, last)
	}
	return engine.ConfirmLasso(ev, goal, states[:last], loop)
}
