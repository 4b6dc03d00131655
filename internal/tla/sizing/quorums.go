package sizing

// A constant that is a set of sets, such as Quorum, may be left open. A proof then covers every set of subsets of
// its base that the ASSUMEs allow. The instances only sample those: all of them up to renaming for a base of three
// members, and the usual systems of quorums for a larger one.

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

// variants remembers, for each choice of sizes, the instances that differ only in their sets of sets.
type variants struct {
	mu    sync.Mutex
	ctx   context.Context // that of the family, since Instance has none
	known map[string][]*core.Instance
}

// listedValue is what the model file makes of a closed expression, if that is a finite set.
func (f *Family) listedValue(ctx context.Context, e *core.Expr) *value.Set {
	if e == nil {
		return nil
	}
	v, _ := eval.New(ctx, &core.Instance{Model: f.Model}).Value(e)
	set, _ := v.(*value.Set)
	return set
}

// membersOfSets gives the union of a constant's listed value, or nil if that is no set of sets with some member.
func (f *Family) membersOfSets(ctx context.Context, c *core.Constant) *value.Set {
	sets, members := f.listedValue(ctx, c.Value), value.NewSet()
	if sets == nil {
		return nil
	}
	for _, v := range sets.Elems() {
		set, ok := v.(*value.Set)
		if !ok {
			return nil
		}
		members = members.Union(set)
	}
	if members.Len() == 0 {
		return nil
	}
	return members
}

// baseOf finds the set of which a constant holds subsets. A base that is too small would leave values out of a proof,
// so it is one that an ASSUME states, or else the union of all the sets in sight that have one of the listed members.
func (f *Family) baseOf(ctx context.Context, c *core.Constant) (*core.Expr, error) {
	listed := func(e *core.Expr) *value.Set {
		if e == nil || len(core.FreeLocals(e)) > 0 || f.reads(e, f.isSetOfSets) {
			return nil
		}
		return f.listedValue(ctx, e)
	}
	var candidates []*core.Expr
	for _, other := range f.Model.Constants {
		candidates = append(candidates, core.ConstOf(other))
	}
	for _, assumption := range f.Model.Assumptions {
		if !slices.Contains(core.Constants(assumption.Expr), c) {
			continue
		} else if base := statedBase(assumption.Expr, c, nil); listed(base) != nil {
			return base, nil
		}
		core.WalkCalls(assumption.Expr, func(e *core.Expr) bool {
			if e.Op == core.Call && len(e.Args) == 0 || e.Op == core.Union || e.Op == core.Range {
				candidates = append(candidates, e)
			}
			return true
		})
	}
	var parts []*core.Expr
	members, covered := f.membersOfSets(ctx, c), value.NewSet()
	for _, e := range candidates {
		isKnown := slices.ContainsFunc(parts, func(part *core.Expr) bool { return core.Equal(part, e) })
		if set := listed(e); !isKnown && set != nil && slices.ContainsFunc(members.Elems(), set.Has) {
			parts, covered = append(parts, e), covered.Union(set)
		}
	}
	if covered.Union(members).Len() > covered.Len() {
		return nil, errorf(`%s=any needs to know of which set %[1]s holds subsets: write ASSUME %[1]s \subseteq SUBSET S`, c.Name)
	}
	base := parts[0]
	for _, part := range parts[1:] {
		base = core.New(core.Union, base, part)
	}
	return base, nil
}

// statedBase finds a conjunct of e that puts each member of c within a set, and gives that set or nil.
// The names in each range over all of c.
func statedBase(e *core.Expr, c *core.Constant, each []*core.Local) *core.Expr {
	isAll := func(e *core.Expr) bool { return e.Op == core.ConstRef && e.Const == c }
	switch e = unfolded(e); e.Op {
	case core.And:
		for _, part := range e.Args {
			if base := statedBase(part, c, each); base != nil {
				return base
			}
		}
	case core.Forall:
		if isAll(unfolded(e.Args[0])) {
			return statedBase(e.Args[1], c, append(slices.Clip(each), e.Bound[0]))
		}
	case core.Subseteq, core.In:
		left, right := unfolded(e.Args[0]), e.Args[1]
		if e.Op == core.In {
			right = underPowerSet(right)
		}
		if isAll(left) {
			return underPowerSet(right)
		} else if left.Op == core.LocalRef && slices.Contains(each, left.Local) {
			return right
		}
	}
	return nil
}

// underPowerSet gives the S of SUBSET S or of a filter of it, and else nil.
func underPowerSet(e *core.Expr) *core.Expr {
	if e == nil {
		return nil
	}
	switch e = unfolded(e); e.Op {
	case core.PowerSet:
		return e.Args[0]
	case core.Filter, core.Diff:
		return underPowerSet(e.Args[0])
	}
	return nil
}

func unfolded(e *core.Expr) *core.Expr {
	if inner, ok := core.Unfold(e); ok {
		return unfolded(inner)
	}
	return e
}

func (f *Family) isSetOfSets(c *core.Constant) bool {
	return slices.ContainsFunc(f.SetsOfSets, func(a core.Abstract) bool { return a.Const == c })
}

// variantsAt gives the instances of some sizes. They satisfy the ASSUMEs, unless there is only one.
func (f *Family) variantsAt(sizes []int) []*core.Instance {
	if len(f.SetsOfSets) == 0 {
		return []*core.Instance{f.sized(sizes)}
	}
	f.variants.mu.Lock()
	defer f.variants.mu.Unlock()
	key := fmt.Sprint(sizes)
	if f.variants.known[key] == nil {
		f.variants.known[key] = f.findVariants(f.variants.ctx, f.sized(sizes))
	}
	return f.variants.known[key]
}

func (f *Family) findVariants(ctx context.Context, sized *core.Instance) (found []*core.Instance) {
	plain := *sized.Model
	plain.Symmetry = nil // a system of quorums need not treat all members alike
	options, ranges := make([][]*value.Set, len(f.SetsOfSets)), make([]core.Abstract, len(f.SetsOfSets))
	for i, a := range f.SetsOfSets {
		var members []value.Value
		if v, _ := eval.New(ctx, sized).Value(a.SubsetsOf); v != nil && value.IsPlain(v) && v.Kind() == value.KindSet {
			members = v.(*value.Set).Elems()
		}
		options[i] = systemsOver(members)
		ranges[i].Min, ranges[i].Max = new(0), new(len(options[i])-1)
	}
	var first *core.Instance
	tried := 0
	for choice := range points(ranges) {
		instance := &core.Instance{Model: &plain, Values: maps.Clone(sized.Values)}
		for i, a := range f.SetsOfSets {
			instance.Values[a.Const] = options[i][choice[i]]
		}
		if first == nil {
			first = instance
		}
		if Satisfies(ctx, instance) {
			found = append(found, instance)
		}
		if tried++; len(found) == tuning.QuorumSystemsPerSize || tried == tuning.QuorumSystemsTried {
			break
		}
	}
	if found == nil {
		return []*core.Instance{first}
	}
	return found
}

// rank is the place of an instance among those of its sizes.
func (f *Family) rank(instance *core.Instance) int {
	if len(f.SetsOfSets) == 0 {
		return 0
	}
	return slices.IndexFunc(f.variantsAt(f.Sizes(instance)), func(other *core.Instance) bool {
		return maps.EqualFunc(instance.Values, other.Values, value.Equal)
	})
}
