package proof

import (
	"context"
	"slices"

	"kinduct/internal/base/tuning"
	"kinduct/internal/formula/smt"
	"kinduct/internal/formula/system"
	"kinduct/internal/kernel"
	"kinduct/internal/kernel/obligation"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
)

// Domain says which states a check ranges over.
type Domain struct {
	Instance *core.Instance
	Options  system.Options
	listed   int // as in kernel.Style
}

// IsAbstract says that the domain stands for constants that it does not list.
func (d Domain) IsAbstract() bool { return len(d.Options.Abstract) > 0 }

// Style has the kernel encode its family as the domain is encoded.
func (d Domain) Style() kernel.Style {
	return kernel.Style{Abstract: d.IsAbstract(), Listed: d.listed, Depth: d.Options.Depth, Samples: d.Options.Samples}
}

// Encode encodes the domain for a search.
func (d Domain) Encode(ctx context.Context, job *engine.Job) (*obligation.Encoding, error) {
	defer job.Board.Stats().Time("encode")()
	return obligation.Encode(ctx, d.Instance, d.Options)
}

// Workload is that of the domain's queries.
func (d Domain) Workload() smt.Workload {
	if d.IsAbstract() {
		return smt.Quantified
	}
	return smt.Incremental
}

// Domains lists the domains on which a proof covers all that the job asks for, the likeliest first.
func Domains(ctx context.Context, job *engine.Job) []Domain {
	var domains []Domain
	if abstract, ok := Abstract(ctx, job, 0); ok {
		domains = append(domains, abstract)
	}
	if job.Instance == nil {
		return domains
	}
	size := job.Family.Largest(job.Instance)
	if size > tuning.ListableSize && len(domains) > 0 {
		return domains
	}
	domains = append(domains, Domain{Instance: job.Instance})
	if size <= tuning.SmallSize {
		slices.Reverse(domains)
	}
	return domains
}

// Abstract gives the domain on which the job's parameters are abstract, and its listed sets of at least so many
// members if that is not 0. It says false if there are none.
func Abstract(ctx context.Context, job *engine.Job, listed int) (Domain, bool) {
	instance, options, err := kernel.Style{Abstract: true, Listed: listed}.Resolve(ctx, job.Family)
	return Domain{instance, options, listed}, err == nil && len(options.Abstract) > 0
}
