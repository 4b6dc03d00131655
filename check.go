package kinduct

import (
	"context"

	"kinduct/internal/check"
	"kinduct/internal/search/engine"
)

// Options say how to check. The zero Options run all engines on all cores.
type Options struct {
	Engine Engine // the default is Auto
	// Depth is the steps of BMC and Simulate, and the largest k of Induction. 0 leaves it to the engine.
	Depth   int
	Workers int // the cores to use; 0 is all
	Seed    int64
	// NoInfer infers no lemmas.
	NoInfer bool
	// KeepGoing decides the other properties after a violation.
	KeepGoing bool
	// MemoryMB bounds the explicit search and each solver process. 0 is a default.
	MemoryMB int
	Solver   string // the solver's command; the default is z3
	// Progress, if set, is called a few times a second, one call at a time.
	Progress func(Progress)

	_ [0]func() // forbids a literal without field names
}

// Progress is a sign of life from an engine. Fields that mean nothing to it are zero.
type Progress struct {
	Engine Engine
	Phase  string // for people
	Depth  int
	States int64 // distinct so far
	Queued int64 // states that are yet to be explored
	Lemmas int   // lemmas or candidates at hand

	_ [0]func() // forbids ==, so that a field of any type can be added
}

// Check decides the model's properties. When ctx ends, it returns what is known.
func (m *Model) Check(ctx context.Context, options Options) (*Result, error) {
	found, err := m.loaded.Check(ctx, options.internal())
	if err != nil {
		return nil, err
	}
	return newResult(found), nil
}

func (o Options) internal() check.Options {
	options := check.Options{Options: engine.Options{
		Engine:    engine.Name(o.Engine),
		Depth:     o.Depth,
		Workers:   o.Workers,
		Seed:      o.Seed,
		NoInfer:   o.NoInfer,
		KeepGoing: o.KeepGoing,
		MemoryMB:  o.MemoryMB,
		Solver:    o.Solver,
	}}
	if o.Progress != nil {
		options.Progress = func(p engine.Progress) {
			o.Progress(Progress{Engine: Engine(p.Engine), Phase: p.Phase, Depth: p.Depth, States: p.Distinct, Queued: p.Queued, Lemmas: p.Lemmas})
		}
	}
	return options
}
