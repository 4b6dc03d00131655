// Package certificate turns the proofs of a result into files that other tools can check.
package certificate

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"kinduct/internal/base/fault"
	"kinduct/internal/check"
	"kinduct/internal/check/guard"
	"kinduct/internal/cli/modelfile"
	"kinduct/internal/search/engine"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/model"
)

// Certificate is the evidence for a result's proofs, in files that other tools can check.
type Certificate struct {
	// Files holds each file's text by its name: SMT-LIB scripts, Module, and a model file of a small instance.
	Files map[string]string
	// Module is the file of a TLA+ module that extends the spec and defines Invariant.
	Module, Invariant string
}

var unsafeInFileName = regexp.MustCompile(`[^\w-]+`)

// New returns the certificate of a result that was checked with Evidence. It is nil if the solver proved nothing.
func New(ctx context.Context, r *check.Result) (*Certificate, error) {
	m := r.Model
	files := map[string]string{}
	var checks modelfile.Checks
	var proved []string
	lemmas := slices.Clip(r.Lemmas)
	for _, p := range r.Properties {
		if p.Verdict != engine.Proved || p.Proof == nil {
			continue
		}
		proved = append(proved, p.Name)
		switch p.Kind {
		case engine.Invariant:
			if model.IsName(p.Name) {
				checks.Invariants = append(checks.Invariants, p.Name)
			} else { // the module must define it
				at := slices.IndexFunc(m.Core.Properties, func(q *core.Property) bool { return q.Name == p.Name })
				lemmas = append(lemmas, m.Core.Properties[at].Always)
			}
		case engine.Temporal:
			checks.Properties = append(checks.Properties, p.Name)
		case engine.Deadlock:
			checks.Deadlock = true
		}
		for _, query := range p.Proof.Queries {
			name := fmt.Sprintf("%d-%.60s-%.100s", len(proved), p.Name, query.Name)
			name = strings.TrimRight(unsafeInFileName.ReplaceAllString(name, "_"), "_")
			for files[name+".smt2"] != "" {
				name += "_"
			}
			files[name+".smt2"] = query.Script
		}
	}
	if len(proved) == 0 {
		return nil, nil
	}
	module := newModule(m.Core, m.Core.Name+"Proof", "IndInv", lemmas, checks.Invariants, scopeOf(m))
	checks.Invariants = append(checks.Invariants, module.Invariant)
	return guard.Run(ctx, func() (*Certificate, error) {
		instance, err := smallInstance(ctx, m, len(module.ModelValues) > 0)
		if err != nil {
			return nil, err
		}
		changes := modelfile.ChangesOf(m, instance)
		changes.Checks = &checks
		for _, name := range module.ModelValues {
			changes.Values[name] = name
		}
		files[module.Name+".tla"] = module.Text
		files[module.Name+".cfg"], err = modelfile.Rewrite(m, changes)
		return &Certificate{Files: files, Module: module.Name + ".tla", Invariant: module.Invariant}, err
	})
}

func scopeOf(m *check.Model) string {
	if len(m.Config.Params) == 0 {
		return ""
	}
	return " for " + strings.Trim(fmt.Sprint(m.Config.Params), "[]")
}

// smallInstance returns an instance that TLC can enumerate, but whose sets have enough members to interact.
// If exact is set, it is within the model's Params even if they are large.
func smallInstance(ctx context.Context, m *check.Model, exact bool) (*core.Instance, error) {
	const members, mostTried = 3, 30
	family, err := m.Family(ctx)
	if err != nil {
		return nil, err
	}
	isLarge := func(p check.Param) bool { return p.IsSize && p.Min > members+1 }
	instances := family.Instances(ctx)
	if !exact && slices.ContainsFunc(m.Config.Params, isLarge) {
		instances = family.Small(ctx)
	}
	var best *core.Instance
	tried := 0
	for instance := range instances {
		sizes := family.Sizes(instance)
		if best == nil || slices.Max(append(sizes, 0)) <= members {
			best = instance
		}
		if tried++; tried == mostTried || slices.Min(append(sizes, members)) == members {
			break
		}
	}
	if best == nil {
		return nil, fault.Call.Errorf("no small instance satisfies the ASSUMEs")
	}
	return best, nil
}
