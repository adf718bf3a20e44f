// Package exchange writes a study's runs for other tools.
package exchange

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/table"
)

// WriteCSV writes one row for each run.
func WriteCSV(w io.Writer, study *record.Study) error {
	t := table.Table{Columns: []table.Column{
		table.Words("task"), table.Words("algorithm"), table.Count("run"), table.Count("evaluations"), table.Real("best"),
		table.Flag("solved"), table.Count("budget"), table.Flag("minimize"), table.Words("task_id"),
		table.Words("algorithm_id"), table.Words("error"),
	}}
	for _, c := range analysis.New(study).Contests {
		for _, e := range c.Entries {
			for _, run := range e.Runs {
				var best any
				if fitness, found := run.Best(); found && !run.Crashed() {
					best = fitness
				}
				t.Add(c.Task.Label, e.Algorithm.Label, run.Number, run.Evaluations, best, run.Solved,
					c.Task.Budget, c.Task.Minimize, run.Task, run.Algorithm, run.Error)
			}
		}
	}
	return table.Printer{Format: table.CSV}.Print(w, t)
}

// SaveCSV writes to a file, and replaces none but an earlier export.
func SaveCSV(path string, study *record.Study) error {
	var text bytes.Buffer
	if err := WriteCSV(&text, study); err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		header, _, _ := bytes.Cut(text.Bytes(), []byte("\n"))
		if !startsWith(path, header) {
			return fmt.Errorf("%s is not an earlier export, so it stays; choose another name", path)
		}
	}
	return os.WriteFile(path, text.Bytes(), 0o666)
}

func startsWith(path string, prefix []byte) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, int64(len(prefix))))
	return err == nil && bytes.Equal(start, prefix)
}
