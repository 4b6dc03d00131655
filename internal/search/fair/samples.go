package fair

// Sampled steps stand in for the solver where it would take many queries to find a guess: they tell which steps are
// left in a tail, which measures fall on those, and which claims are worth an invariant.

import (
	"context"
	"math/rand/v2"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/kernel/witness"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/sizing"
	"kinduct/internal/tla/temporal"
)

// world is a small instance of a scenario's model, with some of its reachable states, an initial one first.
type world struct {
	ev      *eval.Evaluator
	states  []core.State
	covered bool // it is one of the job's instances
}

// step joins two states of a world, by their indexes. They are the same if it stutters.
type step struct {
	*world
	from, to int
}

func (s step) stutters() bool { return s.from == s.to }

func (s step) isFirst() bool { return s.from == 0 }

// samples holds steps of one model.
type samples struct {
	worlds  []*world
	steps   []step
	judged  map[*core.Expr]*judgement
	actions map[*core.Expr]*core.Expr
}

// judgement is what is known of one expression on the steps.
type judgement struct {
	truths   []temporal.Truth
	known    []bool
	world    *world // for which it is compiled
	compiled *eval.Compiled
}

func newSamples(ctx context.Context, job *engine.Job, model *core.Model, states int) *samples {
	defer job.Board.Stats().Time("sample")()
	s := &samples{judged: map[*core.Expr]*judgement{}, actions: map[*core.Expr]*core.Expr{}}
	for _, instance := range smallInstances(ctx, job) {
		w := &world{ev: eval.New(ctx, &core.Instance{Model: model, Values: instance.Values}), covered: job.Family.Has(instance)}
		w.ev.Pace = job.Pace
		s.worlds, s.steps = append(s.worlds, w), append(s.steps, w.walk(job.Options.Seed, states)...)
	}
	return s
}

// smallInstances gives one with small sets and large integers, and one the other way round, so that neither kind of
// parameter is taken for a bound on the other.
func smallInstances(ctx context.Context, job *engine.Job) (instances []*core.Instance) {
	f := job.Family
	if job.Instance != nil && f.Largest(job.Instance) <= tuning.TailLargeSet {
		return []*core.Instance{job.Instance}
	}
	for _, wanted := range [][2]int{{tuning.TailSmallSet, tuning.TailLargeInteger}, {tuning.TailLargeSet, tuning.TailSmallInteger}} {
		instance := f.Typical(ctx, f.Small, wanted[0])
		if instance == nil {
			break
		}
		sizes := f.Sizes(instance)
		for i, param := range f.Params {
			if sizes[i] = max(sizes[i], wanted[0]); !param.IsSet {
				sizes[i] = max(sizes[i], wanted[1])
			}
			if param.Max != nil {
				sizes[i] = min(sizes[i], *param.Max)
			}
		}
		if exact := f.Instance(sizes...); len(f.SetsOfSets) == 0 && sizing.Satisfies(ctx, exact) {
			instance = exact
		}
		if instances == nil || f.Compare(instances[0], instance) != 0 {
			instances = append(instances, instance)
		}
	}
	return instances
}

// walk takes steps of each action from every state on some random walks, so that rare actions are seen too. Most walks
// start where an earlier one did not go, and end once they see nothing new.
func (w *world) walk(seed int64, states int) (steps []step) {
	random, known, listed := rand.New(rand.NewPCG(uint64(seed), 2)), map[uint64]int{}, map[step]bool{}
	var frontier []core.State
	index := func(state core.State) int {
		at, found := known[state.Hash()]
		if !found {
			at, w.states, frontier = len(w.states), append(w.states, state), append(frontier, state)
			known[state.Hash()] = at
		}
		return at
	}
	add := func(from, to core.State) {
		if s := (step{w, index(from), index(to)}); !listed[s] {
			if listed[s], steps = true, append(steps, s); s.stutters() {
				states--
			}
		}
	}
	w.ev.Budget(uint64(states) * tuning.StepEvaluation / 10)
	for idle := 0; idle < tuning.TailIdleWalks && states > 0; idle++ {
		state, _ := w.ev.RandomInitial(random)
		if len(frontier) > 0 && random.IntN(tuning.TailFreshOdds) > 0 {
			at := random.IntN(len(frontier))
			state, frontier, idle = frontier[at], slices.Delete(frontier, at, at+1), -1
		}
		for length, before := 0, -1; length < tuning.TailWalkLength && state != nil && len(steps) > before; length++ {
			before = len(steps)
			add(state, state)
			var next core.State
			for _, action := range random.Perm(tuning.TailSuccessors * len(w.ev.ActionNames())) {
				if after := w.successor(random, state, action/tuning.TailSuccessors); after != nil {
					add(state, after)
					next = after
				}
			}
			state = next
		}
	}
	return steps
}

// successor gives nil unless the action changes the state within the constraints.
func (w *world) successor(random *rand.Rand, state core.State, action int) core.State {
	next, _ := w.ev.RandomSuccessor(random, state, action)
	if next == nil || next.Equal(state) {
		return nil
	}
	if inside, _ := w.ev.InModel(state, next); !inside {
		return nil
	}
	return next
}

// within lists the steps on which all the facts hold.
func (s *samples) within(facts ...*core.Expr) (steps []step) {
	for i, at := range s.steps {
		if s.satisfies(i, facts) {
			steps = append(steps, at)
		}
	}
	return steps
}

// some says that all the facts hold on some step.
func (s *samples) some(facts ...*core.Expr) bool {
	for i := range s.steps {
		if s.satisfies(i, facts) {
			return true
		}
	}
	return false
}

// contradicts says that a claim is false on a step which has the facts.
func (s *samples) contradicts(facts []*core.Expr, claim *core.Expr) bool {
	return s.contradictsOn(func(step) bool { return true }, facts, claim)
}

// refutes says so of a step in an instance that a proof must cover.
func (s *samples) refutes(facts []*core.Expr, claim *core.Expr) bool {
	return s.contradictsOn(func(at step) bool { return at.covered }, facts, claim)
}

func (s *samples) contradictsOn(chosen func(step) bool, facts []*core.Expr, claim *core.Expr) bool {
	for i, at := range s.steps {
		if chosen(at) && s.satisfies(i, facts) && s.truth(i, claim) == temporal.False {
			return true
		}
	}
	return false
}

// atStart gives a predicate as an action, which says nothing of the end of a step.
func (s *samples) atStart(predicate *core.Expr) *core.Expr {
	if s.actions[predicate] == nil {
		s.actions[predicate] = &core.Expr{Op: core.And, Level: core.ActionLevel, Args: []*core.Expr{predicate}}
	}
	return s.actions[predicate]
}

func (s *samples) satisfies(i int, facts []*core.Expr) bool {
	return !slices.ContainsFunc(facts, func(fact *core.Expr) bool { return s.truth(i, fact) != temporal.True })
}

// truth is that of an action on a step. A predicate is true only if it is at both ends. An error of the spec is False.
func (s *samples) truth(i int, e *core.Expr) temporal.Truth {
	j, at := s.judged[e], s.steps[i]
	if j == nil {
		j = &judgement{truths: make([]temporal.Truth, len(s.steps)), known: make([]bool, len(s.steps))}
		s.judged[e] = j
	}
	if j.known[i] {
		return j.truths[i]
	} else if j.world != at.world {
		j.world, j.compiled = at.world, at.ev.Compile(e)
	}
	at.ev.Budget(tuning.StepEvaluation)
	holds, err := j.compiled.Holds(at.states[at.from], at.states[at.to])
	if holds && err == nil && e.Level <= core.StateLevel && !at.stutters() {
		holds, err = j.compiled.Holds(at.states[at.to], nil)
	}
	switch j.known[i] = true; {
	case err != nil && !witness.IsFault(err):
		j.truths[i] = temporal.Failed
	case holds && err == nil:
		j.truths[i] = temporal.True
	default:
		j.truths[i] = temporal.False
	}
	return j.truths[i]
}

// late keeps the steps that follow another of them which does not stutter.
func late(steps []step) []step {
	reached := map[step]bool{}
	for _, s := range steps {
		if !s.stutters() {
			reached[step{s.world, s.to, s.to}] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(steps), func(s step) bool { return !reached[step{s.world, s.from, s.from}] })
}
