package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/bench/inspect"
	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/internal/usage"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/page"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/report"
	"github.com/peakbench/peakbench/results/table"
)

const htmlFormat = "html"

// A reportCall is the flags of "peakbench report".
type reportCall struct {
	out        *output
	figures    *choice
	dir        string // for the figures
	allFigures bool
	cut        analysis.Cut
	target     float64
	by         []string
	selection  *selection
	against    string
}

func newReport() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report PATH...",
		Short: "Print the tables of stored studies, or make their figures or a web page",
		Long: `Print a study's tables from its records alone. Several folders are joined if they have the same
seed and mean the same by each task and algorithm; no run counts twice. No search is run.
--figures writes the figures for a paper, and --by shows the results against a swept parameter.

A path may also be a folder of COCO or IOHprofiler, or its .tgz, .tar.gz or .zip archive. Those runs
stand beside the study's on the same functions of bbob and pbo, or are reported alone without a
study. The table "omitted" says what could not be compared.`,
		Example: `  peakbench report my-study
  peakbench report my-study more-runs --table summary --format latex
  peakbench report my-study --budget 50n --target 1e-3
  peakbench report my-study -t bbob:n=5 -a Ours=mine -a cmaes --table versus --against Ours
  peakbench report my-study BIPOP-CMA-ES.tgz
  peakbench report my-study --format html > report.html
  peakbench report my-study --figures pdf --out figures
  peakbench report my-study --by dimension
  peakbench report my-study --by population,tournament --figures svg --out figures`,
		Args: cobra.MinimumNArgs(1),
	}
	r := &reportCall{out: addOutput(cmd, append(studyTables(), "by", "settings"), htmlFormat)}
	r.selection = addSelection(cmd)
	cmd.Flags().StringVar(&r.against, "against", "", "the `NAME` of the algorithm of the table versus (default the first)")
	cmd.Flags().BoolVar(&r.allFigures, "all-figures", false, "draw each task's figures too, however many there are")
	r.figures = addChoice(cmd, "figures", "", "write the figures to --out", figure.Formats()...)
	cmd.Flags().StringVar(&r.dir, "out", "", "the `DIR` for the figures and their captions")
	addBudget(cmd, &r.cut.Budget, "report as at this many evaluations, such as 1000, or 50n for each gene")
	cmd.Flags().Float64Var(&r.target, "target", 0, "report as at this target `X`")
	cmd.Flags().StringSliceVar(&r.by, "by", nil, "show the results against a `PARAMETER` that varies, or two as a,b")
	cmd.RunE = r.run
	return cmd
}

// check refuses flags that do not go together, before any work.
func (r *reportCall) check() error {
	switch {
	case r.out.table.value != "" && r.out.format.value == htmlFormat:
		return usage.Errorf("the web page chooses its own tables; remove --table")
	case r.by != nil && !slices.Contains([]string{"", "by", "settings", "ranks", "rank_tests"}, r.out.table.value):
		return usage.Errorf("with --by the tables are by, settings, ranks and rank_tests; remove --table, or choose one")
	case r.by == nil && (r.out.table.value == "by" || r.out.table.value == "settings"):
		return usage.Errorf("the table %s needs a parameter; name it with --by", r.out.table.value)
	case r.against != "" && (r.out.table.value != "versus" || r.out.format.value == htmlFormat):
		return usage.Errorf("--against is for the table versus; add --table versus")
	case !stats.IsFinite(r.target):
		return usage.Errorf("the target must be a finite number")
	case r.figures.value != "" && r.dir == "":
		return usage.Errorf("the figures need a folder; name it with --out")
	case r.figures.value == "" && (r.dir != "" || r.allFigures):
		return usage.Errorf("--out and --all-figures are for figures, so add --figures pdf or svg")
	}
	return nil
}

func (r *reportCall) run(cmd *cobra.Command, paths []string) error {
	if err := r.check(); err != nil {
		return err
	}
	if cmd.Flags().Changed("target") {
		r.cut.Target = &r.target
	}
	whole, err := readStudy(cmd, paths)
	if err != nil {
		return err
	}
	study, err := bench.Select(whole, r.selection.tasks, r.selection.algorithms)
	if err != nil {
		return err
	}
	a := analysis.New(study).At(r.cut)
	omissions := a.Study.Omissions
	if len(a.Contests) == 0 && len(study.Tasks) > 0 {
		return usage.Errorf("the study cannot answer that on any task, such as %s", omissions[len(study.Omissions)])
	}
	warnOfOmissions(cmd, omissions)
	if format := table.Format(r.out.format.value); format == table.CSV || format == table.JSON { // these have no notes
		tellCaveats(cmd, study)
	}

	if r.figures.value != "" {
		err := r.writeFigures(cmd, a)
		tablesToo := cmd.Flags().Changed("format") || cmd.Flags().Changed("table")
		if err != nil || !tablesToo {
			return err
		}
	}
	switch {
	case r.out.format.value == htmlFormat:
		return writePage(cmd, a, page.Page{Name: strings.Trim(filepath.Base(paths[0]), "."), By: r.by}, &study.Manifest)
	case r.by != nil:
		return r.printBy(a)
	case r.against != "":
		mine, err := bench.Select(study, nil, []string{r.against})
		if err != nil {
			return err
		}
		if len(mine.Algorithms) > 1 {
			return usage.Errorf("%s stands for %d algorithms; name one, such as %s",
				r.against, len(mine.Algorithms), mine.Algorithms[0].Label)
		}
		return r.out.print(report.Versus(a, mine.Algorithms[0].ID))
	}
	return r.out.printStudy(a, paths...)
}

// printBy prints a sweep's rows and their summary. A terminal is spared the rows of many tasks.
func (r *reportCall) printBy(a *analysis.Analysis) error {
	if name := r.out.table.value; name != "" {
		t, err := report.By(a, name, r.by...)
		if err != nil {
			return err
		}
		return r.out.print(t)
	}
	rows, err := report.By(a, "by", r.by...)
	if err != nil {
		return err
	}
	settings, err := report.By(a, "settings", r.by...)
	switch format := table.Format(r.out.format.value); {
	case err != nil:
		return err
	case len(settings.Rows) == 0 || format == table.CSV:
		return r.out.print(rows)
	case format == table.Text && len(a.Contests) > page.FewTasks:
		rows.Detail = true
		settings.Note("--table by has the results on each task.")
	}
	return r.out.print(rows, settings)
}

func warnOfOmissions(cmd *cobra.Command, omissions []record.Omission) {
	if len(omissions) > 0 {
		cmd.PrintErrf("The report leaves out %s\n", words.Printable(omissions[0].String()))
	}
	if len(omissions) > 1 {
		cmd.PrintErrf("--table omitted lists all %d omissions\n", len(omissions))
	}
}

// writePage completes a page with what only the harness knows.
func writePage(cmd *cobra.Command, a *analysis.Analysis, p page.Page, planned *record.Manifest) error {
	if plan := bench.PlanOf(planned.Shareable()); len(plan.Algorithms) > 0 {
		text, err := plan.TOML()
		if err != nil {
			return err
		}
		p.Plan = string(text)
	}
	_, algorithms, err := bench.Harness{}.Describe()
	if err != nil {
		return err
	}
	p.Summaries = map[string]string{}
	for _, algorithm := range algorithms {
		p.Summaries[algorithm.Name] = algorithm.Summary
	}
	bench.Summarize(&a.Study.Manifest)
	p.Answers = plotAnswers(cmd, a)
	return p.Write(cmd.OutOrStdout(), a)
}

func plotAnswers(cmd *cobra.Command, a *analysis.Analysis) map[*analysis.Contest]page.Illustration {
	return inspect.PlotAnswers(cmd.Context(), bench.Harness{Notify: notifier(cmd)}, a)
}
