package interp

// The parts of an action that give a variable its value.

import (
	"slices"

	"kinduct/encode/internal/sym"
	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/core"
)

// unassigned finds the variable to which e can give a value on the branch.
func (r *run) unassigned(e *core.Expr, en *env, br branch) (slot int, ok bool) {
	if e, en = r.resolve(e, en); r.from != nil {
		if e.Op != core.Prime {
			return 0, false
		}
		e, _ = r.resolve(e.Args[0], en)
	}
	slot, ok = r.slot(e)
	return slot, ok && br.state.Values[slot] == nil
}

func assign(br branch, slot int, v *sym.Value) []branch {
	br.state = &State{Values: slices.Clone(br.state.Values)}
	br.state.Values[slot] = v
	return []branch{br}
}

// assignment runs x' = e, x' \in S or x' \subseteq S.
func (r *run) assignment(slot int, e *core.Expr, en *env, br branch) []branch {
	source := e.Args[1]
	if e.Op == core.Eq {
		v := sym.None
		r.on(br, func() { v = r.eval(source, en) })
		if r.choices != nil && r.from != nil {
			v = r.Prune(v, r.from.Values[slot], br.guard)
		}
		return assign(br, slot, v)
	} else if e.Op == core.Subseteq {
		source = core.New(core.PowerSet, source)
	}
	// The members are only stored, so nothing is gained by taking them apart.
	width := br.width
	br.width = tuning.WidestRun
	return r.pick(source, en, br, func(br branch, x *sym.Value) []branch {
		br.width = width
		return assign(br, slot, x)
	})
}

// keep runs UNCHANGED e.
func (r *run) keep(e *core.Expr, en *env, br branch) []branch {
	inner, scope := r.resolve(e, en)
	if slot, ok := r.slot(inner); ok && r.from != nil && br.state.Values[slot] == nil {
		v := sym.None
		r.on(br, func() { v = r.eval(inner, scope) })
		return assign(br, slot, v)
	} else if inner.Op != core.Tuple {
		return r.test(br, func() *smt.Term { return r.unchanged(e, en) })
	}
	branches := []branch{br}
	for _, part := range inner.Args {
		branches = r.then(branches, func(br branch) []branch { return r.keep(part, scope, br) })
	}
	return branches
}
