package kernel

import (
	"context"
	"fmt"
	"slices"

	"kinduct/internal/kernel/scenario"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/sizing"
	"kinduct/internal/tla/temporal"
)

// Counting is the task of proving the live part of a goal in one instance, by safety properties of derived models:
// that no formula raises an error, and for each case of a violation that a monitor bounds its rounds.
type Counting struct {
	goal     *Goal
	family   *sizing.Family
	cases    []temporal.Case
	premises []*Premise
	// evaluating is the premise that no formula raises an error.
	evaluating *Premise
}

// Premise is a derived instance, all of whose goals are to be proved.
type Premise struct {
	family *sizing.Family
	goals  []*Goal
	// violation is the index of the case that it refutes, or -1.
	violation int
}

// Family has the one instance.
func (p *Premise) Family() *sizing.Family { return p.family }

// Goals lists its one property, and then freedom from errors.
func (p *Premise) Goals() []*Goal { return slices.Clone(p.goals) }

// NewCounting takes a goal apart.
func NewCounting(ctx context.Context, family *sizing.Family, goal *Goal) (*Counting, error) {
	instance := family.Only()
	if instance == nil {
		return nil, refuse("rounds are counted in one instance, which says nothing of the others")
	}
	parser := temporal.NewParser(temporal.Listed(eval.New(ctx, instance)))
	negation, fairness, err := parser.Violation(instance.Fairness, goal.Property.Live)
	if err != nil {
		return nil, err
	}
	c := &Counting{goal: goal, family: family, cases: parser.Cases(negation, fairness)}
	c.evaluating = c.premise(scenario.Evaluating(instance.Model, parser.Evaluation(negation, fairness)), -1)
	return c, nil
}

func (c *Counting) premise(model *core.Model, violation int) *Premise {
	p := &Premise{sizing.Single(&core.Instance{Model: model, Values: c.family.Only().Values}), Goals(model), violation}
	c.premises = append(c.premises, p)
	return p
}

// Cases is the number of ways to violate the goal.
func (c *Counting) Cases() int { return len(c.cases) }

// Evaluating gives the premise that the property and the fairness raise no error.
func (c *Counting) Evaluating() *Premise { return c.evaluating }

// Bounded gives the premise that a case goes through at most so many rounds, or nil if it has no monitor.
func (c *Counting) Bounded(violation, rounds int) *Premise {
	model := scenario.Counted(c.family.Only().Model, c.cases[violation], max(rounds, 0))
	if model == nil {
		return nil
	}
	return c.premise(model, violation)
}

// Prove takes theorems for the goals of Evaluating, and of some bound on each case.
func (c *Counting) Prove(theorems []*Theorem) (*Theorem, error) {
	proof, enumerated := &Proof{K: 1}, false
	for violation := -1; violation < len(c.cases); violation++ {
		var used []*Theorem
		if !slices.ContainsFunc(c.premises, func(p *Premise) bool {
			used = p.provedBy(theorems)
			return p.violation == violation && used != nil
		}) {
			return nil, refuse("a premise of counting rounds is not proved")
		}
		for _, t := range used {
			enumerated = enumerated || t.proof == nil
			for i := 0; t.proof != nil && i < len(t.proof.Queries); i++ {
				q := t.proof.Queries[i]
				proof.Queries = append(proof.Queries, Query{fmt.Sprintf("monitor-%d-%s-%s", violation+2, t.goal.Name, q.Name), q.Script})
			}
		}
	}
	for _, condition := range scenario.Conditions(core.Conj(c.family.Only().Fairness...)) {
		if condition.Level > core.ConstantLevel {
			proof.Fairness = append(proof.Fairness, condition.String())
		}
	}
	if enumerated {
		proof = nil
	}
	return &Theorem{goal: c.goal, part: Live, family: c.family, proof: proof}, nil
}

// provedBy gives a theorem for each goal, or nil if one lacks.
func (p *Premise) provedBy(theorems []*Theorem) (used []*Theorem) {
	for _, goal := range p.goals {
		at := slices.IndexFunc(theorems, func(t *Theorem) bool { return t.Covers(goal, Safety, p.family) })
		if at < 0 {
			return nil
		}
		used = append(used, theorems[at])
	}
	return used
}
