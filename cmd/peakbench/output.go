package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/peakbench/peakbench/internal/param"
	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/table"
)

// A choice is a flag that takes one of a few words.
type choice struct {
	value string
	words []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return "NAME" }

func (c *choice) Set(word string) error {
	if c.value = strings.ToLower(word); !slices.Contains(c.words, c.value) {
		return fmt.Errorf("choose %s", param.Or(c.words))
	}
	return nil
}

func addChoice(cmd *cobra.Command, name, initial, usage string, words ...string) *choice {
	c := &choice{initial, words}
	cmd.Flags().Var(c, name, usage+": "+param.Or(words))
	complete(cmd, name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
	return c
}

func complete(cmd *cobra.Command, flag string, offer cobra.CompletionFunc) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, offer))
}

// An output is the flags of a command that prints tables.
type output struct {
	cmd           *cobra.Command
	format, table *choice
}

func addOutput(cmd *cobra.Command, names []string, moreFormats ...string) *output {
	return &output{
		cmd:    cmd,
		format: addChoice(cmd, "format", string(table.Text), "how to print tables", append(table.Formats(), moreFormats...)...),
		table:  addChoice(cmd, "table", "", "print only one table", names...),
	}
}

func (o *output) print(tables ...table.Table) error {
	if o.table.value != "" {
		tables = slices.DeleteFunc(slices.Clone(tables), func(t table.Table) bool { return t.Name != o.table.value })
	}
	out := o.cmd.OutOrStdout()
	return table.Printer{Format: table.Format(o.format.value), Width: min(terminalWidth(out), 100)}.Print(out, tables...)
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

// A progress draws a bar with the time left for each stage, on a terminal only.
type progress struct {
	w   io.Writer
	bar *progressbar.ProgressBar
}

func newProgress(cmd *cobra.Command) *progress {
	if file, ok := cmd.ErrOrStderr().(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return &progress{w: file}
	}
	return &progress{}
}

func (p *progress) update(stage string, done, total int) {
	if p.w == nil {
		return
	}
	if done == 0 {
		p.clear()
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(p.w), progressbar.OptionSetDescription(stage), progressbar.OptionShowCount(),
			progressbar.OptionSetPredictTime(true), progressbar.OptionFullWidth(), progressbar.OptionClearOnFinish(),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetRenderBlankState(true))
	}
	_ = p.bar.Set(done) // a bar that cannot be drawn must not stop a study
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

func save(cmd *cobra.Command, f figure.Figure, path string) error {
	if err := f.Save(path); err != nil {
		return err
	}
	cmd.PrintErrf("Drew %s\n", path)
	return nil
}
