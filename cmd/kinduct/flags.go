package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"kinduct/internal/base/wholefile"
	"kinduct/internal/check"
	"kinduct/internal/cli/grid"
	"kinduct/internal/search/engine"
)

// modelFlags say which model to load.
type modelFlags struct {
	config           check.Config
	sizes, constants []string
}

func (f *modelFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.config.ModelFile, "config", "", "TLC's model `FILE` (default SPEC.cfg)")
	flags.StringArrayVar(&f.sizes, "size", nil, "`SET=N` gives the constant SET N model values; SET=any is every size")
	flags.StringArrayVar(&f.constants, "const", nil, "`NAME=EXPR` sets a constant as a model file would; NAME=any is every integer")
	flags.StringArrayVar(&f.config.Invariants, "inv", nil, "check the invariant `NAME`, or an expression, and not what the model file names")
	flags.StringArrayVar(&f.config.Properties, "property", nil, "check the temporal property `NAME`, and not what the model file names")
	flags.BoolVar(&f.config.NoConstraint, "no-constraint", false, "drop CONSTRAINT and ACTION_CONSTRAINT")
	flags.BoolVar(&f.config.NoDeadlock, "no-deadlock", false, "do not check for deadlock")
	flags.BoolVar(&f.config.AllowEffects, "allow-effects", false, "let the spec write files and run commands")
	flags.Int64Var(&f.config.Seed, "seed", 0, "the random seed `N`")
	includeFlag(cmd, &f.config.Include)
	cmd.MarkFlagFilename("config", "cfg")
	for _, name := range []string{"size", "const", "inv", "property"} {
		cmd.RegisterFlagCompletionFunc(name, cobra.NoFileCompletions)
	}
}

func includeFlag(cmd *cobra.Command, folders *[]string) {
	cmd.Flags().StringArrayVarP(folders, "include", "I", nil, "look for modules in `DIR` too")
	cmd.MarkFlagDirname("include")
}

// at returns the configuration at the first point of a grid.
func (f *modelFlags) at(points grid.Grid) check.Config {
	f.config.Constants, f.config.Params = points.Constants, points.Point(0)
	return f.config
}

func (f *modelFlags) grid() (grid.Grid, error) { return grid.Parse(f.sizes, f.constants) }

// point is grid for the commands that take no ranges.
func (f *modelFlags) point() (grid.Grid, error) {
	points, err := f.grid()
	if err == nil && points.Len() > 1 {
		err = errors.New("ranges and lists are for `kinduct sweep` and `kinduct compare`: here, give one value or `any`")
	}
	return points, err
}

// checkFlags are the flags that check, sweep and compare share.
type checkFlags struct {
	modelFlags
	evidence
	options check.Options
	timeout time.Duration
	html    string
	dump    string
}

func (s *session) checkFlags(cmd *cobra.Command) *checkFlags {
	f := &checkFlags{}
	f.register(cmd)
	flags, o := cmd.Flags(), &f.options
	var engines []string
	for engine := range engine.IC3 + 1 {
		engines = append(engines, engine.String())
	}
	flags.TextVar(&o.Engine, "engine", engine.Auto, "the `ENGINE`: "+strings.Join(engines, ", "))
	flags.IntVar(&o.Depth, "depth", 0, "`K` steps for bmc and simulate; the largest k for induction")
	flags.IntVar(&o.Walks, "walks", 0, "take `N` random walks under --engine simulate (default: until they meet nothing new, or for a few seconds)")
	flags.StringArrayVar(&f.config.Lemmas, "lemma", nil, "strengthen with the operator `NAME`, which is proved, never assumed")
	flags.StringArrayVar(&f.config.Measures, "measure", nil, "prove liveness by the operator `NAME`, an integer or a finite set that falls; repeat it for a lexicographic order")
	flags.BoolVar(&o.NoInfer, "no-infer", false, "infer no lemmas: plain k-induction")
	flags.BoolVar(&o.KeepGoing, "keep-going", false, "decide the other properties after a violation")
	flags.DurationVar(&f.timeout, "timeout", 0, "report what is known after `DURATION`, such as 90s or 5m")
	flags.Var(workers{&o.Workers}, "workers", "use `N` cores, or all with auto (the default)")
	flags.IntVar(&o.MemoryMB, "memory", 0, "hold the explicit search and each solver to `MB` megabytes")
	solverFlag(cmd, &o.Solver)
	flags.StringVar(&f.certificateDir, "certificate", "", "write each proof's evidence to `DIR`")
	flags.StringVar(&f.traceFile, "trace", "", "write the counterexample to `FILE` as ITF JSON")
	flags.BoolVar(&f.strictTrace, "strict-itf", false, "give the file of --trace a type for each variable, as typed readers of ITF need")
	flags.StringVar(&f.html, "html", "", "write a self-contained report to `FILE`")
	flags.StringVar(&o.DumpSMT, "dump-smt", "", "write all that is sent to the solver to `DIR`")
	s.jsonFlag(cmd)
	cmd.RegisterFlagCompletionFunc("engine", cobra.FixedCompletions(engines, cobra.ShellCompDirectiveNoFileComp))
	cmd.RegisterFlagCompletionFunc("lemma", cobra.NoFileCompletions)
	cmd.RegisterFlagCompletionFunc("measure", cobra.NoFileCompletions)
	cmd.MarkFlagDirname("certificate")
	cmd.MarkFlagDirname("dump-smt")
	takesFiles(cmd, "tla")
	return f
}

func (s *session) jsonFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&s.json, "json", false, "print JSON and nothing else")
}

func solverFlag(cmd *cobra.Command, command *string) {
	cmd.Flags().StringVar(command, "solver", "", "run `COMMAND` as the solver (default z3)")
}

func pointTimeoutFlag(cmd *cobra.Command, limit *time.Duration, of string) {
	cmd.Flags().DurationVar(limit, "point-timeout", time.Minute, "give "+of+" at most `DURATION`")
}

// start checks the flags against one another, and returns the context of the whole run.
func (f *checkFlags) start(cmd *cobra.Command) (context.Context, context.CancelFunc, error) {
	f.options.Seed = f.config.Seed
	f.options.Evidence = f.certificateDir != "" || f.html != ""
	if f.certificateDir != "" {
		switch f.options.Engine {
		case engine.Auto:
			f.options.Engine = engine.Symbolic // enumeration leaves nothing to hand over
		case engine.Explicit, engine.Simulate, engine.BMC:
			return nil, nil, fmt.Errorf("--engine %s makes no certificate: use symbolic, induction or ic3", f.options.Engine)
		}
	}
	for _, name := range []string{"timeout", "point-timeout"} {
		if limit, _ := cmd.Flags().GetDuration(name); cmd.Flags().Changed(name) && limit <= 0 {
			return nil, nil, fmt.Errorf("--%s must be more than 0", name)
		}
	}
	if cmd.Flags().Changed("walks") && (f.options.Walks <= 0 || f.options.Engine != engine.Simulate) {
		return nil, nil, errors.New("--walks takes a number above 0, and goes with --engine simulate")
	}
	if f.options.Workers < 0 {
		return nil, nil, errors.New("--workers cannot be negative")
	}
	if err := f.probeOutputs(); err != nil {
		return nil, nil, err
	}
	if f.options.Workers > 0 {
		runtime.GOMAXPROCS(min(f.options.Workers, runtime.GOMAXPROCS(0))) // or the collector takes the other cores
	}
	if f.timeout == 0 {
		return cmd.Context(), func() {}, nil
	}
	ctx, cancel := context.WithTimeout(cmd.Context(), f.timeout)
	return ctx, cancel, nil
}

// probeOutputs keeps a long run from ending in a file that cannot be written, and a slip from overwriting a spec.
func (f *checkFlags) probeOutputs() error {
	for _, path := range []string{f.traceFile, f.html, f.dump} {
		if extension := strings.ToLower(filepath.Ext(path)); extension == ".tla" || extension == ".cfg" {
			return fmt.Errorf("%s is the name of a module or a model file: write the output to another", path)
		}
	}
	if f.html != "" && filepath.Clean(f.html) == filepath.Clean(f.traceFile) {
		return fmt.Errorf("--trace and --html both name %s: give each a file of its own", f.html)
	}
	if dump := filepath.Clean(f.dump); f.dump != "" && (dump == filepath.Clean(f.traceFile) || dump == filepath.Clean(f.html)) {
		return fmt.Errorf("--dump and another flag both name %s: give each a file of its own", f.dump)
	}
	if info, err := os.Stat(f.certificateDir); err == nil && !info.IsDir() {
		return fmt.Errorf("cannot write the certificate to %s: it is not a folder", f.certificateDir)
	}
	return errors.Join(wholefile.Probe(f.traceFile), wholefile.Probe(f.html), wholefile.Probe(f.dump))
}
