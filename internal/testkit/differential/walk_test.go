package differential

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// walker takes random steps within the constraints, never to a state that it has stepped to before.
type walker struct {
	ev              *eval.Evaluator
	random          *rand.Rand
	within, allowed *eval.Compiled
	seen            map[string]bool
}

func newWalker(ctx context.Context, instance *core.Instance, seed int) *walker {
	ev := eval.New(ctx, instance)
	return &walker{
		ev: ev, random: rand.New(rand.NewPCG(uint64(seed), 0)), seen: map[string]bool{},
		within: ev.Compile(core.Conj(instance.Constraint)), allowed: ev.Compile(core.Conj(instance.ActionConstraint)),
	}
}

// next returns a successor, or for nil an initial state. It returns nil at an error or a dead end.
func (w *walker) next(state core.State) (picked core.State) {
	holds := func(c *eval.Compiled, now, next core.State) bool {
		holds, err := c.Holds(now, next)
		return holds && err == nil
	}
	offers := 0
	offer := func(next core.State) bool {
		if holds(w.within, next, nil) && (state == nil || holds(w.allowed, state, next) && !w.seen[fmt.Sprint(next)]) {
			if offers++; w.random.IntN(offers) == 0 {
				picked = slices.Clone(next)
			}
		}
		return offers < 1000
	}
	var err error
	if state == nil {
		err = w.ev.Initial(offer)
	} else {
		err = w.ev.Successors(state, func(_ int, next core.State) bool { return offer(next) })
	}
	if err != nil {
		return nil
	}
	w.seen[fmt.Sprint(picked)] = true
	return picked
}

// behaviour returns the first states of one walk.
func (w *walker) behaviour(length int) (path []core.State) {
	for state := w.next(nil); state != nil && len(path) < length; state = w.next(state) {
		path = append(path, state)
	}
	return path
}

// sample returns up to n different states from several walks. The first is initial.
func (w *walker) sample(n int) (states []core.State) {
	for range 3 {
		for _, state := range w.behaviour(2 * n) {
			if !slices.ContainsFunc(states, func(s core.State) bool { return fmt.Sprint(s) == fmt.Sprint(state) }) {
				states = append(states, state)
			}
		}
	}
	if len(states) > n {
		rest := states[1:]
		w.random.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
	}
	return states[:min(n, len(states))]
}
