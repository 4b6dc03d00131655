// Package model turns a spec and its model file into a core.Model.
//
// Loading has three phases. The files are read and parsed. The root module is elaborated: each name is
// resolved and each expression becomes a core one, with its level; an INSTANCE elaborates its module
// again, under its substitutions. Then the model file replaces constants and definitions, and picks out the
// specification and the properties.
package model

import (
	"fmt"
	"io/fs"
	"slices"

	"kinduct/internal/base/fault"
	"kinduct/internal/tla/core"
	"kinduct/internal/tla/native"
	"kinduct/internal/tla/pluscal"
	"kinduct/internal/tla/source"
	"kinduct/internal/tla/syntax"
	"kinduct/internal/tla/value"
)

// Options are the flags that bear on loading.
type Options struct {
	// Config is the model file. The default is the spec's path with .cfg, if there is such a file.
	Config string
	// Include lists the folders in which modules are looked for after the spec's own.
	Include []string
	// Invariants and Properties, if either has a name, replace all that the model file checks. An invariant may
	// also be an expression.
	Invariants, Properties []string
	Lemmas, Measures       []string
	// Candidates are lemmas as they were printed by an earlier run.
	Candidates []string
	// Consts gives constants values in the syntax of a model file. They win over the file's.
	Consts map[string]string
	// Open lists the constants that a core.Instance will set, so that they need no value here. A definition
	// with no parameters that is listed becomes a constant.
	Open                     []string
	NoConstraint, NoDeadlock bool
	// AllowEffects lets the spec write files and run commands. Seed decides its random draws.
	AllowEffects bool
	Seed         int64
	// FS, if it is not nil, is read in place of the disk.
	FS fs.FS
}

// loader holds the state of one load. Its methods report an error by a panic that run recovers.
type loader struct {
	options Options
	model   *core.Model
	config  *syntax.Config
	blame   fault.Kind // the input that the present phase reads
	// thorough says that theorems and nested modules are checked even if nothing uses them.
	thorough bool

	rootText   *source.File // with the translations of its algorithms
	folders    []string
	files      map[fileKey]*file
	algorithms []*pluscal.Algorithm
	parameters map[*syntax.Module][]parameter
	shared     map[*syntax.Module]*module // modules with no parameters are elaborated once
	builtins   map[string]*module
	modules    []*module
	active     []*syntax.Module // those being elaborated, for cycles

	root      *module
	symbols   []*symbol // those of the definitions outside any LET
	locals    []*core.Local
	replaced  map[string]bool              // the names that the model file or a flag replaces
	written   map[string]*symbol           // the invariants that a flag gives as expressions
	operators []*symbol                    // the root's constants that have parameters
	constants map[*core.Def]*core.Constant // the definitions that became constants
	recursion bool                         // some definition may be recursive
	parts     int                          // of temporal formulas, so far
	primed    map[*core.Local]bool
	relocations
	outside
}

// Load reads a spec and its model file. An error has a fault.Kind, and wraps a *source.Error if it has a place.
func Load(specPath string, options Options) (*core.Model, error) {
	l := newLoader(options)
	err := l.run(func() {
		root := l.readRoot(specPath)
		l.readConfig(specPath)
		l.elaborateRoot(root)
		l.applyAlgorithmDefaults()
		l.defineWritten()
		l.blame = fault.ModelFile
		l.applyConstants()
		l.chooseBehaviour()
		l.chooseProperties()
		l.chooseReductions()
		l.choosePostconditions()
		l.drawOutline()
		l.settleImpure()
		declared := l.model.Variables
		l.connectToRun()
		l.keepHistory(declared)
		l.blame = fault.Spec
		l.readCandidates()
		l.publish()
	})
	if err != nil {
		return nil, err
	}
	return l.model, nil
}

// Parse checks the syntax, names and levels of a module and of those that it needs.
func Parse(path string, include []string) error {
	l := newLoader(Options{Include: include})
	l.thorough = true
	return l.run(func() { l.elaborateRoot(l.readRoot(path)) })
}

// ParseSyntax checks the syntax of a module alone, and opens no other.
func ParseSyntax(path string) error {
	l := newLoader(Options{})
	return l.run(func() { l.readRoot(path) })
}

func newLoader(options Options) *loader {
	names := value.NewNames()
	return &loader{
		outside:    outside{operatorNames: value.NewNames()},
		options:    options,
		model:      &core.Model{Names: names, World: &native.World{Names: names, FS: options.FS}},
		config:     &syntax.Config{},
		blame:      fault.Spec,
		files:      map[fileKey]*file{},
		parameters: map[*syntax.Module][]parameter{},
		shared:     map[*syntax.Module]*module{},
		builtins:   map[string]*module{},
		replaced:   map[string]bool{},
		constants:  map[*core.Def]*core.Constant{},
		primed:     map[*core.Local]bool{},
	}
}

type failure struct{ err error }

func (l *loader) run(load func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case failure:
			err = r.err
		default:
			panic(r)
		}
	}()
	load()
	return nil
}

func (l *loader) fail(err error) { panic(failure{l.blame.Wrap(err)}) }

func (l *loader) failf(pos source.Pos, format string, args ...any) {
	l.fail(source.Errorf(pos, format, args...))
}

// blaming runs a step whose errors are the fault of another input.
func (l *loader) blaming(kind fault.Kind, step func()) {
	outer := l.blame
	l.blame = kind
	step()
	l.blame = outer
}

func (l *loader) warnf(pos source.Pos, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if pos.File != nil {
		message = pos.String() + ": " + message
	}
	if !slices.Contains(l.model.Warnings, message) { // a module is elaborated once for each instance
		l.model.Warnings = append(l.model.Warnings, message)
	}
}

func (l *loader) elaborateRoot(root *file) {
	l.blame = fault.Spec
	l.readImports(root)
	l.model.Name = root.tree.Name.Text
	l.root = l.elaborate(moduleSource{tree: root.tree}, &instantiation{root: true})
	for _, a := range l.root.assumptions {
		l.model.Assumptions = append(l.model.Assumptions, *a)
	}
}

// publish gives definitions the names under which the root module sees them, and keeps bound names clear of
// those, since TLA+ has no shadowing and expressions are printed for use beside the root module.
func (l *loader) publish() {
	named, visited := map[*core.Def]bool{}, map[*members]bool{}
	var visit func(prefix string, symbols []*symbol, exported bool)
	visit = func(prefix string, symbols []*symbol, exported bool) {
		for _, s := range symbols {
			if s.def != nil && !named[s.def] {
				named[s.def] = true
				s.def.Name, s.def.Visible = prefix+s.name, exported && len(s.leading) == 0
				l.model.Defs = append(l.model.Defs, s.def)
				if c := l.constants[s.def]; c != nil && s.def.Visible && l.root.names[c.Name] == nil {
					c.Name = s.def.Name
				}
			}
		}
		for _, s := range symbols {
			if s.instance != nil && !visited[s.instance] {
				visited[s.instance] = true
				visit(prefix+s.name+"!", s.instance.symbols, exported && len(s.params) == 0)
			}
		}
	}
	visit("", l.root.exports, true)
	visit("", l.root.hidden, false)
	for _, local := range l.locals {
		for l.root.names[local.Name] != nil {
			local.Name += "_"
		}
	}
}
