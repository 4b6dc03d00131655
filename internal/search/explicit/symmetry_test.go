package explicit

import (
	"testing"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// smallValues holds every set of up to two, and every function of up to two entries, of the parts.
func smallValues(parts []value.Value) []value.Value {
	all := append([]value.Value{value.EmptySet, value.NewTuple()}, parts...)
	for _, a := range parts {
		for _, b := range parts {
			pair := []value.Value{a, b}
			all = append(all, value.NewSet(a, b), value.NewTuple(a), value.NewTuple(a, b),
				value.NewFunc(pair[:1], pair[1:]), value.NewFunc(pair, []value.Value{b, a}))
		}
	}
	return value.NewSet(all...).Elems()
}

// Sums of hashes can collide by their structure, where chance never would.
func TestSmallStatesHaveDistinctFingerprints(t *testing.T) {
	names := value.NewNames()
	shallow := smallValues([]value.Value{value.Int(0), value.Int(1), value.Int(2), value.Bool(false), names.Str("a"), names.Model("a")})
	var states []core.State
	for _, v := range smallValues(shallow) {
		states = append(states, core.State{v, value.EmptySet})
	}
	for _, a := range shallow {
		for _, b := range shallow {
			if b != value.EmptySet {
				states = append(states, core.State{a, b})
			}
		}
	}
	plain := func(state core.State) (uint64, error) { return state.Hash(), nil }
	for _, prints := range []fingerprinter{plain, newOrbits(generate(nil)).fingerprint} {
		seen := map[uint64]core.State{}
		for _, state := range states {
			fingerprint, _ := prints(state)
			if other, taken := seen[fingerprint]; taken {
				t.Fatalf("%v and %v have one fingerprint", other, state)
			}
			seen[fingerprint] = state
		}
	}
}
