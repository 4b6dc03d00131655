package eval

import (
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// draft compiles e so that its value may be a value.Draft, which is valid until e is next evaluated.
func (c env) draft(e *core.Expr) operand {
	opened, home := c.open(e)
	if c.reads(e).fixed() {
		return c.value(e)
	}
	switch {
	case opened.Op == core.Except:
		return home.except(opened, new(value.Draft))
	case changesOneMember(opened):
		return home.changeOneMember(opened, new(value.Draft))
	}
	return c.value(e)
}

// build makes a bank fit to be read directly: it finishes the drafts, and notes all of a recorded state.
func (b *bank) build() {
	b.needAll()
	if b.drafts {
		for i, v := range b.values {
			if d, ok := v.(*value.Draft); ok {
				b.values[i] = value.Build(d)
			}
		}
	}
}

// changesOneMember says that e is `set \cup {v}` or `set \ {v}`.
func changesOneMember(e *core.Expr) bool {
	return (e.Op == core.Union || e.Op == core.Diff) && e.Args[1].Op == core.SetLit && len(e.Args[1].Args) == 1
}

// changeOneMember builds its value unless it is given a draft.
func (c env) changeOneMember(e *core.Expr, draft *value.Draft) operand {
	ev, base, member := c.ev, c.value(e.Args[0]), c.value(e.Args[1].Args[0])
	adds := e.Op == core.Union
	return computed(func() value.Value {
		set, v := base.get(), ev.plain(e, member.get())
		listed, ok := set.(*value.Set)
		if !ok || listed.Len() > 0 && listed.Elems()[listed.Len()-1].Kind() != v.Kind() || listed.Len() == MaxSize {
			return ev.operateOnSets(e, []value.Value{set, value.NewSet(v)})
		}
		ev.charge(listed.Len())
		ev.requireComparable(e, listed, v)
		switch {
		case draft != nil && adds:
			return draft.With(listed, v)
		case draft != nil:
			return draft.Without(listed, v)
		case adds:
			return listed.With(v)
		}
		return listed.Without(v)
	})
}

// probe compiles an expression whose value is only looked for in a set. A tuple or a record is then
// valid only until e is next evaluated, and must be passed through own before it goes anywhere else.
func (c env) probe(e *core.Expr) (key operand, own func(value.Value) value.Value) {
	if e.Op != core.Tuple && e.Op != core.Record || c.reads(e).fixed() {
		return c.value(e), func(v value.Value) value.Value { return v }
	}
	var room value.Probe
	return c.record(e, room.Load), func(v value.Value) value.Value {
		f := v.(*value.Func)
		return value.FuncOn(f.Domain(), f.Vals())
	}
}
