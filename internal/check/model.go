// Package check loads a model, has the portfolio decide it, and says what was found. The command line and the Go
// API are both built on it.
package check

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"kinduct/internal/base/fault"
	"kinduct/internal/check/guard"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/model"
	"kinduct/internal/tla/sizing"
)

// Config says what to make of a spec. The zero Config takes everything from the model file beside the spec.
type Config struct {
	// ModelFile is the path of TLC's model file. The default is the spec's, with .cfg for .tla.
	ModelFile string
	Include   []string // more folders of modules
	// If there are Invariants or Properties, they replace the model file's and its deadlock check.
	Invariants, Properties []string
	// Lemmas name operators to strengthen the properties with. They are proved, never assumed.
	Lemmas []string
	// Measures name integers or finite sets that fall as the spec makes progress, in lexicographic order.
	Measures []string
	// Candidates are lemmas in TLA+, to be tried first. They too are proved, and one that makes no sense is left out.
	Candidates []string
	// Constants holds values, written as in a model file.
	Constants map[string]string
	// Params give sizes to sets, and ranges to integers.
	Params []Param
	// NoConstraint drops CONSTRAINT and ACTION_CONSTRAINT.
	NoConstraint bool
	NoDeadlock   bool
	// AllowTrivial accepts a false constant in the specification, and properties that are tautologies. So do any Params.
	AllowTrivial bool
	// AllowEffects lets the spec write files and run commands. Seed decides its random draws.
	AllowEffects bool
	Seed         int64
	// FS, if set, is read in the place of the file system.
	FS fs.FS
}

// Model is a spec under a model file. It is immutable, and safe for concurrent use.
type Model struct {
	Core   *core.Model
	Path   string
	Config Config
}

// Load reads the spec at path, with the modules that it names and its model file.
func Load(ctx context.Context, path string, config Config) (*Model, error) {
	options := model.Options{
		Config:       config.ModelFile,
		Include:      config.Include,
		Invariants:   config.Invariants,
		Properties:   config.Properties,
		Lemmas:       config.Lemmas,
		Measures:     config.Measures,
		Candidates:   config.Candidates,
		Consts:       config.Constants,
		NoConstraint: config.NoConstraint,
		NoDeadlock:   config.NoDeadlock,
		AllowEffects: config.AllowEffects,
		Seed:         config.Seed,
		FS:           config.FS,
	}
	config.Params = slices.Clone(config.Params)
	for _, p := range config.Params {
		if _, set := config.Constants[p.Name]; slices.Contains(options.Open, p.Name) || set && !p.IsSize {
			return nil, fault.Call.Errorf("the constant %s is set twice", p.Name)
		}
		options.Open = append(options.Open, p.Name)
	}
	return guard.Run(ctx, func() (*Model, error) {
		loaded, err := model.Load(path, options)
		if err != nil {
			return nil, err
		}
		if len(config.Params) == 0 && !config.AllowTrivial {
			if err := refuseTrivial(ctx, &core.Instance{Model: loaded}); err != nil {
				return nil, fault.ModelFile.Wrap(err)
			}
		}
		return &Model{Core: loaded, Path: path, Config: config}, nil
	})
}

// Family returns the instances that the model's Params stand for.
func (m *Model) Family(ctx context.Context) (*sizing.Family, error) {
	return sizing.New(ctx, m.Core, settings(m.Config.Params)...)
}

// Instance returns the one instance of a model whose Params are all fixed.
func (m *Model) Instance(ctx context.Context) (*core.Instance, error) {
	family, err := m.Family(ctx)
	if err != nil {
		return nil, err
	}
	if family.Only() == nil {
		return nil, fault.Call.Errorf("%v is not one instance: give each size and constant one value", m.Config.Params)
	}
	return family.Only(), nil
}

// ReplacedInstance is Instance with model values in every sized set, or nil if there is none.
func (m *Model) ReplacedInstance(ctx context.Context) *core.Instance {
	all := settings(m.Config.Params)
	for i := range all {
		all[i].Replaced = true
	}
	family, err := sizing.New(ctx, m.Core, all...)
	if err != nil {
		return nil
	}
	return family.Only()
}

// TooSmall says why some size among the Params has no room for the members that the model names, or gives "".
func (m *Model) TooSmall(ctx context.Context) string {
	_, err := m.Family(ctx)
	if refusal, ok := errors.AsType[*sizing.Error](err); ok && refusal.TooSmall {
		return refusal.Message
	}
	return ""
}
