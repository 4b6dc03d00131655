// A definition that compares two things, such as two logs, or two ballots by their number and then their owner, is an
// order of the spec's own. Lemmas need it between other things than those that the spec applies it to.

package lemma

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
)

// relation keeps a call that reads no state but its arguments, if those are two things or fields of two things.
func (h *harvest) relation(call *core.Expr) {
	if call.Def.Body.Level != core.ConstantLevel || call.Def.Local || len(call.Args) < 2 || len(h.predicates) >= tuning.HarvestPredicates {
		return
	}
	p := &pattern{isRelation: true, result: h.of(call)}
	var things []*core.Expr
	args := make([]*core.Expr, len(call.Args))
	for i, arg := range call.Args {
		thing, isField := arg, arg.Op == core.Apply && arg.Args[1].Op == core.Lit && len(call.Args) > 2
		if isField {
			thing = arg.Args[0]
		}
		at := slices.IndexFunc(things, func(other *core.Expr) bool { return core.Equal(other, thing) })
		if at < 0 {
			at, things = len(things), append(things, thing)
			p.holes, p.sorts = append(p.holes, &core.Local{Name: "x"}), append(p.sorts, h.of(thing))
		}
		if at > 1 || arg.Op == core.OpRef {
			return
		}
		if args[i] = core.Use(p.holes[at]); isField {
			args[i] = core.New(core.Apply, args[i], arg.Args[1])
			p.fields[at] = append(p.fields[at], sortField{arg.Args[1].Value, h.of(arg)})
		}
	}
	p.expr = call.With(args...)
	if len(things) == 2 && h.isNew(p) {
		h.predicates = append(h.predicates, p)
	}
}

// admits says that a term can fill a hole of a relation.
func (p *pattern) admits(hole int, t *term) bool {
	if p.fields[hole] == nil {
		return t.sort.is(p.sorts[hole])
	}
	return !slices.ContainsFunc(p.fields[hole], func(wanted sortField) bool {
		return !slices.ContainsFunc(t.fields, func(f layoutField) bool { return f.key == wanted.key && f.sort.is(wanted.sort) })
	})
}
