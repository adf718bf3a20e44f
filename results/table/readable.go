package table

import (
	"fmt"
	"math"

	"github.com/peakbench/peakbench/internal/stats"
	"github.com/peakbench/peakbench/internal/words"
)

// A Readable is a table as readers see it: all text, without its details.
type Readable struct {
	Header []string
	Rows   [][]string
	// Numeric says of each column whether it is aligned to the right.
	Numeric []bool
	// Notes begin with the captions.
	Notes []string

	best map[position]bool
	keys int // the number of leading columns that identify a row
}

// undefined is how readers see a cell without a value.
const undefined = "-"

type position struct{ row, column int }

// IsBest reports whether a cell is marked as the best of its row.
func (r Readable) IsBest(row, column int) bool { return r.best[position{row, column}] }

// Readable returns the table as readers see it, without its private columns. The text
// has no controls, but is not yet escaped for any format.
func (t *Table) Readable() Readable {
	r := t.readableCells(func(c Column) bool { return !c.Detail && !c.Private })
	for _, g := range t.groups() {
		if t.Captions[g.name] != "" {
			r.Notes = append(r.Notes, t.heading(g))
		}
	}
	for _, note := range t.Notes {
		r.Notes = append(r.Notes, words.Printable(note))
	}
	return r
}

// heading returns a group's name and caption.
func (t *Table) heading(g group) string {
	if t.Captions[g.name] == "" {
		return words.Printable(g.name)
	}
	return words.Printable(g.name + ": " + t.Captions[g.name])
}

// readableCells returns the columns that are shown, and no notes.
func (t *Table) readableCells(shown func(Column) bool) Readable {
	r := Readable{Rows: make([][]string, len(t.Rows)), best: map[position]bool{}}
	for i := range r.Rows {
		r.Rows[i] = make([]string, 0, len(t.Columns))
	}
	for c, column := range t.Columns {
		if !shown(column) {
			continue
		}
		var digits []int
		if column.Distinct {
			digits = t.distinctDigits(c)
		}
		for i, row := range t.Rows {
			if column.Distinct {
				column.Digits = digits[i]
			}
			if _, marked := row[c].(Best); marked {
				r.best[position{i, len(r.Header)}] = true
			}
			r.Rows[i] = append(r.Rows[i], column.format(unmarked(row[c])))
		}
		r.Header = append(r.Header, words.Printable(column.Name))
		r.Numeric = append(r.Numeric, column.Kind != WordsKind && column.Kind != FlagKind)
		if c < max(t.Keys, 1) {
			r.keys++
		}
	}
	return r
}

// format returns a cell as readers see it.
func (c Column) format(cell any) string {
	switch cell := cell.(type) {
	case nil:
		return undefined
	case string:
		return words.Printable(cell)
	case bool:
		if cell {
			return "yes"
		}
		return "no"
	case int, uint64:
		return withCommas(fmt.Sprint(cell))
	case float64:
		return c.formatNumber(cell)
	case stats.Estimate:
		return c.formatEstimate(cell)
	}
	return words.Printable(fmt.Sprint(cell))
}

func (c Column) formatNumber(x float64) string {
	switch {
	case c.Exact:
		return Exact(x)
	case c.Decimals > 0:
		return formatDecimals(x, c.Decimals)
	case c.Digits > 0:
		return formatDigits(x, c.Digits)
	}
	return Number(x)
}

func (c Column) formatEstimate(e stats.Estimate) string {
	if math.IsNaN(e.Low) || math.IsNaN(e.High) {
		return c.formatNumber(e.Value)
	}
	// A narrow interval needs a digit more to show that it has width.
	width := e.High - e.Low
	if c.Digits == 0 && width > 0 && width < 0.01*math.Abs(e.Value) {
		c.Digits = usualDigits + 1
	}
	return fmt.Sprintf("%s [%s, %s]", c.formatNumber(e.Value), c.formatNumber(e.Low), c.formatNumber(e.High))
}
