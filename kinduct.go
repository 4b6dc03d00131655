// Package kinduct checks TLA+ specs. It proves their properties with an SMT solver, for one size of the
// system or for all sizes at once, or finds a counterexample.
//
// [Load] reads a spec and its TLC model file, and [Model.Check] decides its properties. A fault in the
// system that a spec describes is never an error, but a [Verdict].
//
// Later releases may add fields, methods and constants. So name the fields in a struct literal, and give a
// switch on a [Verdict], [Kind], [Engine] or [Reliance] a default. Text for people, such as a reason, an
// error's message or the choice of lemmas, may change.
package kinduct

import (
	"context"
	"io/fs"

	"kinduct/internal/base/fault"
	"kinduct/internal/check"
)

// Targets for [errors.Is]. If the context ends before anything is known, the error matches the context's.
var (
	// ErrOption says that a part of a Config or of Options does not fit the model.
	ErrOption error = fault.Call
	// ErrSpec says that a module does not load.
	ErrSpec error = fault.Spec
	// ErrModelFile says that the model file does not load.
	ErrModelFile error = fault.ModelFile
	// ErrSolver says that the solver is missing or broken.
	ErrSolver error = fault.Solver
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
	// Params give sizes to sets, and ranges to integers.
	Params []Param
	// NoConstraint drops CONSTRAINT and ACTION_CONSTRAINT.
	NoConstraint bool
	NoDeadlock   bool
	// FS, if set, is read in the place of the file system.
	FS fs.FS
}

// Model is a spec under a model file. It is immutable, and safe for concurrent use.
type Model struct {
	loaded check.Model
}

// Load reads the spec at path, with the modules that it names and its model file.
func Load(ctx context.Context, path string, config Config) (*Model, error) {
	params := make([]check.Param, len(config.Params))
	for i, p := range config.Params {
		params[i] = check.Param(p)
	}
	loaded, err := check.Load(ctx, path, check.Config{
		ModelFile:    config.ModelFile,
		Include:      config.Include,
		Invariants:   config.Invariants,
		Properties:   config.Properties,
		Lemmas:       config.Lemmas,
		Constants:    config.Constants,
		Params:       params,
		NoConstraint: config.NoConstraint,
		NoDeadlock:   config.NoDeadlock,
		FS:           config.FS,
	})
	if err != nil {
		return nil, err
	}
	return &Model{*loaded}, nil
}
