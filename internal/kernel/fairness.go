package kernel

import (
	"context"
	"fmt"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/kernel/scenario"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/sizing"
	"kinduct/internal/tla/temporal"
)

// Liveness is the task of proving the live part of a goal from the fairness conditions. A fair behaviour that
// violates it would fit one of the Scenarios, so each has to be refuted.
type Liveness struct {
	goal   *Goal
	family *sizing.Family
	style  Style
	config Config

	instance   *core.Instance
	constants  scenario.Constants
	conditions []*core.Expr
	evaluates  *core.Expr
	scenarios  []*scenario.Scenario
	provers    map[*core.Model]*Prover
}

// Argument is the evidence for a Liveness.
type Argument struct {
	// Refutations has one for each scenario, in order.
	Refutations []Refutation
	// Lemmas are the invariants that they assume. An encoding has no successor for a step that may fail, so the
	// lemmas and freedom from errors are proved on each of the Models.
	Lemmas     []obligation.Claim
	Inductions map[*core.Model]Induction
	Limit      tuning.Work // for each query
}

// NewLiveness takes a goal apart. The caller closes it.
func NewLiveness(ctx context.Context, family *sizing.Family, goal *Goal, style Style, config Config) (*Liveness, error) {
	instance, options, err := style.Resolve(ctx, family)
	if err != nil {
		return nil, err
	} else if len(style.Samples) > 0 {
		return nil, refuse("an argument from fairness cannot use the shapes of samples")
	}
	l := &Liveness{
		goal: goal, family: family, style: style, config: config, instance: instance, provers: map[*core.Model]*Prover{},
		constants:  scenario.ConstantsOf(eval.New(ctx, instance), options.Abstract),
		conditions: scenario.Conditions(core.Conj(instance.Fairness...)),
	}
	parser := temporal.NewParser(l.constants)
	negation, fair, err := parser.Violation(instance.Fairness, goal.Property.Live)
	if err != nil {
		return nil, err
	}
	evaluation := parser.Evaluation(negation, fair)
	l.evaluates = core.Conj(evaluation.State.Expr(), evaluation.Step.Expr())
	l.scenarios, err = scenario.Split(instance.Model, parser, l.constants, negation, l.conditions)
	return l, err
}

// Scenarios lists what is to be refuted.
func (l *Liveness) Scenarios() []*scenario.Scenario { return slices.Clone(l.scenarios) }

// Constants evaluates what is the same in all the instances.
func (l *Liveness) Constants() scenario.Constants { return l.constants }

// Evaluates is true of a step unless the property or the fairness raises an error there. It must follow from the lemmas.
func (l *Liveness) Evaluates() *core.Expr { return l.evaluates }

// Models lists the family's model, and then those that have the witnesses of some scenario too.
func (l *Liveness) Models() []*core.Model {
	models := []*core.Model{l.instance.Model}
	for _, s := range l.scenarios {
		if !slices.Contains(models, s.Model) {
			models = append(models, s.Model)
		}
	}
	return models
}

// Instantiator gives what poses the obligations of one of the Models for a search that chooses instances.
func (l *Liveness) Instantiator(ctx context.Context, model *core.Model) (Instantiator, error) {
	return l.prover(ctx, model)
}

func (l *Liveness) prover(ctx context.Context, model *core.Model) (p *Prover, err error) {
	if l.provers[model] == nil {
		if p, err = open(ctx, l.family, model, l.style, l.config); err != nil {
			return nil, err
		}
		l.provers[model] = p
	}
	return l.provers[model], nil
}

// Close ends the solvers.
func (l *Liveness) Close() {
	for _, p := range l.provers {
		p.Close()
	}
}

// Prove checks an argument. Its errors are those of Induct.
func (l *Liveness) Prove(ctx context.Context, argument Argument) (*Theorem, error) {
	if len(argument.Refutations) != len(l.scenarios) {
		return nil, refuse("%d of %d scenarios are refuted", len(argument.Refutations), len(l.scenarios))
	}
	if slices.ContainsFunc(argument.Lemmas, func(c obligation.Claim) bool { return c.Kind > obligation.Always }) {
		return nil, refuse("a lemma is not an invariant")
	}
	whole, used := &Proof{K: 1}, map[*core.Expr]bool{}
	for i, model := range l.Models() {
		proof, err := l.proveOn(ctx, model, argument, used)
		if err != nil {
			return nil, err
		} else if i == 0 {
			whole.Supports = proof.Supports
		}
		for _, lemma := range proof.Lemmas {
			if !slices.Contains(whole.Lemmas, lemma) {
				whole.Lemmas = append(whole.Lemmas, lemma)
			}
		}
		for _, q := range proof.Queries {
			whole.Queries = append(whole.Queries, Query{fmt.Sprintf("fairness%d-%s", i+1, q.Name), q.Script})
		}
	}
	for _, condition := range l.conditions {
		if used[condition] {
			whole.Fairness = append(whole.Fairness, condition.String())
		}
	}
	return &Theorem{goal: l.goal, part: Live, family: l.family, proof: whole}, nil
}

// proveOn proves the lemmas on one model, and refutes its scenarios.
func (l *Liveness) proveOn(ctx context.Context, model *core.Model, argument Argument, used map[*core.Expr]bool) (*Proof, error) {
	p, err := l.prover(ctx, model)
	if err != nil {
		return nil, err
	}
	proof, err := p.induct(ctx, argument.Lemmas, argument.Inductions[model])
	if err != nil {
		return nil, err
	}
	d, err := newDeriver(p.induction, argument, used)
	if err != nil {
		return nil, err
	}
	if model == l.instance.Model {
		d.show(d.everyStep, l.evaluates, "no step raises an error in")
	}
	for i, s := range l.scenarios {
		if s.Model == model {
			d.refute(s, argument.Refutations[i])
		}
	}
	if d.err != nil {
		return nil, d.err
	}
	if err := p.ruleOut(ctx, d.queries...); err != nil {
		return nil, err
	}
	proof.Queries = append(proof.Queries, l.config.written("argument-", d.queries)...)
	return proof, p.auditInduction(ctx, nil, d.formulas)
}
