package induction

import (
	"context"
	"math/rand/v2"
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
	for range growth {
		base = larger(ctx, f, base, least)
	}
	add(shifted(f, base, least, 0))
	add(shifted(f, larger(ctx, f, base, least), least, 0))
	add(shifted(f, paired(f, base), least, 0))
	add(shifted(f, base, least, -1))
	// Sizes that only ever moved together would seem to be related.
	for i := range len(base) - 1 {
		apart := slices.Clone(base)
		apart[i]++
		add(shifted(f, apart, least, 0))
	}
	if job.Instance == nil || len(instances) == 0 {
		add(least)
	}
	// A relation to a constant shows only where that takes several values, whatever the others are.
	random, wanted := rand.New(rand.NewPCG(1, 3)), len(instances)
	for _, param := range f.Params {
		if !param.IsSet && (param.Min == nil || param.Max == nil || *param.Min != *param.Max) {
			wanted += tuning.ValuesPerConstant
		}
	}
	for try := 0; try < tuning.ValueTries && len(instances) < wanted; try++ {
		sizes := slices.Clone(base)
		for i, param := range f.Params {
			if param.IsSet {
				sizes[i] -= random.IntN(2)
			} else {
				sizes[i] = random.IntN(base[i] + tuning.ValueSpread)
			}
		}
		add(shifted(f, sizes, least, 0))
	}
	return instances
}

// larger raises all sizes together, or else each that the ASSUMEs allow to be raised, by as little as they allow.
func larger(ctx context.Context, f *sizing.Family, base []int, least *core.Instance) []int {
	if all := shifted(f, base, least, 1); sizing.Satisfies(ctx, all) {
		return f.Sizes(all)
	}
	sizes := slices.Clone(base)
	for i := range sizes {
		for by := 1; by <= tuning.SizeTries; by++ {
			if sizes[i] = base[i] + by; sizing.Satisfies(ctx, shifted(f, sizes, least, 0)) {
				break
			}
			sizes[i] = base[i]
		}
	}
	return sizes
}

// pairFirst puts first a sampler whose sets have two members where the first has more. Most counterexamples need no
// third, and a query takes many times longer with one.
func (p *prover) pairFirst(samplers []*sample.Sampler) []*sample.Sampler {
	f := p.job.Family
	usual := f.Sizes(samplers[0].Evaluator.Instance())
	for at, s := range samplers {
		if slices.Equal(f.Sizes(s.Evaluator.Instance()), paired(f, usual)) && p.job.Instance != samplers[0].Evaluator.Instance() {
			return append([]*sample.Sampler{s}, slices.Delete(slices.Clone(samplers), at, at+1)...)
		}
	}
	return samplers
}

func paired(f *sizing.Family, sizes []int) []int {
	sizes = slices.Clone(sizes)
	for i, param := range f.Params {
		if param.IsSet {
			sizes[i] = min(sizes[i], 2)
		}
	}
	return sizes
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
	sizes, advice := f.Sizes(least), listedSizes(ctx, f, least)
	for i := range sizes {
		sizes[i] = max(sizes[i], min(advice[i], tuning.DirectSize))
	}
	if !sizing.Satisfies(ctx, shifted(f, sizes, least, 0)) {
		if sizes = advice; !sizing.Satisfies(ctx, shifted(f, sizes, least, 0)) {
			sizes = f.Sizes(least)
		}
	}
	// One of a kind hides what happens between two. The ASSUMEs may tie a size to the others, so each is raised alone.
	for i := range sizes {
		for wanted := max(2, tuning.UsualSize+1-len(sizes)); sizes[i] < wanted; {
			if sizes[i]++; !sizing.Satisfies(ctx, shifted(f, sizes, least, 0)) {
				sizes[i]--
				break
			}
		}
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
	low = lowest(low, tuning.FirstLengths+max(p.integers, p.effort), func(state core.State) int64 { return longest(state) })
	p.integersCut = len(low) < len(states)
	return low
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
