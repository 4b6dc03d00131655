// A guide is a checker that has proved the same claims on a small instance, where queries are quick and always end.
// It knows which hypotheses a duty is likely to need, and can often show that some are too few.

package proof

import (
	"context"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

// like lists the duties that a guide, which may be nil, has done for the same claim and action as another checker's.
func (c *Checker) like(d *duty) (duties []*duty) {
	if c == nil || c.entries[d.claim] == nil {
		return nil
	}
	for _, own := range c.entries[d.claim].duties {
		if own.Action == d.Action && own.argument != nil {
			duties = append(duties, own)
		}
	}
	return duties
}

// mostOffers is the most that offers gives.
const mostOffers = 3

// offers lists the hypotheses to try, from few to many: those that the guide needed, if there is one, then all the light
// ones too, and then all.
func (c *Checker) offers(d *duty) [][]*Claim {
	if d.From == nil {
		return [][]*Claim{nil}
	}
	all := c.Hypotheses()
	hinted := []*Claim{d.claim}
	for _, other := range c.Guide.like(d) {
		hinted = engine.AppendNew(hinted, other.needs...)
	}
	hinted = slices.DeleteFunc(hinted, func(claim *Claim) bool { return !slices.Contains(all, claim) })
	light := engine.AppendNew(slices.Clone(hinted), slices.DeleteFunc(slices.Clone(all), c.isHeavy)...)
	offers := [][]*Claim{hinted, light, all}
	if !c.isGuided(d) {
		offers = offers[1:]
	}
	return slices.CompactFunc(offers, func(a, b []*Claim) bool { return len(a) == len(b) })
}

func (c *Checker) isGuided(d *duty) bool {
	return c.Guide != nil && c.Guide.entries[d.claim] != nil && c.Guide.entries[d.claim].duties != nil
}

// isHeavy is Claim.IsHeavy, but for a call of a definition, which may be of any weight. That is heavy if it counts
// or sums.
func (c *Checker) isHeavy(claim *Claim) bool {
	e := c.entries[claim]
	if e.heavy == nil {
		heavy := claim.IsHeavy()
		if term, _ := c.hypothesis(claim); term != nil && claim.Expr.Op == core.Call {
			heavy = smt.Find(term, func(part *smt.Term) bool { return part.Symbol != nil && part.Symbol.Counts }) != nil
		}
		e.heavy = &heavy
	}
	return *e.heavy
}

// narrow has a guide argue anew for another checker's duty, if it has needed many hypotheses for that and other actions together.
func (c *Checker) narrow(ctx context.Context, d *duty) error {
	for _, own := range c.like(d) {
		if c.closed || len(own.needs) <= tuning.FewNeeds || own.narrowed {
			continue
		}
		_, err := c.askSparingly(ctx, own, nil, own.needs, func(_ []*Claim, ask asker) (smt.Answer, error) { return ask(tuning.BeforeAlly) })
		if own.narrowed = true; err != nil {
			return err
		}
	}
	return nil
}

// sharpen cuts what a guide needed for another checker's duty down to a set that it can spare nothing of.
func (c *Checker) sharpen(ctx context.Context, limit tuning.Work, d *duty) error {
	for _, own := range c.like(d) {
		for _, spared := range slices.Backward(LightestFirst(own.needs)) {
			rest := slices.DeleteFunc(slices.Clone(own.needs), func(h *Claim) bool { return h == spared })
			if c.closed || len(rest) == len(own.needs) || spared == own.claim {
				continue
			}
			if _, err := c.ask(ctx, limit, []*duty{own}, rest); err != nil {
				return err
			}
		}
	}
	return nil
}

// screen gives Sat if a guide soon finds that some hypotheses do not rule out another checker's duty. Those that it
// has never been offered are what its shapes imply.
func (c *Checker) screen(ctx context.Context, d *duty, offer []*Claim) (smt.Answer, error) {
	own := c.like(d)
	if len(own) != 1 || c.closed {
		return smt.Unknown, nil
	}
	trial := *own[0]
	return c.ask(ctx, tuning.SparingWork, []*duty{&trial}, slices.DeleteFunc(slices.Clone(offer), func(h *Claim) bool { return c.entries[h] == nil }))
}
