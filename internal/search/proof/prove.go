package proof

import (
	"context"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/kernel"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

// Prove finds the roots inductive, dropping the other claims that fail on the way. If it cannot, it gives the first
// failure, from which the others mostly follow.
func (c *Checker) Prove(ctx context.Context, limit tuning.Work, roots ...*Claim) (*Failure, error) {
	roots = c.Covering(roots...)
	c.Add(roots...)
	var first *Failure
	defer func(hasty bool) { c.Hasty = hasty }(c.Hasty)
	for timeouts := 0; timeouts < tuning.UnknownsPerProof; {
		failure, err := c.Check(ctx, limit, roots...)
		if failure == nil || err != nil {
			return nil, err
		}
		if first == nil {
			first, c.Hasty = failure, c.Hasty || c.Doubtful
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

// Conclude proves the claims of a goal, cuts the proof down for as long as is allowed, and hands it to the kernel. It
// gives the theorem, or else a failure.
func (c *Checker) Conclude(ctx context.Context, limit, allowed tuning.Work, goal *engine.Goal, roots []*Claim) (*kernel.Theorem, *Failure, error) {
	if failure, err := c.Prove(ctx, limit, roots...); failure != nil || err != nil {
		return nil, failure, err
	}
	c.Expect(ctx, c.Covering(roots...)...)
	if len(c.Cone(roots...)) <= tuning.MostMinimised {
		if err := c.minimise(ctx, allowed, 0, c.Covering(roots...)); err != nil {
			return nil, nil, err
		}
	}
	theorem, err := c.certify(ctx, limit, goal, roots)
	if theorem == nil && err == nil {
		return nil, &Failure{Claim: c.Covering(roots...)[0]}, nil
	}
	return theorem, nil, err
}

// Salvage lists those of the roots that are inductive together, and the lemmas that they need.
func (c *Checker) Salvage(ctx context.Context, limit tuning.Work, roots ...*Claim) ([]*Claim, error) {
	c.Add(c.Covering()...)
	roots, err := c.Survivors(ctx, limit, c.Covering(roots...)...)
	if err != nil || len(c.Covering(roots...)) > len(roots) {
		return nil, err
	}
	return c.Cone(roots...), nil
}

// Secure is Salvage with the kernel's word for it. A duty that is slow is given up at once.
func (c *Checker) Secure(ctx context.Context, limit tuning.Work, lemmas ...*Claim) ([]*Claim, error) {
	defer func(hasty bool) { c.Hasty = hasty }(c.Hasty)
	c.Hasty = true
	held, err := c.Salvage(ctx, limit, lemmas...)
	if held == nil || err != nil {
		return nil, err
	}
	theorem, err := c.certify(ctx, limit, &engine.Goal{Kind: engine.Evaluation}, held)
	if theorem == nil {
		return nil, err
	}
	return slices.DeleteFunc(c.Cone(held...), func(claim *Claim) bool { return !slices.Contains(theorem.Proof().Lemmas, claim.Expr) }), nil
}

// Goals tries to prove the safety parts of goals on one domain, with the help of candidate lemmas, and gives the
// theorems that it gets. The limit is for each query. The error may be a *system.Unsupported.
func Goals(ctx context.Context, job *engine.Job, domain Domain, goals []*engine.Goal, lemmas []*core.Expr,
	limit tuning.Work) (theorems []*kernel.Theorem, err error) {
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
	for _, goal := range goals {
		theorem, _, err := c.Conclude(ctx, limit, limit/4, goal, claims.OfGoal(goal))
		if err != nil {
			return nil, err
		} else if theorem != nil {
			theorems = append(theorems, theorem)
		}
	}
	return theorems, nil
}

// Survivors drops every claim that fails until the rest of the roots are inductive, and lists those.
func (c *Checker) Survivors(ctx context.Context, limit tuning.Work, roots ...*Claim) ([]*Claim, error) {
	for {
		roots = slices.DeleteFunc(slices.Clone(roots), func(root *Claim) bool { return !c.Has(root) })
		failure, err := c.Check(ctx, limit, roots...)
		if failure == nil || err != nil {
			return roots, err
		}
		c.Drop(failure.Claim)
	}
}
