package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/bench/inspect"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/results/exchange"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/table"
)

func newExport() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export PATH... --to csv|evaluations|ioh|coco --out PATH",
		Short: "Write the runs of stored studies for pandas, R, IOHanalyzer or cocopp",
		Long: `Write the runs of stored studies as CSV with a row for each run, in the IOHprofiler format, or in
COCO's, which holds the suite bbob alone. With --to evaluations it is a CSV with a row for each
evaluation of a py: or exec: task. The paths are read as "peakbench report" reads them.`,
		Example: `  peakbench export my-study --to csv --out runs.csv
  peakbench export my-study --to ioh --out ioh
  peakbench export my-study --to coco --out coco`,
		Args: cobra.MinimumNArgs(1),
	}
	to := addChoice(cmd, "to", "csv", "the format", "csv", "evaluations", "ioh", "coco")
	out := cmd.Flags().String("out", "", "the `PATH` of the file for CSV (default standard output), or of a new folder")
	selection := addSelection(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if (to.value == "ioh" || to.value == "coco") && (*out == "" || *out == "-") {
			return usage.Errorf("the format %s is a folder; name it with --out", to.value)
		}
		study, err := readStudy(cmd, paths)
		if err != nil {
			return err
		}
		if study, err = bench.Select(study, selection.tasks, selection.algorithms); err != nil {
			return err
		}
		tellCaveats(cmd, study)
		omissions, err := export(cmd, study, to.value, *out)
		if err != nil {
			return err
		}
		for _, omission := range slices.Concat(study.Omissions, omissions) {
			notifier(cmd)("The export leaves out " + omission.String())
		}
		return nil
	}
	return cmd
}

func export(cmd *cobra.Command, study *record.Study, format, path string) ([]record.Omission, error) {
	switch {
	case format == "coco":
		return exchange.SaveCOCO(path, study)
	case format == "ioh":
		folders, omissions, err := exchange.SaveIOH(path, study)
		if err == nil && len(folders) > 0 {
			notifier(cmd)("Readers take one suite and direction at a time, so load each of these folders in " +
				path + " by itself: " + strings.Join(folders, ", "))
		}
		return omissions, err
	case format == "evaluations":
		t, omissions, err := inspect.Evaluations(study)
		if err != nil {
			return nil, err
		}
		if path == "" || path == "-" {
			return omissions, table.Printer{Format: table.CSV}.Print(cmd.OutOrStdout(), t)
		}
		return omissions, exchange.SaveEvaluations(path, t)
	case path == "" || path == "-":
		return nil, exchange.WriteCSV(cmd.OutOrStdout(), study)
	}
	return nil, exchange.SaveCSV(path, study)
}
