package lemma

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

// world is a state of one instance.
type world struct {
	id      int
	ev      *eval.Evaluator
	state   core.State
	members [][]member // by scope, once they are known
}

// term is an expression over the state and some variables. Its value is that in the current world, for the
// members at which the variables stand.
type term struct {
	expr *core.Expr
	*layout
	vars []*variable
	// owner is the term of which this one is a field or an entry.
	owner, key *term
	operands   []*term // of an operator or a pattern
	// transient says that it keeps no memo, since a variable of its changes its members in place.
	transient bool
	// direct marks a variable or one of its fields.
	direct bool
	// derived marks a term of the spec that is not a part of the state.
	derived bool
	pattern *pattern // that it fills

	literal  value.Value
	slot     int // which of its variable's names it is, for a name
	compiled map[*eval.Evaluator]*eval.Compiled
	memo     []memo
}

type memo struct {
	world int
	value value.Value
}

func (t *term) isConstant() bool { return len(t.vars) == 0 && t.expr.Level == core.ConstantLevel }

// in gives the term's value, or nil if it has none.
func (t *term) in(w *world) value.Value {
	switch {
	case t.literal != nil:
		return t.literal
	case t.expr.Op == core.LocalRef:
		v := t.vars[0]
		return v.members[v.at][t.slot]
	case t.expr.Op == core.VarRef:
		return w.state[t.expr.Var.Index]
	case len(t.vars) > 2, t.transient:
		return t.compute(w)
	}
	at := 0
	for _, v := range t.vars {
		at = at*len(v.members) + v.at
	}
	if at >= len(t.memo) {
		t.memo = append(t.memo, make([]memo, at+1-len(t.memo))...)
	}
	if t.memo[at].world != w.id {
		t.memo[at] = memo{w.id, t.compute(w)}
	}
	return t.memo[at].value
}

func (t *term) compute(w *world) value.Value {
	if t.owner != nil {
		return apply(t.owner.in(w), t.key.in(w))
	}
	compiled := t.compiled[w.ev]
	if compiled == nil {
		var locals []*core.Local
		for _, v := range t.vars {
			locals = append(locals, v.locals...)
		}
		if t.compiled == nil {
			t.compiled = map[*eval.Evaluator]*eval.Compiled{}
		}
		compiled = w.ev.Compile(t.expr, locals...)
		t.compiled[w.ev] = compiled
	}
	var args []value.Value
	for _, v := range t.vars {
		args = append(args, v.members[v.at]...)
	}
	result, err := compiled.Eval(w.state, nil, args...)
	if err != nil {
		return nil
	}
	return result
}

func varsOf(terms ...*term) []*variable {
	var vars []*variable
	for _, t := range terms {
		for _, v := range t.vars {
			if !slices.Contains(vars, v) {
				vars = append(vars, v)
			}
		}
	}
	return vars
}

// termKey identifies a term by what it is made of, so that each is made, and evaluated, once.
type termKey struct {
	op      core.Op
	literal value.Value
	pattern *pattern
	args    [tuning.PatternHoles]*term
}

func (m *Miner) intern(key termKey, build func() *term) *term {
	if m.terms[key] == nil {
		t := build()
		t.transient = slices.ContainsFunc(t.vars, func(v *variable) bool { return v.names[0].transient })
		m.terms[key] = t
	}
	return m.terms[key]
}

func (m *Miner) literal(v value.Value) *term {
	return m.intern(termKey{literal: v}, func() *term { return &term{expr: core.Literal(v), layout: &layout{sort: &sort{}}, literal: v} })
}

func (m *Miner) applied(owner, key *term, l *layout) *term {
	return m.intern(termKey{op: core.Apply, args: [tuning.PatternHoles]*term{owner, key}}, func() *term {
		return &term{
			expr: core.New(core.Apply, owner.expr, key.expr), layout: l, vars: varsOf(owner, key),
			owner: owner, key: key, direct: owner.direct && key.literal != nil,
		}
	})
}

func (m *Miner) operator(op core.Op, l *layout, args ...*term) *term {
	key := termKey{op: op}
	copy(key.args[:], args)
	return m.intern(key, func() *term {
		exprs := make([]*core.Expr, len(args))
		for i, arg := range args {
			exprs[i] = arg.expr
		}
		return &term{expr: core.New(op, exprs...), layout: l, vars: varsOf(args...), operands: slices.Clone(args)}
	})
}

func (m *Miner) filled(p *pattern, args ...*term) *term {
	key := termKey{pattern: p}
	copy(key.args[:], args)
	return m.intern(key, func() *term {
		with := map[*core.Local]*core.Expr{}
		for i, hole := range p.holes {
			with[hole] = args[i].expr
		}
		return &term{expr: core.Subst(p.expr, with), layout: p.layout, vars: varsOf(args...), operands: slices.Clone(args), pattern: p, derived: p.layout != nil}
	})
}

// termsOver lists the terms that atoms over some variables compare, and the simplest of them, which serve as
// keys and fill holes.
func (m *Miner) termsOver(vars []*variable) (terms, keys []*term) {
	roots := slices.Clone(m.roots)
	for _, v := range slices.Backward(vars) {
		roots = slices.Concat(v.names, roots)
	}
	for _, root := range roots {
		keys = m.expand(keys, root, nil)
	}
	for _, p := range m.functions {
		for _, v := range vars {
			if len(p.holes) == 1 && len(v.names) == 1 && p.sorts[0].is(v.names[0].sort) && m.sample(p, v) {
				roots = append(roots, m.filled(p, v.names[0]))
				if p.expr.Level == core.ConstantLevel {
					keys = append(keys, roots[len(roots)-1])
				}
			}
		}
	}
	var indexes []*term
	for _, v := range vars {
		if v.isIndex {
			indexes = append(indexes, v.names[len(v.names)-1])
		}
	}
	keys = append(keys, m.remainders(indexes)...)
	for _, root := range roots {
		terms = m.expand(terms, root, keys)
	}
	return append(terms, m.remainders(terms)...), keys
}

// isAlone says that no key has another variable than one.
func isAlone(v *variable, keys []*term) bool {
	return slices.Equal(varsOf(keys...), []*variable{v})
}

// remainders lists the places in a ring buffer of some counters that go on for ever: that of the entry which each has
// counted last, and that of the next.
func (m *Miner) remainders(counters []*term) (places []*term) {
	for _, root := range m.roots {
		root.walk(func(l *layout) {
			if l.entry == nil || l.ownDomain || !l.key.hasInt || !l.key.has(value.Int(0)) {
				return
			}
			for _, modulus := range l.key.sort.root().moduli {
				for _, t := range counters {
					if t.hasInt && t.isPlace() && (t.expr.Op == core.Len || len(t.scalars) > len(l.key.scalars) || !t.sort.is(l.key.sort) && t.direct) {
						before := m.operator(core.Sub, t.layout, t, m.literal(value.Int(1)))
						places = append(places, m.operator(core.Mod, l.key, before, m.mark(modulus)), m.operator(core.Mod, l.key, t, m.mark(modulus)))
					}
				}
			}
		})
	}
	return places
}

// expand adds a term and its parts to a list. It looks into functions at the keys.
func (m *Miner) expand(terms []*term, t *term, keys []*term) []*term {
	if len(terms) >= tuning.ScopeTerms || t.count == 0 || slices.Contains(terms, t) {
		return terms
	}
	terms = append(terms, t)
	for _, f := range t.fields {
		terms = m.expand(terms, m.applied(t, m.literal(f.key), f.layout), keys)
	}
	if keys == nil {
		return terms
	}
	if size := t.sort.root().size; t.member != nil && size != nil && m.isCompared(size) {
		terms = append(terms, m.sizeOf(t))
	}
	if t.entry == nil {
		return terms
	}
	if t.ownDomain {
		if t.notSequence {
			terms = append(terms, m.domainOf(t))
		} else {
			length := m.operator(core.Len, &layout{sort: ordered(t.layout.key.sort), count: 1, hasInt: true}, t)
			terms = m.expand(append(terms, length), m.applied(t, m.literal(value.Int(1)), t.entry), keys)
			terms = m.expand(terms, m.applied(t, length, t.entry), keys)
		}
	}
	for _, key := range t.namedKeys() {
		terms = m.expand(terms, m.applied(t, m.mark(key), t.entry), keys)
	}
	for _, key := range m.keysFor(t.layout.key, keys) {
		terms = m.expand(terms, m.applied(t, key, t.entry), keys)
		// With two variables, `j = i + 1` would take a literal and every pair of indexes.
		if key.expr.Op == core.LocalRef && key.vars[0].isIndex && !key.vars[0].isPair && key.vars[0].indexes(key, t) && isAlone(key.vars[0], keys) {
			terms = m.expand(terms, m.applied(t, m.operator(core.Add, key.layout, key, m.literal(value.Int(1))), t.entry), keys)
		}
	}
	return terms
}

// namedKeys lists the keys of a function that the spec singles out, as PlusCal does the process that it names.
func (l *layout) namedKeys() []*core.Expr {
	return slices.DeleteFunc(slices.Clone(l.sort.root().named), func(e *core.Expr) bool { return l.ownDomain || !l.key.has(e.Value) })
}

func (m *Miner) domainOf(t *term) *term {
	return m.operator(core.Domain, &layout{sort: setOf(t.layout.key.sort), count: 1, member: t.layout.key}, t)
}

// keysFor lists the terms that can be keys of a function: those of its sort, constants, and tuples of variables.
func (m *Miner) keysFor(l *layout, keys []*term) []*term {
	fit := slices.DeleteFunc(slices.Clone(keys), func(key *term) bool { return !key.meets(l) })
	for _, c := range m.marksOf(l) {
		if c.literal == nil && !l.isLimit(c) || c.literal != nil && c.literal.Kind() == value.KindString && m.scopeOf(l.sort) == nil {
			fit = append(fit, c)
		}
	}
	if len(l.fields) < 2 || len(l.fields) > tuning.PatternHoles || l.fields[0].key != value.Value(value.Int(1)) {
		return fit
	}
	choices := make([][]*term, len(l.fields))
	for i, f := range l.fields {
		choices[i] = slices.DeleteFunc(slices.Clone(keys), func(key *term) bool { return !key.direct || !key.meets(f.layout) })
	}
	product(choices, func(args []*term) { fit = append(fit, m.operator(core.Tuple, l, args...)) })
	return fit
}

// product visits each way to take one item from every list. The slice that it passes is reused.
func product[T any](lists [][]T, visit func([]T)) {
	picks := make([]T, len(lists))
	var pick func(int)
	pick = func(i int) {
		if i == len(lists) {
			visit(picks)
			return
		}
		for _, picks[i] = range lists[i] {
			pick(i + 1)
		}
	}
	pick(0)
}

// sample finds the layout of a pattern, with a variable in its hole if it has one, and says that its values
// are scalars or sets of them.
func (m *Miner) sample(p *pattern, vars ...*variable) bool {
	if p.layout == nil {
		p.layout = &layout{sort: p.result}
		var args []*term
		for _, v := range vars {
			args = append(args, v.names[0])
		}
		t := m.filled(p, args...)
		for _, w := range spread(m.worlds, 60) {
			m.assignments(w, vars, func() {
				if v := t.in(w); v != nil {
					p.layout.observe(v)
				}
			})
		}
	}
	l := p.layout
	return len(l.scalars) > 0 && l.records == 0 || l.member != nil && len(l.member.scalars) > 0
}

// spread picks about n items, evenly.
func spread[T any](items []T, n int) []T {
	var picked []T
	for i := 0; i < len(items); i += 1 + len(items)/n {
		picked = append(picked, items[i])
	}
	return picked
}
