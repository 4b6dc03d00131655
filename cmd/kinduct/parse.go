package main

import (
	"github.com/spf13/cobra"

	"kinduct/internal/check/guard"
	"kinduct/internal/cli/report"
	"kinduct/internal/tla/model"
)

func (s *session) parseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "parse FILE.tla",
		Short: "Check the syntax, names and levels of a module",
		Example: `  kinduct parse Spec.tla
  kinduct parse --syntax Spec.tla`,
	}
	var include []string
	syntaxOnly := cmd.Flags().Bool("syntax", false, "check the syntax alone, and open no other module")
	includeFlag(cmd, &include)
	s.jsonFlag(cmd)
	takesFiles(cmd, "tla")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		_, err := guard.Run(cmd.Context(), func() (struct{}, error) {
			if *syntaxOnly {
				return struct{}{}, model.ParseSyntax(args[0])
			}
			return struct{}{}, model.Parse(args[0], include)
		})
		if err != nil {
			return err
		}
		if s.json {
			return report.ValidJSON(s.out)
		}
		s.out.Linef("%s: no errors", args[0])
		return nil
	}
	return cmd
}
