package model

// What a model file replaces is decided by TLC's parser, in which an INSTANCE makes a new definition of each one
// that it brings in, and the bodies of the new ones go on calling the old ones. So Op <- X replaces one definition,
// wherever it is called: with EXTENDS M and I == INSTANCE M it reaches the calls of Op inside I!Spec, but not I!Op.
// Op <- [M] X replaces a body, and with it every definition that was made from that.
//
// Here a module is elaborated once for each instance, so one definition of TLC's is several symbols, its twins.

import (
	"slices"

	"kinduct/internal/tla/syntax"
)

// members is what a named INSTANCE offers after a "!".
type members struct {
	module      string
	symbols     []*symbol
	byName      map[string]*symbol // nil until needed
	replaceable bool               // the model file may replace one of them, at any depth
}

func newMembers(module string, symbols []*symbol, replaced map[string]bool) *members {
	return &members{module: module, symbols: symbols, replaceable: slices.ContainsFunc(symbols, func(s *symbol) bool {
		return replaced[s.name] || s.instance != nil && s.instance.replaceable
	})}
}

// origin says how an INSTANCE made a definition from another.
type origin struct {
	from *symbol
	by   *syntax.Instance
	// substituted says that it has a body of its own, which wraps the other's in the substitutions.
	substituted bool
}

// export returns the definitions that an INSTANCE brings in. Only those that may be replaced are made anew.
func (m *module) export(u *syntax.Instance, symbols []*symbol, substitutes bool) (exported []*symbol) {
	for _, s := range symbols {
		switch {
		case s.declared:
			continue
		case s.instance != nil && s.instance.replaceable:
			inner := s.instance
			s = new(*s)
			s.instance = newMembers(inner.module, m.export(u, inner.symbols, substitutes), m.replaced)
		case s.def != nil && m.replaced[s.name]:
			named, substituted := u.Name.Text != "", substitutes && (u.Name.Text != "" || m.hasParameters(s))
			if named || substituted || u.Local {
				s = m.derive(s, origin{s, u, substituted})
			}
		}
		exported = append(exported, s)
	}
	return exported
}

func (m *module) hasParameters(s *symbol) bool {
	return s.origin.substituted || len(m.parameters[s.home.tree]) > 0
}

func (m *module) derive(from *symbol, how origin) *symbol {
	s := new(*from)
	s.def, s.origin = new(*from.def), how
	if slices.Contains(from.context.chain(), m.in) {
		s.context = m.in
	}
	m.symbols = append(m.symbols, s)
	m.noteOverridden(s)
	return s
}

// original is the symbol whose source this one was made from.
func (s *symbol) original() *symbol {
	for s.origin.from != nil {
		s = s.origin.from
	}
	return s
}

func (s *symbol) isTwinOf(t *symbol) bool {
	switch {
	case s == t:
		return true
	case s.origin.by != t.origin.by:
		return false
	case s.origin.from != nil:
		return s.origin.from.isTwinOf(t.origin.from)
	}
	return s.unit != nil && s.unit == t.unit
}

// sharesBodyOf says that replacing the body of t replaces s.
func (s *symbol) sharesBodyOf(t *symbol) bool {
	for t.origin.from != nil && !t.origin.substituted {
		t = t.origin.from
	}
	for s != nil && !s.isTwinOf(t) {
		s = s.origin.from
	}
	return s != nil
}
