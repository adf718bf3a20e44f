package challenge

import (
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

// A listReader makes a tier's points of a table's rows, one point a row.
type listReader struct {
	tier     Tier
	name     string // for messages
	buffer   functions.Batch
	n        int // the points read so far
	headings []string
	// numbered says that the heading leaves room for a first column of row numbers.
	numbered bool
	// surplus says that reading stopped at a point too many.
	surplus bool
}

// readList reads a tier's points, and stops at the first line too many.
func (t Tier) readList(r io.Reader, name string) (*listReader, error) {
	l := &listReader{tier: t, name: name, buffer: t.space().NewBatch(t.Points)}
	limit := int64(t.Points)*bytesPerPoint + 1<<20
	limited := &io.LimitedReader{R: r, N: limit}
	err := new(textfile.Table).Read(limited, name, 1, l.addRow)
	if limited.N == 0 {
		return nil, fmt.Errorf("%s passes the limit of %d bytes for this tier, with %d of its %d points",
			name, limit, l.n, t.Points)
	}
	return l, err
}

func (l *listReader) points() functions.Batch { return l.buffer.Slice(0, l.n) }

func (l *listReader) checkNotEmpty() error {
	switch {
	case l.n > 0:
		return nil
	case len(l.headings) > 0:
		return fmt.Errorf("%s has no points, only text such as %.60q; %s", l.name, l.headings[0], l.expected())
	}
	return fmt.Errorf("%s has no points; %s", l.name, l.expected())
}

// notes tells of a list that can be scored, but may not be what the entrant meant.
func (l *listReader) notes() []string {
	var notes []string
	note := func(format string, args ...any) { notes = append(notes, l.name+" "+fmt.Sprintf(format, args...)) }
	if l.n < l.tier.Points {
		note("has only %d of its %d points, and is scored as it stands.", l.n, l.tier.Points)
	}
	if l.surplus {
		note("goes on past its %d points, so it was stopped there.", l.tier.Points)
	}
	if l.tier.N > 0 && slices.Min(l.points().Reals()) >= 0 {
		note("has all its points in [0,1], but the range is [-1,1]; to cover that, turn each x into 2x - 1.")
	}
	return notes
}

// expected says what a line must be.
func (l *listReader) expected() string {
	if l.tier.Bits > 0 {
		return fmt.Sprintf("a line must be %d bits, each 0 or 1", l.tier.Bits)
	}
	return fmt.Sprintf("a line must be %d numbers from -1 to 1", l.tier.N)
}

func (l *listReader) addRow(row textfile.Row) error {
	fields := row.Fields
	switch {
	case len(fields) == 0:
		return nil
	case l.n == l.tier.Points:
		l.surplus = true
		return io.EOF
	case l.n == 0 && len(l.headings) < maxHeadings && l.isHeading(fields):
		l.headings = append(l.headings, row.Line)
		l.numbered = l.fits(fields) || fields[0] == "" && l.fits(fields[1:])
		return nil
	}
	// pandas numbers rows from 0, and R from 1.
	if l.numbered && l.fits(fields[1:]) && (fields[0] == strconv.Itoa(l.n) || fields[0] == strconv.Itoa(l.n+1)) {
		fields = fields[1:]
	}
	if err := l.parsePoint(l.buffer.At(l.n), fields); err != nil {
		return fmt.Errorf("%w; %s", err, l.expected())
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
	if l.fits(fields) && len(fields) != 2 && textfile.CountsFrom(0, fields) { // "0 1" would be a point
		return true
	}
	mostlyWords := 2*textfile.CountWords(fields) > len(fields)
	datedTitle := len(fields) == 2 && len(fields[1]) <= len("2006-01-02") && !l.fits(fields)
	return textfile.IsWord(fields[0]) && (mostlyWords || datedTitle)
}

func (l *listReader) parsePoint(g functions.Genome, fields []string) error {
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
		case x < -1 || x > 1 || l.tier.Bits > 0 && x != 0 && x != 1:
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
func (t Tier) formatList(list functions.Batch) []byte {
	var text []byte
	for i := range list.Len() {
		g := list.At(i)
		text = fmt.Appendln(text, g.Bits.Format(t.Bits)+strings.Trim(fmt.Sprint(g.Reals), "[]"))
	}
	return text
}
