package sizing

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// Instances yields the family's instances that satisfy the ASSUMEs, from the smallest up. It may not end.
// If it does, there may still be instances: it gives up after very many in a row that are ruled out.
// The less usual values of a set of sets come late, as if they were larger, so that they hold no search up.
func (f *Family) Instances(ctx context.Context) iter.Seq[*core.Instance] {
	return certain(f.candidates(ctx, f.Params, f.interleaved))
}

// Candidates is like Instances, but also yields those in which the ASSUMEs cannot be evaluated, with the error.
// It keeps to the order of Compare.
func (f *Family) Candidates(ctx context.Context) iter.Seq2[*core.Instance, error] {
	return f.candidates(ctx, f.Params, f.bySize)
}

func certain(candidates iter.Seq2[*core.Instance, error]) iter.Seq[*core.Instance] {
	return func(yield func(*core.Instance) bool) {
		for instance, err := range candidates {
			if err == nil && !yield(instance) {
				return
			}
		}
	}
}

// Small is like Instances, but sets start from their least size even if the family's are larger. These are
// the instances in which to look for lemmas; what holds in them proves nothing of the family.
func (f *Family) Small(ctx context.Context) iter.Seq[*core.Instance] {
	if f.isPinned() {
		return f.Instances(ctx)
	}
	params := make([]core.Abstract, len(f.Params))
	for i, param := range f.Params {
		if params[i] = param; param.IsSet {
			params[i].Min = new(f.rosters[i].least())
		}
	}
	return certain(f.candidates(ctx, params, f.interleaved))
}

// Least gives the first point of the family, whatever the ASSUMEs say of it.
func (f *Family) Least() *core.Instance {
	sizes := make([]int, len(f.Params))
	for i, param := range f.Params {
		sizes[i] = nth(param, 0)
	}
	return f.Instance(sizes...)
}

// order yields instances with their sizes, whatever the ASSUMEs say of them.
type order func(params []core.Abstract) iter.Seq2[*core.Instance, []int]

// bySize yields all the instances of one point before those of the next.
func (f *Family) bySize(params []core.Abstract) iter.Seq2[*core.Instance, []int] {
	return func(yield func(*core.Instance, []int) bool) {
		for sizes := range points(params) {
			instances := []*core.Instance{f.only}
			if f.only == nil || !f.isOnly(sizes) {
				instances = f.variantsAt(sizes)
			}
			for _, instance := range instances {
				if !yield(instance, sizes) {
					return
				}
			}
		}
	}
}

// interleaved takes the rank of an instance among those of its sizes for one more parameter.
func (f *Family) interleaved(params []core.Abstract) iter.Seq2[*core.Instance, []int] {
	if len(f.SetsOfSets) == 0 || f.isPinned() {
		return f.bySize(params)
	}
	return func(yield func(*core.Instance, []int) bool) {
		for point := range points(append(slices.Clip(params), core.Abstract{Min: new(0), Max: new(tuning.QuorumSystemsPerSize - 1)})) {
			sizes, rank := point[:len(params)], point[len(params)]
			if instances := f.variantsAt(sizes); rank < len(instances) && !yield(instances[rank], sizes) {
				return
			}
		}
	}
}

func (f *Family) candidates(ctx context.Context, params []core.Abstract, instances order) iter.Seq2[*core.Instance, error] {
	return func(yield func(*core.Instance, error) bool) {
		wasted := 0
		for instance, sizes := range instances(params) {
			holds, err := assumed(ctx, instance)
			if err != nil && ctx.Err() != nil || (holds || err != nil) && !yield(instance, err) {
				return
			}
			if holds {
				wasted = 0
				continue
			}
			wasted += 1 + len(f.SetsOfSets)*tuning.QuorumSystemsTried
			for i, param := range params {
				if param.IsSet {
					wasted += sizes[i]
				}
			}
			if wasted > tuning.RuledOutPatience || ctx.Err() != nil {
				return
			}
		}
	}
}

func (f *Family) isOnly(sizes []int) bool {
	for i, param := range f.Params {
		if sizes[i] != *param.Min {
			return false
		}
	}
	return true
}

// Satisfies says that the ASSUMEs are known to hold in an instance.
func Satisfies(ctx context.Context, instance *core.Instance) bool {
	holds, _ := assumed(ctx, instance)
	return holds
}

// assumed evaluates the ASSUMEs. One that is false rules the instance out, even after one that gives an error.
func assumed(ctx context.Context, instance *core.Instance) (holds bool, doubt error) {
	ev := eval.New(ctx, instance)
	for _, assumption := range instance.Assumptions {
		holds, err := ev.Compile(assumption.Expr).Holds(nil, nil)
		if err == nil && !holds {
			return false, nil
		}
		doubt = cmp.Or(doubt, err)
	}
	return doubt == nil, doubt
}

// points yields every choice of sizes, ordered by the sum of their distances from the first, so that each
// comes up in time. It reuses the slice.
func points(params []core.Abstract) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		sizes := make([]int, len(params))
		// room[i] is the most distance that the parameters from i on can take up.
		room := make([]int, len(params)+1)
		for i := len(params) - 1; i >= 0; i-- {
			room[i] = min(room[i+1]+span(params[i]), endless)
		}
		var fill func(i, distance int) bool
		fill = func(i, distance int) bool {
			if i == len(params) {
				return yield(sizes)
			}
			for n := min(distance, span(params[i])); n >= max(0, distance-room[i+1]); n-- {
				if sizes[i] = nth(params[i], n); !fill(i+1, distance-n) {
					return false
				}
			}
			return true
		}
		for distance := 0; distance <= room[0] && fill(0, distance); distance++ {
		}
	}
}

const endless = math.MaxInt32 / 2

// span is the greatest n for nth.
func span(param core.Abstract) int {
	switch {
	case param.Min != nil && param.Max != nil:
		return int(min(uint(*param.Max-*param.Min), endless))
	case param.IsSet:
		return MaxSize - *param.Min
	}
	return endless
}

// nth counts from a parameter's bound. An integer with none goes 0, 1, -1, 2, -2 and so on.
func nth(param core.Abstract, n int) int {
	switch {
	case param.Min != nil:
		return *param.Min + n
	case param.Max != nil:
		return *param.Max - n
	case n%2 == 1:
		return n/2 + 1
	}
	return -n / 2
}

// Compare orders instances by their sizes, as Candidates yields them. It is 0 only for equal ones.
func (f *Family) Compare(a, b *core.Instance) int {
	x, y := f.ranks(a), f.ranks(b)
	sum := 0
	for i := range x {
		sum += x[i] - y[i]
	}
	return cmp.Or(sum, slices.Compare(y, x), f.rank(a)-f.rank(b))
}

// ranks is the inverse of nth, for each parameter.
func (f *Family) ranks(instance *core.Instance) []int {
	ranks := f.Sizes(instance)
	for i, param := range f.Params {
		switch size := ranks[i]; {
		case param.Min != nil:
			ranks[i] = size - *param.Min
		case param.Max != nil:
			ranks[i] = *param.Max - size
		default:
			ranks[i] = max(2*size-1, -2*size)
		}
	}
	return ranks
}
