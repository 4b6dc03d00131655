package eval

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// collection is a set such as {Nat, BOOLEAN}, of which some member is infinite. Its members cannot be put in order,
// so it serves only as the domain of a quantifier or a CHOOSE, and only where their order makes no difference.
type collection struct {
	lazy
	members []value.Value // they may repeat
}

// setOf is the value of a set that is written out. It does not keep the slice.
func (ev *Evaluator) setOf(at *core.Expr, members []value.Value) value.Value {
	isOther := func(v value.Value) bool { return v.Kind() != value.KindSet }
	if allPlain(members) || !slices.ContainsFunc(members, isUnlistable) || slices.ContainsFunc(members, isOther) {
		return ev.makeSet(at, members)
	}
	return &collection{members: slices.Clone(members)}
}

func isUnlistable(v value.Value) bool {
	_, nested := v.(*collection)
	return nested || surelyInfinite(v)
}

// String does not show the order in which the members were written, since ToString would tell equal sets apart by it.
func (s *collection) String() string {
	texts := make([]string, len(s.members))
	for i, member := range s.members {
		texts[i] = member.String()
	}
	slices.Sort(texts)
	return "{" + strings.Join(slices.Compact(texts), ", ") + "}"
}

func (*collection) bound() float64 { return math.Inf(1) }

func (s *collection) has(_ *Evaluator, at *core.Expr, _ value.Value) bool { return refuseToList(at, s) }

func (s *collection) generate(_ *Evaluator, at *core.Expr, _ func(value.Value) bool) bool {
	return refuseToList(at, s)
}

func (s *collection) sample(_ *Evaluator, at *core.Expr, _ *rand.Rand) value.Value {
	refuseToList(at, s)
	return nil
}

// those tests every member. Whether an error is met would depend on the order, so that is left undecided.
func (s *collection) those(ev *Evaluator, at *core.Expr, passes func(value.Value) bool) (found []value.Value) {
	for _, member := range s.members {
		var passed bool
		if err := ev.attempt(func() { passed = passes(member) }); err != nil {
			refuse(at, "the members of %s have no order, and for one of them there is no value: %v", brief(s), err)
		}
		if passed {
			found = append(found, member)
		}
	}
	return found
}

func (s *collection) choose(ev *Evaluator, at *core.Expr, suits func(value.Value) bool) value.Value {
	found := s.those(ev, at, suits)
	if len(found) == 0 {
		fail(at, "no member of %s satisfies this CHOOSE", brief(s))
	} else if len(found) > 1 {
		refuse(at, "several members of %s satisfy this CHOOSE, and they have no order", brief(s))
	}
	return found[0]
}
