package kinduct

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"kinduct/internal/certificate"
	"kinduct/internal/core"
	"kinduct/internal/modelfile"
	"kinduct/internal/sizing"
	"kinduct/internal/source"
	"kinduct/internal/syntax"
)

// Certificate is the evidence for a result's proofs, in files that other tools can check.
type Certificate struct {
	// Files holds each file's text by its name: SMT-LIB scripts, Module, and a model file of a small instance.
	Files map[string]string
	// Module is the file of a TLA+ module that extends the spec and defines Invariant.
	Module, Invariant string
}

var unsafeInFileName = regexp.MustCompile(`[^\w-]+`)

// Certificate returns the evidence for a result of this model that was checked with Options.Evidence.
// It is nil if the solver proved nothing.
func (m *Model) Certificate(ctx context.Context, r *Result) (*Certificate, error) {
	files := map[string]string{}
	var checks modelfile.Checks
	var proved []string
	for _, p := range r.Properties {
		if p.Verdict != Proved || p.Proof == nil {
			continue
		}
		proved = append(proved, p.Name)
		switch p.Kind {
		case Invariant:
			checks.Invariants = append(checks.Invariants, p.Name)
		case Temporal:
			checks.Properties = append(checks.Properties, p.Name)
		case Deadlock:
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
	scope := ""
	if len(m.config.Params) > 0 {
		scope = " for " + strings.Trim(fmt.Sprint(m.config.Params), "[]")
	}
	module := certificate.New(m.core, expressions(r.Lemmas()), checks.Invariants, scope)
	checks.Invariants = append(checks.Invariants, module.Invariant)
	return guard(ctx, func() (*Certificate, error) {
		instance, err := m.smallInstance(ctx, len(module.ModelValues) > 0)
		if err != nil {
			return nil, err
		}
		changes := m.changes(instance)
		changes.Checks = &checks
		for _, name := range module.ModelValues {
			changes.Values[name] = name
		}
		files[module.Name+".tla"] = module.Text
		files[module.Name+".cfg"], err = m.writeModelFile(changes)
		return &Certificate{Files: files, Module: module.Name + ".tla", Invariant: module.Invariant}, err
	})
}

// smallInstance returns an instance that TLC can enumerate, but whose sets have enough members to interact.
// If exact is set, it is within the model's Params even if they are large.
func (m *Model) smallInstance(ctx context.Context, exact bool) (*core.Instance, error) {
	const members, mostTried = 3, 30
	family, err := sizing.New(ctx, m.core, settings(m.config.Params)...)
	if err != nil {
		return nil, err
	}
	isLarge := func(p Param) bool { return p.IsSize && p.Min > members+1 }
	instances := family.Instances(ctx)
	if !exact && slices.ContainsFunc(m.config.Params, isLarge) {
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
		return nil, errorf(BadCall, "no small instance satisfies the ASSUMEs")
	}
	return best, nil
}

// ModelFile returns a model file under which TLC checks what this model does. Its Params must be fixed.
func (m *Model) ModelFile(ctx context.Context) (string, error) {
	return guard(ctx, func() (string, error) {
		instance, err := m.instance(ctx)
		if err != nil {
			return "", err
		}
		return m.writeModelFile(m.changes(instance))
	})
}

func (m *Model) instance(ctx context.Context) (*core.Instance, error) {
	family, err := sizing.New(ctx, m.core, settings(m.config.Params)...)
	if err != nil {
		return nil, err
	}
	if family.Only() == nil {
		return nil, errorf(BadCall, "%v is not one instance: give each size and constant one value", m.config.Params)
	}
	return family.Only(), nil
}

func (m *Model) changes(instance *core.Instance) modelfile.Changes {
	c := m.config
	changes := modelfile.Changes{
		Values:       map[string]string{},
		NoConstraint: c.NoConstraint,
		NoDeadlock:   c.NoDeadlock,
		HasBehaviour: m.core.Init != nil,
	}
	maps.Copy(changes.Values, c.Constants)
	for constant, v := range instance.Values {
		changes.Values[constant.Name] = v.String()
	}
	if len(c.Invariants)+len(c.Properties) > 0 {
		changes.Checks = &modelfile.Checks{Invariants: c.Invariants, Properties: c.Properties}
	}
	return changes
}

func (m *Model) writeModelFile(changes modelfile.Changes) (string, error) {
	path := cmp.Or(m.config.ModelFile, strings.TrimSuffix(m.path, ".tla")+".cfg")
	file := &source.File{}
	if i := slices.IndexFunc(m.core.Files, func(f *source.File) bool { return f.Path == path }); i >= 0 {
		file = m.core.Files[i]
	}
	config, err := syntax.ParseConfig(file)
	if err != nil {
		return "", err
	}
	return modelfile.Write(config, changes), nil
}
