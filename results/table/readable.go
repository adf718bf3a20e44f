package table

import (
	"cmp"
	"math"

	"github.com/peakbench/peakbench/internal/numeral"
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
}

// Readable returns the table as readers see it, without its private columns. The text
// has no controls, but is not yet escaped for any format.
func (t *Table) Readable() Readable {
	r := t.typewritten(Column.published).readable(func(_ int, cell textCell) string { return cell.text })
	r.Notes = t.captionsAndNotes()
	return r
}

func (t *Table) captionsAndNotes() (notes []string) {
	for _, g := range t.groups() {
		if t.Captions[g.name] != "" {
			notes = append(notes, t.heading(g))
		}
	}
	for _, note := range t.Notes {
		notes = append(notes, words.Printable(note))
	}
	return notes
}

// heading returns a group's name and caption.
func (t *Table) heading(g group) string {
	if t.Captions[g.name] == "" {
		return words.Printable(g.name)
	}
	return words.Printable(g.name + ": " + t.Captions[g.name])
}

// A textColumn is a column as readers see it. All their formats are laid out from these.
type textColumn struct {
	header string
	cells  []textCell
	// A key helps to identify a row, and a numeric column is wrapped only as a last resort.
	key, numeric, flushRight bool
	// A page sets the width to which the cells are wrapped, and the width that numbers need unwrapped.
	width, unwrapped int
}

type textCell struct {
	text, interval string
	best           bool
}

// typewritten returns the columns that are shown, with each interval in the text of its value.
func (t *Table) typewritten(shown func(Column) bool) (columns panel) {
	for c, column := range t.Columns {
		if !shown(column) {
			continue
		}
		spelled := t.spellColumn(c, numeral.Typewritten())
		for i, cell := range spelled.cells {
			if cell.interval != "" {
				spelled.cells[i].text += " " + cell.interval
			}
		}
		columns = append(columns, spelled)
	}
	return columns
}

func (t *Table) spellColumn(c int, s numeral.Spelling) textColumn {
	column := t.Columns[c]
	spelled := textColumn{
		header: words.Printable(column.Name), cells: make([]textCell, len(t.Rows)),
		key: c < max(t.Keys, 1), numeric: column.numeric(), flushRight: column.numeric(),
	}
	digits := t.distinctDigits(c)
	for i, row := range t.Rows {
		cell := &spelled.cells[i]
		cell.text, cell.interval = column.spell(unmarked(row[c]), digits[i], s)
		_, cell.best = row[c].(Best)
	}
	return spelled
}

// spell writes a cell to some significant digits, or to the usual ones for 0.
func (c Column) spell(cell any, digits int, s numeral.Spelling) (value, interval string) {
	switch cell := cell.(type) {
	case nil:
		return s.Undefined, ""
	case string:
		if c.Wording != nil {
			cell = c.Wording(cell)
		}
		return words.Printable(cell), ""
	case bool:
		if cell {
			return "yes", ""
		}
		return "no", ""
	case int, uint64:
		return s.Spell(whole(cell)), ""
	}
	number := func(x float64) string { return s.Spell(c.round(x, digits)) }
	e := estimateOf(cell)
	if math.IsNaN(e.Low) || math.IsNaN(e.High) {
		return number(e.Value), ""
	}
	// A narrow interval needs a digit more to show that it has width.
	const narrow = 0.01
	if width := e.High - e.Low; digits == 0 && width > 0 && width < narrow*math.Abs(e.Value) {
		digits = usualDigits + 1
	}
	return number(e.Value), "[" + number(e.Low) + ", " + number(e.High) + "]"
}

func (c Column) round(x float64, digits int) numeral.Numeral {
	switch {
	case c.Exact:
		return withDigits(x, allDigits)
	case c.Decimals > 0:
		return withDecimals(x, c.Decimals)
	}
	return withDigits(x, cmp.Or(digits, usualDigits))
}
