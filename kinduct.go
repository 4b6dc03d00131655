// Package kinduct checks TLA+ specs. It proves their properties with an SMT solver, for one size of the
// system or for all sizes at once, or finds a counterexample.
//
// [Load] reads a spec and its TLC model file, and [Model.Check] decides its properties.
package kinduct

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"slices"

	"kinduct/internal/core"
	"kinduct/internal/model"
	"kinduct/internal/source"
	"kinduct/internal/syntax"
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
	// Constants holds values, written as in a model file.
	Constants map[string]string
	Params    []Param
	// NoConstraint drops CONSTRAINT and ACTION_CONSTRAINT.
	NoConstraint bool
	NoDeadlock   bool
	// FS, if set, is read in the place of the file system.
	FS fs.FS
}

// Model is a spec under a model file. It is immutable, and safe for concurrent use.
type Model struct {
	core   *core.Model
	path   string
	config Config
}

// Load reads the spec at path, with the modules that it names and its model file.
func Load(ctx context.Context, path string, config Config) (*Model, error) {
	options := model.Options{
		Config:       config.ModelFile,
		Include:      config.Include,
		Invariants:   config.Invariants,
		Properties:   config.Properties,
		Lemmas:       config.Lemmas,
		Consts:       config.Constants,
		NoConstraint: config.NoConstraint,
		NoDeadlock:   config.NoDeadlock,
		FS:           config.FS,
	}
	for _, p := range config.Params {
		if _, set := config.Constants[p.Name]; slices.Contains(options.Open, p.Name) || set && !p.IsSize {
			return nil, errorf(BadCall, "the constant %s is set twice", p.Name)
		}
		options.Open = append(options.Open, p.Name)
	}
	return guard(ctx, func() (*Model, error) {
		loaded, err := model.Load(path, options)
		if err != nil {
			return nil, err
		}
		return &Model{core: loaded, path: path, config: config}, nil
	})
}

// Parse checks the syntax, names and levels of a module and of those that it names.
func Parse(ctx context.Context, path string, include ...string) error {
	_, err := guard(ctx, func() (struct{}, error) { return struct{}{}, model.Parse(path, include) })
	return err
}

// ParseSyntax checks the syntax of a module alone, and opens no other.
func ParseSyntax(ctx context.Context, path string) error {
	_, err := guard(ctx, func() (*syntax.Module, error) {
		file, err := source.Read(path)
		if err != nil {
			return nil, &Error{BadSpec, err}
		}
		module, err := syntax.ParseModule(file)
		if err != nil {
			return nil, &Error{BadSpec, err}
		}
		return module, nil
	})
	return err
}

// Name returns the name of the root module.
func (m *Model) Name() string { return m.core.Name }

// With returns the model with other values for some of the parameters that it was loaded with.
// The lemmas of either model fit the other.
func (m *Model) With(params ...Param) *Model {
	with := *m
	with.config.Params = slices.DeleteFunc(slices.Clone(m.config.Params), func(old Param) bool {
		return slices.ContainsFunc(params, func(p Param) bool { return p.Name == old.Name })
	})
	with.config.Params = append(with.config.Params, params...)
	return &with
}

// Claiming returns the model with the lemmas as its invariants, in the place of all that it checks.
// Each is named by its text.
func (m *Model) Claiming(lemmas ...Lemma) *Model {
	changed := *m.core
	changed.Properties, changed.CheckDeadlock = nil, false
	for _, lemma := range lemmas {
		changed.Properties = append(changed.Properties, &core.Property{Name: lemma.String(), Always: lemma.expr})
	}
	claiming := *m
	claiming.core = &changed
	return &claiming
}

// Assumptions returns the model with no behaviour, so that only its ASSUMEs are checked.
func (m *Model) Assumptions() *Model {
	bare := m.Claiming()
	bare.core.Init, bare.core.Next, bare.core.Fairness = nil, nil, nil
	return bare
}

// Digest returns a hash of the text of every file of the model, and of its Config but for paths and Params.
func (m *Model) Digest() string {
	hash := sha256.New()
	for _, file := range m.core.Files {
		fmt.Fprintf(hash, "%q", file.Text)
	}
	c := m.config
	fmt.Fprintf(hash, "%q %q %q %q %t %t", c.Invariants, c.Properties, c.Lemmas, c.Constants, c.NoConstraint, c.NoDeadlock)
	return hex.EncodeToString(hash.Sum(nil))
}
