package smt

import (
	"cmp"
	"slices"
)

// Skolemise puts new constants for the variables of each "there is" that t asserts outside any "for all". The result
// implies t, and holds wherever t does if the constants are well chosen. A quantifier always gets the same ones.
// A "for all" that it asserts is also given realigned.
func (b *Builder) Skolemise(t *Term) *Term {
	if !t.Quantified || b.witnessed[t] != nil {
		return cmp.Or(b.witnessed[t], t)
	}
	node, sign := t, func(part *Term) *Term { return part }
	if t.Op == OpNot {
		node, sign = t.Args[0], b.Not
	}
	result := t
	switch node.Op {
	case OpAnd, OpOr, OpIte:
		args := slices.Clone(node.Args)
		for i, arg := range args {
			if node.Op != OpIte || i > 0 {
				args[i] = sign(b.Skolemise(sign(arg)))
			}
		}
		result = sign(b.rebuild(node, args))
	case OpForall:
		if t.Op == OpNot {
			var witnesses []*Term
			for _, v := range node.Vars {
				witnesses = append(witnesses, b.Fresh("witness", v.Sort))
			}
			result = b.Skolemise(b.Not(b.Substitution(node.Vars, witnesses).Apply(node.Args[0])))
		} else if t.Triggers == nil {
			result = b.And(t, b.realigned(t))
		}
	}
	b.witnessed[t] = result
	return result
}
