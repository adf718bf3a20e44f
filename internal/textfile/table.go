package textfile

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"io"
	"regexp"
	"strings"
)

// A Table reads rows as NumPy, pandas, R and spreadsheets save them: with any separator,
// quotes, padding, comments and empty rows. What the rows mean is left to its user.
type Table struct {
	// Separator is the one for the rows to come. While it is zero, each row's is found from its text.
	Separator rune
	// Comment is the text of the latest comment. NumPy writes a header as one.
	Comment string

	line         strings.Reader
	buffer       *bufio.Reader
	parser       *csv.Reader
	paddedQuotes *regexp.Regexp
}

// A Row is one line of a table.
type Row struct {
	Line      string
	Separator rune
	// Fields have no quotes or padding. Empty ones at the end are dropped.
	Fields []string
}

// Read calls visit with each row that is not empty, as Lines does. A row may have no fields:
// that is how pandas writes a missing value in a lone column.
func (t *Table) Read(r io.Reader, name string, lineMiB int, visit func(Row) error) error {
	return Lines(r, name, lineMiB, func(text []byte) error {
		line := strings.Trim(string(text), " ")
		if isComment(line) {
			t.Comment = strings.TrimLeft(line, "# ")
			return nil
		}
		if strings.Trim(line, ",;\t\" ") == "" && line != `""` {
			return nil
		}
		return visit(t.Split(line, t.Separator))
	})
}

// Split splits a line at a separator, or with zero at the one that the line seems to have.
func (t *Table) Split(line string, separator rune) Row {
	if !strings.ContainsAny(line, ";\t, \"") && line != "" {
		return Row{line, cmp.Or(separator, ' '), []string{strings.TrimSpace(line)}}
	}
	if separator == 0 {
		separator = findSeparator(line)
	}
	fields := t.parse(line, separator)
	for i, field := range fields {
		fields[i] = strings.TrimSpace(strings.Trim(strings.TrimSpace(field), `"`))
	}
	for len(fields) > 0 && fields[len(fields)-1] == "" {
		fields = fields[:len(fields)-1]
	}
	return Row{line, separator, fields}
}

// parse hands package csv one line at a time, because titles, headers and data may differ in
// their separators, and a stray quote must not swallow the rows below it.
func (t *Table) parse(line string, separator rune) []string {
	if t.parser == nil {
		t.buffer = bufio.NewReader(&t.line)
		t.parser = csv.NewReader(t.buffer)
		t.parser.FieldsPerRecord = -1
		t.parser.LazyQuotes = true
		t.paddedQuotes = regexp.MustCompile(` *("[^"]*") *`)
	}
	if separator != ' ' && strings.Contains(line, `"`) && strings.Contains(line, " ") {
		line = t.paddedQuotes.ReplaceAllString(line, "$1") // CSV allows nothing around a quoted field
	}
	t.line.Reset(line)
	t.buffer.Reset(&t.line)
	t.parser.Comma = separator
	t.parser.TrimLeadingSpace = separator == ' '
	fields, _ := t.parser.Read() // with lazy quotes, only an empty line fails
	return fields
}

// findSeparator returns the first of semicolon, tab and comma that is outside quotes, or else a space.
func findSeparator(line string) rune {
	parts := strings.Split(line, `"`)
	for _, separator := range ";\t," {
		for i := 0; i < len(parts); i += 2 {
			if strings.ContainsRune(parts[i], separator) {
				return separator
			}
		}
	}
	return ' '
}

// isComment reports whether a line is a comment, or a spreadsheet's hint of its separator.
func isComment(line string) bool {
	line = strings.TrimPrefix(line, `"`)
	if !strings.HasPrefix(line, "#") {
		return len(line) >= 4 && strings.EqualFold(line[:4], "sep=")
	}
	// A spreadsheet's errors are data.
	for _, cellError := range []string{"#N/A", "#DIV/", "#NUM!", "#VALUE!", "#REF!", "#NAME?", "#NULL!"} {
		if strings.HasPrefix(line, cellError) {
			return false
		}
	}
	return true
}
