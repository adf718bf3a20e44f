package series

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/measures"
	"github.com/peakbench/peakbench/internal/textfile"
	"github.com/peakbench/peakbench/internal/words"
	"github.com/peakbench/peakbench/landscapes"
)

// A longForm reads a series that has a row for each step. If the file turns out to be
// plainly in the wide form, it hands over to that.
type longForm struct {
	file   *reader
	column string // the name that the user gave for the column of fitness

	headings int
	header   textfile.Row // the last heading
	inData   bool
	// The positions of the columns; walk and step are -1 if there is none.
	fitness, walk, step int

	walks    landscapes.Walks
	names    []string
	lastStep []float64
	index    map[string]int // of the walks, by name
}

func (f *longForm) result() (landscapes.Walks, []string, error) { return f.walks, f.names, nil }

func (f *longForm) add(row textfile.Row) error {
	if f.inData {
		return f.addStep(row)
	}
	if len(row.Fields) == 0 && !f.namesFitness(f.header.Fields) {
		return nil // an empty row below a title
	}
	if f.isHeading(row.Fields) {
		f.header = row
		f.headings++
		return nil
	}
	f.inData = true
	if comment := f.file.table.Split(f.file.table.Comment, row.Separator); f.isHeaderComment(comment, row) {
		f.header = comment
	}

	switch layout := evidentLayout(f.header.Fields); {
	case f.isLoneColumn(row):
		// A line above it is its title, and a comma in it a decimal mark.
		f.header = textfile.Row{Fields: []string{"fitness"}, Separator: ';'}
		if len(row.Fields) == 1 && row.Separator != ' ' {
			f.header.Separator = row.Separator
		}
	case f.column == "" && (layout != "" || f.header.Fields == nil && len(row.Fields) >= measures.MinSteps):
		f.file.form = &wideForm{file: f.file, layout: layout, header: f.header.Fields}
		return f.file.form.add(row)
	case f.header.Fields == nil:
		return errNoHeader()
	}

	f.file.table.Separator = f.header.Separator
	numbered := len(row.Fields) > 0 && row.Fields[0] == "1"
	row = f.file.table.Split(row.Line, f.header.Separator)
	if numbered && len(row.Fields) == len(f.header.Fields)+1 && row.Separator != ',' {
		f.header.Fields = slices.Insert(f.header.Fields, 0, "") // R's row names have no heading
	}
	if err := f.findColumns(); err != nil {
		return err
	}
	return f.addStep(row)
}

func errNoHeader() error {
	return errors.New(`there is no header, so the columns are unknown; add a first line such as "walk,fitness", ` +
		`or "fitness" for one column; ` + layoutAdvice)
}

// namesFitness reports whether a row could be a header that names its column of fitness.
func (f *longForm) namesFitness(fields []string) bool {
	const longestHeader = 20
	return findColumn(fields, f.column, "fitness") >= 0 && len(fields) <= longestHeader
}

// isHeading takes titles and headers, up to a header that names its column of fitness.
func (f *longForm) isHeading(fields []string) bool {
	words, header := textfile.CountWords(fields), f.header.Fields
	switch {
	case f.headings == maxHeadings || words == 0:
		return false
	case f.namesFitness(fields):
		return true
	case f.namesFitness(header) && len(fields) == len(header):
		return false // the words are data, such as a walk's name
	case len(header) == 1 && words < len(fields) && fields[0] != "":
		return false // a broken value in a lone column must be refused, not skipped
	case len(fields) != len(header) || words == len(fields):
		return true // a further title, or the header below one
	}
	return words == len(fields)-1 && fields[0] == "" // row numbers have no heading
}

// isHeaderComment reports whether a comment is the header of the first row of data, as NumPy writes it.
func (f *longForm) isHeaderComment(comment, first textfile.Row) bool {
	return f.header.Fields == nil && len(comment.Fields) == len(first.Fields) &&
		findColumn(comment.Fields, f.column, "fitness") >= 0
}

// isLoneColumn reports, given the first row of data, whether the file has nothing but fitness.
func (f *longForm) isLoneColumn(first textfile.Row) bool {
	header := f.header.Fields
	switch {
	case f.column != "":
		return false
	case len(header) == 1 && findColumn(header, "fitness") == 0 && (first.Separator == ',' || first.Separator == ' '):
		return true
	case len(first.Fields) > 1:
		return false
	case len(header) > 1:
		return f.header.Separator == ' ' // a title of several words
	}
	return findColumn(header, "walk", "step") < 0
}

func (f *longForm) findColumns() error {
	header := f.header.Fields
	f.step = findStepColumn(header)
	f.walk = findWalkColumn(header)
	var others []int
	for i, name := range header {
		if i != f.walk && i != f.step && name != "" {
			others = append(others, i)
		}
	}

	f.fitness = findColumn(header, cmp.Or(f.column, "fitness"))
	if f.fitness < 0 && f.column == "" && len(others) == 1 {
		f.fitness = others[0]
	}
	if f.fitness < 0 {
		return fmt.Errorf("it is unclear which column has the fitness; name it with --column: %.200s; %s",
			words.Printable(words.Or(header)), layoutAdvice)
	}
	// Walks that are taken for one give wrong measures, so an unknown column is not passed over.
	for _, i := range others {
		if f.walk < 0 && f.step < 0 && i != f.fitness {
			return fmt.Errorf(`it is unclear whether column %q tells walks apart; if so call it "walk", `+
				`and else add such a column or remove this one`, header[i])
		}
	}
	return nil
}

func (f *longForm) addStep(row textfile.Row) error {
	header, fields := f.header.Fields, row.Fields
	if len(fields) > len(header) {
		return fmt.Errorf("the row has %d fields, but the header %d; quote a value that has a separator in it; %s",
			len(fields), len(header), layoutAdvice)
	}
	// An empty field is a failed evaluation, but a row that lacks the field is cut short or out of line.
	if len(fields) <= f.fitness && (row.Separator == ' ' || strings.Count(row.Line, string(row.Separator)) < f.fitness) {
		return fmt.Errorf("the row has no column %s; write NaN for a failed evaluation", words.Printable(header[f.fitness]))
	}
	fields = append(fields, make([]string, len(header)-len(fields))...)
	fitness, err := f.file.fitness(fields[f.fitness])
	if err != nil {
		return fmt.Errorf("in column %s, %w", words.Printable(header[f.fitness]), err)
	}

	name := "1"
	if f.walk >= 0 {
		name = fields[f.walk]
	}
	if name == "" {
		return errors.New("the walk is missing; give it in every row")
	}
	i, known := f.index[name]
	if !known {
		i = len(f.walks)
		if i == measures.MaxWalks {
			return errTooManyWalks()
		}
		f.index[name] = i
		f.walks = append(f.walks, nil)
		f.names = append(f.names, name)
		f.lastStep = append(f.lastStep, math.Inf(-1))
	}
	f.walks[i] = append(f.walks[i], fitness)
	if f.step < 0 || f.step == f.fitness {
		return nil
	}
	return f.checkOrder(i, fields[f.step])
}

// checkOrder returns an error unless a step comes after the last of its walk. It passes over one that
// is no number, such as a date, or whose comma may group thousands.
func (f *longForm) checkOrder(walk int, field string) error {
	var marks textfile.DecimalMarks
	marks.Add(field)
	if step, err := textfile.Number(field); err == nil && marks.Check() == nil {
		if step <= f.lastStep[walk] {
			return fmt.Errorf(`in column %s, %v comes after %v; the rows of a walk must be in the order of its steps, `+
				`and a column "walk" must tell walks apart`, f.header.Fields[f.step], step, f.lastStep[walk])
		}
		f.lastStep[walk] = step
	}
	return nil
}
