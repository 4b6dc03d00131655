package fair

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/kernel/scenario"
	"kinduct/internal/tla/core"
)

// guesser takes an argument further where the rules alone do not, by what the sampled steps of a scenario show.
type guesser struct {
	scenario  *scenario.Scenario
	variables []*core.Variable // but for the witnesses
	samples   *samples
	pools     func() []*pool // none if measures are not to be inferred
	spent     []*core.Expr   // conjectures that induction has already aimed at
	supposed  bool           // it has made one
}

// guess adds to a tail, and says whether it could. What the solver confirms comes before any conjecture.
func (a *argument) guess(t *tail) bool {
	if a.guesser == nil || a.err != nil {
		return false
	}
	steps := a.samples.within(exprsOf(t.facts, core.ActionLevel)...)
	var measures []fitted
	if t.measures < tuning.MeasuresPerCase {
		measures = fit(a.guesser.pools(), steps)
	}
	t.measures++
	return a.adopt(t, measures[:min(len(measures), tuning.MeasureTries)]) || a.offerLate(t, steps) ||
		a.supposeNoRecurrence(t)
}

// adopt learns that a measure stops changing: the first that is proved to fall, or else the first that is conjectured to.
func (a *argument) adopt(t *tail, measures []fitted) bool {
	proved := func(p progress) *reason { return a.show(t.facts, p.claim) }
	supposed := func(p progress) *reason { return a.guesser.suppose(t, p.claim) }
	for _, falls := range []func(progress) *reason{proved, supposed} {
		for _, m := range measures {
			p := progressOf(nil, []candidate{m.candidate})[0]
			if because := falls(p); because != nil {
				t.learn(a, given{p.stopped, inferred(p.Inference, because)})
				return true
			}
		}
	}
	return false
}

// offerLate adds to the candidates a measure that rises only on the first step of a tail, as when it acts on a stale
// copy.
func (a *argument) offerLate(t *tail, steps []step) bool {
	if len(t.late) == tuning.LateMeasures {
		return false
	}
	for _, m := range fit(a.guesser.pools(), late(steps)) {
		isNew := !slices.ContainsFunc(t.late, func(e *core.Expr) bool { return core.Equal(e, m.expr) })
		if isNew && a.samples.contradicts(exprsOf(t.facts, core.ActionLevel), m.scope.Falls(m.expr)) {
			rises := candidate{expr: canRise(a.guesser.scenario.Model, m.candidate)}
			t.moving = slices.Concat(t.moving, progressOf([]candidate{rises}, []candidate{m.candidate}))
			t.late = append(slices.Clip(t.late), m.expr)
			return true
		}
	}
	return false
}

// canRise says that some step raises a measure. Often a state in which none does is followed only by such states.
func canRise(model *core.Model, measure candidate) *core.Expr {
	rises := core.New(core.Greater, core.New(core.Prime, measure.expr), measure.expr)
	return core.New(core.Enabled, core.Conj(model.Next, exists(measure.scope, rises)))
}
