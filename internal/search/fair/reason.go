package fair

import (
	"slices"

	"kinduct/internal/kernel"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

// reason is a node of an argument: why something may be assumed. Facts that are inductive together refer to
// each other, so there may be cycles. At most one of the first five fields is set.
type reason struct {
	lemma      *core.Expr // an invariant
	conjecture *core.Expr // would follow from one
	kept       *core.Expr // holds from the origin on
	inference  *kernel.Inference
	split      *core.Expr // has stopped changing, and cases refute both its values
	cases      []*reason
	from       []*reason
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

// conjectures lists those on which r rests.
func (r *reason) conjectures() (all []*core.Expr) {
	for _, step := range r.all(true) {
		if step.conjecture != nil {
			all = appendDistinct(all, step.conjecture)
		}
	}
	return all
}

// measures tells of those on which r rests that were fitted to samples.
func (r *reason) measures(mined *candidates) (notes []string) {
	for _, step := range r.all(true) {
		if i := step.inference; i != nil && i.Rule == kernel.Falls && !slices.ContainsFunc(mined.measures, func(c candidate) bool { return c.expr == i.Expr }) {
			notes = engine.AppendNew(notes, "Measure inferred: "+describe(candidate{i.Scope, i.Expr}))
		}
	}
	return notes
}

// refutation is the part of an argument that its contradiction r needs, as the kernel takes it.
func (r *reason) refutation() kernel.Refutation {
	lemmas := slices.DeleteFunc(r.all(true), func(step *reason) bool { return step.lemma == nil })
	refutation := kernel.Refutation{Derivation: r.derivation(lemmas)}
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
			inference := *step.inference
			inference.Without = spared(done, step.from...)
			d.Inferences, done = append(d.Inferences, inference), append(slices.Clip(done), step)
		}
	}
	d.Without = spared(done, r)
	for _, c := range r.cases {
		d.Cases = append(d.Cases, c.derivation(done))
	}
	return d
}

// spared lists the sums and the heavy lemmas among some steps that were not premises of some queries.
func spared(steps []*reason, queries ...*reason) (all []*core.Expr) {
	for _, step := range steps {
		switch {
		case slices.ContainsFunc(queries, func(q *reason) bool { return q != nil && slices.Contains(q.from, step) }):
		case step.isOfSum():
			all = append(all, step.inference.Expr)
		case step.isHeavyLemma():
			all = append(all, step.lemma)
		}
	}
	return all
}

// isHeavyLemma says that r is an invariant that counts, or that makes new terms.
func (r *reason) isHeavyLemma() bool {
	return r != nil && r.lemma != nil && core.Mentions(r.lemma, core.Cardinality, core.Fold, core.Mod, core.Exists, core.Enabled)
}

// isOfSum says that r is why a measure with a sum in it stops changing.
func (r *reason) isOfSum() bool {
	return r != nil && r.inference != nil && r.inference.Rule == kernel.Falls && core.Mentions(r.inference.Expr, core.Fold)
}
