// Package table renders one value, a Table, in every output format.
//
// Text, Markdown and LaTeX are for reading: numbers are rounded and an interval
// shares its value's cell. CSV and JSON are for programs: numbers are exact and each
// bound has a column. In every format a user's text stays text.
package table

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/words"
)

// A Table is columns, rows and notes.
type Table struct {
	Name, Title string
	Columns     []Column
	// Rows hold nil for what is undefined, or a string, bool, int, float64 or,
	// in an interval's column, a stats.Estimate.
	Rows  [][]any
	Notes []string
	// Keys is the number of leading columns that identify a row, if more than one.
	Keys int
	// Captions, if not nil, groups the rows by their first cell and describes each group.
	Captions map[string]string
	// Detail keeps the table from readers unless they ask for it alone.
	Detail bool
}

// Columns makes columns from their names. A name that ends in "±" has an interval,
// with bounds in name_low and name_high; one in parentheses is a Detail.
func Columns(names ...string) []Column {
	columns := make([]Column, len(names))
	for i, name := range names {
		bare, interval := strings.CutSuffix(strings.Trim(name, "()"), "±")
		columns[i] = Column{Name: bare, Detail: strings.HasPrefix(name, "(")}
		if interval {
			columns[i] = Interval(bare).AsDetail(columns[i].Detail)
		}
	}
	return columns
}

// Add appends a row.
func (t *Table) Add(cells ...any) { t.Rows = append(t.Rows, cells) }

// Note appends a note, unless the table has it.
func (t *Table) Note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(t.Notes, note) {
		t.Notes = append(t.Notes, note)
	}
}

// Cell returns what a row holds in a named column, or nil.
func (t *Table) Cell(row int, column string) any {
	if i := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Name == column }); i >= 0 {
		return t.Rows[row][i]
	}
	return nil
}

// A Format is a way to render tables.
type Format string

// The formats.
const (
	Text     Format = "text"
	Markdown Format = "markdown"
	CSV      Format = "csv"
	JSON     Format = "json"
	LaTeX    Format = "latex"
)

// Formats returns the names of the formats.
func Formats() []string {
	return []string{string(Text), string(Markdown), string(CSV), string(JSON), string(LaTeX)}
}

// A Printer renders tables. The zero Printer writes text of 100 columns.
type Printer struct {
	Format Format
	// Width is the number of columns that text must fit.
	Width int
}

// Print renders tables. Readers are spared empty tables and details, unless such a
// table is the only one.
func (p Printer) Print(w io.Writer, tables ...Table) error {
	for _, t := range tables {
		if slices.ContainsFunc(t.Rows, func(row []any) bool { return len(row) != len(t.Columns) }) {
			return fmt.Errorf("table %s has a row without %d cells", t.Name, len(t.Columns))
		}
	}
	var render func(*bytes.Buffer, Table) error
	switch p.Format {
	case JSON:
		return writeJSON(w, tables)
	case CSV:
		render = writeCSV
	case Text, "":
		render = p.writeText
	case Markdown:
		render = writeMarkdown
	case LaTeX:
		render = writeLaTeX
	default:
		return fmt.Errorf("the format must be %s, not %q", words.Or(Formats()), p.Format)
	}

	var out bytes.Buffer
	for _, t := range tables {
		if len(tables) > 1 && (len(t.Rows) == 0 || t.Detail && p.Format != CSV) {
			continue
		}
		if out.Len() > 0 {
			out.WriteByte('\n')
		}
		if err := render(&out, t); err != nil {
			return err
		}
	}
	_, err := out.WriteTo(w)
	return err
}
