package core

import "slices"

// Finish sets the Level of a node whose other fields are filled in, and returns the node.
func Finish(e *Expr) *Expr {
	e.Level = levelOf(e)
	return e
}

func levelOf(e *Expr) Level {
	level := ConstantLevel
	switch e.Op {
	case VarRef, Enabled:
		return StateLevel
	case Always, Eventually, LeadsTo, WeakFair, StrongFair:
		return TemporalLevel
	case Prime, Unchanged, Square, Angle:
		level = ActionLevel
	case RunGet, RunSet:
		level = min(e.Level, StateLevel) // constant to the parser, and raised once a model is loaded
	case Refused:
		return e.Level
	}
	if e.Def != nil && e.Def.Body != nil {
		level = e.Def.Body.Level
	}
	for i, arg := range e.Args {
		if arg.Level == ActionLevel && level < ActionLevel && e.Op == Call && onlyUnderEnabled(e.Def, i) {
			continue
		}
		level = max(level, arg.Level)
	}
	return level
}

// onlyUnderEnabled says that an action given for parameter i does not make the call an action.
func onlyUnderEnabled(def *Def, i int) bool {
	if def.Body == nil || def.Recursive {
		return false
	}
	only, entered := true, map[*Def]bool{}
	var visit func(*Expr) bool
	visit = func(e *Expr) bool {
		if e.Local == def.Params[i] {
			only = false
		}
		if e.Op != Call || !only {
			return only && e.Op != Enabled
		}
		for j, arg := range e.Args {
			if slices.Contains(FreeLocals(arg), def.Params[i]) && !onlyUnderEnabled(e.Def, j) {
				Walk(arg, visit)
			}
		}
		if e.Def.Local && !entered[e.Def] {
			entered[e.Def] = true
			Walk(e.Def.Body, visit)
		}
		return false
	}
	Walk(def.Body, visit)
	return only
}

// Relevel raises the levels in recursive definitions, whose calls were made before their bodies, until
// they are consistent. It changes the nodes, so it is only for definitions that are still being built.
func Relevel(defs ...*Def) {
	var nodes []*Expr // in each definition, parts before the whole
	for _, def := range defs {
		first := len(nodes)
		Walk(def.Body, func(e *Expr) bool {
			nodes = append(nodes, e)
			return true
		})
		slices.Reverse(nodes[first:])
	}
	for changed := true; changed; {
		changed = false
		for _, e := range nodes {
			if level := levelOf(e); level > e.Level {
				e.Level, changed = level, true
			}
		}
	}
}

// String names the level as error messages do.
func (l Level) String() string {
	return [...]string{"a constant", "a state function", "an action", "a temporal formula"}[l]
}
