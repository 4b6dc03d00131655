package kernel

// The states on which an encoding is audited. The evaluator alone makes them.

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

// move is a step of the evaluator's. One with no before is to an initial state.
type move struct {
	before, after core.State
	action        int
	depth         int // the steps that lead to after, or -1 if before need not be reachable
}

// walk holds some steps of one instance.
type walk struct {
	ev        *eval.Evaluator
	random    *rand.Rand
	compiled  map[*core.Expr]*eval.Compiled
	reachable []move
	// mixed starts from mixtures of reachable states, where claims can be false and rare actions enabled.
	mixed []move
}

func newWalk(ctx context.Context, instance *core.Instance) *walk {
	w := &walk{ev: eval.New(ctx, instance), random: rand.New(rand.NewPCG(1, 1)), compiled: map[*core.Expr]*eval.Compiled{}}
	w.ev.Budget(tuning.AuditEvaluation)
	taken := make([]int, len(w.ev.ActionNames()))
	for range tuning.AuditWalks {
		first, _ := w.ev.RandomInitial(w.random)
		for m := (move{after: first}); m.after != nil && m.depth <= tuning.AuditWalkLength; {
			w.reachable = append(w.reachable, m)
			if inside, _ := w.ev.InModel(m.before, m.after); !inside {
				break
			}
			m = w.step(m.after, taken, m.depth+1)
		}
	}
	w.ev.Budget(tuning.AuditEvaluation)
	for i := 0; i < tuning.AuditMixtures && len(w.reachable) > 0; i++ {
		state, other := slices.Clone(w.any()), w.any()
		if i%2 == 0 { // many claims tie what has happened to what has not
			other = w.reachable[0].after
		}
		for j := range state {
			state[j] = w.mix(state[j], other[j])
		}
		w.mixed = append(w.mixed, w.step(state, taken, -1))
	}
	return w
}

func (w *walk) any() core.State { return w.reachable[w.random.IntN(len(w.reachable))].after }

// step takes an action that changes the state, with a bias to those that were taken least. After is nil if none does.
func (w *walk) step(state core.State, taken []int, depth int) move {
	order := w.random.Perm(len(taken))
	if w.random.IntN(2) == 0 {
		slices.SortStableFunc(order, func(a, b int) int { return taken[a] - taken[b] })
	}
	for _, action := range order {
		if next, _ := w.ev.RandomSuccessor(w.random, state, action); next != nil && !next.Equal(state) {
			taken[action]++
			return move{state, next, action, depth}
		}
	}
	return move{before: state, depth: depth}
}

// mix takes each entry of a function, or else the whole value, from one of two values.
func (w *walk) mix(a, b value.Value) value.Value {
	f, _ := a.(*value.Func)
	g, _ := b.(*value.Func)
	if f == nil || g == nil || !slices.EqualFunc(f.Keys(), g.Keys(), value.Equal) {
		return []value.Value{a, b}[w.random.IntN(2)]
	}
	for i := range f.Keys() {
		f = f.Replace(i, w.mix(f.Vals()[i], g.Vals()[i]))
	}
	return f
}

// truth evaluates an expression. An error of the spec makes it false. Known is false if the evaluator gave out.
func (w *walk) truth(e *core.Expr, state, next core.State) (holds, known bool, err error) {
	if w.compiled[e] == nil {
		w.compiled[e] = w.ev.Compile(e)
	}
	holds, err = w.compiled[e].Holds(state, next)
	return holds && err == nil, err == nil || IsFault(err), err
}

// IsFault says that err is an error of the spec, and not a limit or an interruption.
func IsFault(err error) bool {
	_, ok := errors.AsType[*eval.Error](err)
	return ok
}

// successors says whether a state has any, and gives the error that the first of them raise.
func (w *walk) successors(state core.State) (some bool, err error) {
	count := 0
	err = w.ev.VisitSuccessors(state, func(int, core.State) bool {
		count++
		return count < tuning.AuditSuccessors
	})
	return count > 0, err
}

// breaks says that a reachable move shows a claim to be false.
func (w *walk) breaks(c obligation.Claim, m move) bool {
	inside, err := w.ev.InModel(m.before, m.after)
	state, next := m.after, core.State(nil)
	switch c.Kind {
	case obligation.Fits:
		return false
	case obligation.Progress, obligation.Evaluates:
		some := true
		if inside {
			some, err = w.successors(state)
		}
		return c.Kind == obligation.Evaluates && IsFault(err) || c.Kind == obligation.Progress && !some && err == nil
	case obligation.Step:
		state, next = m.before, m.after
	}
	if state == nil || c.Kind == obligation.Lemma && !inside || c.Kind == obligation.Initially && m.before != nil {
		return false
	}
	holds, known, _ := w.truth(c.Expr, state, next)
	return known && !holds
}
