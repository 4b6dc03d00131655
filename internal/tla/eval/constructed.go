package eval

// The lazy sets whose members are built from the members of other sets.

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// powerSet is SUBSET base.
type powerSet struct {
	lazy
	base value.Value
}

func (s *powerSet) String() string { return "SUBSET (" + s.base.String() + ")" }

func (s *powerSet) bound() float64 {
	size := boundOf(s.base)
	if math.IsInf(size, 1) {
		return size
	}
	return saturated(math.Exp2(size))
}

func (s *powerSet) has(ev *Evaluator, at *core.Expr, v value.Value) bool {
	return admits(at, v, value.KindSet) && ev.includes(at, s.base, v)
}

func (s *powerSet) generate(ev *Evaluator, at *core.Expr, visit func(value.Value) bool) bool {
	elems := ev.toSet(at, s.base).Elems()
	for size := range len(elems) + 1 {
		if ev.combinations(elems, size, visit) {
			return true
		}
	}
	return false
}

// sample draws the density first, so that all sizes are about as likely.
func (s *powerSet) sample(ev *Evaluator, at *core.Expr, random *rand.Rand) value.Value {
	if boundOf(s.base) > tuning.SmallSet {
		return value.NewSet(ev.sampleFew(at, s.base, random)...)
	}
	density := random.Float64()
	return ev.selection(at, s.base, func(value.Value) bool { return random.Float64() < density })
}

func (ev *Evaluator) sampleFew(at *core.Expr, set value.Value, random *rand.Rand) (few []value.Value) {
	for range random.IntN(4) {
		if v := ev.sample(at, set, random); v != nil {
			few = append(few, v)
		}
	}
	return few
}

// product holds the functions on a domain whose i-th value is in the i-th factor: [S -> T], S \X T and [a : S].
type product struct {
	lazy
	domain  *value.Set
	factors []value.Value
	isRow   bool // it was written with \X or with fields, and so takes only keys of the kind of its own
}

func makeProduct(e *core.Expr, sets []value.Value) *product {
	p := &product{domain: value.Range(1, int64(len(sets))), factors: slices.Clone(sets), isRow: true}
	if e.Op == core.RecordSet {
		p.domain = keysOf(e)
	}
	for i, set := range sets {
		if anySet(e, set); e.Op == core.RecordSet {
			p.factors[p.domain.Index(e.Fields[i])] = set
		}
	}
	return p
}

func (ev *Evaluator) functions(at *core.Expr, from, to value.Value) value.Value {
	if math.IsInf(boundOf(from), 1) {
		return &wideFuncSet{from: from, to: to}
	}
	domain := ev.toSet(at, from)
	return &product{domain: domain, factors: slices.Repeat([]value.Value{to}, domain.Len())}
}

func (s *product) String() string {
	switch keys := s.domain.Elems(); {
	case len(keys) == 0:
		return "{<<>>}"
	case !slices.ContainsFunc(s.factors, func(v value.Value) bool { return v != s.factors[0] }):
		return "[" + s.domain.String() + " -> " + s.factors[0].String() + "]"
	case keys[0].Kind() == value.KindString:
		fields := make([]string, len(keys))
		for i, key := range keys {
			fields[i] = key.(*value.Atom).Text() + " : " + s.factors[i].String()
		}
		return "[" + strings.Join(fields, ", ") + "]"
	}
	return joined(s.factors, ` \X `)
}

func (s *product) bound() float64 {
	size, endless := 1.0, false
	for _, factor := range s.factors {
		n := boundOf(factor)
		endless = endless || math.IsInf(n, 1)
		size = saturated(size * saturated(n))
	}
	if endless && size > 0 {
		return math.Inf(1)
	}
	return size
}

func (s *product) has(ev *Evaluator, at *core.Expr, v value.Value) bool {
	if !admits(at, v, value.KindFunc) {
		return false
	}
	if f, ok := v.(*lazyFunc); ok && !ev.equal(at, f.domain, s.domain) {
		return false
	}
	f := ev.toFunc(at, v)
	if keys := f.Keys(); !f.Domain().Equal(s.domain) {
		if !s.isRow {
			return ev.equal(at, s.domain, f.Domain())
		}
		if kind := s.domain.Elems()[0].Kind(); len(keys) > 0 && (keys[0].Kind() != kind || keys[len(keys)-1].Kind() != kind) {
			fail(at, "cannot look for %s in %s, whose members have keys of another kind", brief(f), brief(s))
		}
		return false
	}
	for i, part := range f.Vals() {
		if ev.tick(); !ev.contains(at, s.factors[i], part) {
			return false
		}
	}
	return true
}

// generate varies the last factor fastest, which is value order.
func (s *product) generate(ev *Evaluator, at *core.Expr, visit func(value.Value) bool) bool {
	if s.bound() == 0 {
		return false
	}
	vals := make([]value.Value, len(s.factors))
	loop := func() bool { return visit(value.FuncOn(s.domain, vals)) }
	for i, factor := range slices.Backward(s.factors) {
		inner := loop
		choose := func(v value.Value) bool {
			vals[i] = v
			return inner()
		}
		loop = func() bool { return ev.each(at, ev.listSmall(at, factor), choose) }
	}
	return loop()
}

func (s *product) sample(ev *Evaluator, at *core.Expr, random *rand.Rand) value.Value {
	vals := make([]value.Value, len(s.factors))
	for i, factor := range s.factors {
		if vals[i] = ev.sample(at, factor, random); vals[i] == nil {
			return nil
		}
	}
	return value.FuncOn(s.domain, vals)
}

// wideFuncSet is [from -> to] where from may be infinite.
type wideFuncSet struct {
	lazy
	from, to value.Value
}

func (s *wideFuncSet) String() string { return "[" + s.from.String() + " -> " + s.to.String() + "]" }

func (*wideFuncSet) bound() float64 { return math.Inf(1) }

func (s *wideFuncSet) has(ev *Evaluator, at *core.Expr, v value.Value) bool {
	if !admits(at, v, value.KindFunc) {
		return false
	}
	if _, listed := v.(*value.Func); !listed || !surelyInfinite(s.from) {
		refuseToList(at, s.from)
	}
	return false
}

func (s *wideFuncSet) generate(_ *Evaluator, at *core.Expr, _ func(value.Value) bool) bool {
	return refuseToList(at, s)
}

func (s *wideFuncSet) sample(_ *Evaluator, at *core.Expr, _ *rand.Rand) value.Value {
	refuseToList(at, s)
	return nil
}

// seqSet is Seq(base).
type seqSet struct {
	lazy
	base value.Value
}

func sequences(base value.Value) value.Value {
	if boundOf(base) == 0 {
		return value.NewSet(value.NewTuple())
	}
	return &seqSet{base: base}
}

func (s *seqSet) String() string { return "Seq(" + s.base.String() + ")" }

func (*seqSet) bound() float64 { return math.Inf(1) }

func (s *seqSet) has(ev *Evaluator, at *core.Expr, v value.Value) bool {
	if !admits(at, v, value.KindFunc) {
		return false
	}
	f := ev.toFunc(at, v)
	if !f.IsSeq() {
		fail(at, "cannot look for %s, which is not a sequence, in %s", brief(f), brief(s))
	}
	for _, item := range f.Vals() {
		if ev.tick(); !ev.contains(at, s.base, item) {
			return false
		}
	}
	return true
}

func (s *seqSet) generate(_ *Evaluator, at *core.Expr, _ func(value.Value) bool) bool {
	return refuseToList(at, s)
}

func (s *seqSet) sample(ev *Evaluator, at *core.Expr, random *rand.Rand) value.Value {
	return value.NewTuple(ev.sampleFew(at, s.base, random)...)
}
