package kernel

import (
	"slices"

	"kinduct/internal/base/enum"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/tla/core"
)

// Kind is the sort of a goal.
type Kind uint8

// The kinds of goal.
const (
	Assumption Kind = iota + 1
	Invariant
	Deadlock
	Temporal
	// Evaluation is the goal that Init, Next and the constraints raise no error and fail no Assert.
	// An error in a property is that property's verdict.
	Evaluation
)

func (k Kind) String() string {
	return [...]string{"none", "assumption", "invariant", "deadlock", "temporal", "evaluation"}[k]
}

// MarshalText returns the kind's name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads the name of a kind.
func (k *Kind) UnmarshalText(name []byte) error {
	return enum.Parse(k, "kind", name, Assumption, Invariant, Deadlock, Temporal, Evaluation)
}

// Goal is one thing to decide.
type Goal struct {
	Name     string
	Kind     Kind
	Property *core.Property // for Invariant and Temporal
}

// Goals lists what a model asks for besides its assumptions: its properties in order, then deadlock, then
// the Evaluation goal. A model with no behaviour has none.
func Goals(model *core.Model) []*Goal {
	if model.Init == nil {
		return nil
	}
	var goals []*Goal
	for _, property := range model.Properties {
		kind := Invariant
		if property.Temporal {
			kind = Temporal
		}
		goals = append(goals, &Goal{Name: property.Name, Kind: kind, Property: property})
	}
	if model.CheckDeadlock {
		goals = append(goals, &Goal{Name: "Deadlock", Kind: Deadlock})
	}
	return append(goals, &Goal{Name: "Evaluation", Kind: Evaluation})
}

// IsLive says that the goal has parts which no finite trace violates.
func (g *Goal) IsLive() bool { return g.Property != nil && len(g.Property.Live) > 0 }

// HasSafety says that the goal has parts which a finite trace can violate.
func (g *Goal) HasSafety() bool {
	p := g.Property
	return p == nil || p.Initially != nil || p.Always != nil || p.Step != nil
}

// Claims lists what the safety part of the goal asserts.
func (g *Goal) Claims() []obligation.Claim {
	switch g.Kind {
	case Deadlock:
		return []obligation.Claim{{Kind: obligation.Progress}}
	case Evaluation:
		return []obligation.Claim{{Kind: obligation.Evaluates}}
	}
	p := g.Property
	return slices.Concat(obligation.Split(obligation.Initially, p.Initially), obligation.Split(obligation.Always, p.Always),
		obligation.Split(obligation.Step, p.Step))
}
