package interp

import "kinduct/internal/tla/core"

// mostActions bounds how finely Next is split.
const mostActions = 200

// Actions splits a next-state relation into its disjuncts, through definitions and \E. Each is named for
// the innermost definition that it is the whole of.
func Actions(next *core.Expr) []core.Named {
	budget := mostActions
	return split(core.Named{Name: "Next", Expr: next}, &budget)
}

func split(action core.Named, budget *int) []core.Named {
	e := action.Expr
	var parts []core.Named
	switch {
	case *budget <= 0 || e.Level < core.ActionLevel:
	case e.Op == core.Or:
		*budget -= len(e.Args) - 1
		for _, arg := range e.Args {
			parts = append(parts, split(core.Named{Name: action.Name, Expr: arg}, budget)...)
		}
	case e.Op == core.Exists || e.Op == core.Let:
		last := len(e.Args) - 1
		parts = split(core.Named{Name: action.Name, Expr: e.Args[last]}, budget)
		for i, part := range parts {
			parts[i].Expr = e.With(append(e.Args[:last:last], part.Expr)...)
		}
	case e.Op == core.Call:
		if body, ok := core.Unfold(e); ok {
			parts = split(core.Named{Name: e.Def.Name, Expr: body}, budget)
		}
	}
	if len(parts) > 1 {
		return parts
	} else if len(parts) == 1 {
		action.Name = parts[0].Name
	}
	return []core.Named{action}
}
