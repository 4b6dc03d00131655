package main

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"kinduct/internal/base/fault"
	"kinduct/internal/base/wholefile"
	"kinduct/internal/cli/report"
	"kinduct/internal/tla/pluscal"
	"kinduct/internal/tla/source"
)

func (s *session) translateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "translate FILE.tla",
		Short: "Write the translation of a PlusCal algorithm into its file",
		Long: `Write the translation of a PlusCal algorithm into its file, and leave all other text as it is.
The other commands read an algorithm that has no translation, so this is for other tools, and for readers.`,
		Example: `  kinduct translate Spec.tla
  kinduct translate --check Spec.tla`,
	}
	onlyCheck := cmd.Flags().Bool("check", false, "write nothing, and exit with 1 if the translation is not up to date")
	takesFiles(cmd, "tla")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		path := args[0]
		update, err := translated(path)
		switch {
		case err != nil:
			return fault.Spec.Wrap(err)
		case *onlyCheck && update.Stale != nil:
			s.status = report.StatusMismatch
			s.out.Linef("%v", update.Stale.Hintf("run `%s`", report.Command("kinduct", "translate", path)))
		case *onlyCheck || update.Data == nil:
			s.out.Linef("%s: the translation is up to date", path)
		default:
			if err := wholefile.Write(path, update.Data); err != nil {
				return err
			}
			s.out.Linef("%s: wrote the translation", path)
		}
		return nil
	}
	return cmd
}

func translated(path string) (*pluscal.Update, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, source.MaxSize+1))
	if err != nil {
		return nil, err
	}
	return pluscal.Rewrite(path, data)
}
