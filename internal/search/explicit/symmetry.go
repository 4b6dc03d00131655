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
	maxGroup    = 50_000 // permutations
	leastOrbits = 64     // values whose hashes are cached
)

// Arbitrary constants, which keep the terms of a set and of a function apart.
const (
	memberSalt = 0x7a3d94c1e60f5b29
	keySalt    = 0xc4168be3d27a905f
	entrySalt  = 0x2f9b07d65ec8a143
)

// group is the permutations of model values that SYMMETRY generates. The first is the identity.
type group struct {
	moved  *value.Set
	images [][]value.Value // of the members of moved
}

// loadSymmetry returns false if the search cannot go on. It goes on without a symmetry that is too large.
func (s *search) loadSymmetry() bool {
	e := s.job.Instance.Symmetry
	if e == nil {
		return true
	}
	v, err := eval.New(s.ctx, s.job.Instance).Compile(e).Plain(nil, nil)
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

// orbits computes the hashes of a value under each permutation of a group.
type orbits struct {
	*group
	// A direct-mapped cache of rows, each a key and then a word for each permutation. It starts small, and grows as it misses.
	rows             []uint64
	slots, mostSlots int
	misses           int
	spare            [][]uint64
}

func newOrbits(g *group, room int) *orbits {
	o := &orbits{group: g, mostSlots: max(room/8/(len(g.images)+1), leastOrbits)}
	o.resize(leastOrbits)
	return o
}

func (o *orbits) resize(slots int) {
	old, width := o.rows, len(o.images)+1
	o.rows, o.slots, o.misses = make([]uint64, slots*width), slots, 0
	for row := range slices.Chunk(old, width) {
		if row[0] != 0 {
			copy(o.slot(row[0]), row)
		}
	}
}

func (o *orbits) slot(key uint64) []uint64 {
	width := len(o.images) + 1
	return o.rows[int(key&uint64(o.slots-1))*width:][:width]
}

// cached gives what was kept under a key, or nil. Like keep and of, it returns a slice that is valid until the next keep.
func (o *orbits) cached(key uint64) []uint64 {
	if row := o.slot(key); row[0] == key && key != 0 {
		return row[1:]
	}
	return nil
}

// keep takes a result of compute.
func (o *orbits) keep(key uint64, words []uint64) []uint64 {
	if o.misses++; o.misses > o.slots && 2*o.slots <= o.mostSlots {
		o.resize(2 * o.slots)
	}
	row := o.slot(key)
	row[0], o.spare = key, append(o.spare, words)
	copy(row[1:], words)
	return row[1:]
}

// of gives the hashes of the images of a value.
func (o *orbits) of(v value.Value) []uint64 {
	hash := value.Hash(v)
	if row := o.cached(hash); row != nil {
		return row
	}
	return o.keep(hash, o.compute(v))
}

func (o *orbits) compute(v value.Value) []uint64 {
	hashes := o.borrow()
	switch v := v.(type) {
	case *value.Set:
		fill(hashes, value.Hash(value.EmptySet))
		for _, member := range v.Elems() {
			for p, hash := range o.of(member) {
				hashes[p] += value.Mix(hash + memberSalt)
			}
		}
	case *value.Func:
		fill(hashes, value.Hash(value.NewTuple()))
		keys := o.borrow()
		for i, key := range v.Keys() {
			if kind := key.Kind(); kind == value.KindString || kind == value.KindInt {
				fill(keys, value.Mix(value.Hash(key)+keySalt))
			} else {
				for p, hash := range o.of(key) {
					keys[p] = value.Mix(hash + keySalt)
				}
			}
			for p, hash := range o.of(v.Vals()[i]) {
				hashes[p] += value.Mix(keys[p] + hash + entrySalt)
			}
		}
		o.spare = append(o.spare, keys)
	default:
		fill(hashes, value.Hash(v))
		if i := o.moved.Index(v); i >= 0 {
			for p, image := range o.images {
				hashes[p] = value.Hash(image[i])
			}
		}
	}
	return hashes
}

func (o *orbits) borrow() []uint64 {
	if len(o.spare) == 0 {
		return make([]uint64, len(o.images))
	}
	row := o.spare[len(o.spare)-1]
	o.spare = o.spare[:len(o.spare)-1]
	return row
}

func fill(hashes []uint64, hash uint64) {
	for i := range hashes {
		hashes[i] = hash
	}
}
