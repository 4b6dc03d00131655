package fair

import (
	"fmt"
	"slices"

	"kinduct/internal/formula/smt"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

// reason is a node of a proof: why something may be assumed. Facts that are inductive together refer to
// each other, so there may be cycles.
type reason struct {
	condition *core.Expr // a fairness condition of the specification
	lemma     *core.Expr // an invariant
	says      string     // what refuted shows; empty if there was no query
	refuted   []*smt.Term
	from      []*reason
}

// since makes the reason for what follows from others by temporal logic alone.
func since(from ...*reason) *reason { return &reason{from: from} }

// all lists the reasons on which r rests, and last r itself.
func (r *reason) all() []*reason {
	var order []*reason
	seen := map[*reason]bool{nil: true}
	var visit func(*reason)
	visit = func(r *reason) {
		if seen[r] {
			return
		}
		seen[r] = true
		for _, from := range r.from {
			visit(from)
		}
		order = append(order, r)
	}
	visit(r)
	return order
}

func (r *reason) uses(other *reason) bool { return slices.Contains(r.all(), other) }

// proof lists what r rests on. The conditions give the order of the fairness.
func (r *reason) proof(conditions []*core.Expr, evidence bool) *engine.Proof {
	proof, steps := &engine.Proof{K: 1}, r.all()
	for _, condition := range conditions {
		if slices.ContainsFunc(steps, func(step *reason) bool { return step.condition == condition }) {
			proof.Fairness = append(proof.Fairness, condition.String())
		}
	}
	for _, step := range steps {
		if step.lemma != nil && !slices.Contains(proof.Lemmas, step.lemma) {
			proof.Lemmas = append(proof.Lemmas, step.lemma)
		}
		if evidence && step.says != "" {
			name := fmt.Sprintf("fairness-%03d", len(proof.Queries)+1)
			proof.Queries = append(proof.Queries, engine.Query{Name: name, Script: smt.Script(step.says, step.refuted...)})
		}
	}
	return proof
}
