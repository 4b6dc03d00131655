package interp

// A recursion that takes one member, element or number off an argument at each call is a fold, which Aggregate may
// encode at every size. That is shown by evaluating its body once, at any call on the way down:
//
//	F(S) == IF S = {} THEN base ELSE step(x, F(S \ {x}))     where x is CHOOSE x \in S : TRUE
//	F(s) == IF s = <<>> THEN base ELSE step(s, F(Tail(s)))   or with the last element taken off
//	F(i) == IF i <= k THEN base ELSE step(i, F(i - 1))       or with i = k, or upwards
//
// The other arguments must be passed on as they are, but for one that carries the result through tail calls. What is
// left of a set has no value here, so a step that reads it in any other way is refused, and the recursion is unfolded.

import (
	"slices"

	"kinduct/encode/internal/sym"
	"kinduct/internal/formula/smt"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

// summaries holds the state of the attempts under way.
type summaries struct {
	// readings give values to the expressions that have a meaning of their own within a step.
	readings []reading
	// failed holds the bodies that have no summary, until the outermost recursion is over.
	failed map[*core.Expr]bool
	bodies []*core.Expr
}

// reading is the value of an expression, or nil if it has its usual one.
type reading func(e *core.Expr, en *env) *sym.Value

// recurrence is a call of a recursive operator or function.
type recurrence struct {
	*Interp
	body   *core.Expr
	params []*core.Local
	args   []*thunk
	outer  *env
	// argsOf gives the arguments of an expression that is a call of the same recursion, or nil.
	argsOf func(e *core.Expr, en *env) []*core.Expr
	domain *core.Expr // of a function
	driver int        // the parameter that shrinks
	// carrier is the parameter that carries the result, or -1.
	carrier int
	// tails are the calls that the step ends in. Only of those is the carried argument all that matters.
	tails []*core.Expr
}

// read evaluates what a summary has a reading for, and a recursive call that has a summary. Otherwise it is nil.
func (in *Interp) read(e *core.Expr, en *env) *sym.Value {
	for _, reading := range in.summaries.readings {
		if v := reading(e, en); v != nil {
			return v
		}
	}
	switch {
	case e.Op == core.Call && e.Def.Recursive && len(e.Args) > 0:
		r := &recurrence{Interp: in, body: e.Def.Body, params: e.Def.Params}
		if _, r.outer = in.callee(e, en); !in.recursion.passing.ByValue(e.Def, r.outer, e.Args, en) {
			return nil
		}
		for _, arg := range e.Args {
			r.args = append(r.args, in.delay(arg, en))
		}
		r.argsOf = func(call *core.Expr, _ *env) []*core.Expr {
			if call.Op != core.Call || call.Def != e.Def {
				return nil
			}
			return call.Args
		}
		return r.summarise()
	case e.Op == core.Apply:
		f, inner := in.resolve(e.Args[0], en)
		if f.Op != core.RecFunc || f.Bound[0].Parts > 0 {
			return nil
		}
		self := in.opaque()
		r := &recurrence{Interp: in, body: f.Args[1], params: f.Bound[:1], args: []*thunk{in.delay(e.Args[1], en)}, outer: inner.with(f.Local, self), domain: f.Args[0]}
		r.argsOf = func(call *core.Expr, en *env) []*core.Expr {
			if call.Op != core.Apply || !in.isOpaque(call.Args[0], en, self) {
				return nil
			}
			return call.Args[1:]
		}
		return r.summarise()
	}
	return nil
}

// opaque makes a thunk whose evaluation is refused. Its level keeps what is made of it from being taken for a constant.
func (in *Interp) opaque() *thunk {
	return &thunk{expr: &core.Expr{Op: core.Refused, Value: in.Names.Str("a recursion is no fold")}, env: &env{}, level: core.ActionLevel}
}

func (in *Interp) isOpaque(e *core.Expr, en *env, t *thunk) bool {
	e, _ = in.resolve(e, en)
	return e == t.expr
}

func (in *Interp) valued(v *sym.Value) *thunk {
	return &thunk{fixed: result{value: v, fails: in.False}}
}

// branches finds the condition of a body and its two arms, under any LETs.
func branches(body *core.Expr) (conditional *core.Expr) {
	for body.Op == core.Let {
		body = body.Args[0]
	}
	if body.Op != core.If && (body.Op != core.Case || len(body.Args) != 3) {
		return nil
	}
	return body
}

func (r *recurrence) summarise() *sym.Value {
	s := &r.summaries
	if s.failed == nil || r.recursion.active.count == 0 && len(s.bodies) == 0 {
		s.failed = map[*core.Expr]bool{}
	}
	conditional := branches(r.body)
	if conditional == nil || s.failed[r.body] {
		return nil
	}
	// A sum of sums has a body twice. More is a recursion through another operator.
	if i := slices.Index(s.bodies, r.body); i >= 0 && slices.Contains(s.bodies[i+1:], r.body) {
		r.Refuse("a recursion is no fold")
	}
	s.bodies = append(s.bodies, r.body)
	defer func() { s.bodies = s.bodies[:len(s.bodies)-1] }()
	tested, tried := core.FreeLocals(conditional.Args[0]), false
	for r.driver = range r.params {
		var start result
		if r.params[r.driver].Arity > 0 || !slices.Contains(tested, r.params[r.driver]) ||
			!r.attempt(func() { start = r.resultOf(r.args[r.driver]) }) {
			continue
		}
		for _, d := range r.descents(start.value) {
			for stop := 1; stop <= 2; stop++ {
				var folded result
				tried = true
				if r.attempt(func() { folded = r.compute(func() *sym.Value { return r.fold(d, conditional, stop) }) }) && folded.value != nil {
					r.use(start)
					// A junction stops at the first member that decides, and may never come to its base.
					folded.overstated = folded.overstated || r.HasKind(folded.value, value.KindBool) != r.False
					return r.use(folded)
				}
			}
		}
	}
	s.failed[r.body] = tried
	return nil
}

// fold encodes the recursion, if it follows the descent and ends in the arm of that index. Otherwise it is nil.
func (r *recurrence) fold(d descent, conditional *core.Expr, stop int) *sym.Value {
	base, step := conditional.Args[stop], conditional.Args[3-stop]
	r.carrier, r.tails = -1, r.tailCalls(step)
	if base.Op == core.LocalRef && r.tails != nil {
		r.carrier = slices.Index(r.params, base.Local)
	}
	if r.carrier == r.driver {
		return nil
	}
	n, stops := r.Var(smt.Int), r.False
	sized := d.sized(n)
	sized.key = nil // only the calls that are made need be in the domain
	if r.Catch(func() {
		r.at(sized, r.opaque(), nil, func(en *env) { stops = r.Eq(r.truth(conditional.Args[0], en), r.Builder.Bool(stop == 1)) })
	}) != r.False {
		return nil
	}
	members, last := d.until(n, stops)
	if members == nil {
		return nil
	}
	var first *sym.Value
	if r.carrier >= 0 {
		r.at(last, nil, nil, func(*env) { first = r.force(r.args[r.carrier]) })
	} else {
		r.at(last, nil, nil, func(en *env) { first = r.eval(base, en) })
	}
	return r.Aggregate(members, first, func(member, sofar *sym.Value) (v *sym.Value) {
		r.at(d.at(member), r.valued(sofar), sofar, func(en *env) { v = r.eval(step, en) })
		return v
	})
}

// tailCalls lists the calls of the operator itself in which the ways through e end. It is nil if one ends otherwise.
func (r *recurrence) tailCalls(e *core.Expr) []*core.Expr {
	switch {
	case e.Op == core.Let:
		return r.tailCalls(e.Args[0])
	case e.Op == core.If:
		if yes, no := r.tailCalls(e.Args[1]), r.tailCalls(e.Args[2]); yes != nil && no != nil {
			return append(yes, no...)
		}
	case e.Op == core.Call && r.argsOf(e, nil) != nil:
		return []*core.Expr{e}
	}
	return nil
}

// at evaluates a part of the body in one call. The next call gives rest, or else the argument that carries the result.
func (r *recurrence) at(call stage, carried *thunk, rest *sym.Value, evaluate func(*env)) {
	args, en, frame := slices.Clone(r.args), r.outer, r.frame
	if args[r.driver] = call.argument; r.carrier >= 0 && carried != nil {
		args[r.carrier] = carried
	}
	for i, param := range r.params {
		en = en.with(param, args[i])
	}
	for body := r.body; body.Op == core.Let; body = body.Args[0] {
		en = r.let(body, en)
	}
	outer := r.summaries.readings
	defer func() { r.summaries.readings = outer }()
	r.summaries.readings = append(slices.Clip(outer), func(e *core.Expr, en *env) *sym.Value {
		if r.frame.now != frame.now {
			return nil
		}
		next := r.argsOf(e, en)
		if next == nil || en.lookup(r.params[r.driver]) != call.argument {
			return call.read(e, en)
		}
		for i, arg := range next {
			if rest == nil || i == r.driver && !call.leadsTo(arg, en) || i != r.driver && i != r.carrier && r.delay(arg, en) != args[i] {
				r.Refuse("a recursion is no fold")
			}
		}
		if r.carrier < 0 {
			return rest
		} else if !slices.Contains(r.tails, e) {
			r.Refuse("a recursion is no fold")
		}
		return r.eval(next[r.carrier], en)
	})
	if r.domain != nil && call.key != nil {
		r.Fail(r.Not(r.setTest(r.domain, r.outer)(call.key)))
	}
	evaluate(en)
}
