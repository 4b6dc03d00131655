package kernel

// What is told of a proof by induction once it stands. Nothing here bears on whether it does.

import (
	"fmt"
	"slices"

	"kinduct/internal/kernel/obligation"
	"kinduct/internal/tla/core"
)

// adoptOrder sorts claims as the search had them, which is the order of the spec and then of their discovery.
func adoptOrder(claims, order []obligation.Claim) []obligation.Claim {
	return slices.SortedStableFunc(slices.Values(claims), func(a, b obligation.Claim) int {
		return slices.Index(order, a) - slices.Index(order, b)
	})
}

// lemmasOf lists the state predicates among some claims that are not the goal's own.
func lemmasOf(roots, claims []obligation.Claim) (lemmas []*core.Expr) {
	for _, claim := range claims {
		if claim.Kind == obligation.Lemma || claim.Kind == obligation.Always && !slices.Contains(roots, claim) {
			lemmas = append(lemmas, claim.Expr)
		}
	}
	return lemmas
}

func (p *Prover) account(roots, claims []obligation.Claim, queries []*query) *Proof {
	proof := &Proof{K: 1, Lemmas: lemmasOf(roots, claims)}
	if !p.config.Certify {
		return proof
	}
	index := func(claim obligation.Claim) int { return slices.Index(proof.Lemmas, claim.Expr) }
	for _, q := range queries {
		first := q.obligations[0]
		switch lemma := index(first.Claim); {
		case first.Claim.Kind == obligation.Fits:
			q.name = "shapes-" + first.Action
			continue
		case lemma >= 0:
			q.name = fmt.Sprint("lemma", lemma+1, "-", first.Action)
		default:
			q.name = "goal-" + first.Action
		}
		for _, o := range q.obligations {
			if o.Place != obligation.Initial {
				proof.support(index(o.Claim), o.Action, q.needs, index)
			}
		}
	}
	proof.Queries = p.config.written("", queries)
	return proof
}

// support records what an obligation needed. The claims of the goal count as one.
func (proof *Proof) support(lemma int, action string, needs []obligation.Claim, index func(obligation.Claim) int) {
	at := slices.IndexFunc(proof.Supports, func(s Support) bool { return s.Lemma == lemma && s.Action == action })
	if at < 0 {
		at, proof.Supports = len(proof.Supports), append(proof.Supports, Support{Lemma: lemma, Action: action})
	}
	for _, need := range needs {
		if s := &proof.Supports[at]; !slices.Contains(s.Needs, index(need)) {
			s.Needs = append(s.Needs, index(need))
		}
	}
}
