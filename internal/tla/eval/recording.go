package eval

// Code that is compiled in a recording frame notes all that it reads of the state, as narrowly as it can.
//
// The frame's bank starts each run empty, and a variable gets into it only by being noted whole. So code that knows
// nothing of recording either sees what is noted or fails. Three things are done more narrowly. A path such as
// x[i].f is noted as that part alone, and so is `e \in x`. And where x' is x with a small change, it is assigned a
// patch, and x is not read unless x' is.

import (
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/delta"
	"kinduct/internal/tla/value"
)

// recorder stands behind a bank.
type recorder struct {
	*delta.Reader
	polls uint64
	kept  core.State // for each variable, the promise that it is unchanged
}

// forget starts a run.
func (b *bank) forget() {
	clear(b.values)
	b.stamp++
}

// need notes a whole variable.
func (b *bank) need(index int) value.Value {
	if b.values[index] == nil {
		b.values[index] = b.recorder.Variable(index).Note()
	}
	return b.values[index]
}

// needAll is for code that is about to read the bank itself.
func (b *bank) needAll() {
	if b.recorder != nil {
		for i := range b.values {
			b.need(i)
		}
	}
}

// unchangedValues is what UNCHANGED assigns to each variable.
func (c env) unchangedValues() core.State {
	if c.assignsPatches() {
		return c.now.recorder.kept
	}
	return c.now.values
}

// assignsPatches is false under ENABLED, which has noted the whole state.
func (c env) assignsPatches() bool { return c.now.recorder != nil && c.next.drafts }

// locate compiles a path into a variable, or returns nil if e is none. The probe may be nil too.
func (c env) locate(e *core.Expr) func() *delta.Probe {
	if c.now.recorder == nil {
		return nil
	}
	e, c = c.open(e)
	if e.Op == core.VarRef {
		return func() *delta.Probe { return c.now.recorder.Variable(e.Var.Index) }
	}
	if e.Op != core.Apply && e.Op != core.Domain {
		return nil
	}
	base := c.locate(e.Args[0])
	switch {
	case base == nil:
		return nil
	case e.Op == core.Apply:
		return keyed(base, c.value(e.Args[1]), (*delta.Probe).At)
	}
	return domainOf(base)
}

func keyed(base func() *delta.Probe, key operand, child func(*delta.Probe, value.Value) *delta.Probe) func() *delta.Probe {
	return func() *delta.Probe {
		if p := base(); p != nil {
			if k := key.get(); value.IsPlain(k) {
				return child(p, k)
			}
		}
		return nil
	}
}

func domainOf(base func() *delta.Probe) func() *delta.Probe {
	return func() *delta.Probe {
		if p := base(); p != nil {
			return p.Domain()
		}
		return nil
	}
}

func note(locate func() *delta.Probe) value.Value {
	if p := locate(); p != nil && p.Value() != nil {
		return p.Note()
	}
	return nil
}

// noted compiles a value that is a variable, a path into one, or the length of that.
// Where the probe has no answer, the usual code decides what that means.
func (c env) noted(e *core.Expr) (o operand, ok bool) {
	if c.now.recorder == nil {
		return o, false
	}
	usual := deferred(func() func() value.Value { return c.compound(e).get })
	switch e.Op {
	case core.VarRef:
		return operand{&c.now.values[e.Var.Index], func() value.Value { return c.now.need(e.Var.Index) }}, true
	case core.Apply, core.Domain, core.Filter, core.Cardinality:
		if path := c.question(e); path != nil {
			return computed(func() value.Value {
				if v := note(path); v != nil {
					return v
				}
				return usual()
			}), true
		}
	case core.Len:
		if path := c.locate(e.Args[0]); path != nil {
			path = domainOf(path)
			return computed(func() value.Value {
				if keys, ok := note(path).(*value.Set); ok && keys.Equal(value.Range(1, int64(keys.Len()))) {
					return value.FromInt(int64(keys.Len()))
				}
				return usual()
			}), true
		}
	}
	return o, false
}

// notedTest compiles `a \in path` or a quantifier over a path, and anything else in the usual way.
func (c env) notedTest(e *core.Expr, how manner, compile func() test) test {
	var probe func() *delta.Probe
	switch {
	case c.now.recorder == nil:
	case e.Op == core.In:
		if set := c.locate(e.Args[1]); set != nil {
			probe = keyed(set, c.value(e.Args[0]), (*delta.Probe).Has)
		}
	case e.Op == core.Exists:
		probe = c.census(e, delta.Any, how)
	default:
		probe = c.census(e, delta.All, how)
	}
	if probe == nil {
		return compile()
	}
	usual := deferred(compile)
	return func() bool {
		if answer, ok := note(probe).(value.Bool); ok {
			return bool(answer)
		}
		return usual()
	}
}

// promise compiles the next value of a variable: a patch if it can be one, and otherwise the value.
func (c env) promise(e *core.Expr, index int) operand {
	patch, usual := c.patch(e, index), deferred(func() func() value.Value { return c.value(e).get })
	return computed(func() value.Value {
		if p := patch(); p != nil {
			return value.Promised(promise{p})
		}
		return usual()
	})
}

// promise is a patch in the place of a next value.
type promise struct{ *delta.Patch }

func (p promise) Keep() value.Value { return p.Note() }

func noPatch() *delta.Patch { return nil }

// patch compiles e as a change to a variable. The code returns nil if it is none.
func (c env) patch(e *core.Expr, index int) func() *delta.Patch {
	if !slices.Contains(c.reads(e).vars, index) {
		return noPatch
	}
	c.count(e)
	switch e, c := c.open(e); e.Op {
	case core.VarRef:
		return func() *delta.Patch { return c.now.recorder.Patch(index) }
	case core.If:
		cond, then, otherwise := c.test(e.Args[0]), c.patch(e.Args[1], index), c.patch(e.Args[2], index)
		return func() *delta.Patch {
			if cond() {
				return then()
			}
			return otherwise()
		}
	case core.Except:
		return amended(c.patch(e.Args[0], index), c.patchEntry(e))
	case core.Append:
		item := c.value(e.Args[1])
		return amended(c.patch(e.Args[0], index), func(p *delta.Patch) bool {
			v := item.get()
			return value.IsPlain(v) && p.Append(v)
		})
	case core.Union, core.Diff:
		base, members := e.Args[0], e.Args[1]
		if e.Op == core.Union && base.Op == core.SetLit {
			base, members = members, base
		}
		set := c.value(members)
		return amended(c.patch(base, index), func(p *delta.Patch) bool {
			s, listed := set.get().(*value.Set)
			return listed && value.IsPlain(s) && p.Include(s, e.Op == core.Union)
		})
	}
	return noPatch
}

func amended(base func() *delta.Patch, amend func(*delta.Patch) bool) func() *delta.Patch {
	return func() *delta.Patch {
		if p := base(); p != nil && amend(p) {
			return p
		}
		return nil
	}
}

// patchEntry compiles the clause of an EXCEPT. One with a longer path is an EXCEPT of @ that uses @ for nothing else.
func (c env) patchEntry(e *core.Expr) func(*delta.Patch) bool {
	key, right := c.value(e.Args[1]), e.Args[2]
	usesOld := func(part *core.Expr) bool { return slices.Contains(c.ev.analysis.of(part).locals, e.Bound[0]) }
	var change func(*delta.Patch) bool
	if right.Op == core.Except && right.Args[0].Op == core.LocalRef && usesOld(right.Args[0]) && !slices.ContainsFunc(right.Args[1:], usesOld) {
		change = c.patchEntry(right)
	} else {
		inner, old := c.bind(e.Bound[0])
		update, reads := inner.value(right), usesOld(right)
		change = func(p *delta.Patch) bool {
			if reads {
				old.set(p.Note())
			}
			v := update.get()
			return value.IsPlain(v) && p.Put(v)
		}
	}
	return func(p *delta.Patch) bool {
		k := key.get()
		if !value.IsPlain(k) {
			return false
		}
		entry := p.Entry(k)
		return entry != nil && change(entry)
	}
}
