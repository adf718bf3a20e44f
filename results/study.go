package results

import (
	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/results/analysis"
	"github.com/peakbench/peakbench/results/record"
	"github.com/peakbench/peakbench/results/report"
	"github.com/peakbench/peakbench/results/table"
)

// A Study is a study's records, with the ways to look at them.
type Study struct{ record.Study }

// Read returns the study in some folders, joined. A run that several hold counts once.
func Read(dirs ...string) (*Study, error) {
	records, err := store.Read(dirs...)
	if err != nil {
		return nil, err
	}
	return &Study{*records}, nil
}

// Analysis returns a new analysis of the records.
func (s *Study) Analysis() *analysis.Analysis { return analysis.New(&s.Study) }

// Contests returns the runs task by task, in the order of the plan.
func (s *Study) Contests() []*analysis.Contest { return s.Analysis().Contests }

// Tables returns every table of the study, from the landscapes to the verdicts.
func (s *Study) Tables() []table.Table { return report.AllTables(s.Analysis()) }

// Table returns the table with a name, and works out no other.
func (s *Study) Table(name string) (table.Table, error) { return report.Table(s.Analysis(), name) }
