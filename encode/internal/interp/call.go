package interp

// Calls and recursion. A recursion ends by itself when its conditions are concrete, so arguments with few
// possible values are split into them. What is left is unfolded to a depth, and going deeper is a failure.

import (
	"kinduct/encode/internal/sym"
	"kinduct/internal/core"
	"kinduct/internal/value"
)

const (
	mostCases = 1024 // into which the arguments of one recursive call are split
	// A recursion on concrete values may go this many times deeper, up to what the stack bears. It need not
	// end: its arguments may be a case that no state has.
	decidedFactor, deepestCalls = 16, 20_000
	memoisedArgs                = 6
)

type recursion struct {
	active  activeCalls
	results map[callKey]callResult
	byValue map[*core.Def]bool
}

// activeCalls describes the recursive calls under way. A call is undecided if it is made under a condition
// that the one before it was not under.
type activeCalls struct {
	count, undecided, branching int
}

type callResult struct {
	result
	cutFrom int // if the call was cut, how many were under way when it was made
}

type callKey struct {
	body  *core.Expr
	env   *env
	frame frame
	args  [memoisedArgs]argumentKey
}

type argumentKey struct {
	result
	thunk *thunk
}

// callee finds the definition that a Call or a CallParam runs, and the names that it sees.
func (in *Interp) callee(e *core.Expr, en *env) (*core.Def, *env) {
	def := e.Def
	if e.Op == core.CallParam {
		operator := en.lookup(e.Local)
		def, en = operator.expr.Def, operator.env
	}
	if def.Library {
		in.library[def.Body.Pos.File] = true
	}
	if t := en.closure(def); t != nil {
		return def, t.env
	} else if !def.Local {
		return def, nil
	}
	return def, en
}

// enter gives the body of a call and the names that it sees.
func (in *Interp) enter(e *core.Expr, en *env) (*core.Def, *env) {
	def, inner := in.callee(e, en)
	for i, param := range def.Params {
		inner = inner.with(param, in.delay(e.Args[i], en))
	}
	return def, inner
}

// unfold takes one step through a name, a LET or a call that is not recursive.
func (in *Interp) unfold(e *core.Expr, en *env) (*core.Expr, *env, bool) {
	switch e.Op {
	case core.Let:
		return e.Args[0], in.let(e, en), true
	case core.LocalRef:
		if t := en.lookup(e.Local); t.expr != nil {
			return t.expr, t.env, true
		}
	case core.ConstRef:
		if body := in.definition(e.Const); body != nil {
			return body, nil, true
		}
	case core.Call, core.CallParam:
		if _, isVariable := in.slot(e); isVariable {
			break
		} else if def, inner := in.enter(e, en); !def.Recursive || def.Body.Op == core.RecFunc {
			return def.Body, inner, true
		}
	}
	return e, en, false
}

// resolve unfolds as far as it can.
func (in *Interp) resolve(e *core.Expr, en *env) (*core.Expr, *env) {
	for more := true; more; {
		in.Tick()
		e, en, more = in.unfold(e, en)
	}
	return e, en
}

func (in *Interp) call(e *core.Expr, en *env) *sym.Value {
	if slot, ok := in.slot(e); ok && in.frame.now != nil && slot < len(in.frame.now.Values) {
		return in.variable(slot)
	}
	def, outer := in.callee(e, en)
	if len(def.Params) == 0 && !def.Recursive {
		if t := outer.closure(def); t != nil {
			return in.force(t)
		} else if !def.Local {
			return in.force(in.global(def.Body))
		}
	}
	if v := in.tabulateCall(def, e, en); v != nil {
		return v
	}
	if !def.Recursive {
		_, inner := in.enter(e, en)
		return in.eval(def.Body, inner)
	}
	args := make([]*thunk, len(e.Args))
	byValue := in.takesValues(def) && len(args) <= memoisedArgs
	for i, arg := range e.Args {
		args[i] = in.delay(arg, en)
		byValue = byValue && (def.Params[i].Arity == 0 || args[i].level < core.ActionLevel)
	}
	run := func(args []*thunk) *sym.Value {
		inner := outer
		for i, param := range def.Params {
			inner = inner.with(param, args[i])
		}
		return in.eval(def.Body, inner)
	}
	if !byValue {
		return in.deeper(def.Name, func() *sym.Value { return run(args) })
	}
	return in.recurse(def.Name, callKey{body: def.Body, env: outer}, args, run)
}

// takesValues says that a definition cannot tell an argument from its value, as a prime could.
func (in *Interp) takesValues(def *core.Def) bool {
	takes, known := in.recursion.byValue[def]
	if !known {
		takes = true
		core.WalkCalls(def.Body, func(e *core.Expr) bool {
			takes = takes && e.Level < core.ActionLevel && e.Op != core.Enabled
			return takes
		})
		in.recursion.byValue[def] = takes
	}
	return takes
}

// recurse runs a recursive call on each case of its arguments, and remembers the results.
func (in *Interp) recurse(name string, key callKey, args []*thunk, run func([]*thunk) *sym.Value) *sym.Value {
	key.frame = in.frame
	var split func(i, budget int) *sym.Value
	split = func(i, budget int) *sym.Value {
		if i == len(args) {
			return in.remembered(name, key, len(args), run)
		}
		var r result
		isOperator := args[i].expr != nil && args[i].expr.Op == core.OpRef
		if isOperator || !in.attempt(func() { r = in.resultOf(args[i]) }) {
			key.args[i] = argumentKey{thunk: args[i]}
			return split(i+1, budget)
		}
		var options []sym.Possibility
		// A recursion on a tuple or a record ends by its keys, which are concrete already.
		if in.HasKind(r.value, value.KindFunc) == in.False {
			options, _ = in.Possibilities(r.value, budget)
		}
		if len(options) == 0 {
			key.args[i] = argumentKey{result: r}
			return split(i+1, budget)
		}
		var cases []sym.Case
		for _, p := range options {
			key.args[i] = argumentKey{result: result{in.Lift(p.Value), r.fails}}
			in.Under(nil, p.Guard, func() {
				cases = append(cases, sym.Case{Guard: p.Guard, Value: split(i+1, budget/len(options))})
			})
		}
		// Where the argument fails, no case need hold.
		in.Fail(r.fails)
		return in.Switch(cases)
	}
	return split(0, mostCases)
}

func (in *Interp) remembered(name string, key callKey, arity int, run func([]*thunk) *sym.Value) *sym.Value {
	r, known := in.recursion.results[key]
	// A call that was cut may get further from a shallower place.
	if !known || r.cutFrom > in.recursion.active.count {
		args := make([]*thunk, arity)
		for i := range args {
			if args[i] = key.args[i].thunk; args[i] == nil {
				args[i] = &thunk{fixed: key.args[i].result}
			}
		}
		truncated := in.Truncated
		r.fails = in.Catch(func() { r.value = in.deeper(name, func() *sym.Value { return run(args) }) })
		if r.cutFrom = 0; in.Truncated != truncated {
			r.cutFrom = in.recursion.active.count
		}
		in.recursion.results[key] = r
	}
	in.Fail(r.fails)
	return r.value
}

// deeper makes a recursive call, unless it is past the depth.
func (in *Interp) deeper(name string, call func() *sym.Value) *sym.Value {
	outer := in.recursion.active
	defer func() { in.recursion.active = outer }()
	active := activeCalls{outer.count + 1, outer.undecided, in.Branching}
	if outer.count > 0 && in.Branching > outer.branching {
		active.undecided++
	}
	if limit := in.Capacity; active.undecided > limit || active.count > min(decidedFactor*limit, deepestCalls) {
		in.Cut(in.True, "the recursion of %s may go deeper than the %d calls that were unfolded", name, outer.count)
		return sym.None
	}
	in.recursion.active = active
	return call()
}

// apply is f[key]. A function that is written out is only evaluated at the key, as in TLC.
func (in *Interp) apply(e *core.Expr, en *env) *sym.Value {
	f, inner := in.resolve(e.Args[0], en)
	if f.Op != core.RecFunc && f.Op != core.Func {
		return in.Apply(in.eval(e.Args[0], en), in.eval(e.Args[1], en))
	}
	key := in.eval(e.Args[1], en)
	inside := in.setTest(f.Args[0], inner)(key)
	in.Fail(in.Not(inside))
	v := sym.None
	in.Under(nil, inside, func() { v = in.at(f, inner, key) })
	return v
}

// at evaluates the body of a function at a key of its domain.
func (in *Interp) at(f *core.Expr, en *env, key *sym.Value) *sym.Value {
	if f.Op == core.Func {
		return in.eval(f.Args[1], in.bind(en, f.Bound[0], key))
	}
	self := en.with(f.Local, in.delay(f, en))
	args := []*thunk{{fixed: result{key, in.False}}}
	return in.recurse(f.Local.Name, callKey{body: f, env: en}, args, func(args []*thunk) *sym.Value {
		// A case of the key may be outside the domain, under a guard that does not hold.
		if in.setTest(f.Args[0], en)(in.force(args[0])) == in.False {
			return sym.None
		}
		return in.eval(f.Args[1], self.with(f.Bound[0], args[0]))
	})
}
