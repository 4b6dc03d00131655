package proof

import (
	"context"
	"slices"
	"time"

	"kinduct/internal/smt"
)

// A duty that holds without some lemma is seldom much harder without it, while one that does not can keep a solver
// busy for ever. So it gets leastTime, and slowdown times what it took before.
const (
	leastTime = 15 * time.Millisecond
	slowdown  = 2
)

// Lighten takes out of the roots' cone, once Check has passed it, the heavy lemmas that it can do without.
func (c *Checker) Lighten(ctx context.Context, allowed time.Duration, roots ...*Claim) error {
	return c.minimise(ctx, allowed, heavy, roots)
}

// minimise tries to do without each lemma of some weight, the heaviest first, until it has spent the time.
func (c *Checker) minimise(ctx context.Context, allowed time.Duration, leastWeight int, roots []*Claim) error {
	defer c.job.Board.Stats().Time("minimise")()
	deadline := time.Now().Add(allowed)
	limit := func(d *duty) time.Duration { return min(allowed/3, leastTime+slowdown*d.took) }
	if c.fits != nil {
		limit = func(*duty) time.Duration { return allowed / 3 }
	}
	for _, lemma := range slices.Backward(lightestFirst(c.claims)) {
		if lemma.weight() < leastWeight || !time.Now().Before(deadline) {
			break
		}
		cone := c.Cone(roots...)
		if lemma.Kind != Lemma || slices.Contains(roots, lemma) || !slices.Contains(cone, lemma) {
			continue
		}
		rest := slices.DeleteFunc(c.Hypotheses(), func(h *Claim) bool { return h == lemma || !slices.Contains(cone, h) })
		if _, err := c.doWithout(ctx, limit, lemma, cone, rest); err != nil {
			return err
		}
	}
	return nil
}

// Bypass tries to do what the roots have needed a lemma for with the other hypotheses, and says whether it can.
func (c *Checker) Bypass(ctx context.Context, limit time.Duration, lemma *Claim, roots ...*Claim) (bool, error) {
	rest := slices.DeleteFunc(c.Hypotheses(), func(h *Claim) bool { return h == lemma })
	return c.doWithout(ctx, func(*duty) time.Duration { return limit }, lemma, c.Cone(roots...), rest)
}

// doWithout proves again, from the rest, the duties that needed a lemma, until one fails.
func (c *Checker) doWithout(ctx context.Context, limit func(*duty) time.Duration, lemma *Claim, cone, rest []*Claim) (bool, error) {
	for _, claim := range cone {
		needy := slices.DeleteFunc(slices.Clone(c.entries[claim].duties), func(d *duty) bool {
			return claim == lemma || !c.isDone(d) || !slices.Contains(d.needs, lemma)
		})
		for len(needy) > 0 {
			n := c.batch(needy)
			if answer, err := c.ask(ctx, limit(needy[0]), needy[:n], rest); answer != smt.Unsat || err != nil {
				return false, err
			}
			needy = needy[n:]
		}
	}
	return true, nil
}
