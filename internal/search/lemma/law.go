// A conservation law, such as `free + Cardinality({p \in Proc : pc[p] = "in"}) = K`, is a linear equation that no
// clause of comparisons can say. The laws of a sheet are the affine hull of its rows (Karr).

package lemma

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
)

// lawsAgainst gives the laws within a budget that some rows break. With no rows, it gives all that have a counter.
func (s *sheet) lawsAgainst(targets []*row, budget int) []*core.Expr {
	lemmas := s.lawsUnder(guardSet{}, targets, budget)
	for i := 0; i < len(s.guards) && guardRank(s.guards[i]) == 1 && budget >= tuning.LawCost+tuning.GuardedLawCost+1; i++ {
		for _, g := range []guardSet{guardSet{}.with(guard(2 * i)), guardSet{}.with(guard(2*i + 1))} {
			if rows := under(g, targets); len(rows) > 0 && len(lemmas) < tuning.LemmasPerState {
				lemmas = append(lemmas, s.lawsUnder(g, rows, budget-tuning.GuardedLawCost)...)
			}
		}
	}
	return lemmas
}

// under keeps the rows in which some guards are true.
func under(g guardSet, rows []*row) []*row {
	return slices.DeleteFunc(slices.Clone(rows), func(r *row) bool { return !g.minus(r.trueGuards()).isEmpty() })
}

func (s *sheet) lawsUnder(g guardSet, targets []*row, budget int) (lemmas []*core.Expr) {
	for again := true; again; {
		again = false
		for _, law := range s.hull(g) {
			breaks := func(r *row) bool {
				n, ok := law.in(r)
				return ok && n != 0
			}
			if s.costOf(law) > budget || targets != nil && !slices.ContainsFunc(targets, breaks) {
				continue
			}
			// A clause can say what is shorter, and a guard must make a difference.
			if !g.isEmpty() && (len(law.summands) < 3 || !slices.ContainsFunc(s.rows, breaks)) {
				continue
			}
			e, defined := s.relation(law, core.Eq)
			lemma, verdict := s.propose(g, defined, e)
			if verdict == accepted {
				lemmas = append(lemmas, lemma)
			} else if again = verdict == refuted; again {
				break
			}
		}
	}
	return lemmas
}

// costOf makes a law about totals alone dear, since a clause mostly says the same and is easier to prove.
func (s *sheet) costOf(law form) int {
	quantities, _ := s.merged(law)
	cost := tuning.LawCost + len(quantities)/2
	if !slices.ContainsFunc(quantities, func(q quantity) bool { return q.isCounter() }) {
		cost += 2 * tuning.CountingSurcharge
	} else if slices.ContainsFunc(quantities, func(q quantity) bool {
		return q.term != nil && q.term.expr.Op == core.Cardinality && q.term.operands[0].derived
	}) {
		cost += tuning.CountingSurcharge
	}
	if slices.ContainsFunc(quantities, quantity.isOfEntries) {
		cost += 2 * tuning.CountingSurcharge
	}
	return cost
}

// hull gives a basis of the equations that hold in all rows under some guards, each as short as adding another to it can
// make it. Under a guard the rows are fewer and accidents likelier, so totals are left out.
func (s *sheet) hull(g guardSet) []form {
	if laws, known := s.laws[g]; known {
		return laws
	}
	rows := under(g, s.rows)
	isUsable := func(at int) bool {
		q := s.quantities[at]
		return !q.fixed && (g.isEmpty() || q.isCounter() || q.isConstant()) && !slices.ContainsFunc(rows, func(r *row) bool { return r.numbers[at] == absent })
	}
	// The basis starts as all equations, and each row that one of them fails takes one away. The constant is first.
	var basis [][]int64
	for i := range 1 + len(s.quantities) {
		if i == 0 || isUsable(i-1) {
			basis = append(basis, make([]int64, 1+len(s.quantities)))
			basis[len(basis)-1][i] = 1
		}
	}
	s.work += len(rows) * len(basis) / 8
	for _, r := range rows {
		basis = orthogonal(basis, append([]int64{1}, r.numbers...))
	}
	var laws []form
	for i := range basis {
		s.shorten(basis, i)
		law := formOf(basis[i])
		if last := len(law.summands) - 1; last >= 0 && law.summands[last].factor < 0 {
			law = law.negated()
		}
		if n := s.length(basis[i]); len(law.summands) > 1 && n <= 2*tuning.LawTerms {
			laws = append(laws, law)
		}
	}
	s.laws[g] = laws
	return laws
}

func formOf(law []int64) form {
	f := form{constant: law[0]}
	for i, factor := range law[1:] {
		if factor != 0 {
			f.summands = append(f.summands, summand{i, factor})
		}
	}
	return f
}

func (f form) negated() form {
	g := form{constant: -f.constant}
	for _, x := range f.summands {
		g.summands = append(g.summands, summand{x.at, -x.factor})
	}
	return g
}

// length is twice the number of terms that a law is written with, and more for each large factor.
func (s *sheet) length(law []int64) (n int) {
	_, factors := s.merged(formOf(law))
	for _, factor := range factors {
		n += 1 + int(min(max(factor, -factor), 4))
	}
	return n
}

// shorten adds other laws to one while that makes it shorter, and leaves it the quantity that it is solved for.
func (s *sheet) shorten(basis [][]int64, i int) {
	for shorter := true; shorter; {
		shorter = false
		for _, other := range basis[:i] {
			for _, factor := range []int64{1, -1} {
				sum := slices.Clone(basis[i])
				for j := range sum {
					sum[j] += factor * other[j]
				}
				if s.length(sum) < s.length(basis[i]) {
					basis[i], shorter = sum, true
				}
			}
		}
	}
}

// orthogonal gives a basis of the combinations whose product with a row is 0. An overflow can only make a law
// wrong, and that is found out like any other wrong guess.
func orthogonal(basis [][]int64, row []int64) [][]int64 {
	var pivot []int64
	var pivotProduct int64
	rest := basis[:0]
	for _, law := range basis {
		product := int64(0)
		for i, c := range law {
			product += c * row[i]
		}
		if product != 0 && pivot == nil {
			pivot, pivotProduct = law, max(product, -product)
			if product < 0 {
				for i := range pivot {
					pivot[i] = -pivot[i]
				}
			}
			continue
		}
		if product != 0 {
			divisor := int64(0)
			for i := range law {
				law[i] = law[i]*pivotProduct - pivot[i]*product
				divisor = gcd(divisor, law[i])
			}
			for i := range law {
				law[i] /= max(1, divisor)
			}
		}
		rest = append(rest, law)
	}
	return rest
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}
