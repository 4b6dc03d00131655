// Package eval is the meaning of a model: TLC's order of evaluation and its errors, with unbounded integers.
//
// An expression is compiled once into Go closures. Calls are inlined, and each variable and bound name is
// a cell whose address the closures hold, so nothing is looked up or allocated to run them. The price is
// that compiled code belongs to one goroutine. A failure unwinds by panic to the entry point, which returns it.
package eval

import (
	"context"
	"errors"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// The limits, past which a result is Unsupported.
const (
	// MaxSize is the most members of a set, function or sequence that is written out.
	MaxSize = 2_000_000
	// MaxDepth is the deepest nesting of recursive calls.
	MaxDepth = 20_000
	// MaxBits is the longest integer.
	MaxBits = 1 << 20

	maxCode = 3_000_000 // closures compiled for one expression
)

// Evaluator evaluates the expressions of one instance, on one goroutine.
type Evaluator struct {
	// Print receives what the spec prints. It may be nil.
	Print func(value.Value)
	// Pace, if set, is called after about each millisecond of work. It may block, but not use the evaluator.
	Pace func()
	// Horizon, if it is set before anything is evaluated, is where an enumeration of Nat or Int stops. What the evaluator
	// says is then only a guess, and it replays no trace.
	Horizon int64
	// Reached, if it is set before anything is evaluated, is given the expressions that are.
	Reached Reached

	ctx      context.Context
	instance *core.Instance
	names    *value.Names
	scout    *Evaluator // lists candidates for ENABLED, in the midst of an evaluation by this one
	isScout  bool
	shared   *Run // nil until it is needed

	analysis   analysis
	passing    core.Passing[env]
	constants  map[*core.Expr]*value.Value // closed constant expressions, once evaluated
	typed      *typed
	typedAsked int
	unmixed    *unmixed
	actions    *actionTable
	searches   map[searchKey]*search
	lastSearch *search

	constraint, actionConstraint *Compiled

	stack    []value.Value // the parts of the values that are being built
	work     uint64        // loop iterations and calls so far
	pollAt   uint64
	deadline uint64
	polls    int
	depth    int
	cells    int
	memoRoom int
}

// New returns an evaluator that stops, with the context's error, when ctx ends.
func New(ctx context.Context, instance *core.Instance) *Evaluator {
	return &Evaluator{
		ctx:      ctx,
		instance: instance,
		names:    instance.Names,
		analysis: analysis{exprs: map[*core.Expr]*facts{}, defs: map[*core.Def]*facts{}, open: map[*core.Def]int{}},
		passing: core.Passing[env]{Operator: func(c env, l *core.Local) (*core.Def, env) {
			return c.callee(&core.Expr{Op: core.OpRef, Local: l})
		}},
		constants: map[*core.Expr]*value.Value{},
		searches:  map[searchKey]*search{},
		memoRoom:  tuning.MemoRoom,
		unmixed:   new(unmixed),
	}
}

// Instance is what the evaluator was made for.
func (ev *Evaluator) Instance() *core.Instance { return ev.instance }

// Value evaluates a closed expression of constant level.
func (ev *Evaluator) Value(e *core.Expr) (value.Value, error) { return ev.Compile(e).Eval(nil, nil) }

// Compiled is an expression that is ready to be evaluated in many states.
type Compiled struct {
	expr  *core.Expr
	env   env
	cells []*cell
	value operand
	test  test
}

// Compile prepares e, in which locals are free. The work is done on first use.
func (ev *Evaluator) Compile(e *core.Expr, locals ...*core.Local) *Compiled {
	c := &Compiled{expr: e, env: ev.newEnv(), cells: make([]*cell, len(locals))}
	for i, local := range locals {
		c.env, c.cells[i] = c.env.bind(local)
	}
	return c
}

// Eval evaluates the expression, with args for its locals. State and next may be nil if it does not read them.
// A set that is infinite or has over 4,096 members may be returned unlisted (see value.IsPlain);
// such a value must stay on the evaluator's goroutine.
func (c *Compiled) Eval(state, next core.State, args ...value.Value) (v value.Value, err error) {
	ev := c.env.ev
	defer ev.catch(ev.mark(), &err)
	if c.value.at == nil {
		c.value = c.env.value(c.expr)
	}
	c.load(state, next, args)
	return ev.listSmall(c.expr, c.value.get()), nil
}

// Plain is Eval with every set listed, up to MaxSize.
func (c *Compiled) Plain(state, next core.State, args ...value.Value) (v value.Value, err error) {
	if v, err = c.Eval(state, next, args...); err != nil || value.IsPlain(v) {
		return v, err
	}
	ev := c.env.ev
	defer ev.catch(ev.mark(), &err)
	return ev.plain(c.expr, v), nil
}

// Holds is Eval for an expression that must be a Boolean.
func (c *Compiled) Holds(state, next core.State, args ...value.Value) (holds bool, err error) {
	ev := c.env.ev
	defer ev.catch(ev.mark(), &err)
	if c.test == nil {
		c.test = c.env.test(c.expr)
	}
	c.load(state, next, args)
	return c.test(), nil
}

func (c *Compiled) load(state, next core.State, args []value.Value) {
	c.env.ev.tick()
	c.env.now.load(state)
	c.env.next.load(next)
	for i, cell := range c.cells {
		cell.set(args[i])
	}
}

// Apply applies a first-order operator that evaluates all its operands, such as core.Union or core.Less.
// Its errors have no position.
func Apply(names *value.Names, op core.Op, args ...value.Value) (v value.Value, err error) {
	ev := &Evaluator{ctx: context.Background(), names: names}
	defer ev.catch(ev.mark(), &err)
	at := &core.Expr{Op: op}
	return ev.listSmall(at, ev.operate(at, args)), nil
}

// tick counts a unit of work, and now and then looks at the context.
func (ev *Evaluator) tick() {
	ev.work++
	if ev.work > ev.pollAt {
		ev.poll()
	}
}

// charge counts the work of copying so many values.
func (ev *Evaluator) charge(values int) { ev.work += uint64(values) / 8 }

//go:noinline
func (ev *Evaluator) poll() {
	if err := ev.ctx.Err(); err != nil {
		panic(interrupt{err})
	}
	if ev.deadline != 0 && ev.work > ev.deadline {
		panic(interrupt{ErrBudget})
	}
	ev.pollAt = ev.work + 1024
	if ev.polls++; ev.polls%32 == 0 && ev.Pace != nil {
		ev.Pace()
	}
}

// ErrBudget ends an evaluation that goes past its Budget.
var ErrBudget = errors.New("the evaluation took too many steps")

// Budget allows about so many more loop iterations and calls, over all evaluations. Zero lifts the limit.
// Unlike a time limit, it ends a run at the same point each time.
func (ev *Evaluator) Budget(work uint64) {
	if ev.deadline = 0; work > 0 {
		ev.deadline = ev.work + work
	}
}

// Work is the number of loop iterations and calls so far.
func (ev *Evaluator) Work() uint64 { return ev.work }

// descend counts a recursive call. The caller takes one from ev.depth when it returns.
func (ev *Evaluator) descend(at *core.Expr) {
	ev.tick()
	if ev.depth++; ev.depth > MaxDepth {
		refuse(at, "the recursion is more than %d calls deep; check that it ends", MaxDepth)
	}
}

func (ev *Evaluator) push(v value.Value) { ev.stack = append(ev.stack, v) }

// pop returns what was pushed since the stack had this length. It is valid until the next push.
func (ev *Evaluator) pop(length int) []value.Value {
	parts := ev.stack[length:]
	ev.stack = ev.stack[:length]
	return parts
}
