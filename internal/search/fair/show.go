package fair

// Which claims of an argument go to the solver, and with which premises.

import (
	"slices"

	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/core"
)

var absurd = core.Disj()

// plausible encodes a claim, unless a sample shows that it does not follow. Most do not, and on an abstract domain the
// solver may use up its limit without finding out.
func (a *argument) plausible(facts []premise, claim *core.Expr) *smt.Term {
	if a.samples.refutes(exprsOf(facts, core.ActionLevel), claim) {
		return nil
	}
	return a.now(claim)
}

// show gives the reason why a claim follows from some facts, or nil.
func (a *argument) show(facts []premise, claim *core.Expr) *reason {
	if a.samples.refutes(exprsOf(facts, core.ActionLevel), claim) {
		return nil
	}
	parts, err := a.Parts(claim)
	if a.note(err); err != nil {
		return nil
	}
	// What is known of a sum leads the solver astray, so it is left out unless the samples show that it is needed.
	for i := len(facts) - 1; i >= 0; i-- {
		if fewer := slices.Delete(slices.Clone(facts), i, i+1); facts[i].hasSum() && !a.samples.contradicts(exprsOf(fewer, core.ActionLevel), claim) {
			facts = fewer
		}
	}
	// So do invariants that count or that make new terms. A claim about a sum is tried without them first.
	offers := [][]premise{facts, slices.DeleteFunc(slices.Clone(facts), premise.isHeavyLemma)}
	if len(offers[1]) == len(facts) {
		return a.proveAll(facts, parts)
	} else if core.Mentions(claim, core.Fold) {
		slices.Reverse(offers)
	}
	timeouts := a.timeouts
	if because := a.proveAll(offers[0], parts); because != nil || a.timeouts == timeouts && len(offers[0]) == len(facts) {
		return because
	}
	return a.proveAll(offers[1], parts)
}

func (p premise) hasSum() bool { return p.because.isOfSum() }

func (p premise) isHeavyLemma() bool { return p.because.isHeavyLemma() }
