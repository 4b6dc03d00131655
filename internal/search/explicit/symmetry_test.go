package explicit

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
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
	ev := eval.New(t.Context(), newJob(t, endless, "", engine.Options{}).Instance)
	for _, g := range []*group{nil, generate(nil)} {
		prints := newFingerprinter(ev, g, 1<<20)
		seen := map[uint64]core.State{}
		for _, state := range states {
			fingerprint, _ := prints.load(state)
			if other, taken := seen[fingerprint]; taken {
				t.Fatalf("%v and %v have one fingerprint", other, state)
			}
			seen[fingerprint] = state
		}
	}
}

func TestCodecKeepsValues(t *testing.T) {
	c := codec{names: value.NewNames()}
	huge := value.FromBig(new(big.Int).Lsh(big.NewInt(-3), 200))
	values := smallValues(smallValues([]value.Value{value.Int(-1), value.Int(math.MinInt64), huge, value.Bool(true), c.names.Str("é\xff"), c.names.Model("a")}))
	for range 2 {
		if got := c.decode(c.encode(values)); !slices.EqualFunc(got, values, value.Equal) {
			t.Fatal("the values came back changed")
		}
	}
}
