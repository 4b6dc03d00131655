package check

import (
	"context"
	"slices"
	"time"

	"kinduct/internal/base/fault"
	"kinduct/internal/check/guard"
	"kinduct/internal/check/hollow"
	"kinduct/internal/check/portfolio"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

// Options say how to check. The zero Options run all engines on all cores.
type Options struct {
	engine.Options
	// Candidates are lemmas to try first, from another check of the same Core. They are proved again.
	Candidates []*core.Expr
	// Progress, if set, is called a few times a second, one call at a time.
	Progress func(engine.Progress)
	// KeepLemmas, if set, is given all the lemmas so far whenever there are more, one call at a time.
	KeepLemmas func([]*core.Expr)
}

// Check decides the model's properties. When ctx ends, it returns what is known.
func (m *Model) Check(ctx context.Context, options Options) (*Result, error) {
	if options.Depth < 0 || options.Workers < 0 || options.MemoryMB < 0 {
		return nil, fault.Call.Errorf("the depth, the workers and the memory cannot be negative")
	}
	if options.Engine > engine.IC3 {
		return nil, fault.Call.Errorf("there is no engine %d", options.Engine)
	}
	start := time.Now()
	options.Enumeration.Premises = hollow.Premises(m.Core)
	return guard.Run(ctx, func() (*Result, error) {
		decided, err := portfolio.Check(ctx, m.Core, portfolio.Request{
			Options:    options.Options,
			Settings:   settings(m.Config.Params),
			Candidates: slices.Concat(m.Core.Candidates, options.Candidates),
			KeepLemmas: options.KeepLemmas,
			Progress:   options.Progress,
		})
		if err != nil {
			return nil, err
		}
		decided.Warnings = append(decided.Warnings, hollowness(ctx, decided, options.Options)...)
		// What is known is reported even if ctx has ended, and that takes a little evaluation.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), guard.WindDown/2)
		defer cancel()
		result := newResult(ctx, m, decided)
		result.Elapsed = time.Since(start)
		return result, nil
	})
}

// hollowness gives the warnings that a result says less than it seems to.
func hollowness(ctx context.Context, decided *portfolio.Result, options engine.Options) []string {
	if decided.RuledOut || slices.Contains(decided.Warnings, engine.NoInitialState) {
		return nil
	}
	findings := hollow.Findings{Family: decided.Family, Options: options, Lemmas: decided.Lemmas, Search: decided.Search}
	for _, d := range decided.Goals {
		if d.Verdict == engine.Proved && !decided.Verdict.Fault() {
			findings.Proved = append(findings.Proved, d.Goal)
		}
	}
	// A false lemma is worth telling of even if the time is up, since it may be why.
	if ctx.Err() != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), guard.WindDown/8)
		defer cancel()
	}
	return hollow.Warnings(ctx, findings)
}
