package proof

import (
	"context"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/kernel/obligation"
)

// Lighten takes out of the roots' cone, once Check has passed it, the heavy lemmas that it can do without.
func (c *Checker) Lighten(ctx context.Context, allowed tuning.Work, roots ...*Claim) error {
	return c.minimise(ctx, allowed, tuning.HeavyWeight, roots)
}

// minimise tries to do without each lemma of some weight, the heaviest first, until it has spent what is allowed.
func (c *Checker) minimise(ctx context.Context, allowed tuning.Work, leastWeight int, roots []*Claim) error {
	defer c.job.Board.Stats().Time("minimise")()
	end := c.spent() + allowed
	limit := func(d *duty) tuning.Work { return min(allowed/3, tuning.SparingWork+tuning.SparingSlowdown*d.took) }
	if c.fits != nil {
		limit = func(*duty) tuning.Work { return allowed / 3 }
	}
	// What Evaluable rests on is left alone, or it would come to rest on the goal, and so would every later one.
	kept := roots
	if len(c.Covering(roots...)) > len(c.Covering()) {
		kept = slices.Concat(roots, c.Cone(Evaluable))
	}
	for _, lemma := range slices.Backward(LightestFirst(c.claims)) {
		if lemma.weight() < leastWeight || c.spent() >= end {
			break
		}
		cone := c.Cone(roots...)
		if lemma.Kind != obligation.Lemma || slices.Contains(kept, lemma) || !slices.Contains(cone, lemma) ||
			slices.ContainsFunc(c.needing(lemma, cone), func(d *duty) bool { return slices.Contains(d.vital, lemma) }) {
			continue
		}
		rest := slices.DeleteFunc(c.Hypotheses(), func(h *Claim) bool { return h == lemma || !slices.Contains(cone, h) })
		if d, err := c.doWithout(ctx, limit, lemma, cone, rest); err != nil {
			return err
		} else if d != nil {
			d.vital = append(d.vital, lemma)
		}
	}
	return nil
}

// spent is the work of the checker's queries, and of its guide's.
func (c *Checker) spent() tuning.Work {
	if c == nil {
		return 0
	}
	return c.solver.Spent() + c.Guide.spent()
}

// Implies says that some hypotheses are soon seen to imply a lemma.
func (c *Checker) Implies(ctx context.Context, hypotheses []*Claim, lemma *Claim) (bool, error) {
	term, err := c.hypothesis(lemma)
	if term == nil {
		return false, err
	}
	answer, err := c.ask(ctx, tuning.SparingWork, []*duty{{claim: lemma, Obligation: obligation.Obligation{From: c.State, Broken: c.Terms().Not(term)}}}, hypotheses)
	return answer == smt.Unsat, err
}

// needing lists the duties of other claims in a cone that were done with a lemma, those of each claim together.
func (c *Checker) needing(lemma *Claim, cone []*Claim) (duties []*duty) {
	for _, claim := range cone {
		for _, d := range c.entries[claim].duties {
			if claim != lemma && c.isDone(d) && slices.Contains(d.needs, lemma) {
				duties = append(duties, d)
			}
		}
	}
	return duties
}

// doWithout proves again, from the rest, the duties that needed a lemma, and gives the first that fails, or nil.
func (c *Checker) doWithout(ctx context.Context, limit func(*duty) tuning.Work, lemma *Claim, cone, rest []*Claim) (*duty, error) {
	for needy := c.needing(lemma, cone); len(needy) > 0; {
		batch := c.batch(needy)
		answer, err := c.Guide.screen(ctx, batch[0], rest)
		if answer != smt.Sat && err == nil {
			answer, err = c.ask(ctx, limit(batch[0]), batch, rest)
		}
		if answer != smt.Unsat || err != nil {
			return batch[0], err
		}
		needy = needy[len(batch):]
	}
	return nil, nil
}
