package model

import (
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/value"
)

const traceRefusal = "Trace is supported only where a search evaluates it: in the steps, the constraints and the properties"

// traceSoFar is TLCExt's Trace, until keepHistory gives it a meaning.
func traceSoFar(m *module, pos source.Pos, _ []*core.Expr) *core.Expr {
	return m.refuse(pos, core.StateLevel, traceRefusal)
}

// keepHistory keeps the states before the present one in a variable that the VIEW leaves out, if the search uses
// Trace. As with the level, a breadth-first search then gives each state the path by which it first meets it.
func (l *loader) keepHistory(variables []*core.Variable) {
	var uses []*core.Expr
	core.WalkCalls(&core.Expr{Op: core.And, Args: l.searched()}, func(e *core.Expr) bool {
		if e.Op == core.Refused && e.Value.(*value.Atom).Text() == traceRefusal {
			uses = append(uses, e)
		}
		return true
	})
	model := l.model
	if uses == nil || model.Init == nil {
		return
	}
	state := &core.Expr{Op: core.Record}
	for _, v := range variables {
		state.Fields, state.Args = append(state.Fields, model.Names.Str(v.Name)), append(state.Args, core.Ref(v))
	}
	if model.View == nil {
		model.View = core.New(core.Tuple, state.Args...)
	}
	before := core.Ref(l.rootVariable("TLCExt!Trace"))
	trace := core.New(core.Append, before, core.Finish(state))
	for _, e := range uses {
		e.Op, e.Value, e.Args = trace.Op, nil, trace.Args
	}
	start, step := core.New(core.Eq, before, core.New(core.Tuple)), core.New(core.Eq, core.New(core.Prime, before), trace)
	model.Init = core.Finish(&core.Expr{Op: core.And, Args: []*core.Expr{start, model.Init}, Pos: model.Init.Pos})
	model.Next = core.Finish(&core.Expr{Op: core.And, Args: []*core.Expr{step, model.Next}, Pos: model.Next.Pos})
	if model.DependsOnRun == nil {
		model.DependsOnRun = &core.RunUse{At: uses[0]}
	}
}
