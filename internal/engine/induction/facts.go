package induction

import (
	"context"
	"slices"
	"time"

	"kinduct/internal/core"
	"kinduct/internal/engine/proof"
	"kinduct/internal/eval"
	"kinduct/internal/lemma"
)

const (
	maxFacts = 40
	// A definition that nothing uses may take any time to evaluate. One that takes longer than this is left out.
	factTime = 100 * time.Millisecond
)

func (p *prover) newMiner(ctx context.Context, samplers []*sampler, effort int) *lemma.Miner {
	defer p.job.Board.Stats().Time("mine")()
	var samples []lemma.Samples
	for _, s := range samplers {
		samples = append(samples, lemma.Samples{Evaluator: s.ev, States: s.states})
	}
	return lemma.New(p.job.Family.Model, samples, lemma.Options{Effort: effort, Facts: factsOf(ctx, samplers[0]), Pace: p.job.Pace})
}

// factsOf lists the conjuncts of the spec's own state predicates, such as a TypeOK, that hold on a few samples.
func factsOf(ctx context.Context, s *sampler) (facts []*core.Expr) {
	instance := s.ev.Instance()
	skipped := slices.Concat(proof.Conjuncts(instance.Init), proof.Conjuncts(instance.Constraint))
	for _, def := range instance.Defs {
		if len(def.Params) > 0 || def.Library || !def.Visible || def.Body.Level != core.StateLevel {
			continue
		}
		for _, part := range proof.Conjuncts(core.CallOf(def)) {
			same := func(e *core.Expr) bool { return core.Equal(e, part) }
			if len(facts) < maxFacts && part.Level == core.StateLevel && !slices.ContainsFunc(skipped, same) && holdsSoon(ctx, s, part) {
				facts = append(facts, part)
			}
			skipped = append(skipped, part)
		}
	}
	return facts
}

func holdsSoon(ctx context.Context, s *sampler, e *core.Expr) bool {
	const few = 20
	ctx, cancel := context.WithTimeout(ctx, factTime)
	defer cancel()
	compiled := eval.New(ctx, s.ev.Instance()).Compile(e)
	for i := len(s.states) - 1; i >= 0; i -= 1 + len(s.states)/few {
		if holds, err := compiled.Holds(s.states[i], nil); !holds || err != nil {
			return false
		}
	}
	return true
}
