package model

// Two things of one name. TLC's parser rejects a second operator or bound name, and one of another sort. In the
// other cases it warns, and keeps the first.

import (
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

// sort is what a name can be the name of.
type sort uint8

const (
	constantSort sort = iota
	variableSort
	operatorSort
	instanceSort
	statementSort // a THEOREM or an ASSUME
	boundSort
)

// family joins the sorts that EXTENDS does not tell apart.
func (s sort) family() sort {
	switch s {
	case variableSort:
		return constantSort
	case instanceSort:
		return operatorSort
	}
	return s
}

func (s *symbol) sort() sort {
	switch s.unit.(type) {
	case *syntax.Instance:
		return instanceSort
	case *syntax.Theorem, *syntax.Assume:
		return statementSort
	}
	switch {
	case s.variable:
		return variableSort
	case s.declared:
		return constantSort
	case s.expr != nil:
		return boundSort
	}
	return operatorSort
}

func (s *symbol) place() string {
	if s.library {
		return "by module " + s.home.name
	}
	return "at " + s.pos.String()
}

// requireNew rejects a name that is taken.
func (m *module) requireNew(name syntax.Name) {
	was := m.names[name.Text]
	switch {
	case languageSymbols[name.Text] != nil:
		m.failf(name.Pos, "%s is part of TLA+ and cannot be defined again", name.Text)
	case was == nil, m.revisit, m.isReusable(was):
	case was.pos.File == nil:
		m.failf(name.Pos, "%s is already defined by module %s", spelling(name.Text), was.home.name)
	default:
		m.fail(source.Errorf(name.Pos, "%s is already defined at %s", name.Text, was.pos).Hintf("choose another name"))
	}
}

// repeats says, with a warning, that a declaration, an instance or a statement is the second of its name and sort.
// Any other name that is taken is rejected.
func (m *module) repeats(name syntax.Name, sort sort, arity int) bool {
	if was := m.names[name.Text]; was != nil && !m.revisit && !was.library && was.sort() == sort && len(was.params) == arity {
		m.warnOfClash(name.Pos, was, "at "+name.Pos.String())
		return true
	}
	m.requireNew(name)
	return false
}

func (m *module) warnOfClash(at source.Pos, first *symbol, second string) {
	m.warnf(at, "%s is defined both %s and %s; as in TLC, the first is used", first.name, first.place(), second)
}

// adopt adds a symbol of another module, which this one extends or instantiates.
func (m *module) adopt(s *symbol, local, extends bool, at source.Pos) {
	was := m.names[s.name]
	alike := was != nil && was.sort() == s.sort() && len(was.params) == len(s.params)
	switch {
	case was == nil:
		m.add(s, local)
	case was.original() == s.original(), was.unit != nil && was.unit == s.unit, s.library && was.library:
		if !local && slices.Contains(m.hidden, was) {
			m.add(s, false)
		}
	case !alike && was.library != s.library:
		// The spec was written for a version of the built-in module that lacked this name.
		if was.library {
			m.add(s, local)
		}
	case alike, extends && was.sort().family() == s.sort().family():
		m.warnOfClash(at, was, s.place())
	default:
		m.failf(at, "this brings in %s from %s, but it is already defined at %s", s.name, s.pos, was.pos)
	}
}

// rootVariable returns the spec's variable of this name. Two modules that each declare it share it.
func (l *loader) rootVariable(name string) *core.Variable {
	vars := l.model.Variables
	if at := slices.IndexFunc(vars, func(v *core.Variable) bool { return v.Name == name }); at >= 0 {
		return vars[at]
	}
	l.model.Variables = append(vars, &core.Variable{Name: name, Index: len(vars)})
	return l.model.Variables[len(vars)]
}

// rootConstant is rootVariable for a constant.
func (l *loader) rootConstant(name syntax.Name) *core.Constant {
	constants := l.model.Constants
	if at := slices.IndexFunc(constants, func(c *core.Constant) bool { return c.Name == name.Text }); at >= 0 {
		return constants[at]
	}
	l.model.Constants = append(constants, &core.Constant{Name: name.Text, Pos: name.Pos})
	return l.model.Constants[len(constants)]
}
