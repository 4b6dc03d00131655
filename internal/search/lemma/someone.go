// An existential lemma says that under some guards there is a member with a trait, in one of a few places: someone
// holds the lock, or a job that is not done is in the queue or with a worker. Like a clause it is a hitting set, of guards
// and of selections that are empty in the target. A selection by labels starts with every label that the target lacks,
// and keeps those that the samples need.

package lemma

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
)

type someoneSearch struct {
	*sheet
	target  *row
	options []*option
	chosen  []option
	maxWork int
	found   *core.Expr
}

// option is a guard, or else a selection.
type option struct {
	guard guardSet
	selection
	cost   int
	banned bool // an earlier branch has tried it
}

func (o *option) hits(r *row) bool {
	if o.population == nil {
		return !o.guard.falseIn(r).isEmpty()
	}
	return o.in(r) != 0
}

// someoneAgainst gives an existential lemma within a budget that is false in a row, or nil.
func (s *sheet) someoneAgainst(target *row, budget, work int) *core.Expr {
	e := &someoneSearch{sheet: s, target: target, maxWork: s.work + work}
	for _, l := range target.trueGuards().list() {
		e.options = append(e.options, &option{guard: guardSet{}.with(l), cost: tuning.PlainCost})
	}
	for _, p := range s.populations {
		e.addSelections(selection{population: p}, 0, budget)
	}
	slices.SortStableFunc(e.options, func(a, b *option) int { return a.cost - b.cost })
	for again := true; again && e.found == nil; {
		again = e.extend(s.rows, budget)
	}
	return e.found
}

// addSelections adds the selections with up to two tests that the target has no member of.
func (e *someoneSearch) addSelections(c selection, from, budget int) {
	cost := tuning.SomeoneCost + len(c.given)
	for _, t := range c.given {
		if t.relation == less || t.negated && t.relation == equal && !isLabel(t.atom) {
			cost++
		}
	}
	if cost > budget {
		return
	}
	if c.in(e.target) == 0 && len(c.given) > 0 {
		e.options = append(e.options, &option{selection: c, cost: cost})
	}
	for _, group := range c.population.labels {
		lacking := slices.DeleteFunc(slices.Clone(group), func(t *test) bool { return c.in(e.target)&e.target.passed[t.at] != 0 })
		if len(lacking) > 0 && len(lacking) < len(group) && cost < budget {
			e.options = append(e.options, &option{selection: selection{c.population, c.given, lacking}, cost: cost + 1})
		}
	}
	for i := from; i < len(c.tests) && len(c.given) < 2; i++ {
		if t := c.tests[i]; !t.isLabel {
			e.addSelections(selection{population: c.population, given: append(slices.Clip(c.given), t)}, i+1, budget)
		}
	}
}

// extend chooses options that hit the open rows. It says that the rows have changed, so that the search must start again.
func (e *someoneSearch) extend(open []*row, budget int) (again bool) {
	hasMember := slices.ContainsFunc(e.chosen, func(o option) bool { return o.population != nil })
	if len(open) == 0 {
		return hasMember && e.conclude()
	}
	var tried []*option
	var left []*row
	e.work += len(e.options) / 16
	for _, o := range e.options {
		rest := budget - o.cost
		if rest < 0 || again || e.found != nil || e.work > e.maxWork {
			break
		}
		if o.banned || o.population == nil && !hasMember && rest <= tuning.SomeoneCost || !o.hits(open[0]) {
			continue
		}
		isLast, seen := rest < tuning.PlainCost || len(e.chosen)+1 == tuning.SomeoneLiterals, 0
		for left = left[:0]; seen < len(open) && !(isLast && len(left) > 0); seen++ {
			if !o.hits(open[seen]) {
				left = append(left, open[seen])
			}
		}
		if e.work += seen / 16; isLast && len(left) > 0 {
			continue
		}
		e.chosen, tried, o.banned = append(e.chosen, *o), append(tried, o), true
		again = e.extend(left, rest)
		e.chosen = e.chosen[:len(e.chosen)-1]
	}
	for _, o := range tried {
		o.banned = false
	}
	return again
}

// conclude makes the chosen options as few as the rows allow, and proposes them.
func (e *someoneSearch) conclude() (again bool) {
	chosen := slices.Clone(e.chosen)
	e.work += len(e.rows) / 4
	covers := func(options []option) bool {
		return !slices.ContainsFunc(e.rows, func(r *row) bool { return !slices.ContainsFunc(options, func(o option) bool { return o.hits(r) }) })
	}
	for i := range chosen {
		if covers(slices.Delete(slices.Clone(chosen), i, i+1)) {
			return false
		}
	}
	var guards guardSet
	var places, defined []*core.Expr
	for i := range chosen {
		o := &chosen[i]
		if o.population == nil {
			guards = guards.with(o.guard.list()[0])
			continue
		}
		for j := len(o.labels) - 1; j >= 0 && len(o.labels) > 1; j-- {
			all := o.labels
			if o.labels = slices.Delete(slices.Clone(all), j, j+1); !covers(chosen) {
				o.labels = all
			}
		}
		defined = appendDistinct(defined, e.whereDefined(o.set)...)
		places = append(places, core.Bind(core.Exists, o.member.locals[0], o.set.expr, e.condition(o.selection)))
	}
	lemma, verdict := e.propose(guards, defined, core.Disj(places...))
	e.found = lemma
	return verdict == refuted
}
