package bmc

// A lasso either stutters at its last state, or has as its last state one of the earlier ones. TLA+ cannot
// tell stuttering, so no other step needs to. To find no lasso proves nothing: a model with infinitely many
// states can violate a property without ever repeating one.
//
// An atom that may fail counts as false. So each depth also asks for an error in the formulas, and if the solver
// sees one that is not real, a lasso may have been missed. A step that may fail is left out too. If that failure is not
// real, the search goes on with such steps, and what it does not find is unknown.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/temporal"
)

// lassoSearch looks for fair lassos that violate the Live parts of goals.
type lassoSearch struct {
	job *engine.Job
	ev  *eval.Evaluator
	// violations holds, for each goal that is still searched, the fairness and its negation.
	violations    map[*engine.Goal]*violation
	recursion     int
	depth         int
	keepsDoubtful bool
}

type violation struct {
	*temporal.Formula
	evaluation temporal.Evaluation
	doubt      string // why a lasso may have been missed
}

// errDoubtful asks for an unrolling that keeps the steps whose failure need not be real.
var errDoubtful = errors.New("a step may have been lost")

// Lassos searches the job's instance for fair lassos of up to Options.Depth steps.
func Lassos(ctx context.Context, job *engine.Job) error {
	s := &lassoSearch{job: job, ev: eval.New(ctx, job.Instance), violations: map[*engine.Goal]*violation{}}
	parser := temporal.NewParser(temporal.Listed(s.ev))
	for _, goal := range job.Board.Open() {
		if !goal.IsLive() {
			continue
		}
		negation, fairness, err := parser.Violation(job.Instance.Fairness, goal.Property.Live)
		if err != nil {
			s.abandon(goal, err.Error())
			continue
		}
		s.violations[goal] = &violation{Formula: parser.Join(temporal.And, negation, fairness), evaluation: parser.Evaluation(negation, fairness)}
	}
	err := s.deepen(ctx)
	for errors.Is(err, errDeeper) || errors.Is(err, errDoubtful) {
		if errors.Is(err, errDeeper) {
			s.recursion = max(tuning.FirstRecursion, 2*s.recursion)
		}
		err = s.deepen(ctx)
	}
	unsupported, isUnsupported := errors.AsType[*system.Unsupported](err)
	if ctx.Err() != nil {
		return nil
	} else if err != nil && !isUnsupported {
		return err
	}
	for _, goal := range s.goals() {
		if isUnsupported {
			s.abandon(goal, unsupported.Error())
		} else if doubt := s.violations[goal].doubt; doubt != "" {
			s.abandon(goal, doubt)
		} else {
			job.Board.Settle(goal, engine.Outcome{Verdict: engine.Bounded, Engine: engine.BMC, Depth: s.depth - 1})
		}
	}
	return nil
}

func (s *lassoSearch) goals() []*engine.Goal {
	return slices.DeleteFunc(s.job.Board.Open(), func(goal *engine.Goal) bool { return s.violations[goal] == nil })
}

func (s *lassoSearch) abandon(goal *engine.Goal, reason string) {
	delete(s.violations, goal)
	s.job.Board.Settle(goal, engine.Outcome{Verdict: engine.Unknown, Engine: engine.BMC, Reason: reason})
}

// deepen goes on from s.depth with a new unrolling.
func (s *lassoSearch) deepen(ctx context.Context) error {
	if len(s.goals()) == 0 {
		return nil
	}
	u, err := newUnrolling(ctx, s.job, system.Options{Depth: s.recursion, KeepsDoubtful: s.keepsDoubtful})
	if err != nil {
		return err
	}
	defer u.solver.Close()
	p := &path{unrolling: u, atoms: map[atomAt]*smt.Term{}}
	if err := s.watchSteps(ctx, p); err != nil {
		return err
	}
	for ; s.depth <= depthLimit(s.job.Options) && len(s.goals()) > 0; s.depth++ {
		s.job.Board.Report(engine.Progress{Engine: engine.BMC, Phase: "looking for lassos", Depth: s.depth})
		for len(u.states) <= s.depth && err == nil {
			err = u.extend()
		}
		if err == nil {
			err = s.decide(ctx, p)
		}
		if err != nil {
			return err
		}
		s.job.Pace()
	}
	return nil
}

// decide settles each goal that a lasso of the whole path violates.
func (s *lassoSearch) decide(ctx context.Context, p *path) error {
	before, last := p.last()
	within, err := p.conjoin(part{p.model.Constraint, last, nil}, part{p.model.ActionConstraint, before, last})
	if err != nil {
		return err
	}
	loops := []*loop{p.stuttering()}
	if before != nil {
		returning, err := p.returning()
		if err != nil {
			return err
		}
		loops = slices.Insert(loops, 0, returning)
	}
	for _, l := range loops {
		for _, goal := range s.goals() {
			if err := s.refute(ctx, l, within.True, goal); err != nil {
				return err
			}
		}
	}
	for _, goal := range s.goals() {
		if err := s.watchErrors(ctx, p, within.True, goal); err != nil {
			return err
		}
	}
	// A lasso may be lost to a recursion that was cut short.
	if cut := p.sys.Truncated(); cut != nil && len(s.goals()) > 0 {
		if err := s.watchTruncation(ctx, p, cut); err != nil {
			return err
		}
	}
	return cmp.Or(s.watchSteps(ctx, p), ctx.Err())
}

// watchSteps looks for a failure that may not be real on the step after the path.
func (s *lassoSearch) watchSteps(ctx context.Context, p *path) error {
	if s.keepsDoubtful || len(s.goals()) == 0 || len(p.states) > depthLimit(s.job.Options) {
		return nil
	}
	step, err := p.check(evaluation)
	if err != nil || !p.overstated {
		return err
	}
	if answer, _, err := p.find(ctx, step.Fails); answer == smt.Unsat || err != nil {
		return err
	}
	for _, v := range s.violations {
		v.doubt = cmp.Or(v.doubt, fmt.Sprintf("the solver cannot rule out an error in a step at depth %d, so a lasso may be missed; try --engine explicit", s.depth))
	}
	s.keepsDoubtful = true
	return errDoubtful
}

// watchErrors looks for an error in a goal's formulas at the last state of the path, or on the step to it.
func (s *lassoSearch) watchErrors(ctx context.Context, p *path, within *smt.Term, goal *engine.Goal) error {
	if p.terms.Or(p.failures...) == p.terms.False {
		return nil
	}
	v := s.violations[goal]
	before, last := p.last()
	state, step := v.evaluation.State.Expr(), v.evaluation.Step.Expr()
	f, err := p.conjoin(part{state, last, nil}, part{step, last, last}, part{step, before, last})
	if err != nil {
		return err
	}
	answer, states, err := p.find(ctx, p.terms.And(within, f.Fails))
	if answer == smt.Unsat || err != nil {
		return err
	}
	if states != nil {
		if outcome, confirmed := engine.Confirm(s.ev, goal, states); confirmed {
			outcome.Engine = engine.BMC
			s.job.Board.Settle(goal, outcome)
			return nil
		}
	}
	if answer != smt.Sat || p.sys.Truncated() == nil { // or else a deeper unfolding may remove it
		v.doubt = cmp.Or(v.doubt, fmt.Sprintf("the solver cannot rule out an error in the temporal formulas at depth %d; try --engine explicit", s.depth))
	}
	return nil
}

func (s *lassoSearch) watchTruncation(ctx context.Context, p *path, cut *system.Unsupported) error {
	step, err := p.check(evaluation)
	if err != nil {
		return err
	}
	if answer, _, err := p.find(ctx, p.terms.Or(step.Fails, p.terms.Or(p.failures...))); answer == smt.Unsat || err != nil {
		return err
	}
	if s.recursion < tuning.DeepestRecursion {
		return errDeeper
	}
	return cut
}

func (s *lassoSearch) refute(ctx context.Context, l *loop, within *smt.Term, goal *engine.Goal) error {
	violated := l.of(s.violations[goal].Formula)[0]
	if unsupported, ok := errors.AsType[*system.Unsupported](l.err); ok {
		s.abandon(goal, unsupported.Error())
		l.err = nil
		clear(l.known)
		return nil
	} else if l.err != nil {
		return l.err
	}
	answer, states, err := l.find(ctx, l.terms.And(within, l.closes, violated))
	if answer == smt.Unsat || err != nil {
		return err
	}
	if states == nil {
		s.abandon(goal, fmt.Sprintf("the solver gave up on lassos of %d steps; try --engine explicit", s.depth))
		return nil
	}
	start, err := l.start(ctx)
	if err != nil {
		return err
	}
	outcome, confirmed := engine.ConfirmLasso(s.ev, goal, states[:len(l.inside)], start)
	if outcome.Engine = engine.BMC; confirmed {
		s.job.Board.Settle(goal, outcome)
	} else if l.sys.Truncated() != nil && s.recursion < tuning.DeepestRecursion {
		return errDeeper
	} else {
		s.abandon(goal, outcome.Reason+"; try --engine explicit")
	}
	return nil
}
