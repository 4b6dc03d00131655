package interp

// What has no good encoding is computed by the evaluator, for each concrete value that its arguments may have.

import (
	"errors"
	"slices"
	"strconv"

	"kinduct/encode/internal/sym"
	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

// table computes an operator on concrete arguments.
type table func(args ...value.Value) (value.Value, error)

// tabulate merges the results for all possibilities of the arguments. It is nil if they exceed the limit.
func (in *Interp) tabulate(args []*sym.Value, limit int, compute table) *sym.Value {
	options := make([][]sym.Possibility, len(args))
	for i, arg := range args {
		var ok bool
		if options[i], ok = in.Possibilities(arg, limit); !ok {
			return nil
		}
		limit /= max(1, len(options[i]))
	}
	var from func(fixed []value.Value) *sym.Value
	from = func(fixed []value.Value) *sym.Value {
		if len(fixed) == len(args) {
			v, err := compute(fixed...)
			if _, failed := errors.AsType[*eval.Error](err); failed {
				return in.Failed()
			} else if err != nil {
				in.Refuse("%v", err)
			}
			return in.Lift(v)
		}
		var cases []sym.Case
		for _, p := range options[len(fixed)] {
			in.Under(nil, p.Guard, func() { cases = append(cases, sym.Case{Guard: p.Guard, Value: from(append(fixed, p.Value))}) })
		}
		return in.Switch(cases)
	}
	// The evaluator may go by the names or the order of members.
	result := from(nil)
	for _, v := range append(slices.Clip(args), result) {
		in.TellApart(v)
	}
	return result
}

func (in *Interp) tabulateOperator(e *core.Expr, args []*sym.Value) *sym.Value {
	v := in.tabulate(args, tuning.MostTabulated, func(args ...value.Value) (value.Value, error) { return eval.Apply(in.Names, e.Op, args...) })
	isText := e.Op == core.ToString ||
		e.Op == core.Concat && in.And(in.HasKind(args[0], value.KindString), in.HasKind(args[1], value.KindString)) == in.True
	if v == nil && isText && in.Summarises {
		return in.Text(strconv.Itoa(int(e.Op)), args...)
	} else if v == nil {
		in.Refuse("%s is encoded only where its arguments have few possible values", e)
	}
	return v
}

// tabulateCall tabulates a call of a definition that searches a set of functions. It is nil for any other.
func (in *Interp) tabulateCall(def *core.Def, e *core.Expr, en *env) (v *sym.Value) {
	compute, known := in.tables[def]
	if !known {
		compute = in.tableOf(def)
		in.tables[def] = compute
	}
	if compute == nil || in.readsStandIn(def.Body, nil) {
		return nil
	}
	in.attempt(func() {
		var args []*sym.Value
		// An argument that may fail need not be evaluated at all.
		if in.Catch(func() { args = in.evalAll(e.Args, en) }) == in.False {
			v = in.tabulate(args, tuning.MostTabulatedCalls, compute)
		}
	})
	if v == nil {
		in.Overstate(in.True) // the body may fail in parts that the evaluator would not reach
	}
	return v
}

func (in *Interp) tableOf(def *core.Def) table {
	if def.Local || def.Body.Level != core.ConstantLevel || len(in.abstract) > 0 ||
		slices.ContainsFunc(def.Params, func(p *core.Local) bool { return p.Arity > 0 }) {
		return nil
	}
	searches := false
	core.WalkCalls(def.Body, func(e *core.Expr) bool {
		searches = searches || len(e.Bound) > 0 && unfolded(e.Args[0]).Op == core.FuncSet
		return !searches
	})
	if !searches {
		return nil
	}
	compiled := in.concrete.Compile(def.Body, def.Params...)
	type outcome struct {
		value value.Value
		err   error
	}
	outcomes := map[*sym.Value]outcome{}
	return func(args ...value.Value) (value.Value, error) {
		key := in.Lift(value.NewTuple(slices.Clone(args)...))
		o, known := outcomes[key]
		if !known {
			o.value, o.err = compiled.Eval(nil, nil, args...)
			outcomes[key] = o
		}
		return o.value, o.err
	}
}
