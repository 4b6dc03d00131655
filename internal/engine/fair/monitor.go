package fair

// Liveness becomes safety by counting, after Claessen and Sörensson, "A Liveness Checking Algorithm that
// Counts" (2012). A monitor runs beside the model and ends a round whenever all that a violation must do
// again and again has happened once more. A violation can be given any number of rounds, so an invariant
// that bounds them proves the property. That is sound for every model, and a finite model that has the
// property has a bound. A reduction that looks for a repeated state would be sound for finite models only.

import (
	"slices"

	"kinduct/internal/core"
	"kinduct/internal/temporal"
	"kinduct/internal/value"
)

// maxObligations bounds the [] and <> outside Limit formulas. Each doubles the successors of a state.
const maxObligations = 8

// monitor builds the ghost variables for one case of a violation.
type monitor struct {
	model *core.Model
	// owed has a variable for each [] and <> of the course, which is set while that formula must hold.
	owed map[*temporal.Formula]*core.Expr
	// seen has a variable for each thing that must recur, which is set once it has in this round.
	seen []*core.Expr
	// vowed has a variable for each <>[]p. Once it is set, only steps that satisfy p are taken.
	vowed      []*core.Expr
	init, step []*core.Expr
}

var (
	yes      = core.Literal(value.Bool(true))
	no       = core.Literal(value.Bool(false))
	booleans = core.New(core.SetLit, no, yes)
)

// counted gives a model whose one property is the invariant that there are at most so many rounds.
// It gives nil if the case has too many obligations.
func counted(model *core.Model, c temporal.Case, bound int) *core.Model {
	m := &monitor{model: derive(model), owed: map[*temporal.Formula]*core.Expr{}}
	complete := m.follow(c.Course)
	if len(m.owed) > maxObligations {
		return nil
	}
	for _, limit := range c.Limits {
		complete = append(complete, limit.Rebuild(m.limit))
	}
	if len(m.seen) == 0 || !slices.ContainsFunc(complete, func(e *core.Expr) bool { return slices.Contains(m.seen, e) }) {
		complete = append(complete, m.recurring(yes))
	}
	rounds, limit := addGhost(m.model, "rounds"), core.Literal(value.Int(bound))
	bounded := core.New(core.LessEq, rounds, limit)

	stutter := unchanged(variables(model)...)
	watch := core.Conj(append(m.step, unchanged(append(m.vowed, rounds)...))...)
	actions := []*core.Expr{inEachAction(model.Next, watch), core.Conj(stutter, watch)}
	for _, vow := range m.vowed {
		actions = append(actions, m.only(core.Negate(vow), becomes(vow, yes)))
	}
	endRound := []*core.Expr{becomes(rounds, core.New(core.Add, rounds, core.Literal(value.Int(1))))}
	for _, seen := range m.seen {
		endRound = append(endRound, becomes(seen, no))
	}
	actions = append(actions, m.only(core.Conj(append(complete, bounded)...), endRound...))

	derived := m.model
	derived.Init = core.Conj(model.Init, core.Conj(m.init...), core.New(core.Eq, rounds, core.Literal(value.Int(0))), m.now(c.Course))
	derived.Next = core.Disj(actions...)
	if model.ActionConstraint != nil {
		derived.ActionConstraint = core.Disj(stutter, model.ActionConstraint)
	}
	derived.Properties = []*core.Property{{Name: "BoundedRounds", Always: bounded}}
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

// follow adds the tableau of a formula, and gives the flags of its eventualities.
func (m *monitor) follow(course *temporal.Formula) (flags []*core.Expr) {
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
			flags = append(flags, m.recurring(core.New(core.Implies, owed, met)))
		}
	}
	return flags
}

// require restricts the steps. The comparison keeps a disjunction in the condition from being read as a choice.
func (m *monitor) require(condition *core.Expr) {
	m.step = append(m.step, core.New(core.Eq, condition, yes))
}

func (m *monitor) limit(f *temporal.Formula) *core.Expr {
	if recurring := f.Recurring(); recurring != nil {
		return m.recurring(recurring.Expr())
	}
	vow := m.flag("vowed")
	m.vowed = append(m.vowed, vow)
	m.require(core.New(core.Implies, vow, f.Lasting().Expr()))
	return vow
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
