// Package interp evaluates expressions of the core language on symbolic values. It follows the concrete
// evaluator's order, so that it also finds the condition under which evaluation fails.
package interp

import (
	"errors"
	"slices"

	"kinduct/encode/internal/sym"
	"kinduct/internal/core"
	"kinduct/internal/eval"
	"kinduct/internal/smt"
	"kinduct/internal/source"
	"kinduct/internal/system"
	"kinduct/internal/value"
)

// State holds a value for each variable, or nil for one that has none yet.
type State struct {
	Values []*sym.Value
}

// Interp evaluates the expressions of one instance.
type Interp struct {
	*sym.Context

	instance  *core.Instance
	concrete  *eval.Evaluator
	abstract  map[*core.Constant]*sym.Value
	frame     frame
	standIns  map[*core.Def]int // under ENABLED: see enabled.go
	globals   map[*core.Expr]*thunk
	free      map[*core.Expr][]*core.Local
	extrema   map[*core.Expr]*extremum
	tables    map[*core.Def]table
	library   map[*source.File]bool
	recursion recursion
}

// frame is the step in which evaluation takes place.
type frame struct {
	now, next *State
}

// New returns an interpreter. The abstract constants have the given values.
func New(c *sym.Context, concrete *eval.Evaluator, instance *core.Instance, abstract map[*core.Constant]*sym.Value) *Interp {
	return &Interp{
		Context: c, instance: instance, concrete: concrete, abstract: abstract,
		globals:   map[*core.Expr]*thunk{},
		free:      map[*core.Expr][]*core.Local{},
		extrema:   map[*core.Expr]*extremum{},
		tables:    map[*core.Def]table{},
		library:   map[*source.File]bool{},
		recursion: recursion{results: map[callKey]callResult{}, byValue: map[*core.Def]bool{}},
	}
}

// Holds evaluates a closed predicate on a state, or on a step if next is not nil.
func (in *Interp) Holds(e *core.Expr, now, next *State) (holds, fails *smt.Term) {
	in.within(frame{now, next}, func() { fails = in.Catch(func() { holds = in.truth(e, nil) }) })
	return holds, fails
}

func (in *Interp) within(f frame, evaluate func()) {
	outer := in.frame
	defer func() { in.frame = outer }()
	in.frame = f
	evaluate()
}

// attempt runs an evaluation, and says whether it was not refused.
func (in *Interp) attempt(evaluate func()) bool {
	err := in.Try(evaluate)
	if refusal := new(system.Unsupported); err != nil && !errors.As(err, &refusal) {
		in.Stop(err)
	}
	return err == nil
}

// env binds a name or a local definition, inside the bindings of its parent.
type env struct {
	local  *core.Local
	def    *core.Def
	thunk  *thunk
	parent *env
}

// thunk is an expression that is evaluated when it is needed, once for each frame, or else a value.
type thunk struct {
	expr    *core.Expr
	env     *env
	level   core.Level
	fixed   result
	results map[frame]result
}

type result struct {
	value *sym.Value
	fails *smt.Term
}

func (en *env) with(local *core.Local, t *thunk) *env {
	return &env{local: local, thunk: t, parent: en}
}

func (in *Interp) bind(en *env, local *core.Local, v *sym.Value) *env {
	return en.with(local, &thunk{fixed: result{v, in.False}})
}

func (en *env) lookup(local *core.Local) *thunk {
	for ; en != nil; en = en.parent {
		if en.local == local {
			return en.thunk
		}
	}
	return nil
}

// closure finds the binding of a local definition. Its thunk has the names that the definition sees.
func (en *env) closure(def *core.Def) *thunk {
	for ; en != nil && def.Local; en = en.parent {
		if en.def == def {
			return en.thunk
		}
	}
	return nil
}

func (in *Interp) let(e *core.Expr, en *env) *env {
	outer := en
	for _, def := range e.Defs {
		en = &env{def: def, thunk: &thunk{expr: def.Body, level: in.level(def.Body, outer)}, parent: en}
	}
	for binding := en; binding != outer; binding = binding.parent {
		binding.thunk.env = en
	}
	return en
}

func (in *Interp) delay(e *core.Expr, en *env) *thunk {
	if e.Op == core.LocalRef || e.Op == core.OpRef && e.Def == nil {
		return en.lookup(e.Local)
	}
	return &thunk{expr: e, env: en, level: in.level(e, en)}
}

// level is an upper bound on the level of e, with the arguments that its parameters stand for.
func (in *Interp) level(e *core.Expr, en *env) core.Level {
	level := e.Level
	if en == nil || level >= core.ActionLevel {
		return level
	}
	free, known := in.free[e]
	if !known {
		free = core.FreeLocals(e)
		in.free[e] = free
	}
	for _, local := range free {
		if t := en.lookup(local); t != nil {
			level = max(level, t.level)
		}
	}
	return level
}

// frameFor is the part of the frame on which an expression of the level depends.
func (in *Interp) frameFor(level core.Level) frame {
	switch level {
	case core.ConstantLevel:
		return frame{}
	case core.StateLevel:
		return frame{now: in.frame.now}
	}
	return in.frame
}

func (in *Interp) force(t *thunk) *sym.Value {
	r := in.resultOf(t)
	in.Fail(r.fails)
	return r.value
}

func (in *Interp) resultOf(t *thunk) result {
	if t.fixed.value != nil {
		return t.fixed
	}
	key := in.frameFor(t.level)
	r, known := t.results[key]
	if known {
		return r
	}
	r.fails = in.Catch(func() {
		if r.value = in.concreteValue(t); r.value == nil {
			r.value = in.eval(t.expr, t.env)
		}
	})
	if t.level == core.ConstantLevel {
		t.fixed = r
	} else if t.results == nil {
		t.results = map[frame]result{key: r}
	} else {
		t.results[key] = r
	}
	return r
}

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
	if failure := new(eval.Error); errors.As(err, &failure) {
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
