package portfolio

import (
	"context"
	"fmt"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/kernel/witness"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// checkAssumptions gives the assumptions that do not hold, or that cannot be shown to. For a family of many
// instances it is enough that one satisfies them all.
func (r *run) checkAssumptions(ctx context.Context) ([]Decision, error) {
	job := r.job
	all := job.Family.Model.Assumptions
	if len(all) == 0 {
		return nil, nil
	}
	defer job.Board.Stats().Time("assumptions")()
	if job.Instance != nil && !r.isLarge() {
		return r.evaluate(ctx, job.Instance, all), nil
	}
	fixed := slices.DeleteFunc(slices.Clone(all), func(a core.Named) bool { return job.Family.Varies(a.Expr) })
	varying := slices.DeleteFunc(slices.Clone(all), func(a core.Named) bool { return !job.Family.Varies(a.Expr) })
	if failed := r.evaluate(ctx, job.Family.Least(), fixed); len(failed) > 0 || len(varying) == 0 {
		return failed, nil
	}
	if job.Instance != nil {
		return r.checkAtLargeSize(ctx, varying)
	}
	return r.checkInSomeInstance(ctx, varying)
}

// checkInSomeInstance looks for an instance that satisfies the assumptions, and warns of the first before it
// in which they cannot be evaluated.
func (r *run) checkInSomeInstance(ctx context.Context, varying []core.Named) ([]Decision, error) {
	var doubtful *core.Instance
	var why error
	for instance, err := range r.job.Family.Candidates(ctx) {
		if err == nil {
			if doubtful != nil {
				r.job.Board.Warn(r.unsearched(doubtful, why))
				r.doubtsAssumptions = true
			}
			return nil, nil
		}
		if doubtful == nil {
			doubtful, why = instance, err
		}
	}
	if doubtful != nil {
		if failed := r.evaluate(ctx, doubtful, varying); len(failed) > 0 {
			failed[0].Instance = doubtful
			return failed, nil
		}
	}
	least := r.job.Family.Least()
	answer, err := r.askOfAssumptions(ctx, least, mayHold)
	outcome := engine.Outcome{Verdict: engine.Violated, Reason: "no size or value satisfies the assumptions"}
	if answer != smt.Unsat {
		outcome.Verdict = engine.Unknown
		outcome.Reason = "no small size or value satisfies the assumptions; set one that does with --size or --const"
	}
	failed := append(r.evaluate(ctx, least, varying), assumption(varying[0], outcome))
	failed[0].Outcome = outcome
	return failed[:1], err
}

// unsearched tells of an instance in which the assumptions cannot be evaluated.
func (r *run) unsearched(instance *core.Instance, why error) string {
	return fmt.Sprintf("%s was not searched, because the assumptions cannot be evaluated there: %v.", r.job.Family.Describe(instance), why)
}

func (r *run) checkAtLargeSize(ctx context.Context, varying []core.Named) ([]Decision, error) {
	brief, cancel := context.WithTimeout(ctx, tuning.AssumptionTime)
	defer cancel()
	failed := r.evaluate(brief, r.job.Instance, varying)
	if len(failed) == 0 || failed[0].Verdict != engine.Unknown {
		return failed, nil
	}
	if name := r.job.Options.Engine; name != engine.Explicit && name != engine.Simulate {
		for small := range r.job.Family.Small(ctx) {
			if answer, err := r.askOfAssumptions(ctx, small, mayNotHold); answer == smt.Unsat || err != nil {
				return nil, err
			}
			break
		}
	}
	return r.evaluate(ctx, r.job.Instance, varying), nil
}

func (r *run) evaluate(ctx context.Context, instance *core.Instance, assumptions []core.Named) (failed []Decision) {
	ev := eval.New(ctx, instance)
	ev.Print = r.job.Options.Print
	for _, a := range assumptions {
		holds, err := ev.Compile(a.Expr).Holds(nil, nil)
		var outcome engine.Outcome
		switch {
		case err == nil && holds:
			continue
		case err == nil:
			outcome = engine.Outcome{Verdict: engine.Violated, Reason: fmt.Sprintf("%s: the assumption is false", a.Expr.Pos)}
		case ctx.Err() != nil && !witness.IsFault(err):
			outcome = engine.Outcome{Verdict: engine.Unknown, Reason: fmt.Sprintf("%s: %s while this assumption was evaluated", a.Expr.Pos, stopped(ctx))}
		default:
			outcome = engine.OfError(err)
		}
		outcome.Engine = engine.Explicit
		// Later assumptions often make sense only given the earlier ones.
		return []Decision{assumption(a, outcome)}
	}
	return nil
}

func assumption(a core.Named, outcome engine.Outcome) Decision {
	return Decision{Goal: &engine.Goal{Name: a.Name, Kind: engine.Assumption}, Outcome: outcome}
}

// warnOfFailingAssumptions tells of an instance of a proved family in which the assumptions cannot be evaluated.
// The solver sees failures that are not real, so only one that the evaluator meets is told.
func (r *run) warnOfFailingAssumptions(ctx context.Context) {
	family := r.job.Family
	if r.job.Instance != nil || r.doubtsAssumptions || !slices.ContainsFunc(family.Model.Assumptions, func(a core.Named) bool { return family.Varies(a.Expr) }) {
		return
	}
	brief, cancel := context.WithTimeout(ctx, tuning.AssumptionTime)
	defer cancel()
	if answer, _ := r.askOfAssumptions(brief, family.Least(), mayFail); answer == smt.Unsat {
		return
	}
	brief, cancel = context.WithTimeout(ctx, tuning.AssumptionTime)
	defer cancel()
	for instance, why := range family.Candidates(brief) {
		if why != nil && witness.IsFault(why) {
			r.job.Board.Warn(r.unsearched(instance, why))
		}
		if why != nil || brief.Err() != nil {
			return
		}
	}
}

// question makes a query of the encoded assumptions.
type question func(*smt.Builder, system.Formula) *smt.Term

func mayHold(b *smt.Builder, f system.Formula) *smt.Term    { return b.Or(f.True, f.Fails) }
func mayNotHold(b *smt.Builder, f system.Formula) *smt.Term { return b.Not(f.True) }
func mayFail(_ *smt.Builder, f system.Formula) *smt.Term    { return f.Fails }

// askOfAssumptions asks the solver whether something is so of the assumptions somewhere in the family.
func (r *run) askOfAssumptions(ctx context.Context, sample *core.Instance, ask question) (smt.Answer, error) {
	sys, err := r.job.Encode(ctx, sample, system.Options{Abstract: r.job.Family.Abstract()})
	if err != nil {
		return smt.Unknown, nil
	}
	assumed, err := sys.Assumed()
	if err != nil {
		return smt.Unknown, nil
	}
	query := ask(sys.Terms(), assumed)
	if query == sys.Terms().False {
		return smt.Unsat, nil
	}
	answer := smt.Unknown
	solver, err := r.job.NewSolver(ctx, smt.Quantified)
	if err == nil {
		defer solver.Close()
		solver.Assert(query)
		solver.Assert(sys.Background(query))
		answer, err = solver.Check(ctx, tuning.AssumptionWork)
	}
	if ctx.Err() != nil {
		return smt.Unknown, nil
	}
	return answer, err
}
