// A lemma speaks of two or three things at once, such as messages or the entries of functions, and of how their
// parts compare. So a state is taken apart into items, and a feature is the pattern of equalities and orderings
// among one, two or three of them. A state is new if an item that its step made takes part in a new feature.

package sample

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

// item is a scalar, a record of scalars or an empty set, with the keys that lead to it.
type item struct {
	kind   uint64 // its place in the state, and its strings and other labels
	leaves [tuning.NoveltyLeaves]leaf
	n      int
}

// leaf is an integer or a model value, of which only the relation to others counts.
type leaf struct {
	number int64
	member *value.Atom
}

type novelty struct {
	named    []value.Value // model values that constants name, which are labels
	features []uint64      // a Bloom filter with one hash
	old, new []item
	pairs    [tuning.NoveltyItems][tuning.NoveltyItems]uint64
}

func newNovelty(ev *eval.Evaluator) *novelty {
	n := &novelty{features: make([]uint64, 1<<16)}
	for _, c := range ev.Instance().Constants {
		if v, err := ev.Value(core.ConstOf(c)); err == nil && v.Kind() == value.KindModel {
			n.named = append(n.named, v)
		}
	}
	return n
}

// gain records the features of a state that a step from before, which may be nil, has reached, and weighs the new ones.
func (n *novelty) gain(before, state core.State) (gain float64) {
	n.old, n.new = n.old[:0], n.new[:0]
	var changed []int
	for i, v := range state {
		from := len(n.new)
		n.new = n.flatten(n.new, v, item{kind: uint64(i)})
		if before != nil && value.Equal(before[i], v) {
			continue
		} else if before != nil {
			n.old = n.flatten(n.old[:0], before[i], item{kind: uint64(i)})
		}
		for at := from; at < len(n.new) && len(changed) < tuning.NoveltyChanged; at++ {
			if !slices.Contains(n.old, n.new[at]) {
				changed = append(changed, at)
			}
		}
	}
	// The changed items go first, so that they are among those that count.
	for i, at := range changed {
		n.new[i], n.new[at] = n.new[at], n.new[i]
	}
	items := n.new[:min(len(n.new), tuning.NoveltyItems)]
	for i := range items {
		for j := i; j < len(items); j++ {
			n.pairs[i][j] = relate(&items[i], &items[j])
		}
	}
	for i := range changed {
		// How many there are of a kind matters where a step waits for all members, or for most.
		alike := uint64(0)
		for _, other := range n.new {
			if other.kind == items[i].kind {
				alike++
			}
		}
		tally := value.Mix(items[i].kind + min(alike, tuning.NoveltyTally))
		gain += tuning.TallyGain * n.record(tally)
		for j := range items {
			gain += tuning.PairGain * n.record(value.Mix(tally+items[j].kind))
		}
		for j := i; j < len(items); j++ {
			gain += tuning.PairGain * n.record(n.pairs[i][j])
			for k := j + 1; j > i && k < len(items); k++ {
				gain += n.record(value.Mix(n.pairs[i][j] + n.pairs[i][k] + n.pairs[j][k]))
			}
		}
	}
	return gain
}

// record gives 1 for a feature that is new, and otherwise 0.
func (n *novelty) record(feature uint64) float64 {
	word, bit := &n.features[feature>>6%uint64(len(n.features))], uint64(1)<<(feature&63)
	if *word&bit != 0 {
		return 0
	}
	*word |= bit
	return 1
}

// relate hashes how the leaves of two items compare, in a way that does not depend on which comes first.
func relate(a, b *item) uint64 {
	var ab, ba uint64
	for i, x := range a.leaves[:a.n] {
		for j, y := range b.leaves[:b.n] {
			var order uint64
			switch {
			case x == y:
				order = 2
			case x.member != nil || y.member != nil:
				continue
			case x.number < y.number:
				order = 1
			default:
				order = 3
			}
			ab += order << (2 * (i*tuning.NoveltyLeaves + j) % 62)
			ba += (4 - order) << (2 * (j*tuning.NoveltyLeaves + i) % 62)
		}
	}
	return value.Mix(3*a.kind+b.kind+ab) + value.Mix(3*b.kind+a.kind+ba)
}

func (n *novelty) flatten(items []item, v value.Value, at item) []item {
	if len(items) > 4*tuning.NoveltyItems {
		return items
	}
	switch v := v.(type) {
	case *value.Set:
		if at.kind = value.Mix(at.kind + 1); v.Len() == 0 {
			return append(items, at)
		}
		for _, member := range v.Elems() {
			items = n.flattenMember(items, member, at)
		}
	case *value.Func:
		if v.IsRecord() {
			return n.flattenRecord(items, v, at)
		}
		for i, key := range v.Keys() {
			items = n.flatten(items, v.Vals()[i], n.with(at, key))
		}
	default:
		items = append(items, n.with(at, v))
	}
	return items
}

// flattenMember takes a tuple in a set for a record.
func (n *novelty) flattenMember(items []item, member value.Value, at item) []item {
	if f, ok := member.(*value.Func); ok && f.Len() <= tuning.NoveltyLeaves {
		return n.flattenRecord(items, f, at)
	}
	return n.flatten(items, member, at)
}

func (n *novelty) flattenRecord(items []item, record *value.Func, at item) []item {
	for _, field := range record.Vals() {
		if field.Kind() != value.KindSet && field.Kind() != value.KindFunc {
			at = n.with(at, field)
		}
	}
	items = append(items, at)
	for i, field := range record.Vals() {
		if field.Kind() == value.KindSet || field.Kind() == value.KindFunc {
			inner := at
			inner.kind = value.Mix(at.kind + uint64(i) + 2)
			items = n.flatten(items, field, inner)
		}
	}
	return items
}

// with adds a scalar, or the parts of a compound key, to an item.
func (n *novelty) with(at item, v value.Value) item {
	var l leaf
	label := uint64(0)
	switch v := v.(type) {
	case *value.Func:
		for _, part := range v.Vals() {
			at = n.with(at, part)
		}
		return at
	case value.Int:
		if l.number = int64(v); v <= 0 {
			label = uint64(max(v, -1) + 2)
		}
	case *value.Atom:
		if l.member = v; v.Kind() == value.KindString || slices.Contains(n.named, value.Value(v)) {
			at.kind = value.Mix(at.kind + value.Hash(v))
			return at
		}
	default:
		at.kind = value.Mix(at.kind + value.Hash(v))
		return at
	}
	if at.kind = value.Mix(at.kind + label + 7); at.n < tuning.NoveltyLeaves {
		at.leaves[at.n] = l
		at.n++
	}
	return at
}
