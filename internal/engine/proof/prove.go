package proof

import (
	"context"
	"errors"
	"slices"
	"time"

	"kinduct/internal/core"
	"kinduct/internal/engine"
	"kinduct/internal/system"
)

// patience is how many queries may run out of time before Prove gives up.
const patience = 2

// Prove proves the roots, dropping the other claims that fail on the way. If it cannot, it gives the first
// failure, from which the others mostly follow.
func (c *Checker) Prove(ctx context.Context, limit time.Duration, roots ...*Claim) (*Failure, error) {
	roots = c.Covering(roots...)
	c.Add(roots...)
	var first *Failure
	for timeouts := 0; timeouts < patience; {
		failure, err := c.Check(ctx, limit, roots...)
		if failure == nil || err != nil {
			return nil, err
		}
		if first == nil {
			first = failure
		}
		c.Drop(failure.Claim)
		if slices.Contains(roots, failure.Claim) {
			break
		}
		if !failure.Refuted && failure.Unsupported == nil {
			timeouts++
		}
	}
	return first, nil
}

// Past mostMinimised claims, finding those that a proof can do without costs more than the proof did.
const mostMinimised = 60

// Goals tries to prove the safety parts of goals on one domain, with the help of candidate lemmas, and gives the
// proofs that it finds. The limit is for each query. The error may be a *system.Unsupported.
func Goals(ctx context.Context, job *engine.Job, domain Domain, goals []*engine.Goal, lemmas []*core.Expr, limit time.Duration) (map[*engine.Goal]*engine.Proof, error) {
	c, err := NewChecker(ctx, job, domain)
	if err != nil {
		return nil, err
	}
	defer c.Close()
	var claims Claims
	for _, goal := range goals {
		c.Add(claims.OfGoal(goal)...)
	}
	c.Add(claims.OfLemmas(lemmas...)...)
	proofs := map[*engine.Goal]*engine.Proof{}
	for _, goal := range goals {
		roots := claims.OfGoal(goal)
		failure, err := c.Prove(ctx, limit, roots...)
		if err == nil && failure == nil {
			if len(c.Cone(roots...)) <= mostMinimised {
				err = c.Minimise(ctx, limit/4, c.Covering(roots...)...)
			}
			proofs[goal] = c.Proof(roots...)
		}
		if err != nil {
			return nil, err
		}
	}
	return proofs, nil
}

// Invariants proves as many of the wanted predicates as it can, for all that the job covers, with the help of
// candidate lemmas. The proof's Lemmas are those of either kind that it proved, conjunct by conjunct.
func Invariants(ctx context.Context, job *engine.Job, wanted, lemmas []*core.Expr, limit time.Duration) (*engine.Proof, error) {
	for _, domain := range Domains(ctx, job) {
		c, err := NewChecker(ctx, job, domain)
		if unsupported := (*system.Unsupported)(nil); errors.As(err, &unsupported) {
			continue
		} else if err != nil {
			return nil, err
		}
		defer c.Close()
		var claims Claims
		roots := claims.OfLemmas(wanted...)
		c.Add(roots...)
		c.Add(claims.OfLemmas(lemmas...)...)
		if roots, err = c.Survivors(ctx, limit, roots...); err != nil {
			return nil, err
		}
		return c.Proof(roots...), nil
	}
	return &engine.Proof{K: 1}, nil
}

// Survivors drops every claim that fails until the rest of the roots are inductive, and lists those.
func (c *Checker) Survivors(ctx context.Context, limit time.Duration, roots ...*Claim) ([]*Claim, error) {
	for {
		roots = slices.DeleteFunc(slices.Clone(roots), func(root *Claim) bool { return !c.Has(root) })
		failure, err := c.Check(ctx, limit, roots...)
		if failure == nil || err != nil {
			return roots, err
		}
		c.Drop(failure.Claim)
	}
}
