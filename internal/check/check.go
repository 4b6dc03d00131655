package check

import (
	"context"
	"time"

	"kinduct/internal/base/fault"
	"kinduct/internal/check/guard"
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
	return guard.Run(ctx, func() (*Result, error) {
		decided, err := portfolio.Check(ctx, m.Core, portfolio.Request{
			Options:    options.Options,
			Settings:   settings(m.Config.Params),
			Candidates: options.Candidates,
			Progress:   options.Progress,
		})
		if err != nil {
			return nil, err
		}
		// What is known is reported even if ctx has ended, and that takes a little evaluation.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), guard.WindDown/2)
		defer cancel()
		result := newResult(ctx, m, decided)
		result.Elapsed = time.Since(start)
		return result, nil
	})
}
