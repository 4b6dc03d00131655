package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"kinduct/internal/check"
	"kinduct/internal/cli/page"
	"kinduct/internal/cli/report"
	"kinduct/internal/tla/value"
)

func (s *session) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check SPEC.tla",
		Short: "Decide the properties of a model",
		Long: `Decide the properties of a model: prove them, or show a counterexample.

The exit status is 0 for proved or bounded, 3 for unknown, and TLC's for a fault: 10 assumption,
11 deadlock, 12 invariant, 13 temporal property, 14 Assert, 75 evaluation error.`,
		Example: `  kinduct check Spec.tla                          # what Spec.cfg names, as TLC would
  kinduct check Spec.tla --size Node=100          # with 100 members in the constant Node
  kinduct check Spec.tla --size Node=any          # for every size at once
  kinduct check Spec.tla --inv Safe --lemma Hint  # with a lemma of your own`,
	}
	f := s.checkFlags(cmd)
	stats := cmd.Flags().Bool("stats", false, "show the time of each phase, formula sizes and query counts")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		points, err := f.point()
		if err != nil {
			return err
		}
		ctx, cancel, err := f.start(cmd)
		if err != nil {
			return err
		}
		defer cancel()
		model, err := check.Load(ctx, args[0], f.at(points))
		if err != nil {
			return err
		}
		meter := report.StartMeter(os.Stderr)
		f.options.Progress = meter.Update
		f.options.Print = func(v value.Value) { s.messages.Linef("%s", v) }
		result, err := model.Check(ctx, f.options)
		meter.Stop()
		if err != nil {
			return err
		}
		s.status = report.ResultStatus(result)
		written, err := f.writeCertificate(ctx, f.certificateDir, result)
		err = errors.Join(err, f.writeTrace(result), page.Check(result).Write(f.html))
		if s.json {
			if err != nil {
				return err
			}
			return report.JSON(s.out, result, *stats)
		}
		s.out.Result(result)
		if *stats {
			s.out.Stats(result)
		}
		if f.certificateDir != "" && err == nil {
			f.explainCertificate(s.out, args[0], written)
		}
		return err
	}
	return cmd
}
