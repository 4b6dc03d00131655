// A counterexample to induction is wrong in many ways, and most lemmas that rule it out do nothing for the claim.
// The one that is needed also rules out every other state that breaks the claim for the same reason. So the miner
// gets some of those: one with all that the breach does not need taken away, and others with as much as possible
// put in its place.

package induction

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/search/proof"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

func (s *search) variants(claim *proof.Claim, b breach) []core.State {
	var held []*proof.Claim
	if claim.Kind == obligation.Lemma || claim.Kind == obligation.Always {
		held = append(held, claim)
	}
	b = s.shrink(claim, held, b, s.plain)
	breaks := func(state core.State, i int, v value.Value) bool {
		state = slices.Clone(state)
		state[i] = v
		other, ok := s.breachAt(claim, state)
		return ok && other.action == b.action && (held == nil || s.holds(claim, state, nil))
	}
	variants, samples := []core.State{b.before}, s.samplers[0].Notable(0)
	full := slices.Clone(b.before)
	for i, v := range b.before {
		full[i] = filled(v, s.everything[i], func(v value.Value) bool { return breaks(b.before, i, v) })
	}
	for range tuning.NoisyVariants {
		state, donor := slices.Clone(b.before), samples[len(samples)/2+s.random.IntN((len(samples)+1)/2)]
		for i := range state {
			state[i] = blended(state[i], donor[i], func(v value.Value) bool { return breaks(state, i, v) })
		}
		variants = append(variants, joined([]core.State{state, full}))
	}
	return variants
}

// mapEntries changes each entry of a function that another function has too.
func mapEntries(f *value.Func, other value.Value, change func(at int, own, other value.Value) value.Value) *value.Func {
	if g, ok := other.(*value.Func); ok {
		for i, key := range f.Keys() {
			if part, ok := g.At(key); ok {
				if changed := change(i, f.Vals()[i], part); changed != f.Vals()[i] {
					f = f.Replace(i, changed)
				}
			}
		}
	}
	return f
}

// filled adds to the sets in v each member of those in pool that is harmless on its own.
func filled(v, pool value.Value, harmless func(value.Value) bool) value.Value {
	switch v := v.(type) {
	case *value.Set:
		all := v
		if pool, ok := pool.(*value.Set); ok {
			for _, member := range pool.Elems()[:min(pool.Len(), tuning.VariantMembers)] {
				if !v.Has(member) && harmless(v.With(member)) {
					all = all.With(member)
				}
			}
		}
		return all
	case *value.Func:
		if pool := asBag(pool); pool != nil && !value.Equal(v.Domain(), pool.Domain()) {
			all := v.Merge(pool)
			return restricted(all, filled(v.Domain(), pool.Domain(), func(keys value.Value) bool { return harmless(restricted(all, keys.(*value.Set))) }).(*value.Set))
		}
		return mapEntries(v, pool, func(at int, own, pool value.Value) value.Value {
			return filled(own, pool, func(part value.Value) bool { return harmless(v.Replace(at, part)) })
		})
	}
	return v
}

// blended takes over from a donor each scalar whose change, after those before it, is harmless.
func blended(v, donor value.Value, harmless func(value.Value) bool) value.Value {
	if f, ok := v.(*value.Func); ok {
		return mapEntries(f, donor, func(at int, own, donor value.Value) value.Value {
			part := blended(own, donor, func(part value.Value) bool { return harmless(f.Replace(at, part)) })
			f = f.Replace(at, part)
			return part
		})
	}
	if v.Kind() != value.KindSet && !value.Equal(v, donor) && harmless(donor) {
		return donor
	}
	return v
}

// joined is the first state, with the members of the sets of the others added to its own.
func joined(states []core.State) core.State {
	sum := slices.Clone(states[0])
	for _, state := range states[1:] {
		for i, v := range state {
			sum[i] = join(sum[i], v)
		}
	}
	return sum
}

func join(v, other value.Value) value.Value {
	switch v := v.(type) {
	case *value.Set:
		if other, ok := other.(*value.Set); ok && v.Len() < tuning.VariantMembers && slices.ContainsFunc(other.Elems(), func(m value.Value) bool { return !v.Has(m) }) {
			return v.Union(other)
		}
	case *value.Func:
		if other := asBag(other); other != nil && v.Len() < tuning.VariantMembers && !value.Equal(v.Domain(), other.Domain()) {
			return v.Merge(other)
		}
		return mapEntries(v, other, func(_ int, own, other value.Value) value.Value { return join(own, other) })
	}
	return v
}
