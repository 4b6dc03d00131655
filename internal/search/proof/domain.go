package proof

import (
	"context"
	"maps"
	"slices"

	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

// Up to smallSize members a listed set is the first choice, and past listableSize it is none.
const (
	smallSize    = 3
	listableSize = 128
)

// Domain says which states a check ranges over.
type Domain struct {
	Instance *core.Instance
	Options  system.Options
}

// IsAbstract says that the domain stands for constants that it does not list.
func (d Domain) IsAbstract() bool { return len(d.Options.Abstract) > 0 }

func (d Domain) workload() smt.Workload {
	if d.IsAbstract() {
		return smt.Quantified
	}
	return smt.Incremental
}

// Domains lists the domains on which a proof covers all that the job asks for, the likeliest first.
func Domains(ctx context.Context, job *engine.Job) []Domain {
	var domains []Domain
	if abstract := job.Family.Abstract(); len(abstract) > 0 {
		for instance := range job.Family.Small(ctx) {
			if job.Instance != nil {
				instance = withIntegersOf(job.Instance, instance, job.Family.Params)
			}
			domains = append(domains, Domain{instance, system.Options{Abstract: abstract}})
			break
		}
	}
	if job.Instance == nil {
		return domains
	}
	size := job.Family.Largest(job.Instance)
	if size > listableSize && len(domains) > 0 {
		return domains
	}
	domains = append(domains, Domain{Instance: job.Instance})
	if size <= smallSize {
		slices.Reverse(domains)
	}
	return domains
}

// withIntegersOf gives the small instance the integer parameters of the real one, which are not abstract.
func withIntegersOf(real, small *core.Instance, params []system.Abstract) *core.Instance {
	mixed := &core.Instance{Model: small.Model, Values: maps.Clone(small.Values)}
	for _, param := range params {
		if !param.IsSet {
			mixed.Values[param.Const] = real.Values[param.Const]
		}
	}
	return mixed
}
