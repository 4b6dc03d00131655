package eval

import (
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// operand is a compiled expression. Variables, bound names and constants are read in place, with no call.
type operand struct {
	at      *value.Value
	compute func() value.Value // used while *at is nil
}

func (o operand) get() (v value.Value) {
	if v = *o.at; v == nil {
		v = o.compute()
	}
	return
}

// nowhere is nil for good.
var nowhere value.Value

func computed(f func() value.Value) operand { return operand{&nowhere, f} }

// deferred compiles on first use.
func deferred[T any](compile func() func() T) func() T {
	var run func() T
	return func() T {
		if run == nil {
			run = compile()
		}
		return run()
	}
}

func (c env) count(e *core.Expr) {
	c.ev.tick()
	if c.size++; c.size > maxCode {
		refuse(e, "the expression is too large once its calls are unfolded; check that its recursion ends")
	}
}

// value compiles e.
func (c env) value(e *core.Expr) operand {
	if c.ev.Reached != nil {
		return computed(marking(c.ev, e, c.unmarkedValue(e).get))
	}
	return c.unmarkedValue(e)
}

func (c env) unmarkedValue(e *core.Expr) operand {
	c.count(e)
	if o, ok := c.noted(e); ok {
		return o
	}
	switch e.Op {
	case core.Lit:
		return operand{at: &e.Value}
	case core.VarRef:
		return c.variable(e)
	case core.LocalRef:
		return c.local(e)
	case core.Let:
		return c.with(binding{defs: e.Defs}).value(e.Args[0])
	case core.Prime:
		return c.prime().value(e.Args[0])
	}
	if r := c.reads(e); r.fixed() && !r.has(prints) {
		return c.once(e)
	}
	return c.compound(e)
}

func (c env) values(es []*core.Expr) []operand {
	operands := make([]operand, len(es))
	for i, e := range es {
		operands[i] = c.value(e)
	}
	return operands
}

func (c env) variable(e *core.Expr) operand {
	name := e.Var.Name
	if c.now.isNext {
		name += "'"
	}
	read := unknown(e, &c.now.values[e.Var.Index], name)
	if !c.now.drafts {
		return read
	}
	return computed(func() value.Value {
		*read.at = value.Build(read.get())
		return *read.at
	})
}

// unknown compiles the reading of a slot that a search may not have filled yet.
func unknown(at *core.Expr, slot *value.Value, name string) operand {
	return operand{slot, func() value.Value {
		panic(&Error{Pos: at.Pos, Message: name + " is read before it is given a value; put the conjunct that sets it first", unset: true})
	}}
}

func (c env) local(e *core.Expr) operand {
	switch b := c.lookup(e); {
	case b.cell != nil:
		return operand{at: &b.cell.value}
	case b.param != nil:
		param := b.param
		return computed(func() value.Value { return param.get() })
	case b.self:
		return computed(func() value.Value { return c.in(b.scope).lazyFunction(b.expr) })
	default:
		return c.in(b.scope).thunk(b.expr)
	}
}

// once compiles an expression whose value never changes. It is evaluated only if it is reached.
func (c env) once(e *core.Expr) operand {
	ev := c.ev
	at := ev.constants[e]
	if at == nil {
		at = new(value.Value)
		if len(ev.analysis.of(e).locals) == 0 {
			ev.constants[e] = at
		}
	}
	return operand{at, func() value.Value {
		ev.descend(e)
		*at = c.compound(e).get()
		ev.depth--
		return *at
	}}
}

// compound compiles an expression that is not a name or a literal.
func (c env) compound(e *core.Expr) operand {
	switch e.Op {
	case core.ConstRef:
		return c.constant(e)
	case core.Call, core.CallParam:
		return c.call(e)
	case core.And, core.Or, core.Not, core.Implies, core.Iff, core.Eq, core.In, core.Subseteq,
		core.Forall, core.Exists, core.Less, core.LessEq, core.Greater, core.GreaterEq,
		core.Unchanged, core.Enabled, core.Square, core.Angle:
		holds := c.logic(e, briefly)
		return computed(func() value.Value { return value.Bool(holds()) })
	case core.If:
		cond, then, otherwise := c.test(e.Args[0]), c.value(e.Args[1]), c.value(e.Args[2])
		return computed(func() value.Value {
			if cond() {
				return then.get()
			}
			return otherwise.get()
		})
	case core.Case:
		pick, arms := c.cases(e)
		operands := c.values(arms)
		return computed(func() value.Value { return operands[pick()].get() })
	case core.Choose, core.Filter, core.Map, core.Func, core.RecFunc, core.SelectSeq, core.Fold, core.BigUnion:
		return computed(remember(c, e, c.binder(e)))
	case core.Apply:
		return c.application(e)
	case core.Except:
		return c.except(e, nil)
	case core.Domain:
		if f, home := c.open(e.Args[0]); f.Op == core.RecFunc {
			return home.value(f.Args[0])
		}
	case core.Record, core.Tuple:
		return c.record(e, value.FuncOn)
	case core.RunGet:
		return c.runGet(e)
	case core.RunSet:
		return c.runSet(e)
	case core.Assert:
		return c.assertion(e)
	case core.Refused:
		if e.IsComposition() {
			holds := c.composedTest(e)
			return computed(func() value.Value { return value.Bool(holds()) })
		}
		return refusal(e, e.Value.(*value.Atom).Text())
	case core.OpRef:
		return refusal(e, "an operator is used as a value")
	case core.Always, core.Eventually, core.LeadsTo, core.WeakFair, core.StrongFair:
		return refusal(e, "a temporal formula has no value in a state or a step")
	}
	return computed(c.strict(e))
}

func refusal(e *core.Expr, reason string) operand {
	return computed(func() value.Value { panic(&Unsupported{Pos: e.Pos, Message: reason}) })
}

func (c env) constant(e *core.Expr) operand {
	if v := c.ev.instance.Values[e.Const]; v != nil {
		return operand{at: &v}
	}
	if e.Const.Value == nil {
		return refusal(e, "the constant "+e.Const.Name+" has no value")
	}
	return c.in(nil).value(e.Const.Value)
}

// cases returns the arms of a CASE, and a function that says which of them is the first to apply.
func (c env) cases(e *core.Expr) (pick func() int, arms []*core.Expr) {
	var guards []test
	for i := 0; i+1 < len(e.Args); i += 2 {
		guards, arms = append(guards, c.test(e.Args[i])), append(arms, e.Args[i+1])
	}
	other := len(e.Args)%2 == 1
	if other {
		arms = append(arms, e.Args[len(e.Args)-1])
	}
	return func() int {
		for i, guard := range guards {
			if guard() {
				return i
			}
		}
		if why, ok := e.Value.(*value.Atom); ok {
			fail(e, "%s", why.Text())
		} else if !other {
			fail(e, "no guard of this CASE is true, and it has no OTHER")
		}
		return len(guards)
	}, arms
}

func (c env) assertion(e *core.Expr) operand {
	holds, message := c.test(e.Args[0]), c.value(e.Args[1])
	return computed(func() value.Value {
		if !holds() {
			panic(&Error{Pos: e.Pos, Message: "Assert failed: " + message.get().String(), Assert: true})
		}
		return value.Bool(true)
	})
}

// record compiles a record or a tuple. Its parts are evaluated in source order, straight into their places.
func (c env) record(e *core.Expr, build func(*value.Set, []value.Value) *value.Func) operand {
	parts, domain := c.values(e.Args), keysOf(e)
	places, vals := make([]int, len(parts)), make([]value.Value, len(parts))
	for i := range places {
		if places[i] = i; e.Op == core.Record {
			places[i] = domain.Index(e.Fields[i])
		}
	}
	return computed(func() value.Value {
		for i, part := range parts {
			vals[places[i]] = part.get()
		}
		return build(domain, vals[:domain.Len()])
	})
}

// keysOf returns the domain of a record or a tuple, or of the members of a set of them.
func keysOf(e *core.Expr) *value.Set {
	if e.Op == core.Record || e.Op == core.RecordSet {
		return value.NewSet(e.Fields...)
	}
	return value.Range(1, int64(len(e.Args)))
}
