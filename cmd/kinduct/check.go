package main

import (
	"cmp"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"kinduct/internal/check"
	"kinduct/internal/cli/certificate"
	"kinduct/internal/cli/checkpoint"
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
	lemmaDir := cmd.Flags().String("save-lemmas", "", "if the verdict is unknown, write the lemmas that were proved to a new module in `DIR`")
	f.enumerationFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		points, err := f.point()
		if err != nil {
			return err
		}
		if err := f.settleEnumeration(cmd, points); err != nil {
			return err
		}
		ctx, cancel, err := f.start(cmd)
		if err != nil {
			return err
		}
		defer cancel()
		f.config.Candidates = checkpoint.Lemmas(f.options.Enumeration.Checkpoint)
		model, err := check.Load(ctx, args[0], f.at(points))
		if err != nil {
			return err
		}
		folder, err := checkpoint.Open(model, &f.options)
		if err != nil {
			return err
		}
		defer folder.Close()
		endDump := f.startDump()
		meter := report.StartMeter(os.Stderr)
		f.options.Progress = meter.Update
		f.options.Print = func(v value.Value) { s.messages.Linef("%s", v) }
		result, err := model.Check(ctx, f.options)
		meter.Stop()
		unwritten := errors.Join(endDump(err), folder.End(result))
		if err != nil {
			return err
		}
		s.status = report.ResultStatus(result)
		written, err := f.writeCertificate(ctx, f.certificateDir, result)
		var saved *certificate.Module
		if *lemmaDir != "" && err == nil {
			saved, err = certificate.WritePartial(*lemmaDir, result)
		}
		// A file that cannot be written hides neither the result nor the status of a fault.
		if err = errors.Join(unwritten, err, f.writeTrace(result), page.Check(result).Write(f.html)); err != nil {
			s.status = cmp.Or(s.status, report.ErrorStatus(err))
			defer s.messages.Linef("%s %v", s.messages.Paint(report.Red, "error:"), err)
		}
		if s.json {
			return report.JSON(s.out, result, *stats)
		}
		s.out.Result(result)
		if *stats {
			s.out.Stats(result)
		}
		if saved != nil {
			f.explainLemmas(s.out, result, args[0], *lemmaDir, saved)
		}
		if f.certificateDir != "" && err == nil {
			f.explainCertificate(s.out, args[0], written)
		}
		return nil
	}
	return cmd
}
