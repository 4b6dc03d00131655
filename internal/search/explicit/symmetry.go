package explicit

// Under SYMMETRY the fingerprint of a state is the least of the hashes of its images. The images are not built:
// a value's hashes under all the permutations follow from those of its parts, and are cached.

import (
	"fmt"
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

const (
	maxGroup   = 50_000  // permutations
	orbitWords = 1 << 21 // hashes that a worker caches
)

// Arbitrary constants, which keep the terms of a set, of a function and of a state apart.
const (
	memberSalt = 0x7a3d94c1e60f5b29
	keySalt    = 0xc4168be3d27a905f
	entrySalt  = 0x2f9b07d65ec8a143
)

// fingerprinter gives states that count as one the same fingerprint.
type fingerprinter func(core.State) (uint64, error)

func newFingerprinter(ev *eval.Evaluator, g *group) fingerprinter {
	model := ev.Instance()
	switch {
	case model.View != nil:
		view := ev.Compile(model.View)
		return func(state core.State) (uint64, error) {
			if g != nil {
				state = g.least(state)
			}
			v, err := view.Plain(state, nil)
			return value.Hash(v), err
		}
	case g != nil:
		return newOrbits(g).fingerprint
	}
	return func(state core.State) (uint64, error) { return state.Hash(), nil }
}

// group is the permutations of model values that SYMMETRY generates. The first is the identity.
type group struct {
	moved  *value.Set
	images [][]value.Value // of the members of moved
}

// loadSymmetry returns false if the search cannot go on. It goes on without a symmetry that is too large.
func (s *search) loadSymmetry(ev *eval.Evaluator) bool {
	e := s.job.Instance.Symmetry
	if e == nil {
		return true
	}
	v, err := ev.Compile(e).Plain(nil, nil)
	if _, tooLarge := err.(*eval.Unsupported); tooLarge {
		s.job.Board.Warn("SYMMETRY is not used, because " + err.Error() + ".")
		return true
	}
	var generators []*value.Func
	if err == nil {
		generators, err = permutations(e, v)
	}
	if err != nil {
		s.giveUp(err.Error())
		return false
	}
	if s.group = generate(generators); s.group == nil {
		s.job.Board.Warn(fmt.Sprintf("SYMMETRY is not used, because it has more than %d permutations.", maxGroup))
	}
	return true
}

func permutations(at *core.Expr, v value.Value) (perms []*value.Func, err error) {
	wrong := fmt.Errorf("%s: SYMMETRY must be a set of permutations of model values, such as Permutations(S)", at.Pos)
	set, ok := v.(*value.Set)
	if !ok {
		return nil, wrong
	}
	notModel := func(v value.Value) bool { return v.Kind() != value.KindModel }
	for _, member := range set.Elems() {
		f, ok := member.(*value.Func)
		if !ok || slices.ContainsFunc(f.Keys(), notModel) || !value.NewSet(f.Vals()...).Equal(f.Domain()) {
			return nil, wrong
		}
		perms = append(perms, f)
	}
	return perms, nil
}

// generate returns nil if the group is too large. It skips the generators that earlier ones already give.
func generate(generators []*value.Func) *group {
	g := &group{moved: value.EmptySet}
	for _, f := range generators {
		g.moved = g.moved.Union(f.Domain())
	}
	identity := value.FuncOn(g.moved, g.moved.Elems())
	g.images = [][]value.Value{identity.Vals()}
	known := map[uint64]bool{value.Hash(identity): true}
	var used []*value.Func
	for _, f := range generators {
		if f = f.Merge(identity); known[value.Hash(f)] {
			continue
		}
		used = append(used, f)
		for i := 0; i < len(g.images); i++ {
			for _, by := range used {
				image := make([]value.Value, g.moved.Len())
				for j, v := range g.images[i] {
					image[j], _ = by.At(v)
				}
				if hash := value.Hash(value.FuncOn(g.moved, image)); !known[hash] {
					known[hash], g.images = true, append(g.images, image)
				}
			}
			if len(g.images) > maxGroup {
				return nil
			}
		}
	}
	return g
}

// least returns the least image of a state, of which TLC takes the VIEW.
func (g *group) least(state core.State) core.State {
	best := state
	for _, image := range g.images[1:] {
		move := func(a *value.Atom) *value.Atom {
			if i := g.moved.Index(a); i >= 0 {
				return image[i].(*value.Atom)
			}
			return a
		}
		moved := make(core.State, len(state))
		for i, v := range state {
			moved[i] = value.Rename(v, move)
		}
		if slices.CompareFunc(moved, best, value.Compare) < 0 {
			best = moved
		}
	}
	return best
}

// orbits computes the hashes of a value under each permutation of a group.
type orbits struct {
	*group
	cache []orbit // direct-mapped
	sums  []uint64
}

type orbit struct {
	of     value.Value
	hashes []uint64
}

func newOrbits(g *group) *orbits {
	return &orbits{group: g, cache: make([]orbit, min(orbitWords/len(g.images), 1<<16)), sums: make([]uint64, len(g.images))}
}

func (o *orbits) fingerprint(state core.State) (uint64, error) {
	clear(o.sums)
	for _, v := range state {
		for p, hash := range o.hashes(v) {
			o.sums[p] = value.Mix(o.sums[p] + hash)
		}
	}
	return value.Mix(slices.Min(o.sums)), nil // the least of many is small, and must be spread again
}

func (o *orbits) hashes(v value.Value) []uint64 {
	slot := &o.cache[value.Hash(v)%uint64(len(o.cache))]
	if slot.of != nil && value.Equal(slot.of, v) {
		return slot.hashes
	}
	hashes := make([]uint64, len(o.images))
	switch v := v.(type) {
	case *value.Set:
		fill(hashes, value.Hash(value.EmptySet))
		for _, member := range v.Elems() {
			for p, hash := range o.hashes(member) {
				hashes[p] += value.Mix(hash + memberSalt)
			}
		}
	case *value.Func:
		fill(hashes, value.Hash(value.NewTuple()))
		for i, key := range v.Keys() {
			vals := o.hashes(v.Vals()[i])
			for p, hash := range o.hashes(key) {
				hashes[p] += value.Mix(value.Mix(hash+keySalt) + vals[p] + entrySalt)
			}
		}
	default:
		fill(hashes, value.Hash(v))
		if i := o.moved.Index(v); i >= 0 {
			for p, image := range o.images {
				hashes[p] = value.Hash(image[i])
			}
		}
	}
	*slot = orbit{v, hashes}
	return hashes
}

func fill(hashes []uint64, hash uint64) {
	for i := range hashes {
		hashes[i] = hash
	}
}
