package eval

import (
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// ownRow compiles the f[i][k] of f[i \in S] == [j \in T |-> ... f[i][k] ...]. The row f[i] cannot be built while it is
// being built, so just the one entry is computed, as by a function of the pair <<i, k>>.
func (c env) ownRow(e *core.Expr) (entry operand, ok bool) {
	row := e.Args[0]
	if row.Op != core.Apply || row.Args[0].Op != core.LocalRef {
		return entry, false
	}
	b := c.lookup(row.Args[0])
	if !b.self || b.expr.Args[1].Op != core.Func || !restates(row.Args[1], b.expr.Bound[0]) {
		return entry, false
	}
	f, i, k := c.in(b.scope).entries(b.expr), c.value(row.Args[1]), c.value(e.Args[1])
	return computed(func() value.Value { return f.apply(e, value.NewTuple(i.get(), k.get())) }), true
}

// restates says that e is a bound name, or a tuple of its parts.
func restates(e *core.Expr, bound *core.Local) bool {
	if e.Op == core.Tuple {
		return !slices.ContainsFunc(e.Args, func(part *core.Expr) bool { return part.Op != core.Apply || part.Args[0].Local != bound })
	}
	return e.Op == core.LocalRef && e.Local == bound
}

// entries is the function on pairs for a recursive function whose body is a function.
func (c env) entries(e *core.Expr) *function {
	row := e.Args[1]
	key := site{row, c.scope}
	if c.functions[key] == nil {
		r := c.reads(e)
		f := &function{clock: c.clock(r)}
		f.ev, f.compile = c.ev, func() *application {
			outer, enterRow := c.bindKey(e)
			inner, enterColumn := outer.bindKey(row)
			return &application{body: inner.value(row.Args[1]), enter: func(at *core.Expr, pair value.Value) {
				keys := pair.(*value.Func).Vals()
				enterRow(at, keys[0])
				enterColumn(at, keys[1])
			}}
		}
		if !r.has(runs) {
			f.known = map[uint64][2]value.Value{}
		}
		keep(&c.functions, key, f)
	}
	return c.functions[key]
}
