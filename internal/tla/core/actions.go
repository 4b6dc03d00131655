package core

// mostActions bounds how finely Next is split.
const mostActions = 200

// Actions splits a next-state relation into its disjuncts, through definitions and \E. Each is named for
// the innermost definition that it is the whole of.
func Actions(next *Expr) []Named {
	budget := mostActions
	return splitAction(Named{Name: "Next", Expr: next}, &budget)
}

func splitAction(action Named, budget *int) []Named {
	e := action.Expr
	var parts []Named
	switch {
	case *budget <= 0 || e.Level < ActionLevel:
	case e.Op == Or:
		*budget -= len(e.Args) - 1
		for _, arg := range e.Args {
			parts = append(parts, splitAction(Named{Name: action.Name, Expr: arg}, budget)...)
		}
	case e.Op == Exists || e.Op == Let:
		last := len(e.Args) - 1
		parts = splitAction(Named{Name: action.Name, Expr: e.Args[last]}, budget)
		for i, part := range parts {
			parts[i].Expr = e.With(append(e.Args[:last:last], part.Expr)...)
		}
	case e.Op == Call:
		if body, ok := Unfold(e); ok {
			parts = splitAction(Named{Name: e.Def.Name, Expr: body}, budget)
		}
	}
	if len(parts) > 1 {
		return parts
	} else if len(parts) == 1 {
		action.Name = parts[0].Name
	}
	return []Named{action}
}
