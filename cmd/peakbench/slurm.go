package main

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/bench/slurm"
)

func newSlurm() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "slurm PLAN.toml --shards N --out DIR [--submit] [-- SBATCH-OPTION...]",
		Short: "Spread a study over a Slurm cluster",
		Long: `Write a job array with one job for each shard of a study, and a job that writes report.txt and
report.html when they have ended. DIR must be on a file system that the nodes share. Run it
again to submit only the shards that are unfinished and that Slurm no longer has.`,
		Example: `  peakbench slurm plan.toml --shards 50 --out study --submit -- --time=2:00:00 --cpus-per-task=4`,
	}
	var harness bench.Harness
	var shards int
	var options []string
	addCount(cmd, &shards, "shards", 1, "jobs into which to cut the study (default as the last time)")
	cmd.Flags().StringVar(&harness.Dir, "out", "", "the `DIR` that keeps what was run")
	submit := cmd.Flags().Bool("submit", false, "hand the jobs to sbatch")
	addResume(cmd, &harness.Resume)
	addTimeout(cmd, &harness.Timeout)
	cobra.CheckErr(cmd.MarkFlagRequired("out"))

	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if dash := cmd.ArgsLenAtDash(); dash >= 0 {
			args, options = args[:dash], args[dash:]
		}
		if len(args) != 1 {
			return errors.New(`give one plan, and any options of sbatch after "--"`)
		}
		return nil
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		plan, err := readPlan(args)
		if err != nil {
			return err
		}
		if !cmd.Flags().Changed("timeout") {
			harness.Timeout = 0
		}
		program, err := os.Executable()
		if err != nil {
			return err
		}
		batch, err := slurm.Prepare(cmd.Context(), harness, plan, shards, program, options)
		switch {
		case err != nil:
		case len(batch.Wanted) == 0 && len(batch.Queued) > 0:
			cmd.PrintErrf("Nothing to submit: Slurm still has %d of the shards.\n", len(batch.Queued))
		case len(batch.Wanted) == 0:
			cmd.PrintErrf("Every shard is finished. See: %s\n", shellquote.Join("peakbench", "report", harness.Dir))
		case *submit:
			var said string
			said, err = batch.Submit(cmd.Context())
			cmd.PrintErr(said)
		default:
			cmd.PrintErrf("Wrote the scripts for %d of %d shards. Add --submit, or run: %s\n",
				len(batch.Wanted), batch.Shards, shellquote.Join("sh", filepath.Join(batch.Dir, "submit.sh")))
		}
		return err
	}
	return cmd
}
