package proof

import (
	"fmt"
	"slices"

	"kinduct/internal/formula/smt"
	"kinduct/internal/search/engine"
)

// evidence lists the lemmas of a proof and, if the job asks for them, its queries.
func (c *Checker) evidence(roots []*Claim) *engine.Proof {
	proof := &engine.Proof{K: 1}
	cone := c.Cone(c.Covering(roots...)...)
	index := map[*Claim]int{}
	for _, claim := range c.claims {
		index[claim] = -1
		if claim.Expr != nil && slices.Contains(cone, claim) && (claim.Kind == Lemma || !slices.Contains(roots, claim)) {
			index[claim], proof.Lemmas = len(proof.Lemmas), append(proof.Lemmas, claim.Expr)
		}
	}
	if !c.job.Options.Evidence {
		return proof
	}
	for _, claim := range cone {
		for _, d := range c.entries[claim].duties {
			proof.Queries = append(proof.Queries, d.query(index[claim], len(proof.Queries)))
			if d.from != nil && claim.Kind != Fits {
				proof.Supports = support(proof.Supports, d, index)
			}
		}
	}
	return proof
}

// support records what a duty needed. The claims of the goal count as one.
func support(supports []engine.Support, d *duty, index map[*Claim]int) []engine.Support {
	at := slices.IndexFunc(supports, func(s engine.Support) bool { return s.Lemma == index[d.claim] && s.Action == d.action })
	if at < 0 {
		at, supports = len(supports), append(supports, engine.Support{Lemma: index[d.claim], Action: d.action})
	}
	for _, need := range d.needs {
		if !slices.Contains(supports[at].Needs, index[need]) {
			supports[at].Needs = append(supports[at].Needs, index[need])
		}
	}
	return supports
}

func (d *duty) query(lemma, serial int) engine.Query {
	subject := "goal"
	if d.claim.Kind == Fits {
		subject = "shapes"
	} else if lemma >= 0 {
		subject = fmt.Sprint("lemma", lemma+1)
	}
	comment := fmt.Sprintf("%s cannot break: %s", d.action, d.claim)
	for _, need := range d.needs {
		comment += fmt.Sprintf("\ngiven: %s", need)
	}
	return engine.Query{
		Name:   fmt.Sprintf("%03d-%s-%s", serial+1, subject, d.action),
		Script: smt.Script(comment, d.assertions()...),
	}
}

// String gives the claim as TLA+, or else in words.
func (c *Claim) String() string {
	switch c.Kind {
	case Fits:
		return "the state has one of the encoded shapes"
	case Progress:
		return "there is no deadlock"
	case Evaluates:
		return "no evaluation fails"
	}
	return c.Expr.String()
}
