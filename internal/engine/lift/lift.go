// Package lift carries a counterexample from a small instance to a large one, where no search would find it.
//
// The small trace serves as a map. In the large instance the extra members either stay out of the way, or
// each copies one member of the small trace, as they must where a step waits for all members or a majority.
// For each small step, the same action is taken to the successor that is nearest to what the small state
// then looks like, and again for as long as that gets nearer. This is only a heuristic, but every step is one
// that the evaluator made, and the evaluator judges the result.
package lift

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"kinduct/internal/core"
	"kinduct/internal/engine"
	"kinduct/internal/engine/witness"
	"kinduct/internal/eval"
	"kinduct/internal/value"
)

// maxChoices is how many successors or initial states are compared. Sets of subsets have far too many.
const maxChoices = 20_000

// guesses is how many random successors are tried before all are enumerated.
const guesses = 16

// Trace looks in the job's instance for a fault like one found in a smaller instance.
func Trace(ctx context.Context, job *engine.Job, goal *engine.Goal, fault engine.Outcome) (engine.Outcome, bool) {
	defer job.Board.Stats().Time("lift")()
	l := lifter{job: job, ev: eval.New(ctx, job.Instance), random: rand.New(rand.NewPCG(uint64(job.Options.Seed), 0))}
	l.ev.Pace = job.Pace
	if fault.Trace == nil {
		return engine.Outcome{}, false
	}
	small := fault.Trace.States
	if fault.Trace.LoopAction != "" {
		small = append(slices.Clip(small), small[fault.Trace.Loop])
	}
	actions := actionsOf(eval.New(ctx, fault.Instance), small)
	for _, g := range guides(fault.Instance, job.Instance) {
		if ctx.Err() != nil {
			break
		}
		if states, ok := l.follow(g, small, actions); ok {
			if outcome, ok := l.confirm(goal, fault.Trace, states); ok {
				note := fmt.Sprintf("The fault was first found at %s, where the trace may be shorter.", job.Family.Describe(fault.Instance))
				outcome.Engine, outcome.Notes = fault.Engine, append(outcome.Notes, note)
				return outcome, true
			}
		}
	}
	return engine.Outcome{}, false
}

// actionsOf names, for each step of a trace, an action that takes it.
func actionsOf(ev *eval.Evaluator, states []core.State) []string {
	names, actions := ev.ActionNames(), make([]string, len(states))
	for i := 1; i < len(states); i++ {
		if step, found, _ := ev.Step(states[i-1], states[i]); found {
			actions[i] = names[step.Action]
		}
	}
	return actions
}

type lifter struct {
	job    *engine.Job
	ev     *eval.Evaluator
	random *rand.Rand
}

// confirm judges the states that follow a small trace. Those of a lasso end with the step that closes it.
func (l *lifter) confirm(goal *engine.Goal, small *core.Trace, states []core.State) (engine.Outcome, bool) {
	if !small.Lasso {
		return witness.Confirm(l.ev, goal, states)
	}
	last := len(states) - 1
	loop := slices.IndexFunc(states, func(state core.State) bool { return same(state, states[last]) })
	if small.LoopAction == "" || loop == last {
		return witness.ConfirmLasso(l.ev, goal, states, last)
	}
	return witness.ConfirmLasso(l.ev, goal, states[:last], loop)
}

func (l *lifter) follow(g guide, small []core.State, actions []string) ([]core.State, bool) {
	if len(small) == 0 {
		return nil, true
	}
	state := l.initial(g, small[0])
	if state == nil {
		return nil, false
	}
	states := []core.State{state}
	for i := 1; i < len(small); i++ {
		target := g.target(small[i])
		state, gap := l.step(g, states[len(states)-1], actions[i], target, 0)
		if state == nil {
			return nil, false
		}
		for states = append(states, state); gap > 0; states = append(states, state) {
			next, nextGap := l.step(g, state, actions[i], target, gap-1)
			if next == nil || nextGap >= gap {
				break
			}
			state, gap = next, nextGap
		}
	}
	return states, true
}

func (l *lifter) initial(g guide, small core.State) core.State {
	target := g.target(small)
	if initial, _ := l.ev.IsInitial(target); initial {
		return target
	}
	n := nearest{guide: g, target: target}
	_ = l.ev.VisitInitial(n.offer) // the states before a failure serve as well
	return n.best
}

// step takes an action to the successor nearest to the target, or to the first that is within enough.
func (l *lifter) step(g guide, from core.State, action string, target core.State, enough int) (core.State, int) {
	l.job.Pace()
	names, n := l.ev.ActionNames(), nearest{guide: g, target: target, enough: enough}
	// Where each of a thousand members takes the same step, most successors will do.
	for i := range guesses * len(names) {
		if taken := i % len(names); names[taken] == action {
			if next, _ := l.ev.RandomSuccessor(l.random, from, taken); next != nil && !same(next, from) && !n.offer(next) {
				return n.best, n.gap
			}
		}
	}
	_ = l.ev.VisitSuccessors(from, func(taken int, next core.State) bool {
		return names[taken] != action || same(next, from) || n.offer(next)
	})
	return n.best, n.gap
}

func same(a, b core.State) bool { return slices.EqualFunc(a, b, value.Equal) }

// nearest keeps the best of the states that it is offered.
type nearest struct {
	guide       guide
	target      core.State
	enough      int
	best        core.State
	gap, offers int
}

func (n *nearest) offer(state core.State) (more bool) {
	if gap := n.guide.distance(state, n.target); n.best == nil || gap < n.gap {
		n.best, n.gap = slices.Clone(state), gap
	}
	n.offers++
	return n.gap > n.enough && n.offers < maxChoices
}
