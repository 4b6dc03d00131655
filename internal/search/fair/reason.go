package fair

import (
	"slices"

	"kinduct/internal/kernel"
	"kinduct/internal/tla/core"
)

// reason is a node of an argument: why something may be assumed. Facts that are inductive together refer to
// each other, so there may be cycles. At most one of the first four fields is set.
type reason struct {
	lemma     *core.Expr // an invariant
	kept      *core.Expr // holds from the origin on
	inference *kernel.Inference
	split     *core.Expr // has stopped changing, and cases refute both its values
	cases     []*reason
	from      []*reason
}

// since makes the reason for what follows from others by temporal logic alone.
func since(from ...*reason) *reason { return &reason{from: from} }

// inferred makes the reason for what a rule gives.
func inferred(inference kernel.Inference, from ...*reason) *reason {
	return &reason{inference: &inference, from: from}
}

// all lists the reasons on which r rests, and last r itself. It enters the cases of a split only if asked.
func (r *reason) all(cases bool) []*reason {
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
		for i := 0; cases && i < len(r.cases); i++ {
			visit(r.cases[i])
		}
		order = append(order, r)
	}
	visit(r)
	return order
}

func (r *reason) uses(other *reason) bool { return slices.Contains(r.all(true), other) }

// lemmas lists the invariants on which r rests.
func (r *reason) lemmas() (lemmas []*core.Expr) {
	for _, step := range r.all(true) {
		if step.lemma != nil && !slices.Contains(lemmas, step.lemma) {
			lemmas = append(lemmas, step.lemma)
		}
	}
	return lemmas
}

// refutation is the part of an argument that its contradiction r needs, as the kernel takes it.
func (r *reason) refutation() kernel.Refutation {
	refutation := kernel.Refutation{Derivation: r.derivation(nil)}
	for _, step := range r.all(true) {
		if step.kept != nil {
			refutation.Kept = append(refutation.Kept, step.kept)
		}
	}
	return refutation
}

func (r *reason) derivation(done []*reason) kernel.Derivation {
	d := kernel.Derivation{Split: r.split}
	for _, step := range r.all(false) {
		if step.inference != nil && !slices.Contains(done, step) {
			d.Inferences, done = append(d.Inferences, *step.inference), append(slices.Clip(done), step)
		}
	}
	for _, c := range r.cases {
		d.Cases = append(d.Cases, c.derivation(done))
	}
	return d
}
