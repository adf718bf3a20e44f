package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/peakbench/peakbench/bench"
	"github.com/peakbench/peakbench/results"
	"github.com/peakbench/peakbench/results/figure"
)

// An experiment is the flags and the frame of a command that ends in tables and figures.
type experiment struct {
	harness bench.Harness
	out     *output
	figures *choice
}

func addExperiment(cmd *cobra.Command, tables []string) *experiment {
	e := &experiment{out: addOutput(cmd, tables), figures: addChoice(cmd, "figures", "svg", "how to save figures", figure.Formats()...)}
	addOut(cmd, &e.harness.Dir)
	addWorkers(cmd, &e.harness.Workers)
	return e
}

// conduct prints and keeps whatever findings there are, even beside an error.
func (e *experiment) conduct(cmd *cobra.Command, work func(bench.Harness) (results.Findings, error)) error {
	bar := newProgress(cmd)
	e.harness.Dir, e.harness.Progress = folder(e.harness.Dir), bar.update
	if files, _ := os.ReadDir(e.harness.Dir); len(files) > 0 && !e.harness.Resume {
		return wrongCall{fmt.Errorf("%s is not empty; choose a new folder for --out", e.harness.Dir)}
	}
	findings, err := work(e.harness)
	if bar.clear(); len(findings.Tables) == 0 {
		return err
	}
	drawn, unsaved := findings.Save(e.harness.Dir, e.figures.value)
	if err = errors.Join(err, e.out.print(findings.Tables...), unsaved); unsaved == nil {
		cmd.PrintErrf("Kept in %s: %s\n", e.harness.Dir, strings.Join(append(drawn, results.FindingsFile), ", "))
	}
	return err
}
