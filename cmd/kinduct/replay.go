package main

import (
	"os"

	"github.com/spf13/cobra"

	"kinduct/internal/cli/replay"
	"kinduct/internal/cli/report"
)

func (s *session) replayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay SPEC.tla TRACE.json",
		Short: "Validate a stored trace against a spec",
		Long: `Validate a trace in the Informal Trace Format, or TLC's JSON dump, against a spec, and say which
properties it violates. A trace that kinduct wrote carries its sizes. The exit status is 0 if the trace is a behaviour of the spec,
and 1 if it is not.`,
		Example: `  kinduct check Spec.tla --size Node=any --trace bug.itf.json
  kinduct replay Spec.tla bug.itf.json`,
	}
	var f modelFlags
	f.register(cmd)
	s.jsonFlag(cmd)
	takesFiles(cmd, "tla", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		points, err := f.point()
		if err != nil {
			return err
		}
		trace, err := os.Open(args[1])
		if err != nil {
			return err
		}
		defer trace.Close()
		replayed, err := replay.Run(cmd.Context(), args[0], f.at(points), trace)
		if err != nil {
			return err
		}
		if replayed.Unfair {
			s.status = report.StatusMismatch
		}
		if s.json {
			return report.ReplayJSON(s.out, replayed)
		}
		s.out.Replay(replayed)
		return nil
	}
	return cmd
}
