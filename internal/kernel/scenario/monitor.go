package scenario

// Liveness becomes safety by counting, after Claessen and Sörensson, "A Liveness Checking Algorithm that
// Counts" (2012). A monitor runs beside the model and ends a round whenever all that a violation must do
// again and again has happened once more. A violation can be given any number of rounds, so an invariant
// that bounds them proves the property. That is sound for every model, and a finite model that has the
// property has a bound. A reduction that looks for a repeated state would be sound for finite models only.

import (
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/temporal"
	"kinduct/internal/tla/value"
)

// monitor builds the ghost variables for one case of a violation. All are Boolean, which suits IC3.
type monitor struct {
	model *core.Model
	// owed has a variable for each [] and <> of the course, which is set while that formula must hold.
	owed map[*temporal.Formula]*core.Expr
	// seen has a variable for each thing that must recur, which is set once it has in this round.
	seen []*core.Expr
	// reached is the last of the chain of those that must be set one after another. That order leaves a
	// state for each length of the chain, where any order would leave one for each subset.
	reached *core.Expr
	// vows has one for each <>[]p.
	vows       []vow
	init, step []*core.Expr
}

// vow is a variable that may be set when due holds. From then on, only steps that satisfy its p are taken.
type vow struct{ made, due *core.Expr }

var (
	yes      = core.Literal(value.Bool(true))
	no       = core.Literal(value.Bool(false))
	booleans = core.New(core.SetLit, no, yes)
)

// Counted gives a model whose one property is the invariant that there are at most so many rounds.
// It gives nil if the case has too many obligations.
func Counted(model *core.Model, c temporal.Case, bound int) *core.Model {
	m := &monitor{model: derive(model), owed: map[*temporal.Formula]*core.Expr{}, reached: yes}
	if m.follow(c.Course); len(m.owed) > tuning.MonitorObligations {
		return nil
	}
	for _, limit := range c.Limits {
		m.chain(m.served(limit))
	}
	if len(m.seen) == 0 {
		m.chain(yes)
	}
	// The rounds are counted in unary: ended[i] says that more than i have ended.
	var ended, endRound []*core.Expr
	for before := yes; len(ended) <= bound; before = ended[len(ended)-1] {
		ended = append(ended, m.flag("ended"))
		endRound = append(endRound, becomes(ended[len(ended)-1], before))
	}
	for _, seen := range m.seen {
		endRound = append(endRound, becomes(seen, no))
	}
	own, still := []*core.Expr{m.only(m.reached, endRound...)}, slices.Clone(ended)
	for _, v := range m.vows {
		own, still = append(own, m.only(core.Conj(v.due, core.Negate(v.made)), becomes(v.made, yes))), append(still, v.made)
	}
	stutter, watch := unchanged(variables(model)...), core.Conj(append(m.step, unchanged(still...))...)

	derived := m.model
	derived.Init = core.Conj(model.Init, core.Conj(m.init...), m.now(c.Course))
	derived.Next = core.Disj(inEachAction(nil, model.Next, watch), core.Conj(stutter, watch), core.Disj(own...))
	if model.ActionConstraint != nil {
		derived.ActionConstraint = core.Disj(stutter, model.ActionConstraint)
	}
	derived.Properties = []*core.Property{{Name: "BoundedRounds", Always: core.Negate(ended[bound])}}
	return derived
}

// only makes an action of the monitor that leaves alone what the assignments do not set.
func (m *monitor) only(guard *core.Expr, assignments ...*core.Expr) *core.Expr {
	rest := slices.DeleteFunc(variables(m.model), func(v *core.Expr) bool {
		return slices.ContainsFunc(assignments, func(a *core.Expr) bool { return a.Args[0].Args[0].Var == v.Var })
	})
	return core.Conj(guard, core.Conj(assignments...), unchanged(rest...))
}

// now says that a part of the course holds at this step, given that what is owed is paid.
func (m *monitor) now(f *temporal.Formula) *core.Expr {
	return f.Rebuild(func(part *temporal.Formula) *core.Expr { return m.owed[part] })
}

// follow adds the tableau of a formula.
func (m *monitor) follow(course *temporal.Formula) {
	var modal []*temporal.Formula
	course.Walk(func(f *temporal.Formula) bool {
		if f.Op == temporal.Always || f.Op == temporal.Eventually {
			modal, m.owed[f] = append(modal, f), addGhost(m.model, "owed")
		}
		return true
	})
	for _, f := range modal {
		owed, met := m.owed[f], m.now(f.Parts[0])
		m.init = append(m.init, core.New(core.In, owed, booleans))
		m.step = append(m.step, core.New(core.In, prime(owed), booleans))
		if f.Op == temporal.Always {
			m.require(core.New(core.Implies, owed, core.Conj(prime(owed), met)))
		} else {
			m.require(core.New(core.Implies, owed, core.Disj(met, prime(owed))))
			m.chain(core.New(core.Implies, owed, met))
		}
	}
}

// require restricts the steps. The comparison keeps a disjunction in the condition from being read as a choice.
func (m *monitor) require(condition *core.Expr) {
	m.step = append(m.step, core.New(core.Eq, condition, yes))
}

// chain adds what must happen next in a round.
func (m *monitor) chain(served *core.Expr) { m.reached = m.recurring(core.Conj(m.reached, served)) }

// served says that this step serves a Limit formula. The parts of a conjunction may be served at different steps.
func (m *monitor) served(f *temporal.Formula) *core.Expr {
	if recurring := f.Recurring(); recurring != nil {
		return recurring.Expr()
	}
	if lasting := f.Lasting(); lasting != nil {
		made := m.flag("vowed")
		m.vows = append(m.vows, vow{made, m.reached})
		m.require(core.New(core.Implies, made, lasting.Expr()))
		return made
	}
	parts := make([]*core.Expr, len(f.Parts))
	for i, part := range f.Parts {
		if parts[i] = m.served(part); f.Op == temporal.And {
			parts[i] = m.recurring(parts[i])
		}
	}
	if f.Op == temporal.And {
		return core.Conj(parts...)
	}
	return core.Disj(parts...)
}

func (m *monitor) recurring(e *core.Expr) *core.Expr {
	seen := m.flag("seen")
	m.seen, m.step = append(m.seen, seen), append(m.step, becomes(seen, core.Disj(seen, e)))
	return seen
}

func (m *monitor) flag(hint string) *core.Expr {
	flag := addGhost(m.model, hint)
	m.init = append(m.init, core.New(core.Eq, flag, no))
	return flag
}
