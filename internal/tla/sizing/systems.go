package sizing

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/value"
)

// systemsOver lists sets of subsets of the members, the most usual first. There is at least one.
func systemsOver(members []value.Value) (systems []*value.Set) {
	add := func(quorums ...value.Value) {
		if system := value.NewSet(quorums...); len(quorums) <= tuning.QuorumsInASystem && !slices.ContainsFunc(systems, system.Equal) {
			systems = append(systems, system)
		}
	}
	n := len(members)
	if n == 0 {
		return []*value.Set{value.NewSet(), value.NewSet(value.NewSet())}
	}
	add(subsets(members, n/2+1, n/2+1)...)
	add(subsets(members, 2*n/3+1, 2*n/3+1)...)
	add(value.NewSet(members[0]))
	wheel := []value.Value{value.NewSet(members[1:]...)}
	for _, spoke := range members[1:min(n, tuning.QuorumsInASystem+1)] {
		wheel = append(wheel, value.NewSet(members[0], spoke))
	}
	add(wheel...)
	add(subsets(members, n/2+1, n)...)
	add(value.NewSet(members...))
	add(subsets(members, 1, 1)...)
	for k := 2; k < min(n, tuning.QuorumsInASystem); k++ {
		add(subsets(members, k, k)...)
	}
	if n <= 3 {
		for _, system := range allSystems(members) {
			add(system.Elems()...)
		}
	}
	add()
	return systems
}

// subsets lists the subsets whose sizes are in a range, and stops once they are more than a system may have.
func subsets(members []value.Value, least, most int) (all []value.Value) {
	var extend func(taken, left []value.Value)
	extend = func(taken, left []value.Value) {
		if len(taken) >= least {
			all = append(all, value.NewSet(taken...))
		}
		for i := 0; len(taken) < most && i < len(left) && len(taken)+len(left)-i >= least && len(all) <= tuning.QuorumsInASystem; i++ {
			extend(append(taken, left[i]), left[i+1:])
		}
	}
	extend(nil, members)
	return all
}

// allSystems lists the sets of subsets of at most three members, one of each kind up to renaming, the largest first.
func allSystems(members []value.Value) (systems []*value.Set) {
	n := len(members)
	var renamings [][]int
	for _, order := range [][]int{{0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
		renamings = append(renamings, slices.DeleteFunc(order, func(i int) bool { return i >= n }))
	}
	// Bit s of a system says that it has the subset whose members are the bits of s.
	for system := range 1 << (1 << n) {
		var quorums []value.Value
		images := make([]int, len(renamings))
		for s := range 1 << n {
			if system>>s&1 == 0 {
				continue
			}
			quorum := value.NewSet()
			for i, member := range members {
				if s>>i&1 == 1 {
					quorum = quorum.With(member)
				}
			}
			quorums = append(quorums, quorum)
			for r, renaming := range renamings {
				image := 0
				for i, to := range renaming {
					image |= s >> i & 1 << to
				}
				images[r] |= 1 << image
			}
		}
		if system <= slices.Min(images) {
			systems = append(systems, value.NewSet(quorums...))
		}
	}
	slices.SortStableFunc(systems, func(a, b *value.Set) int { return b.Len() - a.Len() })
	return systems
}
