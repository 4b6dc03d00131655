package fair

// A measure is fitted to the steps that are left in a tail: a sum of a few terms that rises on none and falls on some.
// Once it has stopped changing those are gone, and the next is fitted to the rest. That makes a lexicographic order,
// as in Alias, Darte, Feautrier and Gonnord's algorithm, with small weights in the place of their linear program.

import (
	"cmp"
	"fmt"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

// fitted is a measure that suits the samples.
type fitted struct {
	candidate
	cost  int
	falls int // on so many steps
}

// fit lists measures for some steps, the likeliest to be proved first.
func fit(pools []*pool, steps []step) (all []fitted) {
	steps = slices.DeleteFunc(slices.Clone(steps), step.stutters)
	// Sums are slow to evaluate and to prove, so each is tried only if less will not do.
	for sums := 0; sums <= tuning.MeasureSums && len(all) == 0 && len(steps) > 0; sums++ {
		for _, p := range pools {
			all = append(all, p.table(steps, 1+sums*tuning.SumCost).search()...)
		}
	}
	slices.SortStableFunc(all, func(a, b fitted) int { return cmp.Or(a.cost-b.cost, b.falls-a.falls) })
	return slices.CompactFunc(all, func(a, b fitted) bool { return core.Equal(a.scope.Forall(a.expr), b.scope.Forall(b.expr)) })
}

// table holds by how much some terms change, with a row for each step and subject.
type table struct {
	*pool
	columns []column
	work    int
	found   [][]int // sorted lists of columns
}

type column struct {
	term
	change []int64
}

// table leaves out the terms that cost more, that fail, that never fall, or that change as a cheaper one does.
func (p *pool) table(steps []step, most int) *table {
	t, known := &table{pool: p}, map[string]bool{}
	subjects := p.subjects(steps)
	for _, term := range p.terms {
		if term.cost > most {
			break
		}
		change := p.changes(term.expr, steps, subjects)
		if len(change) > 0 && slices.Min(change) < 0 && !known[fmt.Sprint(change)] {
			known[fmt.Sprint(change)], t.columns = true, append(t.columns, column{term, change})
		}
	}
	return t
}

// subjects lists for each step the arguments of the terms.
func (p *pool) subjects(steps []step) [][][]value.Value {
	all := make([][][]value.Value, len(steps))
	for i, s := range steps {
		switch {
		case p.subject == nil:
			all[i] = [][]value.Value{nil}
		case i > 0 && steps[i-1].world == s.world && (p.subject.domain.Level == core.ConstantLevel || steps[i-1].from == s.from):
			all[i] = all[i-1]
		default:
			for _, member := range listed(s.world, p.subject.domain, s.states[s.from]).Elems() {
				all[i] = append(all[i], []value.Value{member})
			}
		}
	}
	return all
}

// changes gives nil if the term is not always a natural number.
func (p *pool) changes(e *core.Expr, steps []step, subjects [][][]value.Value) (change []int64) {
	var locals []*core.Local
	if p.subject != nil {
		locals = append(locals, p.subject.local)
	}
	var compiled *eval.Compiled
	var values [][]int64 // by state and subject
	for i, s := range steps {
		if i == 0 || steps[i-1].world != s.world {
			s.ev.Budget(tuning.TailEvaluation)
			compiled, values = s.ev.Compile(e, locals...), make([][]int64, len(s.states))
		}
		for _, at := range []int{s.from, s.to} {
			for _, args := range subjects[i][len(values[at]):] {
				v, _ := compiled.Eval(s.states[at], nil, args...)
				n, ok := v.(value.Int)
				if !ok || n < 0 {
					return nil
				}
				values[at] = append(values[at], int64(n))
			}
		}
		for j := range subjects[i] {
			change = append(change, values[s.to][j]-values[s.from][j])
		}
	}
	return change
}

// search gives the sums of the fewest terms.
func (t *table) search() (all []fitted) {
	for weight := 1; weight <= tuning.MeasureWeight && len(t.found) == 0; weight++ {
		for i, c := range t.columns {
			t.repair([]int{i}, c.change, weight-1)
		}
	}
	for _, chosen := range t.found {
		var f fitted
		for row := range t.columns[0].change {
			change := int64(0)
			for _, i := range chosen {
				change += t.columns[i].change[row]
			}
			if change < 0 {
				f.falls++
			}
		}
		for _, i := range chosen {
			if f.cost += t.columns[i].cost; f.expr == nil {
				f.expr = t.columns[i].expr
			} else {
				f.expr = core.New(core.Add, f.expr, t.columns[i].expr)
			}
		}
		f.scope, _ = t.scope().Around(f.expr)
		all = append(all, f)
	}
	return all
}

// repair adds up to so many terms to a sum, each one that falls where the sum rises most. The first is the least.
func (t *table) repair(chosen []int, change []int64, more int) {
	rise := slices.Max(change)
	if rise <= 0 {
		chosen = slices.Sorted(slices.Values(chosen))
		if slices.Min(change) < 0 && !slices.ContainsFunc(t.found, func(old []int) bool { return slices.Equal(old, chosen) }) {
			t.found = append(t.found, chosen)
		}
		return
	}
	row, sum := slices.Index(change, rise), make([]int64, len(change))
	for i := chosen[0]; i < len(t.columns) && more > 0 && t.work < tuning.MeasureSearch; i++ {
		if c := t.columns[i].change; c[row] < 0 && (more > 1 || c[row] <= -rise) {
			t.work++
			for j := range sum {
				sum[j] = change[j] + c[j]
			}
			t.repair(append(slices.Clip(chosen), i), sum, more-1)
		}
	}
}
