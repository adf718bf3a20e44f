package permutation

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/peakbench/peakbench/internal/words"
)

// The limits of a TSPLIB file. That of a coordinate keeps every distance within an int32.
const (
	maxCities       = 1_000_000
	maxMatrixCities = 4096
	maxCoordinate   = 5e8
)

// The keywords that decide what a file means.
const (
	dimensionKey = "DIMENSION"
	typeKey      = "EDGE_WEIGHT_TYPE"
	formatKey    = "EDGE_WEIGHT_FORMAT"
	nodeSection  = "NODE_COORD_SECTION"
	shownSection = "DISPLAY_DATA_SECTION"
	edgeSection  = "EDGE_WEIGHT_SECTION"
)

// A tspFile is an instance in the format of TSPLIB (Reinelt, 1991), whose node k is item k-1. The zero tspFile is none.
type tspFile struct {
	cities *cities
	digest string
}

// Set reads a file of the type TSP or ATSP.
func (f *tspFile) Set(path string) error {
	r := tsplibReader{values: map[string]string{}, nodes: map[string][]point{}}
	if err := readLines(path, r.line, r.finish); err != nil {
		return err
	}
	*f = r.file()
	return nil
}

// String identifies the instance by its content.
func (f tspFile) String() string { return cmp.Or(f.digest, drawn) }

func (f tspFile) size() int {
	if f.cities == nil {
		return 0
	}
	return f.cities.n
}

type tsplibReader struct {
	values map[string]string // of the keywords so far
	n      int
	// section is the one that is being read, which has had got of its wanted entries.
	section     string
	got, wanted int

	nodes  map[string][]point // by section
	matrix []int32
	// row and column are the place of the last weight in the layout.
	layout      layout
	row, column int
}

func (r *tsplibReader) line(text string) error {
	text = strings.TrimSpace(text)
	switch {
	case text == "":
		return nil
	case unicode.IsLetter(rune(text[0])):
		return r.keywordLine(text)
	case r.section == "":
		return errNoKeyword(text)
	}
	return r.entries(text)
}

func (r *tsplibReader) entries(text string) error {
	if r.section == edgeSection {
		return r.weights(text)
	}
	return r.node(text)
}

func errNoKeyword(line string) error {
	return fmt.Errorf("%.40q is no keyword of TSPLIB, such as DIMENSION: 52 or NODE_COORD_SECTION", line)
}

func (r *tsplibReader) keywordLine(text string) error {
	// Words after a value are a remark, as in "TYPE: TSP (M.~Hofmeister)".
	fields := strings.Fields(strings.ToUpper(strings.Replace(text, ":", " ", 1)))
	key, value := fields[0], append(fields, "")[1]
	if err := r.endSection(); err != nil {
		return fmt.Errorf("%w before %.40q", err, text)
	}
	if _, repeated := r.values[key]; repeated {
		return fmt.Errorf("%s is given twice", key)
	}
	switch key {
	case "EOF":
		return cmp.Or(r.finish(), io.EOF)
	case nodeSection, shownSection, edgeSection:
		r.values[key] = ""
		if err := r.beginSection(key); err != nil || value == "" {
			return err
		}
		return r.entries(strings.Join(fields[1:], " "))
	case "TYPE", typeKey, formatKey, dimensionKey:
		r.values[key] = value
		return r.specify(key, value)
	}
	if strings.HasSuffix(key, "_SECTION") {
		return fmt.Errorf("%.40s is not supported", key)
	}
	if !strings.Contains(text, ":") && key != "NAME" && key != "COMMENT" {
		return errNoKeyword(text)
	}
	return nil // no other keyword changes the length of a tour
}

func (r *tsplibReader) specify(key, value string) (err error) {
	var supported []string
	switch key {
	case dimensionKey:
		r.n, err = parseWhole(key, value, 2, maxCities)
		return err
	case typeKey:
		supported = []string{"EUC_2D", "CEIL_2D", "ATT", "GEO", "EXPLICIT"}
	case formatKey:
		if r.layout = layoutNamed(value); r.layout != (layout{}) || value == "FUNCTION" {
			return nil
		}
		supported = []string{"FULL_MATRIX", "a triangle such as UPPER_ROW or LOWER_DIAG_ROW"}
	default:
		supported = []string{"TSP", "ATSP"}
	}
	if !slices.Contains(supported, value) {
		return fmt.Errorf("the %s %.40q is not supported, only %s", key, value, words.Or(supported))
	}
	return nil
}

func (r *tsplibReader) beginSection(name string) error {
	r.section, r.got, r.wanted = name, 0, r.n
	switch {
	case r.n == 0:
		return fmt.Errorf("%s must come before %s", dimensionKey, name)
	case name != edgeSection:
		r.nodes[name] = slices.Repeat([]point{{x: math.NaN()}}, r.n) // NaN marks a node that is yet to come
		return nil
	case r.layout == layout{}:
		return fmt.Errorf("an %s, such as FULL_MATRIX, must come before %s", formatKey, name)
	case r.n > maxMatrixCities:
		return fmt.Errorf("a matrix of weights is limited to %d cities, not %d", maxMatrixCities, r.n)
	}
	r.matrix, r.wanted, r.column = make([]int32, r.n*r.n), r.layout.count(r.n), -1
	return nil
}

func (r *tsplibReader) endSection() error {
	if r.got < r.wanted {
		return fmt.Errorf("%s has only %d of its %d entries", r.section, r.got, r.wanted)
	}
	r.section = ""
	return nil
}

func (r *tsplibReader) node(text string) error {
	fields := strings.Fields(text)
	if len(fields) != 3 {
		return fmt.Errorf("a line of %s must be a node's number and two coordinates, with spaces between, not %.40q",
			r.section, text)
	}
	number, err := parseWhole("a node's number", fields[0], 1, r.n)
	x, xErr := parseCoordinate(fields[1])
	y, yErr := parseCoordinate(fields[2])
	if err := cmp.Or(err, xErr, yErr); err != nil {
		return err
	}
	p := &r.nodes[r.section][number-1]
	if !math.IsNaN(p.x) {
		return fmt.Errorf("node %d is given twice", number)
	}
	*p = point{x, y}
	r.got++
	return nil
}

func parseCoordinate(text string) (float64, error) {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || !(math.Abs(x) <= maxCoordinate) {
		return 0, fmt.Errorf("a coordinate must be a number like 12.5, within ±%g, not %.40q", maxCoordinate, text)
	}
	return x, nil
}

// weights takes a line of them, which need not be a row.
func (r *tsplibReader) weights(text string) error {
	for field := range strings.FieldsSeq(text) {
		if r.got++; r.got > r.wanted {
			return fmt.Errorf("%s has more than the %d entries of %s with %d cities",
				edgeSection, r.wanted, r.values[formatKey], r.n)
		}
		r.row, r.column = r.layout.next(r.row, r.column, r.n)
		weight, err := parseWhole("a weight", field, math.MinInt32, math.MaxInt32)
		if err != nil {
			return err
		}
		r.matrix[r.row*r.n+r.column] = int32(weight)
		if r.layout.isTriangle() {
			r.matrix[r.column*r.n+r.row] = int32(weight)
		}
	}
	return nil
}

// finish returns an error unless the file has said all that is needed.
func (r *tsplibReader) finish() error {
	if err := r.endSection(); err != nil {
		return err
	}
	kind := r.values[typeKey]
	switch {
	case kind == "":
		return errors.New("the file has no " + typeKey + ", such as EUC_2D")
	case kind == "EXPLICIT" && r.matrix == nil:
		return errors.New("the file has no " + edgeSection)
	case kind != "EXPLICIT" && r.matrix != nil:
		return fmt.Errorf("the file has an %s, so its %s must be EXPLICIT, not %s", edgeSection, typeKey, kind)
	case kind != "EXPLICIT" && r.nodes[nodeSection] == nil:
		return errors.New("the file has no " + nodeSection)
	}
	return nil
}

func (r *tsplibReader) file() tspFile {
	kind, points := r.values[typeKey], r.nodes[nodeSection]
	if kind == "EXPLICIT" {
		if points == nil {
			points = r.nodes[shownSection]
		}
		return tspFile{&cities{n: r.n, matrix: r.matrix, shown: points, axes: [2]string{"x", "y"}}, digest(r.matrix)}
	}
	metrics := map[string]metric{"EUC_2D": euclidean, "CEIL_2D": ceiling, "ATT": pseudoEuclidean, "GEO": geographical}
	c := newCities(points, metrics[kind])
	if kind == "GEO" {
		c.shown, c.axes = make([]point, r.n), [2]string{"longitude", "latitude"}
		for i, p := range points {
			c.shown[i] = point{degrees(p.y), degrees(p.x)}
		}
	}
	return tspFile{c, digest([]byte(kind), points)}
}

// A layout says which parts of a matrix a file lists, row by row.
type layout struct{ lower, diagonal, upper bool }

// layoutNamed returns the zero layout for an unknown name. A triangle by columns is the other one by rows.
func layoutNamed(name string) layout {
	return map[string]layout{
		"FULL_MATRIX":    {lower: true, diagonal: true, upper: true},
		"UPPER_ROW":      {upper: true},
		"LOWER_COL":      {upper: true},
		"LOWER_ROW":      {lower: true},
		"UPPER_COL":      {lower: true},
		"UPPER_DIAG_ROW": {diagonal: true, upper: true},
		"LOWER_DIAG_COL": {diagonal: true, upper: true},
		"LOWER_DIAG_ROW": {lower: true, diagonal: true},
		"UPPER_DIAG_COL": {lower: true, diagonal: true},
	}[name]
}

func (l layout) isTriangle() bool { return l.lower != l.upper }

func (l layout) count(n int) int {
	switch {
	case !l.isTriangle():
		return n * n
	case l.diagonal:
		return n * (n + 1) / 2
	}
	return n * (n - 1) / 2
}

// next returns the listed place that follows another, of which there must be one.
func (l layout) next(row, column, n int) (int, int) {
	for {
		if column++; column == n {
			row, column = row+1, 0
		}
		if l.lower && column < row || l.diagonal && column == row || l.upper && column > row {
			return row, column
		}
	}
}
