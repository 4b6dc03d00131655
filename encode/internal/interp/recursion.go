package interp

// A recursion ends by itself when its conditions are concrete, so arguments with few
// possible values are split into them. What is left is unfolded to a depth, and going deeper is a failure.

import (
	"kinduct/encode/internal/sym"
	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/value"
)

const (
	memoisedArgs = 6
)

type recursion struct {
	active  activeCalls
	results map[callKey]callResult
	passing core.Passing[*env]
}

func newRecursion() recursion {
	return recursion{results: map[callKey]callResult{}, passing: core.Passing[*env]{Operator: (*env).operator}}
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
			key.args[i] = argumentKey{result: result{in.Lift(p.Value), r.fails, r.overstated}}
			in.Under(nil, p.Guard, func() {
				cases = append(cases, sym.Case{Guard: p.Guard, Value: split(i+1, budget/len(options))})
			})
		}
		// Where the argument fails no case need hold, whether or not the call reads it.
		in.Fail(r.fails)
		in.Overstate(r.fails)
		return in.Switch(cases)
	}
	return split(0, tuning.RecursionCases)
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
		r.result = in.compute(func() *sym.Value { return in.deeper(name, func() *sym.Value { return run(args) }) })
		if r.cutFrom = 0; in.Truncated != truncated {
			r.cutFrom = in.recursion.active.count
		}
		in.recursion.results[key] = r
	}
	return in.use(r.result)
}

// deeper makes a recursive call, unless it is past the depth.
func (in *Interp) deeper(name string, call func() *sym.Value) *sym.Value {
	outer := in.recursion.active
	defer func() { in.recursion.active = outer }()
	active := activeCalls{outer.count + 1, outer.undecided, in.Branching}
	if outer.count > 0 && in.Branching > outer.branching {
		active.undecided++
	}
	if limit := in.Capacity; active.undecided > limit || active.count > min(tuning.DecidedFactor*limit, tuning.DeepestCalls) {
		in.Cut(in.True, "the recursion of %s may go deeper than the %d calls that were unfolded", name, outer.count)
		return sym.None
	}
	in.recursion.active = active
	return call()
}
