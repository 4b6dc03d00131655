package eval

import (
	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// function is a Func or a RecFunc that is applied without being built: as in TLC, its body is evaluated only
// at the keys that are asked for.
type function struct {
	copies[application]

	known   map[uint64][2]value.Value // keys and results, by the key's hash; nil if they are cheap to compute
	clock   clock
	knownAt uint64
}

type application struct {
	enter func(at *core.Expr, key value.Value)
	body  operand
}

func (c env) function(e *core.Expr) *function {
	key := site{e, c.scope}
	if c.functions[key] == nil {
		f := &function{clock: c.clock(c.reads(e))}
		f.ev, f.compile = c.ev, func() *application {
			inner, enter := c.bindKey(e)
			return &application{enter, inner.value(e.Args[1])}
		}
		if r := c.reads(e.Args[1]); (e.Op == core.RecFunc || r.has(loops)) && !r.has(runs) {
			f.known = map[uint64][2]value.Value{}
		}
		keep(&c.functions, key, f)
	}
	return c.functions[key]
}

func (f *function) apply(at *core.Expr, key value.Value) value.Value {
	hash, plain := value.Summary(key)
	if f.known == nil || !plain {
		return f.compute(at, key)
	}
	if now := f.clock.time(); now != f.knownAt || len(f.known) > MaxSize {
		clear(f.known)
		f.knownAt = now
	}
	if entry, ok := f.known[hash]; ok && value.Equal(entry[0], key) {
		return entry[1]
	}
	result := f.compute(at, key)
	f.known[hash] = [2]value.Value{key, result}
	return result
}

func (f *function) compute(at *core.Expr, key value.Value) value.Value {
	a := f.enter(at)
	defer f.leave()
	a.enter(at, key)
	return a.body.get()
}

// bindKey returns the scope of the body of a function, and the code that enters it at a key.
func (c env) bindKey(e *core.Expr) (env, func(at *core.Expr, key value.Value)) {
	inDomain := c.member(e, e.Args[0])
	if e.Op == core.RecFunc {
		c = c.with(binding{local: e.Local, site: site{e, c.scope}, self: true})
	}
	c, slot := c.bind(e.Bound[0])
	return c, func(at *core.Expr, key value.Value) {
		if !inDomain(key) {
			fail(at, "the function is applied to %s, which is not in its domain %s", brief(key), e.Args[0])
		}
		slot.set(key)
	}
}

// lazyFunc is a function as a value, when its domain is too large to list.
type lazyFunc struct {
	domain value.Value
	apply  func(at *core.Expr, key value.Value) value.Value
	text   func() string
}

func (*lazyFunc) Kind() value.Kind { return value.KindFunc }
func (f *lazyFunc) String() string { return f.text() }

func (c env) lazyFunction(e *core.Expr) *lazyFunc {
	frozen := c.freeze(e)
	return &lazyFunc{domain: frozen.value(e.Args[0]).get(), apply: frozen.function(e).apply, text: e.String}
}

func (ev *Evaluator) tabulate(domain *value.Set, at func(value.Value) value.Value) *value.Func {
	start := len(ev.stack)
	for _, key := range domain.Elems() {
		ev.tick()
		ev.push(at(key))
	}
	return value.FuncOn(domain, ev.pop(start))
}

func (c env) tabulation(e *core.Expr) func() value.Value {
	ev, domain := c.ev, c.domain(e.Args[0])
	inner, slot := c.bind(e.Bound[0])
	body := inner.value(e.Args[1])
	at := func(key value.Value) value.Value {
		slot.set(key)
		return body.get()
	}
	table := func(set value.Value) value.Value { return ev.tabulate(ev.toSet(e, set), at) }
	return c.eagerOrLazy(e, domain, table, func(value.Value) value.Value { return c.lazyFunction(e) })
}

// recursiveTabulation leaves the function lazy if it has no value at some key, which may never be asked for.
func (c env) recursiveTabulation(e *core.Expr) func() value.Value {
	ev, domain, f := c.ev, c.domain(e.Args[0]), c.function(e)
	at := func(key value.Value) value.Value { return f.apply(e, key) }
	return func() (table value.Value) {
		if set, listed := domain.get().(*value.Set); listed && f.active == 0 {
			if ev.attempt(func() { table = ev.tabulate(set, at) }) == nil {
				return table
			}
		}
		return c.lazyFunction(e)
	}
}

func (c env) application(e *core.Expr) operand {
	ev := c.ev
	if literal, home := c.open(e.Args[0]); literal.Op == core.Func || literal.Op == core.RecFunc {
		return home.pointwise(e, literal, c.value(e.Args[1]))
	}
	if entry, ok := c.ownRow(e); ok {
		return entry
	}
	base, place := c.value(e.Args[0]), 0
	if field, ok := e.Args[1].Value.(*value.Atom); ok && e.Args[1].Op == core.Lit {
		return computed(func() value.Value {
			v := base.get()
			if f, ok := v.(*value.Func); ok {
				if keys := f.Keys(); place < len(keys) {
					if k, ok := keys[place].(*value.Atom); ok && k == field {
						return f.Vals()[place]
					}
				}
				place = max(0, f.Domain().Index(field))
			}
			return ev.apply(e, v, field)
		})
	}
	key, own := c.probe(e.Args[1])
	return computed(func() value.Value {
		v, k := base.get(), key.get()
		if f, ok := v.(*value.Func); ok {
			if i := f.Domain().Index(k); i >= 0 {
				return f.Vals()[i]
			}
		}
		return ev.apply(e, v, own(k))
	})
}

// pointwise compiles the application of a function that is written out. A small constant one is built once.
func (c env) pointwise(at, literal *core.Expr, key operand) operand {
	ev, f := c.ev, c.function(literal)
	if r := c.reads(literal); literal.Op == core.RecFunc || !r.fixed() || r.has(prints) {
		return computed(func() value.Value { return f.apply(at, key.get()) })
	}
	var table value.Value
	uses, domain, whole := 0, c.value(literal.Args[0]), c.value(literal)
	build := func() {
		if sizeBound(literal, domain.get()) <= tuning.SmallSet {
			table = whole.get()
		}
	}
	return computed(func() value.Value {
		if table != nil {
			return ev.apply(at, table, key.get())
		}
		if uses++; uses == 64 && ev.attempt(build) != nil {
			table = nil
		}
		return f.apply(at, key.get())
	})
}

// apply is `v[key]`.
func (ev *Evaluator) apply(at *core.Expr, v, key value.Value) value.Value {
	if f, ok := v.(*lazyFunc); ok {
		return f.apply(at, key)
	}
	f := ev.toFunc(at, v)
	result, ok := f.At(ev.plain(at, key))
	switch {
	case ok:
	case f.IsRecord() && key.Kind() == value.KindString:
		fail(at, "the record %s has no field %s", brief(f), key)
	default:
		fail(at, "the function %s is applied to %s, which is not in its domain", brief(f), brief(key))
	}
	return result
}

func (ev *Evaluator) toFunc(at *core.Expr, v value.Value) *value.Func {
	switch f := v.(type) {
	case *value.Func:
		return f
	case *lazyFunc:
		return ev.tabulate(ev.toSet(at, f.domain), func(key value.Value) value.Value { return f.apply(at, key) })
	}
	failKind(at, "a function", v)
	return nil
}

// except leaves a function as it is if the key is outside its domain, as TLC does.
// It builds its value unless it is given a draft.
func (c env) except(e *core.Expr, draft *value.Draft) operand {
	ev, base := c.ev, c.value(e.Args[0])
	key, own := c.probe(e.Args[1])
	inner, old := c.bind(e.Bound[0])
	compile := inner.value
	if draft != nil {
		compile = inner.draft
	}
	update := compile(e.Args[2])
	return computed(func() value.Value {
		v, k := base.get(), key.get()
		f, ok := v.(*value.Func)
		if !ok {
			if lazy, ok := v.(*lazyFunc); ok {
				if k = own(k); !ev.contains(e, lazy.domain, k) {
					return lazy
				}
				old.set(lazy.apply(e, k))
				return ev.override(lazy, k, value.Build(update.get()))
			}
			failKind(e, "a function", v)
		}
		i := f.Domain().Index(k)
		if i < 0 {
			k = ev.plain(e, k)
			if i = f.Domain().Index(k); i < 0 {
				ev.requireComparable(e, f.Domain(), k)
				return f
			}
		}
		ev.charge(f.Len())
		old.set(f.Vals()[i])
		if draft != nil {
			return draft.Replace(f, i, update.get())
		}
		return f.Replace(i, update.get())
	})
}

func (ev *Evaluator) override(f *lazyFunc, key, v value.Value) *lazyFunc {
	return &lazyFunc{
		domain: f.domain,
		apply: func(at *core.Expr, k value.Value) value.Value {
			if value.Equal(ev.plain(at, k), ev.plain(at, key)) {
				return v
			}
			return f.apply(at, k)
		},
		text: func() string { return "[" + f.text() + " EXCEPT ![" + key.String() + "] = " + v.String() + "]" },
	}
}
