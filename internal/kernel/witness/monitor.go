package witness

import (
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

// Monitor evaluates the parts of a property that a finite trace can violate.
type Monitor struct {
	initially, always, step *eval.Compiled // nil if the property has no such part
}

// NewMonitor compiles a property.
func NewMonitor(ev *eval.Evaluator, p *core.Property) *Monitor {
	compile := func(e *core.Expr) *eval.Compiled {
		if e == nil {
			return nil
		}
		return ev.Compile(e)
	}
	return &Monitor{compile(p.Initially), compile(p.Always), compile(p.Step)}
}

// Violates checks the state next and the step to it. For an initial state, state is nil.
func (m *Monitor) Violates(state, next core.State) (bool, error) {
	if violated, err := m.StateViolates(next); violated || err != nil {
		return violated, err
	}
	return m.StepViolates(state, next)
}

// StateViolates checks what must hold in every state.
func (m *Monitor) StateViolates(state core.State) (bool, error) { return fails(m.always, state, nil) }

// StepViolates checks what must hold of every step or, if state is nil, of every initial state.
func (m *Monitor) StepViolates(state, next core.State) (bool, error) {
	if state == nil {
		return fails(m.initially, next, nil)
	}
	return fails(m.step, state, next)
}

func fails(part *eval.Compiled, state, next core.State) (bool, error) {
	if part == nil {
		return false, nil
	}
	holds, err := part.Holds(state, next)
	return !holds && err == nil, err
}
