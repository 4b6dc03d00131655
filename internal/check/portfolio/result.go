package portfolio

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/sizing"
)

// decisions reads the board after the race.
func (r *run) decisions(ctx context.Context) (all []Decision) {
	for _, goal := range r.job.Board.Goals() {
		d := Decision{Goal: goal, Outcome: r.job.Board.Outcome(goal)}
		if !d.Verdict.Decisive() {
			d.Outcome = r.undecided(ctx, goal)
		}
		all = append(all, d)
	}
	return all
}

// reconcile applies the rules by which one goal's verdict bears on the others. The last is the Evaluation goal.
func (r *run) reconcile(all []Decision) {
	model := r.job.Family.Model
	var fault *engine.Goal
	for _, d := range all {
		if d.Verdict.Fault() && !r.job.Options.KeepGoing {
			fault = d.Goal
		}
	}
	for i := range all {
		d, evaluation := &all[i], all[len(all)-1].Verdict
		// A step that fails has no successors in any engine's proof, so the proof is worth nothing alone.
		unfounded := d.Verdict == engine.Proved && evaluation != engine.Proved
		switch {
		case fault != nil && (unfounded || !d.Verdict.Decisive()):
			d.Outcome, d.Skipped = engine.Outcome{Verdict: engine.Unknown, Engine: r.job.Options.Engine}, true
			d.Reason = fmt.Sprintf("the run stopped at the fault in %s; --keep-going decides the rest", fault.Name)
		case unfounded:
			d.Outcome = engine.Outcome{Verdict: engine.Unknown, Engine: d.Engine}
			d.Reason = "it holds until a step raises an error, and one does"
			if !evaluation.Fault() {
				d.Reason = "it holds unless a step raises an error, and freedom from evaluation errors is not proved"
			}
		case (d.Verdict == engine.Proved || d.Verdict == engine.Bounded) && (model.Constraint != nil || model.ActionConstraint != nil):
			d.Assuming |= engine.OnConstraint
		}
	}
}

// undecided sums up the attempts on a goal.
func (r *run) undecided(ctx context.Context, goal *engine.Goal) engine.Outcome {
	name, board := r.job.Options.Engine, r.job.Board
	attempts := board.Attempts(goal)
	if n := len(attempts); n > 0 && (name == engine.BMC || name == engine.Simulate) && ctx.Err() == nil &&
		!slices.ContainsFunc(attempts, func(o engine.Outcome) bool { return o.Verdict != engine.Bounded }) {
		return slices.MinFunc(attempts, func(a, b engine.Outcome) int { return a.Depth - b.Depth })
	}
	// Provers come first, since their reasons say what to try. The order must not depend on who ended first.
	order := []engine.Name{engine.Induction, engine.IC3, engine.Symbolic, engine.Explicit, engine.BMC, engine.Simulate, engine.Auto}
	slices.Reverse(attempts)
	slices.SortStableFunc(attempts, func(a, b engine.Outcome) int {
		return slices.Index(order, a.Engine) - slices.Index(order, b.Engine)
	})
	outcome := engine.Outcome{Verdict: engine.Unknown, Engine: name, Depth: max(board.Bound(goal), 0)}
	for _, attempt := range attempts {
		outcome.Reason = cmp.Or(outcome.Reason, strings.TrimSuffix(attempt.Reason, "."))
		outcome.Notes = engine.AppendNew(outcome.Notes, attempt.Notes...)
		outcome.Stuck = cmp.Or(outcome.Stuck, attempt.Stuck)
		outcome.Instance = cmp.Or(outcome.Instance, attempt.Instance)
		if outcome.Grid == nil {
			outcome.Grid = attempt.Grid
		}
	}
	if mishap := r.explainMishap(); mishap != "" {
		outcome.Reason, outcome.Stuck, outcome.Grid = mishap, nil, nil // what the provers made of it would mislead
	}
	switch {
	case board.Bug() != "":
		outcome.Reason = board.Bug()
	case ctx.Err() == nil:
		outcome.Reason = cmp.Or(outcome.Reason, r.nothingFound())
	case outcome.Reason != "":
		outcome.Reason = stopped(ctx) + ", and so far: " + outcome.Reason
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		outcome.Reason = stopped(ctx) + "; try a longer --timeout"
	default:
		outcome.Reason = stopped(ctx)
	}
	outcome.Notes = append(outcome.Notes, r.survey.describe(r.job.Family, goal, nil)...)
	return outcome
}

func (r *run) nothingFound() string {
	if r.job.Instance == nil && !proves(r.job.Options.Engine) {
		return fmt.Sprintf("the %s engine tries one size at a time, and so cannot cover them all; try --engine auto", r.job.Options.Engine)
	}
	return "no proof and no counterexample was found; give a stronger invariant with --lemma"
}

func stopped(ctx context.Context) string {
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return "time ran out"
	}
	return "the run was interrupted"
}

// warnOfVacuity has a brief look for an initial state, since a symbolic proof does not notice that there is none.
func (r *run) warnOfVacuity(ctx context.Context, decisions []Decision) {
	if len(decisions) == 0 || decisions[0].Verdict.Fault() || decisions[0].Engine == engine.Explicit {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, tuning.VacuityTime)
	defer cancel()
	empty := 0
	for instance := range r.job.Family.Instances(ctx) {
		ev, found := eval.New(ctx, instance), false
		err := ev.VisitInitial(func(state core.State) bool {
			found, _ = ev.InModel(nil, state)
			return !found
		})
		if found || err != nil || ctx.Err() != nil {
			return
		}
		if empty++; empty == tuning.VacuityInstances {
			break
		}
	}
	if empty > 0 {
		r.job.Board.Warn(engine.NoInitialState)
	}
}

func (r *run) result(settings []sizing.Setting, decisions []Decision) *Result {
	job := r.job
	result := &Result{
		Verdict:  engine.Proved,
		Goals:    decisions,
		Family:   job.Family,
		Search:   job.Board.Search(),
		Warnings: slices.Concat(job.Family.Model.Warnings, job.Board.Warnings()),
		Stats:    job.Board.Stats().Figures(),
		Unlucky:  job.Board.Mishaps()&smt.Died != 0,
	}
	if bug := job.Board.Bug(); bug != "" {
		result.Warnings = append(result.Warnings, "A proof was refused: "+bug+".")
	}
	instance := job.Instance
	for _, d := range decisions {
		result.Verdict = max(result.Verdict, d.Verdict)
		result.RuledOut = result.RuledOut || d.Kind == engine.Assumption && d.Verdict == engine.Violated && !isPostcondition(job.Family.Model, d)
		if job.Instance == nil && d.Verdict.Fault() && d.Instance != nil && (instance == nil || r.isSmaller(d.Instance, instance)) {
			instance = d.Instance
		}
		if d.Proof == nil {
			continue
		}
		result.Lemmas = appendDistinct(result.Lemmas, d.Proof.Lemmas...)
	}
	for _, setting := range settings {
		size := Size{Setting: setting}
		for i, param := range job.Family.Params {
			if instance != nil && param.Const.Name == setting.Name {
				size.Value = &job.Family.Sizes(instance)[i]
			}
		}
		for _, a := range job.Family.SetsOfSets {
			if instance != nil && a.Const.Name == setting.Name {
				size.Sets = instance.Values[a.Const].String()
			}
		}
		result.Sizes = append(result.Sizes, size)
	}
	return result
}

func appendDistinct(list []*core.Expr, more ...*core.Expr) []*core.Expr {
	for _, e := range more {
		if !slices.ContainsFunc(list, func(other *core.Expr) bool { return core.Equal(e, other) }) {
			list = append(list, e)
		}
	}
	return list
}

func (r *run) partial(ctx context.Context, result *Result) *Partial {
	p := &Partial{Stopped: ctx.Err() != nil, Invariants: appendDistinct(slices.Clone(result.Lemmas), r.job.Board.Invariants()...)}
	for _, d := range result.Goals {
		if d.Stuck != nil {
			p.Invariants = appendDistinct(p.Invariants, d.Stuck.Proved...)
		}
	}
	if last := r.support.Load(); last != nil {
		p.Closed, p.Obligations = last.Closed, last.Obligations
	}
	return p
}
