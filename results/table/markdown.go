package table

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"

	"github.com/peakbench/peakbench/internal/words"
)

// writeMarkdown writes a table in GitHub's dialect.
func writeMarkdown(out *bytes.Buffer, t *Table) {
	escape := markdownEscaper().Replace
	r := t.Readable()
	snakeCase := regexp.MustCompile(`^[a-z0-9]+(_[a-z0-9]+)*$`) // an underscore inside a word is no mark
	widths := make([]int, len(r.Header))
	for c, name := range r.Header {
		if !snakeCase.MatchString(name) {
			r.Header[c] = escape(name)
		}
		widths[c] = max(terminalWidth(r.Header[c]), 1)
	}
	for i, row := range r.Rows {
		for c := range row {
			if !r.Numeric[c] {
				row[c] = escape(row[c])
			}
			if r.IsBest(i, c) {
				row[c] = "**" + strings.TrimSpace(row[c]) + "**"
			}
			widths[c] = max(widths[c], terminalWidth(row[c]))
		}
	}

	writeRow := func(row []string) {
		for c, cell := range row {
			out.WriteString("| " + pad(cell, widths[c], r.Numeric[c]) + " ")
		}
		out.WriteString("|\n")
	}
	fmt.Fprintf(out, "## %s\n\n", escape(words.Printable(t.Title)))
	writeRow(r.Header)
	for c, width := range widths {
		dashes := strings.Repeat("-", width+1)
		if r.Numeric[c] {
			out.WriteString("|" + dashes + ":")
		} else {
			out.WriteString("|:" + dashes)
		}
	}
	out.WriteString("|\n")
	for _, row := range r.Rows {
		writeRow(row)
	}
	if len(r.Notes) > 0 {
		out.WriteByte('\n')
	}
	for _, note := range r.Notes {
		fmt.Fprintf(out, "- %s\n", escape(note))
	}
}

// markdownEscaper escapes the marks of Markdown, and what would make a link of bare text.
func markdownEscaper() *strings.Replacer {
	pairs := []string{"://", `:/\/`, "www.", `www\.`, "WWW.", `WWW\.`, "Www.", `Www\.`}
	for _, mark := range "\\`*_[]<>|$~&#@" {
		pairs = append(pairs, string(mark), `\`+string(mark))
	}
	return strings.NewReplacer(pairs...)
}
