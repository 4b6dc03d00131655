package simulate

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// walker takes random steps. With even odds a walk would undo its progress as often as it makes it, so, as in
// Groce and others' swarm testing, actions get very uneven weights, which change after each short phase.
type walker struct {
	ev     *eval.Evaluator
	random *rand.Rand

	weights, ranks []float64 // by action
	order          []int
	phase          int // steps until the weights change

	initial []core.State // listed if random choices fail to find one
	listed  bool
}

func newWalker(ev *eval.Evaluator, seed int64) *walker {
	n := len(ev.ActionNames())
	w := &walker{ev: ev, random: rand.New(rand.NewPCG(uint64(seed), 0)), weights: make([]float64, n), ranks: make([]float64, n)}
	for action := range n {
		w.order = append(w.order, action)
	}
	return w
}

// start returns an initial state, or nil if there is none.
func (w *walker) start() (core.State, error) {
	w.phase = 0
	for range tuning.InitialTries {
		if state, err := w.ev.RandomInitial(w.random); state != nil || err != nil {
			return state, err
		}
	}
	if !w.listed {
		w.listed = true
		err := w.ev.Initial(func(state core.State) bool {
			w.initial = append(w.initial, state)
			return len(w.initial) < tuning.MostInitial
		})
		if err != nil {
			return nil, err
		}
	}
	if len(w.initial) == 0 {
		return nil, nil
	}
	return w.initial[w.random.IntN(len(w.initial))], nil
}

// step offers one random successor for each enabled action, in a weighted random order, until accept takes one.
// It returns nil if none is taken. The error of an action goes to failed.
func (w *walker) step(state core.State, failed func(error), accept func(action int, next core.State) bool) core.State {
	if w.phase--; w.phase < 0 {
		w.reweigh()
	}
	for action, weight := range w.weights {
		w.ranks[action] = w.random.ExpFloat64() / weight
	}
	slices.SortFunc(w.order, func(a, b int) int { return cmp.Compare(w.ranks[a], w.ranks[b]) })
	for _, action := range w.order {
		next, err := w.ev.RandomSuccessor(w.random, state, action)
		if err != nil {
			failed(err)
		} else if next != nil && accept(action, next) {
			return next
		}
	}
	return nil
}

func (w *walker) reweigh() {
	w.phase = w.random.IntN(tuning.LongestPhase)
	spread := float64(w.random.IntN(4)) * 3
	for action := range w.weights {
		w.weights[action] = math.Exp2(spread * w.random.Float64())
	}
}
