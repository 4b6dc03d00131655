package interp

import (
	"slices"

	"kinduct/encode/internal/sym"
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/core"
)

// extremum describes CHOOSE x \in S : \A y \in S : f(x) <= f(y), or its mirror image. Every finite set that
// is not empty has such a member, which is not a fact of the solver's logic.
type extremum struct {
	measure  *core.Expr // f(x)
	greatest bool
}

func (in *Interp) choose(e *core.Expr, en *env) *sym.Value {
	set := in.set(e.Args[0], en)
	ex, known := in.extrema[e]
	if !known {
		ex = extremumOf(e)
		in.extrema[e] = ex
	}
	if ex == nil {
		return in.Choose(set, in.predicate(e, en), nil)
	}
	if ex.measure.Op == core.LocalRef {
		if v := in.Extreme(set, ex.greatest); v != nil {
			return v
		}
	}
	return in.Choose(set, in.predicate(e, en), func(x *sym.Value) *smt.Term {
		measure := in.Number(in.eval(ex.measure, in.bind(en, e.Bound[0], x)))
		if ex.greatest {
			return in.Sub(in.Num(0), measure)
		}
		return measure
	})
}

func extremumOf(e *core.Expr) *extremum {
	all := unfolded(e.Args[1])
	if all.Op != core.Forall || !core.Equal(all.Args[0], e.Args[0]) {
		return nil
	}
	x, y, order := e.Bound[0], all.Bound[0], unfolded(all.Args[1])
	if order.Op == core.Not {
		order = core.Negate(order.Args[0])
	}
	if order.Op != core.LessEq && order.Op != core.GreaterEq {
		return nil
	}
	for i, mine := range order.Args {
		free := core.FreeLocals(mine)
		if slices.Contains(free, x) && !slices.Contains(free, y) &&
			core.Equal(core.Subst(mine, map[*core.Local]*core.Expr{x: core.Use(y)}), order.Args[1-i]) {
			return &extremum{measure: mine, greatest: (order.Op == core.GreaterEq) == (i == 0)}
		}
	}
	return nil
}

// unfolded substitutes for the calls and LETs at the top of e.
func unfolded(e *core.Expr) *core.Expr {
	for {
		inner, ok := core.Unfold(e)
		if !ok {
			return e
		}
		e = inner
	}
}
