package sym

// The constraints that keep a path to the least of its mirror images: see symmetry.go.

import (
	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/value"
)

// Least gives facts which say, if the switch is on, that no swap of neighbours in a class makes a list of values
// less. Every list has such a mirror image. The facts for a longer list include those for its start.
func (c *Context) Least(values []*Value) (on *smt.Term, facts []*smt.Term) {
	s := c.symmetry
	if s == nil || len(s.classes) == 0 {
		return c.True, nil
	}
	if s.current == nil {
		s.current = c.Fresh("symmetric", smt.Bool)
	}
	for _, class := range s.classes {
		for i := range class[1:] {
			m := &mirror{Context: c, swap: swap{class[i], class[i+1]}, tied: s.current, compared: map[[2]*smt.Term]bool{}}
			for _, v := range values {
				m.compare(Case{c.True, v}, Case{c.True, v})
			}
			facts = append(facts, m.facts...)
		}
	}
	return s.current, facts
}

// mirror compares values with their images under a swap, bit by bit. Which bits there are, and in which order,
// does not depend on the swap: it only passes over those that are sure to be tied.
type mirror struct {
	*Context
	swap     swap
	tied     *smt.Term // all bits so far are equal
	compared map[[2]*smt.Term]bool
	facts    []*smt.Term
}

// compare takes the part of a value at some keys, and its part at the swapped keys.
func (m *mirror) compare(part, image Case) {
	if part == image && !m.holdsAlike(part.Value) || len(m.facts) >= tuning.ComparedBits {
		return
	}
	m.Tick()
	for _, a := range part.Value.Alts {
		switch a.Form {
		case Truth:
			m.bit(part, image, value.Bool(true), m.Same)
		case Constant:
			m.bit(part, image, a.Const, m.Same)
		case Set:
			for _, e := range a.Entries[:a.Listed] {
				m.bit(part, image, e.Key.Known, m.isSetWith)
			}
		case Function:
			for _, e := range a.Entries[:a.Listed] {
				m.compare(m.at(part, e.Key), m.at(image, m.Lift(m.swap.apply(e.Key.Known))))
			}
		}
	}
}

func (m *mirror) isSetWith(set, member *Value) *smt.Term {
	return m.Test(set, func(it *Item) *smt.Term {
		if it.Form != Set {
			return m.False
		}
		return m.Has(it, member)
	})
}

// at is a function's value at a key, if it is a function with that key.
func (m *mirror) at(f Case, key *Value) Case {
	var cases []Case
	var guards []*smt.Term
	for _, a := range f.Value.Alts {
		if a.Form == Function {
			found, v := m.Lookup(a.Item, key)
			cases, guards = append(cases, Case{a.Guard, v}), append(guards, m.And(a.Guard, found))
		}
	}
	return Case{m.And(f.Guard, m.Or(guards...)), m.Switch(cases)}
}

func (m *mirror) bit(part, image Case, probe value.Value, test func(v, probe *Value) *smt.Term) {
	if len(m.facts) >= tuning.ComparedBits {
		return
	}
	x := m.And(part.Guard, test(part.Value, m.Lift(probe)))
	y := m.And(image.Guard, test(image.Value, m.Lift(m.swap.apply(probe))))
	if x == y || m.compared[[2]*smt.Term{x, y}] || m.compared[[2]*smt.Term{y, x}] {
		return
	}
	m.compared[[2]*smt.Term{x, y}] = true
	m.facts = append(m.facts, m.Implies(m.tied, m.Implies(y, x)))
	m.tied = m.And(m.tied, m.Implies(x, y))
}
