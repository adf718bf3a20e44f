package landscapes

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/peakbench/peakbench/internal/textfile"
)

// WriteCSV writes walks in the form that ReadCSV reads.
func (w Walks) WriteCSV(out io.Writer) error {
	buffered := bufio.NewWriter(out)
	fmt.Fprintln(buffered, "walk,fitness")
	for i, walk := range w {
		for _, x := range walk {
			fmt.Fprintf(buffered, "%d,%v\n", i+1, x)
		}
	}
	return buffered.Flush()
}

// SeriesOptions say what a file of walks cannot say for itself.
type SeriesOptions struct {
	// Column names the column of fitness.
	Column string
	// Layout is "rows" or "columns" if each of these is a walk.
	Layout string
}

const (
	walkInRows    = "rows"
	walkInColumns = "columns"
	layoutAdvice  = "for one walk a row or a column, give --layout rows or --layout columns"
	maxHeadings   = 10
)

// ReadCSV reads walks that were recorded elsewhere. The name is for messages.
//
// In the long form a row is one step: a fitness, and optionally a column "walk" that says
// to which walk it belongs. The column of fitness is the one that is named, or else the one
// called "fitness", or else the only one that could be. In the wide form each row, or each
// column, is a whole walk. A value that is missing or infinite is a failed evaluation, NaN.
func ReadCSV(r io.Reader, name string, options SeriesOptions) (Walks, error) {
	file := new(seriesFile)
	lineMiB := 1
	switch {
	case options.Layout == "":
		file.form = &longForm{file: file, column: options.Column, index: map[string]int{}}
	case options.Layout != walkInRows && options.Layout != walkInColumns:
		return nil, fmt.Errorf("the layout must be rows or columns, not %q", options.Layout)
	case options.Column != "":
		return nil, errors.New("with --layout every value is a fitness; leave out --column")
	default:
		file.form = &wideForm{file: file, layout: options.Layout}
		lineMiB = 64 // a line may hold a whole walk
	}
	if err := file.table.Read(r, name, lineMiB, func(row textfile.Row) error { return file.form.add(row) }); err != nil {
		return nil, err
	}
	walks, err := file.finish()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return walks, nil
}

// A seriesFile is what the long and the wide form share while a file is read.
type seriesFile struct {
	table textfile.Table
	form  seriesForm
	marks textfile.DecimalMarks
	// values counts the fields of fitness, and numbers those that are not failed evaluations.
	values, numbers int
}

// A seriesForm makes walks of a file's rows.
type seriesForm interface {
	add(textfile.Row) error
	// result returns the walks, and a name for each.
	result() (Walks, []string, error)
}

// fitness reads one more value.
func (f *seriesFile) fitness(field string) (float64, error) {
	f.values++
	if f.values > maxValues {
		return 0, fmt.Errorf("a series is limited to %d values; use part of it", maxValues)
	}
	x, err := textfile.Number(field)
	switch {
	case err == nil:
		f.numbers++
		f.marks.Add(field)
		return x, nil
	case textfile.IsMissing(field):
		return math.NaN(), nil
	}
	return 0, fmt.Errorf("%w; mend it, or write NaN for a failed evaluation", err)
}

func (f *seriesFile) finish() (Walks, error) {
	if f.numbers == 0 {
		return nil, errors.New("there are no fitness values; write one in each row")
	}
	walks, names, err := f.form.result()
	if err != nil {
		return nil, err
	}
	for i, walk := range walks {
		if len(walk) < MinSteps {
			return nil, fmt.Errorf("walk %q has %d values, but needs at least %d; remove it", names[i], len(walk), MinSteps)
		}
	}
	return walks, f.marks.Check()
}

func errTooManyWalks() error {
	return fmt.Errorf("a series is limited to %d walks; use part of it", maxWalks)
}

// findColumn returns the position of the first of some names that a header has, or -1.
func findColumn(header []string, names ...string) int {
	for _, name := range names {
		i := slices.IndexFunc(header, func(heading string) bool { return strings.EqualFold(heading, name) })
		if name != "" && i >= 0 {
			return i
		}
	}
	return -1
}

func findStepColumn(header []string) int { return findColumn(header, "step", "t", "iteration") }

// findWalkColumn finds "walk", or else a name such as "run" or "Walk No".
func findWalkColumn(header []string) int {
	if i := findColumn(header, "walk"); i >= 0 {
		return i
	}
	similar := regexp.MustCompile(`(?i)^(walk|run)[ _.-]*(id|no|nr|num|number|index|name|#)?\.?$`)
	return slices.IndexFunc(header, similar.MatchString)
}
