package eval

// An action is compiled to a backtracking search for the values of its primed variables, from left to right
// as in TLC. Each part is given the code that follows it, and calls that once for each way in which it can
// be true. The first x' = e or x' \in S that is reached assigns x', and later ones test it. An initial
// predicate does the same with x.

import (
	"math/bits"
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// step runs the rest of a search. It returns true to end the search.
type step = func() bool

// act compiles e, to be followed by rest.
func (c env) act(e *core.Expr, rest step) step { return marking(c.ev, e, c.unmarkedAct(e, rest)) }

func (c env) unmarkedAct(e *core.Expr, rest step) step {
	c.count(e)
	if !c.search.canAssign(c.reads(e)) && !c.repeats(e) {
		return then(c.guard(e), rest)
	}
	switch e.Op {
	case core.Let:
		return c.with(binding{defs: e.Defs}).act(e.Args[0], rest)
	case core.LocalRef:
		if b := c.lookup(e); b.expr != nil {
			return c.in(b.scope).act(b.expr, rest)
		}
	case core.Call, core.CallParam:
		def, home := c.callee(e)
		compile := func() step { return c.enter(def, home, e.Args).act(def.Body, rest) }
		if c.inlines(def) {
			return compile()
		}
		return unfold(c, e, compile)
	case core.And:
		return c.conjunction(e.Args, rest)
	case core.Or:
		return c.unlessAssigned(e, rest, func() step { return c.search.either(c.acts(e.Args, rest)) })
	case core.Exists:
		body := func(inner env) step { return inner.act(e.Args[1], rest) }
		return c.unlessAssigned(e, rest, func() step { return c.exists(e, body) })
	case core.Forall:
		return c.unlessAssigned(e, rest, func() step { return c.forall(e, rest) })
	case core.Implies:
		return conditional(c.test(e.Args[0]), c.act(e.Args[1], rest), rest)
	case core.If:
		return conditional(c.test(e.Args[0]), c.act(e.Args[1], rest), c.act(e.Args[2], rest))
	case core.Case:
		pick, arms := c.cases(e)
		steps := c.acts(arms, rest)
		return func() bool { return steps[pick()]() }
	case core.Eq, core.In, core.Subseteq:
		if slot, index := c.assignee(e.Args[0]); slot != nil {
			return c.assignment(e, slot, index, rest)
		}
	case core.Apply:
		if f, home := c.open(e.Args[0]); f.Op == core.Func || f.Op == core.RecFunc {
			key := c.value(e.Args[1])
			return unfold(c, e, func() step { return home.actAt(e, f, key, rest) })
		}
	case core.Unchanged:
		return c.keepValues(e.Args[0], rest)
	case core.Square:
		return c.search.either([]step{c.act(e.Args[0], rest), c.keepValues(e.Args[1], rest)})
	case core.Angle:
		return c.act(e.Args[0], c.change(e.Args[1], rest))
	case core.Refused:
		if e.IsComposition() {
			return c.composedAction(e, rest)
		}
	}
	return then(c.test(e), rest)
}

func (c env) conjunction(es []*core.Expr, rest step) step {
	for _, e := range slices.Backward(es) {
		rest = c.act(e, rest)
	}
	return rest
}

func (c env) acts(es []*core.Expr, rest step) []step {
	steps := make([]step, len(es))
	for i, e := range es {
		steps[i] = c.act(e, rest)
	}
	return steps
}

func then(holds test, rest step) step { return func() bool { return holds() && rest() } }

func (c env) exists(e *core.Expr, compileBody func(env) step) step {
	inner, slot := c.bind(e.Bound[0])
	ev, domain, body := c.ev, c.domain(e.Args[0]), compileBody(inner)
	visit := func(v value.Value) bool {
		slot.set(v)
		return body()
	}
	inOrder := c.search.mode != random && !c.search.initial
	return func() bool {
		set := domain.get()
		listed, ok := set.(*value.Set)
		if !ok || !inOrder {
			return c.explore(e.Args[0], set, visit)
		}
		for _, v := range listed.Elems() {
			ev.tick()
			if slot.set(v); body() {
				return true
			}
		}
		return false
	}
}

// forall is a conjunction with a copy of the body for each member, since the search may come back to any of them.
func (c env) forall(e *core.Expr, rest step) step {
	ev, domain := c.ev, c.domain(e.Args[0])
	var members []value.Value
	var from func(i int) step
	from = func(i int) step {
		inner, slot := c.bind(e.Bound[0])
		body := unfold(c, e, func() step { return inner.act(e.Args[1], from(i+1)) })
		return func() bool {
			if i == len(members) {
				return rest()
			}
			slot.set(members[i])
			return body()
		}
	}
	first := from(0)
	return func() bool {
		members = ev.toSet(e.Args[0], domain.get()).Elems()
		return first()
	}
}

// actAt compiles the application of a function whose values are actions.
func (c env) actAt(at, f *core.Expr, key operand, rest step) step {
	inner, enter := c.bindKey(f)
	body := inner.act(f.Args[1], rest)
	return func() bool {
		enter(at, key.get())
		return body()
	}
}

// assignee returns the slot that `e = ...` can assign, if there is one.
func (c env) assignee(e *core.Expr) (slot *value.Value, index int) {
	if c.search.initial {
		return c.slotOf(e)
	}
	if e, c = c.open(e); e.Op != core.Prime {
		return nil, 0
	}
	return c.slotOf(e.Args[0])
}

// slotOf returns where the search puts its value for e, if e is a variable. A stand-in has the index -1.
func (c env) slotOf(e *core.Expr) (slot *value.Value, index int) {
	if e, c = c.open(e); e.Op == core.VarRef {
		return &c.search.state.values[e.Var.Index], e.Var.Index
	}
	return c.standIn(e), -1
}

// assignment compiles x = e, x \in e or x \subseteq e.
func (c env) assignment(e *core.Expr, slot *value.Value, index int, rest step) step {
	ev, s, state := c.ev, c.search, c.search.state
	holds := deferred(func() test { return c.test(e) })
	assign := func(v value.Value) bool {
		*slot = v
		state.unassigned--
		state.stamp++
		done := rest()
		*slot = nil
		state.unassigned++
		state.stamp++
		return done
	}
	if e.Op == core.Eq {
		compile := c.value
		if c.assignsPatches() {
			compile = func(e *core.Expr) operand { return c.promise(e, index) }
		} else if state.drafts && !c.isSecond {
			compile = c.draft
		}
		right := compile(e.Args[1])
		return func() bool {
			if *slot != nil {
				return holds() && rest()
			}
			v := right.get()
			if _, drafted := v.(*value.Draft); !drafted && !value.IsPlain(v) {
				v = ev.plain(e, v)
			}
			return (s.mode != replaying || value.Equal(v, c.target[index])) && assign(v)
		}
	}
	set := e.Args[1]
	if e.Op == core.Subseteq {
		set = &core.Expr{Op: core.PowerSet, Args: e.Args[1:], Pos: e.Pos}
	}
	if s.mode == replaying {
		has := c.member(e, set)
		return func() bool {
			return has(c.target[index]) && (*slot != nil && rest() || *slot == nil && assign(c.target[index]))
		}
	}
	domain := c.domain(set)
	return func() bool {
		if *slot != nil {
			return holds() && rest()
		}
		return c.explore(set, domain.get(), assign)
	}
}

// keepValues compiles UNCHANGED e.
func (c env) keepValues(e *core.Expr, rest step) step {
	var links []func(rest step) step
	var vars []int
	flush := func() {
		for group := range slices.Chunk(vars, 64) {
			links = append(links, func(rest step) step { return c.keepVariables(e, group, rest) })
		}
		vars = nil
	}
	for part, home := range c.parts(e) {
		if _, index := home.slotOf(part); index >= 0 {
			vars = append(vars, index)
			continue
		}
		flush()
		primed := &core.Expr{Op: core.Prime, Args: []*core.Expr{part}, Pos: e.Pos}
		same := &core.Expr{Op: core.Eq, Args: []*core.Expr{primed, part}, Pos: e.Pos}
		links = append(links, func(rest step) step { return home.act(same, rest) })
	}
	flush()
	for _, link := range slices.Backward(links) {
		rest = link(rest)
	}
	return rest
}

// keepVariables takes at most 64 variables.
func (c env) keepVariables(at *core.Expr, vars []int, rest step) step {
	ev, now, next, replays := c.ev, c.unchangedValues(), c.next, c.search.mode == replaying
	return func() bool {
		var assigned uint64
		holds := true
		for bit, i := range vars {
			if replays && !value.Equal(now[i], c.target[i]) {
				holds = false
			} else if next.values[i] == nil {
				next.values[i] = now[i]
				assigned |= 1 << (bit & 63)
			} else {
				holds = ev.equal(at, value.Build(now[i]), value.Build(next.values[i]))
			}
			if !holds {
				break
			}
		}
		count := bits.OnesCount64(assigned)
		next.unassigned -= count
		next.stamp++
		done := holds && rest()
		for ; assigned != 0; assigned &= assigned - 1 {
			next.values[vars[bits.TrailingZeros64(assigned)]] = nil
		}
		next.unassigned += count
		next.stamp++
		return done
	}
}
