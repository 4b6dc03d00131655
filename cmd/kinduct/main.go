// Kinduct checks TLA+ specs. Run `kinduct help` for its commands.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"kinduct/internal/check/guard"
	"kinduct/internal/cli/report"
)

func main() { os.Exit(int(run(os.Args[1:]))) }

// session is one run of the program. A command sets the status of its result, or returns an error.
type session struct {
	out, messages *report.Printer
	status        report.Status
	json          bool
}

func run(args []string) report.Status {
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	defer stop()
	s := &session{out: report.NewPrinter(os.Stdout), messages: report.NewPrinter(os.Stderr)}
	err := s.execute(ctx, args)
	if err = cmp.Or(s.out.Err(), err); err == nil {
		return s.status
	}
	// A wrong flag stops the parser, perhaps before it has seen --json.
	if asJSON := s.json || slices.Contains(args, "--json"); !asJSON || report.ErrorJSON(s.out, err) != nil {
		s.messages.Linef("%s %v", s.messages.Paint(report.Red, "error:"), err)
	}
	return report.ErrorStatus(err)
}

// stopSignals leaves a hang-up ignored if it is, as under nohup.
func stopSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) {
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

func (s *session) execute(ctx context.Context, args []string) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = guard.Panicked(p)
		}
	}()
	if len(args) > 0 && (strings.HasSuffix(args[0], ".tla") || isTLCCall(args)) {
		return fmt.Errorf("a command must come before the spec\nhint: run `%s`", report.Command(append([]string{"kinduct", "check"}, args...)...))
	}
	root := s.rootCommand()
	root.SetArgs(args)
	return root.ExecuteContext(ctx)
}

func (s *session) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "kinduct",
		Short: "Prove TLA+ specs with Z3, at any size, or find a counterexample",
		Example: `  kinduct examples demo && cd demo
  kinduct check AsyncIsr.tla --size Replicas=any`,
		Version:       release(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.Flags().Bool("version", false, "show the version") // cobra's own would take -v too
	root.SetVersionTemplate("kinduct {{.Version}}\n")
	root.SetFlagErrorFunc(flagError)
	root.AddCommand(s.checkCommand(), s.sweepCommand(), s.compareCommand(), s.replayCommand(), s.parseCommand(),
		s.translateCommand(), s.examplesCommand(), s.versionCommand())
	return root
}

// flagError knows that TLC's flags have one dash.
func flagError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		name, _, _ := strings.Cut(unknown.GetSpecifiedShortnames(), "=")
		written := "-" + name
		if name == "" {
			name, written = unknown.GetSpecifiedName(), "--"+unknown.GetSpecifiedName()
		}
		if hint := tlcHint(name); hint != "" {
			return fmt.Errorf("%s is a flag of TLC's\nhint: %s", written, hint)
		}
		if cmd.Flags().Lookup(name) != nil {
			return fmt.Errorf("there is no flag -%s\nhint: write --%[1]s", name)
		}
	}
	return withHelp(cmd, err)
}

func withHelp(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\nusage: %s\nhint: see `%s --help`", err, cmd.UseLine(), cmd.CommandPath())
}

// takesFiles makes a command take one file for each extension.
func takesFiles(cmd *cobra.Command, extensions ...string) {
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) != len(extensions) {
			return withHelp(cmd, fmt.Errorf("%s takes %s, not %d", cmd.Name(), report.Count(len(extensions), "file"), len(args)))
		}
		return nil
	}
	cmd.ValidArgsFunction = func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if len(args) >= len(extensions) {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return extensions[len(args):][:1], cobra.ShellCompDirectiveFilterFileExt
	}
	cmd.Flags().SortFlags = false
}
