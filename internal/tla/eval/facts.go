package eval

import (
	"math"
	"slices"

	"kinduct/internal/tla/core"
)

// traits is a set of things that evaluating an expression may do.
type traits uint8

const (
	primes      traits = 1 << iota // reads the next state
	enables                        // has ENABLED or \cdot
	prints                         // is impure, so its value must not be remembered
	loops                          // is costly enough to remember
	branches                       // has \/ or \E
	unkeyed                        // reads a parameter of a recursive call, which may not have a value yet
	substitutes                    // calls what an INSTANCE puts for a variable
	runs                           // reads or sets a register or a count, which no clock follows
)

// facts is what an expression depends on, through the definitions that it calls.
type facts struct {
	locals []*core.Local // free
	vars   []int
	traits traits
}

func (f *facts) add(g *facts) {
	f.locals, f.vars, f.traits = union(f.locals, g.locals), union(f.vars, g.vars), f.traits|g.traits
}

func (f *facts) bind(locals ...*core.Local) {
	bound := func(l *core.Local) bool { return slices.Contains(locals, l) }
	if slices.ContainsFunc(f.locals, bound) {
		f.locals = slices.DeleteFunc(slices.Clone(f.locals), bound)
	}
}

// union changes neither list, and may return one of them.
func union[T comparable](a, b []T) []T {
	if len(a) < len(b) {
		a, b = b, a
	}
	a = slices.Clip(a)
	for _, x := range b {
		if !slices.Contains(a, x) {
			a = append(a, x)
		}
	}
	return a
}

// analysis finds facts depth first. A call back into a definition that is still open adds nothing new to
// that definition, but leaves what lies between incomplete, and so that is not kept.
type analysis struct {
	exprs map[*core.Expr]*facts
	defs  map[*core.Def]*facts
	open  map[*core.Def]int // by depth
}

const complete = math.MaxInt

func (a *analysis) of(e *core.Expr) *facts {
	f, _ := a.expr(e)
	return f
}

// expr also returns the depth of the outermost open definition that e calls.
func (a *analysis) expr(e *core.Expr) (*facts, int) {
	if f := a.exprs[e]; f != nil {
		return f, complete
	}
	f, outermost := &facts{traits: traitsOf(e.Op)}, complete
	for _, arg := range e.Args {
		g, depth := a.expr(arg)
		f.add(g)
		outermost = min(outermost, depth)
	}
	if f.bind(e.Bound...); e.IsImpure() {
		f.traits |= prints
	}
	if e.Var == nil && e.Op == core.RunGet || e.Op == core.RunSet {
		f.traits |= runs
	}
	switch {
	case e.Var != nil:
		f.vars = []int{e.Var.Index}
	case e.Op == core.RecFunc:
		f.bind(e.Local)
	case e.Op == core.Enabled:
		f.traits &^= primes
	case e.IsComposition():
		f.traits |= primes | enables | loops
	case e.Def != nil:
		g, depth := a.def(e.Def)
		f.add(g)
		outermost = min(outermost, depth)
	case e.Local != nil:
		f.add(&facts{locals: []*core.Local{e.Local}})
	}
	if outermost == complete {
		a.exprs[e] = f
	}
	return f, outermost
}

func (a *analysis) def(d *core.Def) (*facts, int) {
	if f := a.defs[d]; f != nil {
		return f, complete
	}
	if depth, open := a.open[d]; open {
		return &facts{traits: loops}, depth
	}
	depth := len(a.open)
	a.open[d] = depth
	body, outermost := a.expr(d.Body)
	delete(a.open, d)
	f := *body
	f.bind(d.Params...)
	if d.Substitute {
		f.traits |= substitutes
	}
	if outermost < depth {
		return &f, outermost
	}
	a.defs[d] = &f
	return &f, complete
}

func traitsOf(op core.Op) traits {
	switch op {
	case core.Prime, core.Unchanged, core.Angle, core.Square:
		return primes
	case core.Enabled:
		return enables | loops
	case core.Or:
		return branches
	case core.Exists:
		return branches | loops
	case core.Forall, core.Choose, core.Filter, core.Map, core.Func, core.RecFunc, core.SelectSeq, core.Fold,
		core.Subseteq, core.PowerSet, core.BigUnion, core.Product, core.FuncSet, core.RecordSet, core.SeqSet:
		return loops
	}
	return 0
}

// reads is what an expression depends on where it is compiled: its facts with the locals resolved.
type reads struct {
	cells  []*cell
	vars   []int
	traits traits
}

func (r reads) has(t traits) bool { return r.traits&t != 0 }

// fixed says that the value is the same every time.
func (r reads) fixed() bool { return len(r.cells) == 0 && !r.readsState() }

func (r reads) readsState() bool { return len(r.vars) > 0 || r.has(substitutes) }

func (c env) reads(e *core.Expr) reads { return c.resolve(c.ev.analysis.of(e)) }

func (c env) resolve(f *facts) reads {
	r := reads{vars: f.vars, traits: f.traits}
	for _, local := range f.locals {
		b := c.scope.find(local)
		if b == nil {
			continue
		}
		if b.reads == nil {
			found := c.in(b.scope).reads(b.expr)
			b.reads = &found
		}
		r.cells, r.vars, r.traits = union(r.cells, b.reads.cells), union(r.vars, b.reads.vars), r.traits|b.reads.traits
	}
	return r
}
