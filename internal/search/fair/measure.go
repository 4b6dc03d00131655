package fair

import (
	"fmt"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
)

// offerRising adds to the candidates that a measure of the user's can rise, and says whether it did. Of one that has
// stopped changing this tells nothing, and it would put all the measure's sums into every later query.
func (t *tail) offerRising(model *core.Model) (offered bool) {
	for _, measure := range t.doubted {
		if t.moves(measure.expr) {
			t.moving, offered = slices.Concat(t.moving, progressOf([]candidate{{expr: canRise(model, measure)}}, nil)), true
		}
	}
	t.doubted = nil
	return offered
}

// showOfSum is show for the progress of a candidate with a sum. Once there are invariants, a measure of the user's is
// expected to fall, and is worth more work than a guess.
func (a *argument) showOfSum(facts []premise, p progress) *reason {
	if a.guesser != nil && slices.ContainsFunc(a.measures[:len(a.given)], func(m candidate) bool { return m.expr == p.Expr }) {
		defer func(limit tuning.Work) { a.limit = limit }(a.limit)
		a.limit = max(a.limit, tuning.FairnessLimit)
	}
	return a.show(facts, p.claim)
}

func (t *tail) moves(measure *core.Expr) bool {
	return slices.ContainsFunc(t.moving, func(p progress) bool { return p.Expr == measure })
}

// whyNoMeasure says what is wrong with the user's measures after a search has failed, or gives "" if there are none.
func (a *argument) whyNoMeasure() string {
	for i, measure := range a.given {
		e := a.measures[i].expr
		if !a.last.moves(e) {
			continue
		}
		for j, action := range a.Names {
			noRise := a.term(a.Under(j, core.New(core.LessEq, core.New(core.Prime, e), e)))
			if noRise == nil && a.unsupported != nil {
				return a.unsupported.Error()
			} else if a.prove(a.last.facts, noRise) == nil {
				return fmt.Sprintf("the measure %s may rise under %s; change it, or give an invariant that rules that out with --lemma",
					measure.Name, action)
			}
		}
		if a.show(a.last.facts, a.measures[i].scope.Falls(e)) == nil {
			return fmt.Sprintf("the measure %s may fall below 0, so it need not stop; give an invariant that bounds it with --lemma", measure.Name)
		}
	}
	if len(a.given) == 0 {
		return ""
	}
	return "a fair behaviour may violate it even once the measures have stopped falling; add a --measure for what else changes"
}

var sumOf = &core.Def{Name: "Sum", Params: []*core.Local{{Name: "f"}}, Body: zero, Visible: true}

// describe gives a measure in TLA+, with the sets that its names range over.
func describe(measure candidate) string {
	// A fold prints as a recursion, which is TLA+ but hard to read.
	text := core.Rewrite(measure.expr, func(e *core.Expr) *core.Expr {
		if e.Op != core.Fold || e.Args[1] != zero {
			return e
		}
		return core.CallOf(sumOf, core.Bind(core.Func, e.Bound[0], e.Args[0], e.Args[2].Args[1]))
	}).String()
	for _, b := range bindersOf(measure) {
		text += fmt.Sprintf(", for each %s \\in %s", b.local.Name, b.domain)
	}
	return text
}
