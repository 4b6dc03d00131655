package lemma

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/precondition"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// isTimeForPreconditions goes by the claim, since its precondition is about as long.
func (q *Quest) isTimeForPreconditions() bool {
	t := q.target
	return !q.preconditioned && q.m.isOn[tuning.Preconditions] && (t.Fails || t.Broken != nil && t.Next != nil) && q.level > q.costOfPrecondition(t.Broken)
}

// costOfPrecondition is low for that of an error, whose reason is plain to see.
func (q *Quest) costOfPrecondition(lemma *core.Expr) int {
	if q.target.Fails {
		return tuning.PlainErrorCost
	}
	return tuning.PreconditionCost + nodesOf(lemma)/tuning.NodesPerCost + tuning.GenerationCost*q.generation()
}

func (q *Quest) generation() int {
	if q.target.Broken == nil {
		return 0
	}
	return q.m.generations[q.target.Broken.String()]
}

// findPreconditions puts the target's in the miner's reserve.
func (q *Quest) findPreconditions() {
	m, t := q.m, q.target
	q.preconditioned = true
	// The literals are dropped on a part of the samples, which takes in each sample that refutes the result.
	some := spread(m.worlds, tuning.PreconditionSamples)
	refutes := func(worlds []*world, lemma *core.Expr) int {
		t := &term{expr: lemma, transient: true}
		return slices.IndexFunc(worlds, func(w *world) bool {
			m.work += tuning.EvaluationWork
			return m.work > m.maxWork || t.in(w) != value.Value(value.Bool(true))
		})
	}
	var lemmas []*core.Expr
	for range tuning.SourceTries {
		known := len(some)
		step, holds := precondition.Step{Evaluator: t.Evaluator, Before: t.State, After: t.Next}, func(lemma *core.Expr) bool { return refutes(some, lemma) < 0 }
		if t.Fails {
			lemmas = precondition.LemmasAgainstError(step, holds)
		} else {
			lemmas = precondition.Lemmas(step, t.Broken, holds)
		}
		lemmas = slices.DeleteFunc(lemmas, func(lemma *core.Expr) bool {
			at := refutes(m.worlds, lemma)
			if at >= 0 {
				some = slices.Insert(some, 0, m.worlds[at])
			}
			return at >= 0
		})
		if len(some) == known || len(lemmas) > 0 {
			break
		}
	}
	for _, lemma := range lemmas {
		lemma := withLetters(lemma)
		if text := lemma.String(); m.offered[text] == nil {
			m.offered[text], m.generations[text] = &clause{}, q.generation()+1
			c := m.keep(lemma, q.costOfPrecondition(lemma))
			q.prices[c] = c.cost
		}
	}
}
