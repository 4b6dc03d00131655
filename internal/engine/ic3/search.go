package ic3

import (
	"context"
	"math"
	"slices"
	"time"

	"kinduct/internal/core"
	"kinduct/internal/engine"
	"kinduct/internal/engine/proof"
	"kinduct/internal/engine/witness"
	"kinduct/internal/eval"
	"kinduct/internal/system"
)

const (
	// maxGrowths is how often the shapes may grow before the states are taken to have no finite one.
	maxGrowths       = 24
	growthsPerEffort = 3
	// A recursion that is cut short is unfolded to minRecursion, and then twice as far each time.
	minRecursion = 16
	maxRecursion = 512
	// A round that has made firstQueries asks for samplesGrowth times the samples, and so on, maxEffort times.
	firstQueries  = 200
	samplesGrowth = 5
	maxEffort     = 3
	// checkLimit bounds a query of the final check, which the search has in effect answered before.
	checkLimit = time.Minute
	// Past so many lemmas, checking which of them a proof needs costs more than finding them did.
	maxSeparateLemmas = 60
)

// search is what lasts through the rounds on one instance.
type search struct {
	job      *engine.Job
	ev       *eval.Evaluator
	samples  *samples
	table    *table
	symmetry *symmetry
	dropped  []*engine.Goal // those on which the search has given up

	candidates []*core.Expr // lemmas from earlier rounds and instances
	recursion  int
	growths    int
	effort     int // how often more samples were asked for
	noLifting  bool

	// invariant, once found, is inductive with the goals. general holds its lemmas that name no members.
	invariant, general []*core.Expr
}

func newSearch(ctx context.Context, job *engine.Job, candidates []*core.Expr) *search {
	s := &search{job: job, ev: eval.New(ctx, job.Instance), candidates: slices.Clone(candidates)}
	s.samples, s.symmetry = newSamples(ctx, s), findSymmetry(s.ev)
	for _, lemma := range job.Instance.Lemmas {
		s.candidates = append(s.candidates, proof.Conjuncts(lemma.Expr)...)
	}
	return s
}

func (s *search) open() []*engine.Goal {
	return slices.DeleteFunc(undecided(s.job.Board), func(goal *engine.Goal) bool { return slices.Contains(s.dropped, goal) })
}

func (s *search) drop(reason string, goals ...*engine.Goal) {
	s.dropped = append(s.dropped, goals...)
	giveUp(s.job.Board, reason, goals...)
}

func (s *search) options() system.Options {
	return system.Options{Samples: s.table.shapes, Depth: s.recursion}
}

// run goes on until it has an invariant or no goal is left.
func (s *search) run(ctx context.Context) error {
	if len(s.open()) > 0 {
		s.samples.explore(firstSamples)
	}
	for s.invariant == nil && len(s.open()) > 0 && ctx.Err() == nil {
		s.tabulate()
		if err := s.round(ctx); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (s *search) tabulate() {
	defer s.job.Board.Stats().Time("ic3: tabulate")()
	s.table = newTable(len(s.job.Instance.Variables), s.samples.states)
	s.table.shapes = s.table.spread()
	s.table.mirror(s.symmetry.generators(), !s.samples.complete())
}

func (s *search) canSampleMore() bool { return !s.samples.complete() && s.effort < maxEffort }

func (s *search) sampleMore() {
	s.effort++
	s.samples.explore(firstSamples * int(math.Pow(samplesGrowth, float64(s.effort))))
}

// confirm settles a goal if the states show a fault of it.
func (s *search) confirm(goal *engine.Goal, states []core.State) bool {
	outcome, ok := witness.Confirm(s.ev, goal, states)
	if ok {
		outcome.Engine = engine.IC3
		s.job.Board.Settle(goal, outcome)
	}
	return ok
}

// grow takes in a trace whose last state does not have the shapes of the samples.
func (s *search) grow(trace []core.State) {
	if s.growths++; s.growths > maxGrowths || !s.samples.extend(trace) {
		s.drop("the states keep taking new shapes, so IC3 cannot list them; try --engine induction, or add a CONSTRAINT", s.open()...)
	} else if s.growths%growthsPerEffort == 0 && s.canSampleMore() {
		s.sampleMore()
	}
}

// certify has the invariant checked from scratch.
func (s *search) certify(ctx context.Context) error {
	lemmas := s.invariant
	if len(lemmas) > maxSeparateLemmas {
		excluded := make([]*core.Expr, len(lemmas))
		for i, lemma := range lemmas {
			excluded[i] = core.Negate(lemma)
		}
		lemmas = []*core.Expr{core.Negate(core.Disj(excluded...))}
	}
	err := prove(ctx, s.job, proof.Domain{Instance: s.job.Instance, Options: s.options()}, lemmas, checkLimit)
	if err == nil {
		s.drop("IC3 found an invariant that did not pass the check of the proof; try --engine explicit", s.open()...)
	}
	return err
}
