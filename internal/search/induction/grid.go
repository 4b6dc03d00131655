// The grid tells a user where an invariant is not inductive. What holds is known from the real domain. For the other
// cells the small instances are tried from the least up, where a model is a concrete state for the evaluator to judge.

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
	"kinduct/internal/tla/sizing"
	"kinduct/internal/tla/value"
)

// diagnose makes the grid of the given claims, with the lemmas that are proved as further hypotheses.
func (p *prover) diagnose(ctx context.Context) error {
	hypotheses := engine.AppendNew(p.given(), p.claims.OfLemmas(p.proved...)...)
	if p.cells == nil || !p.job.Options.NoInfer {
		for _, r := range p.realms {
			c, err := p.checker(ctx, r)
			if err != nil {
				return err
			} else if c == nil {
				continue
			}
			c.Drop(c.Hypotheses()...)
			c.Add(hypotheses...)
			if err := p.survey(ctx, c, tuning.Glance); err != nil {
				return err
			}
			break
		}
	}
	open := slices.DeleteFunc(slices.Clone(p.cells), func(cell proof.Cell) bool { return cell.Answer == smt.Unsat })
	// A counterexample among the values that the spec really has is the easier to read.
	for _, stretch := range []bool{false, true} {
		for _, instance := range p.smallest(ctx) {
			open = slices.DeleteFunc(open, func(cell proof.Cell) bool { return p.breaches[placeOf(cell)] != nil })
			if len(open) == 0 {
				return nil
			}
			if err := p.tolerate(p.findBreaches(ctx, instance, stretch, hypotheses, open)); err != nil {
				return err
			}
		}
	}
	return nil
}

type place struct {
	claim  *proof.Claim
	action string
}

func placeOf(cell proof.Cell) place { return place{cell.Claim, cell.Action} }

// smallest lists the instances in which to look for counterexamples to induction.
func (p *prover) smallest(ctx context.Context) (instances []*core.Instance) {
	f := p.job.Family
	if p.job.Instance != nil && isDirect(f, p.job.Instance, tuning.DirectSize) {
		return []*core.Instance{p.job.Instance}
	}
	for instance := range f.Small(ctx) {
		if len(instances) == tuning.GridInstances || len(instances) > 0 && !isDirect(f, instance, tuning.DirectSize) {
			break
		}
		instances = append(instances, instance)
	}
	// With several parameters those may all be too small in one of them, which the model file's author will have avoided.
	if len(instances) > 0 {
		sizes := listedSizes(ctx, f, instances[0])
		for i, least := range f.Sizes(instances[0]) {
			sizes[i] = max(least, min(sizes[i], tuning.DirectSize))
		}
		listed := f.Instance(sizes...)
		if sizing.Satisfies(ctx, listed) && !slices.ContainsFunc(instances, func(other *core.Instance) bool { return f.Compare(other, listed) == 0 }) {
			instances = append(instances, listed)
		}
	}
	return instances
}

func (p *prover) findBreaches(ctx context.Context, instance *core.Instance, stretch bool, hypotheses []*proof.Claim, cells []proof.Cell) error {
	p.job.Board.Report(engine.Progress{Engine: engine.Induction, Phase: "looking for counterexamples to induction " + p.job.Family.Describe(instance)})
	sampler := p.samplerOf(ctx, instance)
	if sampler.Grow(ctx, tuning.FirstSamples-sampler.Steps()); len(sampler.States()) == 0 {
		return nil
	}
	domain := proof.Domain{Instance: instance, Options: p.options()}
	if domain.Options.Samples = p.shapeSamples(sampler, 0); stretch {
		domain.Options.Samples = stretched(domain.Options.Samples)
	}
	c, err := proof.NewChecker(ctx, p.job, domain)
	if err != nil {
		return err
	}
	defer c.Close()
	c.Add(hypotheses...)
	j, assumed := newJudge(eval.New(ctx, instance)), c.Hypotheses()
	for _, cell := range cells {
		before, after, err := c.Breach(ctx, tuning.FirstLimit, cell.Claim, cell.Place)
		if err != nil {
			return err
		}
		b, confirmed := breach{after: after, action: cell.Action}, false
		if cell.Place == obligation.Initial {
			confirmed = after != nil && j.breaksInitially(cell.Claim, after)
			// An initial state is reachable, so for a goal this is a real fault.
			for _, goal := range p.open() {
				if confirmed && p.job.Family.Has(instance) && slices.Contains(p.claims.OfGoal(goal), cell.Claim) {
					p.report(j.ev, goal, []core.State{after})
				}
			}
		} else if j.only = cell.Action; before != nil {
			if b, confirmed = j.confirm(cell.Claim, assumed, before); confirmed {
				b = j.shrink(cell.Claim, assumed, b, sampler.States()[0])
			}
		}
		if confirmed && p.breaches[placeOf(cell)] == nil {
			p.breaches[placeOf(cell)] = p.describe(j, c, cell, b)
		}
	}
	return nil
}

// confirm says that a state satisfies the constraints and the hypotheses, and gives a step from it that breaks a claim.
func (j *judge) confirm(claim *proof.Claim, hypotheses []*proof.Claim, before core.State) (breach, bool) {
	if inside, _ := j.ev.InModel(nil, before); !inside || slices.ContainsFunc(hypotheses, func(h *proof.Claim) bool { return !j.holds(h, before, nil) }) {
		return breach{}, false
	}
	return j.breachAt(claim, before)
}

func (j *judge) breaksInitially(claim *proof.Claim, state core.State) bool {
	initial, _ := j.ev.IsInitial(state)
	return initial && claim.Expr != nil && !j.holds(claim, state, nil)
}

func (p *prover) describe(j *judge, c *proof.Checker, cell proof.Cell, b breach) *engine.Breach {
	shown := &engine.Breach{Action: cell.Action, Before: b.before, After: b.after, Sizes: p.job.Family.Describe(c.Domain.Instance)}
	if b.err != nil {
		shown.Error = b.err.Error()
	}
	if b.before != nil && b.after != nil {
		if step, _, _ := j.ev.Step(b.before, b.after); step.Name == cell.Action {
			shown.Action = step.String()
		}
	}
	read := core.Variables(cell.Claim.Expr)
	if cell.Place >= 0 {
		read = append(read, proof.Reads(c.Actions()[cell.Place])...)
	}
	for _, v := range c.Domain.Instance.Variables {
		if slices.Contains(read, v) || b.before == nil || b.after == nil || !value.Equal(b.before[v.Index], b.after[v.Index]) {
			shown.Matter = append(shown.Matter, v)
		}
	}
	return shown
}

// grid has a cell for each given claim under Init and each action. One with no duty holds by its form.
func (p *prover) grid() (cells []engine.Cell) {
	standings := map[place]engine.Standing{}
	var claims []*proof.Claim
	for _, cell := range p.cells {
		claims = engine.AppendNew(claims, cell.Claim)
		if cell.Answer != smt.Unsat {
			standings[placeOf(cell)] = engine.Undecided
		}
	}
	for _, claim := range claims {
		actions := p.actions
		if claim.Kind == obligation.Progress {
			actions = []string{"Next"}
		}
		for _, action := range actions {
			cell := engine.Cell{Lemma: claim.String(), Action: action, Standing: max(engine.Holds, standings[place{claim, action}])}
			if claim.Expr != nil {
				cell.Pos = claim.Expr.Pos
			}
			if breach := p.breaches[place{claim, action}]; breach != nil && cell.Standing != engine.Holds {
				cell.Standing, cell.Breach = engine.Fails, breach
			}
			cells = append(cells, cell)
		}
	}
	return cells
}
