package model

import (
	"maps"
	"slices"

	"kinduct/internal/tla/core"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
)

// target is what a name, or a path through instances, leads to.
type target struct {
	*symbol
	at    syntax.Name
	args  []syntax.Expr
	given map[*core.Local]*core.Expr // the arguments of the instances on the way
	rest  []syntax.Step              // the steps that select a part of the definition
	open  *core.Def                  // if the path is passed as an operator, that operator, whose parameters the steps add to
}

func (m *module) follow(steps []syntax.Step) target {
	t := target{symbol: m.lookup(steps[0].Name), at: steps[0].Name, args: steps[0].Args, rest: steps[1:]}
	for t.instance != nil && len(t.rest) > 0 {
		if t.given == nil {
			t.given = map[*core.Local]*core.Expr{}
		}
		for i, arg := range m.arguments(t.symbol, t.at.Pos, t.args) {
			t.given[t.arguments[i]] = arg
		}
		step := t.rest[0]
		t.symbol, t.at, t.args, t.rest = m.member(t.instance, step.Name), step.Name, step.Args, t.rest[1:]
	}
	return t
}

func (m *module) member(instance *members, name syntax.Name) *symbol {
	if instance.byName == nil {
		instance.byName = make(map[string]*symbol, len(instance.symbols))
		for _, s := range instance.symbols {
			instance.byName[s.name] = s
		}
	}
	if s := instance.byName[name.Text]; s != nil {
		return s
	}
	known := slices.Collect(maps.Keys(instance.byName))
	err := source.Errorf(name.Pos, "module %s exports no definition %s", instance.module, name.Text)
	m.fail(err.Hintf("%s", didYouMean(name.Text, known)))
	return nil
}

func (m *module) path(e *syntax.Path) *core.Expr {
	t := m.follow(e.Steps)
	if len(t.rest) > 0 {
		return m.subexpression(t)
	}
	return m.use(t.symbol, e.Pos(), t.given, m.arguments(t.symbol, t.at.Pos, t.args))
}

func (m *module) apply(e *syntax.Apply) *core.Expr {
	switch name := e.Name.Text; {
	case len(e.Args) < 2:
	case name == `/\`:
		return m.node(core.And, e.Pos(), m.exprs(junctionOperands(e))...)
	case name == `\/`:
		return m.node(core.Or, e.Pos(), m.exprs(junctionOperands(e))...)
	case name == `\X`:
		return m.node(core.Product, e.Pos(), m.exprs(e.Args)...)
	}
	s := m.lookup(e.Name)
	return m.use(s, e.Pos(), nil, m.arguments(s, e.Name.Pos, e.Args))
}

// junctionOperands lists the operands of a /\ b /\ c.
func junctionOperands(e *syntax.Apply) []syntax.Expr {
	var operands []syntax.Expr
	for {
		operands = append(operands, e.Args[1])
		left, ok := e.Args[0].(*syntax.Apply)
		if !ok || left.Name.Text != e.Name.Text || len(left.Args) != 2 {
			operands = append(operands, e.Args[0])
			slices.Reverse(operands)
			return operands
		}
		e = left
	}
}

func (m *module) arguments(s *symbol, at source.Pos, args []syntax.Expr) []*core.Expr {
	if len(args) != len(s.params) {
		m.failf(at, "%s takes %s, but is given %d", spelling(s.name), count(len(s.params), "argument"), len(args))
	}
	if len(args) == 0 {
		return nil
	}
	out := make([]*core.Expr, len(args))
	for i, arg := range args {
		out[i] = m.argument(arg, s.params[i])
	}
	return out
}

// argument elaborates an expression, or if arity is not 0 an operator.
func (m *module) argument(e syntax.Expr, arity int) *core.Expr {
	if arity == 0 {
		return m.expr(e)
	}
	var t target
	switch e := e.(type) {
	case *syntax.Lambda:
		return m.lambda(e, arity)
	case *syntax.Apply:
		name := e.Name
		if name.Text == "-" && arity == 1 {
			name.Text = "-."
		}
		t = target{symbol: m.lookup(name), args: e.Args}
	case *syntax.Path:
		if t = m.follow(e.Steps); len(t.rest) > 0 {
			t.open = &core.Def{Name: t.name, Local: true, Pos: e.Pos()}
			if t.open.Body = m.subexpression(t); len(t.open.Params) == arity {
				return operatorOf(t.open, e.Pos())
			}
		}
	}
	if t.symbol == nil || len(t.args)+len(t.rest) > 0 || !slices.Equal(t.params, make([]int, arity)) {
		m.fail(source.Errorf(e.Pos(), "an operator of %s is needed here", count(arity, "argument")).
			Hintf("give the name of one, or a LAMBDA"))
	}
	switch {
	case t.expr != nil:
		return t.expr
	case t.def != nil && len(t.leading) == 0 && !m.crosses(t.symbol):
		return operatorOf(t.def, e.Pos())
	}
	def := &core.Def{Name: t.name, Params: freshParams(t.params), Local: true, Pos: e.Pos()}
	def.Body = m.use(t.symbol, e.Pos(), t.given, references(def.Params))
	return operatorOf(def, e.Pos())
}

func (m *module) lambda(e *syntax.Lambda, arity int) *core.Expr {
	if len(e.Params) != arity {
		m.failf(e.Pos(), "this LAMBDA has %s, but an operator of %d is needed", count(len(e.Params), "parameter"), arity)
	}
	defer m.popTo(len(m.shadowed))
	def := &core.Def{Name: "LAMBDA", Local: true, Pos: e.Pos()}
	for _, name := range e.Params {
		def.Params = append(def.Params, m.bind(name, 0))
	}
	def.Body = m.expr(e.Body)
	return operatorOf(def, e.Pos())
}

func operatorOf(def *core.Def, pos source.Pos) *core.Expr {
	return core.Finish(&core.Expr{Op: core.OpRef, Def: def, Pos: pos})
}

// use applies a symbol to elaborated arguments.
func (m *module) use(s *symbol, pos source.Pos, given map[*core.Local]*core.Expr, args []*core.Expr) *core.Expr {
	switch {
	case s.instance != nil:
		m.fail(source.Errorf(pos, "%s is an instance of a module, not a value", s.name).Hintf("write %s!Name", s.name))
	case s.theorem != nil:
		s.stateTheorem()
	case s.expr != nil && len(args) > 0:
		return m.applyOperator(s.expr, pos, args...)
	case s.expr != nil:
		placed := *s.expr
		if len(placed.Args) == 0 || placed.Pos.File == nil {
			placed.Pos = pos
		}
		return &placed
	case s.def == nil:
		return s.build(m, pos, args)
	}
	args = m.injectiveAsInTLC(s, args)
	if len(s.leading) > 0 {
		leading := references(s.leading)
		for i, local := range s.leading {
			if arg := given[local]; arg != nil {
				leading[i] = arg
			}
		}
		args = append(leading, args...)
	}
	if m.crosses(s) {
		s = m.crossing(s)
		args = append(references(s.leading), args...)
	}
	return m.checked(&core.Expr{Op: core.Call, Def: s.def, Args: args, Pos: pos})
}

// applyOperator applies an OpRef. A LAMBDA is written out.
func (m *module) applyOperator(op *core.Expr, pos source.Pos, args ...*core.Expr) *core.Expr {
	switch {
	case op.Def == nil:
		return m.checked(&core.Expr{Op: core.CallParam, Local: op.Local, Args: args, Pos: pos})
	case op.Def.Local && !op.Def.Recursive:
		return core.Instantiate(op.Def, args)
	}
	return m.checked(&core.Expr{Op: core.Call, Def: op.Def, Args: args, Pos: pos})
}
