package kernel

import (
	"context"
	"maps"
	"slices"

	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/eval"
	"kinduct/internal/tla/sizing"
	"kinduct/internal/tla/value"
)

// Config says how the kernel is run.
type Config struct {
	Solver  smt.Config
	Workers int
	// Certify has each Proof hold its obligations.
	Certify bool
}

// Style is a search's choice among the encodings of a family. All of them cover the whole family.
type Style struct {
	// Abstract leaves the family's parameters abstract, as a family of many instances must.
	Abstract bool
	// Listed, if not 0, also leaves abstract the sets of at least so many members that the model file lists.
	Listed int
	// Depth and Samples are as in system.Options.
	Depth   int
	Samples []core.State
}

// Resolve gives what is encoded for a family in this style. Under abstract constants, any instance serves for the rest.
func (s Style) Resolve(ctx context.Context, family *sizing.Family) (*core.Instance, system.Options, error) {
	options, only := system.Options{Depth: s.Depth, Samples: s.Samples}, family.Only()
	wide := s.widen(ctx, family)
	if !s.Abstract || len(wide.Abstract()) == 0 {
		if only == nil {
			return nil, options, refuse("a proof in one instance says nothing of the others")
		}
		return only, options, nil
	}
	if wide != family && !sameConstants(ctx, only, wide.Only()) {
		return nil, options, refuse("the listed sets cannot be left abstract")
	}
	options.Abstract = wide.Abstract()
	for small := range wide.Small(ctx) {
		instance := &core.Instance{Model: small.Model, Values: maps.Clone(small.Values)}
		for c, v := range wide.Least().Values {
			if !slices.ContainsFunc(options.Abstract, func(a core.Abstract) bool { return a.Const == c }) {
				instance.Values[c] = v
			}
		}
		return instance, options, nil
	}
	return nil, options, refuse("no small instance satisfies the assumptions")
}

func (s Style) widen(ctx context.Context, family *sizing.Family) *sizing.Family {
	if !s.Abstract || s.Listed == 0 || family.Only() == nil {
		return family
	}
	return family.WithListedSets(ctx, s.Listed)
}

// sameConstants says that two instances give the same values to the constants that either of them sets.
func sameConstants(ctx context.Context, a, b *core.Instance) bool {
	for _, c := range a.Constants {
		if a.Values[c] == nil && b.Values[c] == nil {
			continue
		}
		x, xErr := eval.New(ctx, a).Value(core.ConstOf(c))
		y, yErr := eval.New(ctx, b).Value(core.ConstOf(c))
		if xErr != nil || yErr != nil || !value.Equal(x, y) {
			return false
		}
	}
	return true
}

// Prover checks evidence on one encoding, and remembers what it has checked. It is used by one goroutine.
type Prover struct {
	family   *sizing.Family
	style    Style
	config   Config
	instance *core.Instance
	options  system.Options
	encoding *obligation.Encoding
	lanes    []smt.Solver

	induction  *obligation.Induction // nil until it is needed
	stated     map[obligation.Claim][]obligation.Obligation
	discharged map[site]*query
	audited    auditor
}

// encodeInstance is a variable so that tests can plant faults in the encoder.
var encodeInstance = obligation.Encode

// Open encodes a family. The error may be a *system.Unsupported. The caller closes the prover.
func Open(ctx context.Context, family *sizing.Family, style Style, config Config) (*Prover, error) {
	return open(ctx, family, nil, style, config)
}

// open is Open for a model that the kernel has derived from the family's, if that is not nil.
func open(ctx context.Context, family *sizing.Family, derived *core.Model, style Style, config Config) (p *Prover, err error) {
	p = &Prover{
		family: family, style: style, config: config,
		stated: map[obligation.Claim][]obligation.Obligation{}, discharged: map[site]*query{},
	}
	if p.instance, p.options, err = style.Resolve(ctx, family); err != nil {
		return nil, err
	}
	if derived != nil {
		p.instance = &core.Instance{Model: derived, Values: p.instance.Values}
	}
	if p.config.Solver.Workload = smt.Incremental; len(p.options.Abstract) > 0 {
		p.config.Solver.Workload = smt.Quantified
	}
	// The process starts up meanwhile.
	if err := p.startLanes(ctx, 1); err != nil {
		return nil, err
	}
	if p.encoding, err = encodeInstance(ctx, p.instance, p.options); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// Close ends the prover's solvers.
func (p *Prover) Close() {
	for _, lane := range p.lanes {
		lane.Close()
	}
}

// covering gives the claims without which a proof says nothing: see obligation.Induction.
func (p *Prover) covering() []obligation.Claim {
	claims := []obligation.Claim{{Kind: obligation.Evaluates}}
	if len(p.options.Samples) > 0 {
		claims = append(claims, obligation.Claim{Kind: obligation.Fits})
	}
	return claims
}

// theorem is never called on the prover of a derived model, whose goals are not the family's.
func (p *Prover) theorem(goal *Goal, proof *Proof) *Theorem {
	return &Theorem{goal: goal, part: Safety, family: p.family, proof: proof}
}
