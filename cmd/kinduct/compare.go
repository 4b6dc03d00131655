package main

import (
	"errors"

	"github.com/spf13/cobra"

	"kinduct/internal/check"
	"kinduct/internal/cli/compare"
	"kinduct/internal/cli/page"
	"kinduct/internal/cli/tlc"
	"kinduct/internal/search/engine"
)

func (s *session) compareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare SPEC.tla",
		Short: "Run the explicit and the symbolic engines side by side",
		Long: `Run the explicit and the symbolic engines on one model or a range of sizes, and show whether they agree.
The lemmas of each proof are checked on every reachable state. --engine picks the symbolic side.
If TLA2TOOLS_JAR names TLC's jar, TLC is one more column.

The exit status is 0 if they agree, even on a violation, 1 if they disagree, and 3 if nothing was compared.`,
		Example: `  kinduct compare Spec.tla
  kinduct compare Spec.tla --size Node=2..20 --point-timeout 10s --html compare.html`,
	}
	f := s.checkFlags(cmd)
	var job compare.Comparison
	pointTimeoutFlag(cmd, &job.TimeLimit, "each checker at each point")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if f.options.Engine == engine.Explicit {
			return errors.New("--engine picks the side that is compared with explicit, so it cannot be explicit")
		}
		points, err := f.grid()
		if err != nil {
			return err
		}
		ctx, cancel, err := f.start(cmd)
		if err != nil {
			return err
		}
		defer cancel()
		if job.Model, err = check.Load(ctx, args[0], f.at(points)); err != nil {
			return err
		}
		if tlc.Jar() != "" {
			job.TLC = &tlc.Job{Spec: args[0], Include: f.config.Include}
		}
		job.Points, job.Options, job.Keep = points.Points(), f.options, f.keeper(ctx)
		job.Show = func(row compare.Row) {
			if !s.json {
				row.Print(s.out)
			}
		}
		rows, err := job.Run(ctx)
		if err != nil {
			return err
		}
		if err := page.Compare(job.Model.Core.Name, rows, points.Len()).Write(f.html); err != nil {
			return err
		}
		s.status = compare.Status(rows, points.Len())
		if s.json {
			return compare.JSON(s.out, rows, points.Len())
		}
		for _, sentence := range compare.Summary(rows, points.Len()) {
			s.out.Linef("%s", sentence)
		}
		return nil
	}
	return cmd
}
