// Package bmc is bounded model checking: it asks a solver for a fault after 0 steps, then 1, and so on, so
// the first that it finds for a goal is a shortest one.
//
// All goals share one query at each depth, and the evaluator says which of them a path violates. The encoding
// may see a failure that is not real. The search then starts again with no reductions (see reduction.go), and
// then with a deeper recursion if one was cut short. After that it goes on, but no longer claims that a goal
// in doubt has no fault.
package bmc

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/kernel"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// errDeeper says that a recursion must be unfolded further.
var errDeeper = errors.New("a recursion was cut short")

// errUnreduced says that a reduced search cannot go on.
var errUnreduced = errors.New("a reduction may lose a path")

type search struct {
	job   *engine.Job
	ev    *eval.Evaluator
	goals []*engine.Goal // those that can be encoded
	// doubts says, for a goal of which a fault may have been missed, why.
	doubts    map[*engine.Goal]string
	rejection string     // why the evaluator rejected the last path
	rejected  core.State // the last state of that path, or nil
	recursion int
	depth     int // the steps of the paths to check next; -1 is the initial predicate itself
	nextEnd   int // the least depth at which to offer the kernel another bound
	reduces   bool
	reduction *reduction // nil unless reduces
	*unrolling
}

// Run searches the job's instance up to Options.Depth steps.
func Run(ctx context.Context, job *engine.Job) error {
	s := &search{job: job, ev: eval.New(ctx, job.Instance), doubts: map[*engine.Goal]string{}, depth: -1, reduces: true}
	s.goals = slices.DeleteFunc(job.Board.Open(), func(goal *engine.Goal) bool { return !goal.HasSafety() })
	limit := depthLimit(job.Options)
	err := s.deepen(ctx, limit)
	for errors.Is(err, errDeeper) || errors.Is(err, errUnreduced) {
		if errors.Is(err, errDeeper) {
			s.recursion = max(tuning.FirstRecursion, 2*s.recursion)
		} else {
			s.reduces = false
			s.job.Board.Stats().Add("bmc: reductions given up", 1)
		}
		err = s.deepen(ctx, limit)
	}
	unsupported, refused := errors.AsType[*system.Unsupported](err)
	switch {
	case ctx.Err() != nil:
		return nil
	case refused:
		s.doubt(unsupported.Error(), s.goals...)
	case err != nil:
		return err
	}
	for _, goal := range s.goals {
		s.conclude(goal)
	}
	return nil
}

func depthLimit(options engine.Options) int {
	switch {
	case options.Depth > 0:
		return options.Depth
	case options.Engine.IsPortfolio():
		return tuning.OpenSteps
	}
	return tuning.DefaultSteps
}

func (s *search) conclude(goal *engine.Goal) {
	outcome := engine.Outcome{Verdict: engine.Bounded, Engine: engine.BMC, Depth: max(s.job.Board.Bound(goal), 0)}
	if outcome.Reason = s.doubts[goal]; outcome.Reason != "" {
		outcome.Verdict = engine.Unknown
	}
	s.job.Board.Settle(goal, outcome)
}

func (s *search) doubt(reason string, goals ...*engine.Goal) {
	for _, goal := range goals {
		if s.doubts[goal] == "" {
			s.doubts[goal] = reason
		}
	}
}

// deepen goes on from s.depth with a new unrolling.
func (s *search) deepen(ctx context.Context, limit int) (err error) {
	if !slices.ContainsFunc(s.goals, s.job.Board.IsOpen) {
		return nil
	}
	options := system.Options{Depth: s.recursion, Symmetric: s.reduces, Unread: unread(s.job.Instance.Model, s.goals)}
	if s.unrolling, err = newUnrolling(ctx, s.job, options); err != nil {
		return err
	}
	defer s.solver.Close()
	if s.reduction = nil; s.reduces {
		s.reduction = newReduction(s.unrolling, s.job.Board.Stats())
	}
	for ; s.depth <= limit && slices.ContainsFunc(s.goals, s.job.Board.IsOpen); s.depth++ {
		s.job.Board.Report(engine.Progress{Engine: engine.BMC, Phase: "unrolling", Depth: max(s.depth, 0)})
		checks, err := s.encode()
		if err == nil && s.reduces {
			err = s.reduce(checks)
		}
		if _, refused := errors.AsType[*system.Unsupported](err); refused && s.reduces {
			return errUnreduced
		} else if err != nil {
			return err
		}
		if err := s.decide(ctx, checks); err != nil {
			return err
		}
		for _, goal := range s.goals {
			if s.doubts[goal] == "" && s.job.Board.IsOpen(goal) {
				s.job.Board.Reach(goal, s.depth)
			}
		}
		if err := s.proveIfEnded(ctx); err != nil {
			return err
		}
		s.job.Pace()
	}
	return nil
}

// proveIfEnded proves the goals if no path gets as far as s.depth without stuttering, as for an algorithm
// that terminates: every reachable state and step has then been checked. On its own, bmc never says proved.
func (s *search) proveIfEnded(ctx context.Context) error {
	clean := slices.DeleteFunc(slices.Clone(s.goals), func(goal *engine.Goal) bool {
		return s.doubts[goal] != "" || !s.job.Board.IsOpen(goal)
	})
	if !s.job.Options.Engine.IsPortfolio() || len(clean) == 0 || s.depth < max(1, s.nextEnd) {
		return ctx.Err()
	}
	if ended, err := s.hasEnded(ctx); !ended {
		return err
	}
	theorems, err := s.certify(ctx, clean)
	if s.job.Refused(err) {
		s.nextEnd = s.depth + 1 + s.depth/2
		return nil
	} else if err != nil {
		return err
	}
	note := fmt.Sprintf("Every behaviour ends or stutters within %d steps, and the solver has checked them all.", s.depth-1)
	for _, theorem := range theorems {
		s.job.Board.Prove(theorem, engine.Outcome{Engine: engine.BMC, Notes: []string{note}})
	}
	s.goals = slices.DeleteFunc(s.goals, func(goal *engine.Goal) bool { return slices.Contains(clean, goal) })
	return nil
}

// certify hands the bound to the kernel. With the reductions it is only a guess: a path that they leave out may be longer.
func (s *search) certify(ctx context.Context, goals []*engine.Goal) ([]*kernel.Theorem, error) {
	prover, err := s.job.OpenKernel(ctx, kernel.Style{Depth: s.recursion})
	if err != nil {
		return nil, err
	}
	defer prover.Close()
	defer s.job.InKernel()()
	return prover.Exhaust(ctx, goals, kernel.Bound{Steps: s.depth - 1})
}

// decide settles each goal that a path of the present length violates.
func (s *search) decide(ctx context.Context, checks []check) error {
	for len(checks) > 0 {
		holds := make([]*smt.Term, len(checks))
		for i, c := range checks {
			holds[i] = s.terms.Or(c.True, c.detour)
		}
		all := s.terms.And(holds...)
		answer, confirmed, err := s.refute(ctx, s.terms.Not(all), checks)
		switch {
		case err != nil:
			return err
		case answer == smt.Unsat:
			s.learn(checks)
			return nil
		case len(confirmed) > 0:
			checks = slices.DeleteFunc(checks, func(c check) bool { return slices.Contains(confirmed, c.goal) || s.stopped() })
		case len(checks) == 1:
			return s.investigate(ctx, checks[0], answer)
		default:
			for i := 0; i < len(checks) && err == nil && !s.stopped(); i++ {
				err = s.decide(ctx, []check{checks[i]})
			}
			return err
		}
	}
	return nil
}

func (s *search) stopped() bool { return len(s.job.Board.Open()) == 0 }

// learn tells the solver what it has just proved of the last state, which shortens the deeper searches.
func (s *search) learn(checks []check) {
	for _, c := range checks {
		if !c.True.Quantified && len(s.states) > 0 {
			s.solver.Assert(c.True)
		}
	}
}

// refute looks for a path at whose end bad holds, and settles the goals that the evaluator says it violates.
// It returns the goals that are no longer open.
func (s *search) refute(ctx context.Context, bad *smt.Term, checks []check) (smt.Answer, []*engine.Goal, error) {
	answer, states, err := s.find(ctx, bad)
	s.rejection, s.rejected = "its states could not be checked", nil
	if answer != smt.Sat || err != nil || len(states) < len(s.states) {
		return answer, nil, err
	}
	var confirmed []*engine.Goal
	for _, c := range checks {
		if !s.job.Board.IsOpen(c.goal) {
			if c.goal.Kind != engine.Evaluation {
				confirmed = append(confirmed, c.goal)
			}
		} else if outcome, ok := engine.Confirm(s.ev, c.goal, states); ok {
			outcome.Engine = engine.BMC
			if s.doubts[c.goal] != "" {
				outcome.Notes = append(outcome.Notes, "There may be a shorter trace.")
			}
			s.job.Board.Settle(c.goal, outcome)
			confirmed = append(confirmed, c.goal)
		} else {
			if s.rejection = outcome.Reason; len(states) > 0 {
				s.rejected = states[len(states)-1]
			}
		}
	}
	return answer, confirmed, ctx.Err()
}

// investigate deals with a check for which the solver has no answer, or a path that the evaluator rejects.
func (s *search) investigate(ctx context.Context, c check, answer smt.Answer) error {
	reason := fmt.Sprintf("the solver gave up at depth %d; try --engine explicit", max(s.depth, 0))
	if answer == smt.Sat && s.reduces {
		return errUnreduced
	} else if answer == smt.Sat {
		cut := s.sys.Truncated()
		if cut != nil && s.recursion < tuning.DeepestRecursion {
			return errDeeper
		}
		reason = fmt.Sprintf("the solver sees a fault at depth %d that the evaluator does not confirm (%s); try --engine explicit",
			max(s.depth, 0), s.rejection)
		if cut != nil {
			reason = cut.Error()
		}
		if err := s.tryOtherEnds(ctx, c); err != nil {
			return err
		}
		if c.Fails != s.terms.False {
			if _, _, err := s.refute(ctx, s.terms.Not(s.terms.Or(c.True, c.Fails)), []check{c}); err != nil {
				return err
			}
		}
	}
	if s.doubt(reason, c.goal); c.goal.Kind == engine.Evaluation {
		s.doubt(reason, s.goals...) // the successors of a step that may fail are not in the unrolling
	}
	return nil
}

// tryOtherEnds looks for a real fault in other last states than the rejected ones, which would hide it at this depth.
func (s *search) tryOtherEnds(ctx context.Context, c check) error {
	bad := s.terms.Not(c.True)
	for tries := 0; tries < tuning.RejectedEnds && s.rejected != nil; tries++ {
		var parts []*core.Expr
		for _, v := range s.model.Variables {
			parts = append(parts, core.Same(core.Ref(v), core.Literal(s.rejected[v.Index])))
		}
		_, last := s.last()
		same, err := s.sys.Holds(core.Conj(parts...), last, nil)
		if err != nil {
			return ctx.Err()
		}
		bad = s.terms.And(bad, s.terms.Not(same.True))
		if _, _, err := s.refute(ctx, bad, []check{c}); err != nil {
			return err
		}
	}
	return nil
}
