package main

import (
	"errors"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/results"
	"github.com/peakbench/peakbench/results/report"
)

func newReport() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report DIR...",
		Short: "Print the tables of stored studies, or a web page",
		Long: `Print a study's tables from its records alone. Several folders are joined if they have the same
seed and mean the same by each task and algorithm; no run counts twice. Nothing is run.`,
		Example: `  peakbench report my-study
  peakbench report my-study more-runs --table summary --format latex
  peakbench report my-study --format html > report.html`,
		Args: cobra.MinimumNArgs(1),
	}
	out := addOutput(cmd, studyTables(), "html")
	cmd.RunE = func(cmd *cobra.Command, dirs []string) error {
		if out.format.value == "html" && out.table.value != "" {
			return wrongCall{errors.New("the web page has every table; remove --table")}
		}
		study, err := readStudy(cmd, dirs)
		if err != nil {
			return err
		} else if out.format.value != "html" {
			return out.print(study.Tables()...)
		}
		plan, err := bench.PlanOf(&study.Manifest).TOML()
		if err != nil {
			return err
		}
		return report.Write(cmd.OutOrStdout(), study, string(plan))
	}
	return cmd
}

func studyTables() (names []string) {
	for _, t := range new(results.Study).Tables() {
		names = append(names, t.Name)
	}
	return names
}

// readStudy warns of missing runs, which a single table or an export would not show.
func readStudy(cmd *cobra.Command, dirs []string) (*results.Study, error) {
	study, err := results.Read(dirs...)
	if errors.Is(err, results.ErrNoStudy) || errors.As(err, new(results.Conflict)) {
		return nil, wrongCall{err}
	} else if err != nil {
		return nil, err
	}
	if missing := len(study.Missing()); missing > 0 {
		cmd.PrintErrf("%d of the %d planned runs are missing; see: peakbench report %s --table missing\n",
			missing, len(study.Keys()), shellquote.Join(dirs...))
	}
	return study, nil
}
