// The pool holds every candidate so far, and the counterexamples to induction that the solver has given. One that
// satisfies all the standing candidates fells the claim that it breaks, which may let others through: this is Houdini
// (Flanagan and Leino) on concrete states, and needs no solver. A claim that has fallen stands again as soon as a new
// lemma rules its counterexample out, so no guess is final.

package induction

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/search/lemma"
	"kinduct/internal/search/proof"
)

type pool struct {
	claims   []*proof.Claim
	standing map[*proof.Claim]*standing
	examples []*example
}

type standing struct {
	refuted bool     // it is false in a reachable state
	shelved bool     // the solver can do nothing with it, at the present limits
	strikes int      // how often it has been inductive in a small instance, and not on the real domain
	felled  *example // nil while it stands
}

// example is a counterexample to induction.
type example struct {
	breach
	judge       *judge
	claim       *proof.Claim
	truths      map[*proof.Claim]bool // before the step
	broken      map[*proof.Claim]bool // by the step
	blocker     *proof.Claim          // the last claim that was seen to rule it out
	shrunk      bool
	staysInside bool // the constraints

	quest *lemma.Quest // nil until lemmas are sought for it
}

func (e *example) satisfies(claim *proof.Claim) bool {
	holds, known := e.truths[claim]
	if !known {
		holds = e.judge.holds(claim, e.before, nil)
		e.truths[claim] = holds
	}
	return holds
}

// breaks says that the step breaks a claim, which holds before it. Lemmas that say the same fall together,
// but a heavy one gets an example of its own, from which the miner can tell how to mend it.
func (e *example) breaks(claim *proof.Claim) bool {
	broken, known := e.broken[claim]
	if !known {
		broken = claim == e.claim || claim.Kind == obligation.Lemma && !claim.IsHeavy() && e.staysInside && e.satisfies(claim) && !e.judge.holds(claim, e.after, nil)
		e.broken[claim] = broken
	}
	return broken
}

// set gives the example its step.
func (e *example) set(b breach) {
	e.breach, e.truths, e.broken, e.staysInside = b, map[*proof.Claim]bool{}, map[*proof.Claim]bool{}, false
	if b.before != nil && b.after != nil && e.claim != proof.Evaluable {
		e.staysInside, _ = e.judge.ev.InModel(b.before, b.after)
	}
}

// add takes in candidates.
func (p *pool) add(claims ...*proof.Claim) {
	grew := false
	for _, claim := range claims {
		if p.standing[claim] == nil {
			p.standing[claim], p.claims, grew = &standing{}, append(p.claims, claim), true
		}
	}
	if grew {
		p.revive()
	}
}

func (p *pool) revive() {
	for _, s := range p.standing {
		s.felled = nil
	}
	p.fell()
}

// mayHold says that a claim is still worth supporting.
func (p *pool) mayHold(claim *proof.Claim) bool {
	s := p.standing[claim]
	return s != nil && !s.refuted && !s.shelved
}

func (p *pool) stands(claim *proof.Claim) bool {
	return p.mayHold(claim) && p.standing[claim].felled == nil
}

// hypotheses lists the state predicates that pass a test.
func (p *pool) hypotheses(pass func(*proof.Claim) bool) []*proof.Claim {
	return slices.DeleteFunc(slices.Clone(p.claims), func(claim *proof.Claim) bool { return !claim.IsPredicate() || !pass(claim) })
}

// fell applies the examples until none fells another claim.
func (p *pool) fell() {
	for again := true; again; {
		again = false
		for _, e := range p.examples {
			if p.isBlocked(e) {
				continue
			}
			for _, claim := range p.claims {
				if p.stands(claim) && e.breaks(claim) {
					p.standing[claim].felled, again = e, true
				}
			}
		}
	}
}

func (p *pool) isBlocked(e *example) bool {
	if e.blocker != nil && p.stands(e.blocker) {
		return true
	}
	// The newest are the likeliest to have been made for it.
	for _, claim := range slices.Backward(p.claims) {
		if claim.IsPredicate() && p.stands(claim) && !e.satisfies(claim) {
			e.blocker = claim
			return true
		}
	}
	return false
}

// reopen gives everything another chance, for a round with a new miner and longer limits.
func (p *pool) reopen() {
	for _, s := range p.standing {
		s.shelved = s.strikes >= tuning.Strikes
	}
	// What has the wrong shape is so only for the checker that said it.
	p.examples = slices.DeleteFunc(p.examples, func(e *example) bool { return e.claim.IsShape() })
	for _, e := range p.examples {
		e.quest = nil
	}
	p.revive()
}
