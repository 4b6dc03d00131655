package model

import (
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/source"
)

// checked gives a new node its level, and rejects it if TLA+ does not allow the levels of its arguments.
func (m *module) checked(e *core.Expr) *core.Expr {
	core.Finish(e)
	if e.Op.SaysEnabled() {
		e.Defs = m.in.chain().standIns()
	}
	if !slices.ContainsFunc(e.Args, func(arg *core.Expr) bool { return arg.Level >= core.ActionLevel }) {
		return e
	}
	switch e.Op {
	case core.Prime:
		m.atMost(e.Args[0], core.StateLevel, "primed")
	case core.Unchanged:
		m.atMost(e.Args[0], core.StateLevel, "UNCHANGED")
	case core.Enabled:
		m.atMost(e.Args[0], core.ActionLevel, "ENABLED")
	case core.Square, core.Angle, core.WeakFair, core.StrongFair:
		m.atMost(e.Args[0], core.ActionLevel, "given a subscript")
		m.atMost(e.Args[1], core.StateLevel, "a subscript")
	case core.Refused:
		for _, action := range e.Args {
			m.atMost(action, core.ActionLevel, "composed")
		}
	case core.Always:
		m.requireForm(e.Args[0], core.Square, "[]", "[][A]_v")
	case core.Eventually:
		m.requireForm(e.Args[0], core.Angle, "<>", "<><<A>>_v")
	case core.Call:
		for i, arg := range e.Args {
			if arg.Level >= core.ActionLevel && m.primes(e.Def, i) {
				m.failf(arg.Pos, "%s primes this argument, so it cannot be %s", e.Def.Name, arg.Level)
			}
		}
	case core.And, core.Or, core.Not, core.Implies, core.Iff, core.LeadsTo, core.Forall, core.Exists:
		for _, arg := range e.Args {
			if e.Level == core.TemporalLevel && arg.Level == core.ActionLevel {
				m.fail(source.Errorf(arg.Pos, "an action cannot be a part of a temporal formula").
					Hintf("write [][A]_v or <><<A>>_v"))
			}
		}
	case core.If, core.Case, core.CallParam:
	default:
		for _, arg := range e.Args {
			m.atMost(arg, core.ActionLevel, "used as a value")
		}
	}
	return e
}

func (m *module) atMost(e *core.Expr, level core.Level, role string) {
	if e.Level > level {
		m.failf(e.Pos, "this is %s, which cannot be %s", e.Level, role)
	}
}

func (m *module) requireForm(e *core.Expr, form core.Op, operator, hint string) {
	if e.Level == core.ActionLevel && unfolded(e).Op != form {
		m.fail(source.Errorf(e.Pos, "an action under %s needs a subscript", operator).Hintf("write %s", hint))
	}
}

// unfolded looks through definitions and LETs.
func unfolded(e *core.Expr) *core.Expr {
	for more := true; more; {
		e, more = core.Unfold(e)
	}
	return e
}

// primes says that a definition puts parameter i under a prime.
func (l *loader) primes(def *core.Def, i int) bool {
	if def.Body == nil {
		return false
	}
	param := def.Params[i]
	if known, ok := l.primed[param]; ok {
		return known
	}
	l.primed[param] = false
	core.Walk(def.Body, func(e *core.Expr) bool {
		for j, arg := range e.Args {
			primed := e.Op == core.Prime || e.Op == core.Unchanged || e.Op == core.Call && l.primes(e.Def, j)
			if primed && slices.Contains(core.FreeLocals(arg), param) {
				l.primed[param] = true
			}
		}
		return true
	})
	return l.primed[param]
}
