package series

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/internal/textfile"
	"github.com/peakbench/peakbench/landscapes"
)

// A wideForm reads a matrix in which each row, or each column, is a walk. It may have a
// header, and a first column of names or numbers.
type wideForm struct {
	file *reader
	// Without a layout, the file must have too few rows for its columns to be walks.
	layout string

	headings int
	header   []string // the last heading
	labelled bool     // the first column holds no fitness
	// firstName is the word that alone shows the first column to hold names.
	firstName string
	rows      [][]float64
	width     int // of the longest row
}

// evidentLayout returns the layout that a header shows by numbering its walks or its steps, or "".
func evidentLayout(header []string) string {
	numbers := func(names string) bool {
		numbered := regexp.MustCompile(`(?i)^(` + names + `)[ _.-]*\d+$`)
		rest := header
		if len(rest) > 0 && namesLabels(rest[0]) {
			rest = rest[1:]
		}
		return len(rest) > 1 && !slices.ContainsFunc(rest, func(name string) bool { return !numbered.MatchString(name) })
	}
	switch {
	case numbers("walk|run"):
		return walkInColumns
	case numbers("step|t|iteration"):
		return walkInRows
	}
	return ""
}

// namesLabels reports whether a heading is that of a column which numbers or names the rows.
func namesLabels(heading string) bool {
	header := []string{heading}
	return heading == "" || findStepColumn(header) == 0 || findWalkColumn(header) == 0 ||
		findColumn(header, "index", "id", "seed", "time", "generation") == 0
}

func (f *wideForm) isHeading(fields []string) bool {
	if len(fields) > 2 && namesLabels(fields[0]) &&
		(textfile.CountsFrom(0, fields[1:]) || textfile.CountsFrom(1, fields[1:])) {
		return true
	}
	words := textfile.CountWords(fields)
	if len(f.header) > 1 && (len(fields) == len(f.header) || len(fields) == len(f.header)+1) {
		return words >= max(len(fields)-1, 2) // below a header, a word may be a row's name
	}
	return words > 0 && 2*words >= len(fields)
}

func (f *wideForm) add(row textfile.Row) error {
	if f.rows == nil && f.isHeading(row.Fields) {
		f.header = row.Fields
		f.headings++
		if f.headings > maxHeadings {
			return errors.New("there is still no row of numbers; remove the text above the data")
		}
		return nil
	}
	if f.rows == nil {
		if err := f.begin(row); err != nil {
			return err
		}
	}

	fields := row.Fields
	if f.labelled && len(fields) > 0 {
		if f.firstName != "" && !textfile.IsWord(fields[0]) {
			return fmt.Errorf("the first column has both %.40q and %.40q; give it only names, or only fitness",
				f.firstName, fields[0])
		}
		fields = fields[1:]
	}
	switch {
	case f.layout == "" && len(f.rows) == measures.MinSteps-1:
		return errNoHeader()
	case f.layout == walkInRows && len(f.rows) == measures.MaxWalks,
		f.layout == walkInColumns && len(fields) > measures.MaxWalks:
		return errTooManyWalks()
	case f.layout == walkInColumns && row.Separator == ' ' && f.rows != nil && len(fields) != len(f.rows[0]):
		return fmt.Errorf("the row has %d values, but the first %d; between spaces, write NaN where there is none",
			len(fields), len(f.rows[0]))
	}
	f.width = max(f.width, len(fields))
	if f.layout == walkInColumns && f.width*len(f.rows) > 2*measures.MaxValues {
		return fmt.Errorf("the table has more than %d cells; use part of it", 2*measures.MaxValues)
	}
	values := make([]float64, len(fields))
	for i, field := range fields {
		var err error
		values[i], err = f.file.fitness(field)
		if err != nil {
			return fmt.Errorf("in value %d, %w", i+1, err)
		}
		if field == "" {
			values[i] = emptyCell()
		}
	}
	f.rows = append(f.rows, values)
	return nil
}

// emptyCell stands for an empty field until the walks are made. A value that is read is never infinite.
func emptyCell() float64 { return math.Inf(1) }

// begin settles the separator and the first column, given the first row of data.
func (f *wideForm) begin(first textfile.Row) error {
	f.file.table.Separator = first.Separator
	comment := f.file.table.Split(f.file.table.Comment, first.Separator).Fields
	if f.header == nil && len(comment) == len(first.Fields) && len(comment) > 0 && namesLabels(comment[0]) {
		f.header = comment // NumPy writes its header as a comment
	}
	switch {
	case len(first.Fields) < 2:
		return nil
	case len(first.Fields) == len(f.header)+1 && first.Fields[0] == "1" && len(f.header) > 1 && first.Separator != ',':
		f.labelled = true // R's row names have no heading
	case len(f.header) < len(first.Fields):
		f.header = nil // it was a title
	case findColumn(f.header, "fitness") >= 0 && max(findWalkColumn(f.header), findStepColumn(f.header)) >= 0:
		return errors.New("the header shows that a row is one step, with its fitness; leave out --layout")
	default:
		f.labelled = namesLabels(f.header[0])
	}
	if !f.labelled && textfile.IsWord(first.Fields[0]) {
		f.labelled = true
		f.firstName = first.Fields[0]
	}
	return nil
}

func (f *wideForm) result() (landscapes.Walks, []string, error) {
	if err := f.dropNumbering(); err != nil {
		return nil, nil, err
	}
	walks := landscapes.Walks(f.rows)
	if f.layout == walkInColumns {
		walks = transpose(f.rows)
	}
	var names []string
	for i, walk := range walks {
		// Empty cells after a walk's end fill it out to the longest. Those within it are failed evaluations.
		for len(walk) > 0 && walk[len(walk)-1] == emptyCell() {
			walk = walk[:len(walk)-1]
		}
		for step, x := range walk {
			if x == emptyCell() {
				walk[step] = math.NaN()
			}
		}
		walks[i] = walk
		names = append(names, strconv.Itoa(i+1))
	}
	return walks, names, nil
}

// transpose returns the columns of some rows, which may differ in length.
func transpose(rows [][]float64) landscapes.Walks {
	var columns landscapes.Walks
	for r, row := range rows {
		for c, x := range row {
			if c == len(columns) {
				columns = append(columns, nil)
			}
			for len(columns[c]) < r {
				columns[c] = append(columns[c], emptyCell())
			}
			columns[c] = append(columns[c], x)
		}
	}
	return columns
}

// dropNumbering drops a first row or column that has no heading, and only counts the walks or the steps.
func (f *wideForm) dropNumbering() error {
	fractions := slices.ContainsFunc(f.rows, func(row []float64) bool {
		return slices.ContainsFunc(row, func(x float64) bool { return x-math.Floor(x) > 0 })
	})
	if f.header == nil && len(f.rows) > 1 {
		numbering, err := isNumbering(f.rows[0], fractions, "row")
		if err != nil {
			return err
		}
		if numbering {
			f.rows = f.rows[1:]
		}
	}
	hasLoneValue := slices.ContainsFunc(f.rows, func(row []float64) bool { return len(row) < 2 })
	if f.labelled || hasLoneValue || evidentLayout(f.header) != "" {
		return nil
	}
	column := make([]float64, len(f.rows))
	for i, row := range f.rows {
		column[i] = row[0]
	}
	numbering, err := isNumbering(column, fractions, "column")
	if numbering {
		for i, row := range f.rows {
			f.rows[i] = row[1:]
		}
	}
	return err
}

// isNumbering reports whether some values count up from 0 or 1 among fitness that has fractions.
// Where fitness is whole too, a count that is long enough to be suspect is an error.
func isNumbering(values []float64, fractions bool, line string) (bool, error) {
	if len(values) < 2 || values[0] != 0 && values[0] != 1 {
		return false, nil
	}
	for i, x := range values {
		if x != values[0]+float64(i) {
			return false, nil
		}
	}
	// Whole fitness may rise by 1 for a few steps by chance, but seldom from 0 or for long.
	likely := values[0] == 0 && len(values) >= 3 || len(values) >= 10
	if likely && !fractions {
		return false, fmt.Errorf("the first %s counts up from %v; remove it if it numbers the walks or steps, "+
			"and else put a %[1]s of names before it", line, values[0])
	}
	return fractions && (values[0] == 0 || len(values) >= 3), nil
}
