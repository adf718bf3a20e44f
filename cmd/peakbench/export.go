package main

import (
	"github.com/spf13/cobra"

	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/results/exchange"
)

func newExport() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export DIR... --to csv|ioh --out PATH",
		Short: "Write the runs of stored studies for pandas, R or IOHanalyzer",
		Example: `  peakbench export my-study --to csv --out runs.csv
  peakbench export my-study --to ioh --out ioh`,
		Args: cobra.MinimumNArgs(1),
	}
	to := addChoice(cmd, "to", "csv", "a row for each run, or the IOHprofiler format", "csv", "ioh")
	path := cmd.Flags().String("out", "", "the `PATH` of the file for csv (default standard output), or of a new folder for ioh")
	cmd.RunE = func(cmd *cobra.Command, dirs []string) error {
		if to.value == "ioh" && *path == "" {
			return usage.Errorf("the IOHprofiler format is a folder; name it with --out")
		}
		study, err := readStudy(cmd, dirs)
		switch {
		case err != nil:
			return err
		case to.value == "ioh":
			return exchange.SaveIOH(*path, study)
		case *path == "" || *path == "-":
			return exchange.WriteCSV(cmd.OutOrStdout(), study)
		}
		return exchange.SaveCSV(*path, study)
	}
	return cmd
}
