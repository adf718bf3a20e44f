package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/peakbench/peakbench/internal/stats"
)

// A Readable is a table as readers see it: all text, without its details.
type Readable struct {
	Header  []string
	Rows    [][]string
	Numeric []bool
	Notes   []string // the captions first
}

// Readable returns the table as readers see it. The text is not yet escaped for any format.
func (t *Table) Readable() Readable {
	r := Readable{Rows: make([][]string, len(t.Rows))}
	for c, column := range t.Columns {
		if column.Detail {
			continue
		}
		numeric := true
		for i, row := range t.Rows {
			r.Rows[i] = append(r.Rows[i], column.readable(row[c]))
			switch row[c].(type) {
			case string, bool:
				numeric = false
			}
		}
		r.Header, r.Numeric = append(r.Header, column.Name), append(r.Numeric, numeric)
	}
	for i, row := range t.Rows {
		group, _ := row[0].(string)
		if caption := t.Captions[group]; caption != "" && (i == 0 || t.Rows[i-1][0] != row[0]) {
			r.Notes = append(r.Notes, printable(group+": "+caption))
		}
	}
	for _, note := range t.Notes {
		r.Notes = append(r.Notes, printable(note))
	}
	return r
}

func (c Column) readable(cell any) string {
	number := func(x float64, digits int) string {
		if c.Decimals == 0 || math.IsNaN(x) || math.IsInf(x, 0) {
			return rounded(x, cmp.Or(c.Digits, digits))
		}
		scale := math.Pow10(c.Decimals)
		return strconv.FormatFloat(math.Round(x*scale)/scale+0, 'f', c.Decimals, 64) // never "-0.000"
	}
	switch cell := cell.(type) {
	case nil:
		return "-"
	case bool:
		if cell {
			return "yes"
		}
		return "no"
	case int:
		return grouped(strconv.Itoa(cell))
	case float64:
		return number(cell, 3)
	case stats.Estimate:
		if math.IsNaN(cell.Low) || math.IsNaN(cell.High) {
			return number(cell.Value, 3)
		}
		// A narrow interval needs a digit more to show that it has width.
		digits := 3
		if width := cell.High - cell.Low; width > 0 && width < 0.01*math.Abs(cell.Value) {
			digits = 4
		}
		return fmt.Sprintf("%s [%s, %s]", number(cell.Value, digits), number(cell.Low, digits), number(cell.High, digits))
	}
	return printable(fmt.Sprint(cell))
}

// Number rounds a number for readers, to three digits or to a whole number.
func Number(x float64) string { return rounded(x, 3) }

// Precise rounds a number that readers compare results with, to five digits.
func Precise(x float64) string { return rounded(x, 5) }

func rounded(x float64, digits int) string {
	size := math.Abs(x)
	switch {
	case math.IsNaN(x):
		return "-"
	case math.IsInf(x, 0):
		return strings.TrimPrefix(strings.ToLower(fmt.Sprint(x)), "+")
	case size < 1e10 && (x == math.Trunc(x) || size >= math.Pow10(digits)-0.5):
		return grouped(strconv.FormatFloat(x+0, 'f', 0, 64))
	}
	short := strconv.FormatFloat(x, 'g', digits, 64)
	if short == strconv.FormatFloat(x, 'g', 12, 64) {
		return short
	}
	// A rounded number keeps its trailing zeros, so that 0.9996 is not mistaken for an exact 1.
	return strings.TrimSuffix(fmt.Sprintf("%#.*g", digits, x), ".")
}

// grouped puts commas into a whole number.
func grouped(number string) string {
	text := []byte(number)
	for i := len(text) - 3; i > strings.Count(number, "-"); i -= 3 {
		text = slices.Insert(text, i, ',')
	}
	return string(text)
}

// printable keeps a user's text on one line and out of the terminal's controls.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
