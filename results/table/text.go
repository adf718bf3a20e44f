package table

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
)

const (
	gutter = 2
	// Text in a cell is wrapped to no less than this before the table is split.
	narrowestText = 20
)

func (p Printer) writeText(out *bytes.Buffer, t Table) error {
	width, r := max(cmp.Or(p.Width, 100), 2*narrowestText), t.Readable()
	title := printable(t.Title + " (" + t.Name + ")")
	out.WriteString(wrap(title, width) + "\n" + strings.Repeat("=", min(runewidth.StringWidth(title), width)) + "\n")

	// Without captions all rows are one group; with them the first column becomes headings.
	first, keys := 0, max(t.Keys, 1)
	if t.Captions != nil && len(t.Rows) > 0 {
		first, r.Notes = 1, r.Notes[len(r.Notes)-len(t.Notes):]
	}
	for start, end := 0, 0; start < len(t.Rows); start = end {
		for end < len(t.Rows) && (first == 0 || t.Rows[end][0] == t.Rows[start][0]) {
			end++
		}
		group := r
		group.Rows = r.Rows[start:end]
		if first == 1 {
			name, _ := t.Rows[start][0].(string)
			out.WriteString("\n" + wrap(printable(strings.TrimSuffix(name+": "+t.Captions[name], ": ")), width) + "\n")
		}
		for i, panel := range panels(group, first, keys, width) {
			if i > 0 {
				out.WriteByte('\n')
			}
			if err := writePanel(out, group, panel); err != nil {
				return err
			}
		}
	}
	if len(r.Notes) > 0 {
		out.WriteByte('\n')
	}
	for _, note := range r.Notes {
		out.WriteString("* " + strings.ReplaceAll(wrap(note, width-2), "\n", "\n  ") + "\n")
	}
	return nil
}

// A span is a column and the width to which its cells are wrapped.
type span struct{ column, width int }

func totalWidth(spans []span) int {
	total := -gutter
	for _, s := range spans {
		total += s.width + gutter
	}
	return total
}

// panels fits the columns from first on into a width: by wrapping text if that is
// enough, or else by splitting them into panels that each repeat the keys.
func panels(r Readable, first, keys, width int) [][]span {
	var spans []span
	for c := first; c < len(r.Header); c++ {
		s := span{c, runewidth.StringWidth(r.Header[c])}
		for _, row := range r.Rows {
			s.width = max(s.width, runewidth.StringWidth(row[c]))
		}
		spans = append(spans, s)
	}
	if narrowed := narrow(r, spans, width, narrowestText); totalWidth(narrowed) <= width {
		return [][]span{narrowed}
	}

	key := narrow(r, spans[:keys-first], width/2, 1)
	all := [][]span{slices.Clone(key)}
	for _, s := range spans[len(key):] {
		s.width = min(s.width, width-totalWidth(key)-gutter)
		if last := all[len(all)-1]; len(last) > len(key) && totalWidth(last)+gutter+s.width > width {
			all = append(all, slices.Clone(key))
		}
		all[len(all)-1] = append(all[len(all)-1], s)
	}
	return all
}

// narrow takes from the widest text until the spans fit or none is wider than least.
func narrow(r Readable, spans []span, width, least int) []span {
	spans = slices.Clone(spans)
	for excess := totalWidth(spans) - width; excess > 0; excess-- {
		widest := &span{width: least}
		for i, s := range spans {
			if !r.Numeric[s.column] && s.width > widest.width {
				widest = &spans[i]
			}
		}
		widest.width--
	}
	return spans
}

func writePanel(out *bytes.Buffer, r Readable, spans []span) error {
	rows := make([][]string, len(r.Rows)+2)
	var alignment tw.Alignment
	for _, s := range spans {
		rows[0] = append(rows[0], wrap(r.Header[s.column], s.width))
		rows[1] = append(rows[1], strings.Repeat("-", s.width))
		for i, row := range r.Rows {
			rows[i+2] = append(rows[i+2], wrap(row[s.column], s.width))
		}
		alignment = append(alignment, align(r.Numeric[s.column]))
	}

	var padded bytes.Buffer
	bare := tw.Rendition{Borders: tw.BorderNone, Settings: tw.Settings{Separators: tw.SeparatorsNone, Lines: tw.LinesNone}}
	writer := tablewriter.NewTable(&padded,
		tablewriter.WithRenderer(renderer.NewBlueprint(bare)),
		tablewriter.WithPadding(tw.Padding{Right: strings.Repeat(" ", gutter), Overwrite: true}),
		tablewriter.WithRowAutoWrap(tw.WrapNone), tablewriter.WithAlignment(alignment))
	if err := writer.Bulk(rows); err != nil {
		return err
	}
	err := writer.Render()
	for line := range bytes.Lines(padded.Bytes()) {
		out.Write(bytes.TrimRight(line, " \n"))
		out.WriteByte('\n')
	}
	return err
}

func align(numeric bool) tw.Align {
	if numeric {
		return tw.AlignRight
	}
	return tw.AlignLeft
}

// wrap breaks text at spaces, and inside a word only if it is wider than a line.
func wrap(text string, width int) string {
	if runewidth.StringWidth(text) <= width {
		return text
	}
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && runewidth.StringWidth(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, strings.Split(runewidth.Wrap(word, width), "\n")...)
		}
	}
	return strings.Join(lines, "\n")
}
