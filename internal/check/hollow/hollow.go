// Package hollow finds the signs that a result says less than it seems to: an action that never fires, a premise that
// is never true, a constant that kept its members while their set was sized, and a lemma that is false.
//
// Each event is a predicate that should be true in some reachable state. Samples soon show most of them. Of the others,
// a warning says that they never happen only if that is proved, and otherwise that no sample shows them.
// A complete enumeration has seen every state, and leaves nothing to sample.
package hollow

import (
	"context"
	"fmt"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/induction"
	"kinduct/internal/search/sample"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/sizing"
)

// Findings are what a run came to.
type Findings struct {
	Family  *sizing.Family
	Options engine.Options
	Proved  []*engine.Goal
	Lemmas  []*core.Expr   // those of the proofs
	Search  *engine.Search // may be nil
}

// Warnings gives a sentence for each sign.
func Warnings(ctx context.Context, f Findings) []string {
	model := f.Family.Model
	if model.Init == nil {
		return nil
	}
	w := &watch{job: engine.NewJob(f.Family, f.Options), events: falseLemmas(model, f.Lemmas)}
	w.job.Board, w.job.Options.Print = w.job.Board.Fork(nil), nil
	var certain []string
	switch {
	case len(f.Proved) == 0:
	case f.Search == nil || !f.Search.Complete:
		w.events = slices.Concat(actions(model), premises(f.Proved), w.events)
	default: // the search has itself warned of the actions
		for _, e := range premises(f.Proved) {
			if met, watched := f.Search.Met[e.name]; !watched {
				w.events = append(w.events, e)
			} else if !met {
				certain = append(certain, e.never()+".")
			}
		}
	}
	w.look(ctx, tuning.HollowFirstSteps)
	w.disprove(ctx, f.Lemmas)
	w.look(ctx, tuning.HollowSteps)
	return slices.Concat(listedConstants(ctx, f.Family), certain, w.warnings(ctx))
}

// watch looks for events in the samples of one instance.
type watch struct {
	job     *engine.Job
	events  []*event
	sampler *sample.Sampler
	looked  int // how many of its states
}

func (w *watch) open() []*event {
	return slices.DeleteFunc(slices.Clone(w.events), func(e *event) bool { return e.status != unseen })
}

// look samples until each event has been seen, or so many steps have been taken in all.
func (w *watch) look(ctx context.Context, steps int) {
	if w.sampler == nil && len(w.open()) > 0 {
		if instance := w.instance(ctx); instance != nil {
			w.sampler = sample.New(ctx, w.job, instance)
			w.sampler.Evaluator.Budget(tuning.HollowEvaluation)
		}
	}
	for s := w.sampler; s != nil && len(w.open()) > 0 && s.Steps() < steps && !s.Complete() && ctx.Err() == nil; {
		s.Grow(ctx, max(tuning.HollowFirstSteps/4, s.Steps()))
		states := s.States()
		if len(states) == 0 || s.Evaluator.Work() > tuning.HollowEvaluation {
			w.sampler = nil // too little is known to warn of anything
			return
		}
		for _, e := range w.open() {
			e.lookIn(s.Evaluator, states[w.looked:])
		}
		w.looked = len(states)
	}
}

// instance picks a small one. It is of the family if that has one.
func (w *watch) instance(ctx context.Context) *core.Instance {
	f := w.job.Family
	instance := f.Only()
	if instance == nil {
		instance = f.Typical(ctx, f.Instances, tuning.AuditSize)
	}
	if instance != nil && f.Largest(instance) > tuning.HollowLargestSize {
		return f.Typical(ctx, f.Small, tuning.AuditSize)
	}
	return instance
}

func (e *event) lookIn(ev *eval.Evaluator, states []core.State) {
	compiled := ev.Compile(e.happens)
	for _, state := range slices.Backward(states) {
		// What cannot be evaluated gets the benefit of the doubt.
		if holds, err := compiled.Holds(state, nil); holds || err != nil {
			if e.status = unclear; holds {
				e.status = seen
			}
			return
		}
	}
}

// disprove has induction try to show that the events which were not seen never happen, from the lemmas at hand.
func (w *watch) disprove(ctx context.Context, lemmas []*core.Expr) {
	open := slices.DeleteFunc(w.open(), func(e *event) bool { return e.kind == lemmaFalse })
	if name := w.job.Options.Engine; len(open) == 0 || w.sampler == nil || w.isExhaustive() || name == engine.Explicit || name == engine.Simulate {
		return
	}
	if len(obligation.Conjuncts(core.Conj(lemmas...))) > tuning.HollowLemmas {
		return
	}
	var goals []*engine.Goal
	for _, e := range open {
		// An invariant is also asked of a state just outside the constraints, which is not reached.
		never := core.New(core.Implies, core.Conj(w.job.Family.Model.Constraint), core.Negate(e.happens))
		goals = append(goals, &engine.Goal{Name: e.name, Kind: engine.Invariant, Property: &core.Property{Name: e.name, Always: never}})
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	job := w.job.Metered(tuning.HollowProofWork, cancel)
	job.Board, job.Options.Evidence = engine.NewBoard(job.Family, goals, true), false
	job.Board.Share(lemmas...)
	if induction.Glance(ctx, job) != nil {
		return // the warnings stay, as what the samples show
	}
	for i, goal := range goals {
		if job.Board.Outcome(goal).Verdict == engine.Proved {
			open[i].status = impossible
		}
	}
}

// isExhaustive says that the samples are all the reachable states of all that was asked for.
func (w *watch) isExhaustive() bool {
	return w.sampler.Complete() && w.sampler.Evaluator.Instance() == w.job.Instance
}

func (w *watch) warnings(ctx context.Context) (all []string) {
	if w.sampler == nil {
		return nil
	}
	instance := w.sampler.Evaluator.Instance()
	at := w.job.Family.Describe(instance)
	if at != "" {
		at = " at " + at
	}
	for _, e := range w.events {
		switch {
		case e.kind == lemmaFalse:
			if e.status == seen && w.job.Family.Has(instance) {
				all = append(all, fmt.Sprintf("The lemma %s is false in a reachable state%s, so no proof uses all of it. --inv %[1]s shows how.", e.name, at))
			}
		case e.status == impossible || e.status == unseen && w.isExhaustive():
			all = append(all, e.never()+".")
		case e.status == unseen && ctx.Err() == nil:
			all = append(all, fmt.Sprintf("%s in any of %d states%s. That is seen in samples only, and not proved.", e.unseen(), w.looked, at))
		}
	}
	return all
}
