package proof

import (
	"context"
	"errors"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/kernel"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

// Unroller looks for a k for which some claims are k-inductive, on a domain without samples.
type Unroller struct {
	*obligation.Encoding
	// Allowance, if set, is the work of all queries, past which it gives up the claims that are left.
	Allowance tuning.Work

	job        *engine.Job
	domain     Domain
	claims     []*Claim // those whose base cases have all passed
	base, step path
	checked    int // the base cases that are done: Init, and then a state each
}

// path is a solver that knows some states in a row.
type path struct {
	*obligation.Path
	solver smt.Solver
	known  int // how many of the facts it has
}

// Refutation is a base case that failed.
type Refutation struct {
	Claim *Claim
	// States is a behaviour that may break the claim. It is only known on a listed domain.
	States  []core.State
	Decoded bool
}

// NewUnroller encodes the job's model on a domain. The error may be a *system.Unsupported.
func NewUnroller(ctx context.Context, job *engine.Job, domain Domain, claims []*Claim) (u *Unroller, err error) {
	u = &Unroller{job: job, domain: domain, claims: engine.AppendNew([]*Claim{Evaluable}, claims...)}
	if u.Encoding, err = domain.Encode(ctx, job); err != nil {
		return nil, err
	}
	u.base.Path, u.step.Path = u.Base(), u.Arbitrary()
	if u.base.solver, err = job.NewSolver(ctx, smt.Unrolling); err != nil {
		return nil, err
	}
	if u.step.solver, err = job.NewSolver(ctx, smt.Unrolling); err != nil {
		u.base.solver.Close()
		return nil, err
	}
	return u, nil
}

// Close ends the solvers.
func (u *Unroller) Close() {
	u.base.solver.Close()
	u.step.solver.Close()
}

// IsSpent says that the allowance is used up.
func (u *Unroller) IsSpent() bool {
	return u.Allowance > 0 && u.base.solver.Spent()+u.step.solver.Spent() > u.Allowance
}

// K is the k for which the base is done.
func (u *Unroller) K() int { return u.checked }

// Has says that a claim has passed every base case so far.
func (u *Unroller) Has(claim *Claim) bool { return slices.Contains(u.claims, claim) }

// ask decides whether terms can hold at the end of the path.
func (p *path) ask(ctx context.Context, limit tuning.Work, terms ...*smt.Term) (smt.Answer, error) {
	p.solver.Assert(p.Facts[p.known:]...)
	p.known = len(p.Facts)
	return p.solver.Check(ctx, limit, append(terms, p.Background(slices.Concat(p.Facts, terms)...))...)
}

// Deepen does the next base case, which makes K one greater. Claims that it cannot pass are given up.
func (u *Unroller) Deepen(ctx context.Context, limit tuning.Work) (refutations []Refutation, err error) {
	if u.checked > 0 {
		if err := u.base.Lengthen(); err != nil {
			return nil, err
		}
	}
	var passed []*Claim
	for _, claim := range u.claims {
		if u.IsSpent() {
			break
		}
		duties, err := u.At(claim.Claim, u.base.Last(), true)
		if unsupported := new(system.Unsupported); errors.As(err, &unsupported) {
			continue
		} else if err != nil {
			return nil, err
		}
		u.base.solver.Watch(brokenOf(duties)...)
		answer, err := u.base.ask(ctx, limit, u.AnyBroken(duties...))
		if err != nil {
			return nil, err
		}
		if answer == smt.Unsat {
			passed = append(passed, claim)
		} else if answer == smt.Sat {
			r, err := u.refutation(ctx, claim, duties)
			if err != nil {
				return nil, err
			}
			refutations = append(refutations, r)
		}
	}
	u.claims = passed
	u.checked++
	return refutations, nil
}

func (u *Unroller) refutation(ctx context.Context, claim *Claim, duties []obligation.Obligation) (Refutation, error) {
	r := Refutation{Claim: claim}
	if u.domain.IsAbstract() {
		return r, nil
	}
	broken, err := u.base.solver.Bools(ctx, brokenOf(duties))
	if err != nil {
		return r, err
	}
	var states []system.State
	for _, f := range u.base.Frames {
		states = append(states, f.State)
	}
	// A step that fails has no result, but one whose result makes a constraint fail has.
	if d := duties[max(0, slices.Index(broken, true))]; d.To != nil {
		taken := []bool{true}
		if r.Claim.Kind == obligation.Evaluates && !d.Guard.Quantified {
			if taken, err = u.base.solver.Bools(ctx, []*smt.Term{d.Guard}); err != nil {
				return r, err
			}
		}
		if taken[0] && (r.Claim.Kind != obligation.Evaluates || !d.Guard.Quantified) {
			states = append(states, d.To)
		}
	}
	for _, state := range states {
		decoded, err := u.Decode(ctx, u.base.solver, state)
		if unsupported := new(system.Unsupported); errors.As(err, &unsupported) {
			return r, nil
		} else if err != nil {
			return r, err
		}
		r.States = append(r.States, decoded)
	}
	r.Decoded = true
	return r, nil
}

// Induct tries the step for the present K. It gives the claims that are K-inductive together.
func (u *Unroller) Induct(ctx context.Context, limit tuning.Work) (claims []*Claim, err error) {
	for len(u.step.Frames) < u.checked {
		if err := u.step.Lengthen(); err != nil {
			return nil, err
		}
	}
	held, broken := map[*Claim]*smt.Term{}, map[*Claim]*smt.Term{}
	for _, claim := range u.claims {
		held[claim], broken[claim], err = u.step.Consecution(claim.Claim)
		if unsupported := new(system.Unsupported); err == nil {
			claims = append(claims, claim)
		} else if !errors.As(err, &unsupported) {
			return nil, err
		}
	}
	for i := 0; i < len(claims) && slices.Contains(claims, Evaluable); {
		if u.IsSpent() {
			return nil, nil
		}
		terms := []*smt.Term{broken[claims[i]]}
		for _, claim := range claims {
			terms = append(terms, held[claim])
		}
		answer, err := u.step.ask(ctx, limit, terms...)
		if err != nil {
			return nil, err
		}
		if i++; answer != smt.Unsat {
			claims, i = slices.Delete(claims, i-1, i), 0
		}
	}
	if !slices.Contains(claims, Evaluable) {
		return nil, nil
	}
	return claims, nil
}

// Certify has the kernel prove goals by claims that Induct gave. It gives no theorems if that refuses.
func (u *Unroller) Certify(ctx context.Context, limit tuning.Work, goals []*engine.Goal, claims []*Claim) ([]*kernel.Theorem, error) {
	prover, err := u.job.OpenKernel(ctx, u.domain.Style())
	if err != nil {
		return nil, err
	}
	defer prover.Close()
	defer u.job.InKernel()()
	theorems, err := prover.KInduct(ctx, goals, kernel.KInduction{K: u.K(), Claims: plain(claims), Limit: tuning.KernelPatience * limit})
	if u.job.Refused(err) {
		return nil, nil
	}
	return theorems, err
}
