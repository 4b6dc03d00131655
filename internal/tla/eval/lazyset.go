package eval

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// lazySet is a set that is described and not listed. Its members are always plain values.
type lazySet interface {
	value.Value
	has(ev *Evaluator, at *core.Expr, v value.Value) bool
	// bound is at least the size, and is infinite only if the set may be.
	bound() float64
	// generate visits the members in value order until visit returns true, and says whether it did.
	generate(ev *Evaluator, at *core.Expr, visit func(value.Value) bool) bool
	// sample returns a random member, or nil if it finds none.
	sample(ev *Evaluator, at *core.Expr, random *rand.Rand) value.Value
	listing() **value.Set
}

// lazy is the common part of the lazy sets.
type lazy struct{ listed *value.Set }

func (*lazy) Kind() value.Kind       { return value.KindSet }
func (l *lazy) listing() **value.Set { return &l.listed }

func toLazy(at *core.Expr, v value.Value) lazySet { return anySet(at, v).(lazySet) }

func sizeBound(at *core.Expr, set value.Value) float64 { return boundOf(anySet(at, set)) }

func boundOf(set value.Value) float64 {
	if listed, ok := set.(*value.Set); ok {
		return float64(listed.Len())
	}
	return set.(lazySet).bound()
}

// saturated keeps a finite bound that has overflowed from passing for an infinite one.
func saturated(bound float64) float64 { return min(bound, math.MaxFloat64) }

// each visits the members of any set in value order until visit returns true, and says whether it did.
func (ev *Evaluator) each(at *core.Expr, set value.Value, visit func(value.Value) bool) bool {
	listed, ok := set.(*value.Set)
	if !ok {
		s := toLazy(at, set)
		if listed = *s.listing(); listed == nil {
			return s.generate(ev, at, visit)
		}
	}
	for _, v := range listed.Elems() {
		if ev.tick(); visit(v) {
			return true
		}
	}
	return false
}

// toSet lists any set.
func (ev *Evaluator) toSet(at *core.Expr, set value.Value) *value.Set {
	if listed, ok := set.(*value.Set); ok {
		return listed
	}
	s := toLazy(at, set)
	if *s.listing() == nil {
		if size := s.bound(); size > MaxSize && !math.IsInf(size, 1) && boundIsExact(s) {
			refuseSize(at)
		}
		var elems []value.Value
		parts := 0
		s.generate(ev, at, func(v value.Value) bool {
			parts += length(v)
			elems = append(elems, v)
			checkSize(at, max(len(elems), parts/8))
			return false
		})
		*s.listing() = value.SortedSet(elems)
	}
	return *s.listing()
}

func boundIsExact(set value.Value) bool {
	switch s := set.(type) {
	case *value.Set, *interval:
		return true
	case *powerSet:
		return boundIsExact(s.base)
	case *product:
		return !slices.ContainsFunc(s.factors, func(factor value.Value) bool { return !boundIsExact(factor) })
	}
	return false
}

func (ev *Evaluator) sample(at *core.Expr, set value.Value, random *rand.Rand) value.Value {
	listed, ok := set.(*value.Set)
	if !ok {
		return toLazy(at, set).sample(ev, at, random)
	}
	if listed.Len() == 0 {
		return nil
	}
	return listed.Elems()[random.IntN(listed.Len())]
}

func refuseToList(at *core.Expr, set value.Value) bool {
	refuse(at, "cannot enumerate %s; give it a finite value in the model file, or try a symbolic engine", brief(set))
	return false
}

// infinite is Nat, Int, STRING, or the domain of a binder that has none.
type infinite struct {
	lazy
	op core.Op
}

func (s *infinite) String() string {
	return map[core.Op]string{core.NatSet: "Nat", core.IntSet: "Int", core.StringSet: "STRING", core.Universe: "all values"}[s.op]
}

func (*infinite) bound() float64 { return math.Inf(1) }

func (s *infinite) has(_ *Evaluator, at *core.Expr, v value.Value) bool {
	switch s.op {
	case core.NatSet:
		return admits(at, v, value.KindInt) && compareInts(at, v, value.Int(0)) >= 0
	case core.IntSet:
		return admits(at, v, value.KindInt)
	case core.StringSet:
		return admits(at, v, value.KindString)
	}
	return true
}

// isCut says that the evaluator's horizon applies to the set.
func (s *infinite) isCut(ev *Evaluator) bool {
	return ev.Horizon > 0 && (s.op == core.NatSet || s.op == core.IntSet)
}

// WithinHorizon gives the ends of what stands for Nat or Int under a horizon.
func WithinHorizon(set core.Op, horizon int64) (first, last value.Int) {
	if set == core.IntSet {
		first = value.Int(-horizon / 2)
	}
	return first, value.Int(horizon)
}

func (s *infinite) withinHorizon(ev *Evaluator, at *core.Expr) value.Value {
	first, last := WithinHorizon(s.op, ev.Horizon)
	return makeRange(at, first, last)
}

func (s *infinite) generate(ev *Evaluator, at *core.Expr, visit func(value.Value) bool) bool {
	if s.isCut(ev) {
		return ev.each(at, s.withinHorizon(ev, at), visit)
	}
	if s.op == core.Universe {
		refuse(at, `cannot enumerate a name that has no bound; write x \in S, or give the definition a model value`)
	}
	return refuseToList(at, s)
}

func (s *infinite) sample(ev *Evaluator, at *core.Expr, random *rand.Rand) value.Value {
	if s.isCut(ev) {
		return ev.sample(at, s.withinHorizon(ev, at), random)
	}
	switch s.op {
	case core.NatSet:
		return value.FromInt(random.Int64N(tuning.SampledInts))
	case core.IntSet:
		return value.FromInt(random.Int64N(2*tuning.SampledInts) - tuning.SampledInts)
	}
	s.generate(ev, at, nil)
	return nil
}

// interval is lo..hi, which is not empty.
type interval struct {
	lazy
	lo, hi value.Value
}

func (s *interval) String() string { return "(" + s.lo.String() + ")..(" + s.hi.String() + ")" }

func (s *interval) size() *big.Int {
	n := new(big.Int).Sub(value.ToBig(s.hi), value.ToBig(s.lo))
	return n.Add(n, big.NewInt(1))
}

func (s *interval) bound() float64 {
	size, _ := s.size().Float64()
	return saturated(size)
}

func (s *interval) has(_ *Evaluator, at *core.Expr, v value.Value) bool {
	return inRange(at, v, s.lo, s.hi)
}

func (s *interval) generate(ev *Evaluator, at *core.Expr, visit func(value.Value) bool) bool {
	add := &core.Expr{Op: core.Add, Pos: at.Pos}
	for v := s.lo; compareInts(at, v, s.hi) <= 0; v = arithmetic(add, v, value.Int(1)) {
		if ev.tick(); visit(v) {
			return true
		}
	}
	return false
}

func (s *interval) sample(_ *Evaluator, _ *core.Expr, random *rand.Rand) value.Value {
	n := big.NewInt(random.Int64())
	return value.FromBig(n.Add(n.Mod(n, s.size()), value.ToBig(s.lo)))
}

// unionSet is a union of which some part is not listed.
type unionSet struct {
	lazy
	parts    []value.Value
	streamed bool // it has been gone through once with no listing
}

func (s *unionSet) String() string { return joined(s.parts, ` \cup `) }

func joined(sets []value.Value, sign string) string {
	texts := make([]string, len(sets))
	for i, s := range sets {
		texts[i] = "(" + s.String() + ")"
	}
	return strings.Join(texts, sign)
}

func (s *unionSet) bound() (sum float64) {
	for _, part := range s.parts {
		if part.Kind() != value.KindSet {
			continue // an error, once the part is used
		}
		size := boundOf(part)
		if math.IsInf(size, 1) {
			return size
		}
		sum = saturated(sum + size)
	}
	return sum
}

func (s *unionSet) has(ev *Evaluator, at *core.Expr, v value.Value) bool {
	for _, part := range s.parts {
		if ev.contains(at, part, v) {
			return true
		}
	}
	return false
}

// generate lists the union to put it in order, unless the parts can follow one another. Even then it is listed
// once it is wanted a second time, if it fits.
func (s *unionSet) generate(ev *Evaluator, at *core.Expr, visit func(value.Value) bool) bool {
	if products := s.inSequence(); products != nil && (!s.streamed || s.bound() > MaxSize) {
		stopped := slices.ContainsFunc(products, func(p *product) bool { return ev.each(at, p, visit) })
		s.streamed = s.streamed || !stopped
		return stopped
	}
	parts := make([]value.Value, len(s.parts))
	for i, part := range s.parts {
		parts[i] = ev.toSet(at, part)
	}
	s.listed = ev.unionOf(at, parts).(*value.Set)
	return ev.each(at, s.listed, visit)
}

// inSequence returns the parts in the order of their members, if they are finite sets of functions on different
// domains, as are sequences up to some length and records of several kinds. Otherwise it returns nil.
func (s *unionSet) inSequence() (products []*product) {
	for _, part := range s.parts {
		p, ok := part.(*product)
		if !ok || math.IsInf(p.bound(), 1) {
			return nil
		}
		products = append(products, p)
	}
	slices.SortFunc(products, func(a, b *product) int { return value.Compare(a.domain, b.domain) })
	if products = slices.CompactFunc(products, func(a, b *product) bool { return a.domain.Equal(b.domain) }); len(products) < len(s.parts) {
		return nil
	}
	return products
}

func (s *unionSet) sample(ev *Evaluator, at *core.Expr, random *rand.Rand) value.Value {
	return ev.sample(at, s.parts[random.IntN(len(s.parts))], random)
}

// subset holds the members of a lazy set that pass a test.
type subset struct {
	lazy
	base     value.Value
	keeps    func(value.Value) bool
	text     func() string
	cofinite bool // it lacks only finitely many
}

func (s *subset) String() string { return s.text() }

func (s *subset) bound() float64 {
	if s.listed != nil {
		return float64(s.listed.Len())
	}
	return boundOf(s.base)
}

func (s *subset) has(ev *Evaluator, at *core.Expr, v value.Value) bool {
	return ev.contains(at, s.base, v) && s.keeps(v)
}

// generate keeps the members if it gets to the end and they are few, so that the base is filtered only once.
func (s *subset) generate(ev *Evaluator, at *core.Expr, visit func(value.Value) bool) bool {
	var seen []value.Value
	stopped := ev.each(at, s.base, func(v value.Value) bool {
		if !s.keeps(v) {
			return false
		}
		if len(seen) <= tuning.EagerLimit {
			seen = append(seen, v)
		}
		return visit(v)
	})
	if !stopped && len(seen) <= tuning.EagerLimit {
		s.listed = value.SortedSet(seen)
	}
	return stopped
}

func (s *subset) sample(ev *Evaluator, at *core.Expr, random *rand.Rand) value.Value {
	for range tuning.SamplesToTry {
		if v := ev.sample(at, s.base, random); v != nil && s.keeps(v) {
			return v
		}
	}
	return nil
}
