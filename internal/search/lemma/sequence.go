// Two sequences that hold the same kind of entry are mostly copies of parts of one history: a log and its replica, a
// batch in a message, what was sent and what has arrived. How long each is, the bounds can say. These atoms say that
// the entries agree.

package lemma

import (
	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

func (l *layout) isSequence() bool {
	return l.entry != nil && l.entry.count > 0 && l.ownDomain && !l.notSequence
}

// likeness is how one sequence is a copy of another.
type likeness uint8

const (
	prefix    likeness = iota // a is a prefix of b
	suffix                    // a is a suffix of b
	agreeUpTo                 // a and b have the same entries up to index k, as far as both go
	shiftedBy                 // a has the entries of b after index k, as far as both go
)

func (v *vocabulary) relateSequences(a, b *term) {
	for _, pair := range [][2]*term{{a, b}, {b, a}} {
		v.add(holds, v.likeness(prefix, pair[0], pair[1], nil), nil, tuning.EveryCost, tuning.RichCost)
		v.add(holds, v.likeness(suffix, pair[0], pair[1], nil), nil, never, tuning.PartialCost+1)
	}
	v.add(holds, v.likeness(shiftedBy, a, b, v.literal(value.Int(0))), nil, never, tuning.RichCost+1)
	for _, k := range v.terms {
		if !k.hasInt || !k.sort.is(a.layout.key.sort) && !k.sort.is(b.layout.key.sort) || k.surcharge() > 0 {
			continue
		}
		isLength := func(of *term) bool { return k.expr.Op == core.Len && k.operands[0] == of }
		if isLength(a) || isLength(b) {
			continue
		}
		if k.expr.Op == core.LocalRef {
			v.add(holds, v.likeness(agreeUpTo, a, b, k), nil, never, tuning.PlainCost)
			continue
		}
		v.add(holds, v.likeness(agreeUpTo, a, b, k), nil, never, tuning.RichCost+1)
		v.add(holds, v.likeness(shiftedBy, a, b, k), nil, never, tuning.RichCost+1)
		v.add(holds, v.likeness(shiftedBy, b, a, k), nil, never, tuning.RichCost+1)
	}
}

func (m *Miner) likeness(kind likeness, a, b, k *term) *term {
	return m.intern(termKey{op: core.SubSeq, literal: value.Int(kind), args: [tuning.PatternHoles]*term{a, b, k}}, func() *term {
		operands := []*term{a, b}
		if k != nil {
			operands = append(operands, k)
		}
		return &term{expr: kind.of(operands), vars: varsOf(operands...), operands: operands}
	})
}

func (kind likeness) of(operands []*term) *core.Expr {
	a, b, one := operands[0].expr, operands[1].expr, core.Literal(value.Int(1))
	lenA, lenB := core.New(core.Len, a), core.New(core.Len, b)
	switch fits := core.New(core.LessEq, lenA, lenB); kind {
	case prefix:
		return core.Conj(fits, core.New(core.Eq, a, core.New(core.SubSeq, b, one, lenA)))
	case suffix:
		return core.Conj(fits, core.New(core.Eq, a, core.New(core.SubSeq, b, core.New(core.Add, core.New(core.Sub, lenB, lenA), one), lenB)))
	}
	local, k := &core.Local{Name: "j"}, operands[2]
	i := core.Use(local)
	at, premise := i, core.New(core.In, i, core.New(core.Domain, b))
	if kind == agreeUpTo {
		premise = core.Conj(core.New(core.LessEq, i, k.expr), premise)
	} else if k.literal == nil {
		at = core.New(core.Add, k.expr, i)
		premise = core.New(core.In, at, core.New(core.Domain, b))
	}
	same := core.New(core.Eq, core.New(core.Apply, a, i), core.New(core.Apply, b, at))
	return core.Bind(core.Forall, local, core.New(core.Domain, a), core.New(core.Implies, premise, same))
}
