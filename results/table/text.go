package table

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/peakbench/peakbench/internal/numeral"
	"github.com/peakbench/peakbench/internal/words"
)

// terminal returns the page of a terminal with some columns, or with 100 for zero.
func terminal(columns int) page {
	const narrowest = 20
	return page{measure: terminalWidth, width: max(cmp.Or(columns, 100), 2*narrowest), gutter: 2, narrowest: narrowest}
}

// writeText writes a table for the terminal. With captions, its first column becomes headings.
func (p Printer) writeText(out *bytes.Buffer, t *Table) error {
	screen := terminal(p.Width)
	title := words.Printable(t.Title + " (" + t.Name + ")")
	out.WriteString(p.Paragraph(title))
	out.WriteString(strings.Repeat("=", min(terminalWidth(title), screen.width)) + "\n")

	columns := t.starred(func(c Column) bool { return !c.Detail })
	if t.Captions != nil && len(columns) > 0 {
		columns = columns[1:]
	}
	for _, g := range t.groups() {
		if t.Captions != nil {
			out.WriteString("\n" + p.Paragraph(t.heading(g)))
		}
		for i, part := range screen.panels(columns.rowsOf(g), terminalWidths) {
			if i > 0 && part.allUndefined(numeral.Typewritten()) {
				continue
			}
			if i > 0 {
				out.WriteByte('\n')
			}
			if err := screen.drawPanel(out, part, p.Bold); err != nil {
				return err
			}
		}
	}

	if len(t.Notes) > 0 {
		out.WriteByte('\n')
	}
	for _, note := range t.Notes {
		lines := screen.wrap(words.Printable(note), screen.width-2)
		out.WriteString("* " + strings.Join(lines, "\n  ") + "\n")
	}
	return nil
}

// Paragraph returns text as the lines that it takes on the terminal, each with its newline.
func (p Printer) Paragraph(text string) string {
	screen := terminal(p.Width)
	return strings.Join(screen.wrap(words.Printable(text), screen.width), "\n") + "\n"
}

// Cells returns only a table's header and rows, as Text has them, for a sheet that mixes tables with paragraphs.
func (p Printer) Cells(t Table) string {
	var out bytes.Buffer
	screen := terminal(p.Width)
	for _, part := range screen.panels(t.starred(Column.published), terminalWidths) {
		if err := screen.drawPanel(&out, part, p.Bold); err != nil {
			out.WriteString(p.Paragraph(err.Error()))
		}
	}
	return out.String()
}

// starred is typewritten with a star before each cell that is the best of its row.
func (t *Table) starred(shown func(Column) bool) panel {
	columns := t.typewritten(shown)
	for _, column := range columns {
		for i, cell := range column.cells {
			if cell.best {
				column.cells[i].text = "*" + cell.text
			}
		}
	}
	return columns
}

func terminalWidths(column textColumn) (cells, header int) {
	for _, cell := range column.cells {
		cells = max(cells, terminalWidth(cell.text))
	}
	return cells, terminalWidth(column.header)
}

// drawPanel draws columns with no rule but the one beneath the header, and perhaps the best cells in bold.
func (p page) drawPanel(out *bytes.Buffer, columns panel, bold bool) error {
	widths := tw.NewMapper[int, int]()
	wrap := func(c int, cell textCell) string {
		lines := p.wrap(cell.text, columns[c].width)
		for l, line := range lines {
			widths[c] = max(widths[c], columns[c].width, terminalWidth(line), 1) // tablewriter would drop a width of 0
			if bold && cell.best {
				lines[l] = "\x1b[1m" + line + "\x1b[0m"
			}
		}
		return strings.Join(lines, "\n")
	}
	wrapped := columns.readable(wrap)
	for c, header := range wrapped.Header {
		wrapped.Header[c] = wrap(c, textCell{text: header})
	}

	gutter := strings.Repeat(" ", p.gutter)
	style := tw.Rendition{
		Borders: tw.BorderNone,
		Symbols: tw.NewSymbolCustom("plain").WithRow("-").WithColumn(gutter).WithCenter(gutter),
	}
	return draw(out, wrapped, tablewriter.WithRenderer(renderer.NewBlueprint(style)),
		tablewriter.WithPadding(tw.PaddingNone), tablewriter.WithColumnWidths(widths))
}
