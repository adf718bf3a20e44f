package table

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
)

// escaped returns the rows with their text escaped for a format.
func (r Readable) escaped(escape func(string) string) [][]string {
	rows := make([][]string, len(r.Rows))
	for i, row := range r.Rows {
		for c, cell := range row {
			if !r.Numeric[c] {
				cell = escape(cell)
			}
			rows[i] = append(rows[i], cell)
		}
	}
	return rows
}

func writeMarkdown(out *bytes.Buffer, t Table) error {
	// A dot or colon is escaped only where it would make a link of bare text.
	special := regexp.MustCompile("[\\\\`*_\\[\\]<>|$~&#@]|://|(?i:www)\\.")
	escape := func(text string) string {
		return special.ReplaceAllStringFunc(text, func(s string) string { return s[:len(s)-1] + `\` + s[len(s)-1:] })
	}
	r := t.Readable()
	var alignment tw.Alignment
	for _, numeric := range r.Numeric {
		alignment = append(alignment, align(numeric))
	}

	fmt.Fprintf(out, "## %s\n\n", escape(printable(t.Title)))
	writer := tablewriter.NewTable(out, tablewriter.WithRenderer(renderer.NewMarkdown()), tablewriter.WithAlignment(alignment),
		tablewriter.WithHeaderAutoFormat(tw.Off), tablewriter.WithHeaderAutoWrap(tw.WrapNone), tablewriter.WithRowAutoWrap(tw.WrapNone))
	writer.Header(r.Header)
	if err := writer.Bulk(r.escaped(escape)); err != nil {
		return err
	}
	err := writer.Render()
	for i, note := range r.Notes {
		if i == 0 {
			out.WriteByte('\n')
		}
		fmt.Fprintf(out, "- %s\n", escape(note))
	}
	return err
}

// writeLaTeX needs no package. To fit a page, a wide table is split into panels, and a
// long one into floats.
func writeLaTeX(out *bytes.Buffer, t Table) error {
	escape := strings.NewReplacer(
		`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "_", `\_`, "$", `\$`, "%", `\%`, "&", `\&`, "#", `\#`,
		"~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
		"[", "{[}", "]", "{]}", "*", "{*}", "--", "-{}-", "`", "{`}", "\ufffd", "?",
	).Replace
	r := t.Readable()
	rows := r.escaped(escape)
	begin := func(title string) {
		fmt.Fprintf(out, "\\begin{table}\n\\caption{%s}\n\\footnotesize\n", escape(printable(title)))
	}
	const pageLines = 52
	used := 0
	makeRoom := func(lines int) {
		if used += lines; used > pageLines {
			out.WriteString("\\end{table}\n")
			begin(t.Title + ", continued")
			used = lines
		}
	}

	begin(t.Title)
	for _, panel := range panels(r, 0, max(t.Keys, 1), 100) {
		for part := range slices.Chunk(rows, pageLines-2) {
			makeRoom(len(part) + 2)
			writeTabular(out, r, panel, part, escape)
		}
	}
	for _, note := range r.Notes {
		makeRoom(1 + len(note)/90)
		fmt.Fprintf(out, "%s\\par\n", escape(note))
	}
	out.WriteString("\\end{table}\n")
	return nil
}

func writeTabular(out *bytes.Buffer, r Readable, panel []span, rows [][]string, escape func(string) string) {
	var layout, header []string
	for _, s := range panel {
		column := string(align(r.Numeric[s.column]))[:1]
		if slices.ContainsFunc(r.Rows, func(row []string) bool { return len(row[s.column]) > s.width }) {
			column = fmt.Sprintf("p{%dex}", s.width+2)
		}
		layout, header = append(layout, column), append(header, escape(r.Header[s.column]))
	}
	fmt.Fprintf(out, "\\begin{tabular}{%s}\n\\hline\n%s \\\\\n\\hline\n", strings.Join(layout, ""), strings.Join(header, " & "))
	for _, row := range rows {
		var cells []string
		for _, s := range panel {
			cells = append(cells, row[s.column])
		}
		fmt.Fprintf(out, "%s \\\\\n", strings.Join(cells, " & "))
	}
	out.WriteString("\\hline\n\\end{tabular}\\par\\smallskip\n")
}
