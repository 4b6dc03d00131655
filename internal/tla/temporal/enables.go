package temporal

import "kinduct/internal/tla/core"

// Enables says that the atom is ENABLED of the action, so that the action is false on every step from a state where
// the atom is. It is not so if ENABLED binds the variables of an instance.
func (a *Atom) Enables(action *Atom) bool {
	if a.Expr.Op != core.Enabled || len(a.Expr.Defs) > 0 {
		return false
	}
	step, _ := subscriptFirst(a.Expr.Args[0])
	return core.Equal(step, action.Expr)
}
