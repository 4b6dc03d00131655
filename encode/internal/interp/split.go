package interp

import "kinduct/internal/tla/core"

// Actions is core.Actions.
func Actions(next *core.Expr) []core.Named { return core.Actions(next) }
