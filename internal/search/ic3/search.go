package ic3

import (
	"context"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/system"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/proof"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// search is what lasts through the rounds on one instance.
type search struct {
	job      *engine.Job
	ev       *eval.Evaluator
	symmetry *symmetry
	dropped  []*engine.Goal // those on which the search has given up

	candidates []*core.Expr // lemmas from earlier rounds and instances
	recursion  int
	noLifting  bool

	samples

	// invariant, once found, is inductive with the goals. general holds its lemmas that name no members.
	invariant, general []*core.Expr
}

func newSearch(ctx context.Context, job *engine.Job, candidates []*core.Expr) *search {
	s := &search{job: job, ev: eval.New(ctx, job.Instance), candidates: slices.Clone(candidates), recursion: tuning.IC3Recursion}
	s.symmetry, s.patience = findSymmetry(s.ev), tuning.ShapeGrowths
	for _, lemma := range job.Instance.Lemmas {
		s.candidates = append(s.candidates, obligation.Conjuncts(lemma.Expr)...)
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
	return system.Options{Samples: s.shapes, Depth: s.recursion}
}

// run goes on until it has an invariant or no goal is left.
func (s *search) run(ctx context.Context) error {
	if len(s.open()) > 0 {
		s.sample(ctx)
	}
	for s.invariant == nil && len(s.open()) > 0 && ctx.Err() == nil {
		s.tabulate()
		if err := s.round(ctx); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// confirm settles a goal if the states show a fault of it.
func (s *search) confirm(goal *engine.Goal, states []core.State) bool {
	outcome, ok := engine.Confirm(s.ev, goal, states)
	if ok {
		outcome.Engine = engine.IC3
		s.job.Board.Settle(goal, outcome)
	}
	return ok
}

// certify has the invariant checked from scratch.
func (s *search) certify(ctx context.Context) error {
	var err error
	domain := proof.Domain{Instance: s.job.Instance, Options: s.options()}
	if len(s.invariant) > tuning.MostMinimised {
		err = prove(ctx, s.job, proof.Whole, domain, s.invariant, tuning.IC3CheckLimit)
	}
	if err == nil {
		err = prove(ctx, s.job, proof.Goals, domain, s.invariant, tuning.IC3CheckLimit)
	}
	if err == nil {
		s.drop("IC3 found an invariant that did not pass the check of the proof; try --engine explicit", s.open()...)
	}
	return err
}
