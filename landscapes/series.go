package landscapes

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/peakbench/peakbench/internal/textfile"
	"github.com/peakbench/peakbench/internal/words"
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

// ReadCSV reads walks that were recorded elsewhere: a column of fitness values in the
// order of the steps, and optionally a column "walk" that says to which walk each
// belongs. The column of fitness is the one that is named, or else the one called
// "fitness", or else the only one that could be. The name is for messages.
func ReadCSV(r io.Reader, name string, options SeriesOptions) (Walks, error) {
	s := &seriesReader{column: options.Column, index: map[string]int{}}
	if err := textfile.Lines(r, name, 1, s.line); err != nil {
		return nil, err
	}
	if err := s.finish(); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return s.walks, nil
}

type seriesReader struct {
	column    string
	headings  int
	comment   string // the last one before the data
	header    []string
	separator rune
	// The positions of the columns; walk and step are -1 if there is none.
	fitness, walk, step int

	walks    Walks
	labels   []string
	lastStep []float64
	index    map[string]int
	values   int
	marks    textfile.DecimalMarks
}

func (s *seriesReader) line(text []byte) error {
	line := strings.Trim(string(text), " ")
	if s.values == 0 && s.header == nil && textfile.IsComment(line) {
		s.comment = strings.TrimLeft(line, "# ")
	}
	// pandas writes a missing value in a lone column as "".
	if strings.Trim(line, ",;\t\" ") == "" && line != `""` || textfile.IsComment(line) {
		return nil
	}
	if s.values == 0 {
		separator := textfile.Separator(line)
		if fields := textfile.Fields(line, separator); s.isHeading(fields) {
			s.header, s.separator, s.headings = fields, separator, s.headings+1
			return nil
		}
		if err := s.layOut(line); err != nil {
			return err
		}
	}
	return s.row(textfile.Fields(line, s.separator))
}

// isHeading takes titles and headers, up to a header that names its column of fitness.
func (s *seriesReader) isHeading(fields []string) bool {
	const mostHeadings = 10
	words := slices.DeleteFunc(slices.Clone(fields), func(field string) bool { return !textfile.IsWord(field) })
	named := func(header []string) bool { return findColumn(header, s.column, "fitness") >= 0 && len(header) <= 20 }
	switch {
	case s.headings == mostHeadings || len(words) == 0:
		return false
	case named(fields):
		return true
	case named(s.header) && len(fields) == len(s.header), len(s.header) == 1 && len(words) < len(fields) && fields[0] != "":
		return false
	}
	return len(fields) != len(s.header) || len(words) == len(fields) || len(words) == len(fields)-1 && fields[0] == ""
}

func findColumn(header []string, names ...string) int {
	for _, name := range names {
		if i := slices.IndexFunc(header, func(h string) bool { return name != "" && strings.EqualFold(h, name) }); i >= 0 {
			return i
		}
	}
	return -1
}

// layOut finds the columns, given the first row of data.
func (s *seriesReader) layOut(first string) error {
	s.fitness, s.walk, s.step = 0, -1, -1
	separator := textfile.Separator(first)
	fields := textfile.Fields(first, separator)
	if header := textfile.Fields(s.comment, separator); s.header == nil && len(header) == len(fields) && findColumn(header, s.column, "fitness") >= 0 {
		s.header, s.separator = header, separator // NumPy writes its header as a comment
	}
	onlyFitness := len(s.header) == 1 && findColumn(s.header, "fitness") == 0
	titled := len(s.header) < 2 && findColumn(s.header, "walk", "step") < 0 || len(s.header) > 1 && s.separator == ' '
	if s.column == "" && (len(fields) == 1 && titled || onlyFitness && (separator == ',' || separator == ' ')) {
		// One column: a line above it is its title, and a comma in it a decimal mark.
		s.header, s.separator = []string{"fitness"}, ';'
		if len(fields) == 1 && separator != ' ' {
			s.separator = separator
		}
		return nil
	}
	if s.header == nil {
		return errors.New(`there is no header, so the columns are unknown; add a first line such as "walk,fitness", or "fitness" for one column`)
	}
	if len(textfile.Fields(first, s.separator)) == len(s.header)+1 && fields[0] == "1" && s.separator != ',' {
		s.header = slices.Insert(s.header, 0, "") // R's row names have no heading
	}

	s.step = findColumn(s.header, "step", "t", "iteration")
	if s.walk = findColumn(s.header, "walk"); s.walk < 0 {
		s.walk = slices.IndexFunc(s.header, regexp.MustCompile(`(?i)^(walk|run)[ _.-]*(id|no|nr|num|number|index|name|#)?\.?$`).MatchString)
	}
	if s.column != "" {
		s.fitness = findColumn(s.header, s.column)
	} else if s.fitness = findColumn(s.header, "fitness"); s.fitness < 0 {
		s.fitness = s.onlyOtherColumn()
	}
	if s.fitness < 0 {
		return fmt.Errorf("it is unclear which column has the fitness; name it with --column: %s", words.Or(s.header))
	}
	for i, name := range s.header {
		// Walks that are taken for one give wrong measures, so an unknown column is not passed over.
		if s.walk < 0 && s.step < 0 && i != s.fitness && name != "" {
			return fmt.Errorf(`it is unclear whether column %q tells walks apart; if so call it "walk", and else add such a column or remove this one`, name)
		}
	}
	return nil
}

func (s *seriesReader) onlyOtherColumn() int {
	only := -1
	for i, name := range s.header {
		if i != s.walk && i != s.step && name != "" {
			if only >= 0 {
				return -1
			}
			only = i
		}
	}
	return only
}

func (s *seriesReader) row(fields []string) error {
	if s.values++; s.values > maxValues {
		return fmt.Errorf("a series is limited to %d values; use part of it", maxValues)
	}
	if len(fields) > len(s.header) {
		return fmt.Errorf("the row has %d fields, but the header %d; quote a value that has a separator in it", len(fields), len(s.header))
	}
	fields = append(fields, make([]string, len(s.header)-len(fields))...)
	x, err := textfile.Number(fields[s.fitness])
	if err != nil {
		return fmt.Errorf("in column %s, %w; mend it, or remove its walk", s.header[s.fitness], err)
	}
	s.marks.See(fields[s.fitness])

	label := "1"
	if s.walk >= 0 {
		if label = fields[s.walk]; label == "" {
			return errors.New("the walk is missing; give it in every row")
		}
	}
	i, known := s.index[label]
	if !known {
		if i = len(s.walks); i == maxWalks {
			return fmt.Errorf("a series is limited to %d walks; use part of it", maxWalks)
		}
		s.index[label], s.walks, s.labels, s.lastStep = i, append(s.walks, nil), append(s.labels, label), append(s.lastStep, 0)
	}
	if s.step >= 0 && s.step != s.fitness {
		step, err := strconv.ParseFloat(fields[s.step], 64)
		if err == nil && known && step <= s.lastStep[i] {
			return fmt.Errorf(`in column %s, %v comes after %v; the rows of a walk must be in the order of its steps, `+
				`and a column "walk" must tell walks apart`, s.header[s.step], step, s.lastStep[i])
		}
		s.lastStep[i] = step
	}
	s.walks[i] = append(s.walks[i], x)
	return nil
}

func (s *seriesReader) finish() error {
	if s.values == 0 {
		return errors.New("there are no fitness values; write one in each row")
	}
	for i, walk := range s.walks {
		if len(walk) < MinSteps {
			return fmt.Errorf("walk %q has %d values, but needs at least %d; remove it", s.labels[i], len(walk), MinSteps)
		}
	}
	return s.marks.Check()
}
