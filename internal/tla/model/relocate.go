package model

// Elaborating a module under its substitutions settles most of what an INSTANCE means. Three things depend on the
// instance from which a definition is called, and not on the one in which it is written:
//
//   - ENABLED binds the variables of each instance whose own definitions lead to it, also where it stands in a
//     module that has no parameters, as in Can(A) == ENABLED A.
//   - It does not bind them in an argument from outside: in I!Can(I!Step), Step has been substituted already.
//   - As in TLC, what a model file puts for a definition is subject to the substitutions around the call, for the
//     parameters that the root module shares with the instantiated one.
//
// Such a call gets a definition of its own. Once the model file is applied, that is given copies of what it reaches.

import (
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/syntax"
)

// declaration is a CONSTANT or a VARIABLE in the source, whatever stands for it.
type declaration struct {
	module *syntax.Module
	name   string
}

// chain lists instantiations from the innermost.
type chain []*instantiation

func (in *instantiation) chain() (c chain) {
	for ; in != nil; in = in.outer {
		c = append(c, in)
	}
	return c
}

// outside returns the instances of c that are not in other.
func (c chain) outside(other chain) chain {
	return slices.DeleteFunc(slices.Clone(c), func(in *instantiation) bool { return len(in.substitutes) == 0 || slices.Contains(other, in) })
}

func (c chain) standIns() (defs []*core.Def) {
	for _, in := range c {
		defs = append(defs, in.standIns...)
	}
	return defs
}

// relocations is the loader's record of the definitions that are still to be given copies.
type relocations struct {
	rootDeclarations map[declaration]*symbol
	settled          map[*core.Def]bool // see settleConstants
	instantiated     map[*syntax.Module]bool
	overridden       map[*core.Def]bool
	traits           map[*core.Def]callerTraits
	pending          map[*core.Def]relocation
	order            []*core.Def
}

type relocation struct {
	symbol *symbol
	under  chain       // the instances whose substitutions and stand-ins reach into the body
	enters bool        // the call leads into an instance, with arguments from outside it
	around []*core.Def // the stand-ins of the caller, which its arguments share
}

// callerTraits says why the meaning of a definition may depend on its caller.
type callerTraits struct{ saysEnabled, overridden bool }

func (m *module) noteDeclared(s *symbol) {
	d := declaration{m.tree, s.name}
	if m.in.declared = append(m.in.declared, d); m.in.root {
		set(&m.rootDeclarations, d, s)
	}
}

func (l *loader) noteOverridden(s *symbol) {
	if slices.ContainsFunc(l.config.Overrides, func(o syntax.Override) bool { return lastStep(o.Name.Text) == s.name }) {
		set(&l.overridden, s.def, true)
	}
}

func set[K comparable, V any](table *map[K]V, key K, v V) {
	if *table == nil {
		*table = map[K]V{}
	}
	(*table)[key] = v
}

func (l *loader) traitsOf(def *core.Def) callerTraits {
	t, known := l.traits[def]
	if !known {
		core.WalkCalls(&core.Expr{Op: core.OpRef, Def: def}, func(e *core.Expr) bool {
			t.saysEnabled, t.overridden = t.saysEnabled || e.Op.SaysEnabled(), t.overridden || l.overridden[e.Def]
			return true
		})
		set(&l.traits, def, t)
	}
	return t
}

// crosses says that a use of s here needs a definition of its own.
func (m *module) crosses(s *symbol) bool {
	if s.context == nil || s.home.in == m.in || s.def.Local || s.def.Body == nil {
		return false
	}
	here, there := m.in.chain(), s.home.in.chain()
	apart := len(here.outside(there))+len(there.outside(here)) > 0
	return apart && len(s.params) > 0 && m.traitsOf(s.def).saysEnabled || m.isResubstituted(s)
}

// isResubstituted says that s calls a replacement which the substitutions here would change.
func (m *module) isResubstituted(s *symbol) bool {
	return len(m.overridden) > 0 && m.substitution(m.in.chain().outside(s.home.in.chain())).changes() && m.traitsOf(s.def).overridden
}

// crossing makes a definition that calls s and will be relocated. It takes all the parameters of s.def.
func (m *module) crossing(s *symbol) *symbol {
	params := make([]*core.Local, len(s.def.Params))
	for i, param := range s.def.Params {
		params[i] = new(*param)
	}
	through := &symbol{name: s.name, pos: s.pos, params: s.params, leading: m.in.leading, home: m}
	through.def = &core.Def{Name: s.def.Name, Library: s.def.Library, Pos: s.def.Pos}
	m.complete(through, params, core.CallOf(s.def, references(params)...))
	m.symbols = append(m.symbols, through)
	here, there := m.in.chain(), s.home.in.chain()
	m.postpone(relocation{through, here.outside(there), len(there.outside(here)) > 0, here.standIns()})
	return through
}

func (l *loader) postpone(r relocation) {
	set(&l.pending, r.symbol.def, r)
	l.order = append(l.order, r.symbol.def)
}

// substitution is what some instances put for the parameters of the root module.
type substitution struct {
	variables map[*core.Variable]*core.Expr
	constants map[*core.Constant]*core.Expr
	operators map[*core.Def]*core.Expr
}

func (s substitution) changes() bool { return len(s.variables)+len(s.constants)+len(s.operators) > 0 }

func (l *loader) substitution(under chain) (s substitution) {
	seen := map[declaration]bool{}
	for _, in := range under {
		for _, d := range in.declared {
			root, e := l.rootDeclarations[d], in.substitutes[d.name]
			switch {
			case root == nil || e == nil || seen[d]:
			case root.def != nil && e.Def != root.def:
				set(&s.operators, root.def, e)
			case root.def != nil || core.Equal(e, root.expr):
			case root.expr.Op == core.VarRef:
				set(&s.variables, root.expr.Var, e)
			default:
				set(&s.constants, root.expr.Const, e)
			}
			seen[d] = true
		}
	}
	return s
}

// settleConstants finds the constant definitions that TLC evaluates before it starts, so that no substitution
// reaches them. It does not do so in a module that is also instantiated, nor for a replacement itself.
func (l *loader) settleConstants() {
	for _, s := range l.root.names {
		replaces := slices.ContainsFunc(l.config.Overrides, func(o syntax.Override) bool { return o.With.Text == s.name })
		if s.def != nil && len(s.params) == 0 && s.def.Body.Level == core.ConstantLevel && s.home.in.root && !l.instantiated[s.home.tree] && !replaces {
			set(&l.settled, s.def, true)
		}
	}
}

func (l *loader) relocateAll() {
	l.settleConstants()
	for _, def := range l.order {
		l.relocate(def)
	}
}

func (l *loader) relocate(def *core.Def) {
	r, ok := l.pending[def]
	if !ok {
		return
	}
	delete(l.pending, def)
	c := &copier{loader: l, substitution: l.substitution(r.under), binds: r.under.standIns(), copies: map[*core.Def]*core.Def{}}
	c.local = len(r.symbol.leading) > 0
	core.WalkCalls(def.Body, func(e *core.Expr) bool {
		l.relocate(e.Def)
		if r.enters && e.Op.SaysEnabled() {
			c.renewed = append(c.renewed, slices.DeleteFunc(slices.Clone(e.Defs), func(d *core.Def) bool { return slices.Contains(r.around, d) })...)
		}
		return true
	})
	if !c.changes() && len(c.binds)+len(c.renewed) == 0 {
		return
	}
	if def.Body = core.Rewrite(def.Body, c.node); c.local {
		own := map[*core.Local]*core.Expr{}
		for i, local := range r.symbol.leading {
			own[local] = reference(def.Params[i])
		}
		def.Body = core.Subst(def.Body, own)
	}
}

// copier copies the definitions that a relocation changes, and shares the others.
type copier struct {
	*loader
	substitution
	binds   []*core.Def // what each ENABLED is to bind as well
	renewed []*core.Def // the stand-ins that get a new identity
	local   bool        // the substitutes may use the parameters of instances, so the copies must be local
	copies  map[*core.Def]*core.Def
}

func (c *copier) substitute(e *core.Expr) *core.Expr {
	switch e.Op {
	case core.VarRef:
		return c.variables[e.Var]
	case core.ConstRef:
		return c.substitution.constants[e.Const]
	}
	return c.substitution.operators[e.Def]
}

func (c *copier) node(e *core.Expr) *core.Expr {
	if with := c.substitute(e); with != nil && e.Op == core.Call {
		return c.root.applyOperator(with, e.Pos, e.Args...)
	} else if with != nil {
		return with
	}
	changed := *e
	if e.Op.SaysEnabled() {
		changed.Defs = slices.Clone(c.binds)
		for _, d := range e.Defs {
			changed.Defs = append(changed.Defs, c.def(d))
		}
	} else if changed.Def = c.def(e.Def); changed.Def == e.Def {
		return e
	}
	return core.Finish(&changed)
}

func (c *copier) def(def *core.Def) *core.Def {
	if def == nil || def.Local || c.settled[def] {
		return def
	}
	if c.copies[def] == nil {
		if c.copies[def] = def; c.affects(def) {
			copied := new(*def)
			c.copies[def], copied.Local = copied, c.local
			if copied.Body = core.Rewrite(def.Body, c.node); !c.local {
				c.symbols = append(c.symbols, &symbol{name: def.Name, def: copied})
			}
		}
	}
	return c.copies[def]
}

func (c *copier) affects(def *core.Def) (affected bool) {
	core.WalkCalls(&core.Expr{Op: core.OpRef, Def: def}, func(e *core.Expr) bool {
		affected = affected || c.substitute(e) != nil || slices.Contains(c.renewed, e.Def) || e.Op.SaysEnabled()
		return !affected && !c.settled[e.Def]
	})
	return affected
}
