package eval

import (
	"math"
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// cell holds a bound variable. Its stamp grows with each change, which tells what was computed from it
// that it is stale.
type cell struct {
	value   value.Value
	stamp   uint64
	serial  int         // a cell that is bound inside another has a greater one
	pattern *core.Local // the variable, if it takes only tuples
}

func (c *cell) set(v value.Value) {
	c.value = v
	c.stamp++
	if c.pattern != nil {
		c.match()
	}
}

func (c *cell) match() {
	f, listed := c.value.(*value.Func)
	if parts := c.pattern.Parts; c.value.Kind() != value.KindFunc || listed && (!f.IsSeq() || f.Len() != parts) {
		fail(&core.Expr{Pos: c.pattern.Pos}, "%s is not a tuple of length %d, so it cannot be taken apart here", brief(c.value), parts)
	}
}

// bank holds a state. A variable with no value yet is nil.
type bank struct {
	values     core.State
	stamp      uint64
	unassigned int  // kept up only by a search
	drafts     bool // a value may be a value.Draft
	isNext     bool
	recorder   *recorder // nil unless what is read is noted
}

func (b *bank) load(state core.State) {
	if state != nil {
		copy(b.values, state)
		b.unassigned = 0
	} else if b.unassigned != len(b.values) {
		clear(b.values)
		b.unassigned = len(b.values)
	}
	b.stamp++
}

func (ev *Evaluator) newBank(isNext bool) *bank {
	n := len(ev.instance.Variables)
	return &bank{values: make(core.State, n), unassigned: n, isNext: isNext}
}

// unit is all the code that is compiled for one entry point.
type unit struct {
	ev   *Evaluator
	size int
	// guessAbove is the size of a domain above which likely members are tried first.
	guessAbove float64
	target     core.State // the state that a replay must reach
	patience   float64    // the size of the largest domain that this round of a replay enumerates
	postponed  bool       // the round left out a larger one
}

// frame says which states x and x' stand for. Priming an expression compiles it in another frame.
type frame struct {
	*unit
	now, next *bank
	search    *search // assigns variables, if this is the frame of an action
	primed    *frame
	isPrimed  bool
	isSecond  bool     // of the action after \cdot, whose values must not be drafts
	standIns  standIns // under ENABLED

	thunks    map[site]*thunk
	routines  map[site]*routine
	functions map[site]*function
}

// site is an expression in a scope.
type site struct {
	expr  *core.Expr
	scope *binding
}

// env is where an expression is compiled.
type env struct {
	*frame
	scope *binding
}

func (ev *Evaluator) newEnv() env {
	return env{frame: &frame{unit: &unit{ev: ev, guessAbove: MaxSize, patience: math.Inf(1)}, now: ev.newBank(false), next: ev.newBank(true)}}
}

func (c env) in(scope *binding) env { return env{c.frame, scope} }

func (c env) prime() env {
	if c.primed == nil {
		c.primed = &frame{unit: c.unit, now: c.next, next: c.ev.newBank(true), isPrimed: true, standIns: c.standIns}
	}
	return env{c.primed, c.scope}
}

// binding is a link of a scope. It holds the definitions of a LET, or gives a local one of three meanings:
// a cell, an expression to be evaluated in its own scope, or a parameter of a routine.
type binding struct {
	outer *binding
	defs  []*core.Def
	local *core.Local

	cell *cell
	site
	param *operand

	self  bool // the site is a recursive function, named inside its own body
	reads *reads
}

func (b *binding) find(local *core.Local) *binding {
	for b != nil && b.local != local {
		b = b.outer
	}
	return b
}

func (c env) with(b binding) env {
	b.outer = c.scope
	return c.in(&b)
}

func (c env) newCell() *cell {
	c.ev.cells++
	return &cell{serial: c.ev.cells}
}

func (c env) bind(local *core.Local) (env, *cell) {
	slot := c.newCell()
	if local.Parts > 0 {
		slot.pattern = local
	}
	return c.with(binding{local: local, cell: slot, reads: &reads{cells: []*cell{slot}}}), slot
}

// fix binds a local to a value for good.
func (c env) fix(local *core.Local, v value.Value) env {
	return c.with(binding{local: local, cell: &cell{value: v}, reads: &reads{}})
}

func (c env) lookup(at *core.Expr) *binding {
	b := c.scope.find(at.Local)
	if b == nil {
		refuse(at, "%s is not bound here", at.Local.Name)
	}
	return b
}

// callee returns the definition that a Call or a CallParam calls, and the place where it was defined.
func (c env) callee(e *core.Expr) (*core.Def, env) {
	for e.Def == nil {
		b := c.lookup(e)
		e, c = b.expr, c.in(b.scope)
	}
	if !e.Def.Local {
		return e.Def, c.in(nil)
	}
	for b := c.scope; b != nil; b = b.outer {
		if slices.Contains(b.defs, e.Def) {
			return e.Def, c.in(b)
		}
	}
	return e.Def, c.with(binding{defs: []*core.Def{e.Def}})
}

// enter returns the scope of the body of def, defined in home, when it is called here with args.
func (c env) enter(def *core.Def, home env, args []*core.Expr) env {
	for i, arg := range args {
		b := binding{site: site{arg, c.scope}}
		if arg.Op == core.LocalRef {
			b = *c.lookup(arg)
		}
		b.local = def.Params[i]
		home = home.with(b)
	}
	return home
}

// open looks through parameters, LETs and calls that are not recursive, to the expression that e stands for.
func (c env) open(e *core.Expr) (*core.Expr, env) {
	for {
		switch e.Op {
		case core.LocalRef:
			b := c.lookup(e)
			if b.expr == nil {
				return e, c
			}
			e, c = b.expr, c.in(b.scope)
		case core.Let:
			e, c = e.Args[0], c.with(binding{defs: e.Defs})
		case core.Call, core.CallParam:
			def, home := c.callee(e)
			if def.Recursive && (len(e.Args) > 0 || def.Body.Op != core.RecFunc) || c.standIn(e) != nil {
				return e, c
			}
			e, c = def.Body, c.enter(def, home, e.Args)
		default:
			return e, c
		}
	}
}

// freeze returns a copy of what e reads that will never change, for a lazy value to keep.
func (c env) freeze(e *core.Expr) env {
	c.now.build()
	c.next.build()
	frozen := c.ev.newEnv()
	frozen.now.load(c.now.values)
	frozen.next.load(c.next.values)
	frozen.isPrimed, frozen.standIns = c.isPrimed, c.standIns.snapshot()
	return frozen.in(c.freezeScope(e, map[site]*binding{}))
}

func (c env) freezeScope(e *core.Expr, done map[site]*binding) *binding {
	if scope, ok := done[site{e, c.scope}]; ok {
		return scope
	}
	frozen := c.in(nil)
	for _, local := range c.ev.analysis.of(e).locals {
		switch b := c.scope.find(local); {
		case b == nil:
		case b.cell != nil:
			frozen = frozen.fix(local, b.cell.value)
		case b.param != nil:
			var v value.Value
			if err := c.ev.attempt(func() { v = b.param.get() }); err != nil {
				failing := computed(func() value.Value { panic(err) })
				frozen = frozen.with(binding{local: local, param: &failing, reads: &reads{}})
			} else {
				frozen = frozen.fix(local, v)
			}
		default:
			scope := c.in(b.scope).freezeScope(b.expr, done)
			frozen = frozen.with(binding{local: local, site: site{b.expr, scope}, self: b.self})
		}
	}
	done[site{e, c.scope}] = frozen.scope
	return frozen.scope
}
