package challenge

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/textfile"
)

const (
	maxHeadings   = 4
	bytesPerPoint = 1 << 10
)

// A listReader reads one point a line, as NumPy, R, pandas or a spreadsheet saves them.
type listReader struct {
	tier     Tier
	points   functions.Batch
	n        int
	headings []string
	// numbered says that the heading leaves room for a first column of row numbers.
	numbered bool
	surplus  bool
}

// readList reads a tier's points, and stops at the first line too many.
func (t Tier) readList(r io.Reader, name string) (*listReader, error) {
	l := &listReader{tier: t, points: t.space().NewBatch(t.Points)}
	limit := int64(t.Points)*bytesPerPoint + 1<<20
	limited := &io.LimitedReader{R: r, N: limit}
	err := textfile.Lines(limited, name, 1, l.line)
	if limited.N == 0 {
		return l, fmt.Errorf("%s passes the limit of %d bytes for this tier, with %d of its %d points", name, limit, l.n, t.Points)
	}
	return l, err
}

// keep adds the list to an entry, with a note if its length is not the tier's.
func (l *listReader) keep(entry *Entry, name string) error {
	note := func(format string, args ...any) { entry.Notes = append(entry.Notes, name+fmt.Sprintf(format, args...)) }
	switch {
	case l.n == 0 && len(l.headings) > 0:
		return fmt.Errorf("%s has no points, only text such as %.60q; %s", name, l.headings[0], l.form())
	case l.n == 0:
		return fmt.Errorf("%s has no points; %s", name, l.form())
	case l.n < l.tier.Points:
		note(" has only %d of its %d points, and is scored as it stands.", l.n, l.tier.Points)
	case l.surplus:
		note(" goes on past its %d points, so it was stopped there.", l.tier.Points)
	}
	entry.Lists[l.tier.Name] = l.points.Slice(0, l.n)
	return nil
}

func (l *listReader) form() string {
	if l.tier.Bits > 0 {
		return fmt.Sprintf("a line must be %d bits, each 0 or 1", l.tier.Bits)
	}
	return fmt.Sprintf("a line must be %d numbers from -1 to 1", l.tier.N)
}

func (l *listReader) line(text []byte) error {
	line := string(bytes.Trim(text, " "))
	fields := []string{line}
	if len(line) != l.tier.Bits || strings.Trim(line, "01") != "" { // else the needle's 2 million lines are slow
		fields = textfile.Fields(line, textfile.Separator(line))
	}
	if len(fields) == 0 || textfile.IsComment(line) {
		return nil
	}
	if l.surplus = l.n == l.tier.Points; l.surplus {
		return io.EOF
	}
	if l.n == 0 && len(l.headings) < maxHeadings && l.isHeading(fields) {
		l.headings = append(l.headings, line)
		l.numbered = l.fits(fields) || fields[0] == "" && l.fits(fields[1:])
		return nil
	}
	if l.numbered && l.fits(fields[1:]) && (fields[0] == strconv.Itoa(l.n) || fields[0] == strconv.Itoa(l.n+1)) {
		fields = fields[1:]
	}
	if err := l.point(l.points.At(l.n), fields); err != nil {
		return fmt.Errorf("%w; %s", err, l.form())
	}
	l.n++
	return nil
}

// fits reports whether there are as many fields as a point has.
func (l *listReader) fits(fields []string) bool {
	return len(fields) == l.tier.N+l.tier.Bits || l.tier.Bits > 0 && len(fields) == 1
}

// isHeading knows words, and the 0, 1, 2, … with which pandas names columns.
func (l *listReader) isHeading(fields []string) bool {
	if fields[0] == "" {
		fields = fields[1:]
	}
	words, counting := 0, l.fits(fields) && len(fields) != 2 // "0 1" would be a point
	for i, field := range fields {
		if counting = counting && field == strconv.Itoa(i); textfile.IsWord(field) {
			words++
		}
	}
	shortTitle := len(fields) == 2 && len(fields[1]) <= len("2006-01-02") && !l.fits(fields)
	return counting || textfile.IsWord(fields[0]) && (2*words > len(fields) || shortTitle)
}

func (l *listReader) point(g functions.Genome, fields []string) error {
	if l.tier.Bits > 0 && len(fields) == 1 {
		bits, err := functions.ParseBits(fields[0])
		if err != nil || len(fields[0]) != l.tier.Bits {
			return fmt.Errorf("found %.40q (in a spreadsheet, keep the bits as text or give each a column)", fields[0])
		}
		copy(g.Bits, bits)
		return nil
	}
	if !l.fits(fields) {
		return fmt.Errorf("found %d values in %.60q", len(fields), strings.Join(fields, " "))
	}
	for i, field := range fields {
		x, err := textfile.Number(field)
		switch {
		case err != nil:
			return err
		case x < -1 || x > 1 || l.tier.Bits > 0 && !slices.Contains([]float64{0, 1}, x):
			return fmt.Errorf("value %d is %v", i+1, x)
		case l.tier.Bits == 0:
			g.Reals[i] = x
		case x == 1:
			g.Bits.Flip(i)
		}
	}
	return nil
}

// formatList writes a list in its clean form, with every digit.
func (t Tier) formatList(list functions.Batch) (text []byte) {
	for i := range list.Len() {
		g := list.At(i)
		text = fmt.Appendln(text, g.Bits.Format(t.Bits)+strings.Trim(fmt.Sprint(g.Reals), "[]"))
	}
	return text
}
