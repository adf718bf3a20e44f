package main

import (
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/report"
	"github.com/peakbench/peakbench/results/table"
)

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
	if o.table.value != "" {
		tables = slices.DeleteFunc(slices.Clone(tables), func(t table.Table) bool { return t.Name != o.table.value })
	}
	out := o.cmd.OutOrStdout()
	printer := table.Printer{Format: table.Format(o.format.value), Width: min(terminalWidth(out), 100)}
	return printer.Print(out, tables...)
}

// printStudy works out only the tables that it prints.
func (o *output) printStudy(a *analysis.Analysis) error {
	switch format := table.Format(o.format.value); {
	case o.table.value != "":
		t, err := report.Table(a, o.table.value)
		if err != nil {
			return err
		}
		return o.print(t)
	case format == table.CSV || format == table.JSON:
		return o.print(report.AllTables(a)...)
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
