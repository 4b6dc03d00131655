package hollow

import (
	"fmt"
	"slices"

	"kinduct/internal/kernel/obligation"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

type kind uint8

const (
	actionFires kind = iota
	premiseTrue
	lemmaFalse
)

type status uint8

const (
	unseen status = iota
	seen
	unclear
	impossible
)

// event is a state predicate, with what is known of whether a reachable state satisfies it.
type event struct {
	kind    kind
	name    string
	happens *core.Expr
	status  status
}

func (e *event) never() string {
	if e.kind == actionFires {
		return engine.NeverFires(e.name)
	}
	return fmt.Sprintf("The premise of %s is never true, so it holds of nothing", e.name)
}

func (e *event) unseen() string {
	if e.kind == actionFires {
		return fmt.Sprintf("The action %s could not fire", e.name)
	}
	return fmt.Sprintf("The premise of %s was not true", e.name)
}

// actions has an event for each name among the disjuncts of Next.
func actions(model *core.Model) (events []*event) {
	for _, action := range core.Actions(model.Next) {
		enabled := core.New(core.Enabled, action.Expr)
		if at := slices.IndexFunc(events, func(e *event) bool { return e.name == action.Name }); at >= 0 {
			events[at].happens = core.Disj(events[at].happens, enabled)
		} else {
			events = append(events, &event{kind: actionFires, name: action.Name, happens: enabled})
		}
	}
	return events
}

// Premises lists those of all the properties, for an enumeration to look out for.
func Premises(model *core.Model) (all []core.Named) {
	for _, e := range premises(engine.Goals(model)) {
		all = append(all, core.Named{Name: e.name, Expr: e.happens})
	}
	return all
}

// premises has an event for each property that has a premise, or else for each of its named conjuncts that has one.
func premises(goals []*engine.Goal) (events []*event) {
	add := func(name string, e *core.Expr) {
		if happens := premise(e); happens != nil && !slices.ContainsFunc(events, func(e *event) bool { return e.name == name }) {
			events = append(events, &event{kind: premiseTrue, name: name, happens: happens})
		}
	}
	for _, goal := range goals {
		p := goal.Property
		if p == nil {
			continue
		}
		whole := core.Conj(append([]*core.Expr{p.Initially, p.Always, p.Step}, p.Live...)...)
		add(goal.Name, whole)
		for _, part := range obligation.Conjuncts(whole) {
			if part.Op == core.Call && len(part.Args) == 0 && len(obligation.Conjuncts(whole)) > 1 {
				add(part.Def.Name, part)
			}
		}
	}
	return events
}

// premise gives the state predicate without which a formula holds for want of a case, or nil if it has none.
func premise(e *core.Expr) *core.Expr {
	switch e.Op {
	case core.Implies, core.LeadsTo:
		if e.Args[0].Level > core.StateLevel {
			return nil
		} else if e.Op == core.LeadsTo || e.Args[1].Level == core.TemporalLevel {
			return e.Args[0]
		}
		return core.Conj(e.Args[0], premise(e.Args[1]))
	case core.Forall:
		domain, body := e.Args[0], premise(e.Args[1])
		if domain.Level > core.StateLevel || body == nil && domain.Level == core.ConstantLevel {
			return nil
		}
		return core.Bind(core.Exists, e.Bound[0], domain, core.Conj(body))
	case core.And:
		parts := make([]*core.Expr, len(e.Args))
		for i, arg := range e.Args {
			if parts[i] = premise(arg); parts[i] == nil {
				return nil
			}
		}
		return core.Disj(parts...)
	case core.Always, core.Square:
		return premise(e.Args[0])
	}
	if body, ok := core.Unfold(e); ok {
		return premise(body)
	}
	return nil
}

// falseLemmas has an event for each --lemma that has a conjunct which no proof has shown.
func falseLemmas(model *core.Model, proved []*core.Expr) (events []*event) {
	for _, lemma := range model.Lemmas {
		doubted := slices.DeleteFunc(obligation.Conjuncts(lemma.Expr), func(part *core.Expr) bool {
			return slices.ContainsFunc(proved, func(other *core.Expr) bool { return core.Equal(part, other) })
		})
		if len(doubted) > 0 {
			events = append(events, &event{kind: lemmaFalse, name: lemma.Name, happens: core.New(core.Not, core.Conj(doubted...))})
		}
	}
	return events
}
