package lemma

import (
	"math"
	"math/bits"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// absent stands for the number of a quantity that has none in a row. No sum of a few others comes near it.
const absent = math.MinInt64 / 64

// quantity is a number that a linear relation can have: a term, or else a count or a sum over a population.
type quantity struct {
	term *term
	selection
	weight int // of the population's weights, or -1 to count
	// fixed says that it is a constant with the same value in all the samples, and partial that some rows lack it.
	fixed, partial bool
}

func (q *quantity) isConstant() bool { return q.term != nil && q.term.isConstant() }

// isCounter says that the spec keeps the number in its state.
func (q *quantity) isCounter() bool {
	return q.term != nil && !q.isConstant() && q.term.expr.Op != core.Cardinality
}

// isOfEntries says that it is a total of some entries of a sequence, of which a solver loses count when that shifts.
func (q quantity) isOfEntries() bool {
	return q.term == nil && q.set.expr.Op == core.Domain && len(q.given)+len(q.labels) > 0
}

// sortOf is that of the numbers that the spec keeps, or nil for a constant or a count.
func (q *quantity) sortOf() *sort {
	t := q.term
	if t == nil && q.weight >= 0 {
		t = q.weights[q.weight]
	}
	if t == nil || t.isConstant() || t.expr.Op == core.Cardinality {
		return nil
	}
	return t.sort.root()
}

// in needs the population to have surveyed the row last.
func (q *quantity) in(w *world, r *row) (sum int64) {
	if q.term != nil {
		if n, ok := q.term.in(w).(value.Int); ok && max(n, -n) < math.MaxInt32 {
			return int64(n)
		}
		return absent
	}
	members := q.selection.in(r)
	if q.weight < 0 {
		return int64(bits.OnesCount64(members))
	}
	for i, n := range q.amounts[q.weight] {
		sum += n * int64(members>>i&1)
	}
	return sum
}

// isCounter says that a term is a number in the state that the spec computes with.
func (t *term) isCounter() bool { return t.hasInt && t.isPlace() && t.sort.root().ordered }

// readsNeighbour says that a term is in the first entry of a sequence, the last, or the one after a variable's.
func (t *term) readsNeighbour() bool {
	return t.isAtEnd() || t.owner != nil && (t.key.expr.Op == core.Add || t.owner.readsNeighbour())
}

func (m *Miner) sizeOf(set *term) *term {
	return m.operator(core.Cardinality, &layout{sort: set.sort.sizes(), count: 1, hasInt: true}, set)
}

// findQuantities lists the constants first and the counters last, since a law is solved for the last that it has.
func (s *sheet) findQuantities(v *vocabulary) {
	add := func(t *term) { s.quantities = append(s.quantities, &quantity{term: t}) }
	var numbers []*term
	for _, c := range s.model.Constants {
		if e := core.ConstOf(c); s.sorter.isMark(e) && s.mark(e).hasInt {
			numbers = append(numbers, s.mark(e))
			add(s.mark(e))
		}
	}
	for _, set := range s.constantSets {
		add(s.sizeOf(set))
	}
	for _, e := range s.numerals {
		add(s.mark(e))
	}
	for _, set := range s.constantSets {
		for _, n := range numbers {
			add(s.operator(core.Mul, n.layout, n, s.sizeOf(set)))
		}
	}
	for _, t := range v.terms {
		if t.member != nil && (t.isPlace() || t.derived && !t.isConstant()) && !t.direct {
			add(s.sizeOf(t))
		} else if t.hasInt && t.derived && t.expr.Op != core.Add && t.expr.Op != core.Sub {
			add(t)
		}
	}
	for _, p := range s.populations {
		s.addTotals(p)
	}
	for _, t := range v.terms {
		if !t.isCounter() && !(t.hasInt && t.sort.root().ordered && t.readsNeighbour()) {
			continue
		}
		for _, scale := range t.sort.root().scales {
			add(s.operator(core.Mul, t.layout, s.mark(scale), t))
		}
		add(t)
	}
}

// addTotals adds the counts and the sums of a population: of all members, of those with a label or another trait, and of
// those that also bear on the lemma's variables.
func (s *sheet) addTotals(p *population) {
	selections := []selection{{population: p}}
	for _, t := range p.tests {
		if t.isCountable() {
			selections = append(selections, selection{population: p, given: []*test{t}})
		}
	}
	for _, c := range selections {
		if len(c.given) > 0 && len(c.given[0].vars) == 1 {
			continue
		}
		for _, t := range p.tests {
			if len(c.given) > 0 && len(t.vars) == 1 && t.isCountable() && (t.relation == inside || t.relation == holds) {
				selections = append(selections, selection{population: p, given: []*test{c.given[0], t}})
			}
		}
		for _, group := range p.labels {
			for _, label := range group {
				selections = append(selections, selection{p, c.given, []*test{label}})
			}
		}
	}
	for weight := -1; weight < len(p.weights); weight++ {
		for _, c := range selections {
			isSize := weight < 0 && len(c.given)+len(c.labels) == 0 && p.set.expr.Op == core.Domain && p.set.operands[0].isSequence()
			if len(s.quantities) < tuning.SheetQuantities && !isSize {
				s.quantities = append(s.quantities, &quantity{selection: c, weight: weight})
			}
		}
	}
}

// isCountable says that a spec may well keep count of the members that pass a test. The total of those that fail it
// follows from that, unless the test is against a mark such as Nil.
func (t *test) isCountable() bool {
	isName := func(x *term) bool { return x.expr.Op == core.LocalRef }
	switch {
	case t.isLabel, t.relation == less, t.negated && !isLabel(t.atom):
		return false
	case t.relation != equal:
		return true
	case isName(t.a) && isName(t.b):
		return false
	}
	return !t.a.isCounter() || t.a.direct || t.b.isConstant()
}

// dropRedundantQuantities keeps one of those that are equal in every row, and no total that never changes. Two
// that the spec keeps apart both stay, since their equality is a lemma.
func (s *sheet) dropRedundantQuantities() {
	var kept []int
	for i, q := range s.quantities {
		steady := !slices.ContainsFunc(s.rows, func(r *row) bool { return r.numbers[i] != s.rows[0].numbers[i] })
		q.fixed, q.partial = steady && q.isConstant(), slices.ContainsFunc(s.rows, func(r *row) bool { return r.numbers[i] == absent })
		repeats := func(j int) bool {
			return !q.isCounter() && (q.isConstant() || q.term == nil) && !slices.ContainsFunc(s.rows, func(r *row) bool { return r.numbers[i] != r.numbers[j] })
		}
		if !(steady && !q.fixed) && !slices.ContainsFunc(kept, repeats) {
			kept = append(kept, i)
		}
	}
	s.quantities, s.known = pick(s.quantities, kept), map[uint64]bool{}
	for _, r := range s.rows {
		r.numbers = pick(r.numbers, kept)
		s.known[r.hash()] = true
	}
}

func pick[T any](items []T, places []int) []T {
	picked := make([]T, len(places))
	for i, at := range places {
		picked[i] = items[at]
	}
	return picked
}

// form is a linear combination of a sheet's quantities, and a constant.
type form struct {
	summands []summand
	constant int64
}

type summand struct {
	at     int
	factor int64
}

// in gives the form's value in a row, and whether it has one.
func (f form) in(r *row) (int64, bool) {
	sum := f.constant
	for _, x := range f.summands {
		if r.numbers[x.at] == absent {
			return 0, false
		}
		sum += x.factor * r.numbers[x.at]
	}
	return sum, true
}

// merged takes the totals of a form that differ only in their label as one.
func (s *sheet) merged(f form) (quantities []quantity, factors []int64) {
	for _, x := range f.summands {
		q, at := *s.quantities[x.at], -1
		for i, other := range quantities {
			if q.labels != nil && other.labels != nil && factors[i] == x.factor && other.population == q.population &&
				other.weight == q.weight && other.labels[0].a == q.labels[0].a && slices.Equal(other.given, q.given) {
				at = i
			}
		}
		if at < 0 {
			quantities, factors = append(quantities, q), append(factors, x.factor)
		} else {
			quantities[at].labels = slices.Concat(quantities[at].labels, q.labels)
		}
	}
	return quantities, factors
}

// relation writes that a form is 0, or at most 0, with no negative factor, and lists the conditions under which it has a value.
func (s *sheet) relation(f form, op core.Op) (e *core.Expr, defined []*core.Expr) {
	var sides [2]*core.Expr
	put := func(factor int64, e *core.Expr) {
		side := 0
		if factor < 0 {
			side, factor = 1, -factor
		}
		if number := core.Literal(value.Int(factor)); e == nil {
			e = number
		} else if factor != 1 {
			e = core.New(core.Mul, number, e)
		}
		if sides[side] != nil {
			e = core.New(core.Add, sides[side], e)
		}
		sides[side] = e
	}
	quantities, factors := s.merged(f)
	for i, q := range slices.Backward(quantities) {
		if put(factors[i], s.exprOf(q)); q.term != nil {
			defined = appendDistinct(defined, append(s.whereDefined(q.term), s.notScalar(q.term)...)...)
		}
	}
	if f.constant == 1 && op == core.LessEq {
		op = core.Less
	} else if name := s.nameOfNumber(max(f.constant, -f.constant)); name != nil {
		put(f.constant/max(f.constant, -f.constant), name)
	} else if f.constant != 0 {
		put(f.constant, nil)
	}
	for i := range sides {
		if sides[i] == nil {
			sides[i] = core.Literal(value.Int(0))
		}
	}
	return core.New(op, sides[0], sides[1]), defined
}

// nameOfNumber gives the constant of the spec that has a value over 1 in all the samples, or nil.
func (s *sheet) nameOfNumber(n int64) *core.Expr {
	for i, q := range s.quantities {
		if n > 1 && q.fixed && s.rows[0].numbers[i] == n {
			return q.term.expr
		}
	}
	return nil
}

func (m *Miner) exprOf(q quantity) *core.Expr {
	if q.term != nil {
		return q.term.expr
	}
	x := q.member.locals[0]
	if q.weight < 0 {
		if condition := m.condition(q.selection); condition.Op != core.Lit {
			return core.New(core.Cardinality, core.Bind(core.Filter, x, q.set.expr, condition))
		}
		return core.New(core.Cardinality, q.set.expr)
	}
	weight, zero, sum := q.weights[q.weight], core.Literal(value.Int(0)), &core.Local{Name: "sum"}
	amount := weight.expr
	if condition := m.condition(q.selection, append(m.whereDefined(weight), m.notScalar(weight)...)...); condition.Op != core.Lit {
		amount = core.New(core.If, condition, amount, zero)
	}
	return core.Finish(&core.Expr{Op: core.Fold, Bound: []*core.Local{x, sum}, Args: []*core.Expr{q.set.expr, zero, core.New(core.Add, core.Use(sum), amount)}})
}
