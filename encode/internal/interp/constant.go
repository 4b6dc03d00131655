package interp

// Constants, and expressions of them alone, which the concrete evaluator computes where it can.

import (
	"errors"
	"slices"

	"kinduct/encode/internal/sym"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/value"
)

// global is the thunk of a closed expression.
func (in *Interp) global(e *core.Expr) *thunk {
	if in.globals[e] == nil {
		in.globals[e] = &thunk{expr: e, level: e.Level}
	}
	return in.globals[e]
}

// concreteValue has the evaluator compute a closed constant. It is nil for any other thunk, and for a
// set that is better left unlisted.
func (in *Interp) concreteValue(t *thunk) *sym.Value {
	if t.env != nil || t.level != core.ConstantLevel || in.IsAbstract(t.expr) || in.isGenerated(t.expr, nil) {
		return nil
	}
	v, err := in.concrete.Value(t.expr)
	if _, failed := errors.AsType[*eval.Error](err); failed {
		return in.Failed()
	} else if err != nil || !value.IsPlain(v) {
		return nil
	}
	return in.Given(v)
}

// IsAbstract says that e depends on an abstract constant.
func (in *Interp) IsAbstract(e *core.Expr) bool {
	return len(in.abstract) > 0 && slices.ContainsFunc(core.Constants(e), func(c *core.Constant) bool {
		return in.abstract[c] != nil || in.definition(c) != nil && in.IsAbstract(c.Value)
	})
}

// AnySetOfSubsets makes an arbitrary set of subsets of a constant set.
func (in *Interp) AnySetOfSubsets(name string, base *core.Expr) (v *sym.Value) {
	if in.Catch(func() { v = in.SetOfSubsets(name, in.set(base, nil)) }) != in.False {
		in.Refuse("%s holds subsets of %s, which may have no value", name, base)
	}
	return v
}

// definition is the expression that gives a constant its value, if no flag does.
func (in *Interp) definition(c *core.Constant) *core.Expr {
	if in.abstract[c] != nil || in.instance.Values[c] != nil {
		return nil
	}
	return c.Value
}

func (in *Interp) constant(c *core.Constant) *sym.Value {
	switch {
	case in.abstract[c] != nil:
		return in.abstract[c]
	case in.instance.Values[c] != nil:
		return in.Given(in.instance.Values[c])
	case c.Value == nil:
		in.Refuse("the constant %s has no value", c.Name)
	}
	return in.force(in.global(c.Value))
}
