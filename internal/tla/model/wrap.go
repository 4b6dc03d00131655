package model

// Under Op <- New, a call of Op in New is a call of New. If it passes on New's own parameters, as in
// New(n) == Op(n) /\ Extra, that recursion can never end. Such a New is a wrapper, and calls the original.

import (
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/source"
)

// maxUnfolded ends the look into a recursion that an earlier override has made, and that is not marked yet.
const maxUnfolded = 1000

// keepOriginal makes a wrapper call a copy of the definition that it is about to replace.
func (r *replacer) keepOriginal(s, with *symbol, at source.Pos) {
	if _, moves := r.pending[s.def]; moves || with.def == nil || len(s.leading)+len(with.leading) > 0 || !wraps(with.def, s.def) {
		return
	}
	original := new(*s.def)
	r.symbols = append(r.symbols, &symbol{name: s.name, def: original})
	core.Walk(with.def.Body, func(e *core.Expr) bool {
		if e.Def == s.def {
			e.Def = original
		}
		return true
	})
	r.warnf(at, "%s replaces %s and also calls it; that call is taken to mean the original, since it would never end", with.name, s.name)
}

// wraps says that the body of wrapper names def, and that each such use would come back to wrapper with nothing changed.
func wraps(wrapper, def *core.Def) bool {
	names := func(e *core.Expr) (found bool) {
		core.Walk(e, func(e *core.Expr) bool {
			found = found || e.Def == def
			return !found
		})
		return found
	}
	isParam := func(arg *core.Expr, param *core.Local) bool { return arg.Local == param && len(arg.Args) == 0 }
	unfolded := 0
	var repeats func(e *core.Expr) bool
	repeats = func(e *core.Expr) bool {
		switch {
		case !names(e):
			return true
		case e.Def == def:
			return e.Op == core.Call && slices.EqualFunc(e.Args, wrapper.Params, isParam)
		}
		switch e.Op {
		case core.Call, core.Let:
			body, unfolds := core.Unfold(e)
			unfolded++
			return unfolds && unfolded < maxUnfolded && repeats(body)
		case core.Func, core.RecFunc, core.Prime, core.Unchanged, core.Enabled, core.Refused, core.OpRef:
			// There the use may be at another key, in another state, or with other arguments.
			return false
		}
		return !slices.ContainsFunc(e.Args, func(arg *core.Expr) bool { return !repeats(arg) })
	}
	counts := false // registers can end any recursion
	core.WalkCalls(wrapper.Body, func(e *core.Expr) bool {
		counts = counts || e.Op == core.RunSet
		return e.Def != def
	})
	return names(wrapper.Body) && !counts && repeats(wrapper.Body)
}
