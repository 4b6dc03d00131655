package smt

// The comparisons that a simplification assumes, and what evidently follows from them.

import (
	"slices"

	"kinduct/internal/base/tuning"
)

// bound says that constant + the sum of the parts is at most 0. Its numbers are small, so that no sum of a few overflows.
type bound struct {
	constant int64
	parts    []boundPart
}

type boundPart struct {
	coef int64
	term *Term
}

// IsNatural says that t is evidently not negative.
func (t *Term) IsNatural() bool {
	switch t.Op {
	case OpApp:
		return t.Symbol.Natural
	case OpIte:
		// Only one branch is followed into further conditions, or shared parts would take exponential time.
		return t.Args[1].Op != OpIte && t.Args[1].IsNatural() && t.Args[2].IsNatural()
	case OpNum, OpSum:
		for i, arg := range t.Args {
			if t.Coefs[i].Sign() < 0 || arg.Op == OpIte || !arg.IsNatural() {
				return false
			}
		}
		return t.Num.Sign() >= 0
	}
	return false
}

// boundOf reads left <= right off a comparison of integers, as the builder makes it.
func boundOf(t *Term) (b bound, ok bool) {
	if t.Op != OpLe && t.Op != OpEq || t.Args[0].Sort != Int || t.Args[1].Num.BitLen() > 32 {
		return b, false
	}
	b.constant = -t.Args[1].Num.Int64()
	for _, m := range newLinear().add(one, t.Args[0]).parts {
		if m.coef.BitLen() > 32 {
			return b, false
		}
		b.parts = append(b.parts, boundPart{m.coef.Int64(), m.term})
	}
	return b, true
}

func (b bound) minus(other bound) bound {
	difference := bound{b.constant - other.constant, slices.Clone(b.parts)}
	for _, p := range other.parts {
		if i := slices.IndexFunc(difference.parts, func(q boundPart) bool { return q.term == p.term }); i >= 0 {
			difference.parts[i].coef -= p.coef
		} else {
			difference.parts = append(difference.parts, boundPart{-p.coef, p.term})
		}
	}
	return difference
}

func (b bound) reversed() bound { return bound{}.minus(b) }

func (b bound) strict() bound { return bound{b.constant + 1, b.parts} }

// follows says that b is a sum of at most so many of the known bounds, and of natural terms being so.
func (b bound) follows(known []bound, most int) bool {
	open := slices.IndexFunc(b.parts, func(p boundPart) bool { return p.coef > 0 || p.coef < 0 && !p.term.IsNatural() })
	if open < 0 && b.constant <= 0 {
		return true
	} else if open < 0 {
		open = slices.IndexFunc(b.parts, func(p boundPart) bool { return p.coef != 0 })
	}
	return most > 0 && open >= 0 && slices.ContainsFunc(known, func(k bound) bool {
		return slices.Contains(k.parts, b.parts[open]) && b.minus(k).follows(known, most-1)
	})
}

// withComparison adds what follows from the truth of t, which may be any term.
func withComparison(known []bound, t *Term, holds bool) []bound {
	b, ok := boundOf(t)
	switch {
	case !ok:
	case t.Op == OpEq && holds:
		return append(known, b, b.reversed())
	case t.Op == OpEq:
		for _, side := range []bound{b, b.reversed()} {
			if side.follows(known, tuning.ChainedBounds) {
				return append(known, side.strict())
			}
		}
	case holds:
		return append(known, b)
	default:
		return append(known, b.reversed().strict())
	}
	return known
}

func decideComparison(known []bound, t *Term) (truth, ok bool) {
	b, ok := boundOf(t)
	switch {
	case !ok:
		return false, false
	case b.reversed().strict().follows(known, tuning.ChainedBounds), t.Op == OpEq && b.strict().follows(known, tuning.ChainedBounds):
		return false, true
	}
	return true, b.follows(known, tuning.ChainedBounds) && (t.Op == OpLe || b.reversed().follows(known, tuning.ChainedBounds))
}
