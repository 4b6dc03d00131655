package theory

import (
	"kinduct/internal/formula/smt"
	"slices"
)

// usage is how a query uses counters.
type usage struct {
	fixed      []*smt.Term // the applications with no variables
	open       []*family   // the families that have other applications
	withNumber map[*family]bool
	thresholds []*family // those that are compared with a constant of the model, or with each other
	pressures  pressures
	// The same of sums, and the left sides of the comparisons that have one.
	fixedSums   []*smt.Term
	openSums    []*family
	comparisons []*smt.Term
	ranges      []universe // of integers, with constant bounds
}

func (th *Theory) note(use *usage, t *smt.Term) {
	f := th.counters[t.Symbol]
	switch sum := th.sums[t.Symbol]; {
	case sum != nil && len(t.Free) == 0:
		use.fixedSums = append(use.fixedSums, t)
	case sum != nil && !slices.Contains(use.openSums, sum):
		use.openSums = append(use.openSums, sum)
	case f != nil && len(t.Free) == 0:
		use.fixed = append(use.fixed, t)
	case f != nil && !slices.Contains(use.open, f):
		use.open = append(use.open, f)
	case t.Op == smt.OpAnd && len(th.counters) > 0:
		for _, x := range t.Free {
			if u := th.constantRange(x, t); u != nil && !slices.Contains(use.ranges, *u) {
				use.ranges = append(use.ranges, *u)
			}
		}
	case (t.Op == smt.OpLe || t.Op == smt.OpEq) && t.Args[0].Sort == smt.Int:
		if side := t.Args[0]; side.Op == smt.OpSum && th.firstSum(side) != nil && !slices.Contains(use.comparisons, side) {
			use.comparisons = append(use.comparisons, side)
		}
		var compared []*family
		withOthers, withConstant := false, false
		smt.Visit(func(part *smt.Term) bool {
			if f := th.counters[part.Symbol]; f != nil {
				compared = append(compared, f)
			} else if part.Op == smt.OpApp && part.Sort == smt.Int {
				withOthers, withConstant = true, withConstant || th.constants[part.Symbol]
			}
			return part.Op == smt.OpSum || part.Op == smt.OpIte
		}, t.Args[0])
		for _, f := range compared {
			if withConstant || len(compared) > 1 {
				use.thresholds = append(use.thresholds, f)
			}
			use.withNumber[f] = use.withNumber[f] || !withOthers && (t.Args[1].Num.Sign() > 0 || t.Args[0].Op != smt.OpApp)
		}
	}
}
