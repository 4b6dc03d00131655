package kinduct

import (
	"context"

	"kinduct/internal/base/fault"
	"kinduct/internal/check/portfolio"
	"kinduct/internal/check/trace"
	"kinduct/internal/private"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/sizing"
	"kinduct/internal/tla/value"
)

// What the command line needs beyond the API. It reads these parts with private.Of, and they may change.

type (
	modelPart    = private.Part[modelDetail]
	optionsPart  = private.Part[optionsDetail]
	resultPart   = private.Part[resultDetail]
	propertyPart = private.Part[propertyDetail]
	tracePart    = private.Part[trace.Trace]
)

type modelDetail struct {
	Core   *core.Model
	Path   string
	Config Config
}

type optionsDetail struct {
	// Evidence records the supports and the queries of each proof.
	Evidence bool
	// Candidates are lemmas to try first, from another check of the same Core. They are proved again.
	Candidates []*core.Expr
	DumpSMT    string // a folder for all that is sent to the solver
	// Print, if set, gets what the spec prints, from any goroutine.
	Print func(value.Value)
}

type resultDetail struct {
	*portfolio.Result
	Model *Model
}

type propertyDetail struct {
	portfolio.Decision
	// StuckStep is the counterexample to induction of Stuck, if it has one. It has a second state unless
	// the first is a deadlock or the action fails in it.
	StuckStep *trace.Trace
}

// Family returns the instances that the model's Params stand for.
func (m *modelDetail) Family(ctx context.Context) (*sizing.Family, error) {
	return sizing.New(ctx, m.Core, settings(m.Config.Params)...)
}

// Instance returns the one instance of a model whose Params are all fixed.
func (m *modelDetail) Instance(ctx context.Context) (*core.Instance, error) {
	family, err := m.Family(ctx)
	if err != nil {
		return nil, err
	}
	if family.Only() == nil {
		return nil, fault.Call.Errorf("%v is not one instance: give each size and constant one value", m.Config.Params)
	}
	return family.Only(), nil
}
