package induction

import (
	"context"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/proof"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// realm is a domain on which a proof covers all that the job asks for.
type realm struct {
	proof.Domain
	checker *proof.Checker // nil until it is encoded
	refused bool           // it has no encoding
}

// checker gives the checker of a realm, or nil if that has no encoding.
func (p *prover) checker(ctx context.Context, r *realm) (c *proof.Checker, err error) {
	if r.checker == nil && !r.refused {
		r.Options.Depth = p.recursion
		r.checker, err = proof.NewChecker(ctx, p.job, r.Domain)
		// A listed encoding can be large, so the kernel makes its own only once there is a proof.
		if r.refused = err != nil; err == nil && r.IsAbstract() {
			r.checker.Expect(ctx, p.candidates()...)
		}
	}
	return r.checker, p.tolerate(err)
}

// proveAsGiven tries the open goals with the candidates at hand.
func (p *prover) proveAsGiven(ctx context.Context, realms []*realm, limit tuning.Work) error {
	for _, r := range realms {
		if len(p.open()) == 0 {
			break
		}
		c, err := p.checker(ctx, r)
		if err != nil {
			return err
		} else if c == nil {
			continue
		}
		c.Add(p.candidates()...)
		failed := map[*proof.Claim]bool{}
		if p.job.Options.NoInfer || p.isGiven() && limit == tuning.Glance {
			if err := p.survey(ctx, c, max(limit, tuning.FirstLimit)); err != nil {
				return err
			}
			// What the survey left open has had its work, or has a model even with all the hypotheses.
			for _, cell := range p.cells {
				if cell.Answer == smt.Sat || cell.Answer == smt.Unknown && limit == tuning.Glance {
					failed[cell.Claim], p.timedOut = true, p.timedOut || cell.Answer == smt.Unknown
					c.Drop(cell.Claim)
				}
			}
		}
		for _, goal := range p.open() {
			if slices.ContainsFunc(c.Covering(p.claims.OfGoal(goal)...), func(root *proof.Claim) bool { return failed[root] }) {
				continue
			}
			failure, err := p.prove(ctx, c, goal, limit)
			if err != nil {
				return err
			}
			if failure != nil {
				// The search is quicker than a solver that has begun to run out of time.
				if failed[failure.Claim] = true; limit == tuning.Glance && !failure.Refuted {
					return nil
				}
			}
		}
	}
	return nil
}

// prove tries a goal with the claims that a checker has, and publishes the proof.
func (p *prover) prove(ctx context.Context, c *proof.Checker, goal *engine.Goal, limit tuning.Work) (*proof.Failure, error) {
	defer p.job.Board.Stats().Time("prove")()
	roots := p.claims.OfGoal(goal)
	c.Hasty = limit == tuning.Glance
	theorem, failure, err := c.Conclude(ctx, limit, p.minimising(), goal, roots)
	if err != nil {
		return nil, err
	} else if failure != nil {
		p.noteFailure(failure)
		p.mayFail[goal] = failure.Claim == proof.Evaluable && goal.Kind != engine.Evaluation
		return failure, nil
	}
	p.establish(c.Cone(c.Covering(roots...)...))
	p.job.Board.Prove(theorem, engine.Outcome{Engine: engine.Induction})
	return nil, nil
}

// minimising is the work that cutting a proof down may take. The lemmas of a user need less of it than mined ones.
func (p *prover) minimising() tuning.Work {
	if p.job.Options.NoInfer {
		return tuning.Glance / 8
	}
	return max(tuning.Glance/2, p.job.Meter.Spent()/tuning.MinimisingShare)
}

// establish publishes claims that a checker has proved.
func (p *prover) establish(claims []*proof.Claim) {
	var invariants []*core.Expr
	for _, claim := range claims {
		if claim.Kind == obligation.Lemma || claim.Kind == obligation.Always {
			invariants = append(invariants, claim.Expr)
		}
		if claim.Kind == obligation.Lemma && !slices.Contains(p.proved, claim.Expr) {
			p.proved = append(p.proved, claim.Expr)
			p.job.Board.Share(claim.Expr)
		}
	}
	p.job.Board.Establish(invariants...)
}

// deepen tries k-induction, whose base cases also find faults.
func (p *prover) deepen(ctx context.Context, most int, limit tuning.Work) error {
	for _, r := range p.realms {
		if len(p.open()) == 0 || r.refused || r.IsAbstract() && p.wider != nil {
			continue
		}
		r.Options.Depth = p.recursion
		u, err := proof.NewUnroller(ctx, p.job, r.Domain, p.candidates())
		if err == nil {
			defer u.Close()
			err = p.unroll(ctx, u, most, limit)
		}
		return p.tolerate(err)
	}
	return nil
}

func (p *prover) unroll(ctx context.Context, u *proof.Unroller, most int, limit tuning.Work) error {
	defer p.job.Board.Stats().Time("k-induction")()
	hopeful := func() []*engine.Goal {
		return slices.DeleteFunc(p.open(), func(goal *engine.Goal) bool {
			return !u.Has(proof.Evaluable) || slices.ContainsFunc(p.claims.OfGoal(goal), func(claim *proof.Claim) bool { return !u.Has(claim) })
		})
	}
	// Unless the user asked for this k, the time is better spent on the next round than on a long unrolling.
	if most != p.job.Options.Depth {
		u.Allowance = limit
	}
	defer func() { p.timedOut = p.timedOut || u.IsSpent() }()
	for u.K() < most && len(hopeful()) > 0 && !u.IsSpent() {
		p.job.Board.Report(engine.Progress{Engine: engine.Induction, Phase: "k-induction", Depth: u.K() + 1})
		refutations, err := u.Deepen(ctx, limit)
		if err != nil {
			return err
		}
		for _, r := range refutations {
			for _, goal := range p.open() {
				if r.Decoded && slices.Contains(p.claims.OfGoal(goal), r.Claim) {
					p.report(eval.New(ctx, p.job.Instance), goal, r.States)
				}
			}
		}
		// The step costs ever more, and what holds for some k holds for every greater one.
		if k := u.K(); k > 1 && len(hopeful()) > 0 && (k <= tuning.EveryK || k&(k-1) == 0 || k == most) {
			claims, err := u.Induct(ctx, limit/2)
			if err != nil {
				return err
			}
			p.depth = max(p.depth, k)
			if err := p.settleInductive(ctx, u, limit, claims); err != nil {
				return err
			}
		}
	}
	return nil
}

// settleInductive proves the goals whose claims are among some that are k-inductive together.
func (p *prover) settleInductive(ctx context.Context, u *proof.Unroller, limit tuning.Work, claims []*proof.Claim) error {
	goals := slices.DeleteFunc(p.open(), func(goal *engine.Goal) bool {
		return slices.ContainsFunc(p.claims.OfGoal(goal), func(root *proof.Claim) bool { return !slices.Contains(claims, root) })
	})
	if len(goals) == 0 || len(claims) == 0 {
		return nil
	}
	theorems, err := u.Certify(ctx, limit, goals, claims)
	for _, theorem := range theorems {
		p.job.Board.Prove(theorem, engine.Outcome{Engine: engine.Induction})
	}
	return err
}
