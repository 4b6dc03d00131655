package eval

import (
	"math"
	"math/big"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

func (ev *Evaluator) operateOnSets(e *core.Expr, args []value.Value) value.Value {
	switch e.Op {
	case core.SetLit:
		return ev.setOf(e, args)
	case core.In:
		return value.Bool(ev.contains(e, args[1], args[0]))
	case core.Subseteq:
		return value.Bool(ev.includes(e, args[1], args[0]))
	case core.Union:
		return ev.unionOf(e, args)
	case core.BigUnion:
		return ev.unionOf(e, ev.toSet(e, args[0]).Elems())
	case core.Intersect, core.Diff:
		return ev.restrict(e, anySet(e, args[0]), anySet(e, args[1]))
	case core.Range:
		return makeRange(e, args[0], args[1])
	case core.PowerSet:
		return &powerSet{base: anySet(e, args[0])}
	case core.SeqSet:
		return sequences(anySet(e, args[0]))
	case core.FuncSet:
		return ev.functions(e, anySet(e, args[0]), anySet(e, args[1]))
	case core.Product, core.RecordSet:
		return makeProduct(e, args)
	case core.NatSet, core.IntSet, core.StringSet, core.Universe:
		return &infinite{op: e.Op}
	case core.Cardinality:
		if listed, ok := args[0].(*value.Set); ok {
			return value.FromInt(int64(listed.Len()))
		}
		return value.FromBig(ev.cardinality(e, args[0]))
	case core.IsFiniteSet:
		return value.Bool(isFinite(e, args[0]))
	case core.Permutations:
		return ev.permutations(e, ev.toSet(e, args[0]))
	}
	refuse(e, "this operator cannot be applied to values alone")
	return nil
}

// anySet checks that v is a set, listed or not.
func anySet(at *core.Expr, v value.Value) value.Value {
	if v.Kind() != value.KindSet {
		failKind(at, "a set", v)
	}
	return v
}

func checkSize(at *core.Expr, size int) {
	if size > MaxSize {
		refuseSize(at)
	}
}

func refuseSize(at *core.Expr) {
	refuse(at, "this needs a value of more than %d members to be written out; try a smaller model or a symbolic engine", MaxSize)
}

// makeSet reorders elems, and does not keep the slice. It may be a part of the stack that was just popped.
func (ev *Evaluator) makeSet(at *core.Expr, elems []value.Value) *value.Set {
	if !allPlain(elems) {
		elems = slices.Clone(elems)
		for i, v := range elems {
			elems[i] = ev.plain(at, v)
		}
	}
	return ev.checked(at, value.CopySet(value.Normalize(elems)))
}

func allPlain(vals []value.Value) bool {
	for _, v := range vals {
		if !value.IsPlain(v) {
			return false
		}
	}
	return true
}

func makeRange(at *core.Expr, lo, hi value.Value) value.Value {
	x, loSmall := lo.(value.Int)
	y, hiSmall := hi.(value.Int)
	switch {
	case compareInts(at, lo, hi) > 0:
		return value.EmptySet
	case loSmall && hiSmall && uint64(y-x) < tuning.SmallSet:
		return value.Range(int64(x), int64(y))
	}
	return &interval{lo: lo, hi: hi}
}

// unionOf does not keep the slice, which may be a part of the stack that was just popped.
func (ev *Evaluator) unionOf(at *core.Expr, sets []value.Value) value.Value {
	size := 0
	for _, s := range sets {
		listed, ok := anySet(at, s).(*value.Set)
		if !ok {
			return &unionSet{parts: slices.Clone(sets)}
		}
		size += listed.Len()
	}
	if len(sets) == 2 {
		return ev.checked(at, sets[0].(*value.Set).Union(sets[1].(*value.Set)))
	}
	elems := make([]value.Value, 0, min(size, MaxSize))
	for _, s := range sets {
		ev.tick()
		if elems = append(elems, s.(*value.Set).Elems()...); len(elems) > 2*MaxSize {
			elems = value.Normalize(elems)
			checkSize(at, len(elems))
		}
	}
	return ev.makeSet(at, elems)
}

// restrict is `a \cap b` or `a \ b`.
func (ev *Evaluator) restrict(e *core.Expr, a, b value.Value) value.Value {
	inside := e.Op == core.Intersect
	if _, listed := a.(*value.Set); !listed && inside && sizeBound(e, b) < sizeBound(e, a) {
		a, b = b, a
	}
	if listed, ok := a.(*value.Set); ok {
		return ev.selection(e, listed, func(v value.Value) bool { return ev.contains(e, b, v) == inside })
	}
	return ev.lazyRestriction(e, a, b)
}

func (ev *Evaluator) lazyRestriction(e *core.Expr, a, b value.Value) *subset {
	inside, sign := e.Op == core.Intersect, `) \ (`
	if inside {
		sign = `) \cap (`
	}
	_, removesFew := b.(*value.Set)
	return &subset{
		base:     a,
		keeps:    func(v value.Value) bool { return ev.contains(e, b, v) == inside },
		text:     func() string { return "(" + a.String() + sign + b.String() + ")" },
		cofinite: removesFew && !inside,
	}
}

// selection lists the members of set that keeps accepts.
func (ev *Evaluator) selection(at *core.Expr, set value.Value, keeps func(value.Value) bool) *value.Set {
	listed, ok := set.(*value.Set)
	if !ok {
		listed = ev.toSet(at, set)
	}
	start := len(ev.stack)
	for _, v := range listed.Elems() {
		if keeps(v) {
			ev.push(v)
		}
	}
	kept := ev.pop(start)
	if len(kept) == listed.Len() {
		return listed
	}
	return value.CopySet(kept)
}

// includes is `part \subseteq whole`.
func (ev *Evaluator) includes(at *core.Expr, whole, part value.Value) bool {
	if listed, ok := part.(*value.Set); ok {
		for _, v := range listed.Elems() {
			if ev.tick(); !ev.contains(at, whole, v) {
				return false
			}
		}
		return true
	}
	return !ev.each(at, part, func(v value.Value) bool { return !ev.contains(at, whole, v) })
}

// equalSets compares sets of which at least one is not listed.
func (ev *Evaluator) equalSets(at *core.Expr, a, b value.Value) bool {
	if _, listed := b.(*value.Set); listed {
		a, b = b, a
	}
	switch x := a.(type) {
	case *value.Set:
		if surelyInfinite(b) {
			return false
		}
		if boundOf(b) <= tuning.SmallSet {
			return x.Equal(ev.toSet(at, b))
		}
		count := 0
		outside := func(v value.Value) bool { count++; return !x.Has(v) }
		return !ev.each(at, b, outside) && count == x.Len()
	case *infinite:
		if y, ok := b.(*infinite); ok {
			return x.op == y.op
		}
	case *powerSet:
		if y, ok := b.(*powerSet); ok {
			return ev.equal(at, x.base, y.base)
		}
	case *seqSet:
		if y, ok := b.(*seqSet); ok {
			return ev.equal(at, x.base, y.base)
		}
	case *interval:
		if y, ok := b.(*interval); ok {
			return value.Equal(x.lo, y.lo) && value.Equal(x.hi, y.hi)
		}
	}
	if sizeBound(at, b) < sizeBound(at, a) {
		a, b = b, a
	}
	return a == b || ev.equal(at, ev.toSet(at, a), b)
}

func (ev *Evaluator) cardinality(at *core.Expr, set value.Value) *big.Int {
	switch s := set.(type) {
	case *interval:
		return s.size()
	case *powerSet:
		return power(at, big.NewInt(2), ev.cardinality(at, s.base))
	case *product:
		n := big.NewInt(1)
		for _, factor := range s.factors {
			if n.Mul(n, ev.cardinality(at, factor)); n.BitLen() > MaxBits {
				refuseBits(at)
			}
		}
		return n
	}
	return big.NewInt(int64(ev.toSet(at, set).Len()))
}

func isFinite(at *core.Expr, set value.Value) bool {
	finite := !math.IsInf(sizeBound(at, set), 1)
	if !finite && !surelyInfinite(set) {
		refuse(at, "cannot tell whether %s is finite", brief(set))
	}
	return finite
}

func surelyInfinite(set value.Value) bool {
	switch s := set.(type) {
	case *infinite:
		return true
	case *seqSet:
		return !mayBeEmpty(s.base)
	case *powerSet:
		return surelyInfinite(s.base)
	case *unionSet:
		return slices.ContainsFunc(s.parts, surelyInfinite)
	case *subset:
		return s.cofinite && surelyInfinite(s.base)
	case *product:
		return slices.ContainsFunc(s.factors, surelyInfinite) && !slices.ContainsFunc(s.factors, mayBeEmpty)
	}
	return false
}

func mayBeEmpty(set value.Value) bool {
	switch s := set.(type) {
	case *value.Set:
		return s.Len() == 0
	case *interval, *powerSet, *seqSet:
		return false
	case *product:
		return slices.ContainsFunc(s.factors, mayBeEmpty)
	}
	return !surelyInfinite(set)
}

func (ev *Evaluator) permutations(at *core.Expr, s *value.Set) *value.Set {
	for n, count := 1, 1; n <= s.Len(); n++ {
		count *= n
		checkSize(at, count)
	}
	var all []value.Value
	var extend func(image []value.Value)
	extend = func(image []value.Value) {
		if ev.tick(); len(image) == s.Len() {
			all = append(all, value.FuncOn(s, image))
		}
		for _, v := range s.Elems() {
			if !slices.Contains(image, v) {
				extend(append(image, v))
			}
		}
	}
	extend(make([]value.Value, 0, s.Len()))
	return value.SortedSet(all)
}
