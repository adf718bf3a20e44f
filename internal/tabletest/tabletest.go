// Package tabletest lets tests read a table's cells by the names of their columns.
package tabletest

import (
	"io"
	"testing"

	"github.com/peakbench/peakbench/results/table"
)

// Rows returns the rows of a table, and fails the test unless the table can be printed.
func Rows(tb testing.TB, t table.Table) (rows []map[string]any) {
	tb.Helper()
	if err := (table.Printer{}).Print(io.Discard, t); err != nil {
		tb.Fatal(err)
	}
	for _, cells := range t.Rows {
		row := map[string]any{}
		for i, column := range t.Columns {
			row[column.Name] = cells[i]
		}
		rows = append(rows, row)
	}
	return rows
}
