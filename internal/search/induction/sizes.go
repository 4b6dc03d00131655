package induction

import (
	"context"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/search/engine"
	"kinduct/internal/search/sample"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/sizing"
	"kinduct/internal/tla/value"
)

// instancesFor chooses where to look for lemmas. The first instance is searched, and the others, a size smaller
// and larger and the least, only add samples. Growth makes them all larger.
func instancesFor(ctx context.Context, job *engine.Job, growth int) []*core.Instance {
	f := job.Family
	if job.Instance != nil && isDirect(f, job.Instance, tuning.DirectSize+growth) {
		return []*core.Instance{job.Instance}
	}
	var least *core.Instance
	for least = range f.Small(ctx) {
		break
	}
	if least == nil {
		return nil
	}
	var instances []*core.Instance
	add := func(instance *core.Instance) {
		same := func(o *core.Instance) bool { return slices.Equal(f.Sizes(o), f.Sizes(instance)) }
		if !slices.ContainsFunc(instances, same) && sizing.Satisfies(ctx, instance) {
			instances = append(instances, instance)
		}
	}
	base := baseSizes(ctx, f, least)
	for more := growth; len(instances) == 0 && more < growth+tuning.SizeTries; more++ {
		if add(shifted(f, base, least, more)); len(instances) > 0 {
			add(shifted(f, base, least, more+1))
			add(shifted(f, base, least, more-1))
			// Sizes that only ever moved together would seem to be related.
			for i := range len(base) - 1 {
				apart := slices.Clone(base)
				apart[i]++
				add(shifted(f, apart, least, more))
			}
		}
	}
	if job.Instance == nil || len(instances) == 0 {
		add(least)
	}
	return instances
}

func isDirect(f *sizing.Family, instance *core.Instance, most int) bool {
	for i, size := range f.Sizes(instance) {
		if f.Params[i].IsSet && size > most {
			return false
		}
	}
	return true
}

// baseSizes takes the model file's sizes as advice: its author chose them small but not trivial.
func baseSizes(ctx context.Context, f *sizing.Family, least *core.Instance) []int {
	sizes := f.Sizes(least)
	for i, advice := range listedSizes(ctx, f, least) {
		if len(f.Params) == 1 {
			advice = max(advice, tuning.UsualSize)
		}
		sizes[i] = max(sizes[i], min(max(advice, 2), tuning.DirectSize))
	}
	return sizes
}

// listedSizes gives the size or value that the model file has for each parameter, or else a usual one.
func listedSizes(ctx context.Context, f *sizing.Family, some *core.Instance) []int {
	sizes, ev := slices.Repeat([]int{tuning.UsualSize}, len(f.Params)), eval.New(ctx, some)
	for i, param := range f.Params {
		if param.Const.Value == nil {
			continue
		}
		switch v, _ := ev.Value(param.Const.Value); v := v.(type) {
		case *value.Set:
			sizes[i] = v.Len()
		case value.Int:
			sizes[i] = int(v)
		}
	}
	return sizes
}

// shifted moves all sizes by the same amount, as far as the family has room.
func shifted(f *sizing.Family, base []int, least *core.Instance, by int) *core.Instance {
	sizes := f.Sizes(least)
	for i, param := range f.Params {
		if sizes[i] = max(sizes[i], base[i]+by); param.Max != nil {
			sizes[i] = min(sizes[i], *param.Max)
		}
	}
	return f.Instance(sizes...)
}

// shapeSamples picks the samples that give the search its shapes. A set of records takes a term for each combination
// of fields, and a sequence one for each entry, so where those grow without end the lowest states are enough.
func (p *prover) shapeSamples(s *sample.Sampler, round int) []core.State {
	states := s.States()
	if s.Complete() {
		return states
	}
	levels, everywhere := tuning.FirstLevels+max(p.integers, round/3), p.effort == 0 && round < 2
	low := lowest(states, levels, func(state core.State) int64 { return sample.Peak(state, everywhere) })
	p.integersCut = len(low) < len(states)
	// In the job's own instance the proof may end on these shapes, if they hold every state.
	if s.Evaluator.Instance() == p.job.Instance {
		return low
	}
	return lowest(low, levels+p.growth, func(state core.State) int64 { return longest(state) })
}

// lowest keeps the states that have one of the first few values of a measure.
func lowest(states []core.State, levels int, measure func(core.State) int64) (low []core.State) {
	heights := make([]int64, len(states))
	for i, state := range states {
		heights[i] = measure(state)
	}
	distinct := slices.Compact(slices.Sorted(slices.Values(heights)))
	for i, state := range states {
		if heights[i] <= distinct[min(levels, len(distinct))-1] {
			low = append(low, state)
		}
	}
	return low
}

// longest is the greatest length of a sequence in some values, outside their sets.
func longest(values []value.Value) (most int64) {
	for _, v := range values {
		if f, ok := v.(*value.Func); ok {
			if most = max(most, longest(f.Vals())); f.IsSeq() {
				most = max(most, int64(f.Len()))
			}
		}
	}
	return most
}
