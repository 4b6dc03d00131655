// A conservation law, such as `free + Cardinality({p \in Proc : pc[p] = "in"}) = K`, is a linear equation that no
// clause of comparisons can say. Each sample gives a row of numbers: the integers of the state, the sizes of its
// sets, how many members have each label, and the constants. The laws are the null space of those rows.

package lemma

import (
	"math/big"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// quantities lists the numbers of a state. A law is solved for the last that it has, so constants come first.
func (m *Miner) quantities() []*term {
	quantities := []*term{m.literal(value.Int(1))}
	sizeOf := func(set *core.Expr) {
		quantities = append(quantities, &term{expr: core.New(core.Cardinality, set)})
	}
	for _, c := range m.model.Constants {
		if e := core.ConstOf(c); m.sorter.isMark(e) && m.mark(e).hasInt {
			quantities = append(quantities, m.mark(e))
		}
	}
	for _, set := range m.constantSets {
		sizeOf(set.expr)
	}
	for _, s := range m.scopes {
		if !s.constant {
			continue
		}
		v := s.variable(0)
		for _, a := range m.vocabularyOver([]*variable{v}).plain {
			isLabel := a.relation == equal && a.b.isConstant() && !a.b.hasInt && a.a.member == nil
			if (isLabel || a.relation == holds) && len(a.vars) == 1 && a.a.owner != nil && a.a.isPlace() {
				sizeOf(core.Bind(core.Filter, v.locals[0], s.set(0, nil).expr, a.expr()))
			}
		}
	}
	var integers []*term
	terms, _ := m.termsOver(nil)
	for _, t := range terms {
		if t.member != nil && t.isPlace() {
			sizeOf(t.expr)
		} else if t.hasInt && t.isPlace() {
			integers = append(integers, t)
		}
	}
	return append(quantities[:max(1, min(len(quantities), tuning.LawQuantities-len(integers)))], integers...)
}

// laws gives the equations that hold in all the samples and speak of an integer of the state.
func (m *Miner) laws() (laws []*core.Expr) {
	isCounter := func(t *term) bool { return t.expr.Op != core.Cardinality && !t.isConstant() }
	quantities := m.quantities()
	if !slices.ContainsFunc(quantities, isCounter) || len(quantities) > tuning.LawQuantities {
		return nil
	}
	worlds := spread(m.worlds, tuning.LawSamples)
	quantities = slices.DeleteFunc(quantities, func(t *term) bool {
		return slices.ContainsFunc(worlds, func(w *world) bool {
			_, ok := t.in(w).(value.Int)
			return !ok
		})
	})
	// The basis starts as all equations, and each sample that one of them fails takes one away.
	basis := make([][]int64, len(quantities))
	for i := range basis {
		basis[i] = make([]int64, len(quantities))
		basis[i][i] = 1
	}
	row := make([]int64, len(quantities))
	for _, w := range worlds {
		for i, t := range quantities {
			n, ok := t.in(w).(value.Int)
			if !ok {
				return nil // the run has ended since it had a value
			}
			row[i] = int64(n)
		}
		basis = orthogonal(basis, row)
	}
	for _, law := range basis {
		if e := equation(quantities, law); e != nil && slices.ContainsFunc(quantities, func(t *term) bool {
			return isCounter(t) && law[slices.Index(quantities, t)] != 0
		}) {
			laws = append(laws, e)
		}
	}
	return laws
}

// orthogonal gives a basis of the combinations whose product with a row is 0. An overflow can only make a law
// wrong, and that is found out like any other wrong guess.
func orthogonal(basis [][]int64, row []int64) (rest [][]int64) {
	var pivot []int64
	var pivotProduct int64
	for _, law := range basis {
		product := int64(0)
		for i, c := range law {
			product += c * row[i]
		}
		if product != 0 && pivot == nil {
			pivot, pivotProduct = law, product
			continue
		}
		if product != 0 {
			divisor := new(big.Int)
			for i := range law {
				law[i] = law[i]*pivotProduct - pivot[i]*product
				divisor.GCD(nil, nil, divisor, big.NewInt(law[i]))
			}
			for i := range law {
				law[i] /= max(1, divisor.Int64())
			}
		}
		rest = append(rest, law)
	}
	return rest
}

// equation writes a law with no negative coefficient, or gives nil if it is too long to be believed.
func equation(quantities []*term, law []int64) *core.Expr {
	var sides [2]*core.Expr
	terms, first := 0, int64(0)
	for i, c := range slices.Backward(law) {
		if c == 0 {
			continue
		}
		if terms++; terms == 1 {
			first = c
		}
		side, e, factor := 0, quantities[i].expr, core.Literal(value.Int(max(c, -c)))
		if (c < 0) != (first < 0) {
			side = 1
		}
		if i == 0 {
			e = factor
		} else if c != 1 && c != -1 {
			e = core.New(core.Mul, factor, e)
		}
		if sides[side] != nil {
			e = core.New(core.Add, sides[side], e)
		}
		sides[side] = e
	}
	if terms == 0 || terms > tuning.LawTerms {
		return nil
	}
	if sides[1] == nil {
		sides[1] = core.Literal(value.Int(0))
	}
	return core.New(core.Eq, sides[0], sides[1])
}
