// The sources of lemmas other than clauses. Laws are asked early, since they seldom hold by accident. The others take
// long, and so wait until no cheap clause is left. What they find goes to the miner's reserve, from which each quest
// takes what it can afford.

package lemma

import (
	"context"
	"iter"
	"math"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

type sheetSource struct {
	*sheet
	tuning.Source
}

// sheets yields the sheets up to some weight in which the target has rows, if their vocabularies pass a test.
func (q *Quest) sheets(ctx context.Context, weight int, pass func(*vocabulary) bool) iter.Seq[*sheet] {
	return func(yield func(*sheet) bool) {
		for _, vars := range q.aims[len(q.aims)-1].lists {
			if weightOf(vars) > weight || ctx.Err() != nil || !pass(q.m.vocabularyOver(vars)) {
				continue
			}
			s := q.m.sheetOver(vars)
			if q.rows[s] == nil {
				q.rows[s] = s.rowsOf(q.world)
			}
			if q.m.pace != nil {
				q.m.pace()
			}
			if len(s.rows) > 0 && q.rows[s] != nil && !yield(s) {
				return
			}
		}
	}
}

// hasCounter says that some term over all of a vocabulary's variables is a number that the spec computes with.
func (v *vocabulary) hasCounter() bool {
	return slices.ContainsFunc(v.terms, func(t *term) bool { return t.isCounter() && len(t.vars) == len(v.vars) })
}

// hasNumber says that each variable has a counter, or is a number itself.
func (v *vocabulary) hasNumber() bool {
	return !slices.ContainsFunc(v.vars, func(x *variable) bool {
		return !slices.ContainsFunc(v.terms, func(t *term) bool { return t.isCounter() && slices.Contains(t.vars, x) })
	})
}

// isWorthASheet says that the variables are few for the effort. The lemmas of a spec with quorums are mostly votes.
func (v *vocabulary) isWorthASheet() bool {
	if v.HasQuorums() {
		return len(v.vars) <= 1+v.effort
	}
	return len(v.vars) <= 2+v.effort
}

func (q *Quest) laws(ctx context.Context) (lemmas []*core.Expr) {
	if !q.m.isOn[tuning.Linear] {
		return nil
	}
	weight, pass := min(1, q.level-tuning.LawCost-1), (*vocabulary).hasCounter
	if q.level > tuning.BasicCost {
		weight, pass = tuning.SheetWeight, func(v *vocabulary) bool { return len(v.vars) < 2 || v.hasCounter() && v.isWorthASheet() }
	}
	for s := range q.sheets(ctx, weight, pass) {
		lemmas = append(lemmas, s.lawsAgainst(q.rows[s], q.level-weightOf(s.vars))...)
	}
	return lemmas
}

func (q *Quest) others(ctx context.Context) []*core.Expr {
	m := q.m
	lemmas := q.fromReserve()
	weight := tuning.SheetWeight + min(m.effort, 1)
	// A search takes about as long as that of the next level would, so every other level is enough.
	for s := range q.sheets(ctx, weight, func(v *vocabulary) bool { return len(lemmas) == 0 && q.level%2 == 1 && v.isWorthASheet() }) {
		budget := q.level - tuning.SourceDelay - weightOf(s.vars)
		if budget <= tuning.MostBoundCost && (len(s.vars) < 2 || m.vocabularyOver(s.vars).hasNumber()) {
			q.ask(sheetSource{s, tuning.Linear}, budget, s.boundAgainst)
		}
		q.ask(sheetSource{s, tuning.Existentials}, budget, s.someoneAgainst)
		lemmas = q.fromReserve()
	}
	return lemmas
}

// ask has a source search until it gives a lemma that the quest can afford, or a few that it cannot.
func (q *Quest) ask(source sheetSource, budget int, find func(target *row, budget, work int) *core.Expr) {
	if !q.m.isOn[source.Source] || q.exhausted[source] >= q.level {
		return
	}
	tries, rows := tuning.SourceTries, q.rows[source.sheet]
	for _, r := range rows {
		for ; tries > 0; tries-- {
			lemma := find(r, budget, tuning.SheetWork<<q.m.effort/len(rows))
			if lemma == nil {
				break
			} else if q.price(q.m.keep(lemma, q.level)) <= q.level && q.avoided == nil {
				return
			}
		}
	}
	q.exhausted[source] = q.level
}

// candidate is a lemma that no quest has taken yet.
type candidate struct {
	*term
	cost     int
	verified int // the last world at that time
}

func (m *Miner) keep(lemma *core.Expr, cost int) *candidate {
	c := &candidate{term: &term{expr: lemma}, cost: cost, verified: m.lastWorld}
	m.reserve = append(m.reserve, c)
	return c
}

// Postpone takes back a lemma that the quest has given, for a later level.
func (q *Quest) Postpone(lemma *core.Expr) { q.m.keep(lemma, q.level+tuning.ReserveBias) }

// price is the level at which a quest takes a candidate, if ever.
func (q *Quest) price(c *candidate) int {
	price, known := q.prices[c]
	if !known {
		isTrue := func(w *world) bool { return c.in(w) != value.Value(value.Bool(false)) }
		if price = c.cost; isTrue(q.world) {
			price = math.MaxInt
		} else if slices.ContainsFunc(q.variants, isTrue) {
			price += tuning.ReserveBias
		}
		q.prices[c] = price
	}
	return price
}

func (q *Quest) fromReserve() (lemmas []*core.Expr) {
	q.m.reserve = slices.DeleteFunc(q.m.reserve, func(c *candidate) bool {
		isFalse := func(w *world) bool { return c.in(w) != value.Value(value.Bool(true)) }
		if len(lemmas) == tuning.LemmasPerState || c.cost > q.level || q.price(c) > q.level || slices.ContainsFunc(q.avoided, isFalse) {
			return false
		}
		if !slices.ContainsFunc(q.m.worlds, func(w *world) bool { return w.id > c.verified && isFalse(w) }) {
			lemmas = append(lemmas, c.expr)
		}
		return true
	})
	return lemmas
}
