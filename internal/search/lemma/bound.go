// A bound is a linear inequality with a few terms and factors of 1, under up to three guards. Very many hold of any
// samples, but nearly all of those are sums of simpler ones, or accidents. So a bound must be a facet of the samples'
// convex hull: the rows at which it is tight span its hyperplane (as in DIG, by Nguyen and others). Each dimension that
// they lack costs more.

package lemma

import (
	"fmt"
	"math"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
)

// boundSearch looks for bounds that one row breaks.
type boundSearch struct {
	*sheet
	target  *row
	usable  []int // the quantities
	form    form
	maxWork int
	found   *core.Expr
}

// boundAgainst gives a bound within a budget that a row breaks, or nil.
func (s *sheet) boundAgainst(target *row, budget, work int) *core.Expr {
	b := &boundSearch{sheet: s, target: target, maxWork: s.work + work}
	for i, q := range s.quantities {
		if target.numbers[i] != absent && q.isSimple() {
			b.usable = append(b.usable, i)
		}
	}
	// The counters come last in a sheet, and are the likeliest to matter.
	slices.Reverse(b.usable)
	for terms := 1; terms <= tuning.BoundTerms && b.found == nil; terms++ {
		b.extend(0, terms, budget-tuning.BoundCost[terms-1])
	}
	return b.found
}

// isSimple says that a quantity is no product of constants, and no total with two conditions.
func (q *quantity) isSimple() bool {
	if q.term != nil {
		return q.term.expr.Op != core.Mul || !q.isConstant()
	}
	return len(q.given)+len(q.labels) <= 1
}

func (q *quantity) price() int {
	switch {
	case q.term == nil:
		return 2 + len(q.given)/2 + min(q.weight+1, len(q.given)+len(q.labels))
	case q.term.expr.Op == core.Cardinality:
		return 1
	}
	if q.term.isAtEnd() {
		return 1
	}
	return min(q.term.surcharge(), 1)
}

// isStranger says that a quantity has a sort, and that a form has others and not that.
func (s *sheet) isStranger(q *quantity, f form) (stranger bool) {
	for _, x := range f.summands {
		if own := s.quantities[x.at].sortOf(); own != nil && own == q.sortOf() {
			return false
		} else if own != nil {
			stranger = q.sortOf() != nil
		}
	}
	return stranger
}

func (b *boundSearch) extend(from, terms, budget int) {
	if terms == 0 {
		b.try(budget)
		return
	}
	for i := from; i < len(b.usable) && b.found == nil && b.work < b.maxWork; i++ {
		q := b.quantities[b.usable[i]]
		price := q.price()
		if b.isStranger(q, b.form) {
			price += tuning.StrangerCost
		}
		if price > budget || q.isConstant() && len(b.form.summands) == 0 {
			continue
		}
		for _, factor := range []int64{1, -1} {
			b.form.summands = append(b.form.summands, summand{b.usable[i], factor})
			b.extend(i+1, terms-1, budget-price)
			b.form.summands = b.form.summands[:len(b.form.summands)-1]
		}
	}
}

// try looks for guards under which the form is at most a small constant, which it passes in the target.
func (b *boundSearch) try(budget int) {
	b.form.constant = 0
	there, _ := b.form.in(b.target)
	if there < 0 || b.found != nil {
		return
	}
	for b.found == nil {
		guards, ok := b.guardAgainst(min(there-1, 1), guardSet{}, b.target.trueGuards(), min(budget/tuning.PlainCost, tuning.BoundGuards), 0)
		if !ok {
			return
		}
		f, op, lacking := b.tighten(b.form, guards)
		if max(f.constant, -f.constant) > 1 || tuning.PlainCost*(lacking+len(guards.list()))+b.surcharge(f) > budget {
			return
		}
		key := fmt.Sprint(f, guards)
		if b.spent[key] {
			return
		}
		if op == core.LessEq {
			f = b.widen(f, guards)
		}
		e, defined := b.relation(f, op)
		if totals, factors := b.merged(f); op == core.LessEq && len(totals) == 1 && totals[0].term == nil && totals[0].weight < 0 && factors[0] == 1 && f.constant == -1 {
			e = b.atMostOne(totals[0].selection)
		}
		lemma, verdict := b.propose(guards, defined, e)
		if b.found = lemma; verdict != refuted {
			b.spent[key] = true
			return
		}
	}
}

// surcharge makes a bound on several totals alone dear, like such a law.
func (s *sheet) surcharge(f form) int {
	totals, _ := s.merged(f)
	if slices.ContainsFunc(totals, quantity.isOfEntries) {
		return tuning.CountingSurcharge
	}
	totals = slices.DeleteFunc(totals, func(q quantity) bool { return q.isConstant() })
	if len(totals) > 1 && !slices.ContainsFunc(totals, func(q quantity) bool { return q.isCounter() }) {
		return tuning.CountingSurcharge
	}
	return 0
}

// atMostOne says so of a selection with no count, which spares the solver its facts about sizes.
func (m *Miner) atMostOne(c selection) *core.Expr {
	x, condition := c.member.locals[0], m.condition(c)
	y := &core.Local{Name: x.Name}
	both := core.Conj(condition, core.Subst(condition, map[*core.Local]*core.Expr{x: core.Use(y)}))
	return core.Bind(core.Forall, x, c.set.expr, core.Bind(core.Forall, y, c.set.expr, core.New(core.Implies, both, core.New(core.Eq, core.Use(x), core.Use(y)))))
}

// guardAgainst adds at most so many guards to those chosen, so that one is false wherever the form is over a bound.
// The rows before from are dealt with.
func (b *boundSearch) guardAgainst(bound int64, chosen, allowed guardSet, most, from int) (guardSet, bool) {
	common, first := allowed, -1
	for i := from; i < len(b.rows); i++ {
		r := b.rows[i]
		if n, ok := b.form.in(r); !ok || n <= bound || !chosen.falseIn(r).isEmpty() {
			continue
		}
		if first < 0 {
			first = i
		}
		if common = common.falseIn(r); most == 0 || common.isEmpty() {
			b.work += 1 + (i-from)/32
			if common = (guardSet{}); chosen.isEmpty() && most < 2 {
				// A row that refutes one form is likely to refute the next.
				b.rows[i], b.rows[i/4] = b.rows[i/4], r
			}
			break
		}
	}
	switch {
	case first < 0:
		return chosen, true
	case !common.isEmpty():
		return chosen.with(common.list()[0]), true
	case most < 2:
		return chosen, false
	}
	for _, l := range allowed.falseIn(b.rows[first]).list() {
		allowed = allowed.minus(guardSet{}.with(l))
		if guards, ok := b.guardAgainst(bound, chosen.with(l), allowed, most-1, first+1); ok {
			return guards, true
		}
	}
	return chosen, false
}

// tighten gives a form the constant that makes its greatest value 0 under some guards. It says whether that is its only
// value, and how many dimensions the rows that have it lack.
func (s *sheet) tighten(f form, guards guardSet) (_ form, op core.Op, lacking int) {
	f.constant, op = 0, core.Eq
	greatest := int64(math.MinInt32)
	var tight []*row
	for _, r := range s.rows {
		n, ok := f.in(r)
		if !ok || !guards.falseIn(r).isEmpty() {
			continue
		}
		if n != greatest && tight != nil {
			op = core.LessEq
		}
		if n > greatest {
			greatest, tight = n, tight[:0]
		}
		if n == greatest {
			tight = append(tight, r)
		}
	}
	s.work += len(s.rows) / 32
	f.summands, f.constant = slices.Clone(f.summands), -greatest
	if max(greatest, -greatest) > 1 {
		return f, op, 0
	}
	return f, op, s.freedom(f, tight) - 1
}

// freedom counts the independent equations among a form's quantities that hold in some rows.
func (s *sheet) freedom(f form, rows []*row) int {
	varying := slices.DeleteFunc(slices.Clone(f.summands), func(x summand) bool { return s.quantities[x.at].fixed })
	basis, numbers := make([][]int64, 1+len(varying)), make([]int64, 1+len(varying))
	for i := range basis {
		basis[i] = make([]int64, len(basis))
		basis[i][i] = 1
	}
	numbers[0] = 1
	for _, r := range rows {
		for i, x := range varying {
			numbers[1+i] = r.numbers[x.at]
		}
		if s.work++; len(basis) > 1 {
			basis = orthogonal(basis, numbers)
		} else {
			break
		}
	}
	return len(basis)
}

// widen adds to the lesser side of a bound each quantity that the rows leave room for, and that is never negative.
// What is spent is then bounded together with what could still be spent, which is what a step preserves.
func (s *sheet) widen(f form, guards guardSet) form {
	for i, q := range slices.Backward(s.quantities) {
		counts := func(x summand) bool { return x.factor > 0 && s.quantities[x.at].population == q.population }
		if q.term == nil && q.weight < 0 && !slices.ContainsFunc(f.summands, counts) || q.term != nil && !q.isCounter() {
			continue
		}
		if q.partial || slices.ContainsFunc(f.summands, func(x summand) bool { return x.at == i }) {
			continue
		}
		wider, gains := form{append(slices.Clip(f.summands), summand{i, 1}), f.constant}, false
		fails := slices.ContainsFunc(s.rows, func(r *row) bool {
			n, ok := wider.in(r)
			if !ok || !guards.falseIn(r).isEmpty() {
				return false
			}
			gains = gains || n == 0 && r.numbers[i] > 0
			return n > 0 || r.numbers[i] < 0
		})
		if s.work += len(s.rows) / 64; gains && !fails {
			if _, op, lacking := s.tighten(wider, guards); op == core.LessEq && lacking == 0 {
				f = wider
			}
		}
	}
	return f
}
