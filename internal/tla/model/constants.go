package model

import (
	"maps"
	"slices"
	"strings"

	"kinduct/internal/base/fault"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
	"kinduct/internal/tla/value"
)

// noteReplacements runs before the spec is elaborated. It adds --const to the model file's assignments, and
// interns their values, which come first in TLC's order.
func (l *loader) noteReplacements() {
	c := l.config
	for _, name := range slices.Sorted(maps.Keys(l.options.Consts)) {
		v, err := syntax.ParseConfigValue(&source.File{Path: "--const " + name, Text: l.options.Consts[name]})
		if err != nil {
			l.blaming(fault.Call, func() { l.fail(err) })
		}
		flag := syntax.Assignment{Name: syntax.Name{Text: name}, Value: v}
		same := func(a syntax.Assignment) bool { return a.Name.Text == name }
		c.Overrides = slices.DeleteFunc(c.Overrides, func(o syntax.Override) bool { return o.Name.Text == name })
		if at := slices.IndexFunc(c.Assignments, same); at >= 0 {
			flag.Module = c.Assignments[at].Module
			c.Assignments = slices.Insert(slices.DeleteFunc(c.Assignments, same), at, flag)
		} else {
			c.Assignments = append(c.Assignments, flag)
		}
	}
	note := func(name string) { l.replaced[name], l.replaced[lastStep(name)] = true, true }
	for _, a := range c.Assignments {
		note(a.Name.Text)
		l.values(a.Args)
		l.value(a.Value)
	}
	for _, o := range c.Overrides {
		note(o.Name.Text)
	}
	for _, name := range l.options.Open {
		l.replaced[name] = true
	}
}

// lastStep is the Op of I!J!Op.
func lastStep(name string) string { return name[strings.LastIndex(name, "!")+1:] }

func (l *loader) value(v syntax.ConfigValue) value.Value {
	switch v.Kind {
	case syntax.ConfigInt:
		return value.FromBig(v.Int)
	case syntax.ConfigBool:
		return value.Bool(v.Bool)
	case syntax.ConfigString:
		return l.model.Names.Str(v.Text)
	case syntax.ConfigModel:
		return l.model.Names.Model(v.Text)
	}
	set := value.NewSet(l.values(v.Elems)...)
	if a, b, mixed := set.Mixed(); mixed {
		l.failf(v.Pos, "this set holds %s and %s, which cannot be compared", a, b)
	}
	return set
}

func (l *loader) values(vs []syntax.ConfigValue) []value.Value {
	out := make([]value.Value, len(vs))
	for i, v := range vs {
		out[i] = l.value(v)
	}
	return out
}

// blameFor runs a step on a name of the model file, or of a flag if it has no position.
func (l *loader) blameFor(name syntax.Name, step func()) {
	if name.Pos.File == nil {
		l.blaming(fault.Call, step)
	} else {
		step()
	}
}

// resolve finds a name that may go through instances, as the root module or the named one sees it.
func (l *loader) resolve(name, moduleName syntax.Name) *symbol {
	m := l.root
	if moduleName.Text != "" {
		at := slices.IndexFunc(l.modules, func(m *module) bool { return m.name == moduleName.Text })
		if at < 0 {
			l.failf(moduleName.Pos, "the spec does not use a module %s", moduleName.Text)
		}
		if m = l.modules[at]; m.names[name.Text] == nil {
			l.failf(name.Pos, "module %s does not define %s", m.name, name.Text)
		}
	}
	if s := m.names[name.Text]; s != nil {
		return s
	}
	var steps []syntax.Step
	for text := range strings.SplitSeq(name.Text, "!") {
		steps = append(steps, syntax.Step{Name: syntax.Name{Text: text, Pos: name.Pos}})
	}
	t := m.follow(steps)
	if len(t.rest) > 0 {
		l.failf(name.Pos, "%s is not an instance of a module", t.name)
	}
	return t.symbol
}

// replacer carries out the assignments and overrides.
type replacer struct {
	*loader
	done    map[*symbol]source.Pos
	relevel bool
	// ofBody says that the entry at hand names a module. direct holds what the other entries have replaced, which
	// such an entry leaves alone.
	ofBody bool
	direct map[*symbol]bool
}

func (l *loader) applyConstants() {
	r := &replacer{loader: l, done: map[*symbol]source.Pos{}}
	tables := map[*symbol][]syntax.Assignment{}
	for _, a := range l.config.Assignments {
		if a.Name.Pos.File != nil && a.Module.Text == "" && l.root.names[a.Name.Text] == nil && !strings.Contains(a.Name.Text, "!") {
			l.warnf(a.Name.Pos, "%s", strings.TrimSpace("the spec has no "+a.Name.Text+", so its value is not used. "+
				didYouMean(a.Name.Text, slices.Collect(maps.Keys(l.root.names)))))
			continue
		}
		l.blameFor(a.Name, func() {
			s := r.target(a.Name, a.Module)
			if len(a.Args) == 0 {
				r.assign(s, a.Name, literal(l.value(a.Value), a.Value.Pos))
			} else {
				tables[s] = append(tables[s], a)
				r.tabulate(s, tables[s])
			}
		})
	}
	for _, o := range l.config.Overrides {
		r.override(o)
	}
	for _, text := range l.options.Open {
		l.blaming(fault.Call, func() { r.open(syntax.Name{Text: text}) })
	}
	r.requireValues()
	r.finish()
}

func (r *replacer) target(name, moduleName syntax.Name) *symbol {
	r.ofBody = moduleName.Text != ""
	return r.resolve(name, moduleName)
}

func (r *replacer) claim(s *symbol, name syntax.Name) {
	if first, ok := r.done[s]; ok {
		r.warnf(name.Pos, "%s already has a value from %s, which this one replaces", name.Text, first)
	}
	r.done[s] = name.Pos
	if s.theorem != nil {
		s.stateTheorem()
	}
	if s.def == nil && (s.expr == nil || s.expr.Op != core.ConstRef || !s.home.in.root) {
		r.failf(name.Pos, "%s is neither a constant of the spec nor a definition, so it cannot be given a value", name.Text)
	}
}

// reached lists the symbols that the entry at hand replaces, if it names s.
func (r *replacer) reached(s *symbol) []*symbol {
	if s.declared {
		return []*symbol{s}
	}
	return slices.DeleteFunc(slices.Clone(r.symbols), func(t *symbol) bool {
		return r.ofBody && (r.direct[t] || !t.sharesBodyOf(s)) || !r.ofBody && !t.isTwinOf(s)
	})
}

// redefine replaces the body of a definition, in every instance that calls it.
func (r *replacer) redefine(s *symbol, body func(params []*core.Local) *core.Expr) {
	for _, t := range r.reached(s) {
		set(&r.direct, t, !r.ofBody)
		e := body(t.def.Params[len(t.leading):])
		// The level of a call also depends on what the body does with its arguments.
		r.relevel = r.relevel || e.Level != t.def.Body.Level || len(t.params) > 0
		t.def.Body, t.def.Library = e, false
		if delete(r.constants, t.def); e.Op == core.ConstRef && len(t.params) == 0 {
			r.constants[t.def] = e.Const
		}
	}
}

// assign gives a value, which may be nil. A definition becomes a constant, so that an instance can change it.
func (r *replacer) assign(s *symbol, name syntax.Name, e *core.Expr) {
	r.claim(s, name)
	switch {
	case s.def == nil:
		s.expr.Const.Value = e
	case len(s.params) > 0:
		r.redefine(s, func([]*core.Local) *core.Expr { return e })
	case r.constants[s.def] != nil:
		r.constants[s.def].Value = e
	default:
		c := &core.Constant{Name: name.Text, Value: e, Pos: s.pos}
		r.model.Constants = append(r.model.Constants, c)
		r.redefine(s, func([]*core.Local) *core.Expr { return core.ConstOf(c) })
	}
}

// tabulate defines an operator by the entries Op(a, b) = value so far.
func (r *replacer) tabulate(s *symbol, entries []syntax.Assignment) {
	last := entries[len(entries)-1]
	if !slices.Equal(s.params, make([]int, len(last.Args))) {
		r.failf(last.Name.Pos, "%s takes %s, but is given %d", s.name, count(len(s.params), "argument"), len(last.Args))
	}
	if len(entries) == 1 {
		r.claim(s, last.Name)
	}
	r.redefine(s, func(params []*core.Local) *core.Expr {
		var arms []*core.Expr
		for _, entry := range entries {
			var tests []*core.Expr
			for i, arg := range r.values(entry.Args) {
				tests = append(tests, core.New(core.Eq, literal(arg, entry.Name.Pos), core.Use(params[i])))
			}
			arms = append(arms, core.Conj(tests...), literal(r.value(entry.Value), entry.Value.Pos))
		}
		return core.New(core.Case, arms...)
	})
}

func (r *replacer) override(o syntax.Override) {
	s, with := r.target(o.Name, o.Module), r.resolve(o.With, syntax.Name{})
	r.claim(s, o.Name)
	if len(s.params) > 0 && len(with.params) == 0 && (with.def == nil || r.constants[with.def] != nil) {
		// As in TLC, a value such as FALSE can stand for an operator with any parameters.
		r.redefine(s, func([]*core.Local) *core.Expr { return r.root.use(with, o.With.Pos, nil, nil) })
		return
	}
	if !slices.Equal(s.params, with.params) {
		r.failf(o.With.Pos, "%s cannot replace %s: it has %s and not %d, or they differ in kind",
			with.name, s.name, count(len(with.params), "parameter"), len(s.params))
	}
	if s == with {
		r.failf(o.With.Pos, "%s cannot be replaced by itself", s.name)
	}
	r.recursion = true
	if s.def == nil {
		s.expr.Const.Value = r.root.use(with, o.With.Pos, nil, nil)
		return
	}
	r.keepOriginal(s, with, o.With.Pos)
	r.redefine(s, func(params []*core.Local) *core.Expr { return r.root.use(with, o.With.Pos, nil, references(params)) })
	for _, t := range r.reached(s) {
		if under := t.context.chain().outside(nil); r.substitution(under).changes() {
			r.postpone(relocation{symbol: t, under: under})
		}
	}
}

func (r *replacer) open(name syntax.Name) {
	if slices.ContainsFunc(r.model.Constants, func(c *core.Constant) bool { return c.Name == name.Text }) {
		return
	}
	s := r.target(name, syntax.Name{})
	if len(s.params) > 0 || s.def != nil && s.def.Body.Level > core.ConstantLevel {
		r.failf(name.Pos, "%s is not a constant", name.Text)
	}
	delete(r.done, s)
	r.assign(s, name, nil)
}

func (r *replacer) requireValues() {
	for _, c := range r.model.Constants {
		if c.Value == nil && !slices.Contains(r.options.Open, c.Name) {
			r.fail(source.Errorf(c.Pos, "the constant %s has no value", c.Name).Hintf(
				"give it one in the model file, with --const %[1]s=VALUE, or as a set of N model values with --size %[1]s=N", c.Name))
		}
	}
	for _, s := range r.operators {
		if _, ok := r.done[s]; !ok {
			r.fail(source.Errorf(s.pos, "the constant operator %s has no value", s.name).
				Hintf("define an operator for it, and put CONSTANT %s <- YourOperator in the model file", s.name))
		}
	}
}

// finish brings the elaborated spec in line with the replacements.
func (r *replacer) finish() {
	if r.recursion {
		r.markRecursion()
	}
	if len(r.order) > 0 {
		r.relocateAll()
		r.markRecursion()
		r.relevel = true
	}
	if r.relevel || len(r.constants) > 0 {
		r.refresh()
	}
	state := map[*core.Constant]bool{} // true while it is being visited
	var visit func(c *core.Constant)
	visit = func(c *core.Constant) {
		if active, seen := state[c]; active {
			r.failf(c.Value.Pos, "the value of %s depends on %[1]s itself", c.Name)
		} else if seen || c.Value == nil {
			return
		}
		if c.Value.Level > core.ConstantLevel {
			r.failf(c.Value.Pos, "the constant %s cannot be replaced by %s", c.Name, c.Value.Level)
		}
		r.requireNoCounts(c)
		state[c] = true
		for _, used := range core.Constants(c.Value) {
			visit(used)
		}
		state[c] = false
	}
	for _, c := range r.model.Constants {
		visit(c)
	}
}

// refresh turns the calls of definitions that became constants into references, and works levels out again.
func (r *replacer) refresh() {
	defs := defsOf(slices.Concat(r.operators, r.symbols))
	for _, a := range r.model.Assumptions {
		defs = append(defs, &core.Def{Body: a.Expr})
	}
	for _, c := range r.model.Constants {
		defs = append(defs, &core.Def{Body: c.Value})
	}
	for _, def := range defs {
		core.Walk(def.Body, func(e *core.Expr) bool {
			if c := r.constants[e.Def]; c != nil && e.Op == core.Call {
				*e = core.Expr{Op: core.ConstRef, Const: c, Pos: e.Pos}
			}
			if r.relevel && e.Op != core.Refused {
				e.Level = core.ConstantLevel
			}
			return true
		})
	}
	if r.relevel {
		core.Relevel(defs...)
	}
}
