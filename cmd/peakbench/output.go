package main

import (
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/report"
	"github.com/peakbench/peakbench/results/table"
)

// allTables is the value of --table that asks for every table of a study.
const allTables = "all"

// An output is the flags of a command that prints tables.
type output struct {
	cmd           *cobra.Command
	format, table *choice
}

func addOutput(cmd *cobra.Command, names []string, moreFormats ...string) *output {
	formats := append(table.Formats(), moreFormats...)
	return &output{
		cmd:    cmd,
		format: addChoice(cmd, "format", string(table.Text), "how to print tables", formats...),
		table:  addChoice(cmd, "table", "", "print only one table", names...),
	}
}

func (o *output) print(tables ...table.Table) error {
	if o.table.value != "" && o.table.value != allTables {
		tables = slices.DeleteFunc(slices.Clone(tables), func(t table.Table) bool { return t.Name != o.table.value })
	}
	printer := table.Printer{Format: table.Format(o.format.value), Width: o.width(), Bold: o.bold()}
	return printer.Print(o.cmd.OutOrStdout(), tables...)
}

// width is 0 off a terminal, and on a wide one still short enough to read.
func (o *output) width() int { return min(terminalWidth(o.cmd.OutOrStdout()), 100) }

// bold reports whether the output is a terminal that may use bold type (see no-color.org).
// The older consoles of Windows would print the codes.
func (o *output) bold() bool {
	obeysCodes := os.Getenv("TERM") != "" && os.Getenv("TERM") != "dumb" || os.Getenv("WT_SESSION") != ""
	return obeysCodes && os.Getenv("NO_COLOR") == "" && terminalWidth(o.cmd.OutOrStdout()) > 0
}

// reportAgain returns the command that reports on the same selection of runs, at the same budget and target.
func (o *output) reportAgain(paths []string) string {
	var flags []string
	if o.cmd.Name() == "report" { // the budget of "run" is part of the study
		for _, name := range []string{"budget", "target"} {
			if flag := o.cmd.Flag(name); flag.Changed {
				flags = append(flags, "--"+name, flag.Value.String())
			}
		}
		for _, name := range []string{"task", "algorithm"} {
			for _, value := range o.cmd.Flag(name).Value.(pflag.SliceValue).GetSlice() {
				flags = append(flags, "-"+name[:1], value)
			}
		}
	}
	return reportCommand(paths, flags...)
}

// studyTables returns what --table can name in a study.
func studyTables() []string { return append(report.TableNames(), allTables) }

// printStudy works out only what it prints. The study was read from the paths, or is stored there.
func (o *output) printStudy(a *analysis.Analysis, paths ...string) error {
	switch format := table.Format(o.format.value); {
	case o.table.value == allTables:
		tables := report.AllTables(a)
		for i := range tables {
			tables[i].Detail = false
		}
		return o.print(tables...)
	case o.table.value != "":
		t, err := report.Table(a, o.table.value)
		if err != nil {
			return err
		}
		return o.print(t)
	case format == table.CSV || format == table.JSON:
		return o.print(report.AllTables(a)...)
	case format == table.Text:
		bench.Summarize(&a.Study.Manifest)
		overview := report.Overview{Width: o.width(), Command: o.reportAgain(paths), Bold: o.bold()}
		return overview.Write(o.cmd.OutOrStdout(), a)
	}
	return o.print(report.MainTables(a)...)
}

// terminalWidth returns 0 unless w is a terminal.
func terminalWidth(w io.Writer) int {
	if file, ok := w.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil {
			return width
		}
	}
	return 0
}

func save(cmd *cobra.Command, f figure.Figure, path string) error {
	if err := f.Save(path); err != nil {
		return err
	}
	cmd.PrintErrf("Drew %s\n", path)
	return nil
}
