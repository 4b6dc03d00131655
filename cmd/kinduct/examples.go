package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"kinduct/internal/cli/examples"
	"kinduct/internal/cli/report"
)

func (s *session) examplesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "examples [DIR]",
		Short: "List the bundled models, or write them to a folder",
		Example: `  kinduct examples
  kinduct examples demo`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 1 {
				if err := examples.Write(args[0]); err != nil {
					return err
				}
				s.out.Linef("Wrote the examples to the folder %q. Try:\n  %s", args[0],
					report.Command("kinduct", "check", filepath.Join(args[0], "AsyncIsr.tla"), "--size", "Replicas=any"))
				return nil
			}
			all, err := examples.List()
			for _, example := range all {
				s.out.Linef("%s\n    %s", s.out.Paint(report.Bold, example.File), example.Summary)
			}
			s.out.Linef("\n`kinduct examples DIR` writes them out, with their model files.")
			return err
		},
	}
}
