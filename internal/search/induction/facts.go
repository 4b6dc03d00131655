package induction

import (
	"context"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/search/lemma"
	"kinduct/internal/search/sample"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
)

func (p *prover) newMiner(ctx context.Context, samplers []*sample.Sampler, effort int) *lemma.Miner {
	defer p.job.Board.Stats().Time("mine")()
	var samples []lemma.Samples
	for _, s := range samplers {
		samples = append(samples, lemma.Samples{Evaluator: s.Evaluator, States: s.Notable(0)})
	}
	return lemma.New(p.job.Family.Model, samples, lemma.Options{Effort: effort, Facts: factsOf(ctx, samplers[0]), Pace: p.job.Pace})
}

// factsOf lists the conjuncts of the spec's own state predicates, such as a TypeOK, that hold on a few samples.
func factsOf(ctx context.Context, s *sample.Sampler) (facts []*core.Expr) {
	instance := s.Evaluator.Instance()
	skipped := slices.Concat(obligation.Conjuncts(instance.Init), obligation.Conjuncts(instance.Constraint))
	for _, def := range instance.Defs {
		if len(def.Params) > 0 || def.Library || !def.Visible || def.Body.Level != core.StateLevel {
			continue
		}
		for _, part := range obligation.Conjuncts(core.CallOf(def)) {
			same := func(e *core.Expr) bool { return core.Equal(e, part) }
			if len(facts) < tuning.MostFacts && part.Level == core.StateLevel && !slices.ContainsFunc(skipped, same) && holdsSoon(ctx, s, part) {
				facts = append(facts, part)
			}
			skipped = append(skipped, part)
		}
	}
	return facts
}

func holdsSoon(ctx context.Context, s *sample.Sampler, e *core.Expr) bool {
	ev, states := eval.New(ctx, s.Evaluator.Instance()), s.Notable(0)
	ev.Budget(tuning.FactWork)
	compiled := ev.Compile(e)
	for i := len(states) - 1; i >= 0; i -= 1 + len(states)/tuning.FactSamples {
		if holds, err := compiled.Holds(states[i], nil); !holds || err != nil {
			return false
		}
	}
	return true
}
