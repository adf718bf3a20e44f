package exchange

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/peakbench/peakbench/internal/store"
	"github.com/peakbench/peakbench/internal/textfile"
)

// IOHprofiler's raw_y leaves out constraints and further objectives, which have these columns.
var (
	constraintColumn = regexp.MustCompile(`^(violations?|penalty|penalties)_?\d*$`)
	objectiveColumn  = regexp.MustCompile(`^(f|y|raw_y)_?2$`)
)

// A dataReader reads the rows of a data file, and keeps each run's improvements.
type dataReader struct {
	set *dataSet
	// kept counts the improvements of the whole source.
	kept *int

	runs    []history
	column  int  // of the value; 0 before the first header
	started bool // whether the run under the last header has a row
	// exposed says that nothing follows the value of the last row, so a cut would not show.
	exposed bool
}

// readData reads a .dat or .tdat file.
func (s *source) readData(file string, r io.Reader) error {
	set := s.setIn(file)
	d, tail := &dataReader{set: set, kept: &s.kept}, &tailReader{r: r}
	err := textfile.Lines(tail, file, maxLineMiB, d.line)
	set.endsInValue = set.endsInValue || d.exposed && !tail.endsWhole
	if file == set.file {
		set.runs, set.found = d.runs, true
	} else {
		set.timed, set.hasTimed = d.runs, true
	}
	return err
}

func (d *dataReader) line(line []byte) error {
	line = bytes.TrimSpace(line)
	// COCO's header is a comment. IOHprofiler's has quoted names, or begins with "evaluations".
	if line[0] == '%' || line[0] == '"' || line[0] == 'e' || line[0] == 'E' {
		d.started, d.exposed = false, false
		return d.header(string(line))
	}
	if d.column == 0 {
		return errors.New("expected the header that begins a run")
	}
	first, rest := cutField(line)
	evaluation, err := parseEvaluation(string(first))
	if err != nil {
		return err
	}
	var field []byte
	for range d.column {
		field, rest = cutField(rest)
	}
	d.exposed = len(rest) == 0
	value, err := parseValue(field)
	if err != nil {
		return fmt.Errorf("expected a number in column %d, not %.40q", d.column+1, field)
	}
	return d.row(evaluation, value)
}

// header finds the column that has the value without the instance's shift and scale.
func (d *dataReader) header(line string) error {
	if line[0] == '%' {
		d.column = 2
		return nil
	}
	line = strings.ToLower(line)
	columns := strings.Fields(line)
	if line[0] == '"' {
		columns = slices.DeleteFunc(strings.Split(line, `"`), func(s string) bool { return strings.TrimSpace(s) == "" })
	}
	switch {
	case slices.ContainsFunc(columns, constraintColumn.MatchString):
		d.set.unfit = hasConstraints
		return io.EOF
	case slices.ContainsFunc(columns, objectiveColumn.MatchString):
		d.set.unfit = hasObjectives
		return io.EOF
	}
	for _, name := range []string{"best-so-far f(x)", "raw_y_best", "raw_y", "current f(x)"} {
		if d.column = slices.Index(columns, name); d.column > 0 {
			d.set.lacksBest = !strings.Contains(name, "best")
			return nil
		}
	}
	return errors.New(`the header has no column raw_y or "best-so-far f(x)"`)
}

func (d *dataReader) row(evaluation int, value float64) error {
	if evaluation == 0 {
		return nil // the closing row of a run that never began
	}
	if !d.started {
		d.runs = append(d.runs, history{})
		d.started = true
		*d.kept++
	}
	run := &d.runs[len(d.runs)-1]
	if evaluation < run.evaluations {
		return fmt.Errorf("evaluation %d comes after %d, with no header between them", evaluation, run.evaluations)
	}
	run.evaluations = evaluation
	before := max(len(run.improvements), len(run.logged))
	run.logged = extend(run.logged, [2]int{evaluation, evaluation})
	if d.set.isFitness(value) {
		run.improvements = improve(run.improvements, [2]float64{float64(evaluation), value}, d.set.direction)
	}
	*d.kept += max(len(run.improvements), len(run.logged)) - before
	if *d.kept > maxRowsKept || len(d.runs) > store.MaxRuns {
		return fmt.Errorf("the data have more than the limit of %d improvements or %d runs", maxRowsKept, store.MaxRuns)
	}
	return nil
}

// improve adds a point, no earlier than the last, to a trace if it is strictly better.
func improve(trace [][2]float64, point [2]float64, towards direction) [][2]float64 {
	last := len(trace) - 1
	switch {
	case last < 0:
	case float64(towards)*point[1] <= float64(towards)*trace[last][1]:
		return trace
	case point[0] == trace[last][0]:
		trace = trace[:last]
	}
	return append(trace, point)
}

func cutField(line []byte) (field, rest []byte) {
	start := 0
	for start < len(line) && line[start] <= ' ' {
		start++
	}
	end := start
	for end < len(line) && line[end] > ' ' {
		end++
	}
	return line[start:end], line[end:]
}

// parseValue also takes the ways in which loggers print that there is none.
func parseValue(field []byte) (float64, error) {
	value, err := strconv.ParseFloat(string(field), 64)
	if err == nil {
		return value, nil
	}
	text := strings.ToLower(strings.TrimLeft(string(field), "+-"))
	if errors.Is(err, strconv.ErrRange) || text == "none" || strings.HasPrefix(text, "nan") ||
		strings.HasPrefix(text, "1.#") {
		return math.NaN(), nil
	}
	return 0, err
}

// A tailReader knows whether what it has read ends with a whole line.
type tailReader struct {
	r         io.Reader
	endsWhole bool
}

func (t *tailReader) Read(p []byte) (int, error) {
	n, err := t.r.Read(p)
	if text := bytes.TrimRight(p[:n], "\x00"); len(text) > 0 { // UTF-16 pads with zeros
		t.endsWhole = text[len(text)-1] <= ' '
	}
	return n, err
}
