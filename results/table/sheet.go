package table

import (
	"bytes"
	"strings"

	"github.com/peakbench/peakbench/internal/words"
)

// A Sheet is text for the terminal that mixes paragraphs with tables, and spends fewer lines
// on a table than a Printer does.
type Sheet struct {
	// Width is the number of columns that the text must fit. Zero stands for 100.
	Width int
	// Bold is as for a Printer.
	Bold bool

	text bytes.Buffer
}

// Paragraph adds text, wrapped to the width. It adds nothing for no text.
func (s *Sheet) Paragraph(text string) {
	if text == "" {
		return
	}
	screen := terminal(s.Width)
	for _, line := range screen.wrap(words.Printable(text), screen.width) {
		s.Verbatim(line)
	}
}

// Verbatim adds a line that is neither wrapped nor escaped, such as a command to copy.
func (s *Sheet) Verbatim(line string) { s.text.WriteString(line + "\n") }

// Table adds a table's title, cells and notes, after an empty line. It adds nothing for a table without rows.
func (s *Sheet) Table(t Table) {
	if len(t.Rows) == 0 {
		return
	}
	s.Verbatim("")
	s.Paragraph(t.Title)
	s.Cells(t)
	s.Paragraph(strings.TrimSpace(strings.Join(t.Notes, " ")))
}

// Cells adds only a table's header and rows.
func (s *Sheet) Cells(t Table) {
	screen := terminal(s.Width)
	for _, part := range screen.panels(t.starred(Column.published), terminalWidths) {
		if err := screen.drawPanel(&s.text, part, s.Bold); err != nil {
			s.Paragraph(err.Error())
		}
	}
}

// Lines returns the number of lines so far.
func (s *Sheet) Lines() int { return bytes.Count(s.text.Bytes(), []byte{'\n'}) }

// String returns the text.
func (s *Sheet) String() string { return s.text.String() }
