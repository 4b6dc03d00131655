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
	"kinduct/internal/formula/system"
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

// baseOf finds the set of which a constant holds subsets: the largest that the ASSUMEs about it mention and that
// has all its listed members, or else the union of the constants that have some of them, the sized ones if they do.
func (f *Family) baseOf(ctx context.Context, c *core.Constant) (*core.Expr, error) {
	members := f.membersOfSets(ctx, c)
	covers := func(e *core.Expr) (size int) {
		if set := f.listedValue(ctx, e); set != nil && set.Union(members).Len() == set.Len() {
			return set.Len()
		}
		return 0
	}
	var base *core.Expr
	for _, assumption := range f.Model.Assumptions {
		if !slices.Contains(core.Constants(assumption.Expr), c) {
			continue
		}
		core.WalkCalls(assumption.Expr, func(e *core.Expr) bool {
			isName := e.Op == core.ConstRef || e.Op == core.Call && len(e.Args) == 0
			if (isName || e.Op == core.Union || e.Op == core.Range) && len(core.FreeLocals(e)) == 0 &&
				!f.reads(e, f.isSetOfSets) && covers(e) > covers(base) {
				base = e
			}
			return true
		})
	}
	for _, sizedOnly := range []bool{true, false} {
		var union *core.Expr
		for _, other := range f.Model.Constants {
			set := f.listedValue(ctx, other.Value)
			switch {
			case set == nil || sizedOnly && f.index(other) < 0 || f.reads(core.ConstOf(other), f.isSetOfSets):
			case !slices.ContainsFunc(members.Elems(), set.Has):
			case union == nil:
				union = core.ConstOf(other)
			default:
				union = core.New(core.Union, union, core.ConstOf(other))
			}
		}
		if base == nil && covers(union) > 0 {
			base = union
		}
	}
	if base == nil {
		return nil, errorf(`%s=any needs to know of which set %[1]s holds subsets: write ASSUME %[1]s \subseteq SUBSET S`, c.Name)
	}
	return base, nil
}

func (f *Family) isSetOfSets(c *core.Constant) bool {
	return slices.ContainsFunc(f.SetsOfSets, func(a system.Abstract) bool { return a.Const == c })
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
	options, ranges := make([][]*value.Set, len(f.SetsOfSets)), make([]system.Abstract, len(f.SetsOfSets))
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
