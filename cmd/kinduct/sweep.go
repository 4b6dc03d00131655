package main

import (
	"errors"

	"github.com/spf13/cobra"

	"kinduct/internal/check"
	"kinduct/internal/cli/grid"
	"kinduct/internal/cli/page"
	"kinduct/internal/cli/report"
	"kinduct/internal/cli/sweep"
)

func (s *session) sweepCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep SPEC.tla",
		Short: "Check a model over ranges of sizes and integer constants",
		Long: `Check a model at each point of the product of the ranges and lists given to --size and --const.
Where it can, one proof covers many points. The exit status is that of the worst verdict.`,
		Example: `  kinduct sweep Spec.tla --size Node=2..50
  kinduct sweep Spec.tla --size Node=3,5,7 --const Quorum=1..4 --out rows.csv
  parallel kinduct sweep Spec.tla --size Node=2..99 --shard {}/4 --out rows{}.jsonl ::: 1 2 3 4`,
	}
	f := s.checkFlags(cmd)
	var job sweep.Sweep
	shard := grid.Shard{Index: 1, Count: 1}
	pointTimeoutFlag(cmd, &job.TimeLimit, "each point")
	csv := cmd.Flags().Bool("csv", false, "print CSV")
	out := cmd.Flags().String("out", "", "append each row to `FILE` (CSV if it ends in .csv, else JSON lines), and resume from it")
	cmd.Flags().Var(&shard, "shard", "check only the I-th of N shares of the points")
	cmd.Flags().BoolVar(&job.Separate, "separate", false, "check each point by itself, with no proof of many")
	cmd.MarkFlagsMutuallyExclusive("json", "csv")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		points, err := f.grid()
		if err != nil {
			return err
		}
		if len(points.Axes) == 0 {
			return withHelp(cmd, errors.New("there is nothing to sweep: give a range, such as --size Node=2..9 or --const N=1..5"))
		}
		ctx, cancel, err := f.start(cmd)
		if err != nil {
			return err
		}
		defer cancel()
		if job.Model, err = check.Load(ctx, args[0], f.at(points)); err != nil {
			return err
		}
		first := points.Point(0)
		if *out != "" {
			if job.Journal, err = sweep.OpenJournal(*out, first); err != nil {
				return err
			}
			defer job.Journal.Close()
		}
		summary := s.messages
		switch {
		case s.json:
			job.Show = sweep.Stream(s.out, sweep.JSONLines{})
		case *csv:
			job.Show = sweep.Stream(s.out, sweep.CSV{Point: first})
		default:
			job.Show, summary = sweep.Table(s.out, first), s.out
		}
		job.Points, job.Options, job.Keep = shard.Of(points), f.options, f.keeper(ctx)
		outcome, err := job.Run(ctx)
		if err != nil {
			return err
		}
		if outcome.Resumed > 0 {
			summary.Linef("Taken from %s: %s.", *out, report.Count(outcome.Resumed, "row"))
		}
		if outcome.Stale > 0 {
			summary.Linef("Left in %s but not used, since the spec or the options differ: %s.", *out, report.Count(outcome.Stale, "row"))
		}
		summary.Warnings(sweep.Warnings(outcome.Rows))
		summary.Linef("%s.", sweep.Summary(outcome.Rows, len(job.Points)))
		s.status = sweep.Status(outcome.Rows, len(job.Points))
		return page.Sweep(job.Model.Core.Name, outcome.Rows, len(job.Points)).Write(f.html)
	}
	return cmd
}
