package results

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/peakbench/peakbench/results/figure"
	"github.com/peakbench/peakbench/results/table"
)

// FindingsFile is the file in which Findings keep their tables.
const FindingsFile = "tables.json"

// Findings are the tables and the figures, by name, of an experiment.
type Findings struct {
	Tables  []table.Table
	Figures map[string]figure.Figure
}

// Save writes the tables to a folder as JSON, and the figures in a format. It returns
// the names of the figures' files.
func (f Findings) Save(dir, format string) (drawn []string, err error) {
	var text bytes.Buffer
	if err := (table.Printer{Format: table.JSON}).Print(&text, f.Tables...); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(dir, FindingsFile), text.Bytes(), 0o666); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(f.Figures)) {
		if err := f.Figures[name].Save(filepath.Join(dir, name+"."+format)); err != nil {
			return drawn, err
		}
		drawn = append(drawn, name+"."+format)
	}
	return drawn, nil
}
